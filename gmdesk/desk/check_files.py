"""`gmdesk check`: what is wrong with an adventure, or with a file of sheets."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from gmdesk.adventure import check as checks
from gmdesk.adventure.adventure import Finding, Scene
from gmdesk.adventure.cast import finding_of
from gmdesk.adventure.load import load
from gmdesk.adventure.sources import SHEET_PAGES, locate
from gmdesk.base.files import read_text, user_path
from gmdesk.base.names import matching
from gmdesk.base.progress import Progress, long_job, stage
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.commands.system import commands_of
from gmdesk.desk.notes.live_page import command_in, is_live
from gmdesk.desk.trial_desks import Book, TrialDesk
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import DEFAULT, parse_sheets
from gmdesk.statblock.files import EXPORTS, sheet_text

_WORD = re.compile(r"[^\W\d]+")
_MAX_MOMENTS = 40
_MAX_WORDS = 12


def check(name: str, saves: Path | None = None) -> list[Finding]:
    """`saves` is the folder that has the GM's own library."""
    path = user_path(name)
    findings = _as_sheets(path) if path.is_file() else None
    if findings is None:
        adventure = load(locate(name))
        book = Book(adventure, saves)
        with long_job("Checking") as progress:
            findings = [*checks.findings(adventure, book.library), *_refusals(book, progress)]
        findings += checks.not_read_aloud(adventure)
    elif not _is_of_sheets(path) and re.search(r"(?m)^\s*>", read_text(path)):
        # A page with a stat block in a quotation looks like a file of sheets, and may be either.
        findings += checks.not_read_aloud(load(locate(name)))
    return sorted(findings, key=lambda finding: (finding.file, finding.line))


def _is_of_sheets(path: Path) -> bool:
    return path.stem.lower() in SHEET_PAGES or path.suffix.lower() in EXPORTS


def _as_sheets(path: Path) -> list[Finding] | None:
    """None for a page of an adventure, which has commands to offer or its sheets in fences."""
    text = sheet_text(path)
    parsed = parse_sheets(text, DEFAULT, path.stem * (path.suffix.lower() in EXPORTS))
    if re.search(r"(?im)^\s*(```|~~~)\s*statblock", text):
        return None
    commands = commands_of(Game(parsed.sheets[0].rules if parsed.sheets else DEFAULT))
    offers = any(
        command_in(commands, code) for code in re.findall(r"`([a-z][^`\n]{1,200})`(?!`)", text)
    )
    if (offers or not parsed.sheets) and not _is_of_sheets(path):
        return None
    found = [finding_of(each, path) for each in parsed.problems]
    is_read = parsed.sheets or parsed.cards or parsed.readings
    return found if is_read else [*found, Finding(path, 1, "No sheet was found.")]


class _Offer(NamedTuple):
    scene: Scene
    line: int
    code: str


def _refusals(book: Book, progress: Progress) -> Iterator[Finding]:
    """Plays the commands in reading order. Pages are read out of order, though, and offer
    alternatives, so one that fails there is tried at other tables and at other moments."""
    commands = commands_of(book.opening)
    offers = []
    for scene, line, code in checks.inline_code(book.adventure):
        if (command := command_in(commands, code)) is None or command.follows_a_roll:
            continue
        if not is_live(commands, code):
            message = f"`{shortened(code)}` reads or writes files, so a page cannot offer it."
            yield Finding(scene.file, line, message)
        else:
            offers.append(_Offer(scene, line, code))
    refused = [
        (offer, refusal)
        for offer, story, refusal in _read_through(book, offers, stage(progress, 0, 2))
        # A verb alone is a mention of the command, or the start of one for the GM to finish.
        if refusal and not commands.named(offer.code.strip())
        if all(desk.refusal(offer.code) for desk in _fresh_tables(book, story, offer.code))
    ]
    fair = _fair_at_another_moment(book, offers, [each for each, _ in refused], progress)
    for number, (offer, refusal) in enumerate(refused):
        if number not in fair:
            message = f"`{shortened(offer.code, 60)}` would be refused: {refusal}"
            yield Finding(offer.scene.file, offer.line, message)


