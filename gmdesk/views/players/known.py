"""A PC as their own player knows them, and what that player has lately seen happen to them.

The game's open rolls and blows follow the truth, so the known ones are read from the history.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from gmdesk.base.text import clean_line
from gmdesk.base.values import Value, replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.history.log import Log, RecentGames, newest_first
from gmdesk.engine.rolls.pool import Roll
from gmdesk.engine.rolls.result import Result
from gmdesk.engine.sheets.damage import NO_DAMAGE
from gmdesk.engine.sheets.things import Pile
from gmdesk.engine.state.ask import INITIATIVE
from gmdesk.engine.state.calendar import MINUTE
from gmdesk.engine.state.character import Blow, Character, Side, copy_number, family
from gmdesk.engine.state.game import Game
from gmdesk.views.players.sheet import as_their_player_knows
from gmdesk.views.players.turns import MAY_MOVE_THE_TURN, known_turn

_ROLLS_LOOKED_BACK = 30
"""Only those that the players saw count, so that no secret can push another out of reach."""
_MAX_THINGS = 60
E = TypeVar("E", bound=ev.Event)


class OnView(Value, frozen=True):
    """Someone whom a player may choose."""

    id: str
    name: str
    side: Side
    is_up: bool
    is_dead: bool


class Seen(Value, frozen=True):
    """An event that concerns a PC, as their player was told it."""

    event: ev.Event
    entry: int
    line: str
    """The entry's, from which an answer may be made. It must never be shown."""
    is_own: bool
    """They sent it."""
    turns_ago: int
    is_this_round: bool

    @property
    def is_fresh(self) -> bool:
        """A GM passes the turn as soon as the dice fall, so the turn before this one counts."""
        return self.turns_ago <= 1


class KnownSelf(Value, frozen=True):
    """An offer that is made from this alone can leak nothing."""

    character: Character
    """With the last blow that was seen to land, if it still seems to be open."""
    latest_roll: Result | None = None
    """The latest that they were seen to have a part in, if it can be changed in the open."""
    lately: tuple[Seen, ...] = ()
    """Since the moment last passed, oldest first."""
    moments: dict[int, int] = {}
    """For each of those entries, the number that a phone may know it by."""
    on_view: tuple[OnView, ...] = ()
    """Everyone, the party last."""
    things: tuple[Pile, ...] = ()
    round: int = 0
    """0 unless they are in a fight."""
    has_turn: bool = False
    latest_healing: int = 0
    """The last entry in which healing was seen to be given to any PC."""

    def events(self, kind: type[E]) -> list[tuple[E, Seen]]:
        return [(each.event, each) for each in self.lately if isinstance(each.event, kind)]

    def rolled_this_round(self, purpose: str) -> bool:
        return any(
            (it.result.purpose, it.result.who) == (purpose, self.character.id)
            and seen.is_this_round
            for it, seen in self.events(ev.Rolled)
        )

    @property
    def actions_spent(self) -> int:
        spent = self.events(ev.ActionSpent)
        return sum(seen.is_this_round and not it.last for it, seen in spent)

    @property
    def has_finished(self) -> bool:
        """They have made the roll that comes as their turn ends."""
        spent = self.events(ev.ActionSpent)
        return self.has_turn and any(it.last and not seen.turns_ago for it, seen in spent)

    @property
    def own_roll(self) -> Roll | None:
        """Their side of the `latest_roll`."""
        if not (result := self.latest_roll) or result.standard.automatic:
            return None
        return result.roll if result.who == self.character.id else result.opposition

    @property
    def short_by(self) -> int:
        """The least that would turn their side of the `latest_roll`, where they know the target."""
        result, roll = self.latest_roll, self.own_roll
        if not (result and roll) or result.work or (margin := result.margin) is None:
            return 0
        meets = result.standard.equal == "success"
        if roll is result.opposition:
            return margin + meets if result.succeeded else 0
        is_known = result.opposition or not result.rival
        return max(-margin + (not meets), 0) if is_known and not result.succeeded else 0

    def is_fresh(self, entry: int) -> bool:
        return any(each.entry == entry and each.is_fresh for each in self.lately)


class _Recent(NamedTuple):
    entry: Entry
    turns_ago: int
    is_this_round: bool


def known_selves(
    log: Log, games: RecentGames, game: Game, campaign: Campaign, ones: Iterable[Character]
) -> list[KnownSelf]:
    """The history is read once for them all."""
    recent = list(_dated(_lately(log), games, game))
    entries, everyone, turn = [each.entry for each in recent], _on_view(game), known_turn(game)
    # Until Initiative has been called, the top of the order only holds a place.
    acting = () if game.ask and game.ask.purpose == INITIATIVE else turn.members
    healing = next((each.number for each in entries if _heals_a_pc(each)), 0)
    selves = []
    for one in ones:
        lately = tuple(_seen(reversed(recent), one.id))
        selves.append(
            KnownSelf(
                replace(as_their_player_knows(one), blow=_blow(entries, one.id)),
                _latest_roll(entries, game, one.id),
                lately,
                {each.entry: log.entry(each.entry).open_moments for each in lately},
                everyone,
                _things(campaign, one),
                turn.round if game.fighting(one.id) else 0,
                one.id in acting,
                healing,
            )
        )
    return selves


def _heals_a_pc(entry: Entry) -> bool:
    healed = (it.who for it in entry.events if isinstance(it, ev.Healed))
    return entry.visibility == "public" and any(entry.people[who].pc for who in healed)


