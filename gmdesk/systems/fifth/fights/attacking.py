"""What the words of `attack`, and of a `roll` with consequences, come to."""

from collections.abc import Sequence
from typing import ClassVar

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value, field, replace
from gmdesk.engine.actions.plan import ActionPlan, Doer
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.checks import Attempt, MakeCheck
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.runner import Runner, take_actions
from gmdesk.engine.playing.transaction import Transaction, seated
from gmdesk.engine.rolls.parse import within_limits
from gmdesk.engine.rolls.result import SAVE
from gmdesk.engine.sheets.damage import DamagePart
from gmdesk.engine.sheets.steps import Action, EffectStep, SaveStep, every_step
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.systems.fifth import actions
from gmdesk.systems.fifth.fights.combat import damage_pool
from gmdesk.systems.fifth.fights.steps import AttackOptions, as_action, save_step
from gmdesk.systems.fifth.powers.building import REACTION_SPENT
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.powers.standing import facing, most_of, ruled
from gmdesk.systems.fifth.sheet import ForcedSave, SheetAction, sheet_of
from gmdesk.systems.fifth.words import LEGENDARY_RESISTANCE

_NOT_LEGENDARY = "That spends no legendary action. To spend one, name it."


class Actor(Value, frozen=True):
    who: str
    actions: tuple[str, ...] = ()
    """By their whole names. With none it is the one in hand."""
    unwritten: bool = False
    """They are attacks that the sheet does not have."""

    def chosen(self, game: Game) -> list[SheetAction]:
        one = seated(game, self.who)
        written = {} if self.unwritten else actions.by_name(sheet_of(one))
        names = self.actions or (game.rules.weapon(one),)
        return [
            written.get(name if self.unwritten else actions.find(one, name))
            or SheetAction(name=name, to_hit=0)
            for name in names
        ]

    def steps(self, game: Game, added: AttackOptions) -> list[SheetAction]:
        """With each routine taken apart."""
        sheet, far = sheet_of(seated(game, self.who)), added.distance == "far"
        return [
            step for each in self.chosen(game) for step in actions.routine(sheet, each, far=far)
        ]


class TakeAction(Move, frozen=True):
    actors: tuple[Actor, ...]
    targets: tuple[str, ...]
    added: AttackOptions = field(default=AttackOptions(), name="manner")
    called: dict[str, int] = {}
    """By who called it: an attacker's first attack, or a target's first save."""
    resisting: tuple[str, ...] = ()
    as_called: bool = False
    """A routine stops with the last of the totals that were called."""

    def plan(self, game: Game) -> ActionPlan:
        doers, group = [], len(self.actors) > 1
        for actor in self.actors:
            sheet = sheet_of(seated(game, actor.who))
            own = tuple(
                as_action(
                    sheet, each, self.added, written=not actor.unwritten and each in sheet.actions
                )
                for each in actor.chosen(game)
            )
            warning = _NOT_LEGENDARY if sheet.legendary_actions else ""
            doers.append(Doer(actor.who, own, f" {actor.who}" * group, out_of_turn=warning))
        return ActionPlan(
            tuple(doers),
            self.targets,
            group,
            force=self.added.options.force,
            called=self.called,
            resisting=dict.fromkeys(self.resisting, LEGENDARY_RESISTANCE),
            as_called=self.as_called,
        )

    def play(self, tx: Transaction) -> None:
        plan = self.plan(tx.game)
        for doer in plan.doers:
            warn_if_charmed(tx, doer.who, self.targets)
            for action in doer.actions:
                require_unspent(tx, doer.who, action)
        take_actions(tx, self._aimed(plan, tx.game))
        for doer in plan.doers:
            _count_attacks(tx, doer)

    def _aimed(self, plan: ActionPlan, game: Game) -> ActionPlan:
        """An action that is for its user needs no target."""
        chosen = self.actors[0].chosen(game)[0]
        is_for_self = not self.targets and power_of(chosen).is_for_self
        return replace(plan, targets=(self.actors[0].who,)) if is_for_self else plan


