"""What a game must say for the engine to play it and the views to draw it. See docs/games.md."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from gmdesk.base.names import pick
from gmdesk.base.spans import Span, joined
from gmdesk.base.text import counted
from gmdesk.base.values import Value
from gmdesk.dice import Effort
from gmdesk.engine.character import Character, Effect, Modifier
from gmdesk.engine.damage import Damage, Health, Impact, Life, Survival
from gmdesk.engine.declarations import (
    Counter,
    Defence,
    HouseRule,
    RollKind,
    Section,
    Stat,
    Tactic,
    Track,
)
from gmdesk.engine.rolls import odds
from gmdesk.engine.rolls.check import Attack, Check
from gmdesk.engine.rolls.parse import Phrase
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheet import Sheet, SheetFormat

_ATTEMPT = RollKind(is_attempt=True, amendable=True)
_SHARED_ROLL_KINDS = {
    "check": _ATTEMPT,
    "attack": _ATTEMPT,
    "task": _ATTEMPT,
    "initiative": RollKind(amendable=True),
}


class Options(Value, frozen=True):
    """What the GM adds to a character's own roll. Only their game knows what it means."""

    modifiers: tuple[Modifier, ...] = ()
    numbers: dict[str, int] = {}
    """By the keyword that each followed."""
    force: bool = False

    @property
    def change_the_dice(self) -> bool:
        return bool(self.modifiers or self.numbers)


class Swing(Value, frozen=True):
    """An attack as the GM words it."""

    weapon: str = ""
    using: Phrase | None = None
    plus: Phrase | None = None
    damage: Phrase | None = None
    defence: str = ""
    """One of the game's `defences`; empty for the usual one."""
    defence_terms: Phrase | None = None


