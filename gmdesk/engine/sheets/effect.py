"""An effect: a condition, with what it does to its bearer and when it ends."""

from typing import Literal

from gmdesk.base.values import Value
from gmdesk.engine.sheets.damage import DamageStep, HealStep, Resistance, parts_text


class Modifier(Value, frozen=True):
    """A change to some rolls or scores. Its game says what the amount counts."""

    amount: int
    term: str = ""
    """What it lands on; empty for the usual thing."""
    dice: str = ""
    """They stand in place of a number, and the amount is only their sign."""

    @property
    def signed(self) -> str:
        """`-2` or `+1d4`."""
        return f"{'+' if self.amount > 0 else '-'}{self.dice or abs(self.amount)}"


class Expiry(Value, frozen=True):
    """The place in the queue at which an effect ends."""

    who: str
    """A character's id; empty for the top of the round."""
    edge: Literal["start", "end"] = "start"
    round: int = 0
    """0 for the next time that the place comes up."""


class Escape(Value, frozen=True):
    """A roll that ends an effect. Its bearer has it on each of their turns."""

    roll: str
    """In its game's words."""
    target: int


class Effect(Value, frozen=True):
    name: str
    modifiers: tuple[Modifier, ...] = ()
    ends: Expiry | None = None
    public: bool = False
    until: int = 0
    """The time on the game clock at which it ends, if it is timed by that."""
    escape: Escape | None = None
    advantages: tuple[Modifier, ...] = ()
    """An amount of 1 is advantage, and -1 is disadvantage."""
    resistances: tuple[Resistance, ...] = ()
    each_turn: tuple[DamageStep | HealStep, ...] = ()
    """What happens to its bearer as each of their turns begins."""
    once: bool = False
    """It ends with the first roll that it changes."""
    source: str = ""
    """The id of whoever caused it."""
    parent: str = ""
    """The name of the source's effect with which it ends."""
    secret: bool = False
    """It was put on in secret, so the players do not see what it does each turn."""
    rounds: int = 0
    """It was put on outside a fight, and lasts so many rounds of one that begins in time."""

    @property
    def details(self) -> str:
        """What it does, in the words that `effect` takes."""
        said = [f"{each.term} {each.signed}" for each in self.modifiers]
        said += (f"{each.term} {'adv' if each.amount > 0 else 'dis'}" for each in self.advantages)
        said += (f"{each} to {each.type}" for each in self.resistances)
        for step in self.each_turn:
            if isinstance(step, HealStep):
                said.append(f"heals {parts_text([step.amount])}")
            else:
                said.append(f"takes {parts_text(step.parts)}")
        return ", ".join(each.strip() for each in (*said, *["once"] * self.once))
