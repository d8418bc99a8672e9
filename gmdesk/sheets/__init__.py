"""A character's ratings, and stat blocks to and from text."""

from typing import TYPE_CHECKING

from gmdesk.base.lazy import from_exports
from gmdesk.sheets.sheet import DamageKind as DamageKind
from gmdesk.sheets.sheet import RulesName as RulesName
from gmdesk.sheets.sheet import Sheet as Sheet

if TYPE_CHECKING:
    from gmdesk.sheets.exports import *  # noqa: F403
else:
    __getattr__ = from_exports(__name__)
