"""Casting a spell from the sheet: its damage and its other steps, with no roll to hit."""

from gmdesk.base.errors import Refusal
from gmdesk.commands.phrases.spell_steps import as_spell, steps_of
from gmdesk.engine.actions.plan import ActionPlan, Doer
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.runner import take_actions
from gmdesk.engine.playing.transaction import Transaction, seated
from gmdesk.engine.sheets.damage import DamagePart, DamageStep
from gmdesk.engine.sheets.steps import Action, every_step
from gmdesk.engine.state.game import Game
from gmdesk.systems.target_number.modifiers import sheet_of


class CastSpell(Move, frozen=True):
    """Its dice are rolled once, however many it hurts."""

    who: str
    spell: str
    targets: tuple[str, ...]
    damage: str = ""
    """Terms to add to the spell's dice."""

    def action(self, game: Game) -> Action:
        character = seated(game, self.who)
        spell = next((each for each in sheet_of(character).spells if each.name == self.spell), None)
        if spell is None:
            raise Refusal(f"{character.name} would have no spell called {self.spell}.")
        if self.damage and not spell.damage:
            raise Refusal(f"{spell.name} has no dice of damage to add to.")
        parts = tuple(DamagePart(each) for each in (spell.damage, self.damage) if each)
        found = steps_of(game.rules_name, spell.steps, (DamageStep(parts),) if parts else ())
        return as_spell(spell.name, found, character)

    def play(self, tx: Transaction) -> None:
        action, name = self.action(tx.game), tx[self.who].name
        hurts = any(isinstance(each, DamageStep) for each in every_step(action.steps))
        if hurts and self.who in self.targets:
            tx.refuse_unless_forced(f"{name} would be among the targets of their own spell.")
        take_actions(tx, ActionPlan((Doer(self.who, (action,)),), self.targets))
