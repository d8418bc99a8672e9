"""Long campaigns for the benchmarks: Escape from Blackoon, played again and again at the real desk.

By 100,000 entries one has gathered 2,000 people, 5,000 things and 500 threads.
Each is built once, under benchmarks/.work/. Delete that folder to build them afresh.
"""

import shutil
import sys
from collections.abc import Iterator
from itertools import product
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
MAX_TURNS = 30
ENTRIES_A_PERSON, ENTRIES_A_THING, ENTRIES_A_THREAD = 50, 20, 200


def _names(*parts: str) -> list[str]:
    """Every choice of one from each of the lists, shuffled. `_` stands for a space."""
    every = product(*map(str.split, parts))
    names = ["".join(each).replace("_", " ") for each in every]
    Random(1).shuffle(names)
    return names


PEOPLE = _names(
    "Wen Wil Al Ber Cor Ed Fen Gar Hal Lor Mar Os Ros Sé Tam Ul",
    "da_ ric_ win_ na_",
    "Ash Brook Cold Fair Green Hart Moss Red Stone Thorn",
    "by ford ley well wick",
)
THINGS = _names(
    "red_ blue_ worn_ fine_ cracked_ heavy_ tiny_ old_ rusty_ painted_ stolen_ carved_ plain_"
    " bright_ dented_ royal_ sooty_ damp_ gilded_ crooked_",
    "iron_ brass_ oak_ bone_ glass_ silver_ clay_ horn_ tin_ copper_ amber_ jet_ reed_ slate_ wax_",
    "ring cup key bell comb whistle lamp flask seal pin buckle spoon mask rod box hook chain bowl"
    " needle token",
)
RARE_WORD = "basilisk"
"""It is in one note in every 5,000 entries."""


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
    gathering = _Gathering(desk, random)
    yield from ("fight end", "remove foes")
    while True:
        for scene in SCENES:
            yield f"scene {scene}"
            yield from gathering.catch_up()
            yield from _exploring(random)
            if random.random() < 0.5:
                yield from _fighting(desk, random)
            if random.random() < 0.7:
                yield f"summary We got through the {scene}, and {random.choice(NOTES)}."
        yield from ("clock alarm drop", "clock Alarm 6", "clock alarm +2", "remind 5d A ship sails")
        yield f"tell {random.choice(HEROES)} You dream of {random.choice(PEOPLE)}"
        yield from ("pp party +2", "rest party 2d", "session end")


class _Gathering:
    """Keeps the people, things and threads in step with the number of entries."""

    def __init__(self, desk: Desk, random: Random) -> None:
        self._desk, self._random = desk, random
        last = desk.save.last
        self._people, self._things = last // ENTRIES_A_PERSON, last // ENTRIES_A_THING
        self._threads, self._rare_notes = last // ENTRIES_A_THREAD, last // 5_000

    def catch_up(self) -> Iterator[str]:
        # It runs ahead by more than the longest scene, so that a campaign ends with its full share.
        due, random = self._desk.save.last + 200, self._random
        while self._people < due // ENTRIES_A_PERSON:
            yield from self._meeting()
        while self._things < due // ENTRIES_A_THING:
            holder = random.choice(("stash", random.choice(HEROES)))
            thing = self._new_thing()
            yield f"give {holder} 3 {thing}"
            if random.random() < 0.2:
                yield f"{random.choice(('use', 'take'))} {holder} {thing}"
        while self._threads < due // ENTRIES_A_THREAD:
            yield f"thread What does {PEOPLE[self._threads]} want?"
            if self._threads % 3 == 2:
                yield f"thread done {PEOPLE[self._threads - 1]}"
            self._threads += 1
        if self._rare_notes * 5_000 < due:
            self._rare_notes += 1
            yield f"note They find the track of a {RARE_WORD}"

    def _new_thing(self) -> str:
        self._things += 1
        return THINGS[self._things - 1]

    def _meeting(self) -> Iterator[str]:
        random, name = self._random, PEOPLE[self._people]
        self._people += 1
        yield f"new npc {name} {random.choice(('ally', 'neutral', ''))}: {random.choice(NOTES)}"
        yield f'give "{name}" {self._new_thing()}'
        if random.random() < 0.3:
            yield f'roll "{name}" wil+ale vs average'
        yield f'remove "{name}"'
        if random.random() < 0.2:
            known = random.choice(PEOPLE[: self._people])
            yield from (f'add "{known}"', f'roll "{known}" agi+ale vs easy', f'remove "{known}"')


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
    for _ in range(MAX_TURNS):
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


if __name__ == "__main__":
    for size in sys.argv[1:] or (100, 10_000, 100_000):
        print(campaign(int(size)))
