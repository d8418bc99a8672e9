"""A creature of 5etools."""

import re
from collections.abc import Iterator

from gmdesk.base.text import listed
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.statblock.block import Block, Section, as_mythic
from gmdesk.systems.fifth.statblock.files.fivetools.text import lines, prose, untagged
from gmdesk.systems.fifth.statblock.files.records import (
    Record,
    add_bonus,
    add_entry,
    add_stat,
    at,
    items,
    number,
    record,
    records,
    size_of,
    words,
)
from gmdesk.systems.fifth.words import ABILITIES, ADVANTAGE_ON_INITIATIVE, slots_of

_SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus action",
    "reaction": "reaction",
    "legendary": "legendary action",
    "mythic": "legendary action",
}
_DEFENCES = {
    "vulnerable": "Damage Vulnerabilities",
    "resist": "Damage Resistances",
    "immune": "Damage Immunities",
    "conditionImmune": "Condition Immunities",
}
_GIVEN_ANEW = {**_DEFENCES, **_SECTIONS, "save": "Saving Throws", "skill": "Skills"}
_ALIGNMENTS = {"L": "lawful", "N": "neutral", "C": "chaotic", "G": "good", "E": "evil"}
_ALIGNMENTS |= {"U": "unaligned", "A": "any alignment"}
_PERIODS = {"daily": "day", "rest": "rest", "restLong": "long rest", "weekly": "week"}
_ADDING = (
    "appendArr",
    "prependArr",
    "insertArr",
    "replaceArr",
    "replaceOrAppendArr",
    "appendIfNotExistsArr",
)


def from_fivetools(creature: Record, line: int) -> Block:
    block = Block(untagged(creature.get("name")), line)
    _take_vitals(block, creature)
    add_stat(
        block, "Size", " or ".join(size_of(words(each)) for each in items(creature.get("size")))
    )
    add_stat(block, "Type", _type(creature.get("type")))
    add_stat(block, "Alignment", _alignment(creature.get("alignment")))
    add_stat(block, "Speed", ", ".join(_speeds(creature.get("speed"))).removeprefix("walk "))
    for name, bonus in (record(creature.get("save")) | record(creature.get("skill"))).items():
        add_bonus(block, untagged(name), bonus)
    for key, label in _DEFENCES.items():
        add_stat(block, label, _defences(creature.get(key), key))
    add_stat(block, "Senses", prose(creature.get("senses"), ", "))
    add_stat(block, "Passive Perception", words(creature.get("passive")))
    add_stat(block, "Languages", prose(creature.get("languages"), ", "))
    challenge = words(at(creature, "cr.cr") or creature.get("cr"))
    add_stat(block, "Challenge", challenge * (challenge != "Unknown"))
    _take_initiative(block, creature, challenge)
    for each in items(creature.get("gear")):
        name = words(at(each, "item") or each).partition("|")[0]
        add_stat(block, "Gear", f'{number(at(each, "quantity"), 1)} "{name}"')
    _take_entries(block, creature)
    if copy := record(creature.get("_copy")):
        _take_copy(block, creature, copy)
    return block


def _take_vitals(block: Block, creature: Record) -> None:
    """A summoned spirit's hang on its summoner."""
    armor = [_armor(each) for each in items(creature.get("ac"))]
    points = creature.get("hp")
    stated = {
        "Armor Class": ", ".join(armor),
        "Hit Points": untagged(
            at(points, "average") or at(points, "special") if isinstance(points, dict) else points
        ),
        **{
            it: untagged(at(score := creature.get(it[:3].lower()), "special") or score)
            for it in ABILITIES
        },
    }
    for label, said in stated.items():
        if re.match(r"[0-9]+(?: ?\(|,|$| (?:in|with|while|when)\b)", said) and not re.match(
            r"[^(]*\+", said
        ):
            add_stat(block, label, said)
        elif said:
            block.ask(label, f"Its {label}: {said.rstrip('.')}.")
    add_stat(block, "Hit Dice", words(at(points, "formula")))


def _take_initiative(block: Block, creature: Record, challenge: str) -> None:
    given = creature.get("initiative")
    if times := number(at(given, "proficiency")):
        proficiency = 2 + max(number(challenge) - 1, 0) // 4
        add_stat(
            block,
            "Initiative",
            f"{(number(creature.get('dex'), 10) - 10) // 2 + times * proficiency:+}",
        )
    else:
        add_stat(
            block,
            "Initiative",
            words(given.get("initiative") if isinstance(given, dict) else given),
        )
    if at(given, "advantageMode") == "adv":
        add_entry(block, "trait", ADVANTAGE_ON_INITIATIVE, "")


