"""Cortex's own commands, and its wording of the shared ones."""
