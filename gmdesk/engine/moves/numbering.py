"""Numbering copies. Whoever is on view has one name, and it betrays nobody who is hidden.

The players' names come first, and count only those whom they have seen. The GM's follow, so a
hidden copy gives up its number to one that is seen before it.
"""

from itertools import count

from gmdesk.base.text import fold
from gmdesk.engine.history import events as ev
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.state.character import Character, copy_number, family


def appear(tx: Transaction, character: Character, *, several: bool) -> None:
    """`several` says that others of their kind come on view with them."""
    met = None if character.first_met else tx.game.here_and_now
    if character.known_as or character.pc:
        tx.emit(ev.Appeared(character.id, character.known_as or character.name, met=met))
        return
    stem, own = family(character.sheet.name), copy_number(character.sheet.name)
    seen = tx.game.copies_seen.get(fold(stem), 0) or int(_is_known(tx, stem))
    name, number = character.sheet.name, own
    if name == stem:
        keeps_name = not several and not seen
    else:
        # The number of Unit 7 is a part of its name, unless it hints at a hidden Unit 6.
        keeps_name = not _is_known(tx, name) and not any(
            not each.known_as and family(each.name) == stem and copy_number(each.sheet.name) < own
            for each in tx.game.npcs
        )
    if not keeps_name:
        number = next(n for n in count(seen + 1) if not _is_known(tx, f"{stem} {n}"))
        name = f"{stem} {number}"
    tx.emit(ev.Appeared(character.id, name, fold(stem), max(number, seen), met))


def _is_known(tx: Transaction, name: str) -> bool:
    """Whether the players have this name for someone, or will have for a PC."""
    people = [*tx.game.characters.values()]
    if gone := tx.campaign.off_stage(name):
        people.append(gone.character)
    known = (each.known_as or (each.name if each.pc else "") for each in people)
    return fold(name) in map(fold, known)


def follow_the_players(tx: Transaction) -> None:
    """Gives everyone the name that the players have for them. It ends every command."""
    people = tx.game.characters.values()
    if not (astray := [each for each in people if each.known_as and each.known_as != each.name]):
        return
    names: dict[str, tuple[Character, str]] = {}
    for character in astray:
        holder = tx.named(character.known_as)
        in_use = holder and holder.id != character.id and holder.known_as == holder.name
        if in_use or fold(character.known_as) in names:
            # A save of format 2 may have two whom the players know alike.
            if not character.hidden:
                tx.emit(ev.Appeared(character.id, character.name))
        else:
            names[fold(character.known_as)] = character, character.known_as
    moving = {character.id for character, _ in names.values()}
    displaced = [each for key in names if (each := tx.named(key)) and each.id not in moving]
    for character in sorted(displaced, key=lambda each: copy_number(each.name)):
        stem = family(character.name)
        for number in count(tx.game.copies_seen.get(fold(stem), 1) + 1):
            name = f"{stem} {number}"
            holder = tx.named(name)
            if fold(name) not in names and (holder is None or holder.id in moving):
                names[fold(name)] = character, name
                break
    if names:
        changes = (
            ev.NewName(character.id, character.name, name) for character, name in names.values()
        )
        tx.emit(ev.Renumbered(tuple(changes)))
