"""Long campaigns for the benchmarks: Escape from Blackoon, played again and again at the real desk.

Each is built once, under benchmarks/.work/. Delete that folder to build them afresh.
"""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from unittest import mock

from gmdesk.desk import Desk
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves

WORK = Path(__file__).parent / ".work"

HEROES = ("dunna", "isket", "jory", "nim", "oswin", "yarrow")
SCENES = ("Cell Nine", "Boiling House", "Ferry Stair", "Market Street", "Moot Hall", "Sea Gate")
POOLS = ("agi+athletics", "ale+perception", "wil+discipline", "str+athletics", "agi+covert")
NOTES = ("Crake owes them a favour", "Pim has the key", "The café’s ledger names the Governor")
MOST_TURNS = 30


def campaign(entries: int) -> Path:
    """The folder of a save with exactly this many entries. To play on it, take a `spare`."""
    saves, name = Saves(WORK), f"campaign-{entries}"
    if not saves.exists(name):
        print(f"Playing a campaign of {entries:,} entries, once…", file=sys.stderr)
        # Under another name until it is whole, so that one cut short is never used.
        unfinished = saves.free_name(f"unfinished-{entries}")
        with (
            mock.patch("os.fsync"),
            open_desk(saves, unfinished, adventure="escape-from-blackoon", seed=1) as desk,
        ):
            lines = commands(desk)
            while desk.save.last < entries:
                desk.run(next(lines))
        saves.rename(unfinished, name)
    return saves.path(name)


def spare(entries: int, saves: Path) -> Path:
    """A copy of a campaign in another folder of saves."""
    source = campaign(entries)
    return shutil.copytree(source, saves / source.name)


def commands(desk: Desk) -> Iterator[str]:
    """Session after session. As at a real table, a few of the commands are refused."""
    random = Random(1)
    yield from ("fight end", "remove foes")
    while True:
        for scene in SCENES:
            yield f"scene {scene}"
            yield from _exploring(random)
            if random.random() < 0.5:
                yield from _fighting(desk, random)
        yield from ("pp party +2", "rest party 2d", "session end")


def _exploring(random: Random) -> Iterator[str]:
    yield "roll party ale+perception vs average blind"
    for _ in range(random.randint(8, 16)):
        hero, pool = random.choice(HEROES), random.choice(POOLS)
        check = f"roll {hero} {pool} vs {random.choice(('easy', 'average', 'hard'))}"
        yield from random.choice(
            [
                *[[check]] * 6,
                [f"{check} total {random.randint(2, 8)}"],
                [f"{check} secret"],
                [check, f"boost {hero} 1"],
                [check, "undo"],
                [f"pp {hero} +1"],
                [f"note {random.choice(NOTES)}"],
            ]
        )
    if random.random() < 0.1:
        yield from ("roll jory wil+acting vs hard", "fix -1 roll jory wil+acting vs average")
    if random.random() < 0.3:
        yield "task grate vs average"
        yield from ["roll dunna str+craft for grate"] * 4


def _fighting(desk: Desk, random: Random) -> Iterator[str]:
    yield f"fight turnkey x{random.randint(2, 4)} {random.choice(('crake', 'relict', 'blot'))}"
    for _ in range(MOST_TURNS):
        active = desk.game.active
        everyone = desk.game.characters.values()
        targets = [one for one in everyone if active and one.pc != active.pc and not one.helpless]
        if not targets:
            break
        target = random.choice(targets)
        dodges = random.random() < 0.3 and not desk.game.actions_spent(target.id)
        if not desk.game.actions_spent(active.id):
            yield f'attack "{target.name}"{" dodge" if dodges else ""}'
        if random.random() < 0.1:
            yield f'effect "{target.name}" scalded for 2 step agi -1'
        yield "next"
    yield from ("fight end", "remove foes")
    for one in desk.game.party:
        if one.damage:
            yield f'heal "{one.name}" {one.damage.total} force'
