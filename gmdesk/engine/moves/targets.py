"""Sharing a line's attacks among its targets, and keeping each where it went when `fix` replays."""

from collections import deque
from collections.abc import Sequence

from gmdesk.engine.actions.plan import InTurn
from gmdesk.engine.playing.transaction import Transaction


def standing_among(tx: Transaction, targets: Sequence[str]) -> list[str]:
    """In the open, passing over someone who fell in secret would give it away."""
    return [
        who
        for who in targets
        if (tx[who].known_status if tx.visibility == "public" else tx[who].status) == "ok"
    ]


class Targets:
    """Whom each attack of one line goes to, as it is played."""

    def __init__(self, tx: Transaction, targets: tuple[str, ...]) -> None:
        self._tx, self._targets, self._in_turn = tx, targets, InTurn()
        # If all are down from the start, the GM means to finish them off.
        living = [who for who in targets if tx[who].known_status != "dead"]
        self._finishing = () if standing_among(tx, targets) else living or targets
        earlier = tx.precedent
        aims = earlier.aims if earlier.targets == targets else {}
        self._earlier = {who: deque(own) for who, own in aims.items()}

    def attacks_on(self, target: str) -> int:
        return self._in_turn.taken[target]

    @property
    def standing(self) -> Sequence[str]:
        return self._finishing or standing_among(self._tx, self._targets)

    def why_none_left(self) -> str:
        """Empty while there is someone to attack. After that, any typed dice are not needed."""
        if self.standing or not self._targets:
            return ""
        if self._tx.dice.has_typed_dice:
            self._tx.warnings.append("The last of the dice were not needed.")
            self._tx.dice.set_aside()
        return "no target is left standing"

    def why_not(self, attacker: str) -> str:
        """Why their next attack cannot be made again by `fix`. Empty if it can."""
        if earlier := self._earlier.get(attacker):
            down = earlier[0] not in self.standing
            return f"{self._tx[earlier[0]].name}, whom it went to, is down by then" if down else ""
        return "none was made at the table" if self._tx.precedent.replaying else ""

    def pass_over(self, attacker: str) -> None:
        if earlier := self._earlier.get(attacker):
            earlier.popleft()

    def choose(self, attacker: str) -> str:
        """The target of their next attack."""
        earlier = self._earlier.get(attacker)
        return self._in_turn.choose([earlier.popleft()] if earlier else self.standing)
