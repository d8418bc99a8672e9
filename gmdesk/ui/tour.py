"""The guided start: a few hints under the bar, each of which waits for the GM to try it."""

from collections.abc import Callable, Iterator

from gmdesk.desk import Hint, Reply, handle
from gmdesk.engine.game import Game

KeyFor = Callable[[str], str]
"""The key in force for an action."""


def _steps(game: Game, key: KeyFor) -> Iterator[tuple[str, str]]:
    hero = handle(game, game.party[0]) if game.party else "party"
    yield "Take this, then press Enter.", f"roll {hero} agi+athletics vs average"
    yield "Real dice work too.", f"roll {hero} str+athletics vs hard rolled 5 4"
    yield "Plot Points lift a near miss.", f"boost {hero} 3"
    yield "Start a fight with two of the cast.", "fight turnkey x2"
    target = "turnkey2" if game.active and game.active.pc else hero
    yield "One line is a whole attack.", f"attack {target}"
    undo, next_turn, notes = map(key, ("run('undo')", "run('next')", "tab('notes')"))
    yield f"Take anything back. {undo} does too.", "undo"
    yield f"Pass the turn. {next_turn} does too.", "next"
    yield "End the fight.", "fight end"
    yield f"Begin the story. {notes} shows its page.", "scene cell nine"


class Tour:
    def __init__(self) -> None:
        self._done = 0

    def hint(self, game: Game, reply: Reply, key: KeyFor) -> Hint | None:
        """The next step. Any command of the kind that was asked for finishes one."""
        steps = list(_steps(game, key))
        if self._done > len(steps):
            return None
        if self._done < len(steps) and reply.entry:
            verb = reply.entry.line.partition(" ")[0].lower()
            later = [line.partition(" ")[0].startswith(verb) for _, line in steps[self._done :]]
            self._done += later.index(True) + 1 if True in later[:2] else 0
        if self._done == len(steps):
            self._done += 1
            return Hint(
                f"That is the tour. {key('actions')} offers every action,"
                f" and {key('help')} is the help."
            )
        text, line = steps[self._done]
        return Hint(f"{self._done + 1}/{len(steps)} {text}", line)
