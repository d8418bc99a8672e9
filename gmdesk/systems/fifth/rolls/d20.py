"""Checks, saves and Initiative: a d20, a bonus from the sheet, and whatever changes those."""

import re
from collections.abc import Iterable, Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import Phrase, fold, shortened
from gmdesk.base.values import replace
from gmdesk.engine.actions.combat import DAMAGE
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.parse import Name, number_in, parse_terms, with_whole_names, within_limits
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.effect_rolls import with_effects
from gmdesk.systems.fifth.powers import standing
from gmdesk.systems.fifth.powers.standing import facing, has_rule, most_of
from gmdesk.systems.fifth.rolls import advantage
from gmdesk.systems.fifth.rolls.advantage import RULED, Advantage
from gmdesk.systems.fifth.sheet import FifthSheet, sheet_of
from gmdesk.systems.fifth.words import (
    ABILITIES,
    ADVANTAGE,
    CONDITIONS,
    COVER,
    DAMAGE_TYPES,
    DISADVANTAGE,
    INSPIRED,
    SKILLS,
)

LEVELS = {
    "Very easy": 5,
    "Easy": 10,
    "Medium": 15,
    "Hard": 20,
    "Very hard": 25,
    "Nearly impossible": 30,
}
INITIATIVE = "Initiative"
SAVES = {f"{ability} save": ability for ability in ABILITIES}
ROLLS = (*SKILLS, *ABILITIES, *SAVES, INITIATIVE)

# What an effect's modifier may land on, besides one roll. With no name it is on every d20.
ATTACKS, ARMOR_CLASS, ALL_SAVES, ALL_CHECKS = "attacks", "AC", "saves", "checks"
ATTACKED = "attacked"
"""Attacks against the effect's bearer, which it may give advantage or disadvantage."""
EVERY_D20 = ""
MELEE_ATTACKS, UNSKILLED, DAMAGE_TAKEN = "melee attacks", "unskilled", "damage taken"
SPELL_ATTACKS = "spell attacks"
DAMAGE_TERMS = (DAMAGE, "weapon damage", "melee damage", DAMAGE_TAKEN)
_SAVED_AGAINST = (*CONDITIONS, *DAMAGE_TYPES, "magic", "death", "concentration")
_NARROW_TERMS = frozenset(
    (
        MELEE_ATTACKS,
        SPELL_ATTACKS,
        UNSKILLED,
        *DAMAGE_TERMS,
        *(f"{each} saves" for each in _SAVED_AGAINST),
    )
)
"""These are known only by their whole names, so that they make no short name ambiguous."""


_MAX_UNWRITTEN = 20
"""What a hero may add that the sheet lacks: a whole bonus, or a spell's and an inspiration die."""
_SHORT = {ability[:3].lower(): ability for ability in ABILITIES}
_OF_A_SAVE = re.compile(r"(?:save )?(.*?)(?: sav(?:e|es|ing|ing throw))?")


def bonus(sheet: FifthSheet, roll: str) -> int:
    """For one of `ROLLS`."""
    if roll == INITIATIVE:
        return sheet.modifier("Dexterity") if sheet.initiative is None else sheet.initiative
    if roll in SAVES:
        return sheet.save(SAVES[roll])
    return sheet.skill(roll) if roll in SKILLS else sheet.modifier(roll)


def roll_named(typed: str, at: int | None = None, others: Sequence[str] = ()) -> str:
    """One of `ROLLS`, or of `others`. `int` is Intelligence, though it starts Intimidation too."""
    text = " ".join(fold(typed).split()).removesuffix(" check")
    found = _OF_A_SAVE.fullmatch(text)
    if found and (stem := found[1]) != text:
        return pick(stem, {each: f"{each} save" for each in ABILITIES}, "ability", at)
    if text == "save" and not others:
        raise Refusal("Say which save: dex save", at)
    names = {each: each for each in (*SKILLS, *ABILITIES, INITIATIVE, *others)}
    return _SHORT.get(text) or pick(text, names, "Skill, ability or save called", at)


def modified_term(typed: str) -> str:
    others = (ATTACKS, DAMAGE, ARMOR_CLASS, ALL_SAVES, ALL_CHECKS)
    if (whole := " ".join(fold(typed).split())) in _NARROW_TERMS:
        return whole
    return roll_named(typed, others=others) if typed else EVERY_D20


def advantaged_term(typed: str) -> str:
    if fold(typed) == ATTACKED:
        return ATTACKED
    if (term := modified_term(typed)) == ARMOR_CLASS or term in DAMAGE_TERMS:
        raise Refusal(f"Advantage is for a d20, and not for {term}. For AC: attacked dis")
    return term


def pool(character: Character | None, phrase: Phrase, options: Options) -> Pool:
    terms = parse_terms(phrase)
    names = [term for term in terms if isinstance(term, Name)]
    more = [term for term in terms if isinstance(term, Term)]
    if not names:
        return _bare_pool(more, options, phrase)
    if names[1:] or names[0].sign < 0:
        raise Refusal(
            "A roll has one Skill, ability or save. Label a modifier: +2[rope].", names[-1].at
        )
    if character is None:
        raise Refusal(
            f"“{shortened(names[0].text)}” is not dice, and no character is rolling."
            " Name one, or give the dice: d20+3",
            names[0].at,
        )
    return named_pool(character, roll_named(names[0].text, names[0].at), options, more)


