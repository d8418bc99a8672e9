"""Checks: simple, group and opposed."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching
from gmdesk.commands import options, who
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.table import ACTORS_OWN, WITH_DICE, Command, Slot
from gmdesk.commands.verbs.tasks import for_task
from gmdesk.commands.words import Token, Words
from gmdesk.dice import MOST_DICE
from gmdesk.game import outlook
from gmdesk.game.act import Act
from gmdesk.game.cup import Given
from gmdesk.game.moves import actions, checks
from gmdesk.game.moves.checks import Attempt
from gmdesk.game.state import Character, Game
from gmdesk.rules.check import Check
from gmdesk.rules.pool import Pool
from gmdesk.rules.ruleset import Options
from gmdesk.rules.terms import Phrase, looks_like_dice, number_in

_CALL = re.compile(r"[^\[=]+=[-−]?[0-9]{1,9}")
_MOST_GROUP_LETTERS = 3_000
"""A pool's length, times the characters for whom it is read."""


@Command(
    "Rolls",
    "roll [WHO] POOL [vs TARGET | vs WHO POOL] [for TASK]",
    (
        "roll 4d6kh3 +2",
        "roll mira agi+swords+brave vs hard",
        "roll party ale+perception vs 9 mira=12",
        "roll mira agi+covert vs guard ale+perception",
        "roll mira agi+covert for lock vs average",
    ),
    takes=(Slot.GROUP, Slot.POOL),
    clauses={
        "vs": (Slot.TARGET, Slot.POOL),
        "for": (Slot.TASK,),
        **ACTORS_OWN,
        **WITH_DICE,
        "extra": (),
    },
    aliases=("r", "cast"),
)
def roll(words: Words, host: Host) -> Plan:
    """Roll dice, or a check for one character or several. A pool names Attributes, Skills,
    Traits, dice and numbers. `mira=12` is a total called out at the table. `for TASK` adds the
    total to a complex action or a spell, and `vs` then declares it. `roll` may be left out before
    dice, and in a fight the name may be left out for the active character."""
    game = words.game
    calls = words.take_all(_CALL)
    group = bool(words.head) and who.is_group(words.head.tokens[0])
    called = _called(game, calls)
    rollers = _rollers(words, called)
    group |= len(rollers) > 1
    down = [one for one in rollers if one and one.status != "ok"] if group else []
    down = [one for one in down if one.id not in called]
    rollers = [one for one in rollers if one not in down] or rollers
    phrase = words.head.phrase("dice or a pool")
    own = options.actors_options(words)
    aimed = words.has("vs", "for")
    if len(phrase.text) * len(rollers) > _MOST_GROUP_LETTERS:
        raise Refusal(f"That pool is too long for {len(rollers)} characters at once.", phrase.at)
    rival, target = ("", None) if words.has("for") else _target(words, phrase)
    rollers = [one for one in rollers if not one or one.id != rival]
    if not rollers:
        raise Refusal("Nobody can oppose their own roll. Name another rival.")
    rules, pools, dice = game.rules, {}, 0
    for one in rollers:
        actors = actions.with_extra(game, one, own) if one and words.has("extra") else own
        pool = rules.pool(one.actor if one else None, phrase, actors, aimed=aimed)
        pools[one.id if one else ""] = pool
        if (dice := dice + len(pool.sizes)) > MOST_DICE:
            raise Refusal(f"A roll has at most {MOST_DICE:,} dice, a group’s all together.")
    if idle := next((each for each in called if each not in pools), None):
        raise Refusal(f"{game.characters[idle].name} is not making this roll.", called[idle].at)
    if (task := words.clause("for")) is not None:
        return for_task(words, task, pools, called, group=group)
    attempts = [
        Attempt(
            each,
            Check(pool) if target is None else rules.against(pool, target),
            called.get(each),
        )
        for each, pool in pools.items()
    ]

    def play(act: Act) -> None:
        act.warnings += [f"{one.name} is {one.helpless}." for one in down if one.id not in pools]
        for each in filter(None, pools) if words.has("extra") else ():
            actions.spend(act, each, "act", extra=True)
        checks.make(act, attempts, rival, group=group)

    return Change(
        play, lambda effort, detailed: outlook.of_attempts(game, attempts, effort, detailed)
    )


def _rollers(words: Words, called: dict[str, Given]) -> list[Character | None]:
    """With no name before the pool, those whose totals are called are the ones who rolled."""
    game, head = words.game, words.head
    callers: list[Character | None] = [game.characters[each] for each in called]
    if not head:
        raise head.missing("dice or a pool")
    first = head.tokens[0]
    opening = " ".join(token.word for token in head.tokens[:2]).replace("to hit", "to-hit")
    sheetless = any(re.match(rf"{word}(?![a-z])", opening) for word in game.rules.sheetless)
    if sheetless or (looks_like_dice(words.line[first.at :]) and first.word):
        return callers or [None]
    lone = len(head.tokens) == 1 and not who.is_group(first)
    implied = callers or game.active
    if "+" in first.word or (implied and lone and not who.candidates(game, first.text)):
        return callers or [game.active]
    return list(who.take_group(head, game, keep=1))


def _called(game: Game, calls: list[Token]) -> dict[str, Given]:
    who.require_few(calls)
    called = {}
    for call in calls:
        name, _, total = call.raw.rpartition("=")
        for one in who.group_of(game, Token(name, call.at)):
            if one.id in called:
                raise Refusal(f"{one.name} has two totals.", call.at)
            called[one.id] = Given(total=number_in(total), places=(call.at,))
    return called


def _target(words: Words, own: Phrase) -> tuple[str, Phrase | Pool | None]:
    """The rival's id, if there is one, and what the roll is against."""
    game, run = words.game, words.clause("vs")
    if run is None:
        return "", None
    first = run.tokens[0] if run else run.take("a target")
    if first.word and looks_like_dice(first.raw):
        phrase = run.phrase("a target")
        if number_in(phrase.text) is not None:
            return "", phrase
        return "", game.rules.pool(None, phrase, Options(), aimed=True)
    is_level = first.word and matching(first.word, game.rules.levels)
    if who.is_group(first) and not is_level:
        raise Refusal(
            "The opposition is one character. Let the group roll: roll party POOL vs WHO POOL",
            first.at,
        )
    if len(run.tokens) == 1 and (is_level or not who.candidates(game, first.text)):
        return "", run.name("a target")
    if first.word in map(str.lower, game.rules.levels):
        return "", Phrase(run.take("a target").text, first.at)
    rival = who.take_one(run, game)
    phrase = run.phrase("their pool") if run else own
    return rival.id, game.rules.pool(
        rival.actor, phrase, Options(force=words.has("force")), aimed=True
    )
