"""A game as text, figures and files, for the GM and for the players.

`gm.log` and `players.log` each tell the history as `Item`s. Filters, figures and exports see only
items, so none can know more than its reader may. A recap likewise sees only `Happening`s.
"""
