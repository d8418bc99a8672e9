"""What gives a d20 advantage or disadvantage, and what dooms it."""

from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.conditions import conditions_of, wearied
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.words import ADVANTAGE_ON_INITIATIVE

DODGING = "dodging"
"""No condition, but an effect of this name is played as the Dodge action."""

_HINDER_CHECKS = frozenset({"exhaustion", "frightened", "poisoned"})
_HINDER_ATTACKS = frozenset({"blinded", "frightened", "poisoned", "prone", "restrained"})
_HELPLESS = frozenset({"paralyzed", "petrified", "stunned", "unconscious"})
_EASY_TO_HIT = _HELPLESS | {"blinded", "restrained"}
_OPEN_TO_CRITICALS = frozenset({"paralyzed", "unconscious"})
_HINDERING_EXHAUSTION = 3


class Advantage(Value, frozen=True):
    """Each is a list of reasons. One of each kind is enough to cancel all of the other."""

    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()
    doom: tuple[str, ...] = ()
    """Why a save fails, whatever is rolled."""
    critical: tuple[str, ...] = ()
    """Why any hit is a critical one."""

    def __add__(self, other: "Advantage") -> "Advantage":
        return Advantage(
            self.advantage + other.advantage,
            self.disadvantage + other.disadvantage,
            self.doom + other.doom,
            self.critical + other.critical,
        )

    @property
    def dice(self) -> str:
        if self.doom or bool(self.advantage) == bool(self.disadvantage):
            return "d20"
        return "2d20kh1" if self.advantage else "2d20kl1"

    def __str__(self) -> str:
        if self.doom:
            return _because("always fails", self.doom)
        parts = [
            _because("advantage", self.advantage),
            _because("disadvantage", self.disadvantage),
            "they cancel" if self.advantage and self.disadvantage else "",
            _because("any hit is critical", self.critical),
        ]
        return "; ".join(filter(None, parts))


RULED = ("",)
"""The GM's own word needs no reason."""


def _because(what: str, reasons: tuple[str, ...]) -> str:
    named = ", ".join(filter(None, reasons))
    return f"{what}: {named}" if named else what if reasons else ""


def on_check(character: Character) -> Advantage:
    return Advantage(disadvantage=_among(conditions_of(character), _HINDER_CHECKS))


def lent(character: Character, *terms: str, whose: str = "") -> Advantage:
    """What their effects give on a roll that answers to any of these terms."""
    found = [
        (it, effect) for effect in character.effects for it in effect.advantages if it.term in terms
    ]
    return Advantage(
        tuple(whose + effect.name for each, effect in found if each.amount > 0),
        tuple(whose + effect.name for each, effect in found if each.amount < 0),
    )


def on_initiative(sheet: FifthSheet) -> Advantage:
    is_quick = any(fold(each.name) == fold(ADVANTAGE_ON_INITIATIVE) for each in sheet.traits)
    return Advantage(advantage=RULED if is_quick else ())


def on_save(character: Character, ability: str) -> Advantage:
    held, nimble = conditions_of(character), ability == "Dexterity"
    restrained = ("restrained",) if nimble and "restrained" in held else ()
    return Advantage(
        (DODGING,) if nimble and _dodges(character, held) else (),
        (*restrained, *_worn_out(character)),
        _among(held, _HELPLESS) if nimble or ability == "Strength" else (),
    )


def on_attack(attacker: Character, target: Character, *, near: bool, ranged: bool) -> Advantage:
    """`near` is within 5 feet."""
    own, theirs = conditions_of(attacker), conditions_of(target)
    if not (own or theirs or target.effects or (ranged and near)):
        return Advantage()
    helps = ["invisible"] if "invisible" in own else []
    helps += [f"target {each}" for each in _among(theirs, _EASY_TO_HIT)]
    hinders = [*_among(own, _HINDER_ATTACKS), *_worn_out(attacker)]
    if "invisible" in theirs:
        hinders.append("target invisible")
    if "prone" in theirs:
        (helps if near else hinders).append("target prone")
    sees_it_coming = theirs.isdisjoint({"blinded", "incapacitated"}) and "invisible" not in own
    if sees_it_coming and _dodges(target, theirs):
        hinders.append(f"target {DODGING}")
    if sees_it_coming and ranged and near:
        hinders.append("too close")
    critical = _among(theirs, _OPEN_TO_CRITICALS) if near else ()
    return Advantage(tuple(helps), tuple(hinders), critical=critical)


def _among(held: frozenset[str], wanted: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(held & wanted))


def _worn_out(character: Character) -> tuple[str, ...]:
    return ("exhaustion",) if wearied(character) >= _HINDERING_EXHAUSTION else ()


def _dodges(character: Character, held: frozenset[str]) -> bool:
    able = held.isdisjoint({"grappled", "incapacitated", "restrained"})
    return able and any(fold(effect.name) == DODGING for effect in character.effects)
