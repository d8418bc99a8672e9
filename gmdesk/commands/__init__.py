"""From words to plans. `verbs` holds the shared commands; the rest is grammar for any game."""
