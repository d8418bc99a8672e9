"""The queue of a fight: who is in it and in what order, until it ends."""

from collections.abc import Mapping, Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed
from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.game import Fight
from gmdesk.engine.moves import counters, effects, initiative, turns
from gmdesk.engine.moves.clock import pass_time
from gmdesk.engine.moves.move import Move
from gmdesk.engine.transaction import Transaction


class EndFight(Move, frozen=True):
    def play(self, tx: Transaction) -> None:
        end(tx)


class LeaveFight(Move, frozen=True):
    targets: tuple[str, ...]

    def play(self, tx: Transaction) -> None:
        outside = [who for who in self.targets if not tx.game.fighting(who)]
        leavers = [who for who in self.targets if who not in outside]
        if leavers and outside:
            tx.warnings.append(f"Not in the fight: {listed(tx[who].name for who in outside)}.")
        leave(tx, leavers or outside)


class CallInitiative(Move, frozen=True):
    totals: dict[str, int | None]
    """None leaves one to the desk."""

    def play(self, tx: Transaction) -> None:
        _roll_initiative(tx, self.totals, joining=False)


class ShiftInitiative(Move, frozen=True):
    targets: tuple[str, ...]
    by: int

    def play(self, tx: Transaction) -> None:
        _require_fighting(tx, self.targets)
        held = {place.who: place.initiative for place in turns.current(tx.game).places}
        _roll_initiative(tx, {who: held[who] + self.by for who in self.targets}, joining=False)


def end(tx: Transaction) -> None:
    rounds = turns.current(tx.game).round
    effects.expire(tx, lambda ends: True)
    tx.emit(ev.FightEnded(rounds))
    pass_time(tx, rounds * tx.game.rules.round_seconds)


def join(tx: Transaction, fighters: Mapping[str, int | None]) -> None:
    fight = turns.current(tx.game)
    for one in map(tx.__getitem__, fighters):
        if one.id in fight.order:
            raise Refusal(f"{one.name} is in the fight already. Use init to move them.")
        if one.away:
            raise Refusal(f"{one.name} is away. Bring them in with back.")
        if not one.pc and one.last_fight not in (0, fight.began):
            for key, points in tx.game.rules.regained(one).items():
                counters.change(tx, one.id, key, points, "regained")
        tx.emit(ev.Joined(one.id))
    _roll_initiative(tx, fighters, joining=True)


def _roll_initiative(tx: Transaction, fighters: Mapping[str, int | None], *, joining: bool) -> None:
    if not joining:
        _require_fighting(tx, list(fighters))
    totals = {who: initiative.roll_for(tx, who, called) for who, called in fighters.items()}
    _reorder(tx, totals, joining=joining)


def set_initiative(tx: Transaction, totals: Mapping[str, int]) -> None:
    _require_fighting(tx, list(totals))
    _reorder(tx, totals, joining=False)


def _require_fighting(tx: Transaction, fighters: Sequence[str]) -> None:
    order = turns.current(tx.game).order
    if outside := [tx[who].name for who in fighters if who not in order]:
        raise Refusal(f"{outside[0]} is not in the fight. Bring them in with join.")


def _reorder(tx: Transaction, totals: Mapping[str, int], *, joining: bool) -> None:
    fight = turns.current(tx.game)
    # Saying the same total again must not roll a settled tie afresh.
    same = {place.who for place in fight.places if totals.get(place.who) == place.initiative}
    initiative.place(tx, fight.places, {who: n for who, n in totals.items() if who not in same})
    # When Initiative is rolled each round, totals may be called until someone acts.
    calling = not fight.settled and (fight.round == 1 or not (joining or fight.actions))
    if calling and not _opens_alike(fight, turns.current(tx.game)):
        _reopen(tx, fight.active)
    elif not fight.active:
        turns.open_turn(tx, settled=True)


def _opens_alike(was: Fight, now: Fight) -> bool:
    """If so the turn must not begin again: that would end effects that wait for the next one."""
    return bool(was.active) and list(was.gone) == now.order[: len(was.gone)]


def _reopen(tx: Transaction, was_active: str) -> None:
    tx.emit(ev.RoundReopened())
    turns.open_turn(tx, settled=False)
    fight = turns.current(tx.game)
    if was_active and fight.active and fight.round == 1:
        # What lasts `for 1` from the opening turn lasts the first round, whoever opens it.
        effects.move(
            tx,
            lambda ends: (
                replace(ends, who=fight.active) if ends.who == was_active and ends.round else ends
            ),
        )


def leave(tx: Transaction, leavers: Sequence[str]) -> None:
    _require_fighting(tx, leavers)
    for who in leavers:
        fight = turns.current(tx.game)
        if fight.active == who:
            effects.reach_place(tx, who, "end", fight.round)
        effects.hand_on(tx, fight, who)
        tx.emit(ev.Left(who))
    fight = turns.current(tx.game)
    if not fight.places:
        end(tx)
    elif not fight.active:
        turns.open_turn(tx, settled=fight.settled)