class Rules(ABC):
    name: ClassVar[str]
    """The name of its entry point, and the tag of its sheets."""
    title: ClassVar[str]
    sheet_type: ClassVar[type[Sheet]]
    life_word: ClassVar[str]
    tracks: ClassVar[tuple[Track, ...]]
    """From the lightest to the gravest."""
    counts_down: ClassVar[bool] = False
    """Its tables speak of the life that is left, and not of the damage on its one track."""
    counters: ClassVar[tuple[Counter, ...]] = ()
    """The first has the keys on the screen, and its columns in the figures."""
    house_rules: ClassVar[Mapping[str, HouseRule]] = {}
    roll_kinds: ClassVar[Mapping[str, RollKind]] = {}
    """By purpose, for the rolls that its own moves make."""
    defences: ClassVar[Mapping[str, Defence]] = {}
    damage_kinds: ClassVar[Mapping[str, str]] = {}
    """Words that may follow an amount, each with its track's key, or none for all the tracks."""
    levels: ClassVar[tuple[str, ...]] = ()
    """Named targets."""
    broad_ratings: ClassVar[tuple[str, ...]] = ()
    """Those that a recap leaves unsaid, where a roll also has a more telling one."""
    sheetless: ClassVar[tuple[str, ...]] = ()
    """Words that open a roll made with no character."""
    last_stand: ClassVar[str] = ""
    """The check, if the game has one, that keeps someone up who would be knocked out."""
    extra_action_cost: ClassVar[str] = ""
    """What a further action in a round costs. If this is empty, actions are not limited."""
    names_weapons: ClassVar[bool] = False
    """The log says what each attack was made with, since one turn may mix several."""
    forecast_tactics: ClassVar[str] = ""
    """How everyone fights in a forecast, if the game has `tactics` of its own."""
    has_rest: ClassVar[bool] = False
    """It has its own command for resting. In any other game, a wait of 8 hours is a rest."""
    has_bands: ClassVar[bool] = False
    """Its rolls may be judged in bands, whose names are then among the outcomes."""
    settles_ties: ClassVar[bool] = True
    """Equal Initiatives go to a PC, and then to `tie_break`. If not, they stay as listed."""
    one_turn_effects: ClassVar[tuple[str, ...]] = ()
    """Those that end with their bearer's next turn in a fight, unless the GM times them."""
    round_seconds: ClassVar[int] = 6
    guard_heading: ClassVar[str] = ""
    """Of the column for `guard`."""
    queue_counters: ClassVar[Mapping[str, str]] = {}
    """The own counters that the queue shows, by name, each with a shorter one."""
    wording: ClassVar[Mapping[str, str]] = {}
    """The game's own words for some of gmdesk's. docs/games.md lists those that can change."""

    def __init__(self, house: Mapping[str, str], sheets: Sequence[Sheet] = ()) -> None:
        self._house = house
        self.sheets = sheets
        """Of everyone at the table."""

    @classmethod
    def say(cls, words: str) -> str:
        return cls.wording.get(words, words)

    @classmethod
    def roll_kind(cls, purpose: str) -> RollKind:
        return cls.roll_kinds.get(purpose) or _SHARED_ROLL_KINDS.get(purpose) or RollKind()

    @classmethod
    def counter(cls, key: str) -> Counter:
        return next(each for each in cls.counters if each.key == key)

    @classmethod
    def describe(cls, damage: Damage) -> Span:
        hurt = [track for track in cls.tracks if damage[track.key]]
        parts = [Span(track.counted(damage[track.key]), track.role) for track in hurt]
        return joined(" ", parts) or Span("no damage")

    @classmethod
    def describe_healing(cls, healed: Damage) -> Span:
        if not cls.counts_down:
            return cls.describe(healed)
        return Span(counted(healed.total, cls.life_word.removesuffix("s")), "good")

    @classmethod
    def damage_facts(cls, damage: Damage) -> dict[str, int]:
        """For JSON and CSV."""
        return {track.key: damage[track.key] for track in cls.tracks}

    def setting(self, rule: str) -> str:
        return self._house.get(rule, self.house_rules[rule].values[0])

    # Sheets

    @staticmethod
    @abstractmethod
    def sheet_format() -> SheetFormat[Any]:
        """A game whose parser is large imports it here, since resuming a save does not need it."""

    @abstractmethod
    def terms(self, sheet: Sheet | None, *, first: bool = True) -> list[Stat]:
        """What may be named in a pool, likeliest first. `first` says that the pool is empty."""

    @abstractmethod
    def sections(self, one: Character, *, fighting: bool) -> list[Section]:
        """Their sheet as the screen shows it, with its dice as they are now."""

    def headline(self, sheet: Sheet) -> list[str]:
        """Figures to follow the name and the life at the top of a sheet."""
        return []

    def guard(self, sheet: Sheet) -> str:
        """The figure that an attack on them most depends on."""
        return ""

    def copied(self, sheet: Sheet, roll: Callable[[Pool], int]) -> Sheet:
        """The sheet of a numbered copy, for a game that may roll a part of it."""
        return sheet

    def character_facts(self, one: Character) -> dict[str, Any]:
        """What the JSON of `show` has besides the keys that it has in every game."""
        return {}

    # Checks

    @abstractmethod
    def pool(self, one: Character | None, phrase: Phrase, options: Options, *, aimed: bool) -> Pool:
        """The pool for typed terms. `aimed` says that the roll has a target."""

    @abstractmethod
    def in_full(self, one: Character | None, phrase: Phrase) -> Phrase:
        """The same terms with every name whole, so that they can never mean anything else."""

    @abstractmethod
    def target_in_full(self, target: Phrase) -> str:
        """A typed level or number, likewise."""

    @abstractmethod
    def against(self, pool: Pool, target: Phrase | Pool) -> Check:
        """A check against a typed level or number, or against the opposition's pool."""

    @abstractmethod
    def modified_term(self, sheet: Sheet, typed: str) -> str:
        """The full name of what an effect's modifier lands on."""

    def better_pools(self, pool: Pool, one: Character | None) -> dict[int, Pool]:
        """What each further spend of the first counter would make of a pool, for `odds`."""
        return {}

    # Fights

    @abstractmethod
    def weapons(self, sheet: Sheet) -> list[str]:
        """At least one. The first is in hand until another is chosen."""

    def weapon(self, one: Character, typed: str = "") -> str:
        """The one named, else the one in hand."""
        weapons = self.weapons(one.sheet)
        if typed:
            return pick(typed, {name: name for name in weapons}, f"weapon of {one.name}’s called")
        return one.weapon if one.weapon in weapons else weapons[0]

    @abstractmethod
    def attack(
        self, attacker: Character, target: Character, swing: Swing, options: Options
    ) -> Attack: ...

    def impact(self, kind: str = "", armored: Sheet | None = None) -> Impact:
        """For direct damage. `armored` is the victim's sheet, if their armor is to count."""
        return Impact(tuple(track.key for track in self.tracks), kind)

    def wounded(self, one: Character, damage: Damage, *, critical: bool) -> Health | None:
        """How a blow leaves them. None in a game where damage only adds up.

        It is asked of them as they are, and again as the players know them.
        """
        return None

    def killed(self, one: Character) -> Health:
        """How `kill` leaves them. Their damage stays, or it would tell the players their life."""
        return Health(one.damage, Survival(fall="dead"))

    def resized(self, one: Character, was: Sheet) -> Health:
        """Their health, now that a new sheet has changed their life. Usually the damage stays."""
        return one.health

    @staticmethod
    def lost_maximum(one: Character) -> int:
        """How much of their damage stands for a lowered maximum, and not for wounds."""
        return 0

    def lapsed(self, one: Character) -> Sequence[Effect]:
        """Those of their effects that cannot outlast a fall, or an effect that they now have."""
        return ()

    @abstractmethod
    def initiative(self, one: Character) -> Pool: ...

    def precedence(self, one: Character) -> int:
        """Of those with the same Initiative, whoever has more of this goes first."""
        return 0

    def tie_break(self, one: Character) -> Pool:
        return self.initiative(one)

    @property
    def initiative_each_round(self) -> bool:
        return False

    def tactics(self, one: Character) -> Sequence[Tactic]:
        """In a forecast they take the first that they can pay for, and with none do nothing."""
        return (Tactic(),)

    def blows(
        self, attacker: Character, target: Character, weapon: str, effort: Effort
    ) -> tuple[dict[Damage, int], int]:
        """The damage that one blow of a tactic may deal: weights, and the ways in all."""
        attack = self.attack(attacker, target, Swing(weapon), Options(force=True))
        return odds.blows(attack, target.life, effort)

    def main_threat_left_out(self, side: Sequence[Character]) -> Sequence[Character]:
        """Those of one side without whose unplayed powers a forecast would mislead, if any."""
        return ()

    def left_out_of_forecast(self, one: Character) -> Sequence[str]:
        """What their sheet has that their tactics do not play."""
        return ()

    def hampered(self, life: Life, damage: Damage) -> bool:
        """Whether this much damage makes a character's rolls worse."""
        return False

    def regained(self, one: Character) -> dict[str, int]:
        """By counter, what an NPC gets back on entering a fight, having been in another."""
        return {}
