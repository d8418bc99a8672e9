"""The target-number rules. docs/rules.md marks the rulings."""

from gmdesk.systems.target_number.ruleset import TargetNumber

__all__ = ["TargetNumber"]
