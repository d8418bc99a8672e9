"""The game at the table: its state, the events that change it, and the moves that decide them."""
