"""Fifth-edition stat blocks, to and from text.

Each format (`text`, `obsidian`, `exports`) only finds a creature's stats and named entries, and
puts them in a `Block`. A `Draft` makes the sheet of those, and `actions` reads the entries' prose,
so every format understands the same things.
"""