def in_full(phrase: Phrase) -> Phrase:
    return with_whole_names(parse_terms(phrase), lambda name: roll_named(name.text, name.at))


def _bare_pool(terms: list[Term], options: Options, phrase: Phrase) -> Pool:
    edge = ruled(options)
    if INSPIRED in options.numbers:
        raise Refusal("An Inspiration Die is for someone’s own Skill, ability or save.")
    if COVER in options.numbers:
        raise Refusal("Cover counts only on a Dexterity save. Add it as a modifier: +2")
    if edge == Advantage():
        return within_limits(Pool(tuple(terms)))
    first, *rest = terms
    if first.notation not in ("d20", "1d20") or first.sign < 0:
        raise Refusal("Advantage and disadvantage are for a roll that starts with d20.", phrase.at)
    return within_limits(Pool((replace(first, notation=edge.dice), *rest), remark=str(edge)))


def named_pool(
    character: Character,
    roll: str,
    options: Options = Options(),
    more: Sequence[Term] = (),
    against: Iterable[str] = (),
) -> Pool:
    """For one of `ROLLS`, with all that is in force. A save may be `against` magic or poison."""
    character, ability = facing(character), SAVES.get(roll)
    edge = advantage.on_save(character, ability) if ability else advantage.on_check(character)
    if roll == INITIATIVE:
        edge += advantage.on_initiative(sheet_of(character))
    if cover := options.numbers.get(COVER):
        if ability != "Dexterity":
            raise Refusal("Of all the saves and checks, cover counts only on a Dexterity save.")
        more = (*more, Term.number(cover, "cover"))
    sheet = sheet_of(character)
    is_trained = roll in sheet.skills or (roll == INITIATIVE and sheet.initiative is not None)
    kinds = [ALL_CHECKS, SKILLS.get(roll, roll), *[UNSKILLED] * (not is_trained)]
    if ability:
        kinds = [ALL_SAVES, *(f"{each} saves" for each in against)]
    lands_on = (roll, *kinds, EVERY_D20)
    edge += ruled(options) + advantage.lent(character, *lands_on)
    built = d20_pool(character, roll, bonus(sheet, roll), edge, more, lands_on)
    if INSPIRED in options.numbers:
        built = _inspired(character, built)
    if least := roll in sheet.skills and most_of(character, "reliable"):
        return replace(
            built,
            terms=(
                replace(built.terms[0], floor=max(least, built.terms[0].floor)),
                *built.terms[1:],
            ),
        )
    return built


def _inspired(character: Character, built: Pool) -> Pool:
    for effect, die in standing.ruled(character, "bonus die"):
        terms = (*built.terms, Term(die, "Inspiration", public_label="Inspiration"))
        return replace(built, terms=terms, uses_up=(*built.uses_up, (character.id, effect.name)))
    raise Refusal(f"{character.name} has no Inspiration Die.")


def d20_pool(
    character: Character,
    name: str,
    bonus: int,
    edge: Advantage,
    more: Sequence[Term],
    lands_on: Sequence[str],
) -> Pool:
    terms = [Term(edge.dice, name, floor=20 * has_rule(character, "perfect"), public_label=name)]
    terms += [Term.number(bonus)] if bonus else []
    terms += more
    built = Pool(tuple(terms), remark=str(edge), hopeless=bool(edge.doom))
    built = with_effects(built, character, *lands_on)
    if character.pc:
        # A hero's sheet here need not be whole, and their player knows better than it does.
        built = replace(built, partial=True, leeway=_MAX_UNWRITTEN)
    return within_limits(built) if more else built


def ruled(options: Options) -> Advantage:
    given = options.numbers
    return Advantage(RULED if ADVANTAGE in given else (), RULED if DISADVANTAGE in given else ())


def dc_in_full(typed: Phrase) -> str:
    if (number := number_in(typed.text)) is not None:
        return str(number)
    return pick(typed.text, {name: name for name in LEVELS}, "DC called", typed.at)


def against(own: Pool, target: Phrase | Pool) -> Check:
    standard = Standard(ruled="failure" if own.hopeless else None)
    if isinstance(target, Pool):
        if not target.terms[0].has_dice:
            raise Refusal("A DC is one number. Put a modifier before “vs”: stealth +1d4 vs 15")
        return Check(own, target, replace(standard, equal="tie"))
    if (name := dc_in_full(target)) in LEVELS:
        return Check(own, LEVELS[name], replace(standard, name=name))
    return Check(own, int(name), replace(standard, name="DC"))


def dexterity(sheet: FifthSheet) -> int:
    """The score, or the least that gives their modifier."""
    return sheet.scores.get("Dexterity", 10 + 2 * sheet.modifier("Dexterity"))
