"""Dialogs. Each is imported when it is first opened, and ends in a command for the desk."""
