"""The guided start: a few hints under the bar, each of which waits for the GM to try it."""

from collections.abc import Iterator

from gmdesk.desk import Hint, Reply, handle
from gmdesk.game.state import Game


def _steps(game: Game) -> Iterator[tuple[str, str]]:
    hero = handle(game, game.party[0]) if game.party else "party"
    yield "Press Tab, see the odds, then Enter.", f"roll {hero} agi+athletics vs average"
    yield "Real dice work too.", f"roll {hero} str+athletics vs hard rolled 5 4"
    yield "Plot Points lift a near miss.", f"boost {hero} 3"
    yield "Start a fight with two of the cast.", "fight turnkey x2"
    yield "One line is a whole attack.", f"attack {hero} turnkey2"
    yield "Take anything back. Ctrl+Z does too.", "undo"
    yield "Pass the turn. Ctrl+N does too.", "next"
    yield "End the fight.", "fight end"
    yield "Begin the story. F5 shows its page.", "scene cell nine"


class Tour:
    def __init__(self) -> None:
        self._done = 0

    def hint(self, game: Game, reply: Reply) -> Hint | None:
        """The next step. Any command of the kind that was asked for finishes one."""
        steps = list(_steps(game))
        if self._done > len(steps):
            return None
        if self._done < len(steps) and reply.entry:
            verb = reply.entry.line.partition(" ")[0].lower()
            later = [line.partition(" ")[0].startswith(verb) for _, line in steps[self._done :]]
            self._done += later.index(True) + 1 if True in later[:2] else 0
        if self._done == len(steps):
            self._done += 1
            return Hint("That is the tour. F6 offers every action, and F1 is the help.")
        text, line = steps[self._done]
        return Hint(f"{self._done + 1}/{len(steps)} {text}", line)
