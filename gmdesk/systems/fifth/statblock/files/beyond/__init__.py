"""A character as D&D Beyond keeps it, with the parts of each figure and not their sum."""
