"""An action is data: a few steps, from this closed set.

An effect is here too, since a step may put one on, and an effect may bring steps of its own.
`moves/runner.py` plays them, `actions/odds.py` works out their exact odds, and `step_words.py`
puts them into words. A new kind of step is added to each of the three, and mypy finds the places.
"""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Literal

from gmdesk.base.text import Phrase
from gmdesk.base.values import Value, replace
from gmdesk.engine.sheets.damage import (
    DamagePart,
    DamageStep,
    HealStep,
    Resistance,
    parts_text,
)
from gmdesk.engine.sheets.sheet import SavedSheet


class Modifier(Value, frozen=True):
    """A change to some rolls or scores. Its game says what the amount counts."""

    amount: int
    term: str = ""
    """What it lands on; empty for the usual thing."""
    dice: str = ""
    """They stand in place of a number, and the amount is only their sign."""
    type: str = ""
    """That of the damage which it adds, if not the weapon's own."""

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
    is_check: bool = False
    """It takes an action, so it is theirs to try and the helpless cannot."""
    each_turn: bool = True
    when_hurt: bool = False


When = Literal["start", "end", "source start", "struck", "hitting", "failed", "ended"]
"""Their turn's start or end, or that of its source's; when they are hit from close by, or hit
someone; when they fail its `escape`; as it ends."""


class Trigger(Value, frozen=True):
    when: When
    steps: "Steps"
    """They are for the bearer, or after a hit for the other party."""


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
    triggers: tuple[Trigger, ...] = ()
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
    rules: tuple[str, ...] = ()
    """What else it does, in words that only its game knows. One in brackets is never shown."""
    level: int | None = None
    """That of the spell which brought it."""
    form: SavedSheet | None = None
    """The body that it gives its bearer."""
    quiet: bool = False
    """It only keeps count of something, so its coming and going are not told."""

    def steps_when(self, when: When) -> "Steps":
        return tuple(step for each in self.triggers if each.when == when for step in each.steps)

    @property
    def holds_a_turn(self) -> bool:
        """Its bearer has a save to make on each turn, however helpless they are."""
        return bool(self.escape and self.escape.each_turn and not self.escape.is_check)

    @property
    def details(self) -> str:
        """What it does, in the words that `effect` takes."""
        said = [f"{each.term} {each.signed} {each.type}" for each in self.modifiers]
        said += (f"{each.term} {'adv' if each.amount > 0 else 'dis'}" for each in self.advantages)
        for level, alike in groupby(self.resistances, str):
            said.append(f"{level} to {', '.join(each.type for each in alike)}")
        for step in self.steps_when("start"):
            if isinstance(step, HealStep):
                said.append(f"heals {parts_text([step.amount])}")
            elif isinstance(step, DamageStep):
                said.append(f"takes {parts_text(step.parts)}")
        rules = (each for each in self.rules if not each.startswith("("))
        return ", ".join(each.strip() for each in (*said, *rules, *["once"] * self.once))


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
    defenders: tuple[tuple[str, str, int], ...] = ()
    """Targets with a defence of their own: who, which, and against which attack on them."""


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
    on_first_hit: "Steps" = ()
    """More for the doer's first hit of the line. Its damage joins the weapon's."""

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
    is_check: bool = False
    badly: int = 0
    on_bad_failure: "Steps" = ()
    """In place of `on_failure`, for those who fail by `badly` or more. Its damage is the same."""

    @property
    def damage(self) -> DamageStep | None:
        return next((each for each in self.on_failure if isinstance(each, DamageStep)), None)


Until = Literal["", "start", "end", "victim start", "victim end", "this turn"]


class EffectStep(Value, frozen=True, tag=True):
    effect: Effect
    rounds: int = 0
    """How long it lasts in a fight. 0 leaves that to the effect."""
    until: Until = ""
    """Where in the next turn it ends, in place of after its `rounds`."""
    seconds: int = 0
    repeats: bool = False
    """The save that brought it is offered again on each of the victim's turns."""
    repeats_when_hurt: bool = False
    sourced: bool = False
    """The doer is its source."""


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
    told: str = ""
    """The verb with which the players hear of it too: `casts`."""
    name: str = ""
    """What is used, if that is not the action itself."""


