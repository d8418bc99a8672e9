"""A sheet as a stat block that reads back the same, and as parts to compare."""

from collections.abc import Iterator, Mapping

from gmdesk.base.values import replace
from gmdesk.engine.sheets.kit import kit_of
from gmdesk.statblock.lines import NOTE
from gmdesk.statblock.vocabulary import Vocabulary
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction, Trait
from gmdesk.systems.fifth.statblock.block import SECTIONS
from gmdesk.systems.fifth.statblock.draft import PLAYS
from gmdesk.systems.fifth.statblock.entries.actions import read_action
from gmdesk.systems.fifth.statblock.entries.defences import LEVELS, defences_text
from gmdesk.systems.fifth.statblock.entries.figures import figures_of
from gmdesk.systems.fifth.statblock.entries.headings import heading_of
from gmdesk.systems.fifth.statblock.page.extents import reads_as_name
from gmdesk.systems.fifth.statblock.page.line_kinds import entry_in, kind_in
from gmdesk.systems.fifth.statblock.page.lines import Line
from gmdesk.systems.fifth.words import ABILITIES


def write_sheet(sheet: FifthSheet) -> str:
    own_traits = [each for each in sheet.traits if not each.granted_by]
    features = ", ".join(each.name for each in sheet.traits if each.granted_by)
    stats = _stats(sheet) | {"Class Features": features}
    kind = {label: stats.pop(label) for label in ("Size", "Type", "Alignment")}
    kind_line = ", ".join(filter(None, [spaced(sheet.size, sheet.type), sheet.alignment]))
    if kind_in(kind_line) != kind:
        kind_line, stats = "", stats | kind
    stats["Hit Points"] = spaced(stats["Hit Points"], sheet.hit_dice and f"({sheet.hit_dice})")
    lines = [
        f"## {sheet.name}" if reads_as_name(sheet.name) else f'## "{sheet.name}"',
        kind_line,
        *_labelled({label: stats.pop(label) for label in ("Armor Class", "Hit Points", "Speed")}),
        ", ".join(f"{name[:3]} {value}" for name, value in _abilities(sheet).items()),
        *_labelled({"Saving Throws": _bonuses({k[:3]: v for k, v in sheet.saves.items()})}),
        *_labelled({"Skills": _bonuses(sheet.skills)}),
        *_labelled(stats | kit_of(sheet).written(Vocabulary(stats={}))),
    ]
    for title, section in SECTIONS.items():
        actions = [action for action in sheet.actions if action.timing == section]
        entries = list(map(_trait, own_traits) if section == "trait" else _actions(actions))
        if entries:
            lines += [f"### {title.title()}", *entries]
    lines += [NOTE + note for note in sheet.notes.split("\n") if note]
    return "".join(f"{line}\n" for line in lines if line)


def parts_of(sheet: FifthSheet) -> dict[str, str]:
    parts = {"Name": sheet.name, **_stats(sheet), "Hit Dice": sheet.hit_dice, **_abilities(sheet)}
    if sheet.classes:
        parts |= {
            "Spell Slots": ", ".join(map(str, sheet.slots)),
            "Proficiency": f"{sheet.proficiency:+}",
        }
    parts |= {f"{name} save": f"{bonus:+}" for name, bonus in sheet.saves.items()}
    parts |= {name: f"{bonus:+}" for name, bonus in sheet.skills.items()}
    for trait in sheet.traits:
        limits = _trait_heading(trait).removeprefix(trait.name).strip()
        said = "" if trait.granted_by else _with_power(trait.text, trait.plays)
        parts[f"trait {trait.name}"] = spaced(limits, said) or "yes"
    for action in sheet.actions:
        limits = heading_of(action).removeprefix(action.name).strip()
        figures = "; ".join(filter(None, [spaced(limits, figures_of(action)), action.unplayed]))
        parts[f"{action.timing} {action.name}"] = _with_power(figures, action.plays) or "yes"
    parts["Notes"] = sheet.notes.replace("\n", " ")
    return {part: value for part, value in parts.items() if value} | kit_of(sheet).parts()


def _stats(sheet: FifthSheet) -> dict[str, str]:
    passive = sheet.passive_perception
    return {
        "Size": sheet.size,
        "Type": sheet.type,
        "Alignment": sheet.alignment,
        "Armor Class": spaced(str(sheet.armor_class), sheet.armor_note and f"({sheet.armor_note})"),
        "Hit Points": str(sheet.hit_points),
        "Speed": sheet.speed,
        "Initiative": "" if sheet.initiative is None else f"{sheet.initiative:+}",
        **{label: defences_text(sheet.resiliences, level) for label, level in LEVELS.items()},
        "Other Defences": sheet.unplayed_resiliences,
        "Condition Immunities": ", ".join(sheet.condition_immunities),
        "Senses": sheet.senses,
        "Passive Perception": "" if passive is None else str(passive),
        "Languages": sheet.languages,
        "Challenge": sheet.challenge,
        "Class Levels": ", ".join(
            f"{name.title()} {level}" for name, level in sheet.classes.items()
        ),
        "Rules Edition": sheet.edition,
        "Spell Slots": ", ".join(map(str, sheet.spell_slots)),
        "Spell DC": str(sheet.spell_dc or ""),
        "Spell Attack Bonus": "" if sheet.spell_attack is None else f"{sheet.spell_attack:+}",
        "Spells Known": ", ".join(sheet.spells),
        "Legendary Action Uses": str(sheet.legendary_actions or ""),
    }


def _abilities(sheet: FifthSheet) -> dict[str, str]:
    given = {name: f"{score} ({sheet.modifier(name):+})" for name, score in sheet.scores.items()}
    given |= {name: f"{modifier:+}" for name, modifier in sheet.modifiers.items()}
    return {name: given[name] for name in ABILITIES if name in given}


def _labelled(stats: Mapping[str, str]) -> list[str]:
    return [f"{label}: {value}" for label, value in stats.items() if value]


def _bonuses(bonuses: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {bonus:+}" for name, bonus in bonuses.items())


def _trait_heading(trait: Trait) -> str:
    return heading_of(SheetAction(name=trait.name, uses=trait.uses, per=trait.per))


def _with_power(text: str, plays: str) -> str:
    return spaced(text, plays and f"{PLAYS} {plays}")


def _trait(trait: Trait) -> str:
    return _entry(_trait_heading(trait), _with_power(trait.text, trait.plays))


def _actions(actions: list[SheetAction]) -> Iterator[str]:
    implied: list[SheetAction] = []
    for action in actions:
        if replace(action, plays="") in implied:
            continue  # The prose above gives it again: it is that weapon's other grip.
        heading, text = heading_of(action), action.text
        if text:
            read, *implied = read_action(heading, text, action.timing)
        if (
            not text
            or replace(read, routines=action.routines, unplayed=action.unplayed, plays=action.plays)
            != action
        ):
            implied = []
            text = figures_of(action) + (f"; {action.unplayed}" if action.unplayed else "")
        yield _entry(heading, _with_power(text, action.plays))


def _entry(heading: str, text: str) -> str:
    """Its name is in bold only where that is needed, since `show` prints the text as it is."""
    written = spaced(f"{heading}.", text)
    if entry_in(Line(0, written)) == (heading, text):
        return f"- {written}"
    return spaced(f"- **{heading}.**", text)
