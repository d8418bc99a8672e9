"""What the desk does for the commands on its log: marks, searches, figures and exports."""

from collections.abc import Callable
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.progress import Progress, long_job, unwatched
from gmdesk.base.spans import joined
from gmdesk.base.text import clean_line, shortened
from gmdesk.base.values import replace
from gmdesk.commands.host import SlowReply
from gmdesk.commands.plan import Reply
from gmdesk.desk.memory_save import OpenSave
from gmdesk.desk.reviewing.review import Review, format_for
from gmdesk.engine.history.entry import Mark
from gmdesk.engine.history.log import Record, cursor_of, game_at
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.rules import Rules
from gmdesk.storage import Save, SaveWriter
from gmdesk.views import charts
from gmdesk.views.exports.log import facts_of, table_row
from gmdesk.views.filters import Filter
from gmdesk.views.gm.detail import Detail, details
from gmdesk.views.gm.entries import narrate
from gmdesk.views.item import Item

_LATEST = 10


class LogCommands:
    def __init__(self, save: OpenSave, rules: type[Rules]) -> None:
        self._save, self._rules = save, rules
        self._unsaved: dict[int, Mark] = {}
        """The marks of a game that has no save."""

    def marks(self) -> dict[int, Mark]:
        return self._save.marks() if isinstance(self._save, SaveWriter) else self._unsaved

    def reader(
        self, *, for_players: bool = False, seat: str = "", progress: Progress = unwatched
    ) -> Review:
        """A review with its own reader of the save, so that another thread can use it."""
        save = self._save
        own = Save(save.folder) if isinstance(save, SaveWriter) else None
        marks = own.marks() if own else self._unsaved
        return Review(
            save.name,
            own or save,
            (own or save).campaign(),
            marks,
            for_players=for_players,
            seat=seat,
            progress=progress,
            folder=save.folder,
        )

    def opened(self, record: Record) -> tuple[list[Detail], Game]:
        """An entry in detail, and the game as it stood just after it."""
        played = self._save.entry(record.entry.number)
        after = game_at(self._save, played.after.tip)
        return details(record, game_at(self._save, played.before.tip), after), after

    def star(self, number: int | None) -> Reply:
        number, was, now = self._mark(number, lambda mark: replace(mark, starred=not mark.starred))
        text = shortened(clean_line(narrate(self._save.entry(number))[0].text), 60)
        done = "Unstarred" if was.starred else "Starred"
        return Reply(f"{done} #{number}: {text}", {"number": number, "starred": now.starred})

    def annotate(self, number: int, text: str) -> Reply:
        number, was, _ = self._mark(number, lambda mark: replace(mark, note=text))
        if not text and not was.note:
            raise Refusal(f"#{number} has no annotation. To give it one: annotate {number} TEXT")
        said = f"Beside #{number}: {text}" if text else f"#{number} has no annotation now."
        old = [] if was.note in ("", text) else [f"It was: {clean_line(was.note)}"]
        return Reply("\n".join([said, *old]), {"number": number, "annotation": text})

    def _mark(self, number: int | None, change: Callable[[Mark], Mark]) -> tuple[int, Mark, Mark]:
        save = self._save
        if not save.last or (number is None and not cursor_of(save).tip):
            raise Refusal("The log has no entry to mark yet.")
        number = cursor_of(save).tip if number is None else number
        if not 1 <= number <= save.last:
            raise Refusal(f"There is no entry {number}. The log runs from 1 to {save.last}.")
        # An amendment or a fix is folded into what it amends, and a mark on it would never be seen.
        while amended := save.entry(number).amends:
            number = amended
        was = self.marks().get(number, Mark())
        if (now := change(was)) != was and isinstance(save, SaveWriter):
            save.set_mark(number, now)
        else:
            self._unsaved[number] = now
        return number, was, now

    def latest(self, wanted: str) -> SlowReply:
        Filter(self._rules, wanted)

        def work() -> Reply:
            items: list[Item] = []
            with long_job("Searching") as progress:
                for done, found in enumerate(self.reader().search(wanted, everything=False)):
                    progress(done, self._save.last)
                    if found:
                        items.insert(0, found[1])
                    if len(items) == _LATEST:
                        break
            text = joined("\n", map(table_row, items)) or "No entry matches."
            return Reply(text, {"entries": [facts_of(item) for item in items]})

        return work

    def stats(self, wanted: str) -> SlowReply:
        Filter(self._rules, wanted)

        def work() -> Reply:
            with long_job("Adding up") as progress:
                figures = self.reader(progress=progress).figures(wanted)
            return Reply(charts.report(figures), {"stats": figures.facts()})

        return work

    def export(
        self, what: str, path: Path, wanted: str, *, for_players: bool, seat: str, overwrite: bool
    ) -> SlowReply:
        Filter(self._rules, wanted)
        format_for(what, path)

        def work() -> Reply:
            with long_job("Exporting") as progress:
                reader = self.reader(for_players=for_players, seat=seat, progress=progress)
                reader.export(what, path, wanted, overwrite=overwrite)
            whole = str(path.absolute())
            return Reply(f"Wrote {reader.export_name(what)} to {whole}", {"path": whole})

        return work