class IfStep(Value, frozen=True, tag=True):
    """Each target gets one branch, by whether they pass any of the tests."""

    tests: tuple[str, ...]
    """In its game's words."""
    then: "Steps" = ()
    otherwise: "Steps" = ()


class SelfStep(Value, frozen=True, tag=True):
    """Its steps are for the doer, once, however many targets there are."""

    steps: "Steps"


class FacesStep(Value, frozen=True, tag=True):
    """Among a `ChanceStep`'s steps: those for some of its faces."""

    least: int
    most: int
    steps: "Steps"


class ChanceStep(Value, frozen=True, tag=True):
    """One die is rolled for each target."""

    sides: int
    steps: "Steps"

    def on(self, face: int) -> "Steps":
        rows = (each for each in self.steps if isinstance(each, FacesStep))
        return next((each.steps for each in rows if each.least <= face <= each.most), ())


class PoolStep(Value, frozen=True, tag=True):
    """Its steps are for those with the least life left, for as far as a roll covers that."""

    dice: str
    steps: "Steps"


class ChangeStep(Value, frozen=True, tag=True):
    """A change that its game plays, such as a drain or a summoning. It deals no damage."""

    change: str
    amount: DamagePart = DamagePart("")
    name: str = ""
    """Of the counter or the creature that it is about."""
    sheet: SavedSheet | None = None
    fells: bool = False
    """The target is down after it."""
    lasting: EffectStep | None = None
    """How long it holds, with the effect that keeps count of that."""


Step = (
    AttackStep
    | SaveStep
    | DamageStep
    | HealStep
    | EffectStep
    | EndStep
    | SpendStep
    | RemindStep
    | IfStep
    | SelfStep
    | ChanceStep
    | FacesStep
    | PoolStep
    | ChangeStep
)
Steps = tuple[Step, ...]


class Action(Value, frozen=True):
    name: str
    steps: Steps = ()
    routine: "tuple[Action, ...]" = ()
    """The actions that it is made of, in order."""
    timing: Literal["action", "minor", "free"] = "action"
    """A minor one needs the doer's turn, and does not spend it."""
    purpose: str = "attack"
    """What the turn is spent on. Damage with no roll before it is logged as this."""
    area: bool = False
    """Within a routine too, it catches all the targets."""
    unplayed: str = ""
    """What it does that the desk does not play. The GM hears that once, after all its rolls."""

    steps_first: bool = False
    """Its own steps come before its routine, and not after."""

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
    def strikes(self) -> bool:
        """It makes an attack, though which one may hang on a test."""
        return any(isinstance(each, AttackStep) for each in every_step(self.steps))

    @property
    def has_odds(self) -> bool:
        kinds = AttackStep | SaveStep | DamageStep
        return any(isinstance(each, kinds) for each in every_step(self.steps))

    @property
    def costs(self) -> list[SpendStep]:
        return [each for each in self.steps if isinstance(each, SpendStep)]


_BRANCHES: dict[type, tuple[str, ...]] = {
    AttackStep: ("on_hit", "on_miss", "on_first_hit"),
    SaveStep: ("on_failure", "on_success", "on_bad_failure"),
    IfStep: ("then", "otherwise"),
    **dict.fromkeys((SelfStep, ChanceStep, FacesStep, PoolStep), ("steps",)),
}


def every_step(steps: Steps) -> Iterator[Step]:
    """With those that follow from another, but none that an effect brings later."""
    for step in steps:
        yield step
        for branch in _BRANCHES.get(type(step), ()):
            yield from every_step(getattr(step, branch))


def rewritten(steps: Steps, change: Callable[[Step], Steps]) -> Steps:
    """With each of `every_step` changed for none, one or several, the innermost first."""
    found: Steps = ()
    for step in steps:
        own = {it: rewritten(getattr(step, it), change) for it in _BRANCHES.get(type(step), ())}
        found += change(replace(step, **own) if own else step)
    return found


def with_escape(steps: Steps, escape: Escape) -> Steps:
    """A save among the steps has the last word on its own effects."""

    def given(step: Step) -> Steps:
        if isinstance(step, EffectStep) and (step.repeats or step.repeats_when_hurt):
            own = replace(escape, each_turn=step.repeats, when_hurt=step.repeats_when_hurt)
            step = replace(step, effect=replace(step.effect, escape=own))
        return (step,)

    return rewritten(steps, given)
