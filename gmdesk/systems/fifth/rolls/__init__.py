"""The d20: checks, saves and advantage."""
