"""Checks: simple, group and opposed."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching
from gmdesk.base.text import Phrase
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, anyone, ask_text
from gmdesk.commands.phrases import options, who
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import checks as talk
from gmdesk.commands.words import Run, Token, Words
from gmdesk.dice import Effort
from gmdesk.engine.moves.checks import Contestant, MakeCheck
from gmdesk.engine.rolls.dice_source import TypedDice
from gmdesk.engine.rolls.parse import REPEATS, looks_like_dice, number_in
from gmdesk.engine.sheets.damage import STATUSES, Status, in_words
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.rules import Rules
from gmdesk.views.gm import odds
from gmdesk.views.gm.odds import OddsReport

CALLED_TOTAL = re.compile(r"[^\[{}<>=]+=[-−+]?[0-9]{1,9}")
_HAS_DICE = re.compile(r"(?:^|[-+−–*/×÷(0-9])d[0-9%f]", re.IGNORECASE)
_MAX_REPEATS = 100
_MAX_GROUP_LETTERS = 3_000
"""This limits a pool's length times the number of characters for whom it is parsed."""


@Command(
    "Rolls",
    "roll [WHO] POOL [vs TARGET | vs WHO POOL]",
    ("roll 4d6kh3 +2", "roll 6x 4d6k3", "roll mira 2d6+1 vs 8", "roll party d20 vs 9 mira=12"),
    takes=(Slot.GROUP, Slot.POOL),
    clauses={"vs": (Slot.TARGET, Slot.POOL), **WITH_DICE},
    aliases=("r",),
    has_odds=True,
    menu=(
        MenuEntry(10, "Make a check", "view roll", who=anyone, at_once=True, leads="always"),
        MenuEntry(70, "Roll plain dice", "roll", (ask_text("Dice", "Such as 2d6+1"),)),
    ),
    talk=talk.ROLL_TALK,
)
def roll(words: Words, host: Host) -> Plan:
    """Roll dice, or a check for one character or several. A pool names a rating, dice and
    numbers. `mira=12` is a total called out at the table. `roll` may be left out before dice, and
    in a fight the name may be left out for the active character."""
    move, warnings = take_check(words)
    return check_plan(words.game, replace(move, options=options.plain(words)), warnings)


def check_plan(game: Game, move: MakeCheck, warnings: tuple[str, ...]) -> Change:
    def report(effort: Effort, detailed: bool) -> OddsReport:
        return odds.of_attempts(game, move.attempts(game), effort, detailed)

    return Change(move, report, warnings)


def take_check(
    words: Words, versus: str = "vs", *, with_the_fallen: bool = False
) -> tuple[MakeCheck, tuple[str, ...]]:
    """With a warning for each of a group who is left out. The target follows `versus`.

    `with_the_fallen`, only the dead are left out.
    """
    game = words.game
    calls = take_calls(words)
    times = _take_repeats(words.head)
    group = bool(words.head) and who.is_group(words.head.tokens[0])
    called = _called(game, calls)
    named = _rollers(words, called)
    group |= len(named) > 1
    # Going by the truth here would show the players who has fallen in secret.
    left_out = ("dead",) if with_the_fallen else STATUSES[1:]
    down = [
        each
        for each in named
        if each and group and each.id not in called and _status(words, each) in left_out
    ]
    rolling = [each for each in named if each not in down] or named
    _refuse_under(words.head.tokens)
    times = times or _take_repeats(words.head) or 1
    if calls and times > 1:
        raise Refusal("For several rolls, give each total in turn: total 12 / 9", calls[0].at)
    phrase = words.head.phrase("dice or a pool")
    if len(phrase.text) * len(rolling) * times > _MAX_GROUP_LETTERS:
        many = f"{len(rolling)} characters" if times == 1 else f"{len(rolling) * times} rolls"
        raise Refusal(f"That pool is too long for {many} at once.", phrase.at)
    against = _against(words, phrase, versus)
    rival = against.who if isinstance(against, Contestant) else ""
    rolling = [each for each in rolling if not each or each.id != rival]
    if not rolling:
        raise Refusal("Nobody can oppose their own roll. Name another rival.")
    rollers = _resolved(game, rolling, phrase, called)
    if idle := called.keys() - {roller.who for roller in rollers}:
        first = min(idle, key=lambda each: called[each].at or 0)
        raise Refusal(f"{game.characters[first].name} is not making this roll.", called[first].at)
    warnings = tuple(_left_out(game.rules, each) for each in down if each not in rolling)
    repeated = tuple(roller for roller in rollers for _ in range(times))
    return MakeCheck(repeated, against, group=group), warnings


