"""Checks, saves and Initiative: a d20 and a bonus from the sheet."""

from collections.abc import Sequence
from typing import cast

from gmdesk.base.names import pick
from gmdesk.engine.character import Character
from gmdesk.engine.rolls.parse import Name, Phrase, parse_terms, with_whole_names
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.rules import Options
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.words import ABILITIES, SKILLS


def sheet_of(one: Character) -> FifthSheet:
    return cast(FifthSheet, one.sheet)


def bonuses(sheet: FifthSheet) -> dict[str, int]:
    """Every roll that a sheet can make, by its whole name."""
    return {
        **{skill: sheet.skill(skill) for skill in SKILLS},
        **{ability: sheet.modifier(ability) for ability in ABILITIES},
        **{f"{ability} save": sheet.save(ability) for ability in ABILITIES},
    }


def pool(one: Character | None, phrase: Phrase, options: Options) -> Pool:
    own = bonuses(sheet_of(one)) if one else {}
    terms: list[Term] = []
    for term in parse_terms(phrase):
        if isinstance(term, Name):
            name = pick(term.text, {each: each for each in own}, "Skill, ability or save", term.at)
            terms += d20_pool(name, own[name]).terms
        else:
            terms.append(term)
    return Pool(tuple(terms))


def in_full(one: Character | None, phrase: Phrase) -> Phrase:
    own = {each: each for each in bonuses(sheet_of(one))} if one else {}
    return with_whole_names(
        parse_terms(phrase), lambda name: pick(name.text, own, "Skill, ability or save", name.at)
    )


def d20_pool(name: str, bonus: int, more: Sequence[Term] = ()) -> Pool:
    number = Term(str(abs(bonus)), sign=-1 if bonus < 0 else 1)
    return Pool((Term("d20", name, public_label=name), number, *more))


def save_pool(one: Character, ability: str) -> Pool:
    """A saving throw, with all that their conditions do to it."""
    return d20_pool(f"{ability} save", sheet_of(one).save(ability))


def initiative(one: Character) -> Pool:
    sheet = sheet_of(one)
    bonus = sheet.modifier("Dexterity") if sheet.initiative is None else sheet.initiative
    return d20_pool("Initiative", bonus)
