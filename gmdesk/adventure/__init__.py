"""Adventures: Markdown files read as scenes, sheets, links and random tables.

The readers load on first use, since a game can be resumed without opening a page.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gmdesk.adventure.adventure import Adventure as Adventure
from gmdesk.adventure.adventure import Scene as Scene

if TYPE_CHECKING:
    from gmdesk.adventure.exports import *  # noqa: F403
else:

    def __getattr__(name):
        return getattr(import_module("gmdesk.adventure.exports"), name)
