"""A sheet as the screen shows it, and its figures for the Party tab and for JSON."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from gmdesk.engine.sheets.damage import DamagePart
from gmdesk.engine.sheets.declarations import Section, Stat
from gmdesk.engine.sheets.step_words import described_steps
from gmdesk.engine.state.character import Character
from gmdesk.statblock.spelling import titled
from gmdesk.systems.fifth import hit_points
from gmdesk.systems.fifth.conditions import wearied
from gmdesk.systems.fifth.fights.combat import armor_class
from gmdesk.systems.fifth.fights.steps import as_action, said_of
from gmdesk.systems.fifth.powers.building import GOES_ON
from gmdesk.systems.fifth.powers.casting import figures_of
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.powers.standing import facing
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction, Trait, sheet_of
from gmdesk.systems.fifth.traits import meaning
from gmdesk.systems.fifth.words import ABILITIES, CONCENTRATING

_PASSIVE_SKILLS = ("Perception", "Insight", "Investigation")
_TITLES = {
    "bonus action": "Bonus actions",
    "reaction": "Reactions",
    "legendary action": "Legendary",
    "lair action": "Lair",
}
_LEVELS = {"immune": "Immune to", "resistant": "Resists", "vulnerable": "Vulnerable to"}


def passive(sheet: FifthSheet, skill: str) -> int:
    if skill == "Perception" and sheet.passive_perception is not None:
        return sheet.passive_perception
    return 10 + sheet.skill(skill)


def guard(sheet: FifthSheet) -> str:
    """AC and the passive scores, spaced to stand under their headings."""
    passives = "".join(f"{passive(sheet, skill):>4}" for skill in _PASSIVE_SKILLS)
    return f"{sheet.armor_class}{passives}"


def trait_text(trait: Trait, *, for_gm: bool = True) -> str:
    ruling = power_of(trait).reminder * for_gm
    return " ".join(f"{trait.text or meaning(trait.name)} {ruling}".split())


def facts(character: Character) -> dict[str, Any]:
    survival = character.survival
    dying = character.status == "dying"
    return {
        "hp": hit_points.of_body(character)[0],
        "max_hp": hit_points.of_body(character)[1],
        "temp_hp": 0 if hit_points.has_a_borrowed_life(character) else survival.temporary,
        "ac": armor_class(facing(character)),
        "death_saves": {
            "successes": survival.successes if dying else 0,
            "failures": survival.failures if dying else 0,
        },
    }


def headline(sheet: FifthSheet) -> list[str]:
    kind = f"{sheet.size} {sheet.type}".strip()
    challenge = sheet.challenge and f"CR {sheet.challenge}"
    classes = "/".join(f"{name.title()} {level}" for name, level in sheet.classes.items())
    return [each for each in (f"AC {sheet.armor_class}", classes, challenge, kind) if each]


def sections(character: Character, *, fighting: bool, for_gm: bool = True) -> list[Section]:
    sheet = sheet_of(character)
    actions = [
        Section(title, tuple(_in_brief(character, a) for a in sheet.actions if a.timing == timing))
        for timing, title in {"action": "Actions", **_TITLES}.items()
    ]
    actions += _powers(character)
    defences = [*_resiliences(sheet), Section("Saves", _bonuses(sheet.save, ABILITIES, 3))]
    scores = [
        Section("Abilities", tuple(_ability(sheet, each) for each in ABILITIES)),
        Section("Skills", _bonuses(sheet.skill, sorted(sheet.skills))),
    ]
    about = {
        "Speed": sheet.speed,
        "Senses": sheet.senses,
        "Languages": sheet.languages,
        "Maximum": "halved by exhaustion"
        if wearied(character) >= hit_points.HALVING_EXHAUSTION
        else "",
    }
    traits = tuple(Stat(each.name, remark=trait_text(each, for_gm=for_gm)) for each in sheet.traits)
    in_full = tuple(Stat(each.name, remark=_in_full(sheet, each, for_gm)) for each in sheet.actions)
    rest = [
        Section("Traits", traits, one_a_line=True),
        *(Section(title, (Stat(text),)) for title, text in about.items() if text),
        Section("In full", tuple(each for each in in_full if each.remark), one_a_line=True),
    ]
    first = [*actions, *defences, *scores] if fighting else [*scores, *defences, *actions]
    return [each for each in (*first, *rest) if each.stats]


def _powers(character: Character) -> list[Section]:
    sheet, figures = sheet_of(character), figures_of(sheet_of(character))
    lasting = (
        each.name.removeprefix(f"{CONCENTRATING} on ")
        for each in character.effects
        if GOES_ON in each.rules
    )
    features = (
        each.name for each in sheet.traits if each.granted_by and power_of(each).can_be_used
    )
    spells = [Stat(each) for each in sheet.spells]
    if spells or (sheet.classes and (sheet.slots or "warlock" in sheet.classes)):
        spells[:0] = Stat("DC", str(figures["dc"])), Stat("Attack", f"{figures['attack']:+}")
    return [
        Section("Again", tuple(Stat(titled(each)) for each in lasting)),
        Section("Features", tuple(map(Stat, features))),
        Section("Spells", tuple(spells)),
    ]


def _bonuses(
    bonus: Callable[[str], int], names: Iterable[str], letters: int | None = None
) -> tuple[Stat, ...]:
    return tuple(Stat(name, f"{bonus(name):+}", short=name[:letters]) for name in names)


def _ability(sheet: FifthSheet, ability: str) -> Stat:
    scored = f"{ability[:3]} {sheet.scores.get(ability, '')}".strip()
    return Stat(ability, f"{sheet.modifier(ability):+}", short=scored)


def _resiliences(sheet: FifthSheet) -> list[Section]:
    found = []
    for level, title in _LEVELS.items():
        alike: dict[tuple[str, ...], list[str]] = {}
        for each in sheet.resiliences:
            if each.level == level:
                alike.setdefault(each.unless, []).append(each.type)
        stats = [
            Stat(", ".join(types), remark=f"unless {' or '.join(unless)}" if unless else "")
            for unless, types in alike.items()
        ]
        if level == "immune" and sheet.condition_immunities:
            stats.append(Stat(", ".join(sheet.condition_immunities)))
        found.append(Section(title, tuple(stats)))
    unplayed = (Stat(sheet.unplayed_resiliences),) if sheet.unplayed_resiliences else ()
    return [*found, Section("Also", unplayed)]


def _in_brief(character: Character, action: SheetAction) -> Stat:
    """`Bite +4 1d6+2+1d4`, or `Cinders Dex 12 3d6`: a dragon's must fit in two narrow rows."""
    figures = ""
    if action.to_hit is not None:
        figures = f"{action.to_hit:+} {_dice(action.damage)}"
    elif save := action.save:
        figures = f"{save.ability[:3]} {save.dc} {_dice(save.damage)}"
    spent = any(each.name == action.counter and not each.held for each in character.own_counters)
    remark = "spent" if spent else f"costs {action.cost}" if action.cost > 1 else ""
    return Stat(action.name, figures.strip(), remark)


def _dice(parts: Iterable[DamagePart]) -> str:
    return "+".join(part.dice for part in parts)


def _in_full(sheet: FifthSheet, action: SheetAction, for_gm: bool) -> str:
    """From its steps, for a sheet that has no text."""
    if action.text and not action.plays:
        return " ".join(action.text.split())
    routines = " or ".join(map(_routine, action.routines))
    steps = described_steps(as_action(sheet, action).steps)
    return "; ".join(
        filter(None, [routines, steps, said_of(action) if for_gm else action.unplayed])
    )


def _routine(names: tuple[str, ...]) -> str:
    return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items())
