"""Finding the stat blocks in text, Markdown or HTML."""
