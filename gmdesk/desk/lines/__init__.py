"""A typed line's way to an entry: understanding it, previewing it, playing it and fixing it."""
