"""`level`, for a hero with a class."""

from typing import cast

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, ask_number
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import COUNT, HEROES, Talk
from gmdesk.commands.words import Words
from gmdesk.engine.moves.sheets import Restat, SetStats, amended
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.classes import CLASSES, TOP_LEVEL, improvements, usual_hit_points
from gmdesk.systems.fifth.sheet import FifthSheet


@Command(
    "The roster",
    "level WHO… [CLASS] N [hp N]",
    ("level tamsin fighter 3", "level tamsin 4", "level tamsin rogue 1 hp 40"),
    takes=(Slot.GROUP, tuple(CLASSES), Slot.NUMBER),
    clauses={"hp": (Slot.NUMBER,)},
    menu=(
        MenuEntry(
            187,
            "Gain a level",
            "level {}",
            (ask_number("Which level?", 20, " "),),
            lambda game, one: one.pc,
        ),
    ),
    talk=(Talk("level", ("level, level up",), (HEROES, COUNT), "reach, go up, to, now, hit"),),
)
def level(words: Words, host: Host) -> Plan:
    """Set a hero's level, with the slots and features that it brings. Their Hit Points change by
    the fixed figure for each level, unless `hp` gives the new maximum."""
    heroes = who.take_side(words.head, words.game)
    name = words.head.choice(CLASSES, "class") if words.head.tokens[1:] else ""
    new, points = words.head.number("a level", 0, TOP_LEVEL), words.clause("hp")
    if heroes[1:] and points is not None:
        raise Refusal("“hp” is for one hero. Give them their own line.")
    full = points.number("a number of Hit Points", 1, 9_999) if points is not None else 0
    stats = {hero.id: _stats(words, hero, name, new, full) for hero in heroes}
    changes = (
        Restat(it.id, amended(words.game.rules, it, stats[it.id])[1], stats[it.id]) for it in heroes
    )
    return Change(SetStats(tuple(changes), ""))


def _stats(words: Words, hero: Character, name: str, new: int, full: int) -> str:
    sheet = cast(FifthSheet, hero.sheet)
    if not name and len(sheet.classes) != 1:
        example = next(iter(sheet.classes), "fighter")
        raise Refusal(f"Name the class: level {who.handle(words.game, hero)} {example} 3")
    name = name or next(iter(sheet.classes))
    if new == (old := sheet.classes.get(name, 0)):
        raise Refusal(f"{hero.name} has {new} levels of {name} already.")
    levelled = replace(sheet, classes=sheet.classes | {name: new})
    before, after = (
        usual_hit_points(it.classes, sheet.modifier("Constitution")) for it in (sheet, levelled)
    )
    if before and levelled.proficiency != sheet.proficiency:
        words.warnings.append(
            "Written attacks, Skills and saves stay as they are. Change them with set."
        )
    if before and any(old < each <= new for each in improvements(name)):
        words.warnings.append(
            f"{hero.name} also chooses higher scores or a feat. Write those with set."
        )
    # Hit Points that were written before any class are already those of this level.
    return f"{name} {new} hp {full or max(sheet.hit_points + (after - before) * bool(before), 1)}"
