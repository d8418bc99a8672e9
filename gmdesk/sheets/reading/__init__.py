"""The reader. Text passes through `lines`, `reflow`, `blocks` and `block`, as `reader` directs."""
