"""A typed pool, in which any number of a sheet's named rolls may stand."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick, suggestion
from gmdesk.base.text import Phrase, shortened
from gmdesk.base.values import replace
from gmdesk.engine.rolls.parse import Name, dice_terms, parse_terms, within_limits
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.state.character import Character
from gmdesk.systems.any_game.sheet import NamedRoll, as_any

_NO_DIE = r"(?![dD]\s*[0-9%]|[dD][fF]\b)"
# A label is matched first, so that nothing within it is taken for a name.
_BEFORE = r"\[[^\]]*\]|(?:^|(?<=[-+−–,{]))\s*+"
_NAME = re.compile(rf"{_BEFORE}(\"[^\"]+\"|{_NO_DIE}[^\W\d][\w'’ ]*)")
_BRACES = re.compile(r"\{.*\}|\{.*")


def named_roll(character: Character | None, typed: str, at: int | None = None) -> NamedRoll:
    typed = typed.strip('" ')
    if character is None:
        raise Refusal(f"“{shortened(typed)}” is not dice, and no character is rolling.", at)
    rolls = {roll.name: roll for roll in as_any(character.sheet).rolls}
    if not matching(typed, rolls):
        advice = suggestion(typed, rolls) or " Give the dice, or add it with set: roll Sword d8+2"
        raise Refusal(f"{character.name} has no roll called “{shortened(typed)}”.{advice}", at)
    return pick(typed, rolls, "roll", at)


def _with_hyphens_quoted(character: Character | None, phrase: Phrase) -> str:
    """With any hyphenated name in quotes, so that every other hyphen is a minus sign."""
    names = (
        [roll.name for roll in as_any(character.sheet).rolls if "-" in roll.name]
        if character
        else []
    )
    if not names:
        return phrase.text
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(
        rf'(?i)"[^"]*"|\[[^\]]*\]|\b({longest_first})(?!\w)',
        lambda found: f'"{found[1]}"' if found[1] else found[0],
        phrase.text,
    )


def rolls_in(character: Character | None, phrase: Phrase) -> list[NamedRoll]:
    found = (each for each in _NAME.finditer(_with_hyphens_quoted(character, phrase)) if each[1])
    return [named_roll(character, each[1], phrase.at + each.start(1)) for each in found]


def in_full(character: Character | None, phrase: Phrase) -> Phrase:
    def whole(found: re.Match[str]) -> str:
        return f'"{named_roll(character, found[1]).name}"' if found[1] else found[0]

    return Phrase(_NAME.sub(whole, _with_hyphens_quoted(character, phrase)))


def pool_of(character: Character | None, phrase: Phrase) -> Pool:
    """With no effects. A name may also stand for its dice among those of `{…}kh2`."""

    def its_dice(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        dice = named_roll(character, found[1]).dice
        return f"({dice})" if dice_terms(Phrase(dice))[1:] else dice

    text = _with_hyphens_quoted(character, phrase)
    kept_among = [
        roll for each in _BRACES.findall(text) for roll in rolls_in(character, Phrase(each))
    ]
    text = _BRACES.sub(lambda braces: _NAME.sub(its_dice, braces[0]), text)
    terms: list[Term] = []
    for term in parse_terms(Phrase(text, phrase.at)):
        if isinstance(term, Name):
            roll = named_roll(character, term.text, term.at)
            own = _labelled(dice_terms(Phrase(roll.dice)), roll.name)
            terms += (replace(each, sign=each.sign * term.sign) for each in own)
        elif kept_among and "{" in term.notation:
            terms += _labelled((term,), ", ".join(roll.name for roll in kept_among))
            kept_among = []
        else:
            terms.append(term)
    return within_limits(Pool(tuple(terms)))


def _labelled(terms: tuple[Term, ...], name: str) -> tuple[Term, ...]:
    first, *rest = terms
    return replace(first, label=first.label or name, public_label=name), *rest
