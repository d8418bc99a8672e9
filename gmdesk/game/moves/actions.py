"""The one action that a character has each round."""

from typing import Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves.move import Move
from gmdesk.game.state import Character, Game
from gmdesk.rules.ruleset import Modifier, Options

Spending = Literal["attack", "dodge", "block", "task", "run", "act"]


class SpendAction(Move, frozen=True):
    """On something other than an attack, a defence or a task."""

    targets: tuple[str, ...]
    on: Spending
    extra: bool = False

    def play(self, act: Act) -> None:
        for who in self.targets:
            if not act.game.fighting(who):
                raise Refusal(f"{act[who].name} is not in a fight, and actions count only there.")
            spend(act, who, self.on, extra=self.extra)


def with_extra(game: Game, who: Character, options: Options) -> Options:
    """A further action costs a Skill step for each one before it."""
    spent = game.actions_spent(who.id) * game.rules.one_action
    return replace(options, steps=(*options.steps, Modifier(-spent))) if spent else options


def spend(act: Act, who: str, on: Spending, *, extra: bool = False) -> None:
    """Actions are counted only for those in a fight."""
    one = act[who]
    if one.helpless:
        act.object(f"{one.name} is {one.helpless} and has no action.")
    if not act.game.fighting(who):
        return
    if act.game.actions_spent(who) and act.game.rules.one_action and not extra:
        further = " “extra” takes another at a step’s cost." if on in ("attack", "task") else ""
        act.object(f"{one.name} has used this round’s action.{further}")
    act.emit(ev.ActionSpent(who, on))
