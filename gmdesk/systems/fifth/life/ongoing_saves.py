"""The saves that someone's own state calls for: death saves, concentration and ending an effect."""

from collections.abc import Sequence
from functools import partial

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import checks, effects
from gmdesk.engine.moves.actions import spend
from gmdesk.engine.moves.harm import change_health
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Due, Transaction, seated
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.dice_source import TypedDice
from gmdesk.engine.rolls.parse import dice_terms
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.rolls.result import Result
from gmdesk.engine.sheets.damage import Health
from gmdesk.engine.sheets.steps import Effect, Escape, Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.effect_rolls import described
from gmdesk.engine.state.game import Game
from gmdesk.systems.fifth import hit_points
from gmdesk.systems.fifth.conditions import concentration_of, dangers_of
from gmdesk.systems.fifth.life.harm import heal
from gmdesk.systems.fifth.powers.building import LETS_GO
from gmdesk.systems.fifth.powers.standing import facing
from gmdesk.systems.fifth.rolls import advantage, d20
from gmdesk.systems.fifth.sheet import sheet_of

_DEATH_DC = 10


class DeathSave(Move, frozen=True):
    who: str
    options: Options = Options()
    plus: str = ""
    total: int | None = None

    def checks(self, game: Game) -> list[Check]:
        one = seated(game, self.who)
        pool = described(lambda each: _death_pool(each, self.options, self.plus), one)
        check = game.rules.against(pool, Phrase(str(_DEATH_DC)))
        standard = replace(check.standard, naturals=((1, "botch"), (20, "great")))
        return [replace(check, standard=standard)]

    def play(self, tx: Transaction) -> None:
        character = tx[self.who]
        if "dying" not in (character.status, character.known_status):
            state = "not dying" if character.status == "ok" else character.status
            raise Refusal(f"{character.name} is {state}, and makes no death save.")
        if character.status != "dying":
            tx.warnings.append(f"{character.name} only seems to be dying.")
        elif character.known_status != "dying" and tx.visibility != "secret":
            tx.warn_beforehand(
                f"The players do not know that {character.name} is dying, and see this."
            )
        if tx.game.fight and self.who in tx.game.fight.rolled_against_death:
            tx.warnings.append(f"{character.name} has already made a death save this round.")
        result = _roll(tx, "death save", self.who, self.checks(tx.game)[0], self.total)
        if result.outcome == "great":
            heal(tx, self.who, 1, helps=("dying",))
            return

        def tallied(character: Character) -> Health:
            if character.status != "dying":
                return character.health
            if result.succeeded:
                return hit_points.tallied(character, successes=1)
            return hit_points.tallied(character, failures=2 if result.outcome == "botch" else 1)

        change_health(tx, self.who, tallied)


class KeepConcentrating(Move, frozen=True):
    who: str
    targets: tuple[int, ...]
    """A DC for each blow. The first failure ends it."""
    options: Options = Options()
    plus: str = ""
    total: int | None = None

    def checks(self, game: Game) -> list[Check]:
        return [
            _save(game, self, "Constitution save", dc, ("concentration",)) for dc in self.targets
        ]

    def play(self, tx: Transaction) -> None:
        if not (held := concentration_of(tx[self.who])):
            raise Refusal(f"{tx[self.who].name} is not concentrating.")
        for index in range(len(self.targets)):
            check, total = self.checks(tx.game)[index], None if index else self.total
            if not _roll(tx, "concentration", self.who, check, total, index).succeeded:
                effects.end_unless_on_view(tx, self.who, [held])
                if self.targets[index + 1 :]:
                    tx.dice.set_aside()
                return


