"""The sheets of the party and the cast, from their own files and from fenced stat blocks."""

from collections.abc import Iterator
from pathlib import Path

from gmdesk.adventure.adventure import Finding, Scene
from gmdesk.adventure.content.blocks import StatBlock
from gmdesk.adventure.content.layout import lay_out
from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.engine.installed import parse_sheets
from gmdesk.engine.sheet import Sheet
from gmdesk.statblock.problem import Problem


class SheetText(Value, frozen=True):
    file: Path
    line: int
    text: str
    party: bool = False
    nameless: str = ""
    """The name for a sheet that has none of its own."""

    def finding(self, sheet: Sheet, message: str) -> Finding:
        """A finding on the first line that names the character."""
        before, name, _ = self.text.lower().partition(sheet.name.lower())
        return Finding(self.file, self.line + (before.count("\n") if name else 0), message)


def fenced_sheets(scene: Scene, rules: str) -> Iterator[SheetText]:
    if "statblock" in scene.text.lower():
        for block in lay_out(scene, rules):
            if isinstance(block, StatBlock):
                yield SheetText(scene.file, block.line + 1, block.text, nameless=scene.title)


def distinct_sheets(
    texts: list[SheetText], rules: str, problems: list[Finding]
) -> Iterator[tuple[Sheet, SheetText]]:
    """The first sheet of each name, with the text that it came from."""
    known: dict[str, Sheet] = {}
    for text in texts:
        parsed = parse_sheets(text.text, rules, text.nameless)
        problems += [finding_of(problem, text.file, text.line) for problem in parsed.problems]
        if not (parsed.sheets or parsed.problems):
            problems.append(Finding(text.file, text.line, "There is no sheet here.", "warning"))
        for sheet in parsed.sheets:
            first = known.setdefault(fold(sheet.name), sheet)
            if first is sheet:
                yield sheet, text
            elif first != sheet:
                why = f"{sheet.name} already has a different sheet. Give this one another name."
                problems.append(text.finding(sheet, why))


def agreed_rules(
    stated: str | None, sheets: list[tuple[Sheet, SheetText]], problems: list[Finding]
) -> str | None:
    """The stated rules, or else those that all the sheets are for."""
    rules = stated or (sheets[0][0].rules if sheets else None)
    others = [(sheet, text) for sheet, text in sheets if sheet.rules != rules]
    whose = "the adventure" if stated else "the first sheet"
    for sheet, text in others:
        why = f"{sheet.name} is for the {sheet.rules} rules, but {whose} is for {rules}."
        problems.append(text.finding(sheet, why))
    return stated if others else rules


def finding_of(problem: Problem, file: Path, first_line: int = 1) -> Finding:
    """A problem with a stat block, placed in the file whose `first_line` its text starts on."""
    line = first_line + problem.line - 1
    return Finding(file, line, problem.message, "error" if problem.error else "warning")
