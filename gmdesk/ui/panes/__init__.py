"""The panes that stand beside the tabs, and how the screen is shared among them all."""