class ShakeOff(Move, frozen=True):
    """One save ends all the effects that came with it."""

    who: str
    effect: str
    options: Options = Options()
    plus: str = ""
    total: int | None = None

    def _escape(self, game: Game) -> Escape:
        character = seated(game, self.who)
        for effect in character.effects:
            if effect.name == self.effect and effect.escape:
                return effect.escape
        raise Refusal(f"{character.name} would have no save against being {self.effect}.")

    def checks(self, game: Game) -> list[Check]:
        escape, character = self._escape(game), seated(game, self.who)
        roll = f"{escape.roll} save"
        if escape.is_check:
            roll = max(escape.roll.split(" or "), key=partial(d20.bonus, sheet_of(character)))
        dangers = [
            it for each in character.effects if each.escape == escape for it in dangers_of(each)
        ]
        return [_save(game, self, roll, escape.target, dangers)]

    def play(self, tx: Transaction) -> None:
        escape = self._escape(tx.game)
        held = [each for each in tx[self.who].effects if each.escape == escape]
        purpose = "escape" if escape.is_check else "repeated save"
        if escape.is_check:
            spend(tx, self.who, purpose)
        if _roll(tx, purpose, self.who, self.checks(tx.game)[0], self.total).succeeded:
            end_and_let_go(tx, self.who, held)
        else:
            tx.due.extend(Due(self.who, each, each.steps_when("failed")) for each in held)
        # The save comes as their turn ends, so a success does not give the turn back.
        # Their player may send it while someone hidden has the turn that seems to be theirs.
        fight = tx.game.fight
        if fight and self.who in (*fight.acting, tx.author) and held[0].holds_a_turn:
            tx.emit(ev.ActionSpent(self.who, "save", last=True))


def end_and_let_go(tx: Transaction, who: str, ending: Sequence[Effect]) -> None:
    """A caster has nothing left to concentrate on once their spell has left its last target."""
    effects.end_unless_on_view(tx, who, ending)
    left = {(it.source, it.parent) for one in tx.game.characters.values() for it in one.effects}
    for source, parent in {(each.source, each.parent) for each in ending} - left:
        held = tx[source].effects_named(parent) if parent and source in tx.game.characters else ()
        effects.end_unless_on_view(tx, source, [each for each in held if LETS_GO in each.rules])


def _death_pool(character: Character, options: Options, plus: str) -> Pool:
    """A save of no ability, so only what changes every save counts."""
    character, lands_on = facing(character), (d20.ALL_SAVES, d20.EVERY_D20, "death saves")
    edge = (
        advantage.on_save(character, "") + d20.ruled(options) + advantage.lent(character, *lands_on)
    )
    more = dice_terms(Phrase(plus)) if plus else ()
    return d20.d20_pool(character, "Death save", 0, edge, more, lands_on)


def _save(
    game: Game, move: KeepConcentrating | ShakeOff, roll: str, dc: int, dangers: Sequence[str]
) -> Check:
    plus = dice_terms(Phrase(move.plus)) if move.plus else ()
    pool = described(
        lambda one: d20.named_pool(one, roll, move.options, plus, dangers), seated(game, move.who)
    )
    return game.rules.against(pool, Phrase(str(dc)))


def passes_aside(tx: Transaction, character: Character, name: str, dc: int, why: str) -> bool:
    """A check or a save that a rule calls for on the way, with the desk's own dice."""
    pool = described(lambda one: d20.named_pool(one, name), character)
    attempt = checks.Attempt(character.id, tx.game.rules.against(pool, Phrase(str(dc))))
    roll = tx.dice.roll_aside(f"{why} {character.id} {len(tx.blows)}", pool)
    result = checks.settle(tx, "on the way", attempt, roll, "", None)
    tx.emit(ev.Rolled(result))
    return result.succeeded


def _roll(
    tx: Transaction, purpose: str, who: str, check: Check, total: int | None, index: int = 0
) -> Result:
    called = None if total is None else TypedDice(total=total)
    roll = tx.dice.roll(f"roll {index}" if index else "roll", check.pool, called)
    result = checks.settle(tx, purpose, checks.Attempt(who, check), roll, "", None)
    tx.emit(ev.Rolled(result))
    return result
