"""Which words the players may hear. `voices` decides, with the help of the other modules."""
