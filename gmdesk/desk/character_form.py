"""The character form, for the screen. It stands apart, so that a launch need not load it."""

from gmdesk.commands.character_form import NAME, NOTES, RatingGroup

__all__ = ["NAME", "NOTES", "RatingGroup"]
