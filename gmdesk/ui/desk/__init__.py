"""The GM's screen, in three layers: `frame` has the widgets, `actions` the keys, and `screen` runs
lines."""
