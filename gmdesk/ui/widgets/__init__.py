"""Widgets that know nothing of the game, and never read text as markup."""
