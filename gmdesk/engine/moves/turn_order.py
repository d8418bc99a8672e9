"""The queue of a fight: who is in it and in what order, until it ends."""

from collections.abc import Mapping, Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import counters, effects, harm, initiative, mobs, turns
from gmdesk.engine.moves.clock import pass_time
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.state.game import Fight, Place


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
        _roll_initiative(tx, self.totals)


class ShiftInitiative(Move, frozen=True):
    targets: tuple[str, ...]
    by: int

    def play(self, tx: Transaction) -> None:
        _require_fighting(tx, self.targets)
        held = {place.who: place.initiative for place in turns.current(tx.game).places}
        _roll_initiative(tx, {who: held[who] + self.by for who in self.targets})


class FormMob(Move, frozen=True):
    """Of those who are fighting already. It takes the place of the first of them."""

    members: tuple[str, ...]

    def play(self, tx: Transaction) -> None:
        _require_fighting(tx, self.members)
        fight = turns.current(tx.game)
        own = [each for each in fight.places if each.who in self.members]
        if len(own) < 2:
            raise Refusal("A mob takes two or more. To add someone to one, name it as well.")
        if tuple(own) == fight.turn_of(own[0].who):
            raise Refusal(f"{own[0].mob} are a mob already. Break it up with “off”.")
        taken = {each.mob for each in fight.places if each not in own}
        mob = mobs.free_name([tx[each.who] for each in own], taken)
        tx.emit(ev.MobChanged(mob, tuple(each.who for each in own)))
        _regroup(tx, {each.who: replace(own[0], who=each.who, mob=mob) for each in own})


class BreakUpMob(Move, frozen=True):
    members: tuple[str, ...]

    def play(self, tx: Transaction) -> None:
        _require_fighting(tx, self.members)
        fight = turns.current(tx.game)
        own = [each for each in fight.places if each.who in self.members and each.mob]
        if not own:
            raise Refusal(f"{tx[self.members[0]].name} is in no mob.")
        for mob in dict.fromkeys(each.mob for each in own):
            leaving = tuple(each.who for each in own if each.mob == mob)
            tx.emit(ev.MobChanged(mob, leaving, joining=False))
        _regroup(tx, {each.who: replace(each, mob="") for each in own})
        if len(fight.acting) > 1 and any(each.who in fight.acting for each in own):
            tx.warnings.append("They all still share this turn. Let each act before you pass it.")


def _regroup(tx: Transaction, changed: Mapping[str, Place]) -> None:
    fight = turns.current(tx.game)
    initiative.place(tx, [changed.get(each.who, each) for each in fight.places], ())
    _settle_turn(tx, fight, calling=not (fight.settled or fight.actions))


def end(tx: Transaction) -> None:
    fight, rules = turns.current(tx.game), tx.game.rules
    effects.expire(tx, lambda ends: True)
    tx.emit(ev.FightEnded(fight.round))
    pass_time(tx, fight.round * rules.round_seconds)
    for who in fight.order:
        harm.restore_if_changed(tx, who, rules.after_a_fight)


def join(
    tx: Transaction, fighters: Mapping[str, int | None], groups: Sequence[Sequence[str]] = ()
) -> None:
    """Each of `groups` is some of the fighters, who come as a mob."""
    fight = turns.current(tx.game)
    for character in map(tx.__getitem__, fighters):
        if character.id in fight.order:
            raise Refusal(f"{character.name} is in the fight already. Use init to move them.")
        if character.away:
            raise Refusal(f"{character.name} is away. Bring them in with back.")
        if not character.pc and character.last_fight not in (0, fight.began):
            for key, points in tx.game.rules.regained(character).items():
                counters.change(tx, character.id, key, points, "regained")
        tx.emit(ev.Joined(character.id))
        effects.time_by_their_turn(tx, character.id)
    names: dict[str, str] = {}
    reinforcing: dict[str, Place] = {}
    for group in groups:
        members, standing = [tx[who] for who in group], fight.mobs
        mob = mobs.usual_name(members)
        if mob in standing and all(fighters[who] is None for who in group):
            theirs = fight.turn_of(standing[mob][0])[0]
            reinforcing |= {who: replace(theirs, who=who) for who in group}
        else:
            mob = mobs.free_name(members, {*standing, *names.values()})
            names |= dict.fromkeys(group, mob)
        tx.emit(ev.MobChanged(mob, tuple(group)))
    rolling = {who: called for who, called in fighters.items() if who not in reinforcing}
    _reorder(tx, [*initiative.roll_for(tx, rolling, names), *reinforcing.values()], joining=True)


