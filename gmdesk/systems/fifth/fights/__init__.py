"""A sheet's actions as the engine's steps, and what they roll."""
