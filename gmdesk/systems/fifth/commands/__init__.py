"""The commands of fifth edition: its own, and the shared ones in its words."""
