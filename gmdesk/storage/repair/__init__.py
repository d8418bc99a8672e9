"""Finding what is wrong with a save, and writing a sound copy of it."""
