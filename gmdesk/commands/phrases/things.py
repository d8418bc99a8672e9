"""Parsing things: who holds them, how many, and which pile."""

import re
from itertools import pairwise

from gmdesk.base.errors import Refusal
from gmdesk.base.names import ambiguous, starting, suggestion
from gmdesk.base.text import Phrase, fold, shortened
from gmdesk.base.values import replace
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.effects import EFFECT_WORDS
from gmdesk.commands.system import system_of
from gmdesk.commands.words import Run, Words
from gmdesk.engine.moves.things import (
    piles_of_coin,
)
from gmdesk.engine.sheets.things import STASH, Pile, pile_key
from gmdesk.engine.state.character import Character

_MAX_LETTERS = 60


COUNT_OF_THINGS = re.compile(r"[x×]?([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})[x×]?")


def take_holders(words: Words, run: Run, other: str, keep: int = 1) -> list[Character | None]:
    """None stands for `other`, which is the stash or the table."""
    return [None] if run.take_word(other) else list(who.take_living(words, run, keep))


def holder_ids(holders: list[Character | None], other: str = STASH) -> tuple[str, ...]:
    return tuple(each.id if each else other for each in holders)


def take_count_and_name(run: Run, what: str) -> tuple[int | None, Phrase]:
    """The number may stand before the name or after it. `all` gives None."""
    count: int | None = 1
    if len(run.tokens) > 1:
        ends = [index for index in (0, -1) if COUNT_OF_THINGS.fullmatch(run.tokens[index].word)]
        if ends:
            token = run.tokens.pop(ends[0])
            if not (count := int(re.sub(r"\D", "", token.word))):
                raise Refusal("A number of things is 1 or more.", token.at)
        elif run.take_word("all"):
            count = None
        else:
            run.take_word("a", "an")
    return count, take_thing_name(run, what)


def take_thing_name(run: Run, what: str) -> Phrase:
    for token in run.tokens:
        if COUNT_OF_THINGS.fullmatch(token.word) or re.fullmatch(
            r"[-+−–]\d+|x?\d*d\d+\S*", token.word
        ):
            raise Refusal(
                f"“{shortened(token.raw)}” is not understood. Give one whole number."
                " If it is part of the name, put that in double quotes.",
                token.at,
            )
    name = run.name(what)
    if len(name.text) > _MAX_LETTERS:
        raise Refusal(f"A name stops at {_MAX_LETTERS} letters.", name.at)
    return name


def piles_meant(words: Words, holder: Character | None, typed: str) -> dict[str, Pile]:
    """By name: the pile of just that name, or else those with a word that starts so."""
    campaign, coin = words.campaign, words.game.coinage.named(typed)
    if coin and (piles := piles_of_coin(campaign, holder, coin)):
        return {piles[0].name: replace(piles[0], count=sum(each.count for each in piles))}
    if exact := campaign.pile(holder, typed):
        return {exact.name: exact}
    # A key is a stem, which a half-typed name may be longer than or shorter than.
    stem = pile_key(typed)
    keys = starting(stem, dict.fromkeys(campaign.thing_keys(holder, stem)))
    return {pile.name: pile for key in keys if (pile := campaign.pile_under(holder, key))}


def pile_meant(words: Words, holder: Character | None, typed: Phrase) -> Pile:
    piles = piles_meant(words, holder, typed.text)
    if len(piles) == 1:
        return next(iter(piles.values()))
    if piles:
        raise ambiguous(typed.text, list(piles), typed.at)
    advice = suggestion(typed.text, [pile.name for pile in words.campaign.things(holder, 200)])
    whose = holder.name if holder else "The stash"
    raise Refusal(f"{whose} has no “{shortened(typed.text)}”.{advice}", typed.at)


def require_a_name(words: Words, typed: Phrase) -> None:
    """`a sword and bram a shield` is no thing's name, and nor is a condition."""
    game, system, name = words.game, system_of(words.game), fold(typed.text)
    if words.line[typed.at] in '"“':
        return
    advice = "If that is the thing’s name, put it in double quotes."
    if name in (*system.effects(), *EFFECT_WORDS, "minute", "moment"):
        raise Refusal(f"“{typed.text}” is no thing to carry. {advice}", typed.at)
    names = {
        word for character in game.characters.values() for word in fold(character.name).split()
    }
    for before, word in pairwise(name.split()):
        if before in ("and", "behind") and word.removesuffix("'s") in names:
            raise Refusal(f"“{before} {word}” would be a part of the name. {advice}", typed.at)
