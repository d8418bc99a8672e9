"""The Notes tab: the adventure's scenes, and the save's notebook."""

from gmdesk.ui.notes.tab import NotesTab

__all__ = ["NotesTab"]
