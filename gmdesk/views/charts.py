"""Figures as lines of text with bars in them, the same on the screen and in a pipe."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from gmdesk.base.spans import AnyText, Span, joined, span
from gmdesk.base.text import counted
from gmdesk.base.values import Value
from gmdesk.dice import die_name, faces
from gmdesk.engine.state.rules import Rules
from gmdesk.views.figures import DieFigures, Figures, Moment, Spotlight, Tally
from gmdesk.views.words.arithmetic import percent
from gmdesk.views.words.status import duration_text

_NAME = 19
_BAR = 20
_ROOMY = 40
"""Past this width of numbers, a table closes up to fit 80 columns."""
_SESSIONS_SHOWN = 12
_HEIGHTS = " ▁▂▃▄▅▆▇"


class Chart(Value, frozen=True):
    title: str
    caption: str
    """Its header row, or how to read it."""
    rows: list[Span]
    prose: bool = False
    """Its rows are sentences, which may be folded."""


def charts(figures: Figures) -> list[Chart]:
    rows = [(person.name, tally) for person, tally in figures.characters()]
    sessions = [(f"Session {n}", tally) for n, tally in figures.sessions.items()]
    rules, latest = figures.rules, sessions[-_SESSIONS_SHOWN:] if len(sessions) > 1 else []
    every = [
        _tallies(rules, "Characters", rows),
        Chart(
            "Bands",
            "How many rolls fell in each.",
            [Span(f"{fitted(name)}  {tally.bands_text}") for name, tally in rows if tally.bands],
            prose=True,
        ),
        _luck(rules, [(name, tally) for name, tally in rows if tally.with_odds]),
        _spotlight(figures.spotlight()),
        Chart(
            "Least likely",
            "The chance that the roll had of going that way.",
            [_moment(each) for each in figures.moments],
            prose=True,
        ),
        _tallies(rules, "The party, in the latest sessions", latest),
        _dice(figures.dice()),
    ]
    return [chart for chart in every if chart.rows]


def report(figures: Figures) -> AnyText:
    blocks = (joined("\n", [chart.title, chart.caption, *chart.rows]) for chart in charts(figures))
    return joined("\n\n", blocks) or "Nobody has rolled yet."


def _moment(moment: Moment) -> Span:
    chance = Span(f"{percent(moment.chance, finely=True):>5}", "title")
    return span(chance, f"  #{moment.number} ", moment.text)


def fitted(name: str, width: int = _NAME) -> str:
    return set_cell_size(
        name if cell_len(name) <= width else set_cell_size(name, width - 1) + "…", width
    )


def _cells(tally: Tally) -> list[str]:
    rate = f"{tally.successes:,}/{tally.judged:,}" if tally.judged else "·"
    counts = (
        tally.great,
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


def _tallies(rules: type[Rules], title: str, rows: Sequence[tuple[str, Tally]]) -> Chart:
    short = rules.counters[0].short if rules.counters else ""
    columns = ["Rolls", "Success", rules.say("Great"), "Botch", "Dealt", "Taken"]
    columns += [f"{short}+", f"{short}-"]
    table = [("", columns), *((name, _cells(tally)) for name, tally in rows)]
    # A column that nobody has anything in is left out.
    widths = {
        index: max(len(cells[index]) for _, cells in table)
        for index in range(len(columns))
        if any(cells[index] != "·" for _, cells in table[1:])
    }
    gap = " " if sum(widths.values()) > _ROOMY else "  "

    def row(name: str, cells: list[str]) -> Span:
        shown = (
            Span(cells[i].rjust(w), "faint" if cells[i] == "·" else "") for i, w in widths.items()
        )
        return joined(gap, [fitted(name), *shown])

    return Chart(title, row(*table[0]).text, [row(*each) for each in table[1:]])


def _luck(rules: type[Rules], rows: Sequence[tuple[str, Tally]]) -> Chart:
    half = _BAR // 2
    widest = max([2.0, *(abs(tally.luck) for _, tally in rows)])
    lines = []
    for name, tally in rows:
        length = round(abs(tally.luck) / widest * half)
        bad, good = ("▆" * length, "") if tally.luck < 0 else ("", "▆" * length)
        bar = (Span(bad.rjust(half), "bad"), Span("│", "faint"), Span(good.ljust(half), "good"))
        sums = f" {tally.luck:>+z6.1f}  {tally.achieved:,} against {tally.expected:,.1f}"
        lines.append(span(f"{fitted(name)}  ", *bar, sums))
    caption = f"Successes before any {rules.say('bonus')}, against those the odds predicted."
    return Chart("Luck", caption, lines)


def _spotlight(lights: Sequence[Spotlight]) -> Chart:
    widest = max((light.share for light in lights), default=0)
    lines = [
        span(
            f"{fitted(light.name)}  ",
            Span(("▆" * round(light.share / widest * _BAR)).ljust(_BAR), "dice"),
            f"  {light.share:>4.0%}  ",
            _since(light),
        )
        for light in lights
        if widest
    ]
    return Chart("Spotlight", "Each PC’s share of the party’s rolls, and their last.", lines)


def _since(light: Spotlight) -> AnyText:
    if light.rolls_since is None:
        return Span("has not rolled", "warning")
    rolls = f"{counted(light.rolls_since, 'roll')} ago" if light.rolls_since else "the latest"
    # The largest unit is enough.
    time = " ".join(duration_text((light.minutes_since or 0) * 60).split()[:2])
    return f"{rolls}, {time}" if time else rolls


def _dice(dice: Sequence[DieFigures]) -> Chart:
    lines = [
        span(
            f"{die_name(die.sides):<6} {'real' if die.source == 'table' else 'desk'}",
            f" {die.throws:>7,}  ",
            Span(_histogram(die).ljust(_BAR), "dice"),
            f"  {die.mean:>6.1f} {_fair_mean(die):>6.1f}  ",
            Span(die.verdict, "warning" if die.is_uneven else "dim"),
        )
        for die in dice
    ]
    return Chart("Dice", f"{'Throws':>19}  {'Faces, from 1 up':<{_BAR}}    Mean   Fair", lines)


def _fair_mean(die: DieFigures) -> float:
    return (faces(die.sides)[0] + faces(die.sides)[-1]) / 2


def _histogram(die: DieFigures) -> str:
    """A column for each face, or for each run of faces on a die larger than a d20."""
    every = faces(die.sides)
    columns = [0] * min(len(every), _BAR)
    for face, count in die.faces.items():
        columns[(face - every[0]) * len(columns) // len(every)] += count
    tallest = max(columns)
    return "".join(_HEIGHTS[-(-count * 7 // tallest)] for count in columns)
