"""Any other game. It assumes no rules: the GM names the rolls, and says how each is judged."""
