"""Putting on and clearing conditions, under any of their usual spellings."""

import re
from difflib import get_close_matches

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import require_plain_name
from gmdesk.commands.phrases.effect_doings import DOINGS, RESISTANCES
from gmdesk.commands.phrases.effects import take_effect_steps, take_effects
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import COUNT, GAINS, WHO, Talk
from gmdesk.commands.verbs import effects
from gmdesk.commands.words import Run, Token, Words
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.sheets.steps import Effect, EffectStep, Escape
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.conditions import concentration_of
from gmdesk.systems.fifth.life.afflictions import DEADLY_EXHAUSTION, Afflict, Exhaust
from gmdesk.systems.fifth.words import ABILITIES, CONCENTRATING, CONDITIONS, DAMAGE_TYPES, EFFECTS

_SPELLINGS = {
    **{each: each for each in EFFECTS},
    **dict.fromkeys(("paralysed", "paralysis", "paralyse"), "paralyzed"),
    **dict.fromkeys(("afraid", "fear", "feared", "scared"), "frightened"),
    **dict.fromkeys(("asleep", "sleeping", "ko"), "unconscious"),
    "blindness": "blinded",
    "deafness": "deafened",
    "exhausted": "exhaustion",
    "invisibility": "invisible",
    "concentration": CONCENTRATING,
}
_SHORTEST_START = 4
_CLOSE = 0.84
"""As alike as a word with one slip in seven letters."""
_FILLERS = ("save", "saves", "saving", "throw", "vs", "dc", "a")


def condition_named(word: str) -> str:
    """Empty if the word is neither a spelling of one, nor the start of one."""
    word = fold(word).rstrip(",")
    if word in _SPELLINGS or len(word) < _SHORTEST_START:
        return _SPELLINGS.get(word, "")
    return next((name for each, name in _SPELLINGS.items() if each.startswith(word)), "")


@replace(
    effects.effect,
    usage="effect WHO NAME [[ROLL] +N|-N|adv|dis]… [resist|immune|vulnerable TYPE]"
    " [takes|heals AMOUNT] [once] [by WHO] [for N | for TIME | until start|end WHO]"
    " [until ABILITY DC] [public] | effect WHO exhaustion [LEVEL|+N|-N]",
    examples=(
        "fight",
        "effect hound prone",
        "effect tamsin paralyzed until wis 13 for 10",
        "effect wick concentrating on bless",
        "effect party blessed attacks +1d4 saves +1d4 by wick",
        "effect tamsin reckless attacks adv attacked adv resist slashing",
        "effect hound burning takes 1d4 acid",
        "effect party exhaustion +1",
    ),
    clauses={
        **effects.effect.clauses,
        "until": (("start", "end", *(each[:3] for each in ABILITIES)), Slot.WHO),
        "takes": (Slot.AMOUNT, DAMAGE_TYPES),
        **dict.fromkeys(RESISTANCES, (DAMAGE_TYPES,)),
        "force": (),
    },
    seldom=tuple(each for each in RESISTANCES if each not in ("resist", "immune", "vulnerable")),
    talk=(
        *effects.effect.talk,
        Talk(
            "effect",
            ("exhaustion",),
            (
                WHO,
                replace(COUNT, written="exhaustion +{}", signs=("", "+", "a"), trailed_by="level"),
            ),
            f"{GAINS}, take, suffer",
        ),
    ),
)
def effect(words: Words, host: Host) -> Plan:
    """Put a condition, or an effect of your own, on someone. The players see a condition unless
    it is `secret`, and any other effect only if it is `public`. `until wis 13` offers that save
    on each of their turns. `for N` rounds ends with the fight, and `for 8h` by the game clock.
    `attacked adv` is for attacks on them. `takes` and `heals` happen as each of their turns begins,
    `once` ends it with the first roll that it changes, and `by WHO` with their concentration."""
    head = words.head
    group = who.take_living(words, head, keep=1)
    if len(head.tokens) > 1:
        head.take_word("is", "are")
    if head.tokens[1:] and condition_named(head.tokens[1].word):
        head.take_word("knocked", "falls", "now", "magically")
    if head and condition_named(head.tokens[0].word) == "exhaustion":
        return _exhaustion(words, group)
    escape, names = _take_escape(words), _conditions(head)
    typed, seconds = take_effects(words, group)
    public = words.has("public"), words.has("secret")
    put_on = {one: _each_named(words, each, names, escape, *public) for one, each in typed.items()}
    for each in list(typed.values())[:1]:
        source = words.game.characters.get(each.source)
        if source and not names and not concentration_of(source):
            words.warnings.append(
                f"{source.name} is not concentrating, so this will not end with that. For a spell"
                f" that needs it, first: effect {who.handle(words.game, source)} concentrating"
            )
    return Change(Afflict(put_on, seconds))


