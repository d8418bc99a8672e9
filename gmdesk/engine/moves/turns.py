"""Passing the turn. Everyone's place comes up once a round, whatever happens to the order."""

from collections.abc import Iterator, Sequence

from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import effects, initiative
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.turn_edges import begin_turn_of, end_turn_of
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.sheets.damage import in_words
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Fight, Game, Turn


def current(game: Game) -> Fight:
    if game.fight is None:
        raise Refusal("There is no fight. Start one with: fight")
    return game.fight


def _seems_up(character: Character) -> bool:
    """A skipped turn would give away a secret fall, so the turn still stops at them."""
    return "ok" in (character.status, character.known_status)


def _must_roll(character: Character) -> bool:
    """Against death or to end an effect. That keeps their turn, however helpless they are."""
    states = {character.status, character.known_status}
    return "dying" in states or (
        states != {"dead"} and any(each.holds_a_turn for each in character.effects)
    )


def _why_skipped(character: Character) -> str:
    if _must_roll(character):
        return ""
    return character.disabled_by if _seems_up(character) else character.helpless


def _will_act(character: Character) -> bool:
    """Whether they can act now, or will once their timed effects have run out."""
    lasting = (effect.name.lower() for effect in character.effects if not effect.ends)
    helpless = any(name in character.sheet.helpless_effects for name in lasting)
    return _must_roll(character) or (_seems_up(character) and not helpless)


def anyone_can_act(game: Game) -> bool:
    return any(_will_act(game.characters[who]) for who in current(game).order)


def upcoming(game: Game) -> Iterator[tuple[Character, int]]:
    """The turns to come in this round and the next, each with its round."""
    fight = current(game)
    waiting = [(who, fight.round) for who in fight.order if fight.is_due(who)]
    later = [(who, fight.round + 1) for who in fight.order]
    return (
        (game.characters[who], round_)
        for who, round_ in waiting + later
        if _acts_in(game.characters[who], round_, fight)
    )


def _acts_in(character: Character, round_: int, fight: Fight) -> bool:
    if _must_roll(character):
        return True
    for effect in character.effects:
        if effect.name.lower() not in character.sheet.helpless_effects:
            continue
        if not (ends := effect.ends):
            return False
        if ends.edge == "end" and ends.who in fight.acting:
            continue
        passed = not fight.is_due(ends.who) if ends.edge == "end" else ends.who in fight.gone
        ends_at = (
            ends.round or fight.round + passed,
            _position(fight, ends.who),
            ends.edge == "end",
        )
        if ends_at > (round_, _position(fight, character.id), False):
            return False
    return _seems_up(character)


def _position(fight: Fight, who: str) -> int:
    """The same for all of a mob, and -1 for the top of the round."""
    return fight.places.index(fight.turn_of(who)[0]) if who else -1


def _due(fight: Fight, turn: Turn) -> list[str]:
    return [each.who for each in turn if fight.is_due(each.who)]


def _turns_to_come(fight: Fight) -> list[list[str]]:
    return [due for turn in fight.turns if (due := _due(fight, turn))]


def _name(tx: Transaction, who: str) -> str:
    return current(tx.game).mob_of(who) or tx[who].name


def _next_this_round(game: Game) -> str:
    """Someone on view if there is one: waiting for the hidden would show that they are there."""
    able = [character for character, round_ in upcoming(game) if round_ == game.round]
    return min(able, key=lambda character: character.hidden).id if able else ""


class PassTurn(Move, frozen=True):
    to: str = ""
    """Someone who is to have their turn now, with their mob. The order stays as it is."""

    def play(self, tx: Transaction) -> None:
        fight = current(tx.game)
        if not anyone_can_act(tx.game):
            raise Refusal("Nobody in the fight can act. Heal or clear someone, or: fight end")
        last = bool(self.to) and not _next_this_round(tx.game)
        _end_skipped_places(tx)
        for who in fight.acting:
            _warn_if_no_roll_against_death(tx, who)
            _warn_if_no_roll_to_escape(tx, who)
            end_turn_of(tx, who)
            effects.reach_place(tx, who, "end", fight.round)
        if self.to:
            _hand_turn(tx, self.to, last=last)
        else:
            open_turn(tx, settled=True)


