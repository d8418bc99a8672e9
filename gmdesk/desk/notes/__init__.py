"""The pages that a game has to read."""
