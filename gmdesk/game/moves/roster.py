"""Who is at the table, and whom the players know of."""

import re
from collections.abc import Sequence
from functools import lru_cache

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves import queue
from gmdesk.game.state import Character
from gmdesk.rules.cortex.plot_points import starting_points
from gmdesk.sheets.sheet import Sheet

MOST_SEATED = 100
_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,4})")


@lru_cache(maxsize=1024)
def family(name: str) -> str:
    """`Guard 2` is one of the family `Guard`."""
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


@lru_cache(maxsize=1024)
def copy_number(name: str) -> int:
    """An unnumbered original counts as 1."""
    numbered = _NUMBERED.fullmatch(name)
    return int(numbered[2]) if numbered else 1


def seat(act: Act, sheet: Sheet, *, pc: bool, count: int = 1, hidden: bool = False) -> list[str]:
    """Seats copies of a sheet and gives their ids. A lone first copy goes unnumbered."""
    if len(act.game.characters) + count > MOST_SEATED:
        raise Refusal(f"The table seats at most {MOST_SEATED}. Make room with remove.")
    seated = []
    for _ in range(count):
        name, copy = _next_name(act, sheet, pc=pc, several=count > 1)
        # The entry's number keeps an id the same when `fix` plays the command again.
        stem = f"{act.number}."
        who = f"{stem}{sum(each.startswith(stem) for each in act.game.characters)}"
        points = starting_points(sheet, pc=pc) * act.game.rules.plot_points
        one = Character(who, name, sheet, pc, hidden=True, plot_points=points)
        act.emit(ev.Seated(who, one, fold(family(sheet.name)), copy))
        if not hidden:
            _appear(act, one, several=count > 1)
        seated.append(who)
    return seated


def _next_name(act: Act, sheet: Sheet, *, pc: bool, several: bool) -> tuple[str, int]:
    taken = {fold(one.name) for one in act.game.characters.values()}
    stem = family(sheet.name)
    used = act.game.copies.get(fold(stem), 0)
    own = copy_number(sheet.name)
    # A PC who is seated again is the same person, not a second copy.
    if not several and (pc or own > used) and fold(sheet.name) not in taken:
        return sheet.name, own
    number = used + 1
    while fold(f"{stem} {number}") in taken:
        number += 1
    return f"{stem} {number}", number


def _appear(act: Act, one: Character, *, several: bool) -> None:
    if one.known_as or one.pc:
        act.emit(ev.Appeared(one.id, one.known_as or one.name))
        return
    stem = family(one.name)
    copy = act.game.copies_seen.get(fold(stem), 0) + 1
    known_as = f"{stem} {copy}" if several or copy > 1 else stem
    kin = sum(family(each.name) == stem for each in act.game.characters.values())
    if copy == kin == 1 and one.name == one.sheet.name:
        # The number in Unit 7 is part of the name, and hints at no hidden copies.
        known_as, copy = one.name, copy_number(one.name)
    act.emit(ev.Appeared(one.id, known_as, fold(stem), copy))


def reveal(act: Act, revealed: Sequence[str]) -> None:
    """Shows the hidden, and lets the players' view catch up with secret damage."""
    ones = [act[who] for who in revealed]
    if not any(one.hidden or one.appears for one in ones):
        raise Refusal(f"The players can see {ones[0].name if len(ones) == 1 else 'them'} already.")
    families = [family(one.name) for one in ones if one.hidden and not one.known_as]
    for one in ones:
        if one.hidden:
            _appear(act, one, several=families.count(family(one.name)) > 1)
        if one.appears:
            act.emit(ev.Concealed(one.id, None))


def hide(act: Act, hiding: Sequence[str]) -> None:
    ones = [act[who] for who in hiding]
    if all(one.hidden for one in ones):
        raise Refusal(f"{f'{ones[0].name} is' if len(ones) == 1 else 'They are'} hidden already.")
    for one in ones:
        if not one.hidden:
            act.emit(ev.Hid(one.id))


def remove(act: Act, leaving: Sequence[str]) -> None:
    if fighting := [who for who in leaving if act.game.fighting(who)]:
        queue.leave(act, fighting)
    for who in leaving:
        act.emit(ev.Removed(who))


def change_sheet(act: Act, who: str, sheet: Sheet) -> None:
    """Damage, Plot Points and effects stay as they are. A copy keeps its number."""
    one = act[who]
    name, known_as = one.name, one.known_as
    if sheet.name != one.sheet.name:
        name = sheet.name
        others = (each.name for each in act.game.characters.values() if each.id != who)
        if fold(name) in map(fold, others):
            raise Refusal(f"Someone called {name} is at the table already.")
        known_as = "" if one.hidden else name
    act.emit(ev.SheetChanged(who, name, known_as, sheet))
