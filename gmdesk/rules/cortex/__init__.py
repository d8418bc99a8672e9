"""The Cortex System, as its quickstart plays it. docs/rules.md marks the rulings."""

from gmdesk.rules.cortex.ruleset import Cortex

__all__ = ["Cortex"]
