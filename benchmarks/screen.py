"""How quick the screen is, beside a skeleton Textual app: python -m benchmarks.screen

Figures are medians, and the things compared take turns, so that a busy machine slows all alike.
"""

import compileall
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.campaign import spare
from benchmarks.terminal import Terminal
from benchmarks.timing import report
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves

ROOT = Path(__file__).parent.parent
SKELETON = [sys.executable, str(ROOT / "benchmarks" / "skeleton.py")]
LAUNCHES, KEYSTROKES = 61, 40
CLEAR, UNDO, F5, NEXT_SCENE, SCENE_BEFORE = "\x15", "\x1a", "\x1b[15~", "\x1b[1;2B", "\x1b[1;2A"
PROSE = "The tide turns, and the **bell** answers it. Roll 2d6, or try `roll party ale vs hard`. "
SCENE, SCENE_TEXT = "Sea Gate", "bronze door"
ATTACKED = ("Sergeant Crake", "acted")
TABLES = (
    ((80, 24), 10, ("Dunna", "Yarrow", "Previously")),
    # Words from the queue, the results, the threads and the sheet.
    ((160, 48), 30, ("Halfpenny", "Previously", "Tide", "Vat Paddle")),
)
"""The terminal's size, the number of fighters, and what a finished launch shows."""


def gmdesk(folder, *arguments, size=(80, 24)):
    env = {"GMDESK_SAVES": str(folder), "XDG_CONFIG_HOME": str(folder)}
    return Terminal([sys.executable, "-m", "gmdesk", "play", *arguments], env, size)


def set_the_table(folder, save, fighters):
    """A scene in play, a clock and a fight, in which no two share a row and Dunna is to act."""
    with open_desk(Saves(folder), save, seed=1) as desk:
        for line in ("fight end", "remove foes", "heal party 99", "clock Tide 6", f"scene {SCENE}"):
            desk.run(line)  # Some are refused, as there is nothing for them to do.
        desk.run(f"fight turnkey x{fighters - len(desk.game.party) - 1} crake")
        desk.run("heal crake 999")  # He comes back as the campaign left him.
        desk.run("init dunna 99")
        assert len(desk.game.fight.places) == fighters
        assert desk.game.active.name.startswith("Dunna")


def launches(folder, save, size, texts, scene=""):
    """Until the panes are drawn, and until a key that is pressed at once is shown."""
    ours, theirs, our_keys, their_keys, scenes = [], [], [], [], []
    for _ in range(LAUNCHES):
        with gmdesk(folder, save, size=size) as terminal:
            ours.append(terminal.until(*texts))
            our_keys.append(terminal.press_at_once("§", "§"))
            scenes += [terminal.until(scene)] if scene else []
        with Terminal(SKELETON, size=size) as terminal:
            theirs.append(terminal.until("Dunna", "Yarrow"))
            their_keys.append(terminal.press_at_once("§", "§"))
    report(f"Launch, resuming 100,000 entries, {named(size)}", ours, theirs)
    report("  and on to the answer to a key", our_keys, their_keys, "(target 1.4)")
    if scenes:
        report("  and on to the scene in play", scenes, theirs)


def keystrokes(folder, save, size):
    """The key that completes an attack, and the Enter that plays it."""
    echoes, keys, enters, rows = [], [], [], set()
    with gmdesk(folder, save, size=size) as ours, Terminal(SKELETON, size=size) as theirs:
        ours.until("Dunna")
        theirs.until("Dunna")
        ours.settle(1)
        for _ in range(KEYSTROKES):
            theirs.press(CLEAR)
            theirs.press("attack dunna ")
            echoes.append(theirs.press("c", "attack dunna c"))
            ours.press("attack dunna ")
            keys.append(ours.press("c", "attack dunna c", "Sergeant Crake", "· hit"))
            rows |= ours.rows_drawn()
            enters.append(ours.press("\r", *ATTACKED))
            ours.press(UNDO, "Undid")
        where = named(size)
        report(f"A keystroke with completion and odds, {where}", keys, echoes, "(target 1.5)")
        print(f"  the rows that it draws: {sorted(rows)}")
        report(f"Enter to the result, {where}", enters, echoes, "(target 3)")
        print(f"{f'Peak memory, {where}':<54}{ours.peak_megabytes():8.1f} MB (under 100)")


def named(size):
    return f"{size[0]}×{size[1]}"


def scene(title, kilobytes):
    paragraphs = [PROSE * 4] * (kilobytes * 1000 // (4 * len(PROSE)))
    return f"# {title}\n\n" + "\n\n".join(paragraphs) + "\n\n"


def scenes(folder):
    start = "# Start\n\nA short page.\n\n"
    books = {
        "a small adventure": start + scene("Opened", 2),
        "a 500 KB adventure": start + "".join(scene(f"Opened {n}", 2) for n in range(285)),
        "a 50 KB scene": start + scene("Opened", 50),
    }
    opening, typing = {name: [] for name in books}, {name: [] for name in books}
    with ExitStack() as stack:
        terminals = {}
        for number, (name, text) in enumerate(books.items()):
            (path := folder / f"book{number}.md").write_text(text, encoding="utf-8")
            terminal = gmdesk(folder, f"book{number}", "--adventure", str(path))
            terminals[name] = stack.enter_context(terminal)
            terminal.until("Nobody")
            terminal.press(F5, "A short page")
        for _ in range(KEYSTROKES // 2):
            for name, terminal in terminals.items():
                opening[name].append(terminal.press(NEXT_SCENE, "The tide turns"))
                terminal.press("roll 2d")
                typing[name].append(terminal.press("6", "2 to 12"))
                terminal.press(CLEAR)
                terminal.press(SCENE_BEFORE, "A short page")
    small, *large = books
    for name in large:
        report(f"Opening a scene in {name}", opening[name], opening[small], "(target 2)")
        report(f"A keystroke in {name}", typing[name], typing[small], "(target about 1)")


def main():
    # As an installer leaves it, and as the skeleton's libraries are.
    compileall.compile_dir(ROOT / "gmdesk", quiet=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        save = spare(100_000, folder).name
        for size, fighters, texts in TABLES:
            set_the_table(folder, save, fighters)
            launches(folder, save, size, texts, SCENE_TEXT if size[0] > 80 else "")
            keystrokes(folder, save, size)
        scenes(folder)


if __name__ == "__main__":
    main()
