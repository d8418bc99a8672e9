"""What the words of the shared `attack` come to, and the weapon in hand."""

from gmdesk.base.values import field
from gmdesk.engine.actions.combat import combat_of, worded
from gmdesk.engine.actions.plan import ActionPlan, Doer
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.actions import with_extra
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.runner import take_actions
from gmdesk.engine.playing.transaction import Transaction, seated
from gmdesk.engine.sheets.steps import AttackWords, Options
from gmdesk.engine.state.game import Game


class MakeAttack(Move, frozen=True):
    who: str
    target: str
    words: AttackWords = field(default=AttackWords(), name="swing")
    options: Options = Options()
    extra: bool = False

    def doer(self, game: Game, dice_key: str = "") -> Doer:
        one, combat = seated(game, self.who), combat_of(game)
        options = with_extra(game, one, self.options) if self.extra else self.options
        action = worded(
            combat.action(one, combat.weapon(one, self.words.weapon)), self.words, options
        )
        return Doer(self.who, (action,), dice_key, self.extra)

    def plan(self, game: Game) -> ActionPlan:
        return ActionPlan((self.doer(game),), (self.target,))

    def play(self, tx: Transaction) -> None:
        take_actions(tx, self.plan(tx.game))


class MakeAttacks(Move, frozen=True):
    """Several attacks in one line, shared among their targets."""

    attacks: tuple[MakeAttack, ...]
    """In order. Each goes to the next of `targets`, whichever one it was worded for."""
    targets: tuple[str, ...]

    def plan(self, game: Game) -> ActionPlan:
        doers = tuple(each.doer(game, f" {each.who} 1") for each in self.attacks)
        force = self.attacks[0].options.force
        return ActionPlan(doers, self.targets, group=True, several=True, force=force)

    def play(self, tx: Transaction) -> None:
        take_actions(tx, self.plan(tx.game))


class Wield(Move, frozen=True):
    weapons: dict[str, str]
    """By who takes it in hand."""

    def play(self, tx: Transaction) -> None:
        for who, weapon in self.weapons.items():
            tx.emit(ev.Wielded(who, tx.game.rules.weapon(tx[who], weapon)))
