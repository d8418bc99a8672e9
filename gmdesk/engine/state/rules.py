"""What a game must say for the engine to play it and the views to draw it. See docs/games.md."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, final

from gmdesk.base.names import pick_plainest
from gmdesk.base.spans import Span, joined
from gmdesk.base.text import Phrase, counted
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.damage import Damage, DamageStep, Health, Impact, Life, Survival
from gmdesk.engine.sheets.declarations import (
    Counter,
    Defence,
    HouseRule,
    RollKind,
    Section,
    Stat,
    Track,
)
from gmdesk.engine.sheets.money import USUAL_COINS, Coin
from gmdesk.engine.sheets.sheet import Sheet, SheetFormat
from gmdesk.engine.sheets.steps import Effect, Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.effect_rolls import described

_ATTEMPT = RollKind(is_attempt=True, amendable=True)
_SHARED_ROLL_KINDS = {
    "check": _ATTEMPT,
    "attack": _ATTEMPT,
    "task": _ATTEMPT,
    "save": RollKind(is_attempt=True),
    "initiative": RollKind(amendable=True),
    "tie-break": RollKind(aside=True),
    "effect": RollKind(aside=True),
}


_OF_THE_BODY = re.compile(
    r"(?i)\b(?:bite|claw|fist|fang|teeth|jaw|slam|tail|tentacle|horn|hoof|hooves|talon|beak|sting"
    r"|gore|tusk|touch|breath|punch|kick|spit|gaze|maw|pincer|paw|unarmed|grasp|smother)(?:e?s)?\b"
)


PHONES = "phones"
_SHARED_HOUSE_RULES = {
    PHONES: HouseRule(
        ("free", "confirm"),
        "Whether a player’s attack, spell or feature waits for you to allow it.",
    )
}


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
    damage_types: ClassVar[tuple[str, ...]] = ()
    """Words that may follow an amount, in a game where some may be resisted."""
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
    has_rest: ClassVar[bool] = False
    """It has its own command for resting. In any other game, a wait of 8 hours is a rest."""
    has_advantage: ClassVar[bool] = False
    """An effect may give `adv` or `dis`."""
    has_bands: ClassVar[bool] = False
    """Its rolls may be judged in bands, whose names are then among the outcomes."""
    settles_ties: ClassVar[bool] = True
    """Equal Initiatives go to a PC, and then to `tie_break`. If not, they stay as listed."""
    one_turn_effects: ClassVar[tuple[str, ...]] = ()
    """Those that end with their bearer's next turn in a fight, unless the GM times them."""
    coins: ClassVar[tuple[Coin, ...]] = USUAL_COINS
    after_rising: ClassVar[str] = ""
    """The effect that someone who is healed off the floor has until their turn."""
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

    @property
    def every_house_rule(self) -> Mapping[str, HouseRule]:
        """Its own, and those of every game."""
        return {**self.house_rules, **_SHARED_HOUSE_RULES}

    def setting(self, rule: str) -> str:
        return self._house.get(rule, self.every_house_rule[rule].values[0])

    # Sheets

    @classmethod
    @abstractmethod
    def sheet_format(cls) -> SheetFormat[Any]:
        """How its sheets are read and written. Import a large parser here, since resuming needs
        none."""

    @abstractmethod
    def terms(self, sheet: Sheet | None, *, first: bool = True) -> list[Stat]:
        """What may be named in a pool, likeliest first. `first` says that the pool is empty."""

    @abstractmethod
    def sections(self, character: Character, *, fighting: bool) -> list[Section]:
        """Their sheet as the screen shows it, with its dice as they are now."""

    def sections_for_player(self, character: Character, *, fighting: bool) -> list[Section]:
        """The same, without anything that tells the GM what to type or to rule."""
        return self.sections(character, fighting=fighting)

    def headline(self, sheet: Sheet) -> list[str]:
        """Figures to follow the name and the life at the top of a sheet."""
        return []

    def present_sheet(self, character: Character) -> Sheet:
        """With the `guard` and `headline` that their effects give them now."""
        return character.sheet

    def guard(self, sheet: Sheet) -> str:
        """The figure that an attack on them most depends on."""
        return ""

    @property
    def bestiaries(self) -> tuple[str, ...]:
        """The files in its `bestiary` folder. Of two sheets with one name, the earlier counts."""
        return ("creatures.jsonl",)

    def prepared(self, sheet: Sheet) -> Sheet:
        """With all that follows from it, as it is seated or changed."""
        return sheet

    def copied(self, sheet: Sheet, roll: Callable[[Pool], int]) -> Sheet:
        """The sheet of a numbered copy, for a game that may roll a part of it."""
        return sheet

    def character_facts(self, character: Character) -> dict[str, Any]:
        """What the JSON of `show` has besides the keys that it has in every game."""
        return {}

    # Checks

    @abstractmethod
    def pool(
        self, character: Character | None, phrase: Phrase, options: Options, *, aimed: bool
    ) -> Pool:
        """The pool for typed terms. `aimed` says that the roll has a target."""

    @final
    def pool_for(
        self, character: Character | None, phrase: Phrase, options: Options, *, aimed: bool = True
    ) -> Pool:
        """The `pool`, ready to be rolled."""
        return described(lambda each: self.pool(each, phrase, options, aimed=aimed), character)

    @abstractmethod
    def in_full(self, character: Character | None, phrase: Phrase) -> Phrase:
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

    def advantaged_term(self, typed: str) -> str:
        """Likewise for an effect's advantage, in a game that `has_advantage`."""
        raise NotImplementedError

    def better_pools(self, pool: Pool, character: Character | None) -> dict[int, Pool]:
        """What each further spend of the first counter would make of a pool, for `odds`."""
        return {}

    # Fights

    def weapons(self, sheet: Sheet) -> list[str]:
        """The names of their actions, the usual one first. A game with `Combat` has one at
        least."""
        return [""]

    def carried_weapons(self, sheet: Sheet) -> dict[str, str]:
        """Those that could be taken from them, each with the figures that go with it."""
        parts = self.sheet_format().parts(sheet)
        named = ((name, parts.get(f"weapon {name}")) for name in self.weapons(sheet))
        return {
            name: figures for name, figures in named if figures and not _OF_THE_BODY.search(name)
        }

    def usual_weapon(self, name: str) -> str:
        """The figures of a thing that the game knows as a weapon, though nobody has carried it."""
        return ""

    def weapon_stats(self, sheet: Sheet, name: str, figures: str) -> str:
        """The typed stats that put one of anyone's `carried_weapons` on this sheet."""
        return f'weapon "{name}" {figures}'

    def weapon(self, character: Character, typed: str = "") -> str:
        """The one named, else the one in hand."""
        weapons = self.weapons(character.body)
        if typed:
            return pick_plainest(typed, weapons, f"weapon of {character.name}’s called")
        return character.weapon if character.weapon in weapons else weapons[0]

    def impact(self, target: Character, step: DamageStep) -> Impact:
        """What the target's armor and resistances make of the damage."""
        tracks = tuple(track.key for track in self.tracks)
        kind = next((part.type for part in step.parts if part.type in tracks), "")
        return Impact(tracks, kind, margin_hurts=step.by_margin)

    def unplayed_defences(self, character: Character) -> str:
        """The defences that the GM must apply, since they depend on something that the desk cannot
        know."""
        return ""

    def healed(self, character: Character, points: int) -> Health | None:
        """How healing leaves them. None in a game where it only takes damage away."""
        return None

    def effects_in_force(self, character: Character) -> Sequence[Effect]:
        """Those that they have, and any that their sheet gives them at all times."""
        return character.effects

    def effects_called(self, character: Character, name: str) -> list[Effect]:
        """Those that a step which ends `name` is about."""
        return character.effects_named(name)

    def is_immune(self, character: Character, effect: str) -> bool:
        return False

    def parent_effect(self, source: Character, effect: Effect) -> str:
        """The name of the source's effect with which an effect that they now cause will end."""
        return ""

    def sustains(self, source: Character, effect: Effect) -> bool:
        """Whether an effect that they caused goes on, now that they are like this."""
        return not effect.parent or any(each.name == effect.parent for each in source.effects)

    def wounded(self, character: Character, damage: Damage, *, critical: bool) -> Health | None:
        """How a blow leaves them. None in a game where damage only adds up.

        It is asked of them as they are, and again as the players know them.
        """
        return None

    def killed(self, character: Character) -> Health:
        """How `kill` leaves them. Their damage stays, or it would tell the players their life."""
        return Health(character.damage, Survival(fall="dead"))

    def after_a_fight(self, character: Character) -> Health:
        """How a fighter is once the fight has ended."""
        return character.health

    def resized(self, character: Character, was: Sheet) -> Health:
        """Their health, now that a new sheet has changed their life. Usually the damage stays."""
        return character.health

    @staticmethod
    def lost_maximum(character: Character) -> int:
        """How much of their damage stands for a lowered maximum, and not for harm."""
        return 0

    def lapsed(self, character: Character) -> Sequence[Effect]:
        """Those of their effects that cannot outlast a fall, or an effect that they now have."""
        return ()

    @abstractmethod
    def initiative(self, character: Character) -> Pool: ...

    def precedence(self, character: Character) -> int:
        """Of those with the same Initiative, whoever has more of this goes first."""
        return 0

    def tie_break(self, character: Character) -> Pool:
        return self.initiative(character)

    @property
    def initiative_each_round(self) -> bool:
        return False

    def hampered(self, life: Life, damage: Damage) -> bool:
        """Whether this much damage makes a character's rolls worse."""
        return False

    def regained(self, character: Character) -> dict[str, int]:
        """By counter, what an NPC gets back on entering a fight, having been in another."""
        return {}
