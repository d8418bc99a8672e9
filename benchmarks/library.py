"""What a library of 5,000 creatures costs a launch and a key: python -m benchmarks.library

Both desks play fifth edition, whose own creatures they both have. They take turns, so that a
busy machine slows them alike.
"""

import compileall
import itertools
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.screen import CLEAR, ROOT, gmdesk
from benchmarks.timing import report
from gmdesk.base.values import replace
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from gmdesk.library.search import search
from gmdesk.library.shelf import key_of
from gmdesk.library.writing import revise

CREATURES, LAUNCHES, KEYSTROKES = 5_000, 31, 25
KINDS = "Ash Bog Cave Dune Elder Fen Frost Grave Hill Iron Marsh Moon Salt Storm Thorn Wild"
KEYS = (
    ("fight go", "b", "fight gob"),
    ("fight goblin x", "4", "goblin x4"),
    ("fight adult red drago", "n", "red dragon"),
    ("fight gobi", "l", "gobil”"),
    ("attack dunna ", "o", "dunna o"),
)
"""What is typed first, the key that is timed, and words of its answer."""


def set_the_table(folder, creatures):
    with open_desk(Saves(folder), "game", rules="5e", seed=1) as desk:
        for line in ("new pc Dunna hp 20 ac 15", "add ogre"):
            assert desk.run(line).ok
        library = desk.library
        sheets = [library.sheet(each.name) for each in search(library, "")]
        pairs = itertools.islice(itertools.product(KINDS.split(), sheets), creatures)
        # A GM's own blocks have their full text.
        own = [replace(s, name=f"{kind} {s.name}", notes="Some lore. " * 150) for kind, s in pairs]
        revise(library.own_file, library.sheet_type, {key_of(s.name): s for s in own}, str)


def launches(folders):
    times = [[] for _ in folders]
    for _ in range(LAUNCHES):
        for folder, taken in zip(folders, times, strict=True):
            with gmdesk(folder, "game") as terminal:
                taken.append(terminal.until("Dunna", "Ogre"))
    report("Launch", *times, "(target 1.1)")


def keystrokes(folders):
    with ExitStack() as stack:
        terminals = [stack.enter_context(gmdesk(folder, "game")) for folder in folders]
        for terminal in terminals:
            terminal.until("Dunna")
            terminal.settle(1)
        for before, key, answer in KEYS:
            times = [[] for _ in terminals]
            for _ in range(KEYSTROKES):
                for terminal, taken in zip(terminals, times, strict=True):
                    terminal.press(CLEAR + before, before.strip())
                    taken.append(terminal.press(key, answer))
            report(f"The last key of “{before}{key}”", *times, "(target 1.1)")


def main():
    compileall.compile_dir(ROOT / "gmdesk", quiet=1)
    with tempfile.TemporaryDirectory() as name:
        folders = Path(name, "large"), Path(name, "none")
        for folder, creatures in zip(folders, (CREATURES, 0), strict=True):
            set_the_table(folder, creatures)
        launches(folders)
        keystrokes(folders)


if __name__ == "__main__":
    main()