def take_calls(words: Words) -> list[Token]:
    """Totals such as `mira=12`. `5d6=6` counts successes, and so does `d6=6` with no Drake 6."""

    def is_dice(token: Token) -> bool:
        name = Token(token.raw.rpartition("=")[0], token.at)
        if not _HAS_DICE.search(name.word):
            return False
        try:
            return not who.group_of(words.game, name)
        except who.NobodyCalled:
            return True

    return words.take_all(CALLED_TOTAL, unless=is_dice)


def _take_repeats(head: Run) -> int | None:
    """The 6 of `6x 4d6k3`."""
    if not head or not (found := REPEATS.fullmatch(head.tokens[0].raw)):
        return None
    token = head.take("how many rolls")
    if not 1 <= int(found[1]) <= _MAX_REPEATS:
        raise Refusal(f"A line makes 1 to {_MAX_REPEATS} separate rolls.", token.at)
    return int(found[1])


def _refuse_under(pool: list[Token]) -> None:
    """In a game that rolls under, the word is a keyword, and never gets this far."""
    for token, after in pairwise(pool):
        if token.word == "under" and number_in(after.raw) is not None:
            raise Refusal(
                "These rules do not roll under a number. Leave it out and read the total, or"
                " play with --rules any.",
                token.at,
            )


def _status(words: Words, character: Character) -> Status:
    return character.status if words.has("secret") else character.known_status


def _left_out(rules: Rules, character: Character) -> str:
    if character.status == "ok":
        seeming = rules.say(in_words(character.known_status))
        return f"{character.name} is left out, since the players think them {seeming}."
    return f"{character.name} is {rules.say(character.helpless)}."


def _resolved(
    game: Game, group: Sequence[Character | None], pool: Phrase, called: dict[str, TypedDice]
) -> tuple[Contestant, ...]:
    rules = game.rules
    # It is read once as it was typed, so that a refusal points at the right place in the line.
    rules.pool(group[0], pool, Options(force=True), aimed=False)
    return tuple(_roller(rules, one, pool, called) for one in group)


def _roller(
    rules: Rules, character: Character | None, pool: Phrase, called: dict[str, TypedDice]
) -> Contestant:
    who = character.id if character else ""
    total = called[who].total if who in called else None
    return Contestant(who, rules.in_full(character, pool).text, total)


def _rollers(words: Words, called: dict[str, TypedDice]) -> list[Character | None]:
    """With no name before the pool, those whose totals are called are the ones who rolled."""
    game, head = words.game, words.head
    callers: list[Character | None] = [game.characters[each] for each in called]
    if not head:
        raise head.missing("dice or a pool")
    first = head.tokens[0]
    opening = " ".join(token.word for token in head.tokens[:2])
    sheetless = any(re.match(rf"{word}(?![a-z])", opening) for word in game.rules.sheetless)
    if sheetless or (looks_like_dice(words.line[first.at :]) and first.word):
        return callers or [None]
    lone = len(head.tokens) == 1 and not who.is_group(first)
    implied = callers or game.active
    if "+" in first.word or (implied and lone and not who.candidates(game, first.text)):
        return callers or [game.active]
    return list(who.take_group(head, game, keep=1))


def take_called(words: Words) -> dict[str, TypedDice]:
    """By the id of whoever called each total."""
    return _called(words.game, take_calls(words))


def _called(game: Game, calls: list[Token]) -> dict[str, TypedDice]:
    who.require_few(calls)
    called = {}
    for call in calls:
        name, _, total = call.raw.rpartition("=")
        for character in who.group_of(game, Token(name, call.at)):
            if character.id in called:
                raise Refusal(f"{character.name} has two totals.", call.at)
            called[character.id] = TypedDice(total=number_in(total), places=(call.at,))
    return called


def _against(words: Words, own: Phrase, versus: str) -> str | Contestant | None:
    game, run = words.game, words.clause(versus)
    if run is None:
        return None
    first = run.tokens[0] if run else run.take("a target")
    if first.word and looks_like_dice(first.raw):
        phrase = run.phrase("a target")
        if number_in(phrase.text) is not None:
            return game.rules.target_in_full(phrase)
        return _resolved(game, [None], phrase, {})[0]
    is_level = first.word and matching(first.word, game.rules.levels)
    if who.is_group(first) and not is_level:
        raise Refusal(
            "The opposition is one character. Let the group roll: roll party POOL vs WHO POOL",
            first.at,
        )
    if len(run.tokens) == 1 and (is_level or not who.candidates(game, first.text)):
        return game.rules.target_in_full(run.name("a target"))
    if first.word in map(str.lower, game.rules.levels):
        return game.rules.target_in_full(Phrase(run.take("a target").text, first.at))
    rival = who.take_one(run, game)
    return _resolved(game, [rival], run.phrase("their pool") if run else own, {})[0]
