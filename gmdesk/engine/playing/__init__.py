"""One command as it is played, before anything is kept."""
