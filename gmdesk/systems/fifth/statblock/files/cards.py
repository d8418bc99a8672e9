"""Spells and items as cards: their whole text, and as much of it as can be played."""

import re
from collections.abc import Sequence
from contextlib import suppress

from gmdesk.base.errors import Refusal
from gmdesk.engine.sheets.sheet import Card
from gmdesk.statblock.limits import check_name
from gmdesk.statblock.spelling import LONGEST_NAME
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.powers.checking import check
from gmdesk.systems.fifth.powers.power import from_one_line
from gmdesk.systems.fifth.statblock.files.hero import srd_name, thing_name
from gmdesk.systems.fifth.statblock.files.spell_prose import spell_lines
from gmdesk.systems.fifth.statblock.wording import count_of
from gmdesk.systems.fifth.words import DAMAGE_TYPES, POINTER

ATTUNED = "requires attunement"
_SCHOOLS = (
    *("abjuration", "conjuration", "divination", "enchantment"),
    *("evocation", "illusion", "necromancy", "transmutation"),
)
_TYPE_CODES = {"force": "O", "poison": "I", "psychic": "Y"}
"""Each other type of damage goes by its first letter."""
_MAGIC = re.compile(
    r"(?i)\b(?:uncommon|rare|legendary|artifact|attunement|major|minor|magic(?:al)?)\b"
)
_BONUS = re.compile(
    r"(?:^|\. |\n)(?!While|When|If)[^.\n]{0,150}?"
    r"\+([1-3]) bonus to attack(?: rolls)? and damage rolls"
)
_LASTS = re.compile(r"(?i)\b([0-9]{1,3}|one) (round|minute|hour|day)")


def spell_card(name: str, level: int, text: str, **facts: str) -> Card:
    """The `facts` are in words: its `school`, `time`, `range`, `components` and `duration`."""
    check_name(name := name if len(name) <= LONGEST_NAME else name.partition(" (")[0])
    if not 0 <= level <= 9:
        raise Refusal("A spell needs a level from 0 to 9.")
    rank = f"level {level}" if level else "cantrip"
    said = [spaced(rank.capitalize(), facts.pop("school", "").lower()), *facts.values()]
    known = srd_name(name, "spells")
    plays = "" if known else _power(name, rank, text, facts["time"], facts["duration"])
    return Card(name=name, kind="spell", facts=_listed(said), plays=plays, notes=text)


def item_card(name: str, facts: Sequence[str], text: str, weapon: str = "") -> Card:
    check_name(name := thing_name(name))
    dice, _, rest = weapon.partition(" ")
    if weapon and "+" not in dice and (bonus := _BONUS.search(text)):
        dice += f"+{bonus[1]}"
    is_magic = "+" in dice or _MAGIC.search(_listed(facts)) or "magic weapon" in text
    plays = weapon and spaced(dice, rest, "magical" * bool(is_magic))
    return Card(name=name, kind="item", facts=_listed(facts), plays=plays, notes=text)


def weapon(
    dice: str, type_: str, bonus: int, *, is_ranged: bool, properties: str, more: str = ""
) -> str:
    """Its figures, apart from any wielder. Empty if they cannot be rolled. `more` is such as
    ` plus 1d6 cold`."""
    if not re.fullmatch("[1-9]d[1-9][0-9]?", dice) or type_.lower() not in DAMAGE_TYPES:
        return ""
    reach = reach_of(is_ranged=is_ranged, properties=properties)
    finesse = " finesse" * ("finesse" in properties.lower())
    return f"{dice}{f'+{bonus}' * (0 < bonus < 10)} {type_.lower()}{more} {reach}{finesse}"


def coded_weapon(dice: str, type_: str, bonus: int, kind: str, codes: Sequence[str]) -> str:
    """In the letters that 5etools and Fight Club share."""
    named = next(
        (each for each in DAMAGE_TYPES if type_ == _TYPE_CODES.get(each, each[0].upper())), ""
    )
    properties = f"{'finesse' * ('F' in codes)} {'thrown' * ('T' in codes)}"
    return weapon(dice, named, bonus, is_ranged=kind == "R", properties=properties)


def school_of(code: str) -> str:
    """By its letter, or the start of its name."""
    code = {"v": "ev", "trs": "t"}.get(code.lower(), code.lower())
    return next((each for each in _SCHOOLS if code and each.startswith(code)), code)


def with_materials(components: Sequence[str], materials: str) -> str:
    return spaced(", ".join(components), materials and f"({materials})")


def reach_of(*, is_ranged: bool, properties: str) -> str:
    is_thrown = "thrown" in properties.lower()
    return "ranged" if is_ranged else "melee or ranged" if is_thrown else "melee"


def _listed(facts: Sequence[str]) -> str:
    return " · ".join(filter(None, facts))


def _power(name: str, rank: str, text: str, time: str, duration: str) -> str:
    """Whatever its prose says, it can be cast, takes its slot and holds its concentration."""
    timing = re.match(r"(?:1 )?(bonus|reaction|action)", time.lower())
    takes = timing[1].replace("bonus", "bonus action") if timing else "takes a while"
    lasts = _LASTS.search(duration)
    span = lasts and f"lasts {count_of(lasts[1])}{lasts[2][0].lower().replace('r', '')}"
    holds = "concentration" * ("concentration" in duration.lower())
    facts = ", ".join(filter(None, (rank, takes, span, holds)))
    pointer = f"{POINTER} {name.lower()}"
    # Dice that cannot be rolled leave it unplayed, like any words that are not read.
    with suppress(Refusal):
        if lines := spell_lines(name, text, lasts=bool(lasts or holds)):
            is_own = lines.get("does", "").startswith("effect ")
            lines["unplayed"] = spaced(lines.get("unplayed", ""), f"The rest {pointer}")
            said = (f"{key}: {each}" for key, each in lines.items())
            check(
                from_one_line(name, plays := " // ".join([facts + ", range self" * is_own, *said]))
            )
            return plays
    return f"{facts} // ruling: What it does {pointer}"
