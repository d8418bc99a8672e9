"""Stat blocks from text, however they are laid out. Nothing is dropped, and no guess is silent."""

from collections import Counter

from gmdesk.base.text import shortened
from gmdesk.base.values import Value, replace
from gmdesk.sheets.labels import (
    VITALS,
    starts_labelled,
    stat_at,
)
from gmdesk.sheets.reading.block import read_block
from gmdesk.sheets.reading.blocks import Block, blocks_of, name_in
from gmdesk.sheets.reading.columns import side_by_side
from gmdesk.sheets.reading.findings import Problem
from gmdesk.sheets.reading.lines import Line, lines_of
from gmdesk.sheets.reading.reflow import reflowed
from gmdesk.sheets.sheet import ATTRIBUTES, RulesName, Sheet
from gmdesk.sheets.tokens import (
    has_die,
)

MOST_CHARACTERS = 500_000
MOST_LINES = 20_000


class Reading(Value, frozen=True):
    sheets: tuple[Sheet, ...] = ()
    problems: tuple[Problem, ...] = ()


def read_sheets(text: str, nameless: str = "") -> Reading:
    """Every sheet in the text, of either rules, and what was wrong or doubtful. Never raises.

    `nameless` is what to call a stat block that stands alone with no name.
    """
    if len(text) > MOST_CHARACTERS or len(text.splitlines()) > MOST_LINES:
        limit = f"{MOST_CHARACTERS:,} characters or {MOST_LINES:,} lines"
        message = f"The text is past the limit for stat blocks, {limit}. Split it up."
        return Reading(problems=(Problem(1, message, error=True),))
    lines = lines_of(text)
    if merged := side_by_side(lines):
        message = "Two stat blocks stand side by side here, in columns. Put one under the other."
        return Reading(problems=(Problem(merged[0].number, message, error=True),))
    above, blocks = blocks_of(reflowed(lines))
    if nameless and len(blocks) == 1 and not blocks[0].title:
        blocks = [replace(blocks[0], title=blocks[0].lines[0].saying(nameless))]
    titles = {name_in(block.title) for block in blocks if block.title}
    names = Counter(name for name, _ in titles)
    namesakes = {name for name, count in names.items() if count > 1}
    sheets = []
    problems = [
        Problem(
            line.number, f"“{shortened(line.text)}” is above the first name, so it is left out."
        )
        for line in above
        if blocks and has_die(line.tokens)
    ]
    for block in blocks:
        if rules := _rules_of(block):
            sheet, found = read_block(block, rules, namesakes)
            sheets.append(sheet)
            problems += found
        elif rated := next((line for line in block.lines if _states_something(line)), None):
            message = "A stat block needs Attributes, such as Agility d8, or Health and Evade."
            problems.append(Problem(rated.number, message, error=True))
    return Reading(tuple(sheets), tuple(sorted(problems, key=lambda problem: problem.line)))


def _states_something(line: Line) -> bool:
    return has_die(line.tokens) or stat_at(line.tokens, 0)[0] in VITALS


def _rules_of(block: Block) -> RulesName | None:
    stats = {
        (label, line.tokens[value].kind)
        for line in block.lines
        if starts_labelled(line.tokens)
        for label, value in (stat_at(line.tokens, index) for index in range(len(line.tokens)))
    }
    attributes = sum((name, "die") in stats for name in ATTRIBUTES)
    evades = ("Evade", "number") in stats
    if attributes > (2 if evades else 0):
        return "cortex"
    numbered = any((name, "number") in stats for name in ATTRIBUTES)
    return "target-number" if evades or (("Health", "number") in stats and not numbered) else None
