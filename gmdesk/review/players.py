"""The one projection of a game for its players. It feeds `watch` and every players' export.

It is an allow-list with its own words: what it does not name gives nothing. `stage`
is how things stand and `items` is the history; `telling` decides what one entry may say in both.
"""

from collections.abc import Iterator, Mapping
from itertools import islice

from gmdesk.base.text import clean, clean_line, listed
from gmdesk.base.values import Value, replace
from gmdesk.game.entry import Entry, Person
from gmdesk.game.history import Journal, Progress, commands_back, newest_first, oldest_first, replay
from gmdesk.game.marks import Mark
from gmdesk.game.moves.turns import upcoming
from gmdesk.game.state import Character, Game
from gmdesk.review.item import Item
from gmdesk.review.telling import Telling
from gmdesk.rules.damage import Damage, in_words

_ENTRIES_SEARCHED = 300
"""For recent rolls. It is a bound, so that a long campaign is followed as quickly as a short."""
_RECENT = 12


class Hero(Value, frozen=True):
    name: str
    life: int
    damage: Damage
    hurt: str
    """The damage, in the game's words."""
    plot_points: int | None
    """None in a game that has none."""
    health: str


class Figure(Value, frozen=True):
    """Someone on view, with their health in words."""

    name: str
    pc: bool
    health: str
    active: bool = False


class Stage(Value, frozen=True):
    """All that the live view shows."""

    title: str
    party: tuple[Hero, ...]
    round: int
    """0 outside a fight, or while nobody on view can act."""
    order: tuple[Figure, ...]
    bystanders: tuple[Figure, ...]
    aloud: str
    recent: tuple[tuple[str, ...], ...]
    """The lines of the latest rolls, oldest first."""


def stage(journal: Journal, game: Game) -> Stage:
    active, round_ = _turn(game)
    others = (one for one in game.npcs if not one.hidden and not game.fighting(one.id))
    return Stage(
        clean_line(game.title),
        party(game),
        round_,
        tuple(replace(_figure(one), active=one.id == active) for one in _fighters(game)),
        # By name: the order in which they were seated would show who had been there all along.
        tuple(sorted(map(_figure, others), key=lambda each: (len(each.name), each.name))),
        clean(game.aloud),
        tuple(islice(_recent(journal), _RECENT))[::-1],
    )


def party(game: Game) -> tuple[Hero, ...]:
    return tuple(hero(game, _as_seen(one)) for one in game.party if not one.hidden)


def hero(game: Game, one: Character) -> Hero:
    rules = game.rules
    points = one.plot_points if rules.plot_points else None
    hurt = rules.describe(one.damage) if one.damage else ""
    return Hero(clean_line(one.name), one.life.points, one.damage, hurt, points, _health(one))


def company(game: Game) -> list[Person]:
    """Everyone on view."""
    return [_person(one) for one in game.characters.values() if not one.hidden]


def items(journal: Journal, marks: Mapping[int, Mark], progress: Progress) -> Iterator[Item]:
    """Oldest first, and numbered without a gap."""
    # The game is played again beside the telling, to know who was on view in each fight. For that
    # an amendment must come at its own place, not folded into the entry that it amends.
    revised = {
        entry.number: entry
        for entry, _ in commands_back(journal)
        if entry != journal.entry(entry.number)
    }
    game, number = journal.snapshot(0).game, 0
    for record in oldest_first(journal, progress):
        entry = record.entry
        if record.standing in ("undone", "rewind") or entry.revisions:
            continue
        before = game
        game = replay(game, revised.get(entry.number) or journal.entry(entry.number))
        if record.standing == "counts" and (item := _item(entry, before, game, marks)):
            number += 1
            yield replace(item, number=number)


def _item(entry: Entry, before: Game, after: Game, marks: Mapping[int, Mark]) -> Item | None:
    told = Telling(entry)
    if told.secret:
        return None
    were, are = {one.id for one in _fighters(before)}, _fighters(after)
    joined = tuple(_person(one) for one in are if one.id not in were)
    ended = bool(were and not are)
    if joined:
        names = listed(person.name for person in joined)
        verb = "joins" if len(joined) == 1 else "join"
        told.say("fight", f"{names} {verb} the fight." if were else f"A fight begins: {names}.")
        told.actors += joined
    if ended:
        told.say("fight", "The fight ends.")
    told.add_story()
    if not told.lines:
        return None
    return Item(
        0,
        entry.time,
        entry.session,
        clean_line(entry.scene),
        _turn(before if ended else after)[1],
        tuple(dict.fromkeys(told.kinds)),
        tuple(told.lines),
        actors=tuple(dict.fromkeys(told.actors)),
        prose=told.prose,
        facts=told.facts(),
        trials=tuple(told.trials),
        harms=tuple(told.harms),
        points=tuple(told.points),
        joined=joined,
        ends_fight=ended,
        # A star on a bare total would say that there was more to it.
        mark=Mark(starred=marks.get(entry.number, Mark()).starred and not told.veiled),
    )


def _recent(journal: Journal) -> Iterator[tuple[str, ...]]:
    for record in islice(newest_first(journal), _ENTRIES_SEARCHED):
        if record.standing == "counts" and (lines := Telling(record.entry).lines):
            yield tuple(lines)


def _fighters(game: Game) -> list[Character]:
    order = game.fight.order if game.fight else []
    return [one for who in order if not (one := game.characters[who]).hidden]


def _turn(game: Game) -> tuple[str, int]:
    """Whose turn it seems to be, and in which round. A hidden one's goes to the next on view."""
    if not game.fight or not _fighters(game):
        return "", 0
    if game.active and not game.active.hidden:
        return game.active.id, game.fight.round
    return next(((one.id, round_) for one, round_ in upcoming(game) if not one.hidden), ("", 0))


def _as_seen(one: Character) -> Character:
    seen = one.appears or one
    return replace(one, name=one.known_as, damage=seen.damage, plot_points=seen.plot_points)


def _person(one: Character) -> Person:
    return Person(clean_line(one.known_as), one.pc)


def _figure(one: Character) -> Figure:
    return Figure(clean_line(one.known_as), one.pc, _health(_as_seen(one)))


def _health(one: Character) -> str:
    if one.status != "ok":
        return in_words(one.status)
    if not one.damage:
        return "unhurt"
    return "badly hurt" if 2 * one.damage.total >= one.life.points else "hurt"