def _take_entries(block: Block, creature: Record) -> None:
    for key in _SECTIONS:
        _take_section(block, key, creature.get(key))
    for each in records(creature.get("spellcasting")):
        section = _SECTIONS.get(words(each.get("displayAs")), "trait")
        add_entry(block, section, untagged(each.get("name")), " ".join(_spellcasting(each)))
    add_stat(block, "Legendary Action Uses", words(creature.get("legendaryActions")))
    for key in ("legendaryHeader", "mythicHeader", "reactionHeader", "variant"):
        block.notes += lines(creature.get(key))
    block.notes += lines(at(creature, "fluff.entries"))
    lair = record(creature.get("legendaryGroup"))
    for key, heading in (("lairActions", "Lair Actions"), ("regionalEffects", "Regional Effects")):
        block.notes += [heading, *lines(lair[key])] if lair.get(key) else []


def _take_section(block: Block, key: str, entries: object) -> None:
    for each in items(entries):
        heading = untagged(at(each, "name"))
        text = prose(at(each, "entries") or at(each, "entry") if isinstance(each, dict) else each)
        add_entry(block, _SECTIONS[key], as_mythic(heading) if key == "mythic" else heading, text)


def _take_copy(block: Block, creature: Record, copy: Record) -> None:
    block.starts_from = [untagged(copy.get("name"))]
    block.replaces = {label for key, label in _GIVEN_ANEW.items() if key in creature}
    undone = [
        f"the template {words(it.get('name'))}"
        for it in records(copy.get("_templates") or copy.get("_trait"))
    ]
    for key, changes in record(copy.get("_mod")).items():
        for change in items(changes):
            mode = words(at(change, "mode") if isinstance(change, dict) else change)
            if key in _SECTIONS and mode == "remove":
                block.replaces.add(_SECTIONS[key])
            elif key in _SECTIONS and mode in (*_ADDING, "removeArr"):
                gone = items(at(change, "names") or at(change, "replace"))
                block.drops += [untagged(each).partition(" (")[0] for each in gone]
                _take_section(block, key, at(change, "items"))
            # Most only put the copy's name in the prose.
            elif mode != "replaceTxt" or re.search(
                "[0-9]", re.sub(r"\$[0-9]", "", words(at(change, "with")))
            ):
                undone.append(f"{mode} of {key}" if key not in "_*" else mode)
    if lacks := listed(list(dict.fromkeys(undone))):
        block.warn(f"It is a copy of {block.starts_from[0]}, without {lacks}.")


def _armor(armor: object) -> str:
    if not isinstance(armor, dict):
        return words(armor)
    worn = prose(armor.get("from"), ", ")
    return untagged(armor.get("special")) or spaced(
        words(armor.get("ac")), worn and f"({worn})", untagged(armor.get("condition"))
    )


def _type(kind: object) -> str:
    if not isinstance(kind, dict):
        return words(kind)
    name = words(at(kind, "type.choose") or kind.get("type"), " or ")
    if swarm := words(kind.get("swarmSize")):
        name = f"swarm of {size_of(swarm)} {name}s"
    tags = words([at(each, "tag") or each for each in items(kind.get("tags"))])
    return spaced(name, tags and f"({tags})")


def _alignment(given: object) -> str:
    if choices := records(given):
        return words(
            [each.get("special") or _alignment(each.get("alignment")) for each in choices], " or "
        )
    letters = [words(each) for each in items(given)]
    return (
        "any of several alignments"
        if letters[2:]
        else " ".join(_ALIGNMENTS.get(it, it) for it in letters)
    )


def _speeds(given: object) -> Iterator[str]:
    speeds = given if isinstance(given, dict) else {"walk": given}
    for way in ("walk", "burrow", "climb", "fly", "swim"):
        speed = speeds.get(way)
        feet = words(speed.get("number") if isinstance(speed, dict) else speed)
        if feet:
            said = f"{feet} ft." if feet.isdigit() else "as it walks" if speed is True else feet
            yield spaced(way, said, untagged(at(speed, "condition")))


def _defences(given: object, key: str) -> str:
    groups = [words([each for each in items(given) if isinstance(each, str)])]
    for each in records(given):
        said = (
            untagged(each.get("preNote")),
            _defences(each.get(key), key),
            untagged(each.get("note")),
        )
        groups.append(untagged(each.get("special")) or spaced(*said))
    return words(groups, "; ")


def _spellcasting(casting: Record) -> Iterator[str]:
    """As a printed stat block words it, which is how its spells are found."""

    def listing(label: str, spells: object) -> str:
        return f"{label}: {prose(spells, ', ')}."

    yield prose(casting.get("headerEntries"))
    shown = {key: each for key, each in casting.items() if key not in items(casting.get("hidden"))}
    for key, label in (("constant", "At will"), ("will", "At will"), ("ritual", "Rituals")):
        if shown.get(key):
            yield listing(label, shown[key])
    for key, period in _PERIODS.items():
        for times, spells in record(shown.get(key)).items():
            yield listing(
                f"{times.removesuffix('e')}/{period}{' each' * times.endswith('e')}", spells
            )
    for level, group in record(shown.get("spells")).items():
        ordinal, slots = slots_of(number(level)).partition("-")[0], number(at(group, "slots"))
        label = spaced(f"{ordinal} level", f"({slots} slots)" * bool(slots))
        yield listing(label if number(level) else "Cantrips (at will)", at(group, "spells"))
    yield prose(casting.get("footerEntries"))
