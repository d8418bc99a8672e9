"""F1: the keys in force, the GM's screen and every command, searched as one types."""

from collections.abc import Iterable, Mapping

from rich.text import Text

from gmdesk.desk import Article, Desk, articles
from gmdesk.engine.state.rules import Rules
from gmdesk.ui.dialogs.pager import Pager
from gmdesk.ui.drawing import heading, table, with_code, wrapped
from gmdesk.ui.shortcuts import Shortcut, worded
from gmdesk.ui.widgets.key_row import spelled


def help_pager(
    desk: Desk, shortcuts: Iterable[Shortcut], remapped: Mapping[str, str], words: str
) -> Pager:
    keys = _keys(desk.system, shortcuts, remapped)

    def draw(typed: str, width: int) -> list[Text]:
        found = articles(desk.system, typed)
        if keys.mentions(typed):
            tables = sum(bool(each.table) for each in found)
            found.insert(len(found) if typed else tables, keys)
        lines: list[Text] = []
        for index, article in enumerate(found):
            if not index or article.topic != found[index - 1].topic:
                lines.append(heading(article.topic, width))
            lines += _article(article, width)
        return lines or [Text("Nothing mentions that. Try fewer words.", "dim")]

    return Pager("Help", draw, search=words)


def _keys(rules: Rules, shortcuts: Iterable[Shortcut], remapped: Mapping[str, str]) -> Article:
    rows = []
    for each in shortcuts:
        keys = map(spelled, remapped.get(each.name, each.key).split(","))
        if typed := worded(rules, each.typed):
            rows.append((" ".join(keys), worded(rules, each.does), typed, each.name))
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
