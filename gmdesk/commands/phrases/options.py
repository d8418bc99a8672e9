"""The options that anything with dice takes: real faces, called totals and secrecy."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase, shortened
from gmdesk.commands.words import Run, Words
from gmdesk.engine.rolls.dice_source import DOUBLE_ZERO, MINUS, PLUS, TypedDice
from gmdesk.engine.rolls.parse import number_in
from gmdesk.engine.rolls.result import SECRECY, Visibility
from gmdesk.engine.sheets.declarations import Counter
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.character import Character

_TOTAL = re.compile(r"/|[^\s,+/]+")
_FACE = re.compile(r"/|[-−](?![1-9])|\+|[-−]?[^-−\s,+/]+")
_SIGNS = {"+": PLUS, "-": MINUS, "−": MINUS}


def visibility(words: Words) -> Visibility | None:
    given = words.one_of(*SECRECY)
    return next((each for each in SECRECY if each == given), None)


def typed_dice(words: Words) -> list[TypedDice | None]:
    """One item for each roll of the command. `rolled` and `total` may fill different ones."""
    faces = [faces_in(group) for group in _groups(words.phrase("rolled", "the faces"), _FACE)]
    totals = [_total_in(group) for group in _groups(words.phrase("total", "the total"), _TOTAL)]
    given = []
    for rolled, called in zip_longest(faces, totals):
        if rolled and called:
            raise Refusal("This roll has both faces and a total. Keep one of them.", called.at)
        given.append(rolled or called)
    return given


def groups_called(words: Words) -> int:
    """For how many rolls a line with `total` has real dice, or a gap. Nothing is taken."""
    runs = [words.clause(keyword) for keyword in ("total", "rolled")]
    counts = [1 + sum(token.raw.count("/") for token in run.tokens) for run in runs if run]
    return max(counts) if runs[0] else 0


def _groups(phrase: Phrase | None, pieces: re.Pattern[str]) -> list[list[Phrase]]:
    if phrase is None:
        return []
    groups: list[list[Phrase]] = [[]]
    for piece in pieces.finditer(phrase.text):
        if piece[0] == "/":
            groups.append([])
        else:
            groups[-1].append(Phrase(piece[0], phrase.at + piece.start()))
    return groups


def only_group(phrase: Phrase) -> list[Phrase]:
    first, *others = _groups(phrase, _FACE)
    if others or not first:
        raise Refusal("Give the faces of one roll, with spaces between them.", phrase.at)
    return first


def _number(piece: Phrase) -> int:
    if (number := number_in(piece.text)) is None:
        raise Refusal(f"“{shortened(piece.text)}” is not a number.", piece.at)
    return number


def faces_in(group: list[Phrase]) -> TypedDice | None:
    typed = [(face, piece.at) for piece in group for face in _faces(piece)]
    if not typed:
        return None
    return TypedDice(tuple(face for face, _ in typed), places=tuple(at for _, at in typed))


def _faces(piece: Phrase) -> list[int]:
    if piece.text in _SIGNS:
        return [_SIGNS[piece.text]]
    if piece.text == "00":
        return [DOUBLE_ZERO]
    if not piece.text.strip("0"):  # Blank Fudge dice may be typed with no spaces.
        return [0] * len(piece.text)
    if piece.text.lower() in ("o", "-1", "−1"):
        raise Refusal(f"No die shows {piece.text}. For Fudge dice, type +, 0 or -.", piece.at)
    if _number(piece) < 0:
        raise Refusal(f"No die shows {piece.text}.", piece.at)
    return [_number(piece)]


def _total_in(group: list[Phrase]) -> TypedDice | None:
    if not group:
        return None
    first, *rest = group
    botch = [piece.text.lower() for piece in rest] == ["botch"]
    if rest and not botch:
        raise Refusal("A roll has one total. A “/” goes between one roll and the next.", rest[0].at)
    return TypedDice(total=_number(first), botch=botch, places=(first.at,))


def extra_action(words: Words, actors: Sequence[Character], *, spends: bool = False) -> bool:
    """`spends` is for a plain roll, which uses up an action only when it is called `extra`."""
    game = words.game
    if not any(game.fighting(each.id) for each in actors):
        words.refuse(["extra"], "actions count only for those in a fight")
    if not spends and not any(game.actions_spent(each.id) for each in actors):
        words.refuse(["extra"], "this is the round’s first action")
    return words.has("extra")


def plain(words: Words) -> Options:
    """For a game whose rolls take no options of their own."""
    return Options(force=words.has("force"))


def spend(run: Run, counter: Counter) -> int:
    return run.number(f"a number of {counter.plural}", 1, counter.most, signed=True)
