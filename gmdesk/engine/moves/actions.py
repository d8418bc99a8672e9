"""The one action that a character has each round."""

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.mobs import possessive
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.sheets.steps import Modifier, Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game


class SpendAction(Move, frozen=True):
    """On something other than an attack, a defence or a task."""

    targets: tuple[str, ...]
    on: str
    told: str
    """What the log says that they do."""
    extra: bool = False

    def play(self, tx: Transaction) -> None:
        for who in self.targets:
            if not tx.game.fighting(who):
                raise Refusal(f"{tx[who].name} is not in a fight, and actions count only there.")
            spend(tx, who, self.on, extra=self.extra, told=self.told)


def with_extra(game: Game, who: Character, options: Options) -> Options:
    """Each action that has been spent this round puts a modifier of -1 on a further one."""
    spent = game.actions_spent(who.id)
    if not spent or not game.rules.extra_action_cost:
        return options
    return replace(options, modifiers=(*options.modifiers, Modifier(-spent)))


def require_turn_left(tx: Transaction, who: str) -> None:
    if (fight := tx.game.fight) and who in fight.finished and who in fight.acting:
        tx.refuse_unless_forced(
            f"{tx[who].name} has made the roll that ends this turn, and has no action left."
        )


def spend(tx: Transaction, who: str, on: str, *, extra: bool = False, told: str = "") -> None:
    """Actions are counted only for those in a fight."""
    character, rules = tx[who], tx.game.rules
    if character.helpless:
        tx.refuse_unless_forced(
            f"{character.name} is {rules.say(character.helpless)} and has no action."
        )
    if not tx.game.fighting(who):
        return
    require_turn_left(tx, who)
    if tx.game.actions_spent(who) and rules.extra_action_cost and not extra:
        further = (
            f" “extra” takes another at {rules.extra_action_cost}."
            if on in ("attack", "task")
            else ""
        )
        tx.refuse_unless_forced(f"{character.name} has used this round’s action.{further}")
    tx.emit(ev.ActionSpent(who, on, told))


def warn_if_out_of_turn(tx: Transaction, who: str) -> None:
    fight = tx.game.fight
    if fight and fight.active and tx.game.fighting(who) and who not in fight.acting:
        warning = f"It is {whose_turn(tx.game)}."
        if warning not in tx.warnings:
            tx.warnings.append(warning)


def whose_turn(game: Game) -> str:
    fight = game.fight
    assert fight
    mob = fight.mob_of(fight.active)
    return f"{possessive(mob)} turn" if mob else f"{game.turn_name}’s turn"
