"""The door for the screen and the command line: run, preview, complete, and read-only views."""

from gmdesk.commands.completion import Completion
from gmdesk.commands.manual import Article, articles
from gmdesk.commands.plan import Hint, Opening, Reply
from gmdesk.commands.table import available as commands_of
from gmdesk.commands.vocabulary import pool_word
from gmdesk.commands.who import handle, quoted
from gmdesk.desk.desk import Desk
from gmdesk.desk.preview import Preview

__all__ = [
    "Article",
    "Completion",
    "Desk",
    "Hint",
    "Opening",
    "Preview",
    "Reply",
    "articles",
    "commands_of",
    "handle",
    "pool_word",
    "quoted",
]