def _things(campaign: Campaign, one: Character) -> tuple[Pile, ...]:
    key = "piles", one.id, one.sheet.gear
    return campaign.remembered(key, lambda: tuple(campaign.things(one, _MAX_THINGS)))


def _on_view(game: Game) -> tuple[OnView, ...]:
    """By name, since the order in which they were seated would show who had been there all
    along."""
    seen = (
        OnView(it.id, clean_line(it.known_as), it.side, status == "ok", status == "dead")
        for it in game.present
        if not it.hidden and (status := it.known.status)
    )
    ranks = ("foe", "neutral", "ally", "party")
    return tuple(
        sorted(seen, key=lambda it: (ranks.index(it.side), family(it.name), copy_number(it.name)))
    )


def _lately(log: Log) -> Iterator[Entry]:
    """What was no secret, newest first, since the moment last passed."""
    rolls = 0
    for record in newest_first(log, secrets=False):
        entry = record.entry.without_unseen
        if record.standing != "counts" or entry.visibility == "secret":
            continue
        if any(map(_closes_rolls, entry.events)) or rolls == _ROLLS_LOOKED_BACK:
            return
        yield entry
        rolls += any(
            each.purpose in ("check", "attack") and _is_on_view(entry, each.who)
            for each in entry.results
        )


def _dated(entries: Iterable[Entry], games: RecentGames, game: Game) -> Iterator[_Recent]:
    """By the turns as they seemed, which those of the hidden do not change."""
    now = turn = known_turn(game)
    turns_ago = 0
    for entry in entries:
        yield _Recent(entry, turns_ago, turn.round == now.round)
        is_dated = turns_ago > 1 and turn.round != now.round
        if not is_dated and any(isinstance(it, MAY_MOVE_THE_TURN) for it in entry.events):
            turn, later = known_turn(games(entry.before.tip)), turn
            turns_ago += later.follows(turn)


def _seen(recent: Iterable[_Recent], who: str) -> Iterator[Seen]:
    for entry, turns_ago, is_this_round in recent:
        for event in entry.events if who in entry.people else ():
            if told := _as_told(event, entry, who):
                is_own = entry.author == who
                yield Seen(told, entry.number, entry.line, is_own, turns_ago, is_this_round)


def _as_told(event: ev.Event, entry: Entry, who: str) -> ev.Event | None:
    """None if it is no concern of theirs, or they were not told it."""
    if isinstance(event, ev.ActionSpent) and event.who == who:
        return event
    if entry.visibility != "public":
        return None
    match event:
        case ev.Rolled(result) if result.who == who or _is_aimed_at(result, entry, who):
            return ev.Rolled(_result_as_told(result, entry, who))
        case ev.Amended(result) if result.who == who:
            return ev.Amended(_result_as_told(result, entry, who))
        case ev.Struck() | ev.Healed() | ev.HealthChanged() if event.who == who:
            return event.seen or event
        case ev.Hurt() if event.who == who:
            return event
        case ev.EffectBegan() if event.who == who and event.effect.public:
            return event
        case ev.ThingsChanged() if event.holder == who:
            return event
    return None


def _is_aimed_at(result: Result, entry: Entry, who: str) -> bool:
    is_a_contest = result.opposition and _is_on_view(entry, result.who)
    return result.rival == who and bool(result.strike or is_a_contest)


def _result_as_told(result: Result, entry: Entry, who: str) -> Result:
    """With no figure from anyone else's sheet."""
    outcome, target = result.outcome, result.target
    if result.who != who:
        outcome = "success" if result.succeeded else "failure"
    elif not _is_on_view(entry, result.rival):
        outcome = None
    if not result.opposition:
        target = None
    return replace(result, outcome=outcome, target=target, chances=None)


def _closes_rolls(event: ev.Event) -> bool:
    if isinstance(event, ev.TimePassed):
        return event.seconds >= MINUTE
    return isinstance(event, ev.SceneBegan | ev.SessionEnded | ev.AdventureChosen)


def _is_on_view(entry: Entry, who: str) -> bool:
    return not who or bool(entry.people[who].known_as)


def _latest_roll(lately: Sequence[Entry], game: Game, who: str) -> Result | None:
    for entry in lately:
        for result in reversed(entry.results if who in entry.people else ()):
            if who not in result.rollers or game.rules.roll_kind(result.purpose).aside:
                continue
            public = entry.visibility == "public"
            if result.who == who:
                kind = game.rules.roll_kind(result.purpose)
                judged_openly = public and _is_on_view(entry, result.rival) and not kind.heals
                return result if judged_openly and kind.amendable and kind.is_attempt else None
            if public and (result.strike or _is_on_view(entry, result.who)):
                # Which of several defences an amendment would reach is not theirs to work out.
                return None if result.group and result.strike else result
    return None


def _blow(lately: Sequence[Entry], who: str) -> Blow | None:
    absorbed = NO_DAMAGE
    for entry in (each for each in lately if each.visibility == "public" and who in each.people):
        for event in reversed(entry.events):
            if not isinstance(event, ev.Personal) or event.who != who:
                continue
            match event:
                case ev.Healed():
                    return None
                case ev.Absorbed():
                    absorbed += event.damage
                case ev.Hurt(damage=damage) if damage:
                    return Blow(damage - absorbed, entry=entry.number)
                case ev.Struck():
                    if (seen := event.seen or event).damage or seen.instead_of:
                        return Blow(seen.damage - absorbed, entry=entry.number)
    return None
