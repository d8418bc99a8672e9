"""Hit Points, conditions, dying and rests."""
