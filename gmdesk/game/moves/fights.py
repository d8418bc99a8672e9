"""Starting a fight and joining it, with any fighters who must be seated first."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed
from gmdesk.base.values import Value
from gmdesk.game import events as ev
from gmdesk.game.act import Act
from gmdesk.game.moves import queue, roster
from gmdesk.game.moves.move import Move


class Fighter(Value, frozen=True):
    entrant: roster.Entrant
    initiative: int | None = None
    """As it was called at the table. None leaves it to the desk."""
    hidden: bool = False


class BeginFight(Move, frozen=True):
    fighters: tuple[Fighter, ...]

    def play(self, act: Act) -> None:
        if act.game.fight:
            raise Refusal("A fight is under way. Bring others in with join, or first: fight end")
        if not self.fighters:
            raise Refusal("Nobody is here to fight. Seat someone: new npc Thug x2")
        called = gather(act, self.fighters)
        if act.game.party and not any(act[who].pc for who in called):
            act.warnings.append("No PC is in this fight. Bring them in with: join party")
        act.emit(ev.FightBegan(act.number))
        queue.join(act, called)


class JoinFight(Move, frozen=True):
    fighters: tuple[Fighter, ...]

    def play(self, act: Act) -> None:
        called = gather(act, self.fighters)
        already = [who for who, total in called.items() if total is None and act.game.fighting(who)]
        # Those who are in it are passed over only if that leaves someone, and drops no number.
        if 0 < len(already) < len(called):
            act.warnings.append(
                f"In the fight already: {listed(act[who].name for who in already)}."
            )
            called = {who: total for who, total in called.items() if who not in already}
        queue.join(act, called)


def gather(act: Act, fighters: tuple[Fighter, ...]) -> dict[str, int | None]:
    """Seats those who need it, and gives everyone's id with their called Initiative."""
    return {
        who: fighter.initiative
        for fighter in fighters
        for who in roster.enter(act, fighter.entrant, hidden=fighter.hidden)
    }