def _warn_if_no_roll_against_death(tx: Transaction, who: str) -> None:
    """Someone who has acted this round may have fallen only on their turn."""
    rolled = who in current(tx.game).rolled_against_death
    if tx[who].status == "dying" and not rolled and not tx.game.actions_spent(who):
        for purpose, kind in tx.game.rules.roll_kinds.items():
            if kind.against_death:
                tx.warnings.append(f"{tx[who].name}’s turn ended with no {purpose}.")


def _warn_if_no_roll_to_escape(tx: Transaction, who: str) -> None:
    character = tx[who]
    names = [each.name for each in character.effects if each.holds_a_turn]
    if names and character.status != "dead" and who not in current(tx.game).finished:
        tx.warnings.append(
            f"{character.name}’s turn ended with no roll against being {listed(names)}."
        )


def _end_skipped_places(tx: Transaction) -> None:
    """Those who were skipped before the order was settled might yet have had a later place."""
    fight = current(tx.game)
    skipped = () if fight.settled else set(fight.gone) - set(fight.acting)
    effects.expire(
        tx, lambda ends: ends.who in skipped and (ends.edge, ends.round) == ("end", fight.round)
    )


def _hand_turn(tx: Transaction, to: str, *, last: bool) -> None:
    """After the `last` turn of a round, anyone may open the next one."""
    fight = current(tx.game)
    if not fight.turn_of(to):
        raise Refusal(f"{tx[to].name} is not in the fight. Bring them in with join.")
    if last and not _due(fight, fight.turn_of(to)):
        for due in _turns_to_come(fight):
            _reach_start(tx, due)
            _skip(tx, due)
        _begin_round(tx, fight.round + 1)
        fight = current(tx.game)
    if not (due := _due(fight, fight.turn_of(to))):
        raise Refusal(f"There is no turn left this round for {_name(tx, to)}. Use next.")
    if tx.precedent.turn and tx.precedent.turn[1] != fight.round:
        raise Refusal(f"The turn would go to {_name(tx, to)} in another round.")
    if not _offer_turn(tx, due, settled=True):
        why = tx.game.rules.say(_why_skipped(tx[due[0]]))
        raise Refusal(f"{tx[due[0]].name} is {why}, and cannot take a turn.")


class Delay(Move, frozen=True):
    """The turn is put off, and goes on at a later place, which is theirs from then on."""

    after: str = ""
    """Empty for the next who can act."""

    def play(self, tx: Transaction) -> None:
        fight = current(tx.game)
        if not fight.active:
            raise Refusal("It is nobody’s turn. Use next.")
        _end_skipped_places(tx)
        own = fight.turn_of(fight.active)
        if not (after := self.after or _next_this_round(tx.game)):
            raise Refusal("Nobody else has a turn to come this round. Use next.")
        if not (theirs := fight.turn_of(after)):
            raise Refusal(f"{tx[after].name} is not in the fight.")
        if theirs == own:
            raise Refusal(f"That would put {_name(tx, after)} after themselves.")
        if not _due(fight, theirs):
            raise Refusal(f"There is no turn left this round for {_name(tx, after)}.")
        # Someone who was handed the turn early has a later place already, and waits for that.
        for turn in fight.turns[fight.turns.index(theirs) + 1 : fight.turns.index(own)]:
            if due := _able(tx, _due(fight, turn)):
                after, theirs = due[0], turn
        tx.emit(ev.TurnDelayed(fight.active, after, own[0].mob, theirs[0].mob))
        # A mob that was broken up during this turn still waits as one.
        moving = {each.who for who in fight.acting for each in fight.turn_of(who)}
        ahead = fight.places[: fight.places.index(theirs[-1]) + 1]
        later = [
            replace(each, initiative=theirs[0].initiative, tie_breaks=(), delayed=True)
            for each in ahead
            if each.who in moving and each not in theirs
        ]
        if later:
            moved = {each.who for each in later}
            staying = (each for each in ahead if each.who not in moved)
            tx.emit(ev.Ordered((*staying, *later, *fight.places[len(ahead) :])))
        open_turn(tx, settled=True)


