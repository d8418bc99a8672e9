"""Adventures: Markdown files read as scenes, sheets, links and random tables."""

from typing import TYPE_CHECKING

from gmdesk.adventure.adventure import Adventure as Adventure
from gmdesk.adventure.adventure import Scene as Scene
from gmdesk.base.lazy import from_exports

if TYPE_CHECKING:
    from gmdesk.adventure.exports import *  # noqa: F403
else:
    __getattr__ = from_exports(__name__)
