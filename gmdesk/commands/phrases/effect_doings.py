"""Parsing what an effect does besides change rolls: `takes 1d4 fire`, `resist cold`, `by wick`."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import nearest, unknown
from gmdesk.base.text import Phrase
from gmdesk.base.values import replace
from gmdesk.commands.phrases import who
from gmdesk.commands.slots import Clauses, Slot
from gmdesk.commands.system import system_of
from gmdesk.commands.words import Run, Words
from gmdesk.engine.rolls.parse import dice_terms, within_limits
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.damage import EVERY_TYPE, DamagePart, DamageStep, HealStep, Resistance
from gmdesk.engine.sheets.steps import Effect, Trigger
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.rules import Rules

DOINGS: Clauses = {"takes": (Slot.AMOUNT,), "heals": (Slot.AMOUNT,), "once": (), "by": (Slot.WHO,)}
RESISTANCES = {
    **dict.fromkeys(("resist", "resists", "resistant", "resistance"), Resistance(resistant=True)),
    **dict.fromkeys(("immune", "immunity"), Resistance(immune=True)),
    **dict.fromkeys(("vulnerable", "vulnerability"), Resistance(vulnerable=True)),
}
"""Keywords for the `effect` of a game that has `damage_types`."""
_IN_QUOTES = "If it is part of the effect’s name, put that in double quotes."


def take_doings(words: Words) -> Effect:
    """As a nameless effect. Words that follow these clauses go back among the command's own."""
    rules, each_turn = words.game.rules, list[DamageStep | HealStep]()
    if (run := words.clause("takes")) is not None:
        each_turn.append(DamageStep((take_amount(run, rules),)))
    if (run := words.clause("heals")) is not None:
        each_turn.append(HealStep(take_amount(run, rules)))
    resistances = tuple(each for word in RESISTANCES for each in _take_resistances(words, word))
    source, run = "", words.clause("by")
    if run and who.candidates(words.game, run.tokens[0].text) and run.tokens[0].word:
        source = who.take_one(run, words.game).id
    elif run is not None:
        if run and (close := nearest(run.tokens[0].text, _name_words(words.game))):
            raise Refusal(f"Did you mean “by {close}”? {_IN_QUOTES}", run.tokens[0].at)
        words.give_back("by")  # As in `bitten by a snake`.
    for keyword in (*DOINGS, *RESISTANCES):
        words.give_back(keyword, whole=False)
    once = words.has("once")
    triggers = (Trigger("start", tuple(each_turn)),) if each_turn else ()
    return Effect("", resistances=resistances, triggers=triggers, once=once, source=source)


def _name_words(game: Game) -> list[str]:
    names = (each.name.lower().split() for each in game.characters.values())
    return [word for name in names for word in name if word.isalpha() and word != "the"]


def take_amount(run: Run, rules: Rules) -> DamagePart:
    """A number or dice, and any kind or type of damage after it."""
    token = run.take("a number or dice")
    if token.raw[0] in "+-−–":
        raise Refusal("Give the amount with no sign.", token.at)
    text = token.raw.rstrip(",")
    within_limits(Pool(dice_terms(Phrase(text, token.at))))
    kinds = {**rules.damage_kinds, **{each: each for each in rules.damage_types}}
    if kind := run.take_word(*kinds, *(f"{each}," for each in kinds)):
        run.take_word("damage")
    elif (
        run and run.tokens[0].word.isalpha() and not run.take_word("damage") and not run.tokens[1:]
    ):
        raise unknown(run.tokens[0].text, kinds, "kind of damage", run.tokens[0].at)
    return DamagePart(text, kinds.get(kind.rstrip(","), ""))


def _take_resistances(words: Words, keyword: str) -> list[Resistance]:
    if not (run := words.clause(keyword)):
        if keyword.endswith(("ance", "ity")):
            words.give_back(keyword)  # It is a name, such as that of the spell Resistance.
        elif run is not None:
            raise run.missing("a type of damage")
        return []
    system, level = system_of(words.game), RESISTANCES[keyword]
    choices = {EVERY_TYPE, *system.damage_types, *(system.effects() if level.immune else ())}
    run.take_word("to")
    types: list[str] = []
    while (
        run and (named := set(run.tokens[0].word.split(",")) - {""}) and named <= {*choices, "and"}
    ):
        types += (each for each in run.take("a type").word.split(",") if each in choices)
    if not types:
        token = run.take("a type of damage")
        raise unknown(token.text, sorted(choices), "type of damage", token.at)
    return [replace(level, type=each) for each in types]
