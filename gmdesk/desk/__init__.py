"""The door for the screen and the command line: run, preview, complete, and read-only views."""

from gmdesk.commands.completion import Completion
from gmdesk.commands.manual import Article, articles
from gmdesk.commands.menu import FormRow, MenuEntry, Question
from gmdesk.commands.phrases.sheet_files import dragged_in
from gmdesk.commands.phrases.who import handle
from gmdesk.commands.plan import Hint, Opening, Reply
from gmdesk.commands.prompts import ASK_HINTS
from gmdesk.commands.table import CommandTable
from gmdesk.desk.desk import Desk
from gmdesk.desk.lines.preview import Preview

__all__ = [
    "ASK_HINTS",
    "Article",
    "CommandTable",
    "Completion",
    "Desk",
    "FormRow",
    "Hint",
    "MenuEntry",
    "Opening",
    "Preview",
    "Question",
    "Reply",
    "articles",
    "dragged_in",
    "handle",
]
