"""An action is data: a few steps, from this closed set.

`moves/runner.py` plays them, `actions/odds.py` works out their exact odds, and `described_steps`
puts them into words. A new kind of step is added to each of the three, and mypy finds the places.
"""

from collections.abc import Iterator
from typing import Literal, assert_never

from gmdesk.base.text import Phrase
from gmdesk.base.values import Value, replace
from gmdesk.engine.sheets.damage import DamageStep, HealStep, parts_text
from gmdesk.engine.sheets.effect import Effect, Modifier


class Options(Value, frozen=True):
    """What the GM adds to a character's own roll. Only their game knows what it means."""

    modifiers: tuple[Modifier, ...] = ()
    numbers: dict[str, int] = {}
    """By the keyword that each followed."""
    force: bool = False

    @property
    def change_the_dice(self) -> bool:
        return bool(self.modifiers or self.numbers)


class AttackWords(Value, frozen=True):
    """An attack as the GM words it."""

    weapon: str = ""
    using: Phrase | None = None
    plus: Phrase | None = None
    damage: Phrase | None = None
    defence: str = ""
    """One of the game's `defences`; empty for the usual one."""
    defence_terms: Phrase | None = None


class AttackStep(Value, frozen=True, tag=True):
    name: str
    """The weapon's, or the action's."""
    bonus: int | None = 0
    """The attack's bonus, in a game whose sheets give one. None if it is not known."""
    reach: str = ""
    ammo: str = ""
    """The thing of which it uses one."""
    on_hit: "Steps" = ()
    """The first is its damage, if it has any. The rest follow if the target is still up."""
    on_miss: "Steps" = ()
    words: AttackWords = AttackWords()
    options: Options = Options()

    @property
    def damage(self) -> DamageStep | None:
        first = self.on_hit[0] if self.on_hit else None
        return first if isinstance(first, DamageStep) else None

    @property
    def riders(self) -> "Steps":
        return self.on_hit[1:] if self.damage else self.on_hit


class SaveStep(Value, frozen=True, tag=True):
    """A roll that each target makes. Its damage is rolled once, for them all."""

    rolls: tuple[str, ...]
    """In its game's words. Of several, each target makes the one that is best for them."""
    target: str
    """A number or a level."""
    on_failure: "Steps" = ()
    on_success: "Steps" = ()
    plus: str = ""
    options: Options = Options()

    @property
    def damage(self) -> DamageStep | None:
        return next((each for each in self.on_failure if isinstance(each, DamageStep)), None)


class EffectStep(Value, frozen=True, tag=True):
    effect: Effect
    rounds: int = 0
    """How long it lasts in a fight. 0 leaves that to the effect."""
    until: Literal["", "end", "victim start", "victim end"] = ""
    """Where in the next turn it ends, in place of after its `rounds`."""
    seconds: int = 0
    repeats: bool = False
    """The save that brought it is offered again on each of the victim's turns."""


class EndStep(Value, frozen=True, tag=True):
    """Ends one of the target's effects, if they have it."""

    name: str


class SpendStep(Value, frozen=True, tag=True):
    """Takes from one of the doer's own counters, if they have it."""

    counter: str
    amount: int = 1
    lack: str = "is used up"
    """What is said of the action if they cannot pay. `{held}` is how much they have."""


class RemindStep(Value, frozen=True, tag=True):
    """Tells the GM that the action is taken, with any of it that the desk does not play."""

    text: str = ""


Step = AttackStep | SaveStep | DamageStep | HealStep | EffectStep | EndStep | SpendStep | RemindStep
Steps = tuple[Step, ...]


class Action(Value, frozen=True):
    name: str
    steps: Steps = ()
    routine: "tuple[Action, ...]" = ()
    """The actions that it is made of, which come before its own steps."""
    timing: Literal["action", "minor", "free"] = "action"
    """A minor one needs the doer's turn, and does not spend it."""
    purpose: str = "attack"
    """What the turn is spent on. Damage with no roll before it is logged as this."""
    area: bool = False
    """Within a routine too, it catches all the targets."""
    unplayed: str = ""
    """What it does that the desk does not play. The GM hears that once, after all its rolls."""

    @property
    def parts(self) -> "tuple[Action, ...]":
        return self.routine or (self,)

    @property
    def attack(self) -> AttackStep | None:
        return next((each for each in self.steps if isinstance(each, AttackStep)), None)

    @property
    def save(self) -> SaveStep | None:
        """One that stands alone, and follows no hit."""
        return next((each for each in self.steps if isinstance(each, SaveStep)), None)

    @property
    def costs(self) -> list[SpendStep]:
        return [each for each in self.steps if isinstance(each, SpendStep)]


def every_step(steps: Steps) -> Iterator[Step]:
    """With those that follow from a roll."""
    for step in steps:
        yield step
        if isinstance(step, AttackStep):
            yield from every_step(step.on_hit + step.on_miss)
        elif isinstance(step, SaveStep):
            yield from every_step(step.on_failure + step.on_success)


def described_steps(steps: Steps, between: str = "; ") -> str:
    """For a sheet: `1d6 piercing; DC 12 Dexterity save or prone`."""
    return between.join(filter(None, map(_described, steps)))


def _described(step: Step) -> str:
    match step:
        case AttackStep():
            hit, miss = described_steps(step.on_hit), described_steps(step.on_miss)
            return ", ".join(filter(None, (step.reach, hit, miss and f"on a miss {miss}")))
        case SaveStep():
            return _described_save(step)
        case DamageStep():
            return f"half of {parts_text(step.parts)}" if step.halved else parts_text(step.parts)
        case HealStep():
            return f"heals {parts_text([step.amount])}"
        case EffectStep(effect):
            return f"{effect.name} ({effect.details})" if effect.details else effect.name
        case EndStep(name):
            return f"ends {name}"
        case SpendStep() | RemindStep():
            return ""
        case _:
            assert_never(step)


def _described_save(save: SaveStep) -> str:
    failure = described_steps(save.on_failure, ", ")
    target = f"DC {save.target}" if save.target.isdigit() else save.target
    said = [f"{target} {' or '.join(save.rolls)} save{failure and f' or {failure}'}"]
    if save.damage and save.on_success == (replace(save.damage, halved=True),):
        said.append("half on a success")
    elif save.on_success:
        said.append(f"on a success {described_steps(save.on_success, ', ')}")
    if any(isinstance(each, EffectStep) and each.repeats for each in save.on_failure):
        said.append("repeated each turn")
    return ", ".join(said)
