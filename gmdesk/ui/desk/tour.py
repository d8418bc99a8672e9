"""The guided start: a few hints under the bar, each of which waits for the GM to try it."""

from collections.abc import Callable

from gmdesk.desk import Desk, Hint, Reply


class Tour:
    def __init__(self) -> None:
        self._done = 0
        self._awaited: list[str] = []
        """The commands that the next two steps come to."""

    def hint(self, desk: Desk, reply: Reply, key: Callable[[str], str]) -> Hint | None:
        """The next step. Any command of the kind that was asked for finishes one."""
        steps = desk.system.tour(desk.game, key)
        if self._done > len(steps):
            return None
        if self._done < len(steps) and reply.entry:
            verb = reply.entry.line.partition(" ")[0].lower()
            later = [each.startswith(verb) for each in self._awaited]
            self._done += later.index(True) + 1 if True in later else 0
        if self._done == len(steps):
            self._done += 1
            return Hint(
                f"That is the tour. {key('view cue')} cues the scene, and {key('view actions')}"
                " lists every action."
            )
        step = steps[self._done]
        coming = (each.line for each in steps[self._done : self._done + 2])
        self._awaited = [(desk.preview(line).read_as or line).partition(" ")[0] for line in coming]
        return Hint(f"{self._done + 1}/{len(steps)} {step.text}", step.line)
