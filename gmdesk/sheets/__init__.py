"""A character's ratings, and stat blocks to and from text."""
