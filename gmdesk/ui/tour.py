"""The guided start: a few hints under the bar, each of which waits for the GM to try it."""

from collections.abc import Callable

from gmdesk.desk import Desk, Hint, Reply


class Tour:
    def __init__(self) -> None:
        self._done = 0

    def hint(self, desk: Desk, reply: Reply, key: Callable[[str], str]) -> Hint | None:
        """The next step. Any command of the kind that was asked for finishes one."""
        steps = desk.system.tour(desk.game, key)
        if self._done > len(steps):
            return None
        if self._done < len(steps) and reply.entry:
            verb = reply.entry.line.partition(" ")[0].lower()
            later = [each.line.partition(" ")[0].startswith(verb) for each in steps[self._done :]]
            self._done += later.index(True) + 1 if True in later[:2] else 0
        if self._done == len(steps):
            self._done += 1
            return Hint(
                f"That is the tour. {key('view actions')} offers every action,"
                f" and {key('help')} is the help."
            )
        step = steps[self._done]
        return Hint(f"{self._done + 1}/{len(steps)} {step.text}", step.line)
