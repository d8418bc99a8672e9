"""Damage and healing, at a table where some may have no Hit Points."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed
from gmdesk.base.values import replace
from gmdesk.commands.phrases.who import handle
from gmdesk.engine.moves.harm import DealDamage, Heal
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction


class ChangeHitPoints(Move, frozen=True):
    """It passes over those of a group who have none."""

    change: DealDamage | Heal

    def play(self, tx: Transaction) -> None:
        targets = self.change.targets
        if without := [tx[who] for who in targets if not tx[who].sheet.has_life]:
            names = listed(each.name for each in without)
            lack = f"{names} {'have' if without[1:] else 'has'} no Hit Points."
            if len(without) == len(targets):
                who = handle(tx.game, without[0])
                raise Refusal(
                    f"{lack} Give them some: set {who} hp 10."
                    f" Or keep a count of your own: counter {who} Harm 1"
                )
            tx.warnings.append(f"{lack} They are left out.")
        replace(self.change, targets=tuple(w for w in targets if tx[w].sheet.has_life)).play(tx)
