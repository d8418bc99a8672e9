"""The GM's world: one view of every subject, whether play made it or a page has it."""
