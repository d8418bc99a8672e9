"""Spells and items as cards: their whole text, and as much of it as can be played."""

import re
from collections.abc import Iterator, Sequence

from gmdesk.base.errors import Refusal
from gmdesk.engine.sheets.damage import DamagePart
from gmdesk.engine.sheets.sheet import Card
from gmdesk.statblock.limits import check_name
from gmdesk.statblock.spelling import LONGEST_NAME
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.powers.checking import check
from gmdesk.systems.fifth.powers.power import from_one_line
from gmdesk.systems.fifth.sheet import ForcedSave, SheetAction
from gmdesk.systems.fifth.statblock.entries.prose import read_prose
from gmdesk.systems.fifth.statblock.files.hero import srd_name, thing_name
from gmdesk.systems.fifth.statblock.wording import DAMAGE_TYPE, count_of, plain
from gmdesk.systems.fifth.words import DAMAGE_TYPES, POINTER

ATTUNED = "requires attunement"
_SCHOOLS = (
    *("abjuration", "conjuration", "divination", "enchantment"),
    *("evocation", "illusion", "necromancy", "transmutation"),
)
_TYPE_CODES = {"force": "O", "poison": "I", "psychic": "Y"}
"""Each other type of damage goes by its first letter."""
_LONGEST_READ = 5_000
_MODIFIER = "997"
"""Stands for the caster's while the prose is read, since a stat block's has only figures."""
_AS_A_CREATURES = tuple(
    (re.compile(pattern, re.IGNORECASE), said)
    for pattern, said in (
        (r" ?(?:\+|plus) your spellcasting (?:ability )?modifier", f" + {_MODIFIER}"),
        (rf"({DAMAGE_TYPE} damage) equal to ([0-9]+d[0-9]+(?: \+ [0-9]+)?)", r"\2 \1"),
        (
            r"\bmake an? (melee|ranged) spell attack[^.]*\.([^.]*\.)?? (?:on a hit|if it hits),"
            r" (?:the|a|that) (?:target|creature) takes ",
            r"\1 Spell Attack: +0 to hit. Hit: ",
        ),
        (r"\b(?:must )?(makes?|succeeds? on) an? (?=\w+ saving throw)", r"must \1 a DC 10 "),
        (r"(?<=saving throw),? or (?:it|they) takes? ", " or take "),
        (r"\bmust (make|succeed)s\b", r"must \1"),
    )
)
_HEALS = re.compile(
    r"(?i)\bregains? (?:a number of )?(?:hit points equal to (?P<dice>[0-9]+d[0-9]+(?: \+ [0-9]+)?)"
    r"|(?P<first>[0-9]+(?:d[0-9]+)?(?: \+ [0-9]+)?) hit points)(?=\.)"
)
_GROWS = re.compile(
    r"(?i)(?:damage|healing)[^.]{0,40}? increases? by (?P<count>[0-9])d(?P<sides>[0-9]{1,2})"
    r" (?:for (?P<every>each|every(?: two)?) (?:spell )?(?:slot )?levels?|when you reach)"
)
_HIGHER = re.compile(r"(?i)at higher levels|higher-level spell slot|cantrip upgrade")
_SEVERAL = re.compile(r"(?i)spell attack for each|(?:separate|an) attack roll for each")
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
    return Card(name=name, kind="item", facts=_listed(facts), plays=weapon, notes=text)


def weapon(dice: str, type_: str, bonus: int, *, is_ranged: bool, properties: str) -> str:
    """Its figures, apart from any wielder. Empty if they cannot be rolled."""
    if not re.fullmatch("[1-9]d[1-9][0-9]?", dice) or type_.lower() not in DAMAGE_TYPES:
        return ""
    reach = reach_of(is_ranged=is_ranged, properties=properties)
    finesse = " finesse" * ("finesse" in properties.lower())
    return f"{dice}{f'+{bonus}' * (0 < bonus < 10)} {type_.lower()} {reach}{finesse}"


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
    try:
        if steps := spell_steps(text):
            is_flat = re.search("increases? by [0-9]d", text) and "*" not in steps
            by_hand = "Add any dice for a higher level yourself. " * bool(is_flat)
            plays = f"{facts} // does: {steps} // ruling: {by_hand}The rest {pointer}"
            check(from_one_line(name, plays))
            return plays
    except Refusal:
        pass  # Dice that cannot be rolled leave it unplayed, like any words that are not read.
    return f"{facts} // ruling: What it does {pointer}"


def spell_steps(text: str) -> str:
    """Its attack, its save or its healing, with what a higher slot or level adds to the dice."""
    whole = " ".join(plain(text[:_LONGEST_READ]).split())
    prose = _HIGHER.split(whole)[0]
    if _SEVERAL.search(whole):
        return ""
    for pattern, said in _AS_A_CREATURES:
        prose = pattern.sub(said, prose)
    action = read_prose(SheetAction(name="", text=prose))[0]
    steps = "; ".join(_steps(action))
    if not steps and (heals := _HEALS.search(prose)):
        steps = f"heals {(heals['dice'] or heals['first']).replace(' ', '')}"
    return _grown(steps, whole).replace(f"+{_MODIFIER}", "+{mod}")


def _steps(action: SheetAction) -> Iterator[str]:
    if action.to_hit is not None and action.damage:
        yield f"attack {action.reach.split()[0]}: {_damage(action.damage)}"
    if (save := action.save) and (results := "; ".join(_results(save))):
        yield f"save {save.ability[:3].lower()}: {results}"


def _results(save: ForcedSave) -> Iterator[str]:
    if save.damage:
        yield _damage(save.damage) + " half" * save.half
    lasts = f"until {save.until}" if save.until else f"for {save.rounds}" * bool(save.rounds)
    again = "repeats" * save.repeats
    yield from (spaced("effect", each, lasts, again) for each in save.conditions)


def _damage(parts: Sequence[DamagePart]) -> str:
    return " + ".join(spaced(each.dice, each.type) for each in parts)


def _grown(steps: str, text: str) -> str:
    grows = _GROWS.search(text)
    dice = list(re.finditer(rf"\b([0-9]+)d{grows['sides']}\b", steps)) if grows else []
    if not grows or len(dice) != 1:
        return steps
    times = "(tier-1)" if not grows["every"] else "(up/2)" if "two" in grows["every"] else "up"
    count = f"{{{dice[0][1]}+{grows['count']}*{times}}}"
    return steps[: dice[0].start()] + count + steps[dice[0].end(1) :]
