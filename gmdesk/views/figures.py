"""Adding the log up: tallies, luck, spotlight, the least likely moments and the faces of dice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from datetime import datetime
from math import sqrt

from msgspec import to_builtins

from gmdesk.base.spans import Span
from gmdesk.base.values import Value
from gmdesk.dice import faces as faces_of
from gmdesk.engine.history.entry import Identity
from gmdesk.engine.rolls.check import SUCCESSES
from gmdesk.engine.state.character import family
from gmdesk.engine.state.rules import Rules
from gmdesk.views.item import UNJUDGED, Item, Trial
from gmdesk.views.json_data import Facts

UNLIKELY = 0.1
_MOMENTS_KEPT = 5
THROWS_A_FACE = 20
"""With fewer than this for each face, nothing is said about a die."""
_SURPRISE = 3.09
"""In standard deviations: a fair die goes past it once in a thousand samples."""


@dataclass
class Tally:
    rolls: int = 0
    judged: int = 0
    """The rolls that succeeded, failed or tied."""
    successes: int = 0
    great: int = 0
    botches: int = 0
    dealt: int | None = 0
    """None when the reader may not know all of it; so too `taken`."""
    taken: int | None = 0
    earned: int = 0
    spent: int = 0
    with_odds: int = 0
    expected: float = 0
    achieved: int = 0
    """The successes among the rolls with odds, before any bonus."""
    bands: dict[str, int] = field(default_factory=dict)
    """How many rolls fell in each, from the lowest."""

    @property
    def bands_text(self) -> str:
        return " · ".join(f"{band} {count:,}" for band, count in self.bands.items() if count)

    @property
    def luck(self) -> float:
        return self.achieved - self.expected

    def add(self, trial: Trial) -> None:
        self.rolls += 1
        self.judged += trial.outcome not in UNJUDGED
        self.successes += trial.outcome in SUCCESSES
        self.great += trial.outcome == "great"
        self.botches += trial.outcome == "botch"
        for band in trial.bands:
            self.bands.setdefault(band, 0)
        if trial.band:
            self.bands[trial.band] += 1
        if trial.luck:
            self.with_odds += 1
            self.expected += trial.luck.chances.success
            self.achieved += trial.luck.outcome in SUCCESSES

    def facts(self, rules: type[Rules]) -> Facts:
        named = {rules.say(key): value for key, value in asdict(self).items()}
        if not rules.has_bands:
            del named["bands"]
        return named | {"expected": round(self.expected, 3), "luck": round(self.luck, 3)}


class Spotlight(Value, frozen=True):
    name: str
    share: float
    rolls_since: int | None
    """By the rest of the party, since their last. None if they have not rolled."""
    minutes_since: int | None
    """From their last roll to the latest entry."""


class Moment(Value, frozen=True):
    chance: float
    number: int
    who: str
    outcome: str
    text: Span


class DieFigures(Value, frozen=True):
    sides: int
    source: str
    faces: dict[int, int]

    @property
    def throws(self) -> int:
        return sum(self.faces.values())

    @property
    def mean(self) -> float:
        return sum(face * count for face, count in self.faces.items()) / self.throws

    @property
    def verdict(self) -> str:
        return {None: "too few to judge", True: "uneven", False: "looks fair"}[self.is_uneven]

    @property
    def is_uneven(self) -> bool | None:
        """By Pearson's chi-squared test, read through the Wilson–Hilferty approximation."""
        faces = faces_of(self.sides)
        if self.throws < THROWS_A_FACE * len(faces):
            return None
        each, freedom = self.throws / len(faces), len(faces) - 1
        chi = sum((self.faces.get(face, 0) - each) ** 2 for face in faces) / each
        spread = 2 / (9 * freedom)
        deviation = ((chi / freedom) ** (1 / 3) - 1 + spread) / sqrt(spread)
        return bool(deviation > _SURPRISE)


