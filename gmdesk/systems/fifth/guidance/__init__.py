"""What helps the GM: prompts, dialogs and the rules for reference."""
