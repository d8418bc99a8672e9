"""The core of Fate, as an example of a game for gmdesk. Its docs/games.md walks through it."""
