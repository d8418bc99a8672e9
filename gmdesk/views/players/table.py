"""How things stand, as the players may know it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from gmdesk.base.spans import Span
from gmdesk.base.text import clean, clean_line
from gmdesk.base.values import Value, replace
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Identity
from gmdesk.engine.history.log import Log, RecentGames
from gmdesk.engine.sheets.damage import NO_DAMAGE, Damage
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game, Task
from gmdesk.engine.state.installed import rules_named
from gmdesk.engine.state.rules import Rules
from gmdesk.views.players.names import Roster, kin, name_of_group, names_of
from gmdesk.views.players.news import News, news
from gmdesk.views.players.turns import known_next, known_turn, turns_on_view
from gmdesk.views.words.survival import life_and_damage, state_of

_THINGS = 40
_TOLD = 5


class Vitals(Value, frozen=True):
    """The figures that the players know of one of their own."""

    life: int | None
    """None for someone who has none to lose."""
    left: int
    damage: Damage
    counters: Mapping[str, int]
    things: tuple[str, ...] = ()
    temporary: int = 0


class CharacterView(Value, frozen=True):
    """One row: a character, a mob, or bystanders who are alike."""

    name: str
    health: Span
    """In a word or two, or none for someone who has no life to lose."""
    down: bool
    effects: tuple[str, ...]
    vitals: Vitals | None
    """None for an NPC."""
    active: bool = False
    away: bool = False
    next: bool = False
    mob: bool = False
    """With only one member on view, a mob is shown as that character."""


class TableView(Value, frozen=True):
    """All that the live view shows."""

    rules: type[Rules]
    title: str
    party: tuple[CharacterView, ...]
    round: int
    """0 outside a fight, or while nobody on view can act."""
    order: tuple[CharacterView, ...]
    """A row for each turn. The fallen have none, once any turn of theirs is over."""
    resting: tuple[CharacterView, ...]
    """The PCs who are in no fight."""
    bystanders: tuple[CharacterView, ...]
    fallen: tuple[Roster, ...]
    """Those who are down and have no row of their own, by their state."""
    aloud: str
    news: News
    stash: tuple[str, ...]
    clocks: tuple[Task, ...]
    told: tuple[str, ...]
    """The latest of what the one player whose view it is has been told."""

    @property
    def active(self) -> CharacterView | None:
        return next((row for row in self.order if row.active), None)

    @property
    def next(self) -> CharacterView | None:
        return next((row for row in self.order if row.next), None)

    @property
    def carried(self) -> list[tuple[str, tuple[str, ...]]]:
        """Each holder who has anything, with their things."""
        held = [(each.name, each.vitals.things) for each in self.party if each.vitals]
        return [(name, things) for name, things in (*held, ("The stash", self.stash)) if things]


def table_view(
    log: Log, game: Game, campaign: Campaign, seat: str = "", games: RecentGames | None = None
) -> TableView:
    turn, coming = known_turn(game), known_next(game)
    order: list[CharacterView] = []
    fallen: list[Character] = []
    for members in turns_on_view(game):
        ids = [each.id for each in members]
        row = character_view(members[0]) if len(members) == 1 else _mob_view(members)
        active = ids[0] in turn.members
        # The dying have a roll to make, so they keep their place.
        dying = not row.mob and members[0].known.status == "dying"
        if active or dying or not row.down:
            order.append(replace(row, active=active, next=coming in ids))
        if row.mob or not (active or dying):
            fallen += filter(_is_down, members)
    others = [each for each in game.npcs if not each.hidden and not game.fighting(each.id)]
    # The order in which they were seated would show who had been there all along.
    others.sort(key=lambda character: (len(character.known_as), character.known_as))
    resting = [each for each in game.party if not each.hidden and not game.fighting(each.id)]
    return TableView(
        type(game.rules),
        title(game),
        party(game, campaign),
        turn.round,
        tuple(order),
        tuple(character_view(each) for each in resting),
        _bystanders(each for each in others if not _is_down(each)),
        _fallen([*fallen, *filter(_is_down, others)]),
        clean(game.aloud),
        news(log, seat, games),
        things_of(campaign, None),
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
    seen = (each for each in game.party if not each.hidden)
    return tuple(
        character_view(each, things_of(campaign, each) if campaign else ()) for each in seen
    )


def things_of(campaign: Campaign, holder: Character | None, most: int = _THINGS) -> tuple[str, ...]:
    def latest() -> tuple[str, ...]:
        piles = [clean_line(str(pile)) for pile in campaign.things(holder, most + 1)]
        return ("…", *piles[1:]) if len(piles) > most else tuple(piles)

    return campaign.remembered(("things", holder and (holder.id, holder.sheet.gear), most), latest)


def character_view(character: Character, things: tuple[str, ...] = ()) -> CharacterView:
    seen = character.known
    life, damage = life_and_damage(seen)
    down = _is_down(character)
    # Someone who is seen to be down has nothing left, whatever damage the players know of.
    left = 0 if down else max(life - damage.total, 0)
    vitals = Vitals(life, left, damage, seen.counters, things, seen.survival.temporary)
    if not character.sheet.has_life:
        vitals = replace(vitals, life=None, damage=NO_DAMAGE)
    return CharacterView(
        clean_line(character.known_as or character.name),
        _health(character),
        down,
        tuple(clean_line(effect.name) for effect in character.effects if effect.public),
        vitals if character.pc else None,
        away=character.away,
    )


def _is_down(character: Character) -> bool:
    return character.known.status != "ok"


def _mob_view(members: Sequence[Character]) -> CharacterView:
    """It takes its name from its members, since the GM's name for it may be a secret."""
    standing = [character_view(each) for each in members if not _is_down(each)]
    effects = Counter(effect for character in standing for effect in character.effects)
    return CharacterView(
        name_of_group(map(identity, members)),
        Span(f"{len(standing)} standing", "good" if len(standing) == len(members) else "strain"),
        not standing,
        tuple(name if n == len(standing) else f"{n} {name}" for name, n in effects.items()),
        None,
        mob=True,
    )


def _bystanders(people: Iterable[Character]) -> tuple[CharacterView, ...]:
    """Copies who look the same share a row."""
    alike = defaultdict(list)
    for one in people:
        alike[kin(identity(one)), replace(character_view(one), name="")].append(identity(one))
    return tuple(replace(row, name=names_of(copies)[0]) for (_, row), copies in alike.items())


def _fallen(people: Iterable[Character]) -> tuple[Roster, ...]:
    by_state = defaultdict(list)
    for character in sorted(people, key=lambda character: not character.pc):
        by_state[_health(character)].append(identity(character))
    return tuple(Roster(state, names_of(those)) for state, those in by_state.items())


def _health(character: Character) -> Span:
    seen = character.known
    if seen.status != "ok":
        return Span(
            state_of(rules_named(character.sheet.rules), seen.status, seen.survival), "dire"
        )
    if not character.sheet.has_life:
        return Span("")
    life, damage = life_and_damage(seen)
    if not damage:
        return Span("unhurt", "good")
    if 2 * damage.total >= life:
        return Span("badly hurt", "warning")
    return Span("hurt", "strain")


def company(game: Game) -> list[Identity]:
    """Everyone on view."""
    return [identity(each) for each in game.characters.values() if not each.hidden]


def identity(character: Character) -> Identity:
    return Identity(
        clean_line(character.known_as),
        character.pc,
        side="foe" if character.pc else character.stance,
    )
