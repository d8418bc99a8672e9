"""`gmdesk check`: what is wrong with an adventure, or with a file of sheets."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from gmdesk.adventure import check as checks
from gmdesk.adventure.adventure import Adventure, Finding
from gmdesk.adventure.cast import finding_of
from gmdesk.adventure.load import load
from gmdesk.adventure.sources import locate
from gmdesk.base.files import read_text, user_path
from gmdesk.base.names import matching
from gmdesk.base.text import shortened
from gmdesk.base.values import replace
from gmdesk.commands.system import commands_of
from gmdesk.desk.desk import Desk
from gmdesk.desk.memory_save import MemorySave
from gmdesk.desk.opening import new_game
from gmdesk.desk.page_commands import command_in, is_live
from gmdesk.engine.game import Game
from gmdesk.engine.installed import DEFAULT, parse_sheets

_SHEET_FILES = ("party", "cast")


def check(name: str) -> list[Finding]:
    path = user_path(name)
    findings = _as_sheets(path) if path.is_file() else None
    if findings is None:
        adventure = load(locate(name))
        findings = [*checks.findings(adventure), *_refusals(adventure)]
        findings += checks.not_read_aloud(adventure)
    elif path.stem.lower() not in _SHEET_FILES and re.search(r"(?m)^\s*>", read_text(path)):
        # A page with a stat block in a quotation looks like a file of sheets, and may be either.
        findings += checks.not_read_aloud(load(locate(name)))
    return sorted(findings, key=lambda finding: (finding.file, finding.line))


def _as_sheets(path: Path) -> list[Finding] | None:
    """None for a page of an adventure, which has commands to offer or its sheets in fences."""
    text = read_text(path)
    parsed = parse_sheets(text, DEFAULT)
    if re.search(r"(?im)^\s*(```|~~~)\s*statblock", text):
        return None
    commands = commands_of(Game(parsed.sheets[0].rules if parsed.sheets else DEFAULT))
    offers = any(
        command_in(commands, code) for code in re.findall(r"`([a-z][^`\n]{1,200})`(?!`)", text)
    )
    if (offers or not parsed.sheets) and path.stem.lower() not in _SHEET_FILES:
        return None
    found = [finding_of(each, path) for each in parsed.problems]
    return found if parsed.sheets else [*found, Finding(path, 1, "No sheet was found.")]


def _refusals(adventure: Adventure) -> Iterator[Finding]:
    """Plays the commands in reading order. A page may be read out of order, though, so one that
    fails there is tried again on a fresh table, with and without the cast, in a fight and out."""
    start = new_game(adventure, None)
    story, commands = _desk(adventure, start), commands_of(start)
    for scene, line, code in checks.inline_code(adventure):
        if (command := command_in(commands, code)) is None or command.follows_a_roll:
            continue
        if not is_live(commands, code):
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
    commands = commands_of(start)
    named = [
        sheet.name
        for sheet in adventure.cast
        if any(matching(word, [sheet.name]) for word in words if word not in commands.keywords)
    ]
    seatings = [[], [f"add {commands.quoted(name)}" for name in named]]
    seatings += [[f"{line} {how}" for line in seatings[1]] for how in ("hidden", "x9")]
    for seating in seatings if named else [[], ["new npc Someone"]]:
        for fight in ([], ["fight all"], ["fight party"]):
            desk = _desk(adventure, start)
            for line in (*seating, *fight):
                desk.run(line)
            yield desk
