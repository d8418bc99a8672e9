"""What a campaign's people, things and threads cost: python -m benchmarks.gathered

Each figure compares the save of 100,000 entries with a new one of 100. They take turns.
"""

import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from string import ascii_lowercase

from benchmarks.campaign import PEOPLE, THINGS, WORK, campaign, commands, spare
from benchmarks.saves import judged, next_command
from benchmarks.screen import CLEAR, gmdesk
from benchmarks.terminal import Terminal
from benchmarks.timing import in_turns
from gmdesk.desk import Desk
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from gmdesk.storage import Save

NEW, LONG = 100, 100_000
ROUNDS = 41
PRESSES = 15
HUNDREDS = 21
MOST = 1.2
F2 = "\x1bOQ"
CHANGES = {
    "new npc": "new npc {stranger}",
    "give": 'give "{stranger}" {thing}',
    "remove": 'remove "{stranger}"',
    "add, someone off stage": "add {known}",
    "remove, again": "remove {known}",
    "give, to the stash": "give stash 3 {thing}",
    "take": "take stash {thing}",
    "take, by one word": "take stash {word}",
    "give, to a PC": "give nim 3 {thing}",
    "use": "use nim {thing}",
    "undo": "undo",
    "thread": "thread Where is {stranger}?",
    "thread done": "thread done {word}",
}
KEYS = (
    "roll nim agi",
    "add w",
    "add wen",
    "show w",
    "take stash r",
    "use nim r",
    "thread done w",
    "add wendqa",
    "take stash rinq",
    "thread done wendqa",
)
"""The last key of each is timed. The last three are slips, which draw a suggestion."""
ENTERED = {"add wendqa": "✘", "give nim rope": "gets rope"}
"""Each with a piece of its answer."""


def report(what: str, new: float, long: float, most: float | None = MOST) -> None:
    print(f"{what:<36}{new * 1000:>9.2f}{long * 1000:>9.2f}{judged(long / new, most)}", flush=True)


def holdings() -> None:
    records = Save(campaign(LONG)).campaign()
    things = sum(len(each) for name, each in records.shelves.items() if name.startswith("things/"))
    threads = len(records.threads()), len(records.threads(done=True))
    print(
        f"{len(records.off_stage_names()):,} people off stage, {things:,} things,"
        f" {threads[0]} open threads and {threads[1]} done"
    )
    sizes = [
        sum(file.stat().st_size for file in campaign(entries).iterdir()) / entries
        for entries in (10_000, LONG)
    ]
    print(f"Bytes an entry: {sizes[0]:,.0f} at 10,000, and {sizes[1]:,.0f} at {LONG:,}")


def one_round(desk: Desk, number: int) -> Iterator[tuple[str, float]]:
    """Its names are new each time, so that no answer has been remembered."""
    word = f"z{ascii_lowercase[number // 26]}{ascii_lowercase[number % 26]}o"
    names = {
        "word": word,
        "stranger": f"Quill {word.title()}",
        "known": PEOPLE[number % 3],
        "thing": f"{word} {THINGS[number]}",
    }
    for what, line in CHANGES.items():
        start = time.perf_counter()
        reply = desk.run(line.format_map(names))
        yield what, time.perf_counter() - start
        if not reply.ok:
            raise RuntimeError(f"{line}: {reply.text}")
    # A new campaign must stay new. One change was undone already, and `undo` is not one.
    for _ in range(len(CHANGES) - 2):
        desk.run("undo")


def each_change(desks: list[Desk]) -> None:
    times: list[dict[str, list[float]]] = [defaultdict(list) for _ in desks]
    for number in range(ROUNDS):
        for desk, own in zip(desks, times, strict=True):
            for what, taken in one_round(desk, number):
                own[what].append(taken)
    for what in CHANGES:
        report(what, *(median(own[what]) for own in times))


def level(desk: Desk) -> None:
    """Both saves then have the same table, and the same entries in their last chapter."""
    for line in ("fight end", "remove foes", "heal party 99 force", "scene Cell Nine"):
        desk.run(line)
    while desk.save.last % 100 != 1:
        desk.run("note Nothing happens")


def last_key(terminal: Terminal, line: str) -> float:
    """The bar works out its completions and its preview before it draws the key."""
    terminal.press(CLEAR + line[:-1])
    return terminal.press(line[-1], line)


def enter(terminal: Terminal, line: str) -> float:
    terminal.press(CLEAR + line)
    return terminal.press("\r", ENTERED[line])


def open_a_page(terminal: Terminal) -> float:
    terminal.press(f"{CLEAR}show {PEOPLE[0]}")
    taken = terminal.press("\r", "Last met")
    terminal.press(F2, "Dunna")
    return taken


def on_screen(folder: Path, saves: list[str]) -> None:
    with ExitStack() as stack:
        terminals = [stack.enter_context(gmdesk(folder, save)) for save in saves]
        for terminal in terminals:
            terminal.until("Dunna")
            terminal.settle(0.5)
        for label, measure, lines in (("A key", last_key, KEYS), ("Enter", enter, ENTERED)):
            for line in lines:
                measures = [partial(measure, terminal, line) for terminal in terminals]
                report(f"{label}: {line}", *in_turns(measures, PRESSES))
        measures = [partial(open_a_page, terminal) for terminal in terminals]
        report("Enter: show, which opens a page", *in_turns(measures, PRESSES))


def worst_commands(desks: list[Desk]) -> None:
    plays = [partial(next_command, desk, commands(desk)) for desk in desks]
    worst = [[max(play() for _ in range(100)) for play in plays] for _ in range(HUNDREDS)]
    by_desk = list(zip(*worst, strict=True))
    report("The worst of 100 commands", *map(median, by_desk))
    report(f"The worst of {HUNDREDS * 100:,}", *map(max, by_desk), most=None)


def main() -> None:
    holdings()
    with tempfile.TemporaryDirectory(dir=WORK) as temporary:
        saves = Saves(Path(temporary))
        names = [spare(entries, Path(temporary)).name for entries in (NEW, LONG)]
        for name in names:
            with open_desk(saves, name) as desk:
                level(desk)
        os.sync()
        print(f"\n{'Milliseconds, by entries':<36}{NEW:>9,}{LONG:>9,}     ratio")
        on_screen(Path(temporary), names)
        with ExitStack() as stack:
            desks = [stack.enter_context(open_desk(saves, name, seed=2)) for name in names]
            for desk in desks:
                level(desk)
            each_change(desks)
            worst_commands(desks)


if __name__ == "__main__":
    main()
