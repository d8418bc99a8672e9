"""Looking back over a game: filters, figures and exports. See docs/review.md.

`gm` and `players` each tell the history as `Item`s. Everything else here sees only items, so no
filter, figure or export can know more than its reader may.
"""
