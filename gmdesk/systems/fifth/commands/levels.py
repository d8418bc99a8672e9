"""`level`, for a hero with a class."""

from typing import cast

from gmdesk.base.errors import Refusal
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, ask_number
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import COUNT, ONE, Talk
from gmdesk.commands.words import Words
from gmdesk.engine.moves.sheets import Restat, SetStats, amended
from gmdesk.systems.fifth.classes import CLASSES, TOP_LEVEL, usual_hit_points
from gmdesk.systems.fifth.sheet import FifthSheet


@Command(
    "The roster",
    "level WHO [CLASS] N [hp N]",
    ("level tamsin fighter 3", "level tamsin 4", "level tamsin rogue 1 hp 40"),
    takes=(Slot.WHO, tuple(CLASSES), Slot.NUMBER),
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
    talk=(Talk("level", ("level, level up",), (ONE, COUNT), "reach, go up, to, now, hit"),),
)
def level(words: Words, host: Host) -> Plan:
    """Set a hero's level, with the slots and features that it brings. Their Hit Points change by
    the fixed figure for each level, unless `hp` gives the new maximum."""
    hero = who.take_one(words.head, words.game, keep=1)
    sheet = cast(FifthSheet, hero.sheet)
    if words.head.tokens[1:]:
        name = words.head.choice(CLASSES, "class")
    elif len(sheet.classes) == 1:
        (name,) = sheet.classes
    else:
        example = next(iter(sheet.classes), "fighter")
        raise Refusal(f"Name the class: level {who.handle(words.game, hero)} {example} 3")
    new = words.head.number("a level", 0, TOP_LEVEL)
    if new == sheet.classes.get(name, 0):
        raise Refusal(f"{hero.name} has {new} levels of {name} already.")
    before, after = (
        usual_hit_points(it, sheet.modifier("Constitution"))
        for it in (sheet.classes, sheet.classes | {name: new})
    )
    points = words.clause("hp")
    full = points.number("a number of Hit Points", 1, 9_999) if points is not None else 0
    # Hit Points that were written before any class are already those of this level.
    stats = f"{name} {new} hp {full or max(sheet.hit_points + (after - before) * bool(before), 1)}"
    changed, parts = amended(words.game.rules, hero, stats)
    if before and cast(FifthSheet, changed).proficiency != sheet.proficiency:
        words.warnings.append(
            "Written attacks, Skills and saves stay as they are. Change them with set."
        )
    return Change(SetStats((Restat(hero.id, parts),), stats))
