"""The desk's side of the players' pages: their links, what they see and what they send."""
