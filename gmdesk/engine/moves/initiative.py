"""Rolling Initiative, and settling ties once and for all."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.pool import Pool, Roll, Term
from gmdesk.engine.state.effect_rolls import described
from gmdesk.engine.state.game import Place, Turn, in_turns

_SPARE_DIE = Pool((Term("d6"),))


def roll_for(
    tx: Transaction, called: Mapping[str, int | None], mobs: Mapping[str, str], round_: int = 1
) -> list[Place]:
    """One roll for each of `called`, or for each of their `mobs`, which are by member."""
    places: list[Place] = []
    for turn in in_turns(Place(who, 0, mob=mobs.get(who, "")) for who in called):
        totals = {called[each.who] for each in turn} - {None}
        if len(totals) > 1:
            raise Refusal(f"{turn[0].mob} are a mob, which has one Initiative. Keep one.")
        total = _roll(tx, _roller(tx, turn), next(iter(totals), None), round_)
        places += (replace(each, initiative=total) for each in turn)
    return places


def _roller(tx: Transaction, turn: Turn) -> str:
    """A mob rolls with the dice of the first who is on view and seen to be standing."""
    members = (tx[each.who] for each in turn)
    return min(members, key=lambda character: (character.hidden, character.known_status != "ok")).id


def _roll(tx: Transaction, who: str, called: int | None, round_: int) -> int:
    """A called total is taken as it is: the table may know of a bonus that the sheet does not."""
    pool = described(tx.game.rules.initiative, tx[who])
    key = f"initiative {who} {round_}"
    roll = tx.dice.roll(key, pool) if called is None else Roll(pool, called)
    tx.emit(ev.Rolled(tx.result("initiative", who, roll)))
    return roll.total


def place(tx: Transaction, held: Iterable[Place], new: Sequence[Place]) -> None:
    """Sorts `new` places in among those `held`, whose order among themselves never changes."""
    moving = {each.who for each in new}
    turns = in_turns([*(each for each in held if each.who not in moving), *new])
    ordered = _ranked(tx, [turn for turn in turns if not turn[0].delayed])
    for index, turn in enumerate(turns):
        if turn[0].delayed:
            firsts = [each[0].who for each in ordered]
            at = firsts.index(turns[index - 1][0].who) + 1 if index else 0
            while at < len(ordered) and ordered[at][0].initiative > turn[0].initiative:
                at += 1
            ordered.insert(at, turn)
    tx.emit(ev.Ordered(tuple(each for turn in ordered for each in turn)))


def _ranked(tx: Transaction, turns: list[Turn]) -> list[Turn]:
    rules = tx.game.rules
    if not rules.settles_ties:
        return sorted(turns, key=lambda turn: -turn[0].initiative)

    def rank(turn: Turn, depth: int | None = None) -> tuple[int, int, bool, tuple[int, ...]]:
        character = tx[turn[0].who]
        return (
            turn[0].initiative,
            rules.precedence(character),
            character.pc,
            turn[0].tie_breaks[:depth],
        )

    tied, depth = list(range(len(turns))), 0
    while tied:
        sharing = Counter(rank(turns[index], depth) for index in tied)
        tied = [index for index in tied if sharing[rank(turns[index], depth)] > 1]
        for index in tied:
            turn = turns[index]
            if len(turn[0].tie_breaks) == depth:
                rolls = (*turn[0].tie_breaks, _roll_off(tx, _roller(tx, turn), depth))
                turns[index] = tuple(replace(each, tie_breaks=rolls) for each in turn)
        depth += 1
    return sorted(turns, key=rank, reverse=True)


def _roll_off(tx: Transaction, who: str, depth: int) -> int:
    pool = tx.game.rules.tie_break(tx[who])
    low, high = pool.bounds()
    round_ = tx.game.round
    # Two with no dice to speak of would tie for ever.
    roll = tx.dice.roll_aside(f"tie {who} {round_} {depth}", pool if low < high else _SPARE_DIE)
    tx.emit(ev.Rolled(tx.result("tie-break", who, roll)))
    return roll.total
