"""The log and the recap as files."""