def _read_through(
    book: Book, offers: list[_Offer], progress: Progress
) -> Iterator[tuple[_Offer, TrialDesk, str]]:
    """Each offer, with the desk just after it was played, and its refusal if it had one."""
    story = TrialDesk(book, book.opening)
    for done, offer in enumerate(offers):
        progress(done, len(offers))
        story.game = replace(story.game, scene_key=offer.scene.key, scenes_done=())
        refusal = story.refusal(offer.code)
        # A page may leave it to the GM to seat the people whom it names.
        if refusal and (seating := _seating(book, story.game, offer.code)):
            for line in seating:
                story.refusal(line)
            refusal = story.refusal(offer.code)
        yield offer, story, refusal


def _fresh_tables(book: Book, story: TrialDesk, code: str) -> Iterator[TrialDesk]:
    """With and without the cast, in a fight and out."""
    start = replace(book.opening, scene_key=story.game.scene_key, tasks=story.game.tasks)
    named = _seating(book, start, code)
    others = [[f"{line} {how}" for line in named] for how in ("hidden", "x9")]
    for seating in [[], named, *others] if named else [[], ["new npc Someone"]]:
        for fight in ([], ["fight all"], ["fight party"]):
            desk = TrialDesk(book, start)
            for line in (*seating, *fight):
                desk.refusal(line)
            yield desk


def _fair_at_another_moment(
    book: Book, offers: list[_Offer], refused: list[_Offer], progress: Progress
) -> set[int]:
    """Two endings may both close one thread, and a cordial may be drunk on an earlier page than
    the one that gives it. Each is tried just after the commands that name the same thing.

    It gives the places among `refused` of those that then work.
    """
    fair: set[int] = set()
    heroes = _stems(" ".join(["party", *(sheet.name for sheet in book.adventure.party)]))
    waiting: dict[str, set[int]] = defaultdict(set)
    for number, each in enumerate(refused):
        for stem in _stems(each.code.partition(" ")[2]) - heroes:
            waiting[stem].add(number)
    tries = Counter[int]()
    moments = _read_through(book, offers if refused else [], stage(progress, 1, 2))
    for offer, story, refusal in moments:
        named = set() if refusal else _stems(offer.code.partition(" ")[2])
        for number in {each for stem in named for each in waiting[stem]}:
            each = refused[number]
            game = replace(story.game, scene_key=each.scene.key)
            if not TrialDesk(book, game, story.campaign.draft()).refusal(each.code):
                fair.add(number)
            tries[number] += 1
            if number in fair or tries[number] == _MAX_MOMENTS:
                for stem in _stems(each.code):
                    waiting[stem].discard(number)
    return fair


def _stems(text: str) -> set[str]:
    """Enough of each word to pair `torch` with `torches`."""
    return {word[:3] for word in _WORD.findall(fold(text))}


def _seating(book: Book, game: Game, code: str) -> list[str]:
    """The lines that seat those of the cast or the library whom a command names, if need be."""
    commands = commands_of(game)
    words = [word for word in _WORD.findall(code)[1:] if word not in commands.keywords]
    seated = {each.sheet.name for each in game.characters.values()}
    cast = list(book.cast_for(code))
    named = [name for name in cast if any(matching(word, [name]) for word in words)]
    others = [word for word in words if not matching(word, [*cast, *seated])][:_MAX_WORDS]
    phrases = (
        " ".join(others[start:end]) for start, end in combinations(range(len(others) + 1), 2)
    )
    named += filter(None, map(book.library.whole_name, phrases))
    return [f"add {commands.quoted(name)}" for name in dict.fromkeys(named) if name not in seated]
