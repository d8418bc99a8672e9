"""Someone at the table: their sheet, damage, counters and effects, and how they seem."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Literal

from msgspec.structs import asdict

from gmdesk.base.text import fold
from gmdesk.base.values import Value, replace
from gmdesk.engine.rolls.result import Visibility
from gmdesk.engine.sheets.damage import NO_DAMAGE, Damage, Health, Life, Status, Survival, in_words
from gmdesk.engine.sheets.sheet import OwnCounter, SavedSheet, Sheet
from gmdesk.engine.sheets.steps import Effect, Modifier

Side = Literal["party", "ally", "neutral", "foe"]

_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,4})")


class Blow(Value, frozen=True):
    """What is left of the damage last taken, which may still be absorbed."""

    damage: Damage
    attack: tuple[int, int] | None = None
    entry: int = 0
    """The entry that dealt it."""
    visibility: Visibility = "public"
    rested: int = 0
    holding_on: bool = False
    """This and `rested` are as they were before an attack, in case it is taken back."""


class KnownState(Value, frozen=True):
    """What the players believe of a character, where a secret has changed the truth.

    A field that is None is as it truly is. The first three are None, or not, together.
    """

    damage: Damage | None = None
    survival: Survival | None = None
    status: Status | None = None
    """A fall is there for all to see, even when the damage that they know of is too little."""
    counters: dict[str, int] | None = None
    own_counters: tuple[OwnCounter, ...] | None = None
    xp: int | None = None
    weapon: str | None = None
    """These last three are shown only to a PC's own player."""

    @property
    def is_on_the_table(self) -> bool:
        """Whether it has something that the whole table sees, and not only one player."""
        return bool(self.status or self.counters is not None)


HEALTH_FIELDS = ("damage", "survival", "status")
PLAYERS_OWN_FIELDS = ("own_counters", "xp", "weapon")


class Meeting(Value, frozen=True):
    """A point in the story."""

    session: int = 0
    scene: str = ""
    scene_number: int = 0
    clock: int = 0
    place: str = ""


