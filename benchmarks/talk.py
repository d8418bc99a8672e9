"""What table talk costs beside the commands that it comes to: python -m benchmarks.talk"""

import compileall
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.campaign import spare
from benchmarks.screen import CLEAR, ROOT, UNDO, gmdesk, named, set_the_table
from benchmarks.timing import in_turns, report, seconds
from gmdesk.commands.words import MAX_CHARACTERS, MAX_TEXT
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves

PRESSES, FIGHTERS = 21, 30
PAIRS = {
    "dunna attacks turnkey 12": "attack dunna turnkey12",
    "isket rolls agility and locks against hard": "roll isket agility+locks vs hard",
    "everyone roll alertness plus perception vs 9": "roll party alertness+perception vs 9",
    "the sergeant takes 3 stun": "hurt crake 3 stun",
    "dunna gets 5 gold": "give dunna 5 gold",
    "two arbalists join the fight": "join arbalist x2",
}
"""Each line of talk, with its command."""
FILLINGS = ("turnkey ", "t1 and ", "agility plus ", "12 ", "the ", "dunna takes ")
LENGTHS = (100, 500, MAX_CHARACTERS, MAX_TEXT)


def last_key(terminal, line):
    """The bar works out the reading and the odds before it draws the key."""
    terminal.press(CLEAR + line[:-1])
    return terminal.press(line[-1], line)


def every_key(desk, line):
    """The desk's own work for each key of a line, on average."""

    def look_ahead():
        for end in range(1, len(line) + 1):
            desk.complete(line[:end])
            desk.preview(line[:end])

    return seconds(look_ahead) / len(line)


def on_screen(folder, save, size, pairs):
    with gmdesk(folder, save, size=size) as terminal:
        terminal.until("Dunna")
        terminal.settle(1)
        for talk, command in pairs.items():
            times = [[], []]
            for _ in range(PRESSES):
                for own, line in zip(times, (talk, command), strict=True):
                    # What the table knows is worked out afresh after every line that is played.
                    terminal.press(CLEAR + "note x\r")
                    terminal.press(UNDO, "Undid")
                    own.append(last_key(terminal, line))
            report(f"{named(size)} {talk}", *times, "(target 1.2)")


def growth(desk):
    """Enter on a line that is refused, offers included. Of several fillings, the slowest counts."""
    slowest = {}
    for length in LENGTHS:
        lines = [(filling * length)[: length - 5] + " frob" for filling in FILLINGS]
        slowest[length] = max(in_turns([partial(seconds, desk.run, it) for it in lines], 5))
        each = slowest[length] / length / (slowest[LENGTHS[0]] / LENGTHS[0])
        print(f"{length:>6,} characters{slowest[length] * 1000:8.1f} ms  ×{each:.2f} for each")


def main():
    compileall.compile_dir(ROOT / "gmdesk", quiet=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        save = spare(100_000, folder).name
        set_the_table(folder, save, FIGHTERS)
        with open_desk(Saves(folder), save) as desk:
            turnkey = next(one for one in desk.game.npcs if one.name.startswith("Turnkey"))
            number = turnkey.name.split()[-1]
            pairs = {t.replace("12", number): c.replace("12", number) for t, c in PAIRS.items()}
            for talk, command in pairs.items():
                assert desk.preview(talk).read_as == command and not desk.preview(talk).problem
                talking, typing = in_turns(
                    [partial(every_key, desk, it) for it in (talk, command)], 9
                )
                report(f"Desk alone, each key: {talk[:30]}", [talking], [typing])
            growth(desk)
        for size in ((80, 24), (160, 48)):
            on_screen(folder, save, size, pairs)


if __name__ == "__main__":
    main()
