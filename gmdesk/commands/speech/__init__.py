"""Reading a GM's own words as a command. Commands declare theirs with `commands/talk`."""
