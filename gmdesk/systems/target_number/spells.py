"""Casting a spell from the sheet: damage, with no roll to hit."""

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.game import Game
from gmdesk.engine.moves import actions, harm, turns
from gmdesk.engine.moves.move import Move
from gmdesk.engine.rolls.parse import Phrase, dice_terms, within_limits
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.transaction import Transaction, seated
from gmdesk.systems.target_number.modifiers import DAMAGE, landing_on, modified, sheet_of


class CastSpell(Move, frozen=True):
    """Its dice are rolled once, however many it hurts."""

    who: str
    spell: str
    targets: tuple[str, ...]
    damage: str = ""
    """Terms to add to the spell's dice."""

    def pool(self, game: Game) -> Pool:
        one = seated(game, self.who)
        spell = next((each for each in sheet_of(one).spells if each.name == self.spell), None)
        if spell is None:
            raise Refusal(f"{one.name} would have no spell called {self.spell}.")
        first, *rest = dice_terms(Phrase(spell.damage))
        extra = dice_terms(Phrase(self.damage)) if self.damage else ()
        pool = Pool((replace(first, label=spell.name, public_label=spell.name), *rest, *extra))
        return within_limits(modified(pool, landing_on(one, DAMAGE)))

    def play(self, tx: Transaction) -> None:
        pool = self.pool(tx.game)
        if self.who in self.targets:
            tx.object(f"{tx[self.who].name} would be among the targets of their own spell.")
        actions.spend(tx, self.who, "spell")
        turns.warn_if_out_of_turn(tx, self.who)
        amount = max(tx.roll("spell", self.who, pool), 0)
        for who in self.targets:
            harm.hurt(tx, who, amount)