def open_turn(tx: Transaction, *, settled: bool) -> None:
    """Gives the turn to the highest who has not had one this round and can act."""
    if settled and tx.precedent.turn:
        _give_turn_again(tx, *tx.precedent.turn)
        return
    while anyone_can_act(tx.game):
        fight = current(tx.game)
        if not (to_come := _turns_to_come(fight)):
            settled = _begin_round(tx, fight.round + 1)
        elif _offer_turn(tx, to_come[0], settled=settled):
            return


def share_turn(tx: Transaction) -> None:
    """Those who have come into the mob whose turn it is have theirs now, with the rest."""
    fight = current(tx.game)
    if due := _due(fight, fight.turn_of(fight.active)):
        _reach_start(tx, due)
        able = _able(tx, due)
        _skip(tx, [who for who in due if who not in able], settled=fight.settled)
        _begin_turn(tx, [*fight.acting, *able], settled=fight.settled)


def _offer_turn(tx: Transaction, due: Sequence[str], *, settled: bool) -> bool:
    """Their place has come up. Says whether any of them could take the turn."""
    _reach_start(tx, due)
    able = _able(tx, due)
    _skip(tx, [who for who in due if who not in able], settled=settled)
    if able:
        _begin_turn(tx, able, settled=settled)
    return bool(able)


def _reach_start(tx: Transaction, due: Sequence[str]) -> None:
    fight = current(tx.game)
    for who in due:
        # A turn that was put off has started already.
        if who not in fight.waiting:
            effects.reach_place(tx, who, "start", fight.round)
            begin_turn_of(tx, who)


def _able(tx: Transaction, due: Sequence[str]) -> list[str]:
    return [who for who in due if not _why_skipped(tx[who])]


def _give_turn_again(tx: Transaction, to: str, round_: int) -> None:
    """For `fix`, which must leave each turn with whoever had it at the table.

    Someone who was passed over then, and can act after all, still has their turn to come. If the
    round is over by now, the log says that they missed it.
    """
    settled = True
    while (fight := current(tx.game)).round <= round_:
        for due in _turns_to_come(fight):
            _reach_start(tx, due)
            able = _able(tx, due)
            if to in due and fight.round == round_:
                acting = able or [to]
                _skip(tx, [who for who in due if who not in acting])
                _begin_turn(tx, acting, settled=settled)
                return
            if not able or fight.round < round_:
                _skip(tx, due)
            if able and fight.round < round_:
                missed = f"{_name(tx, able[0])} {'have' if fight.mob_of(able[0]) else 'has'} missed"
                tx.warnings.append(f"{missed} a turn in round {fight.round}.")
        settled = _begin_round(tx, fight.round + 1)
    raise Refusal(f"The turn could not go to {tx[to].name} in round {round_}. Use init instead.")


def _skip(tx: Transaction, skipped: Sequence[str], *, settled: bool = True) -> None:
    fight = current(tx.game)
    for who in skipped:
        why = _why_skipped(tx[who]) or "the round has moved on"
        tx.emit(ev.TurnSkipped(who, why, fight.mob_of(who)))
    for who in skipped:
        end_turn_of(tx, who)
        # Until the order is settled, what lasts to their turn in this very round goes on.
        effects.reach_place(tx, who, "end", fight.round if settled else fight.round - 1)


def _begin_turn(tx: Transaction, acting: Sequence[str], *, settled: bool) -> None:
    say = tx.game.rules.say
    for character in map(tx.__getitem__, acting):
        if character.status != "ok" and character.known_status == "ok":
            state = say(in_words(character.status))
            tx.warnings.append(
                f"{character.name} is secretly {state}. Pass the turn on, or reveal them."
            )
        elif character.status == "ok" and character.known_status != "ok":
            tx.warn_beforehand(
                f"The players think that {character.name} is"
                f" {say(in_words(character.known_status))}."
            )
    first, *others = acting
    tx.emit(ev.TurnBegan(first, settled, tuple(others), current(tx.game).mob_of(first)))


def _begin_round(tx: Transaction, number: int) -> bool:
    """Says whether the order is settled. It is not while new totals may still be called out."""
    tx.emit(ev.RoundBegan(number))
    effects.expire(tx, lambda ends: 0 < ends.round < number + (not ends.who))
    if not tx.game.rules.initiative_each_round:
        return True
    names = {each.who: each.mob for each in current(tx.game).places}
    initiative.place(tx, (), initiative.roll_for(tx, dict.fromkeys(names), names, number))
    return False
