"""The queue of a fight: who is in it and in what order, until it ends."""

from collections.abc import Mapping, Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed
from gmdesk.base.values import replace
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves import effects, initiative, points, turns
from gmdesk.game.moves.move import Move
from gmdesk.game.state import Fight

SECONDS_A_ROUND = 3


class EndFight(Move, frozen=True):
    def play(self, act: Act) -> None:
        end(act)


class LeaveFight(Move, frozen=True):
    targets: tuple[str, ...]

    def play(self, act: Act) -> None:
        outside = [who for who in self.targets if not act.game.fighting(who)]
        leavers = [who for who in self.targets if who not in outside]
        if leavers and outside:
            act.warnings.append(f"Not in the fight: {listed(act[who].name for who in outside)}.")
        leave(act, leavers or outside)


class CallInitiative(Move, frozen=True):
    totals: dict[str, int | None]
    """None leaves one to the desk."""

    def play(self, act: Act) -> None:
        _roll_initiative(act, self.totals, joining=False)


class ShiftInitiative(Move, frozen=True):
    targets: tuple[str, ...]
    by: int

    def play(self, act: Act) -> None:
        _require_fighting(act, self.targets)
        held = {place.who: place.initiative for place in turns.current(act.game).places}
        _roll_initiative(act, {who: held[who] + self.by for who in self.targets}, joining=False)


def end(act: Act) -> None:
    rounds = turns.current(act.game).round
    effects.expire(act, lambda ends: True)
    act.emit(ev.FightEnded(rounds))
    seconds = rounds * SECONDS_A_ROUND
    act.emit(ev.TimePassed(seconds, act.game.clock + seconds))


def join(act: Act, fighters: Mapping[str, int | None]) -> None:
    fight = turns.current(act.game)
    for one in map(act.__getitem__, fighters):
        if one.id in fight.order:
            raise Refusal(f"{one.name} is in the fight already. Use init to move them.")
        if not one.pc and one.last_fight not in (0, fight.began):
            points.regain(act, one.id)
        act.emit(ev.Joined(one.id))
    _roll_initiative(act, fighters, joining=True)


def _roll_initiative(act: Act, fighters: Mapping[str, int | None], *, joining: bool) -> None:
    if not joining:
        _require_fighting(act, list(fighters))
    totals = {who: initiative.roll_for(act, who, called) for who, called in fighters.items()}
    _reorder(act, totals, joining=joining)


def set_initiative(act: Act, totals: Mapping[str, int]) -> None:
    _require_fighting(act, list(totals))
    _reorder(act, totals, joining=False)


def _require_fighting(act: Act, fighters: Sequence[str]) -> None:
    order = turns.current(act.game).order
    if outside := [act[who].name for who in fighters if who not in order]:
        raise Refusal(f"{outside[0]} is not in the fight. Bring them in with join.")


def _reorder(act: Act, totals: Mapping[str, int], *, joining: bool) -> None:
    fight = turns.current(act.game)
    # Saying the same total again must not roll a settled tie afresh.
    same = {place.who for place in fight.places if totals.get(place.who) == place.initiative}
    initiative.place(act, fight.places, {who: n for who, n in totals.items() if who not in same})
    # When Initiative is rolled each round, totals may be called until someone acts.
    calling = not fight.settled and (fight.round == 1 or not (joining or fight.actions))
    if calling and not _opens_alike(fight, turns.current(act.game)):
        _reopen(act, fight.active)
    elif not fight.active:
        turns.open_turn(act, settled=True)


def _opens_alike(was: Fight, now: Fight) -> bool:
    """If so the turn must not begin again: that would end effects that wait for the next one."""
    return bool(was.active) and list(was.gone) == now.order[: len(was.gone)]


def _reopen(act: Act, was_active: str) -> None:
    act.emit(ev.RoundReopened())
    turns.open_turn(act, settled=False)
    fight = turns.current(act.game)
    if was_active and fight.active and fight.round == 1:
        # What lasts `for 1` from the opening turn lasts the first round, whoever opens it.
        effects.move(
            act,
            lambda ends: (
                replace(ends, who=fight.active) if ends.who == was_active and ends.round else ends
            ),
        )


def leave(act: Act, leavers: Sequence[str]) -> None:
    _require_fighting(act, leavers)
    for who in leavers:
        fight = turns.current(act.game)
        if fight.active == who:
            effects.reach_place(act, who, "end", fight.round)
        effects.hand_on(act, fight, who)
        act.emit(ev.Left(who))
    fight = turns.current(act.game)
    if not fight.places:
        end(act)
    elif not fight.active:
        turns.open_turn(act, settled=fight.settled)
