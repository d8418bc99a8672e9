"""The moves that use a power, and that put one before a roll which has been made already."""

from typing import Any

from gmdesk.base.values import replace
from gmdesk.engine.actions.plan import ActionPlan, Doer
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import effects
from gmdesk.engine.moves.move import Move, restored
from gmdesk.engine.moves.runner import play_steps, take_actions
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.sheets.sheet import OwnCounter
from gmdesk.engine.sheets.steps import Action, RemindStep
from gmdesk.engine.state.game import Game
from gmdesk.systems.fifth.fights.attacking import require_unspent
from gmdesk.systems.fifth.life.wounds import end_those_broken
from gmdesk.systems.fifth.words import LEGENDARY_RESISTANCE

_COUNTERED, _COUNTERING = "countered", "countering"
"""The effects by which a counterspell says that it has worked: on the caster, who then keeps their
slot, or on its own user."""


class UsePower(Move, frozen=True):
    """It keeps the steps, so that no later change to a spell's file can rewrite a session."""

    who: str
    action: Action
    targets: tuple[str, ...]
    called: dict[str, int] = {}
    resisting: tuple[str, ...] = ()
    level: int = 0
    """That of a spell, for whoever would counter it."""
    daily: OwnCounter | None = None
    """A creature's counter for one spell, which it gets when it first casts that."""

    is_a_last_act: bool = False
    """It comes with its user's death."""

    def plan(self, game: Game, dice_key: str = "") -> ActionPlan:
        resisting = dict.fromkeys(self.resisting, LEGENDARY_RESISTANCE)
        doer = Doer(self.who, (self.action,), dice_key)
        return ActionPlan((doer,), self.targets, called=self.called, resisting=resisting)

    def play(self, tx: Transaction, dice_key: str = "") -> None:
        if self.daily and not tx[self.who].own_counter(self.daily.name):
            tx.emit(ev.OwnCounterChanged(self.who, self.daily))
        require_unspent(tx, self.who, self.action)
        if isinstance(first := self.action.steps[0], RemindStep) and first.told == "casts":
            end_those_broken(tx, self.who, "attack", tx[self.who].effects)
        plan = self.plan(tx.game, dice_key)
        if self.is_a_last_act:
            play_steps(tx, self.who, self.action, self.targets, plan)
        else:
            take_actions(tx, plan)


class After(Move, frozen=True):
    """Some reactions, and then the move that they answer."""

    answers: tuple[UsePower, ...]
    move: dict[str, Any]
    targets: tuple[str, ...] = ()
    """Those of the move, by which `fix` keeps each attack where it went."""

    def play(self, tx: Transaction) -> None:
        for index, answer in enumerate(self.answers):
            answer.play(tx, f" answer {index}")
        move = restored(self.move, tx.game.rules)
        signs = [
            (who, effect)
            for who, character in tx.game.characters.items()
            for effect in character.effects
            if effect.name in (_COUNTERED, _COUNTERING)
        ]
        for who, effect in signs:
            effects.end(tx, who, [effect])
        if signs and isinstance(move, UsePower):
            costs = () if signs[0][1].name == _COUNTERED else move.action.costs
            steps = RemindStep("It is countered.", "fails to cast"), *costs
            move = replace(move, action=replace(move.action, steps=steps, routine=()), called={})
            tx.dice.set_aside()
        move.play(tx)
