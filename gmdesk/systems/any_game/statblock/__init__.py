"""Sheets for any game as text. `format.FORMAT` is all that the rest of gmdesk uses."""