def answer_initiative(tx: Transaction, totals: Mapping[str, int | None]) -> None:
    """Someone hidden may have acted since the ask, and must not have that turn again."""
    _roll_initiative(tx, totals, keeps_turn=bool(turns.current(tx.game).actions))


def _roll_initiative(
    tx: Transaction, fighters: Mapping[str, int | None], *, keeps_turn: bool = False
) -> None:
    """Any member's Initiative is their whole mob's."""
    _require_fighting(tx, list(fighters))
    fight = turns.current(tx.game)
    names = {each.who: each.mob for who in fighters for each in fight.turn_of(who)}
    places = initiative.roll_for(tx, {who: fighters.get(who) for who in names}, names)
    _reorder(tx, places, joining=False, keeps_turn=keeps_turn)


def set_initiative(tx: Transaction, who: str, total: int) -> None:
    _require_fighting(tx, [who])
    turn = turns.current(tx.game).turn_of(who)
    _reorder(tx, [Place(each.who, total, mob=each.mob) for each in turn], joining=False)


def _require_fighting(tx: Transaction, fighters: Sequence[str]) -> None:
    order = turns.current(tx.game).order
    if outside := [tx[who].name for who in fighters if who not in order]:
        raise Refusal(f"{outside[0]} is not in the fight. Bring them in with join.")


def _reorder(
    tx: Transaction, places: Sequence[Place], *, joining: bool, keeps_turn: bool = False
) -> None:
    fight = turns.current(tx.game)
    # Saying the same total again must not roll a settled tie afresh.
    held = {each.who: each.initiative for each in fight.places}
    initiative.place(tx, fight.places, [p for p in places if held.get(p.who) != p.initiative])
    # When Initiative is rolled each round, totals may be called until someone acts.
    calling = not fight.settled and (fight.round == 1 or not (joining or fight.actions))
    _settle_turn(tx, fight, calling=calling and not keeps_turn)


def _settle_turn(tx: Transaction, was: Fight, *, calling: bool) -> None:
    """After a change of order. While totals are being called, the turn follows the top."""
    if calling and not _opens_alike(was, turns.current(tx.game)):
        _reopen(tx, was.active)
    elif not was.active:
        turns.open_turn(tx, settled=True)
    else:
        turns.share_turn(tx)


def _opens_alike(was: Fight, now: Fight) -> bool:
    """If so the turn must not begin again: that would end effects that wait for the next one."""
    if not (own := [each.who for each in now.turn_of(was.active)]):
        return False
    ahead = now.order[: now.order.index(own[0])]
    return set(ahead) == set(was.gone) - set(own) and set(was.acting) <= set(own)


def _reopen(tx: Transaction, was_active: str) -> None:
    tx.emit(ev.RoundReopened())
    turns.open_turn(tx, settled=False)
    fight = turns.current(tx.game)
    if was_active and fight.active and fight.round == 1:
        # What lasts `for 1` from the opening turn lasts the first round, whoever opens it.
        effects.move(
            tx,
            lambda ends: (
                replace(ends, who=fight.active)
                if (ends.who, ends.edge) == (was_active, "start") and ends.round
                else ends
            ),
        )


def leave(tx: Transaction, leavers: Sequence[str]) -> None:
    _require_fighting(tx, leavers)
    for who in leavers:
        fight = turns.current(tx.game)
        if who in fight.acting:
            effects.reach_place(tx, who, "end", fight.round)
        effects.hand_on(tx, fight, who)
        tx.emit(ev.Left(who))
    fight = turns.current(tx.game)
    if not fight.places:
        end(tx)
    elif not fight.active:
        turns.open_turn(tx, settled=fight.settled)
