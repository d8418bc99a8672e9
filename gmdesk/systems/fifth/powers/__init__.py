"""Spells, class features and creatures' powers, which are all data. See docs/fifth-notation.md."""
