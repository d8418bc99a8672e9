"""Homebrew as 5etools keeps it."""
