"""The game drawn as lines of Rich text. No widget is here."""
