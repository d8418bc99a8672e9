"""The table of ability scores, however copying has laid it out."""

import re

from gmdesk.systems.fifth.statblock.wording import ABILITY, ability_named, plain
from gmdesk.systems.fifth.words import ABILITIES

_CELL = re.compile(
    rf"(?P<ability>{ABILITY})(?![a-z])|\( ?[+-]? ?[0-9]{{1,2}} ?\)"
    r"|(?P<number>(?:[+-] ?)?[0-9]{1,3}(?![0-9]))|[ |:,]"
    r"|(?:mod(?:ifier)?|save|score|stat|abilit(?:y|ie))s?\b",
    re.IGNORECASE | re.ASCII,
)
_OF_SAVES = re.compile(rf"(?i)\b{ABILITY} save|^saves")
_LONGEST_ROW = 300


def is_score_row(line: str) -> bool:
    if len(line) > _LONGEST_ROW or _OF_SAVES.search(line):
        return False
    return not _CELL.sub("", plain(line))


def read_scores(rows: str) -> list[tuple[str, str]] | None:
    """Each ability with its figures. None if there are too few or too many to tell whose."""
    runs: list[tuple[list[str], list[str]]] = []
    if re.fullmatch(r"(?:[0-9]{1,2} ?\([+-]?[0-9]{1,2}\) ?){6}", plain(rows)):
        runs.append((list(ABILITIES), []))  # They have lost their headings, but not their order.
    for cell in _CELL.finditer(plain(rows)):
        if cell["ability"]:
            if not runs or runs[-1][1]:
                runs.append(([], []))
            runs[-1][0].append(ability_named(cell["ability"]))
        elif cell["number"] and runs:
            runs[-1][1].append(cell["number"].replace(" ", ""))
    stats = []
    for abilities, numbers in runs:
        count = len(abilities)
        each, spare = divmod(len(numbers), count)
        if spare or not 0 < each <= 3:
            return None
        # Each ability's figures stand together, or else the scores fill a row of their own.
        together = each > 1 and not all(map(str.isdigit, numbers[:count]))
        for index, ability in enumerate(abilities):
            own = numbers[index * each : (index + 1) * each] if together else numbers[index::count]
            stats.append((ability, " ".join(own)))
    return stats
