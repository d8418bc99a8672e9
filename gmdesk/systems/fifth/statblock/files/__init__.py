"""Other tools' files of creatures."""
