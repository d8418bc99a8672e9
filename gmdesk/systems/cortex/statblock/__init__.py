"""Cortex sheets as text. `format.FORMAT` is all that the rest of gmdesk uses."""
