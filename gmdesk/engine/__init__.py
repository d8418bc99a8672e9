"""What every game has: its state, the events that change it, and the moves that decide them."""
