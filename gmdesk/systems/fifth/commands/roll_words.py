"""The words that `roll` and `attack` share: advantage, cover, typed damage and resistance."""

from collections.abc import Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import shortened
from gmdesk.base.values import replace
from gmdesk.commands.phrases import who
from gmdesk.commands.slots import Clauses, Slot
from gmdesk.commands.talk import option
from gmdesk.commands.words import Run, Token, Words
from gmdesk.engine.rolls.parse import Name, dice_terms, parse_terms, with_whole_names
from gmdesk.engine.rolls.pool import Term
from gmdesk.engine.sheets.damage import DamagePart
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.fights.steps import AttackOptions
from gmdesk.systems.fifth.words import (
    ADVANTAGE,
    COVER,
    DAMAGE_TYPES,
    DISADVANTAGE,
    INSPIRED,
    LEGENDARY_RESISTANCE,
    QUALITIES,
)

COVERS = {"half": 2, "three-quarters": 5}
_COVER_SPELLINGS = COVERS | {"1/2": 2, "3/4": 5}
_MAX_PARTS = 10

CLAUSES: Clauses = {
    **dict.fromkeys(("adv", "dis"), ()),
    "damage": (Slot.AMOUNT, DAMAGE_TYPES),
    "cover": (tuple(COVERS),),
    "resist": (Slot.GROUP,),
    **dict.fromkeys(("advantage", "disadvantage", *QUALITIES), ()),
}
SELDOM = ("advantage", "disadvantage", "adamantine", "resist")
EDGE = option(
    "edge",
    {"adv": "adv, advantage", "dis": "dis, disadv, disadvantage, dadv"},
    "with, at, w, has, mode",
)
TYPE = option("kind", {each: each for each in DAMAGE_TYPES}, "type, kind, t, as, dtype")
BEHIND_COVER = option(
    "cover",
    {"cover half": "half cover, cover half", "cover three-quarters": "three quarters cover"},
    "with, behind, through, in, has",
)


def take_options(words: Words) -> Options:
    numbers = {}
    if words.one_of("adv", "advantage"):
        numbers[ADVANTAGE] = 1
    if words.one_of("dis", "disadvantage"):
        numbers[DISADVANTAGE] = 1
    if words.has(INSPIRED):
        numbers[INSPIRED] = 1
    if (run := words.clause("cover")) is not None:
        typed = run.take("the cover, half or three-quarters")
        numbers[COVER] = pick(typed.text, _COVER_SPELLINGS, "cover called", typed.at)
    return Options(numbers=numbers, force=words.has("force"))


def take_qualities(words: Words) -> tuple[str, ...]:
    return tuple(quality for quality in QUALITIES if words.has(quality))


def take_damage(run: Run) -> tuple[DamagePart, ...]:
    """`2d6+3 slashing + 1d8 radiant`. A type ends each part, and the last may have none."""
    if not run:
        raise run.missing("the damage, such as 2d6 fire")
    parts: list[DamagePart] = []
    waiting: list[Token] = []
    for token in (*run.tokens, None):
        if token and not (token.word.rstrip(",").isalpha() and token.word != "df"):
            waiting.append(token)
        elif waiting:
            parts.append(DamagePart(_notation(waiting), _damage_type(token) if token else ""))
            waiting = []
        elif token:
            raise Refusal(
                f"“{shortened(token.raw)}” has no amount before it: damage 2d6 fire", token.at
            )
    run.tokens = []
    if len(parts) > _MAX_PARTS:
        raise Refusal(f"Damage has at most {_MAX_PARTS} parts.")
    return tuple(parts)


def _notation(tokens: list[Token]) -> str:
    terms: list[Term] = []
    for term in parse_terms(Run(tokens, 0, "").phrase("the damage")):
        if isinstance(term, Name):
            raise Refusal(f"“{shortened(term.text)}” is not dice, such as 2d6+1.", term.at)
        terms.append(term)
    return with_whole_names(terms, str).text


def _damage_type(token: Token) -> str:
    types = {each: each for each in DAMAGE_TYPES}
    return pick(token.word.rstrip(","), types, "type of damage called", token.at)


def take_resisting(words: Words, savers: Sequence[Character]) -> tuple[str, ...]:
    """With no name, all of the savers who have Legendary Resistance."""
    if (run := words.clause("resist")) is None:
        return ()
    able = [each for each in savers if each.own_counter(LEGENDARY_RESISTANCE)]
    named = who.take_everyone(run, words.game) if run else able
    if not named:
        raise Refusal(f"Nobody who makes this save has {LEGENDARY_RESISTANCE}.")
    if unable := next((each for each in named if each not in able), None):
        why = f"has no {LEGENDARY_RESISTANCE}" if unable in savers else "is not making this save"
        raise Refusal(f"{unable.name} {why}.")
    return who.ids(named)


def join_phrases(run: Run | None, phrases: Sequence[tuple[str, ...]]) -> None:
    """Makes one token of each of these runs of words, so that none is taken for a character."""
    tokens = run.tokens if run else []
    for phrase in phrases:
        for start in range(len(tokens) - len(phrase) + 1):
            own = tokens[start : start + len(phrase)]
            if tuple(token.word for token in own) == phrase:
                whole = Run(own, 0, "").phrase("")
                tokens[start : start + len(phrase)] = [replace(own[0], raw=whole.text)]
                return


def take_added(words: Words) -> AttackOptions:
    plus, damage = words.phrase("plus", "what to add"), words.clause("damage")
    if plus:
        dice_terms(plus)  # It is read as it was typed, so that a refusal points at the right place.
    adds = bool(damage and damage.tokens[0].raw[0] in "+-−")
    distance = words.one_of("near", "far")
    return AttackOptions(
        take_options(words),
        "near" if distance == "near" else "far" if distance else "",
        plus.text if plus else "",
        () if damage is None else take_damage(damage),
        damage is not None and not adds,
        take_qualities(words),
        words.has("crit"),
    )


OF_AN_ATTACK = ("near", "far", "crit")