def take_inflicted(words: Words, run: Run, sheet: Sheet) -> tuple[EffectStep, ...]:
    """What a save's `effect` clause brings on a failure. It has all the words of `effect`."""
    own = words.within(run, effect)
    escape, names = _take_escape(own), _conditions(own.head)
    (step,) = take_effect_steps(own, [sheet])
    own.require_done()
    if step.rounds and not words.game.fight:
        raise Refusal("A duration in rounds needs a fight. Leave it out, or give a time: for 1m")
    named = _each_named(own, step.effect, names, escape, words.has("public"), words.has("secret"))
    return tuple(replace(step, effect=each) for each in named)


def _each_named(
    words: Words, typed: Effect, names: list[str], escape: Escape | None, public: bool, secret: bool
) -> tuple[Effect, ...]:
    """One effect for each condition. They end together, and the first does all that was typed."""
    if names and names[0] != CONCENTRATING and typed.name.startswith(f"{names[0]} by"):
        raise Refusal("Only someone at the table can follow “by”. Give a reason after “#”.")
    is_known = fold(typed.name).partition(" ")[0] == CONCENTRATING or typed.name in EFFECTS
    if public := public or (is_known and not secret):
        require_plain_name(words, typed.name)
    others = (
        Effect(name, ends=typed.ends, public=public, escape=escape, source=typed.source)
        for name in names[1:]
    )
    return replace(typed, escape=escape, public=public), *others


def _conditions(head: Run) -> list[str]:
    """Those that the name is made of. Only the first is left in the run, spelled as ours is."""
    names: list[str] = []
    rest = head.tokens[:]
    while rest and (condition_named(rest[0].word) or (names and rest[0].word == "and")):
        names += filter(None, [condition_named(rest.pop(0).word)])
    word = rest[0].word.strip(",()[]") if rest else ""
    if not names and (later := next((it for it in rest if it.word in CONDITIONS), None)):
        raise Refusal(
            f"For the condition, put “{later.word}” first and the rest after “#”."
            " An effect of your own goes in double quotes.",
            later.at,
        )
    if names[-1:] != [CONCENTRATING] and word.isalpha():
        if close := get_close_matches(word, _SPELLINGS, 1, _CLOSE):
            raise Refusal(
                f"Did you mean {_SPELLINGS[close[0]]}? Put an effect of your own in quotes.",
                rest[0].at,
            )
        has_modifier = any(re.search(r"[-+−–]d?[0-9]|^(adv|dis)", token.word) for token in rest)
        if names and not has_modifier:
            raise Refusal(
                f"“{word}” is not understood after a condition. Give a reason as a label, after"
                " “#”. An effect of your own goes in double quotes.",
                rest[0].at,
            )
    if "exhaustion" in names or (CONCENTRATING in names and names[1:]):
        raise Refusal("Exhaustion and concentration each take a line of their own.")
    if names:
        head.tokens = [Token(f'"{names[0]}"', head.tokens[0].at), *rest]
    return list(dict.fromkeys(names))


def _take_escape(words: Words) -> Escape | None:
    """From `until wis 13`, `until wis save vs 13` or `until dc 13 wisdom save`."""
    run = words.clause("until")
    if not run or run.tokens[0].word in ("start", "end"):
        return None
    words.forget("until")
    tokens = [token for token in run.tokens if token.word not in _FILLERS]
    numbers = [token for token in tokens if token.raw.isdigit()]
    named = run.of([token for token in tokens if token not in numbers])
    ability = named.take("“start”, “end”, or an ability and a DC")
    escape = Escape(
        pick(ability.text, {each: each for each in ABILITIES}, "ability", ability.at),
        run.of(numbers[:1]).number("the save’s DC", 1, 50),
    )
    run.of([*numbers[1:], *named.tokens]).require_done()
    return escape


def _exhaustion(words: Words, group: list[Character]) -> Plan:
    head, targets = words.head, who.ids(group)
    head.take("the effect")
    head.take_word("level")
    words.refuse(["for", "until"], "exhaustion goes a level at a time, with long rests")
    words.refuse([*DOINGS, *RESISTANCES], "exhaustion does only what its level does")
    if head and head.tokens[0].raw.isdigit():
        return Change(Exhaust(targets, to=head.number("a level", 0, DEADLY_EXHAUSTION)))
    most = DEADLY_EXHAUSTION
    return Change(
        Exhaust(targets, head.number("a change", -most, most, signed=True) if head else 1)
    )


@replace(effects.clear, help="")
def clear(words: Words, host: Host) -> Plan:
    """End an effect, or with no name all of a character's effects."""
    tokens = words.head.tokens
    held = [each.name for character in words.game.characters.values() for each in character.effects]
    name = condition_named(tokens[-1].word) if tokens[1:] else ""
    if name and not matching(tokens[-1].text, held):
        tokens[-1] = Token(name, tokens[-1].at)
    return effects.clear.parse(words, host)


COMMANDS = (effect, clear)
