"""Stat blocks as text. It knows no game: each gives it a `Vocabulary`.

Text passes through `markup`, `lines`, `reflow` and `blocks`. Typed stats go through `editor`. A
game with plain labelled lines needs only `api.FieldFormat`. One that reads every layout subclasses
`Draft`, `BlockParser` and `TypedStats`.
"""
