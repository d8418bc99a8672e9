"""How much of some fifth-edition stat blocks is played: python -m scripts.measure_blocks FOLDER…

What an action is meant to be is told by patterns of its own, which are looser than the reader's.
Whether a figure that is played is right has to be judged against the source.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from gmdesk.base.files import read_text
from gmdesk.engine.state.installed import parse_sheets
from gmdesk.library.library import Library, consulting
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction
from gmdesk.systems.fifth.statblock.building import doubt_about

_SEVERAL = re.compile(
    r"(?i)\b(?:two|three|four|five|six|seven|eight|nine|ten|twice|thrice|[2-9])\b|\bone\b.*\bone\b"
)
_HALF = re.compile(
    r"(?i)(?<!equal to )\bhalf (?:as much|(?:the )?(?:\w+ )?damage(?! dealt| taken)|that"
    r"|of th\w+ damage|on a|if|with a)"
)


def kinds_of(action: SheetAction) -> Iterator[tuple[str, bool]]:
    """Each with whether it is played."""
    text = action.text
    if action.name.lower().startswith("multiattack") and _SEVERAL.search(text):
        yield "Multiattacks", any(len(each) > 1 for each in action.routines)
    if _HALF.search(text) and "DC" in text and re.search(r"(?i)sav(?:e|ing)", text):
        yield "Saves for half damage", bool(action.save and action.save.half)


def sheets_under(folder: Path) -> Iterator[FifthSheet]:
    for file in sorted(each for each in folder.rglob("*") if each.is_file()):
        with consulting(Library("5e").sheet):
            sheets = parse_sheets(read_text(file), "5e", file.stem).sheets
        yield from (each for each in sheets if isinstance(each, FifthSheet))


def main(folders: list[str]) -> None:
    counts = Counter[str]()
    for sheet in (each for folder in folders for each in sheets_under(Path(folder))):
        counts["Creatures"] += 1
        for action in (each for each in sheet.actions if not each.name.startswith("Two-handed")):
            for kind, is_played in kinds_of(action):
                fate = "played" if is_played else "reported" if doubt_about(action) else "shown"
                counts[f"{kind}, {fate}"] += 1
                if not is_played:
                    print(f"{sheet.name}, {action.name} ({fate}): {action.text}")
    print(*(f"{what}: {count:,}" for what, count in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
