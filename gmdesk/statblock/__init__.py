"""The tokens, lines and tables of a stat block. It knows no game."""
