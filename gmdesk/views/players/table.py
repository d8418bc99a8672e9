"""The one projection of a game for its players. It feeds `watch` and every players' export.

It is an allow-list with its own words: what it does not name gives nothing. `stage`
is how things stand and `items` is the history; `telling` decides what one entry may say in both.
"""

from collections.abc import Iterator, Mapping
from itertools import islice

from gmdesk.base.text import clean, clean_line, listed
from gmdesk.base.values import Value, replace
from gmdesk.engine import events as ev
from gmdesk.engine.damage import Damage, in_words
from gmdesk.engine.entry import Entry, Identity
from gmdesk.engine.game import Character, Game
from gmdesk.engine.history import Log, Progress, commands_back, newest_first, oldest_first, replay
from gmdesk.engine.marks import Mark
from gmdesk.engine.moves.turns import upcoming
from gmdesk.views.item import Harm, Item
from gmdesk.views.players.entries import Telling

_RECENT = 12
UP = ("unhurt", "hurt", "badly hurt")
"""The words for the health of someone who is on their feet."""


class Hero(Value, frozen=True):
    name: str
    life: int
    damage: Damage
    hurt: str
    """The damage, in the game's words."""
    plot_points: int | None
    """None in a game that has none."""
    health: str
    effects: tuple[str, ...] = ()

    @property
    def left(self) -> int:
        """Someone who is seen to be down has nothing left, whatever damage the players know of."""
        return max(self.life - self.damage.total, 0) if self.health in UP else 0


class Figure(Value, frozen=True):
    """Someone on view, with their health in words."""

    name: str
    pc: bool
    health: str
    active: bool = False
    effects: tuple[str, ...] = ()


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


def stage(log: Log, game: Game) -> Stage:
    active, round_ = _turn(game)
    others = (one for one in game.npcs if not one.hidden and not game.fighting(one.id))
    return Stage(
        title(game),
        party(game),
        round_,
        tuple(replace(_figure(one), active=one.id == active) for one in _fighters(game)),
        # By name: the order in which they were seated would show who had been there all along.
        tuple(sorted(map(_figure, others), key=lambda each: (len(each.name), each.name))),
        clean(game.aloud),
        tuple(islice(_recent(log), _RECENT))[::-1],
    )


def title(game: Game) -> str:
    """An adventure that is given no title takes its first heading's, which may be a secret."""
    return clean_line(game.title) if game.title_is_public else ""


def party(game: Game) -> tuple[Hero, ...]:
    return tuple(hero(game, one) for one in game.party if not one.hidden)


def hero(game: Game, one: Character) -> Hero:
    rules, seen = game.rules, one.appearance
    return Hero(
        clean_line(one.known_as or one.name),
        one.life.points,
        seen.damage,
        rules.describe(seen.damage) if seen.damage else "",
        seen.plot_points if rules.plot_points else None,
        _health(one),
        _effects(one),
    )


def company(game: Game) -> list[Identity]:
    """Everyone on view."""
    return [_person(one) for one in game.characters.values() if not one.hidden]


def items(log: Log, marks: Mapping[int, Mark], progress: Progress) -> Iterator[Item]:
    """Oldest first, and numbered without a gap."""
    # The game is played again beside the telling, to know who was on view in each fight. For that
    # an amendment must come at its own place, not folded into the entry that it amends.
    revised = {
        entry.number: entry for entry, _ in commands_back(log) if entry != log.entry(entry.number)
    }
    game, number = log.snapshot(0).game, 0
    scene, scenes = "", 0
    for record in oldest_first(log, progress, secrets=False):
        entry = record.entry
        if record.standing in ("undone", "rewind") or entry.revisions:
            continue
        before = game
        game = replay(game, revised.get(entry.number) or log.entry(entry.number))
        for event in entry.events:
            if isinstance(event, ev.SceneBegan):
                scenes += 1
                scene = clean_line(event.title) if event.public else f"Scene {scenes}"
            elif isinstance(event, ev.AdventureChosen):
                scene = ""
        if record.standing == "counts":
            item = _item(entry, before, game, scene, marks)
        else:
            item = _correction(entry, before, game, scene)
        if item:
            number += 1
            yield replace(item, number=number)


def _item(
    entry: Entry, before: Game, after: Game, scene: str, marks: Mapping[int, Mark]
) -> Item | None:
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
    told.add_story(scene)
    if not told.lines:
        return None
    return Item(
        0,
        entry.time,
        entry.session,
        scene,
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


def _correction(entry: Entry, before: Game, after: Game, scene: str) -> Item | None:
    """An amendment is told within the roll that it amends. But what has been told since that roll
    may have had someone fall, or stay up, whom the amendment now leaves otherwise."""
    if entry.visibility != "public" or entry.before.tip == entry.amends:
        return None
    harms = tuple(
        Harm(_person(one), None, one.appearance.status)
        for who in entry.people
        if not (one := after.characters[who]).hidden
        if one.appearance.status != before.characters[who].appearance.status
    )
    if not harms:
        return None
    lines = tuple(
        f"{harm.to.name} is {'up' if harm.status == 'ok' else in_words(harm.status)} after all."
        for harm in harms
    )
    actors = tuple(harm.to for harm in harms)
    round_ = _turn(after)[1]
    return Item(
        0, entry.time, entry.session, scene, round_, ("damage",), lines, actors, harms=harms
    )


def _recent(log: Log) -> Iterator[tuple[str, ...]]:
    for record in newest_first(log, secrets=False):
        if record.standing == "counts" and (lines := Telling(record.entry).lines):
            yield tuple(lines)


def _fighters(game: Game) -> list[Character]:
    order = game.fight.order if game.fight else []
    return [one for who in order if not (one := game.characters[who]).hidden]


def _turn(game: Game) -> tuple[str, int]:
    """Whose turn it seems to be, and in which round. A hidden one's goes to the next on view."""
    if not game.fight or not _fighters(game):
        return "", 0
    unseen = game.fight.rounds_unseen
    if game.active and not game.active.hidden:
        return game.active.id, game.fight.round - unseen
    coming = ((one.id, round_ - unseen) for one, round_ in upcoming(game) if not one.hidden)
    return next(coming, ("", 0))


def _effects(one: Character) -> tuple[str, ...]:
    return tuple(clean_line(effect.name) for effect in one.effects if effect.public)


def _person(one: Character) -> Identity:
    return Identity(clean_line(one.known_as), one.pc)


def _figure(one: Character) -> Figure:
    return Figure(clean_line(one.known_as), one.pc, _health(one), effects=_effects(one))


def _health(one: Character) -> str:
    seen = one.appearance
    if seen.status != "ok":
        return in_words(seen.status)
    if not seen.damage:
        return "unhurt"
    return "badly hurt" if 2 * seen.damage.total >= one.life.points else "hurt"
