"""The game in the GM's words, secrets and arithmetic included."""
