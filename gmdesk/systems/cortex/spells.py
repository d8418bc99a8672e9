"""Casting a spell from the sheet, which is a complex action of the caster's own."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase
from gmdesk.commands.phrases.spell_steps import as_spell, steps_of
from gmdesk.engine.moves.checks import Contestant
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction, seated
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.game import Game, PendingAction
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
    targets: tuple[str, ...] = ()
    """Whom its steps are for. They are kept from one roll for it to the next."""

    def work(self, game: Game) -> WorkOnTask:
        character = seated(game, self.who)
        spell = next((each for each in sheet_of(character).spells if each.name == self.spell), None)
        if spell is None:
            raise Refusal(f"{character.name} would have no spell called {self.spell}.")
        name, threshold = f"{spell.name} ({character.name})", self.threshold
        begun = game.tasks.get(name)
        if threshold is None and (begun is None or begun.done):
            threshold = level_named(Phrase(spell.level)).threshold
        plus = self.plus if self.plus[:1] in ("", "+", "-") else f"+{self.plus}"
        caster = Contestant(self.who, "+".join(f'"{term}"' for term in spell.pool) + plus)
        pending = None
        if self.targets:
            action = as_spell(spell.name, steps_of(game.rules_name, spell.note), character)
            pending = PendingAction(self.who, action, self.targets)
        return WorkOnTask(
            name, (caster,), threshold, self.options, extra=self.extra, spell=True, pending=pending
        )

    def play(self, tx: Transaction) -> None:
        work = self.work(tx.game)
        work.play(tx)
        spell = next(each for each in sheet_of(tx[self.who]).spells if each.name == self.spell)
        if not tx.game.tasks[work.name].pending and steps_of(tx.game.rules_name, spell.note).steps:
            tx.warnings.append(f"Nobody is named after {spell.name}, so its steps are not played.")
