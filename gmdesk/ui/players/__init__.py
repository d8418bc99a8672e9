"""The players' view, for a second terminal or a TV."""
