"""The Cortex System, as its quickstart plays it. docs/rules.md marks the rulings."""
