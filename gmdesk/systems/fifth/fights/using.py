"""The moves that use a power, and that put one before a roll which has been made already."""

from functools import partial
from typing import Any, cast

from gmdesk.base.values import replace
from gmdesk.engine.actions.plan import ActionPlan, Doer
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import effects
from gmdesk.engine.moves.move import Move, restored
from gmdesk.engine.moves.runner import play_steps, take_actions
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.sheets.sheet import OwnCounter
from gmdesk.engine.sheets.steps import Action, Effect, EffectStep, RemindStep, SelfStep, every_step
from gmdesk.engine.state.game import Game
from gmdesk.systems.fifth.fights.attacking import require_unspent, warn_if_charmed
from gmdesk.systems.fifth.life.wounds import end_those_broken
from gmdesk.systems.fifth.powers.building import REACTION_SPENT, marker
from gmdesk.systems.fifth.rolls.late import with_late_effects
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

    @property
    def is_a_spell(self) -> bool:
        return isinstance(first := self.action.steps[0], RemindStep) and first.told == "casts"

    @property
    def lent(self) -> list[Effect]:
        return [it.effect for it in every_step(self.action.steps) if isinstance(it, EffectStep)]

    @property
    def counters(self) -> bool:
        return any(each.name in (_COUNTERED, _COUNTERING) for each in self.lent)

    def plan(self, game: Game, dice_key: str = "") -> ActionPlan:
        resisting = dict.fromkeys(self.resisting, LEGENDARY_RESISTANCE)
        doer = Doer(self.who, (self.action,), dice_key)
        return ActionPlan((doer,), self.targets, called=self.called, resisting=resisting)

    def play(self, tx: Transaction, dice_key: str = "") -> None:
        require_unspent(tx, self.who, self.action)
        if self.action.has_odds:
            warn_if_charmed(tx, self.who, self.targets)
        if self.is_a_spell:
            end_those_broken(tx, self.who, "attack", tx[self.who].effects)
        plan = self.plan(tx.game, dice_key)
        if self.is_a_last_act:
            play_steps(tx, self.who, self.action, self.targets, plan)
        else:
            take_actions(tx, plan)
        if self.daily and self.action.costs and not tx[self.who].own_counter(self.daily.name):
            tx.emit(
                ev.OwnCounterChanged(self.who, replace(self.daily, held=self.daily.full - 1), -1)
            )


class After(Move, frozen=True):
    """Some reactions, and then the move that they answer."""

    answers: tuple[UsePower, ...]
    move: dict[str, Any]
    targets: tuple[str, ...] = ()
    """Those of the move, by which `fix` keeps each attack where it went."""

    def play(self, tx: Transaction) -> None:
        move = restored(self.move, tx.game.rules)
        self._play(tx, move, None)

    def _meets(self, index: int) -> int | None:
        """The earlier answer that one counters. None if it answers the move itself."""
        own = self.answers[index]
        spells = (n for n, it in enumerate(self.answers[:index]) if it.is_a_spell)
        return max(
            (n for n in spells if own.counters and own.targets == (self.answers[n].who,)),
            default=None,
        )

    def _play(self, tx: Transaction, move: Move, index: int | None) -> None:
        """The move, or the answer at `index`, after whatever answers that."""
        own = [n for n in range(len(self.answers)) if self._meets(n) == index]
        signs: list[str] = []
        for n in own:
            self._play(tx, self.answers[n], n)
            signs += _take_signs(tx) if self.answers[n].counters else ()
        if signs and isinstance(move, UsePower):
            costs = () if signs[0] == _COUNTERED else move.action.costs
            reaction = (SelfStep((marker(REACTION_SPENT, "start"),)),) * (index is not None)
            steps = RemindStep("It is countered.", "fails to cast"), *costs, *reaction
            move = replace(move, action=replace(move.action, steps=steps, routine=()), called={})
            if index is None:
                tx.dice.set_aside()
        if index is None:
            lent = [effect for n in own for effect in self.answers[n].lent]
            tx.dice.after_a_call = partial(with_late_effects, tx.dice, lent)
            move.play(tx)
            if signs:
                tx.dice.carry_over()
        else:
            cast(UsePower, move).play(tx, f" answer {index}")


def _take_signs(tx: Transaction) -> list[str]:
    signs = [
        (who, effect)
        for who, character in tx.game.characters.items()
        for effect in character.effects
        if effect.name in (_COUNTERED, _COUNTERING)
    ]
    for who, effect in signs:
        effects.end(tx, who, [effect])
    return [effect.name for _, effect in signs]