class Figures:
    """It holds totals only, so a campaign of any length streams through it."""

    def __init__(
        self,
        rules: type[Rules],
        items: Iterable[Item],
        party: Iterable[Identity] = (),
        wanted: Callable[[Identity | None], bool] = lambda person: True,
    ) -> None:
        """Those in `party` have a row even if they never roll."""
        self.rules = rules
        self._wanted = wanted
        self._tallies: dict[Identity, Tally] = {}
        self._copies: dict[Identity, set[str]] = defaultdict(set)
        self._faces: dict[tuple[int, str], Counter[int]] = defaultdict(Counter)
        self._last_rolls: dict[str, tuple[int, datetime]] = {}
        self._party_rolls = 0
        self._latest: datetime | None = None
        self.entries = 0
        self.party = Tally()
        self.sessions: dict[int, Tally] = defaultdict(Tally)
        """The party's, session by session."""
        self.moments: list[Moment] = []
        for person in filter(wanted, party):
            self._own(person)
        for item in items:
            self._add(item)
        for tally in (self.party, *self._tallies.values(), *self.sessions.values()):
            # A filter may keep what was absorbed and leave out its blow.
            tally.taken = tally.taken and max(tally.taken, 0)

    def _own(self, person: Identity) -> Tally:
        """An NPC's copies share a row: a campaign has hundreds of guards."""
        key = person if person.pc else Identity(family(person.name))
        self._copies[key].add(person.name)
        if key not in self._tallies:
            self._tallies[key] = Tally()
        return self._tallies[key]

    def _of(self, person: Identity | None, item: Item) -> list[Tally]:
        if person is None or not self._wanted(person):
            return []
        own, session = self._own(person), self.sessions[item.session]
        return [own, self.party, session] if person.pc else [own]

    def _add(self, item: Item) -> None:
        self.entries += 1
        self._latest = item.time
        self._party_rolls += sum(bool(trial.who and trial.who.pc) for trial in item.trials)
        for trial in item.trials:
            for tally in self._of(trial.who, item):
                tally.add(trial)
            if trial.who and trial.who.pc:
                self._last_rolls[trial.who.name] = self._party_rolls, item.time
            if self._wanted(trial.who):
                self._weigh(trial, item)
        for harm in (each for each in item.harms if each.is_blow):
            for tally in self._of(harm.by, item):
                tally.dealt = _plus(tally.dealt, harm.points)
            for tally in self._of(harm.to, item):
                tally.taken = _plus(tally.taken, harm.points)
        for person, change in item.points:
            for tally in self._of(person, item):
                tally.earned += max(change, 0)
                tally.spent += max(-change, 0)
        if item.throws and any(map(self._wanted, item.actors or [None])):
            for throw in item.throws:
                for sides, face in throw.faces:
                    self._faces[sides, throw.source][face] += 1

    def _weigh(self, trial: Trial, item: Item) -> None:
        luck = trial.luck
        if luck and luck.outcome == trial.outcome and 0 < luck.chance <= UNLIKELY:
            if len(self.moments) == _MOMENTS_KEPT and luck.chance >= self.moments[-1].chance:
                return  # It would not be kept, so it need not be put into words.
            who = trial.who.name if trial.who else ""
            own = (item.lines_of([who]) or item.lines)[0]
            outcome = self.rules.say(luck.outcome)
            self.moments.append(Moment(luck.chance, item.number, who, outcome, own))
            self.moments.sort(key=lambda moment: moment.chance)
            del self.moments[_MOMENTS_KEPT:]

    def characters(self) -> list[tuple[Identity, Tally]]:
        """The party, and then the others, busiest first."""
        rows = []
        for key, tally in self._tallies.items():
            first, *others = self._copies[key]
            rows.append(
                (Identity(f"{key.name} ×{len(others) + 1}" if others else first, key.pc), tally)
            )
        return sorted(rows, key=lambda row: (not row[0].pc, 0 if row[0].pc else -row[1].rolls))

    def spotlight(self) -> list[Spotlight]:
        lights = []
        for person, tally in self._tallies.items():
            if (last := self._last_rolls.get(person.name)) and person.pc and self._latest:
                minutes = max(int((self._latest - last[1]).total_seconds()) // 60, 0)
                share = tally.rolls / self._party_rolls
                lights.append(Spotlight(person.name, share, self._party_rolls - last[0], minutes))
            elif person.pc:
                lights.append(Spotlight(person.name, 0, None, None))
        return lights

    def dice(self) -> list[DieFigures]:
        return [
            DieFigures(sides, source, dict(sorted(faces.items())))
            for (sides, source), faces in sorted(self._faces.items())
            if sides != 1
        ]

    def facts(self) -> Facts:
        rules = self.rules
        return {
            "characters": [
                {"name": person.name, "pc": person.pc} | tally.facts(rules)
                for person, tally in self.characters()
            ],
            "party": self.party.facts(rules),
            "sessions": [{"session": n} | tally.facts(rules) for n, tally in self.sessions.items()],
            "spotlight": to_builtins(self.spotlight()),
            "unlikely": [to_builtins(m) | {"text": m.text.text} for m in self.moments],
            "dice": [
                to_builtins(die) | {"throws": die.throws, "mean": die.mean, "verdict": die.verdict}
                for die in self.dice()
            ],
        }


def _plus(total: int | None, points: int | None) -> int | None:
    return None if total is None or points is None else total + points
