"""What table talk costs beside the commands that it comes to: python -m benchmarks.talk"""

import compileall
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.campaign import spare
from benchmarks.screen import CLEAR, ROOT, UNDO, gmdesk, named, set_the_table
from benchmarks.timing import in_turns, report, seconds
from gmdesk.commands.words import MOST_CHARACTERS, MOST_TEXT
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves

PRESSES, FIGHTERS = 40, 30
PAIRS = {
    "dunna attacks turnkey 12": "attack dunna turnkey12",
    "isket rolls agility and locks against hard": "roll isket agility+locks vs hard",
    "everyone roll alertness plus perception vs 9": "roll party alertness+perception vs 9",
    "the sergeant takes 3 stun": "hurt crake 3 stun",
    "dunna gets 5 gold": "give dunna 5 gold",
    "two arbalists join the fight": "join arbalist x2",
}
"""Each line of talk, with its command."""
FILLINGS = ("turnkey ", "t1 and ", "agility plus ", "12 ", "the ", "whisper dunna ")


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
                    own.append(last_key(terminal, line))
                # What the table knows is worked out afresh after every change.
                terminal.press(CLEAR + "note x\r")
                terminal.press(UNDO, "Undid")
            report(f"{named(size)} {talk}", *times, "(target 1.2)")


def growth(desk):
    """The worst of some fillings, for each character, against a line an eighth as long."""
    for most in (MOST_CHARACTERS, MOST_TEXT):
        ratios = []
        for filling in FILLINGS:
            lines = [(filling * most)[: length - 2] + " ?" for length in (most // 8, most)]
            measures = [partial(seconds, desk.preview, line) for line in lines]
            short, long = in_turns(measures, 9)
            ratios.append((long / 8 / short, long))
        slowest = max(taken for _, taken in ratios) * 1000
        print(f"{most:,} characters: ×{max(ratios)[0]:.2f} for each, and {slowest:.1f} ms at most")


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
