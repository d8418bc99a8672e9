"""The XML of Fight Club and Game Master."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers.expat import ErrorString

from gmdesk.base.errors import Refusal
from gmdesk.base.progress import counted_off
from gmdesk.base.text import listed, shortened
from gmdesk.engine.sheets.sheet import Card
from gmdesk.statblock.findings import Problem
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.statblock.block import Block, Section, as_mythic
from gmdesk.systems.fifth.statblock.entries.prose import ATTACK
from gmdesk.systems.fifth.statblock.files import cards
from gmdesk.systems.fifth.statblock.files.hero import Hero
from gmdesk.systems.fifth.statblock.files.limits import CUT_OFF, MAX_RECORDS, check_count
from gmdesk.systems.fifth.statblock.files.records import add_entry, add_stat, number, size_of, words
from gmdesk.systems.fifth.statblock.labels import split_stats
from gmdesk.systems.fifth.statblock.wording import plain
from gmdesk.systems.fifth.words import ABILITIES

_OPENING = re.compile(
    r"<(monster|npc|pc|spell|item|class|race|background|feat)(?: [^<>]{0,200})?(?<!/)>"
)
_STATS = {
    "type": "Type",
    "alignment": "Alignment",
    "ac": "Armor Class",
    "speed": "Speed",
    **{each[:3].lower(): each for each in ABILITIES},
    "save": "Saving Throws",
    "vulnerable": "Damage Vulnerabilities",
    "resist": "Damage Resistances",
    "immune": "Damage Immunities",
    "conditionImmune": "Condition Immunities",
    "senses": "Senses",
    "passive": "Passive Perception",
    "languages": "Languages",
    "cr": "Challenge",
    "init": "Initiative",
}
_SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus action",
    "reaction": "reaction",
    "legendary": "legendary action",
}
_OPENS_NOTES = re.compile(r"(?i)lair actions|regional effects")
_MAX_NAME_WORDS = 9
_RETURNS = {"SHORT": "1/Short Rest", "LONG": "1/Long Rest"}


def blocks_in_xml(text: str) -> Iterator[Block | Card | Problem]:
    """Each record is parsed alone, so that a fault in one costs no other. None can then define an
    entity, either."""
    try:
        found = _records(text)
    except Refusal as refusal:
        yield Problem(1, str(refusal), error=True)
        return
    others: dict[str, None] = {}
    for line, tag, written in counted_off(found, 0, 2):
        try:
            if tag in ("monster", "npc", "pc"):
                yield _creature(fromstring(written), line)
            elif tag == "spell" and not re.search("<(?:level|text)>", written):
                others["a <spell> that only lists classes"] = None
            elif tag in ("spell", "item"):
                yield (_spell if tag == "spell" else _item)(fromstring(written))
            else:
                others[f"<{tag}>"] = None
        except ParseError as error:
            why = f"Its XML cannot be read: {ErrorString(error.code)}."
            yield Problem(
                line + error.position[0] - 1, f"{_name_in(written)} is left out. {why}", True
            )
        except Refusal as refusal:
            yield Problem(line, f"{_name_in(written)} is left out. {refusal}", True)
    if others:
        yield Problem(
            1, f"Only creatures, spells and items are read, and not {listed(list(others))}."
        )
    if "<compendium" in text and "</compendium>" not in text:
        yield Problem(text.count("\n") + 1, CUT_OFF, error=True)
    if not found:
        yield Problem(
            1, "This XML has no <monster>, <spell> or <item>, as a Fight Club compendium has.", True
        )


def _records(text: str) -> list[tuple[int, str, str]]:
    if "<!ENTITY" in text:
        raise Refusal("The XML defines entities, which are not read. Take out its <!DOCTYPE …>.")
    check_count(text.count("<"))
    first, *after_comments = text.split("<!--")
    pieces = (each.partition("-->") for each in after_comments)
    text = first + "".join("\n" * comment.count("\n") + rest for comment, _, rest in pieces)
    found: list[tuple[int, str, str]] = []
    at, counted, line = 0, 0, 1
    while opening := _OPENING.search(text, at):
        line, counted = line + text.count("\n", counted, opening.start()), opening.start()
        # One that is never closed ends where the next of its kind begins.
        end = re.compile(rf"</{opening[1]}>|(?=<{opening[1]}[ >])|\Z").search(text, opening.end())
        at = end.end() if end else len(text)
        found.append((line, opening[1], text[opening.start() : at]))
        check_count(len(found), MAX_RECORDS, "records")
    return found


def _name_in(written: str) -> str:
    found = re.search(r"<name>([^<>]+)", written)
    return shortened(words(found[1])) if found else "A record"


def _all(element: Element, tag: str) -> list[str]:
    return [
        said
        for each in element.findall(tag)
        for it in (each.text or "").split("\n")
        if (said := words(it))
    ]


def _one(element: Element, tag: str) -> str:
    return ", ".join(_all(element, tag))


def _creature(element: Element, line: int) -> Block:
    if element.find("character") is not None:
        raise Refusal(
            "Fight Club keeps a player’s character in its own way, with none of the final figures."
            " Export it for Game Master, or fill in a PDF sheet."
        )
    name = _one(element, "name")
    # In Game Master a character's name is its race and class, and its label is its name.
    block = (Hero if element.tag == "pc" else Block)(_one(element, "label") or name, line)
    if isinstance(block, Hero) and _one(element, "label"):
        block.take_written_classes(name, _one(element, "level"))
    add_stat(block, "Size", size_of(_one(element, "size")))
    if points := re.sub(r"^[0-9]+/", "", _one(element, "hp")):
        add_stat(block, "Hit Points", points)
    for tag, label in _STATS.items():
        add_stat(block, label, _one(element, tag))
    if noughts := [each for each in ABILITIES if _one(element, each[:3].lower()) == "0"]:
        block.warn(f"A score of 0 is taken as a modifier of +0, for {listed(noughts)}.")
    for label, value in split_stats(_one(element, "skill")):
        add_stat(block, label or "Skills", value)
    _take_entries(block, element)
    if not any("spellcasting" in each.heading.lower() for each in block.entries):
        add_stat(block, "Spells Known", _one(element, "spells"))
        add_stat(block, "Spell Slots", _one(element, "slots").partition(",")[2].strip(" ,"))
    block.notes += _all(element, "description")
    return block


def _take_entries(block: Block, element: Element) -> None:
    """A legendary action with no text heads those that follow it."""
    under = ""
    for entry in (each for each in element if each.tag in _SECTIONS):
        heading, lines, section = _one(entry, "name"), _all(entry, "text"), _SECTIONS[entry.tag]
        if entry.tag == "legendary" and (
            _OPENS_NOTES.fullmatch(heading) or "Mythic Actions" in heading
        ):
            under = heading
        is_of_lair = entry.get("category") == "lair" or (
            entry.tag == "legendary" and _OPENS_NOTES.fullmatch(under)
        )
        if not lines and heading.count(" ") > _MAX_NAME_WORDS:
            heading, lines = "", [heading]  # Some put a whole sentence where a name goes.
        if is_of_lair or (heading and heading in ("Source", under)):
            said = [each.lstrip("• ") for each in lines]
            block.notes += (
                [heading, *said]
                if heading == under or not (heading and said)
                else [f"{heading}. {' '.join(said)}"]
            )
            continue
        if "(bonus action)" in heading.lower():
            heading, section = re.sub(r"(?i) ?\(bonus action\)", "", heading), "bonus action"
        returns = _one(entry, "recharge").upper()
        limit = _RETURNS.get(returns) or re.sub("^D(?=[1-6]$)", "Recharge ", returns)
        heading = spaced(heading, f"({limit})" * bool(limit and "(" not in heading))
        text = (
            _with_figures(" ".join(lines), _one(entry, "attack"))
            if section != "trait"
            else " ".join(lines)
        )
        add_entry(
            block,
            section,
            as_mythic(heading) if under and heading and entry.tag == "legendary" else heading,
            text,
        )


def _with_figures(text: str, roll: str) -> str:
    """The `roll` is the app's button, `Bite|+4|1d6+2`, which serves where the prose has no
    figures."""
    found = re.fullmatch(r"[^|]*\|\+?(-?[0-9]{1,2})\|([0-9d+ -]+)", roll)
    if not found or ATTACK.search(plain(text)) or re.search("DC ?[0-9]", text):
        return text
    return f"{int(found[1]):+} {found[2]}; {text}".rstrip("; ")


def _spell(element: Element) -> Card:
    facts = {each: _one(element, each) for each in ("time", "range", "components", "duration")}
    return cards.spell_card(
        _one(element, "name"),
        number(_one(element, "level"), -1),
        "\n".join(_all(element, "text")),
        school=cards.school_of(_one(element, "school").replace("EV", "V")),
        **facts,
    )


def _item(element: Element) -> Card:
    plus = re.search(r"(?:weapon|melee|ranged) attacks \+([0-9])", _one(element, "modifier"))
    codes = re.split("[, ]+", _one(element, "property"))
    figures = cards.coded_weapon(
        _one(element, "dmg1"),
        _one(element, "dmgType"),
        int(plus[1]) if plus else 0,
        _one(element, "type"),
        codes,
    )
    is_magic = _one(element, "magic").lower() in ("1", "yes")
    facts = [_one(element, "rarity"), _one(element, "detail"), "magical" * is_magic]
    return cards.item_card(_one(element, "name"), facts, "\n".join(_all(element, "text")), figures)
