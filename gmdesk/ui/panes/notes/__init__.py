"""The Notes tab: the adventure's scenes, and the save's notebook."""
