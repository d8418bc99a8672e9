"""Counts how much of fifth edition is played: python -m scripts.powers

A power that bears on a fight has steps, a `ruling` or something `unplayed`. It is played whole if
it has nothing `unplayed`.
"""

from collections.abc import Iterable, Iterator

from gmdesk.library.library import Library
from gmdesk.systems.fifth.powers.books import book
from gmdesk.systems.fifth.powers.power import Power
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction
from gmdesk.systems.fifth.words import EDITIONS

HEADER = ("", "In all", "Bear on play", "Played whole", "Of which, with a ruling")


def creatures(edition: str) -> list[FifthSheet]:
    shelf = Library("5e", house={"edition": edition}).shelves()[0]
    return [sheet for key in shelf.keys if isinstance(sheet := shelf.sheet(key), FifthSheet)]


def _row(title: str, powers: Iterable[tuple[Power, bool]]) -> tuple[str, ...]:
    """With each power, whether its sheet's own figures bear on play."""
    every = list(powers)
    bearing = [it for it, has_figures in every if has_figures or it.lines.keys() - {"gist"}]
    whole = [each for each in bearing if not each["unplayed"]]
    ruled = sum(bool(each["ruling"]) for each in whole)
    share = f"{len(whole):,} ({len(whole) / len(bearing):.1%})"
    return title, f"{len(every):,}", f"{len(bearing):,}", share, str(ruled)


def rows() -> Iterator[tuple[str, ...]]:
    for edition in EDITIONS:
        entries = [entry for sheet in creatures(edition) for entry in sheet.entries]
        actions = [each for each in entries if isinstance(each, SheetAction)]
        features = (each for each in book(edition, "features").powers() if each.taught)
        yield _row(f"{edition} spells", ((it, False) for it in book(edition, "spells").powers()))
        yield _row(f"{edition} class features", ((each, False) for each in features))
        yield _row(
            f"{edition} creatures’ actions",
            (
                (power_of(it), bool(it.to_hit is not None or it.save or it.routines))
                for it in actions
            ),
        )
        traits = (each for each in entries if not isinstance(each, SheetAction))
        yield _row(f"{edition} creatures’ traits", ((power_of(each), False) for each in traits))


def table() -> str:
    lines = (HEADER, ("---",) * len(HEADER), *rows())
    return "\n".join(f"| {' | '.join(each)} |".replace("|  |", "| |") for each in lines)


if __name__ == "__main__":
    print(table())
