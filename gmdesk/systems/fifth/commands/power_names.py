"""Naming a spell or a feature in a line."""

from collections.abc import Collection

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick, starting
from gmdesk.base.text import fold
from gmdesk.commands.host import Host
from gmdesk.commands.words import Run, Words
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.systems.fifth.powers.books import Book, book, own_book, spell_named
from gmdesk.systems.fifth.powers.casting import spell_list
from gmdesk.systems.fifth.powers.checking import Unplayable, check
from gmdesk.systems.fifth.powers.power import Power, from_one_line
from gmdesk.systems.fifth.sheet import sheet_of

_MAX_WORDS = 6


def own_spells(host: Host) -> Book | None:
    path = host.library.own_file
    return own_book(path.parent if path else None)


def spell_called(game: Game, host: Host, name: str, caster: Character | None) -> Power | None:
    """By its whole name. The GM may have edited their file, so one of theirs is checked again."""
    own = own_spells(host)
    power = spell_named(name, _edition(game, caster), own)
    if power and own and own[name]:
        check_own(own, power)
    card = None if power else host.library.card("spell", name)
    return from_one_line(card.name, card.plays) if card and card.plays else power


def _edition(game: Game, caster: Character | None) -> str:
    edition = game.rules.setting("edition")
    return sheet_of(caster).edition_of_spells(edition) if caster else edition


def check_own(own: Book, power: Power) -> None:
    try:
        if power.level is None:
            raise Refusal("Its first line needs “cantrip”, or a level such as “level 3”.")
        check(power)
    except Refusal as refusal:
        key = refusal.key if isinstance(refusal, Unplayable) else ""
        place = f"{own.source}, line {own.line_of(power.name, key)}"
        raise Refusal(f"{place}: {power.name} cannot be read. {refusal}") from refusal


def count_of_name(run: Run, names: Collection[str]) -> int:
    """How many of the next words are the most that start one of the names."""
    found = names
    for count, _ in enumerate(run.tokens[:_MAX_WORDS]):
        typed = " ".join(each.text for each in run.tokens[: count + 1]).replace("’", "'")
        if not (found := starting(typed, found)):
            return count
    return min(len(run.tokens), _MAX_WORDS)


def take_name(run: Run, names: Collection[str], what: str, likely: Collection[str] = ()) -> str:
    """Where the words fit several, one of the `likely` is meant."""
    if not run:
        raise run.missing(f"a {what}")
    count, at = count_of_name(run, names), run.tokens[0].at
    starts = [
        " ".join(it.text for it in run.tokens[:n]).replace("’", "'") for n in range(count, 0, -1)
    ]
    # In `shield o` the last word is someone's name, though Shield of Faith starts so too.
    whole = next((it for it in starts if fold(it) in map(fold, matching(it, names))), "")
    is_cut = whole and whole != starts[0] and len(starts[0].split()[-1]) < 2
    typed = whole if is_cut else starts[0] if starts else " ".join(it.text for it in run.tokens[:2])
    found = matching(typed, names)
    own = [each for each in found if fold(each) in map(fold, likely)]
    name = (
        own[0]
        if len(own) == 1
        else pick(typed, {each: each for each in found or names}, f"{what} called", at)
    )
    run.tokens = run.tokens[starts[::-1].index(typed) + 1 :]
    return name


def spell_names(game: Game, host: Host, caster: Character | None) -> list[str]:
    own, srd = own_spells(host), book(_edition(game, caster), "spells")
    listed = [each.name for each in spell_list(sheet_of(caster))] if caster else []
    listed += sheet_of(caster).spells if caster else ()
    cards = host.library.cards("spell")
    others = *listed, *(cards.names if cards else ()), *(own.names if own else ())
    known = {fold(each): each for each in others}
    return [*srd.names, *(name for key, name in known.items() if not srd.has(key))]


def take_spell(words: Words, host: Host, caster: Character) -> Power:
    sheet, at = sheet_of(caster), words.head.tokens[0].at if words.head else None
    likely = [*sheet.spells, *(each.name for each in spell_list(sheet))]
    name = take_name(words.head, spell_names(words.game, host, caster), "spell", likely)
    if not (power := spell_called(words.game, host, name, caster)):
        where = "Add a file that has it, such as their own from Beyond or Foundry, or write one"
        raise Refusal(f"gmdesk has no {name}. {where}: library add FILE", at)
    return power
