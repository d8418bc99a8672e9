"""The marks of Markdown, HTML, Obsidian and Homebrewery, found without a full parse."""
