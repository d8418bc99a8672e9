"""A save opened for reading, as the GM or as the players. It changes nothing and takes no lock."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.files import write_text
from gmdesk.base.names import matching, pick
from gmdesk.base.progress import Progress, unwatched
from gmdesk.base.text import clean_line, listed
from gmdesk.commands.phrases.who import off_stage
from gmdesk.desk.reviewing.recapping import Recapper
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Identity, Mark
from gmdesk.engine.history.log import Log, Record, cursor_of, game_at, newest_first, oldest_first
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import rules_named
from gmdesk.storage import Save
from gmdesk.views.exports import log as logs
from gmdesk.views.exports import recap
from gmdesk.views.figures import Figures
from gmdesk.views.filters import Filter
from gmdesk.views.gm import log as gm
from gmdesk.views.gm.sieve import Sieve
from gmdesk.views.item import Item
from gmdesk.views.players import log as players_log
from gmdesk.views.players import table as players

ENDINGS = {
    "log": {".md": "md", ".csv": "csv", ".jsonl": "jsonl", ".txt": "table"},
    "recap": {".md": "md", ".html": "html"},
}


def format_for(what: str, path: Path) -> str:
    endings = ENDINGS[what]
    if path.suffix.lower() not in endings:
        raise Refusal(f"End the file’s name with {listed(endings, 'or')}: that sets its format.")
    return endings[path.suffix.lower()]


def seat_of(game: Game, campaign: Campaign, typed: str) -> Character | None:
    """The PC whom `--as` names, at the table or off stage. A hidden one is never suggested."""
    if not typed:
        return None
    party = {each.name: each for each in game.party if not each.hidden}
    if not matching(typed, party):
        others = {each.name: each for each in (*game.party, *off_stage(campaign, typed)) if each.pc}
        if len(found := matching(typed, others)) == 1:
            return others[found[0]]
        party |= {name: character for name, character in others.items() if not character.hidden}
    return pick(typed, party, "PC")


class Review:
    def __init__(
        self,
        name: str,
        log: Log,
        campaign: Campaign,
        marks: Mapping[int, Mark],
        *,
        for_players: bool = False,
        seat: str = "",
        progress: Progress = unwatched,
        folder: Path | None = None,
    ) -> None:
        """`seat` names a PC, for the players' version with what that one alone was told. `folder`
        is the save's, for its pictures."""
        self._folder = folder
        self._campaign, for_players = campaign, for_players or bool(seat)
        self._name, self._log, self._marks = name, log, marks
        self._for_players, self._progress = for_players, progress
        self._game = game = game_at(log, cursor_of(log).tip)
        self._seat = seat_of(game, campaign, seat)
        self.rules = rules_named(game.rules_name)
        everyone = [Identity(clean_line(each.name), each.pc) for each in game.characters.values()]
        self._seated = players.company(game) if for_players else everyone

    def export_name(self, what: str) -> str:
        """What to call an export, so that the GM knows whom it is safe to give to."""
        if self._seat:
            return f"{clean_line(self._seat.name)}’s own {what}"
        return f"the players’ {what}" if self._for_players else f"your {what}, secrets included,"

    def _items(self) -> Iterator[Item]:
        if self._for_players:
            seat = self._seat.id if self._seat else ""
            return players_log.items(self._log, self._marks, self._progress, seat)
        renamed = self._campaign.renamed()
        return (gm.item_of(record, self._marks, renamed) for record in self._records())

    def _records(self, *, everything: bool = False) -> Iterator[Record]:
        records = oldest_first(self._log, self._progress)
        return (record for record in records if everything or record.standing == "counts")

    def _sifting(self, wanted: Filter) -> Callable[[Record], Item | None]:
        """Makes a record's item for the GM, unless it cannot hold the words that are wanted."""
        marks, renamed = self._marks, self._campaign.renamed()
        sieve = Sieve(self.rules, wanted.words, marks, renamed)

        def sifted(record: Record) -> Item | None:
            if sieve.may_hold(record.entry):
                return gm.item_of(record, marks, renamed)
            if not wanted.has_met_all:
                wanted.meet(gm.item_of(record, marks, renamed))
            return None

        return sifted

    def _candidates(self, wanted: Filter, *, everything: bool = False) -> Iterator[Item]:
        if self._for_players:
            return self._items()
        return filter(None, map(self._sifting(wanted), self._records(everything=everything)))

    def items(self, text: str, *, everything: bool = False) -> Iterator[Item]:
        wanted = Filter(self.rules, text, self._seated)
        return wanted.select(self._candidates(wanted, everything=everything or wanted.wants_undone))

    def search(self, text: str, *, everything: bool) -> Iterator[tuple[Record, Item] | None]:
        """The GM's log, newest first. Each entry that does not match gives None, so that whoever
        waits for a rare match can still give up."""
        wanted = Filter(self.rules, text, self._seated)
        everything |= wanted.wants_undone
        sifted = self._sifting(wanted)
        for record in newest_first(self._log):
            item = sifted(record)
            if item and wanted.admits(item) and (everything or record.standing == "counts"):
                yield record, item
            else:
                yield None
        wanted.require_known()

    def figures(self, text: str) -> Figures:
        wanted = Filter(self.rules, text, self._seated)
        party = [person for person in self._seated if person.pc]
        if wanted or self._for_players:
            items = wanted.select(self._candidates(wanted), anyone=True)
            return Figures(self.rules, items, party, wanted.names)
        renamed = self._campaign.renamed()
        entries = (gm.with_present_names(record.entry, renamed) for record in self._records())
        return Figures(self.rules, map(gm.bare_item, entries), party)

    def recap(self, text: str) -> recap.Recap:
        """Of the sessions that the filter names, or else of the latest that it leaves."""
        wanted = Filter(self.rules, text, self._seated)
        sessions, narrows = wanted.sessions, not wanted.keeps_whole_sessions
        if narrows:
            # Only the whole log can tell a slip in a name from someone who was in no such session.
            if not (found := {item.session for item in wanted.select(self._items())}):
                raise Refusal("No entry matches, so there is nothing to recap.")
            sessions = sessions or [range(max(found), max(found) + 1)]
        recapper = Recapper(
            self._name,
            self._log,
            self._game,
            self._campaign,
            self._marks,
            self._progress,
            for_players=self._for_players,
            seat=self._seat.id if self._seat else "",
            whose=f"{clean_line(self._seat.name)}’s own copy" if self._seat else "",
            admits=wanted.admits if narrows else None,
            picture=self._picture_as_data,
        )
        return recapper.of(sessions) if sessions else recapper.latest()

    def _picture_as_data(self, name: str) -> str:
        """So that a recap is one file, which names no folder of the GM's."""
        from gmdesk.storage.pictures import Pictures  # Most sessions hand out none.

        found = Pictures(self._folder).kept(name) if self._folder else None
        return (
            f"data:{found.media_type};base64,{b64encode(found.content).decode()}" if found else ""
        )

    def export(
        self,
        what: str,
        path: Path,
        text: str,
        *,
        overwrite: bool,
        form: str | None = None,
        everything: bool = False,
    ) -> None:
        """With no `form`, the file's ending gives it."""
        pieces = self._pieces(what, form or format_for(what, path), text, everything)
        write_text(path, pieces, overwrite=overwrite)

    def _pieces(self, what: str, form: str, text: str, everything: bool) -> Iterator[str]:
        if what == "recap":
            yield from recap.FORMATS[form](self.recap(text))
            return
        items = self.items(text, everything=everything)
        if (first := next(items, None)) is None:
            raise Refusal("No entry matches, so nothing was written.")
        # Without this mark Excel reads a file in the system's own encoding.
        if form == "csv":
            yield "\ufeff"
        yield from logs.written(form, self.rules, chain([first], items))


class Follower:
    """The players' view of a save that someone else is writing."""

    def __init__(self, save: Save, seat: str = "") -> None:
        character = seat_of(save.game(), save.campaign(), seat)
        self._save, self._seat = save, character.id if character else ""
        self.table = self._view()
        self.stale = False
        """The save cannot be read just now, and `table` is the last that could."""

    def _view(self) -> players.TableView:
        save = self._save
        return players.table_view(save, save.game(), save.campaign(), self._seat)

    def catch_up(self) -> None:
        try:
            if self._save.refresh() or self.stale:
                self.table = self._view()
            self.stale = False
        except Refusal:
            self.stale = True
