"""What is true at one moment, and the Rules that a game gives for it."""
