"""A Cortex character. Ratings are dice from the ladder, such as `d12+d2`."""

import re
from typing import Literal, cast

from gmdesk.base.text import fold
from gmdesk.base.values import Value, replace
from gmdesk.engine.sheets.sheet import OwnCounter, Period, Sheet
from gmdesk.systems.cortex.ladder import highest

ATTRIBUTES = ("Agility", "Strength", "Vitality", "Alertness", "Intelligence", "Willpower")
PLOT_POINTS = "plot_points"
"""Their key among the counters."""
MAX_PLOT_POINTS = 12

_REROLL = r"\bre-?roll|\broll again"
_PERIOD = r"(?:\b(?:a|per|each|every) |/ ?)(fight|scene|session|day|rest)\b"
_TIMES = r"\b(twice|thrice)\b|\b(two|three|[1-9]) ?(?:times\b|re-?rolls\b|/|per\b)"
_NUMBERS = {"twice": "2", "two": "2", "thrice": "3", "three": "3"}

DamageKind = Literal["B", "S", "W"]
"""Basic, Stun or Wounds."""


class Skill(Value, frozen=True):
    name: str
    rating: str
    general: str = ""
    """For a Specialty, the General Skill that it falls under."""

    @property
    def full_name(self) -> str:
        return f"{self.general}/{self.name}" if self.general else self.name


class Trait(Value, frozen=True):
    name: str
    rating: str = ""
    """Empty for a Trait that is only a reminder."""
    note: str = ""


class Weapon(Value, frozen=True):
    name: str
    damage: str
    kind: DamageKind = "B"
    pool: tuple[str, ...] = ()
    """The names of the Attribute and Skill that it attacks with."""
    ammo: str = ""
    """The thing of which each attack uses one."""


class Spell(Value, frozen=True):
    name: str
    pool: tuple[str, ...]
    level: str
    """The name of a level, or a Threshold."""
    note: str = ""


class Armor(Value, frozen=True):
    points: int = 0
    kind: DamageKind = "B"

    def __str__(self) -> str:
        return f"{self.points}{self.kind if self.points and self.kind != 'B' else ''}"


class CortexSheet(Sheet, frozen=True, tag="cortex"):
    lethal_track = "wounds"

    attributes: dict[str, str] = {}
    """All six `ATTRIBUTES`, in that order."""
    skills: tuple[Skill, ...] = ()
    assets: tuple[Trait, ...] = ()
    complications: tuple[Trait, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armor: Armor = Armor()
    life_points: int | None = None
    """As stated, which wins over the derived value."""
    spells: tuple[Spell, ...] = ()

    def own_counters(self) -> tuple[OwnCounter, ...]:
        """An Asset that grants a reroll is one. A use of the same name wins over its note."""
        counters = {fold(each.name): each for each in self.uses}
        for asset in self.assets:
            if re.search(_REROLL, asset.note.lower()):
                key = fold(asset.name)
                if counter := counters.get(key) or _counter_in(asset):
                    counters[key] = replace(counter, rerolls=True)
        return tuple(counters.values())

    @property
    def full_life(self) -> int:
        if self.life_points is not None:
            return self.life_points
        return highest(self.attributes["Vitality"]) + highest(self.attributes["Willpower"])


def _counter_in(asset: Trait) -> OwnCounter | None:
    """From a note such as `one reroll a session`. With no period, only the GM knows the limit."""
    note = asset.note.lower()
    if not (period := re.search(_PERIOD, note)):
        return None
    word = times[1] or times[2] if (times := re.search(_TIMES, note)) else "1"
    count = int(_NUMBERS.get(word, word))
    return OwnCounter(asset.name, count, count, cast(Period, period[1]))
