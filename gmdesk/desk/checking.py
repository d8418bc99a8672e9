"""`gmdesk check`: what is wrong with an adventure, or with a file of sheets."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from gmdesk import adventure as adventures
from gmdesk.adventure import Adventure, Finding
from gmdesk.base.files import read_text, user_path
from gmdesk.base.names import matching
from gmdesk.base.text import shortened
from gmdesk.base.values import replace
from gmdesk.commands import who
from gmdesk.commands.table import COMMANDS
from gmdesk.desk.desk import Desk
from gmdesk.desk.memory_save import MemorySave
from gmdesk.desk.offers import command_in, is_live
from gmdesk.desk.opening import new_game
from gmdesk.engine.game import Game
from gmdesk.sheets import read_sheets

_SHEET_FILES = ("party", "cast")
_NEEDS_DICE = ("boost", "soak", "reroll", "damage", "undo", "redo", "fix")
"""Whether these work depends on what was just rolled, so only the table can tell."""


def check(name: str) -> list[Finding]:
    path = user_path(name)
    findings = _as_sheets(path) if path.is_file() else None
    if findings is None:
        adventure = adventures.load(adventures.locate(name))
        findings = [*adventures.findings(adventure), *_refusals(adventure)]
        findings += adventures.withheld(adventure)
    elif path.stem.lower() not in _SHEET_FILES and re.search(r"(?m)^\s*>", read_text(path)):
        # A page with a stat block in a quotation looks like a file of sheets, and may be either.
        findings += adventures.withheld(adventures.load(adventures.locate(name)))
    return sorted(findings, key=lambda finding: (finding.file, finding.line))


def _as_sheets(path: Path) -> list[Finding] | None:
    """None for a page of an adventure, which has commands to offer or its sheets in fences."""
    text = read_text(path)
    reading = read_sheets(text)
    if re.search(r"(?im)^\s*(```|~~~)\s*statblock", text):
        return None
    offers = any(command_in(code) for code in re.findall(r"`([a-z][^`\n]{1,200})`(?!`)", text))
    if (offers or not reading.sheets) and path.stem.lower() not in _SHEET_FILES:
        return None
    found = [adventures.finding_of(each, path) for each in reading.problems]
    return found if reading.sheets else [*found, Finding(path, 1, "No sheet was found.")]


def _refusals(adventure: Adventure) -> Iterator[Finding]:
    """Plays the commands in reading order. A page may be read out of order, though, so one that
    fails there is tried again on a fresh table, with and without the cast, in a fight and out."""
    start = new_game(adventure, None)
    story = _desk(adventure, start)
    for scene, line, code in adventures.offers(adventure):
        if (command := command_in(code)) is None or command.name in _NEEDS_DICE:
            continue
        if not is_live(code):
            message = f"`{shortened(code)}` reads or writes files, so a page cannot offer it."
            yield Finding(scene.file, line, message)
            continue
        story.game = replace(story.game, scene_key=scene.key)
        # A verb alone is a mention of the command, or the start of one for the GM to finish.
        if (problem := _problem(adventure, story, code)) and code.strip().lower() != command.name:
            yield Finding(scene.file, line, f"`{shortened(code, 60)}` would be refused: {problem}")


def _problem(adventure: Adventure, story: Desk, code: str) -> str:
    """Of the refusals, the one furthest along the line: `guard` may just not be seated yet."""
    refusals = []
    for desk in chain([story], _other_tables(adventure, story.game, code)):
        started = desk.start(code)
        if callable(started) or started.ok:
            return ""
        refusals.append(started)
    if refusals[0].at is None:
        return refusals[0].text
    return max(refusals, key=lambda each: each.at or 0).text


def _desk(adventure: Adventure, game: Game) -> Desk:
    return Desk(MemorySave(game), seed=0, adventure=adventure)


def _other_tables(adventure: Adventure, story: Game, code: str) -> Iterator[Desk]:
    start = replace(new_game(adventure, None), scene_key=story.scene_key, tasks=story.tasks)
    words = re.findall(r"[^\W\d]+", code)[1:]
    keywords = {keyword for each in COMMANDS.values() for keyword in each.clauses}
    named = [
        sheet.name
        for sheet in adventure.cast
        if any(matching(word, [sheet.name]) for word in words if word not in keywords)
    ]
    seatings = [[], [f"add {who.quoted(name)}" for name in named]]
    seatings += [[f"{line} {how}" for line in seatings[1]] for how in ("hidden", "x9")]
    for seating in seatings if named else [[], ["new npc Someone"]]:
        for fight in ([], ["fight all"], ["fight party"]):
            desk = _desk(adventure, start)
            for line in (*seating, *fight):
                desk.run(line)
            yield desk
