"""F1: the keys in force, the GM's screen and every command, searched as one types."""

from typing import TYPE_CHECKING, cast

from rich.text import Text

from gmdesk.desk import Article, articles
from gmdesk.ui.dialogs.reader import Reader
from gmdesk.ui.drawing import heading, table, with_code, wrapped
from gmdesk.ui.keymap import TYPED, remappable
from gmdesk.ui.widgets.keys import spelled

if TYPE_CHECKING:
    from gmdesk.ui.app import GmDesk
    from gmdesk.ui.desk_screen import DeskScreen


def help_reader(screen: "DeskScreen", words: str) -> Reader:
    keys = _keys(screen)

    def draw(typed: str, width: int) -> list[Text]:
        found = articles(screen.desk.game.rules, typed)
        if keys.mentions(typed):
            tables = sum(bool(each.table) for each in found)
            found.insert(len(found) if typed else tables, keys)
        lines: list[Text] = []
        for index, article in enumerate(found):
            if not index or article.topic != found[index - 1].topic:
                lines.append(heading(article.topic, width))
            lines += _article(article, width)
        return lines or [Text("Nothing mentions that. Try fewer words.", "dim")]

    return Reader("Help", draw, search=words)


def _keys(screen: "DeskScreen") -> Article:
    app = cast("GmDesk", screen.app)
    rows = []
    for binding in remappable(app.BINDINGS):
        name = binding.id or ""
        keys = map(spelled, app.remapped.get(name, binding.key).split(","))
        does = binding.tooltip or binding.description
        rows.append((" ".join(keys), does, TYPED.get(name, ""), name))
    return Article(
        "Keys",
        "At the desk",
        "Marks, arrows and ^A are keys only while the bar is empty. config.toml uses the names.",
        table=(("Key", "Does", "Or type", "Name"), *rows),
    )


def _article(article: Article, width: int) -> list[Text]:
    lines = wrapped(Text(article.title, "pc"), width, "", "    ")
    if article.text:
        lines += wrapped(with_code(article.text), width, "  ")
    for example in article.examples:
        lines += wrapped(Text(example, "good"), width, Text("  > ", "dim"))
    rows = [[Text(cell, "" if i else "dim") for cell in row] for i, row in enumerate(article.table)]
    return [*lines, *table(rows, width, "  "), Text()]
