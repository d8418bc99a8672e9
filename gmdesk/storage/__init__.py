"""Saves: folders of small TinyDB files, each replaced atomically. See docs/saves.md."""

from gmdesk.storage.errors import Damaged
from gmdesk.storage.folder import is_save, move
from gmdesk.storage.save import Save, modified
from gmdesk.storage.writer import SaveWriter, copy

__all__ = ["Damaged", "Save", "SaveWriter", "copy", "is_save", "modified", "move"]
