"""What a scene holds: its paragraphs, tables and fences, and the styles inside them."""
