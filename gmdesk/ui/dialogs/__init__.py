"""Dialogs. Each is given what it needs, and is imported when it is first opened."""
