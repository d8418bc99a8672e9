"""The moves of grappling and shoving: contests by the rules of 2014, and saves by those of 2024."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase
from gmdesk.base.values import replace
from gmdesk.engine.actions.plan import ActionPlan, Doer
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import checks, effects
from gmdesk.engine.moves.actions import spend, warn_if_out_of_turn
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.runner import take_actions
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.dice_source import TypedDice
from gmdesk.engine.sheets.steps import (
    Action,
    Effect,
    EffectStep,
    Escape,
    Options,
    RemindStep,
    SaveStep,
    Steps,
)
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.conditions import is_revised
from gmdesk.systems.fifth.powers.criteria import passes
from gmdesk.systems.fifth.powers.standing import facing, has_rule
from gmdesk.systems.fifth.sheet import sheet_of
from gmdesk.systems.fifth.words import ABILITIES, BREAKING_FREE, SIZES


class Wrestle(Move, frozen=True):
    who: str
    target: str
    condition: str
    """What a success leaves the target. With none they are only pushed."""
    options: Options = Options()
    called: dict[str, int] = {}

    def play(self, tx: Transaction) -> None:
        doer, target = tx[self.who], tx[self.target]
        sizes = [
            next(n for n, it in enumerate(SIZES) if passes(None, one, f"size {it}"))
            for one in (doer, target)
        ]
        if doer.id == target.id:
            raise Refusal(f"{doer.name} would be wrestling themselves. Name someone else.")
        if sizes[1] > sizes[0] + 1:
            tx.refuse_unless_forced(f"{target.name} is too large for {doer.name}.")
        name = "Grapple" if self.condition == "grappled" else "Shove"
        step = EffectStep(Effect(self.condition, public=True), sourced=True)
        if is_revised(tx.game.rules):
            self._with_a_save(tx, name, step)
            return
        spend(tx, doer.id, "attack")
        warn_if_out_of_turn(tx, doer.id)
        tx.emit(ev.Acted(doer.id, name, told="tries a"))
        rolls = {doer.id: "Athletics", target.id: _best_way_out(target)}
        is_won = target.helpless or _wins(tx, rolls, self.options, self.called)
        if is_won and self.condition:
            effects.inflict(tx, doer.id, target.id, step)

    def _with_a_save(self, tx: Transaction, name: str, step: EffectStep) -> None:
        sheet = sheet_of(tx[self.who])
        is_nimble = has_rule(facing(tx[self.who]), "nimble grapples")
        dc = 8 + max(map(sheet.modifier, ABILITIES[: 1 + is_nimble])) + sheet.proficiency
        if name == "Grapple":
            escape = Escape(BREAKING_FREE, dc, is_check=True)
            step = replace(step, effect=replace(step.effect, escape=escape))
        failure: Steps = (step,) if self.condition else ()
        save = SaveStep(("Strength", "Dexterity"), str(dc), failure, options=self.options)
        doer = Doer(self.who, (Action(name, (RemindStep(told="tries a"), save)),))
        take_actions(tx, ActionPlan((doer,), (self.target,), called=self.called))


class BreakFree(Move, frozen=True):
    who: str
    holder: str
    options: Options = Options()
    called: dict[str, int] = {}

    def play(self, tx: Transaction) -> None:
        spend(tx, self.who, "escape")
        rolls = {self.who: _best_way_out(tx[self.who]), self.holder: "Athletics"}
        if _wins(tx, rolls, self.options, self.called):
            effects.end_unless_on_view(tx, self.who, tx[self.who].effects_named("grappled"))


def _best_way_out(character: Character) -> str:
    return max(BREAKING_FREE.split(" or "), key=sheet_of(character).skill)


def _wins(tx: Transaction, rolls: dict[str, str], options: Options, called: dict[str, int]) -> bool:
    """Whether the first of the two does. A tie leaves things as they were."""
    rules, (one, other) = tx.game.rules, rolls
    own = rules.pool_for(tx[one], Phrase(rolls[one]), options)
    theirs = rules.pool_for(tx[other], Phrase(rolls[other]), Options())
    attempt = checks.Attempt(one, rules.against(own, theirs), called.get(one))
    roll = checks.roll_own(tx, attempt)
    given = TypedDice(total=called[other]) if other in called else None
    result = checks.settle(
        tx, "contest", attempt, roll, other, tx.dice.roll("against", theirs, given)
    )
    tx.emit(ev.Rolled(result))
    return result.succeeded
