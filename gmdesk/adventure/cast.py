"""The sheets of the party and the cast, from their own files and from stat blocks in the pages."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from gmdesk.adventure.adventure import Finding, Scene, StandingBlock
from gmdesk.adventure.content.blocks import StatBlock
from gmdesk.adventure.content.layout import lay_out
from gmdesk.adventure.markup.markdown import with_fences
from gmdesk.adventure.scenes import Page
from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.engine.sheets.sheet import ParsedSheets, Sheet
from gmdesk.engine.state.installed import parse_sheets, rules_named
from gmdesk.library.library import Library, consulting
from gmdesk.statblock.findings import Problem

_SIGNS_OF_STATS = ("hit points", "hp", "statblock")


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


def standing_blocks(page: Page, rules: str) -> list[StandingBlock]:
    """What is in a fence is a stat block only if the fence says so, and is left to the layout."""
    words = "\n".join([page.front.text, *page.lines]).lower()
    if not any(sign in words for sign in _SIGNS_OF_STATS):
        return []  # Most pages are prose, and no game need be loaded for those.
    lines = ["```" if fence else line for line, fence in with_fences(page.lines)]
    if page.front.length:
        lines[: page.front.length] = page.front.text.split("\n")
    found = rules_named(rules).sheet_format().standing_in("\n".join(lines))
    return [
        StandingBlock(each.start + 1, "\n".join(lines[each.start : each.stop]))
        for each in sorted(found, key=lambda each: each.start)
    ]


def sheets_among(known: Mapping[str, Sheet], text: str, rules: str, nameless: str) -> ParsedSheets:
    """A stat block may start from one of the `known`, which are given by their folded names."""
    with consulting(lambda name: known.get(fold(name)) or Library(rules).sheet(name)):
        return parse_sheets(text, rules, nameless)


def sheets_in_scene(scene: Scene, rules: str) -> Iterator[SheetText]:
    for standing in scene.stat_blocks:
        yield SheetText(scene.file, standing.line, standing.text, nameless=scene.title)
    if "statblock" in scene.text.lower():
        for block in lay_out(scene, rules):
            if isinstance(block, StatBlock) and block.fenced:
                yield SheetText(scene.file, block.line + 1, block.text, nameless=scene.title)


def distinct_sheets(
    texts: list[SheetText], rules: str, problems: list[Finding]
) -> Iterator[tuple[Sheet, SheetText]]:
    """The first sheet of each name, with the text that it came from."""
    known: dict[str, Sheet] = {}
    for text in texts:
        parsed = sheets_among(known, text.text, rules, text.nameless)
        problems += [finding_of(problem, text.file, text.line) for problem in parsed.problems]
        if not (parsed.sheets or parsed.problems or parsed.cards):
            problems.append(Finding(text.file, text.line, "There is no sheet here.", "warning"))
        if any(card.plays for card in parsed.cards):
            how = f"Its spells and items are played only from the library: library add {text.file}"
            problems.append(Finding(text.file, text.line, how, "warning"))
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
    line = first_line + max(problem.line, 1) - 1
    return Finding(file, line, problem.message, "error" if problem.error else "warning")
