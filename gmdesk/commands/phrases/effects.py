"""Parsing an effect's words: `badly limping might -1 takes 1d4 2 rounds`.

The name is whatever comes before the first modifier or duration. It holds no number unless it is
in quotes, so nothing that was meant to count is ever taken for a part of it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase, shortened
from gmdesk.base.values import replace
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import require_plain_name
from gmdesk.commands.phrases.durations import take_leading_duration
from gmdesk.commands.phrases.effect_doings import DOINGS, RESISTANCES, take_doings
from gmdesk.commands.system import system_of
from gmdesk.commands.words import Run, Token, Words
from gmdesk.engine.actions.combat import DAMAGE
from gmdesk.engine.rolls.parse import dice_terms, number_in
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.sheets.steps import Effect, EffectStep, Expiry, Modifier
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Fight, Game
from gmdesk.engine.state.rules import Rules

MAX_MODIFIERS = 12
LARGEST_MODIFIER = 60
_MAX_LETTERS = 40
_MAX_TERM_WORDS = 3
_ROUNDS = ("round", "rounds", "turn", "turns")
_SIGNED = re.compile(r'(?i)([^0-9"]*?|"[^"]*")([-+−–](?:[0-9]{0,2}d[0-9]{1,3}|[0-9]{1,9}))')
_ADVANTAGES = {"adv": 1, "advantage": 1, "dis": -1, "disadv": -1, "disadvantage": -1}


EFFECT_WORDS = (*DOINGS, *RESISTANCES, *_ADVANTAGES, "attacked")


def take_effects(
    words: Words, group: Sequence[Character], more: Sequence[Modifier] = ()
) -> tuple[dict[str, Effect], int]:
    """For each character, with the seconds that they last if they are timed by the game clock.

    `more` are modifiers that the game has taken from keywords of its own.
    """
    game = words.game
    steps = take_effect_steps(words, [each.sheet for each in group], more)
    effects = [step.effect for step in steps]
    if rounds := steps[0].rounds:
        ends = Expiry(_fight(game).active, round=game.round + rounds)
        effects = [replace(each, ends=ends) for each in effects]
    return dict(zip(who.ids(group), effects, strict=True)), steps[0].seconds


def take_effect_steps(
    words: Words, sheets: Sequence[Sheet], more: Sequence[Modifier] = ()
) -> list[EffectStep]:
    """One for each sheet, since a modifier lands on something from its bearer's own."""
    game, rules = words.game, words.game.rules
    doings = take_doings(words)
    lasting, trailing = _take_duration(words)
    if len(words.head.tokens) > 1:
        words.head.take_word("is", "are")
    if len(words.head.tokens) > 1 and who.is_someone(game, first := words.head.tokens[0]):
        raise Refusal(
            f"“{first.raw}” is a character. Join several with commas: effect mira,bram dazed."
            " If it is part of the effect’s name, put that in double quotes.",
            first.at,
        )
    before, after = _split_modifiers(words.head.tokens), _split_modifiers(trailing)
    words.head.tokens = []
    if (place := _place_of_duration(before)) is not None:
        if lasting:
            raise Refusal("This effect has two durations. Keep one.", before[place].at)
        lasting = EffectStep(doings, _rounds(Run(before[place : place + 1], 0, "")))
        before, after = before[:place], before[place + 2 :]
    if not before:
        raise words.head.missing("the effect’s name")
    lasting, steps = lasting or EffectStep(doings), []
    for sheet in sheets:
        length = _length_of_name(game, sheet, before)
        typed = [*_changes(rules, sheet, before[length:]), *_changes(rules, sheet, after)]
        typed += ((replace(it, term=rules.modified_term(sheet, it.term)), False) for it in more)
        if len(typed) > MAX_MODIFIERS:
            raise Refusal(f"An effect has at most {MAX_MODIFIERS} modifiers.")
        if not typed:
            words.refuse(["once"], "this effect changes no roll")
        effect = replace(
            doings,
            name=_name(before[:length]),
            modifiers=tuple(each for each, is_advantage in typed if not is_advantage),
            advantages=tuple(each for each, is_advantage in typed if is_advantage),
            ends=lasting.effect.ends,
            public=words.has("public"),
        )
        if effect.public:
            require_plain_name(words, effect.name)
        steps.append(replace(lasting, effect=effect))
    return steps


def _split_modifiers(tokens: list[Token]) -> list[Token]:
    """`might-1,` as `might` and `-1`."""
    split = []
    for token in tokens:
        if found := _SIGNED.fullmatch(token.raw.rstrip(",")):
            split += [Token(found[1], token.at)] if found[1] else []
            split.append(Token(found[2], token.at + found.start(2)))
        else:
            split.append(token)
    return split


def _place_of_duration(tokens: list[Token]) -> int | None:
    for index, (count, unit) in enumerate(pairwise(tokens)):
        if count.raw.isdigit() and unit.word.rstrip(",") in _ROUNDS:
            return index
    return None


