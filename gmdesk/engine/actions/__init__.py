"""Actions: what a game says of them, who is to take them, their odds, and the forecast."""
