"""A roll, judged against the typed target, or else its own usual one, or else in the bands."""

from typing import ClassVar, Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase, listed
from gmdesk.base.values import Value, replace
from gmdesk.engine.moves.checks import Attempt, Contestant, MakeCheck
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction, seated
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.state.effect_rolls import described, with_effects
from gmdesk.engine.state.game import Game
from gmdesk.systems.any_game.bands import BANDS, bands_of
from gmdesk.systems.any_game.pools import pool_of, rolls_in
from gmdesk.systems.any_game.sheet import NamedRoll


class Adjustment(Value, frozen=True):
    """To the number that a roll is usually under: `+20`, or `/2`."""

    operator: Literal["+", "/"]
    by: int

    def of(self, target: int) -> int:
        return target + self.by if self.operator == "+" else target // self.by


class MakeRoll(Move, frozen=True):
    purpose: ClassVar[str] = "check"
    check: MakeCheck
    under: bool = False
    adjustment: Adjustment | None = None

    def play(self, tx: Transaction) -> None:
        self.check.play_attempts(tx, self.attempts(tx.game))

    def with_check(self, check: MakeCheck) -> Move:
        return replace(self, check=check)

    def for_asking(self, tx: Transaction) -> Move:
        return self

    def attempts(self, game: Game) -> list[Attempt]:
        # The shared move refuses what no game can roll.
        plain = replace(self.check, against=None).attempts(game)
        pairs = zip(plain, self.check.rollers, strict=True)
        return [replace(attempt, check=self._check(game, roller)) for attempt, roller in pairs]

    def _check(self, game: Game, roller: Contestant) -> Check:
        against = self.check.against
        if isinstance(against, Contestant):
            return self._contest(game, roller, against)
        if against is not None and not self.adjustment:
            pool = _pool(game, roller, under=self.under)
            return Check(pool, int(against), Standard(under=self.under))
        usual = usual_of(game, roller)
        if self.adjustment and not (usual and usual.under):
            raise Refusal("That changes the number that a roll is usually under, and it has none.")
        if usual is None or usual.target is None:
            bands = bands_of(game.rules.setting(BANDS))
            return Check(_pool(game, roller), None, Standard(bands=bands))
        target = self.adjustment.of(usual.target) if self.adjustment else usual.target
        return Check(_pool(game, roller, under=usual.under), target, Standard(under=usual.under))

    def _contest(self, game: Game, *sides: Contestant) -> Check:
        usual = (usual_of(game, side) for side in sides)
        own, theirs = (roll.target if roll and roll.under else None for roll in usual)
        if own is not None and theirs is not None:
            standard = Standard(under=True, own_targets=(own, theirs))
        elif self.under or own is theirs is None:
            standard = Standard(under=self.under)
        else:
            raise Refusal(
                "Only one of those rolls has a number to go under. Give the other one with set,"
                " or type under in place of vs, and the lower total wins."
            )
        pool, opposition = (_pool(game, side, under=standard.under) for side in sides)
        return Check(pool, opposition, standard)


def named_by(game: Game, roller: Contestant) -> list[NamedRoll]:
    return rolls_in(seated(game, roller.who) if roller.who else None, Phrase(roller.pool))


def usual_of(game: Game, roller: Contestant) -> NamedRoll | None:
    """The one among their named rolls that has a target of its own."""
    aimed = [roll for roll in named_by(game, roller) if roll.target is not None]
    if len({roll.aim for roll in aimed}) > 1:
        names = listed(roll.name for roll in aimed)
        raise Refusal(f"{names} have different targets. Give one, with vs or under.")
    return aimed[0] if aimed else None


def _pool(game: Game, roller: Contestant, *, under: bool = False) -> Pool:
    one = seated(game, roller.who) if roller.who else None
    pool = pool_of(one, Phrase(roller.pool))
    names = ["", *(roll.name for roll in named_by(game, roller))]
    # A bonus always helps, so it comes off a roll that must be low.
    return described(lambda each: with_effects(pool, each, *names, sign=-1 if under else 1), one)