def require_unspent(tx: Transaction, who: str, action: Action) -> None:
    """Of a reaction, and of what comes once a turn."""
    character = tx[who]
    for step in every_step(action.steps):
        if isinstance(step, EffectStep) and step.effect.name.endswith(" spent"):
            name = step.effect.name
            if character.effects_named(name):
                back = "as their turn begins" if step.until == "start" else "next turn"
                tx.refuse_unless_forced(f"{character.name} has their {name}. It comes back {back}.")
            if name == REACTION_SPENT and (
                found := next(ruled(facing(character), "no reactions"), None)
            ):
                tx.refuse_unless_forced(
                    f"{character.name} is {found[0].name}, and has no reaction."
                )


def attacks_allowed(character: Character) -> int:
    """In a hero's Attack action. 0 if their sheet does not say."""
    if not sheet_of(character).classes:
        return 0
    more = sum(int(count) for _, count in ruled(character, "more attacks"))
    return max(most_of(facing(character), "attacks"), 1) + more


def warn_if_charmed(tx: Transaction, who: str, targets: Sequence[str]) -> None:
    for effect in tx[who].effects_named("charmed"):
        if effect.source in targets:
            tx.warnings.append(
                f"{tx[who].name} is charmed by {tx[effect.source].name}, and may not harm them."
            )


def _count_attacks(tx: Transaction, doer: Doer) -> None:
    """The line has counted as one."""
    if attacks_allowed(tx[doer.who]) and tx.game.fighting(doer.who):
        made = [
            it for each in doer.actions if each.timing == "action" for it in each.parts if it.attack
        ]
        for _ in made[1:]:
            tx.emit(ev.ActionSpent(doer.who, "attack"))


class SaveOrSuffer(Move, frozen=True):
    """A trap, or a player's spell."""

    purpose: ClassVar[str] = SAVE
    check: MakeCheck
    save: ForcedSave
    qualities: tuple[str, ...] = ()
    resisting: tuple[str, ...] = ()
    effects: tuple[EffectStep, ...] = ()
    """For those who fail, besides the save's own conditions."""

    @property
    def step(self) -> SaveStep:
        step = save_step(self.save, self.qualities)
        return replace(step, on_failure=step.on_failure + self.effects)

    def attempts(self, game: Game) -> list[Attempt]:
        return self.check.attempts(game)

    def with_check(self, check: MakeCheck) -> Move:
        return replace(self, check=check)

    def for_asking(self, tx: Transaction) -> Move:
        """The damage is rolled now, once for all, and each takes their share as they answer."""
        if self.resisting:
            raise Refusal(f"A save that may use {LEGENDARY_RESISTANCE} is made with roll.")
        pool = within_limits(damage_pool(self.step.damage.parts if self.step.damage else ()))
        if not pool.has_dice:
            return self
        roll = tx.dice.roll("damage", pool)
        tx.emit(ev.Rolled(tx.result("damage", "", roll)))
        types = [term.label for term in pool.terms]
        if not roll.values and len(set(types)) > 1:
            raise Refusal("That damage is of several types, so one total will not do. Give faces.")
        values = roll.values or (roll.total,)
        parts = (DamagePart(str(value), type_) for value, type_ in zip(values, types, strict=False))
        return replace(self, save=replace(self.save, damage=tuple(parts)))

    def play(self, tx: Transaction) -> None:
        attempts = self.attempts(tx.game)
        # The keys are a plain check's, so that `fix` can turn one into the other.
        keys = [f"roll {each.who}" if attempts[1:] else "roll" for each in attempts]
        plan = ActionPlan((), (), resisting=dict.fromkeys(self.resisting, LEGENDARY_RESISTANCE))
        by_key = dict(zip(keys, attempts, strict=True))
        Runner(tx, plan).saves("", Action(""), self.step, by_key, "", group=self.check.group)
