"""One entry in a few words, outcome first. It is made only of what `PublicEntry` lets through."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from gmdesk.base.spans import Span, span
from gmdesk.base.text import counted, listed
from gmdesk.base.values import Value
from gmdesk.engine.history.entry import Identity
from gmdesk.engine.rolls.check import Outcome
from gmdesk.engine.sheets.damage import NO_DAMAGE
from gmdesk.engine.state.rules import Rules
from gmdesk.views.events.telling import PublicBlow, PublicRoll
from gmdesk.views.players.entries import PublicEntry
from gmdesk.views.players.names import Roster, kin, name_of_copies, name_of_group, names_of
from gmdesk.views.words.arithmetic import (
    OUTCOME_ROLES,
    band_headline,
    fall,
    outcome_words,
    save_words,
)

_BEST_FIRST: tuple[Outcome | None, ...] = (
    "great",
    "success",
    "progress",
    "tie",
    "failure",
    "botch",
    None,
)
_FEWEST_TO_SHARE_A_LINE = 3


class Report(Value, frozen=True):
    outcomes: tuple[Roster, ...]
    """A group's roll, by how it went."""
    lines: tuple[Span, ...]
    """Any other roll, and then what came of it."""
    details: tuple[Span, ...]
    """Each roll in the log's words, which can be left out."""


def report(rules: type[Rules], told: PublicEntry) -> Report:
    rolls = told.all(PublicRoll)
    details = tuple(line for kind, line in told.said if kind == "roll")
    attacks = [roll for roll in rolls if roll.attack]
    if len(attacks) > 1:
        rest = [line for kind, line in told.said if kind not in ("roll", "damage")]
        others = [_headline(rules, roll) for roll in rolls if not roll.attack]
        after = (*others, *_wounds(rules, told), *_shared(rest, told))
        if any(roll.who and roll.who.pc for roll in attacks):
            return Report(tuple(_by_outcome(rules, attacks)), after, details)
        return Report((), (_score(attacks), *after), ())
    rest = [line for kind, line in told.said if kind != "roll"]
    if len(rolls) > 1 and not attacks:
        return Report(tuple(_by_outcome(rules, rolls)), tuple(_shared(rest, told)), details)
    headlines = [_headline(rules, roll) for roll in rolls]
    # Only the players' own dice have anything to add to a headline.
    has_dice = any(roll.shows_dice for roll in rolls)
    return Report((), (*headlines, *_shared(rest, told)), details if has_dice else ())


def _verdict(rules: type[Rules], roll: PublicRoll, *, attack: bool = False) -> Span:
    if roll.band:
        return band_headline(roll.band)
    if (outcome := roll.outcome) is None:
        return Span("Rolled")
    words = outcome_words(rules, outcome, attack=attack)
    if (cause := roll.saves_against) is not None:
        words = save_words(outcome) + (cause and f" against {cause}")
    return Span(words[:1].upper() + words[1:], OUTCOME_ROLES.get(outcome, ""))


def _headline(rules: type[Rules], roll: PublicRoll) -> Span:
    """`Hit (9 vs 4): Guard attacks Mira`."""
    figures = " vs ".join(str(each) for each in (roll.total, roll.target) if each is not None)
    name = roll.who.name if roll.who else ""
    figures += roll.direction + ("" if roll.needed is None else f", needed {roll.needed}")
    if not roll.outcome and not roll.band and roll.target is None and not roll.rival:
        return Span(f"{name} rolls {figures}." if name else f"A roll of {figures}.")
    if roll.rival:
        name += f" {'attacks' if roll.attack else 'against'} {roll.rival.name}"
    verdict = _verdict(rules, roll, attack=roll.attack)
    return span(verdict, f" ({figures or 'no roll needed'})", f": {name}" if name else "")


def _with_figures(name: str, figures: str) -> str:
    """The brackets keep a total from running into a name such as `Guard 2`."""
    return f"{name} ({figures})" if name and figures else name or figures


def _by_outcome(rules: type[Rules], rolls: Sequence[PublicRoll]) -> Iterator[Roster]:
    attack = any(roll.attack for roll in rolls)
    bands = dict.fromkeys(roll.band for roll in sorted(rolls, key=lambda roll: -(roll.total or 0)))
    causes = dict.fromkeys(roll.saves_against for roll in rolls)
    for cause, outcome, band in product(causes, _BEST_FIRST, bands):
        key = cause, outcome, band
        alike = [roll for roll in rolls if (roll.saves_against, roll.outcome, roll.band) == key]
        families = defaultdict(list)
        for roll in alike:
            families[kin(roll.who or Identity(""))].append(roll)
        names = []
        for copies in families.values():
            name = name_of_copies([roll.who or Identity("") for roll in copies])
            totals = ", ".join(str(roll.total) for roll in copies if roll.total is not None)
            # It is enough to know how many copies succeeded, unless totals are all there is.
            several = len({roll.who for roll in copies}) > 1
            names.append(name if (outcome or band) and several else _with_figures(name, totals))
        if names:
            yield Roster(_verdict(rules, alike[0], attack=attack), tuple(names))


def _score(attacks: Sequence[PublicRoll]) -> Span:
    """`5 hits: Cultists against Dunna`. To count the attackers would give away a secret fall."""
    hits = sum(roll.outcome in ("success", "great") for roll in attacks)
    attackers = name_of_group(roll.who for roll in attacks if roll.who)
    targets = name_of_group(roll.rival for roll in attacks if roll.rival)
    score = Span(counted(hits, "hit"), "good") if hits else Span("No hits", "bad")
    return span(score, f": {attackers} against {targets}")


def _wounds(rules: type[Rules], told: PublicEntry) -> Iterator[Span]:
    """One line for each victim, with the damage summed and the state that it left them in."""
    for victim in dict.fromkeys(blow.to for blow in told.all(PublicBlow)):
        blows = [blow for blow in told.all(PublicBlow) if blow.to == victim]
        # A blow that does no damage says nothing of their state.
        falls = [blow.status for blow in blows if blow.status != "ok"]
        ending = fall(rules, falls[-1]) if falls else "."
        if victim.pc:
            damage = sum((blow.damage for blow in blows), NO_DAMAGE)
            yield span(victim.name, " takes ", rules.describe(damage), ending)
        else:
            yield span(victim.name, " is struck", ending)


def _shared(lines: Sequence[Span], told: PublicEntry) -> Iterator[Span]:
    """Lines that say the same of several people become one, as `Mira, Bram and Nim: each …`."""
    people = {person.name: person for person in told.seen.values()}
    alike: dict[tuple[Span | str, ...], list[Span]] = defaultdict(list)
    for line in lines:
        subject = line.parts[0] if line.parts else ""
        about_one = isinstance(subject, Span) and subject.role == "name" and subject.text in people
        alike[line.parts[1:] if about_one else (line,)].append(line)
    for said, same in alike.items():
        subjects = {str(line.parts[0]): None for line in same if line.parts[1:] == said}
        if len(subjects) == len(same) >= _FEWEST_TO_SHARE_A_LINE:
            yield span(listed(names_of(people[name] for name in subjects)), ": each", *said)
        else:
            yield from same
