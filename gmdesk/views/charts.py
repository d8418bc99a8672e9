"""Figures as lines of text with bars in them, the same on the screen and in a pipe."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from gmdesk.base.text import counted
from gmdesk.base.values import Value
from gmdesk.views.figures import Die, Figures, Spotlight, Tally
from gmdesk.views.gm.entries import duration_text
from gmdesk.views.item import percent

_NAME = 19
_BAR = 20
_ROOMY = 40
"""Past this width of numbers, a table closes up to fit 80 columns."""
_SESSIONS_SHOWN = 12
_COLUMNS = ("Rolls", "Success", "Extra", "Botch", "Dealt", "Taken", "PP+", "PP-")
_HEIGHTS = " ▁▂▃▄▅▆▇"


class Chart(Value, frozen=True):
    title: str
    caption: str
    """Its header row, or how to read it."""
    rows: list[str]
    prose: bool = False
    """Its rows are sentences, which may be folded."""


def charts(figures: Figures) -> list[Chart]:
    rows = [(person.name, tally) for person, tally in figures.characters()]
    sessions = [(f"Session {n}", tally) for n, tally in figures.sessions.items()]
    every = [
        _tallies("Characters", rows),
        _luck([(name, tally) for name, tally in rows if tally.with_odds]),
        _spotlight(figures.spotlight()),
        Chart(
            "Least likely",
            "The chance that the roll had of going that way.",
            [f"{percent(m.chance):>5}  #{m.number} {m.text}" for m in figures.moments],
            prose=True,
        ),
        _tallies(
            "The party, in the latest sessions", sessions[-_SESSIONS_SHOWN:] * (len(sessions) > 1)
        ),
        _dice(figures.dice()),
    ]
    return [chart for chart in every if chart.rows]


def report(figures: Figures) -> str:
    blocks = ("\n".join([chart.title, chart.caption, *chart.rows]) for chart in charts(figures))
    return "\n\n".join(blocks) or "Nobody has rolled yet."


def fitted(name: str, width: int = _NAME) -> str:
    return set_cell_size(
        name if cell_len(name) <= width else set_cell_size(name, width - 1) + "…", width
    )


def _cells(tally: Tally) -> list[str]:
    rate = f"{tally.successes:,}/{tally.judged:,}" if tally.judged else "·"
    counts = (
        tally.extraordinary,
        tally.botches,
        tally.dealt,
        tally.taken,
        tally.earned,
        tally.spent,
    )
    return [
        f"{tally.rolls:,}",
        rate,
        *("?" if n is None else f"{n:,}" if n else "·" for n in counts),
    ]


def _tallies(title: str, rows: Sequence[tuple[str, Tally]]) -> Chart:
    table = [("", list(_COLUMNS)), *((name, _cells(tally)) for name, tally in rows)]
    # A column that nobody has anything in, such as Plot Points in a game without them, is left out.
    widths = {
        index: max(len(cells[index]) for _, cells in table)
        for index in range(len(_COLUMNS))
        if any(cells[index] != "·" for _, cells in table[1:])
    }
    gap = " " if sum(widths.values()) > _ROOMY else "  "
    header, *lines = (
        gap.join([fitted(name), *(cells[index].rjust(width) for index, width in widths.items())])
        for name, cells in table
    )
    return Chart(title, header, lines)


def _luck(rows: Sequence[tuple[str, Tally]]) -> Chart:
    half = _BAR // 2
    widest = max([2.0, *(abs(tally.luck) for _, tally in rows)])
    lines = []
    for name, tally in rows:
        length = round(abs(tally.luck) / widest * half)
        bad, good = ("▆" * length, "") if tally.luck < 0 else ("", "▆" * length)
        lines.append(
            f"{fitted(name)}  {bad:>{half}}│{good:<{half}} {tally.luck:>+z6.1f}"
            f"  {tally.achieved:,} against {tally.expected:,.1f}"
        )
    return Chart("Luck", "Successes before any boost, against those the odds predicted.", lines)


def _spotlight(lights: Sequence[Spotlight]) -> Chart:
    widest = max((light.share for light in lights), default=0)
    lines = [
        f"{fitted(light.name)}  {'▆' * round(light.share / widest * _BAR):<{_BAR}}"
        f"  {light.share:>4.0%}  {_since(light)}"
        for light in lights
        if widest
    ]
    return Chart("Spotlight", "Each PC’s share of the party’s rolls, and their last.", lines)


def _since(light: Spotlight) -> str:
    if light.rolls_since is None:
        return "has not rolled"
    rolls = f"{counted(light.rolls_since, 'roll')} ago" if light.rolls_since else "the latest"
    # The largest unit is enough.
    time = " ".join(duration_text((light.minutes_since or 0) * 60).split()[:2])
    return f"{rolls}, {time}" if time else rolls


def _dice(dice: Sequence[Die]) -> Chart:
    lines = [
        f"{f'd{die.sides}':<6} {'real' if die.source == 'table' else 'desk'} {die.throws:>7,}"
        f"  {_histogram(die):<{_BAR}}  {die.mean:>6.1f} {(die.sides + 1) / 2:>6.1f}  {die.verdict}"
        for die in dice
    ]
    return Chart("Dice", f"{'Throws':>19}  {'Faces, from 1 up':<{_BAR}}    Mean   Fair", lines)


def _histogram(die: Die) -> str:
    """A column for each face, or for each run of faces on a die larger than a d20."""
    columns = [0] * min(die.sides, _BAR)
    for face, count in die.faces.items():
        columns[(face - 1) * len(columns) // die.sides] += count
    tallest = max(columns)
    return "".join(_HEIGHTS[-(-count * 7 // tallest)] for count in columns)
