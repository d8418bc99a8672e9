"""Light widgets on the Line API. They draw only what is in view, and never read markup."""
