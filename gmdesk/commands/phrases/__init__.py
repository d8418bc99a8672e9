"""Parsers of the parts of a line, such as who, how long and which effect."""
