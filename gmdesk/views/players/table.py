"""How things stand, as the players may know it."""

from collections.abc import Iterator, Mapping
from itertools import islice

from gmdesk.base.spans import Span
from gmdesk.base.text import clean, clean_line
from gmdesk.base.values import Value, replace
from gmdesk.engine.campaign import Campaign
from gmdesk.engine.character import Character
from gmdesk.engine.damage import Damage, in_words
from gmdesk.engine.entry import Identity
from gmdesk.engine.game import Game, Task
from gmdesk.engine.history import Log, newest_first
from gmdesk.engine.installed import rules_named
from gmdesk.engine.moves.turns import upcoming
from gmdesk.engine.rules import Rules
from gmdesk.views.players.entries import PublicEntry

_RECENT = 12
_THINGS = 40
_TOLD = 5


class Vitals(Value, frozen=True):
    """The figures that the players know of one of their own."""

    life: int
    left: int
    damage: Damage
    counters: Mapping[str, int]
    things: tuple[str, ...] = ()


class CharacterView(Value, frozen=True):
    name: str
    health: Span
    """In a word or two."""
    down: bool
    effects: tuple[str, ...]
    vitals: Vitals | None
    """None for an NPC."""
    active: bool = False
    away: bool = False


class TableView(Value, frozen=True):
    """All that the live view shows."""

    rules: type[Rules]
    title: str
    party: tuple[CharacterView, ...]
    round: int
    """0 outside a fight, or while nobody on view can act."""
    order: tuple[CharacterView, ...]
    bystanders: tuple[CharacterView, ...]
    aloud: str
    recent: tuple[tuple[Span, ...], ...]
    """The lines of the latest rolls, oldest first."""
    stash: tuple[str, ...]
    clocks: tuple[Task, ...]
    told: tuple[str, ...]
    """The latest of what the one player whose view it is has been told."""

    @property
    def carried(self) -> list[tuple[str, tuple[str, ...]]]:
        """Each holder who has anything, with their things."""
        held = [(one.name, one.vitals.things) for one in self.party if one.vitals]
        return [(name, things) for name, things in (*held, ("The stash", self.stash)) if things]


def table_view(log: Log, game: Game, campaign: Campaign, seat: str = "") -> TableView:
    active, round_ = seeming_turn(game)
    others = [one for one in game.npcs if not one.hidden and not game.fighting(one.id)]
    # The order in which they were seated would show who had been there all along.
    others.sort(key=lambda one: (len(one.known_as), one.known_as))
    return TableView(
        type(game.rules),
        title(game),
        party(game, campaign),
        round_,
        tuple(replace(character_view(one), active=one.id == active) for one in fighters(game)),
        tuple(map(character_view, others)),
        clean(game.aloud),
        tuple(islice(_recent(log), _RECENT))[::-1],
        _things(campaign, None),
        tuple(
            Task(clean_line(t.name), t.threshold, 0, t.progress, clock=True)
            for t in game.tasks.values()
            if t.public
        ),
        tuple(clean_line(each.text) for each in campaign.told(seat)[-_TOLD:]) if seat else (),
    )


def title(game: Game) -> str:
    """An adventure that is given no title takes its first heading's, which may be a secret."""
    return clean_line(game.title) if game.title_is_public else ""


def party(game: Game, campaign: Campaign | None = None) -> tuple[CharacterView, ...]:
    """With a `campaign`, they have their latest things."""
    seen = (one for one in game.party if not one.hidden)
    return tuple(character_view(one, _things(campaign, one) if campaign else ()) for one in seen)


def _things(campaign: Campaign, holder: Character | None) -> tuple[str, ...]:
    return tuple(clean_line(str(pile)) for pile in campaign.things(holder, _THINGS))


def character_view(one: Character, things: tuple[str, ...] = ()) -> CharacterView:
    seen, life = one.appearance, one.life.points
    down = seen.status != "ok"
    # Someone who is seen to be down has nothing left, whatever damage the players know of.
    left = 0 if down else max(life - seen.damage.total, 0)
    return CharacterView(
        clean_line(one.known_as or one.name),
        _health(one),
        down,
        tuple(clean_line(effect.name) for effect in one.effects if effect.public),
        Vitals(life, left, seen.damage, seen.counters, things) if one.pc else None,
        away=one.away,
    )


def _health(one: Character) -> Span:
    seen = one.appearance
    if seen.status != "ok":
        return Span(rules_named(one.sheet.rules).say(in_words(seen.status)), "dire")
    if not seen.damage:
        return Span("unhurt", "good")
    if 2 * seen.damage.total >= one.life.points:
        return Span("badly hurt", "warning")
    return Span("hurt", "strain")


def company(game: Game) -> list[Identity]:
    """Everyone on view."""
    return [identity(one) for one in game.characters.values() if not one.hidden]


def _recent(log: Log) -> Iterator[tuple[Span, ...]]:
    for record in newest_first(log, secrets=False):
        if record.standing == "counts" and (lines := PublicEntry(record.entry).lines):
            yield tuple(lines)


def fighters(game: Game) -> list[Character]:
    order = game.fight.order if game.fight else []
    return [one for who in order if not (one := game.characters[who]).hidden]


def seeming_turn(game: Game) -> tuple[str, int]:
    """Whose turn it seems to be, and in which round. A hidden one's goes to the next on view."""
    if not game.fight or not fighters(game):
        return "", 0
    unseen = game.fight.rounds_unseen
    if game.active and not game.active.hidden:
        return game.active.id, game.fight.round - unseen
    coming = ((one.id, round_ - unseen) for one, round_ in upcoming(game) if not one.hidden)
    return next(coming, ("", 0))


def identity(one: Character) -> Identity:
    return Identity(clean_line(one.known_as), one.pc, side="foe" if one.pc else one.stance)
