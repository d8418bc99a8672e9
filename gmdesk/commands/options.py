"""The options that anything with dice takes: real faces, called totals, steps and secrecy."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.commands.words import Run, Words
from gmdesk.engine.game import Character
from gmdesk.engine.rolls.dice_source import DOUBLE_ZERO, Given
from gmdesk.engine.rolls.parse import Phrase, number_in
from gmdesk.engine.rolls.result import SECRECY, Visibility
from gmdesk.engine.rules import Modifier, Options
from gmdesk.sheets.limits import MOST_PLOT_POINTS

MOST_STEPS = 60
MOST_MODIFIERS = 12
_PIECE = re.compile(r"/|[^\s,+/]+")
_STEP = re.compile(r"(.*?)\s*([-+−–]?\s*[0-9]{1,9})")


def visibility(words: Words) -> Visibility | None:
    given = words.one_of(*SECRECY)
    return next((each for each in SECRECY if each == given), None)


def given_dice(words: Words) -> list[Given | None]:
    """One item for each roll of the command. `rolled` and `total` may fill different ones."""
    faces = [faces_in(group) for group in _groups(words.phrase("rolled", "the faces"))]
    totals = [_total_in(group) for group in _groups(words.phrase("total", "the total"))]
    given = []
    for rolled, called in zip_longest(faces, totals):
        if rolled and called:
            raise Refusal("This roll has both faces and a total. Keep one of them.", called.at)
        given.append(rolled or called)
    return given


def _groups(phrase: Phrase | None) -> list[list[Phrase]]:
    if phrase is None:
        return []
    groups: list[list[Phrase]] = [[]]
    for piece in _PIECE.finditer(phrase.text):
        if piece[0] == "/":
            groups.append([])
        else:
            groups[-1].append(Phrase(piece[0], phrase.at + piece.start()))
    return groups


def only_group(phrase: Phrase) -> list[Phrase]:
    first, *others = _groups(phrase)
    if others or not first:
        raise Refusal("Give the faces of one roll, with spaces between them.", phrase.at)
    return first


def _number(piece: Phrase) -> int:
    if (number := number_in(piece.text)) is None:
        raise Refusal(f"“{shortened(piece.text)}” is not a number.", piece.at)
    return number


def faces_in(group: list[Phrase]) -> Given | None:
    for piece in group:
        if _number(piece) < 0:
            raise Refusal(f"No die shows {piece.text}.", piece.at)
    faces = tuple(DOUBLE_ZERO if piece.text == "00" else _number(piece) for piece in group)
    return Given(faces, places=tuple(piece.at for piece in group)) if group else None


def _total_in(group: list[Phrase]) -> Given | None:
    if not group:
        return None
    first, *rest = group
    botch = [piece.text.lower() for piece in rest] == ["botch"]
    if rest and not botch:
        raise Refusal("A roll has one total. A “/” goes between one roll and the next.", rest[0].at)
    return Given(total=_number(first), botch=botch, places=(first.at,))


def steps(words: Words) -> tuple[Modifier, ...]:
    found = []
    for run in words.clauses("step"):
        phrase = run.name("steps, such as -1 or agi -2")
        step = _STEP.fullmatch(phrase.text)
        count = number_in(step[2]) if step else None
        if not step or not count or abs(count) > MOST_STEPS:
            raise Refusal(
                f"Steps are a number from 1 to {MOST_STEPS}, after any name: step -1, step agi +2.",
                phrase.at,
            )
        found.append(Modifier(count, step[1]))
    if len(found) > MOST_MODIFIERS:
        raise Refusal(f"A roll takes at most {MOST_MODIFIERS} step modifiers. Add some of them up.")
    return tuple(found)


def plot_points(run: Run) -> int:
    return run.number("a number of Plot Points", 1, MOST_PLOT_POINTS, signed=True)


def extra_action(words: Words, actors: Sequence[Character], *, spends: bool = False) -> bool:
    """`spends` is for a plain roll, which uses up an action only when it is called `extra`."""
    game = words.game
    if not game.rules.one_action:
        words.refuse(["extra"], "these rules do not limit actions")
    if not any(game.fighting(one.id) for one in actors):
        words.refuse(["extra"], "actions count only for those in a fight")
    if not spends and not any(game.actions_spent(one.id) for one in actors):
        words.refuse(["extra"], "this is the round’s first action")
    return words.has("extra")


def actors_options(words: Words) -> Options:
    points, again = words.clause("pp"), words.clause("again")
    return Options(
        steps(words),
        0 if points is None else plot_points(points),
        None if again is None else again.number("a natural"),
        words.has("force"),
    )
