"""One folder for each game. gmdesk finds them by entry point, and never imports one."""
