"""Adventures: Markdown files read as scenes, sheets, links and random tables."""
