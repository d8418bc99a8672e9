"""A spreadsheet's row as a block."""

import re

from gmdesk.base.text import shortened
from gmdesk.statblock.findings import Problem, Unclaimed, needs_message
from gmdesk.statblock.spreadsheet import ONLY_NOTES, Row, no_stat
from gmdesk.systems.fifth.statblock.block import Block
from gmdesk.systems.fifth.statblock.files.hero import COINS, Hero
from gmdesk.systems.fifth.statblock.files.records import add_stat, number, words
from gmdesk.systems.fifth.statblock.labels import label_named, split_stats
from gmdesk.systems.fifth.statblock.page.text import NEEDS
from gmdesk.systems.fifth.words import ABILITIES

_HEADINGS = {
    **dict.fromkeys(
        ("health", "hitpoints", "maxhp", "hpmax", "max health", "max hit points", "maximum hp"),
        "Hit Points",
    ),
    **dict.fromkeys(("armor", "armour", "armorclass", "armourclass"), "Armor Class"),
    **dict.fromkeys(("race", "species"), "Race"),
    **dict.fromkeys(("pp", "passive wisdom"), "Passive Perception"),
    "spells": "Spells Known",
    "features": "Class Features",
}
_BEST_MODIFIER = 7


def from_row(row: Row) -> Block | Problem:
    hero = Hero(words(row.name), 1, is_hero=False)
    cells = [(heading, _plain(heading), words(cell)) for heading, cell in row.cells]
    level = next((cell for _, key, cell in cells if key in ("level", "lvl")), "")
    has_class = any(key == "class" for _, key, _ in cells)
    scores = [cell for _, key, cell in cells if label_named(key) in ABILITIES]
    are_small = all(each[0] == "+" or number(each, 99) <= _BEST_MODIFIER for each in scores)
    for heading, key, cell in cells:
        label = _HEADINGS.get(key) or label_named(key)
        if key == "class" or label == "Class Levels":
            hero.take_written_classes(cell, level)
        elif label == "Skills":
            for skill, bonus in split_stats(cell):
                add_stat(hero, skill or label, bonus)
        elif label in ABILITIES and re.fullmatch("[1-7]", cell) and are_small:
            # A spreadsheet drops the plus sign of a modifier.
            if scores[2:] or any(each[0] in "+-0" for each in scores):
                add_stat(hero, label, f"+{cell}")
            else:
                hero.ask(label, f"“{cell}” could be a score or a modifier.")
        elif label == "Perception" and re.fullmatch("[1-3][0-9]", cell):
            add_stat(hero, "Passive Perception", cell)
            hero.warn(f"{cell} is taken as passive Perception. For a bonus, write +{cell}.")
        elif label:
            add_stat(hero, label, cell)
        elif key in (*COINS, *COINS.values()):
            hero.take_written_coins(COINS.get(key, key), cell)
        elif re.fullmatch(r"(?:attack|weapon|action)s?(?: [0-9])?", key):
            _take_attacks(hero, cell)
        elif not (key in ("level", "lvl") and has_class):
            hero.note(heading, cell)
            if key not in ONLY_NOTES:
                hero.warn(no_stat(heading))
    lacks = [
        it for it in ("Armor Class", "Hit Points") if all(it != stat.label for stat in hero.stats)
    ]
    if lacks[1:] and (not hero.stats or any(re.match(r"[dD][0-9]", cell) for _, _, cell in cells)):
        return Problem(1, needs_message(NEEDS), True, Unclaimed(row.name, 1, NEEDS))
    for label in lacks:
        hero.ask(label)
    return hero


def _plain(heading: str) -> str:
    """`Dex Score` and `Init. bonus` are Dex and Init."""
    return (
        re.sub(r" (?:score|bonus)$|[.()]", "", heading.lower().replace("-", " "))
        .replace("init mod", "init")
        .strip()
    )


def _take_attacks(hero: Hero, cell: str) -> None:
    for each in map(str.strip, cell.split(";")):
        if not hero.take_attack_in_words(each):
            hero.note("Attack", each)
            hero.warn(
                f"“{shortened(each)}” is kept in the notes. An attack goes: Axe +5 1d8+3 slashing"
            )
