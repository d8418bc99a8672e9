"""Saves: folders of small TinyDB files, each replaced atomically. See docs/saves.md."""

from gmdesk.storage.copying import copy, move
from gmdesk.storage.faults import Damaged, InUse, NewerFormat
from gmdesk.storage.folder import is_save
from gmdesk.storage.save import Save, modified
from gmdesk.storage.writer import Writer

__all__ = [
    "Damaged",
    "InUse",
    "NewerFormat",
    "Save",
    "Writer",
    "copy",
    "is_save",
    "modified",
    "move",
]