def _name(tokens: list[Token]) -> str:
    for index, token in enumerate(tokens):
        is_signed = token.word.startswith(("+", "−")) or token.word[:2] == "-d"
        if any(map(str.isdigit, token.word)) or is_signed or (index and token.word in _ROUNDS):
            raise Refusal(
                f"“{shortened(token.raw)}” is not understood. A duration is “for 2” rounds, and a"
                " modifier has a sign. If it is part of the name, put that in double quotes.",
                token.at,
            )
    name = _text(tokens).rstrip(",")
    if not 0 < len(name) <= _MAX_LETTERS:
        raise Refusal(f"An effect’s name has from 1 to {_MAX_LETTERS} letters.", tokens[0].at)
    return name


def _text(tokens: list[Token]) -> str:
    return " ".join(" ".join(token.text for token in tokens).split())


def _fight(game: Game) -> Fight:
    if not game.fight:
        raise Refusal("A duration counts turns, so it needs a fight. Leave it out, and use clear.")
    return game.fight


def _until(game: Game, run: Run) -> Expiry:
    _fight(game)
    edge = run.take_word("start", "end")
    if not edge:
        raise run.missing("“start” or “end”")
    run.take_word("of")
    character = who.take_turn(run, game)
    if not game.fighting(character.id):
        raise Refusal(f"{character.name} is not in the fight, so their turn would never come.")
    return Expiry(character.id, "start" if edge == "start" else "end")


def _is_change(rules: Rules, token: Token) -> bool:
    is_advantage = rules.has_advantage and token.word.rstrip(",") in _ADVANTAGES
    return is_advantage or bool(_SIGNED.fullmatch(token.raw))


def _term(rules: Rules, sheet: Sheet, words: list[Token], change: Token) -> str:
    """The whole name of what a change lands on."""
    if _SIGNED.fullmatch(change.raw):
        return rules.modified_term(sheet, _text(words))
    return rules.advantaged_term(_text(words))


def _length_of_name(game: Game, sheet: Sheet, tokens: list[Token]) -> int:
    """The words just before the first change are what it lands on, unless there is only one."""
    rules = game.rules
    first = next((index for index, token in enumerate(tokens) if _is_change(rules, token)), None)
    if first is None:
        return len(tokens)

    def is_a_term(start: int) -> bool:
        with suppress(Refusal):
            return bool(_term(rules, sheet, tokens[start:first], tokens[first]))
        return False

    if not first or (all(token.word for token in tokens[:first]) and is_a_term(0)):
        example = system_of(game).modifier_example
        raise Refusal(f"Name the effect first: effect WHO dazed {example}", tokens[0].at)
    if length := next(filter(is_a_term, range(max(first - _MAX_TERM_WORDS, 1), first)), 0):
        return length
    if first > 1:
        try:
            _term(rules, sheet, tokens[first - 1 : first], tokens[first])
        except Refusal as refusal:
            advice = "If it is part of the effect’s name, put the name in double quotes."
            raise Refusal(f"{refusal} {advice}", tokens[first - 1].at) from refusal
    return first


def _changes(rules: Rules, sheet: Sheet, tokens: list[Token]) -> list[tuple[Modifier, bool]]:
    """Each with whether it is advantage or disadvantage, and no number."""
    changes, start = list[tuple[Modifier, bool]](), 0
    for index, token in enumerate(tokens):
        type_ = token.word.rstrip(",")
        if index == start > 0 and type_ in rules.damage_types and DAMAGE in changes[-1][0].term:
            changes[-1], start = (replace(changes[-1][0], type=type_), False), index + 1
        elif _is_change(rules, token):
            term = _term(rules, sheet, tokens[start:index], token)
            advantage = _ADVANTAGES.get(token.word.rstrip(","))
            modifier = Modifier(advantage, term) if advantage else _modifier(token, term)
            changes.append((modifier, bool(advantage)))
            start = index + 1
    if left := tokens[start:]:
        raise Refusal(f"“{shortened(_text(left))}” needs a signed number after it.", left[0].at)
    return changes


def _modifier(token: Token, term: str) -> Modifier:
    if (amount := number_in(token.raw)) is None:
        (dice,) = dice_terms(Phrase(token.raw, token.at))
        if dice.has_dice:
            return Modifier(dice.sign, term, dice.notation)
    if not amount or abs(amount) > LARGEST_MODIFIER:
        raise Refusal(f"A modifier goes from 1 to {LARGEST_MODIFIER}.", token.at)
    return Modifier(amount, term)


def _take_duration(words: Words) -> tuple[EffectStep | None, list[Token]]:
    """From `for` or `until`, as a step with a nameless effect. Any words after it come too."""
    keyword = words.one_of("for", "until")
    if (run := words.clause(keyword)) is None:
        return None, []
    if keyword == "until":
        lasting = EffectStep(Effect("", ends=_until(words.game, run)))
    elif seconds := take_leading_duration(run):
        lasting = EffectStep(Effect(""), seconds=seconds)
    else:
        lasting = EffectStep(Effect(""), _rounds(run))
    trailing, run.tokens = run.tokens, []
    if lasting.seconds:
        words.head.tokens += trailing
        return lasting, []
    return lasting, trailing


def _rounds(run: Run) -> int:
    rounds = run.number("a number of rounds", 1, 100)
    run.take_word(*_ROUNDS)
    return rounds
