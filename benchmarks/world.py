"""What a large world costs: python -m benchmarks.world

A campaign of 100,000 entries is given 5,000 subjects, 20,000 notes and a vault of 2,000 pages. Each
figure compares it with a new campaign, whose vault has ten. They take turns.
"""

import compileall
import shutil
import tempfile
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from unittest import mock

from benchmarks.campaign import PEOPLE, THINGS, WORK, spare
from benchmarks.gathered import F2, last_key, level, report
from benchmarks.screen import CLEAR, ROOT, UNDO, gmdesk
from benchmarks.timing import in_turns
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves

SIZES = {"new-world": (100, 10, 10, 10), "large-world": (100_000, 3_000, 20_000, 2_000)}
"""Entries; subjects besides the people; notes; pages."""
PRESSES = 15
PLACES = [f"{name.split()[1]} {kind}" for kind in ("Mill", "Tower", "Ferry") for name in PEOPLE]
KEYS = (
    "roll nim agi",
    "note wenda owes the mill",
    "go s",
    "show w",
    "show saltmer",
    "buy nim rope",
)
ENTERED = {
    "note Sefa waits in Saltmere": "On the page",
    "go saltmere": "The party is at",
    "buy nim rope for 3 copper": "buys rope",
}


def write_vault(folder, pages):
    folder.mkdir(parents=True)
    shutil.copy(ROOT / "adventures/escape-from-blackoon/01-cell-nine.md", folder)
    for number, kind in zip(range(pages - 1), cycle(("NPCs", "Places", "Items", "Sessions"))):
        (folder / kind).mkdir(exist_ok=True)
        name, other = (f"{THINGS[n].title()} Page" for n in (number, number // 2))
        text = f"# {name}\n\n" + f"It has to do with [[{other}]], and with little else.\n\n" * 12
        (folder / kind / f"{name}.md").write_text(text, encoding="utf-8")


def lines_of_a_world(subjects, notes):
    random, places = Random(1), list(dict.fromkeys(PLACES))[: subjects // 20 + 1]
    yield from ("new place Saltmere", "new npc Sefa neutral at saltmere", "give nim 900 gold")
    yield from (f"new place {name}" for name in places)
    for number in range(subjects - len(places)):
        name, place = THINGS[-1 - number], random.choice(places)
        yield (
            f"new item {name} at {place}",
            f"new faction {name} guild",
            f"new clue at {place}: A {name}",
        )[number % 3]
    for number in range(notes):
        about = "Sefa" if number < 5 else random.choice(PEOPLE[:2_000])
        yield f"note {about} was seen near {random.choice(places)} with a {random.choice(THINGS)}"


def world(name):
    """It is built once, beside the campaigns."""
    saves, (entries, subjects, notes, pages) = Saves(WORK), SIZES[name]
    if not saves.exists(name):
        shutil.rmtree(vault := WORK / f".vault-{pages}", ignore_errors=True)
        write_vault(vault, pages)
        with tempfile.TemporaryDirectory(dir=WORK) as temporary, mock.patch("os.fsync"):
            copy = spare(entries, Path(temporary))
            with open_desk(Saves(Path(temporary)), copy.name) as desk:
                before = size_of(copy), desk.save.last
                for line in (
                    "fight end",
                    "remove foes",
                    f"adventure {vault}",
                    *lines_of_a_world(subjects, notes),
                ):
                    desk.run(line)
                level(desk)
                each = (size_of(copy) - before[0]) / (desk.save.last - before[1])
            print(f"{name}: {each:,.0f} bytes for each subject or note")
            copy.rename(saves.path(name))
    return saves.path(name)


def size_of(folder):
    return sum(file.stat().st_size for file in folder.glob("*.json"))


def enter(terminal, line):
    terminal.press(CLEAR + line)
    taken = terminal.press("\r", ENTERED[line])
    terminal.press(UNDO, "Undid")
    return taken


def open_a_page(terminal):
    terminal.press(f"{CLEAR}show sefa")
    taken = terminal.press("\r", "First met")
    terminal.press(F2, "Dunna")
    return taken


def resume(folder, name):
    with gmdesk(folder, name) as terminal:
        terminal.until("Dunna")
        return terminal.press_at_once("§", "§")


def main():
    compileall.compile_dir(ROOT / "gmdesk", quiet=1)
    with tempfile.TemporaryDirectory(dir=WORK) as temporary, ExitStack() as stack:
        folder = Path(temporary)
        for name in SIZES:
            shutil.copytree(world(name), folder / name)
        report(
            "Resuming, to an answered key",
            *in_turns([partial(resume, folder, it) for it in SIZES], 11),
        )
        terminals = [stack.enter_context(gmdesk(folder, name)) for name in SIZES]
        for terminal in terminals:
            terminal.until("Dunna")
            terminal.settle(3)
        for label, measure, lines in (("A key", last_key, KEYS), ("Enter", enter, ENTERED)):
            for line in lines:
                report(
                    f"{label}: {line}",
                    *in_turns([partial(measure, it, line) for it in terminals], PRESSES),
                )
        report("Opening a page", *in_turns([partial(open_a_page, it) for it in terminals], PRESSES))


if __name__ == "__main__":
    main()
