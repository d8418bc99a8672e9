"""Sheets that every save of a game knows: the GM's own, and those that come with the game."""