class Character(Value, frozen=True):
    id: str
    name: str
    """`Guard 2`, where the sheet's name is `Guard`."""
    sheet: SavedSheet
    pc: bool
    hidden: bool = False
    known_as: str = ""
    """The players' name for them, if they have been seen. `name` follows it."""
    damage: Damage = NO_DAMAGE
    counters: dict[str, int] = {}
    """What they hold of each of their game's counters."""
    effects: tuple[Effect, ...] = ()
    weapon: str = ""
    blow: Blow | None = None
    last_fight: int = 0
    """The entry that began the latest fight they were in."""
    used_on: dict[str, int] = {}
    """The game day on which they last used each thing that comes once a day."""
    rested: int = 0
    """Seconds of rest since they were last hurt that have not yet earned a recovery."""
    known_state: KnownState | None = None
    shown_status: Status | None = None
    """Only the `known` version of a character has it, in place of the one that their damage
    gives."""
    holding_on: bool = False
    """A check has kept them from being knocked out, until they are next hurt."""
    stance: Side = "foe"
    """An NPC's side."""
    away: bool = False
    recurring: bool = False
    """They are kept when they are removed, even if they began as one of several copies."""
    first_met: Meeting | None = None
    """When they first came on view."""
    own_counters: tuple[OwnCounter, ...] = ()
    xp: int = 0
    survival: Survival = Survival()
    used_at: dict[str, int] = {}
    """The time on the game clock, for those of `used_on` that are counted in hours."""
    loose_weapons: tuple[str, ...] = ()
    """Those on their sheet that have become things, which they can use only while they hold
    them."""
    as_read: SavedSheet | None = None
    """Their sheet as its file had it, once the desk has changed it."""

    @property
    def side(self) -> Side:
        return "party" if self.pc else self.stance

    @property
    def with_the_party(self) -> bool:
        return self.side in ("party", "ally")

    @property
    def body(self) -> Sheet:
        """The sheet that they fight by: their own, unless an effect has given them another."""
        for effect in self.effects:
            if effect.form:
                return effect.form
        return self.sheet

    @property
    def life(self) -> Life:
        sheet, withstood = self.sheet, self.damage.total if self.holding_on else None
        if sheet.stands_at_full_damage:
            withstood = max(withstood or 0, sheet.full_life)
        survival = self.survival
        if survival.temporary and self.damage.total < sheet.full_life:
            withstood = sheet.full_life + survival.temporary - 1
        falls_to = sheet.falls_to(pc=self.pc) if survival.fall == "ok" else survival.fall
        killed = survival.fall == "dead"
        return Life(sheet.full_life, sheet.lethal_track, withstood, falls_to, killed)

    @property
    def health(self) -> Health:
        return Health(self.damage, self.survival)

    def with_health(self, health: Health) -> "Character":
        return replace(self, damage=health.damage, survival=health.survival, shown_status=None)

    def count(self, counter: str) -> int:
        """What they hold of a counter: 0 if the game gained it after they were seated."""
        return self.counters.get(counter, 0)

    def own_counter(self, name: str) -> OwnCounter | None:
        return next((each for each in self.own_counters if fold(each.name) == fold(name)), None)

    @property
    def has_unseen_changes(self) -> bool:
        """Whether some page shows them otherwise than they are. No page shows an NPC's own
        counters."""
        return bool((state := self.known_state) and (self.pc or state.is_on_the_table))

    def has_spent(self, counter: OwnCounter) -> bool:
        """Whether it is short of full, in truth or as their player knows it."""
        both = filter(None, (counter, self.known.own_counter(counter.name)))
        return any(each.held < each.full for each in both)

    @property
    def known_status(self) -> Status:
        """The status that the table must act on, if it is to give no secret away."""
        known = self.known_state and not self.hidden and self.known_state.status
        return known or self.status

    @property
    def status(self) -> Status:
        if self.shown_status:
            return self.shown_status
        if self.survival.fall == "dead":
            return "dead"
        # It is asked of everyone at every key, and most are unhurt.
        if not self.damage and self.sheet.full_life > 0:
            return "ok"
        return self.life.status(self.damage)

    @property
    def helpless(self) -> str:
        """Why they can neither act nor defend; empty if they can."""
        if (status := self.status) != "ok":
            return in_words(status)
        return self.disabled_by

    @property
    def disabled_by(self) -> str:
        """The effect that makes them helpless, if one does."""
        names = (effect.name.lower() for effect in self.effects)
        return next((name for name in names if name in self.sheet.helpless_effects), "")

    def modifiers(self, *terms: str) -> list[tuple[Modifier, Effect]]:
        """Those that land on one of these terms, each with the effect that brings it."""
        every = ((each, effect) for effect in self.effects for each in effect.modifiers)
        return [(each, effect) for each, effect in every if each.term in terms]

    def without(self, effect: Effect) -> "Character":
        return replace(self, effects=tuple(each for each in self.effects if each != effect))

    def effects_named(self, name: str) -> list[Effect]:
        return [each for each in self.effects if fold(each.name) == fold(name)]

    def having_used(self, used_up: Collection[tuple[str, str]]) -> "Character":
        """Without the effects that earlier rolls of the same line will have ended."""
        if not used_up:
            return self
        left = tuple(each for each in self.effects if (self.id, each.name) not in used_up)
        return replace(self, effects=left)

    @property
    def known(self) -> "Character":
        """As the players know them: without private effects, or what secrets have changed."""
        if not (state := self.known_state) and all(each.public for each in self.effects):
            return self
        believed = {k: v for k, v in asdict(state).items() if v is not None} if state else {}
        status = believed.pop("status", self.status)
        effects = tuple(each for each in self.effects if each.public)
        return replace(self, **believed, effects=effects, known_state=None, shown_status=status)

    def with_known(self, known: "Character") -> "Character":
        """This character, whom the players believe to be as `known` is."""
        names = ("counters", *PLAYERS_OWN_FIELDS)
        differ = [name for name in names if getattr(known, name) != getattr(self, name)]
        if (known.health, known.status) != (self.health, self.status):
            differ += HEALTH_FIELDS
        state = KnownState(**{name: getattr(known, name) for name in differ}) if differ else None
        return self if state == self.known_state else replace(self, known_state=state)


@lru_cache(maxsize=1024)
def family(name: str) -> str:
    """The name that numbered copies share: `Guard` for `Guard 2`."""
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


@lru_cache(maxsize=1024)
def copy_number(name: str) -> int:
    """An unnumbered original counts as 1."""
    numbered = _NUMBERED.fullmatch(name)
    return int(numbered[2]) if numbered else 1
