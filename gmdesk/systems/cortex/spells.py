"""Casting a spell from the sheet, which is a complex action of the caster's own."""

from gmdesk.base.errors import Refusal
from gmdesk.engine.game import Game
from gmdesk.engine.moves.checks import Contestant
from gmdesk.engine.moves.move import Move
from gmdesk.engine.rolls.parse import Phrase
from gmdesk.engine.rules import Options
from gmdesk.engine.transaction import Transaction, seated
from gmdesk.systems.cortex.difficulty import level_named
from gmdesk.systems.cortex.pools import sheet_of
from gmdesk.systems.cortex.tasks import WorkOnTask


class CastSpell(Move, frozen=True):
    who: str
    spell: str
    plus: str = ""
    """Terms to add to the spell's pool, with every name in full."""
    threshold: int | None = None
    """In place of the spell's own."""
    options: Options = Options()
    extra: bool = False

    def work(self, game: Game) -> WorkOnTask:
        one = seated(game, self.who)
        spell = next((each for each in sheet_of(one).spells if each.name == self.spell), None)
        if spell is None:
            raise Refusal(f"{one.name} would have no spell called {self.spell}.")
        name, threshold = f"{spell.name} ({one.name})", self.threshold
        begun = game.tasks.get(name)
        if threshold is None and (begun is None or begun.done):
            threshold = level_named(Phrase(spell.level)).threshold
        plus = self.plus if self.plus[:1] in ("", "+", "-") else f"+{self.plus}"
        caster = Contestant(self.who, "+".join(f'"{term}"' for term in spell.pool) + plus)
        return WorkOnTask(name, (caster,), threshold, self.options, extra=self.extra, spell=True)

    def play(self, tx: Transaction) -> None:
        self.work(tx.game).play(tx)
