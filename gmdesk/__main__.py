"""`python -m gmdesk`."""

from gmdesk.cli import main

main()
