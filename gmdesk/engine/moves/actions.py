"""The one action that a character has each round."""

from typing import Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.game import Character, Game
from gmdesk.engine.moves.move import Move
from gmdesk.engine.rules import Modifier, Options
from gmdesk.engine.transaction import Transaction

Spending = Literal["attack", "dodge", "block", "task", "run", "act"]


class SpendAction(Move, frozen=True):
    """On something other than an attack, a defence or a task."""

    targets: tuple[str, ...]
    on: Spending
    extra: bool = False

    def play(self, tx: Transaction) -> None:
        for who in self.targets:
            if not tx.game.fighting(who):
                raise Refusal(f"{tx[who].name} is not in a fight, and actions count only there.")
            spend(tx, who, self.on, extra=self.extra)


def with_extra(game: Game, who: Character, options: Options) -> Options:
    """A further action costs a Skill step for each one before it."""
    spent = game.actions_spent(who.id) * game.rules.one_action
    return replace(options, steps=(*options.steps, Modifier(-spent))) if spent else options


def spend(tx: Transaction, who: str, on: Spending, *, extra: bool = False) -> None:
    """Actions are counted only for those in a fight."""
    one = tx[who]
    if one.helpless:
        tx.object(f"{one.name} is {one.helpless} and has no action.")
    if not tx.game.fighting(who):
        return
    if tx.game.actions_spent(who) and tx.game.rules.one_action and not extra:
        further = " “extra” takes another at a step’s cost." if on in ("attack", "task") else ""
        tx.object(f"{one.name} has used this round’s action.{further}")
    tx.emit(ev.ActionSpent(who, on))
