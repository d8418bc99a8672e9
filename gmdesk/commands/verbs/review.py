"""Looking back over the log."""
