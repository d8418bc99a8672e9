"""Stat blocks as text. It knows no game: each gives it a `Vocabulary`.

Text passes through `lines`, `reflow` and `blocks`. A game with plain labelled lines needs only
`fields.labelled_blocks`. One that reads every layout subclasses `Draft`, `BlockParser` and
`TypedStats`.
"""
