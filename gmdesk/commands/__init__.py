"""From words to plans. `verbs` holds one function for each command; the rest is shared grammar."""

from gmdesk.commands import verbs  # noqa: F401  (importing them fills the table)
