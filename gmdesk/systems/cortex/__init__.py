"""The Cortex System, as its quickstart plays it. docs/rules.md marks the rulings."""

from gmdesk.systems.cortex.ruleset import Cortex

__all__ = ["Cortex"]
