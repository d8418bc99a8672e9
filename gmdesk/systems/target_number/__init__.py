"""The target-number rules. docs/rules.md marks the rulings."""
