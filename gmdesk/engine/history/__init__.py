"""What has happened: events, the entries that keep them, and the state that they lead to."""
