"""Fifth edition, as the System Reference Document 5.1 has it."""
