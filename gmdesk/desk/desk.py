"""An open game. A line travels one way: words, intent, plan, events, disk, state, reply."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Self

from gmdesk.adventure.adventure import Adventure
from gmdesk.base.errors import Refusal, report_fault
from gmdesk.base.spans import AnyText, Span, joined, safe_lines
from gmdesk.base.text import clean, clean_line
from gmdesk.base.values import replace
from gmdesk.commands.completion import Completion, complete
from gmdesk.commands.host import NO_SCENES
from gmdesk.commands.parse import Intent, parse_line
from gmdesk.commands.plan import Job, Reply
from gmdesk.commands.prompts import ASK_HINTS, awaited_damage, prompts, unrolled_damage
from gmdesk.commands.speech.completion import complete_talk
from gmdesk.commands.speech.known import Known
from gmdesk.commands.system import System, system_of
from gmdesk.commands.words import MAX_TEXT
from gmdesk.desk.librarian import Librarian
from gmdesk.desk.lines import fixing
from gmdesk.desk.lines.playing import Played, now, play, transaction_for
from gmdesk.desk.lines.preview import Preview, preview
from gmdesk.desk.lines.together import keep_all, play_all
from gmdesk.desk.lines.understanding import Interpreter
from gmdesk.desk.memory_save import OpenSave
from gmdesk.desk.notes.pages import Pages
from gmdesk.desk.players.request_taker import RequestTaker
from gmdesk.desk.players.requests import Request, RequestReply
from gmdesk.desk.reviewing.previously import previously
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Cursor, Entry, Snapshot
from gmdesk.engine.history.log import commands_back, cursor_of, game_at, one_step
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.state.records import RecordChange, inverse
from gmdesk.library.library import Library
from gmdesk.views.gm.brief import brief
from gmdesk.views.gm.entries import narrate
from gmdesk.views.json_data import ask_facts, entry_facts, fight_facts
from gmdesk.views.players.audience import audience
from gmdesk.views.words.statements import Brief, Statement
from gmdesk.world.atlas import Atlas

if TYPE_CHECKING:
    from gmdesk.desk.players.sharing import Sharing
    from gmdesk.desk.reviewing.log_commands import LogCommands
    from gmdesk.storage.pictures import Pictures


class Desk:
    def __init__(
        self,
        save: OpenSave,
        seed: int | None = None,
        adventure: Adventure | None = None,
        saves: Path | None = None,
    ) -> None:
        """`saves` is the folder whose library it uses, for a save that is in none."""
        self._saves = save.folder.parent if save.folder else saves
        self.save = save
        self._seed = seed
        self._cursor = cursor_of(save)
        self.game = save.game()
        self.opening_warnings: list[str] = []
        self._pages = self._make_pages(adventure) if adventure else None
        self._library: tuple[dict[str, str], Library] | None = None
        """With the house rules that chose its shelves."""
        self._sharing: Sharing | None = None
        self._known: Known | None = None
        self.has_a_screen = False
        self.listeners: list[Callable[[], None]] = []
        """Each is told of every change, once it is on disk, and must return at once."""
        self.knock: Callable[[], object] = lambda: None
        """Called from any thread, to have the desk's own call `sharing.attend` soon."""

    @property
    def name(self) -> str:
        return self.save.name

    @property
    def system(self) -> System:
        return system_of(self.game)

    @property
    def campaign(self) -> Campaign:
        return self.save.campaign()

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= self.save.last:
            raise Refusal(f"There is no entry {number}. The log has {self.save.last:,}.")
        return self.save.entry(number)

    def latest_commands(self) -> Iterator[Entry]:
        return (entry for entry, _ in commands_back(self.save))

    def command(self, number: int) -> Entry:
        for entry, _ in commands_back(self.save):
            if entry.number == number:
                return entry
        raise Refusal(f"#{number} is not a command that still counts.")

    def close(self) -> None:
        try:
            if self._sharing:
                self._sharing.close()
        except Exception as error:  # A fault in a convenience must not spoil the ending.
            report_fault(error, "")
        finally:
            self.save.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def run(self, line: str, attachment: str | None = None) -> Reply:
        """Never raises. A change is on disk before its reply is given."""
        started = self.start(line, attachment)
        return started if isinstance(started, Reply) else started()

    def start(self, line: str, attachment: str | None = None) -> Reply | Callable[[], Reply]:
        """The same, but slow work is handed back undone, for the screen to run in a thread."""
        try:
            return self._understood(_typed(line), None if attachment is None else clean(attachment))
        except Exception as error:
            return _refused(error)

    def _understood(self, line: str, attachment: str | None) -> Reply | Callable[[], Reply]:
        def parse(line: str) -> Intent:
            return parse_line(line, self.game, self.campaign, self, attachment)

        self._known = None  # A page or the library may change, before this line or through it.
        interpreter = Interpreter(line, self.known, parse, self._carry_out)
        started: Reply | Callable[[], Reply]
        try:
            started = interpreter.run()
        except Refusal as refusal:
            started = replace(_refused(refusal), suggestions=tuple(interpreter.offers(refusal)))
        self._known = None
        if isinstance(started, Reply):
            return replace(started, read_as=interpreter.read_as)
        return lambda: replace(_guarded(started), read_as=interpreter.read_as)

    def _carry_out(self, intent: Intent) -> Reply | Callable[[], Reply]:
        plan = intent.plan
        if isinstance(plan, Job):
            return plan.run if plan.slow else plan.run()
        if plan.review and self.has_a_screen:
            return plan.review
        tx = transaction_for(intent, self.save.last + 1, self.random())
        played = play(tx, intent, plan, self._cursor)
        more = plan.afterword() if plan.afterword else Reply(plan.remark)
        reply = self._keep(played, more.body)
        return replace(reply, facts=reply.facts | plan.facts, hints=(*more.hints, *reply.hints))

    @property
    def known(self) -> Known:
        if self._known is None or self._known.game is not self.game:
            self._known = Known(self.game, self)
        return self._known

    def take_request(self, seat_id: str, request: Request) -> RequestReply:
        """Never raises. It must be called on the thread that runs the GM's commands."""
        return self.requests.take(seat_id, request)

    @cached_property
    def requests(self) -> RequestTaker:
        return RequestTaker(self.save, self, self._keep)

    def preview(self, line: str) -> Preview:
        try:
            return preview(_typed(line), self.known)
        except Exception as error:
            return Preview(problem=_refused(error).text)

    def complete(self, line: str) -> Completion:
        try:
            found = complete(line, self.game, self)
            if found.choices or found.hint or self.system.commands().opens(line):
                return found
            return complete_talk(line, self.known)
        except Exception as error:  # A fault in a convenience must not end the session.
            report_fault(error, "")
            return Completion(len(line))

    def _keep(self, played: Played, remark: AnyText = "") -> Reply:
        earlier = self.save.entry(self.save.last).open_moments if self.save.last else 0
        entry = replace(played.entry, open_moments=earlier + played.entry.is_open_moment)
        game = played.game
        # The reply is made first: a fault in making it must not leave a change unannounced.
        told = entry.revisions[0] if entry.revisions else entry
        facts = {"number": entry.number} | entry_facts(told)
        if not entry.is_correction:
            facts["seen_by"] = audience(entry, self.game, game).names
        campaign = self.campaign.draft()
        campaign.absorb(entry.filed)
        if game.fight or self.game.fight:
            facts |= fight_facts(game)
        if game.ask or self.game.ask:
            facts |= ask_facts(game)
        hints = () if entry.rewinds_to else tuple(prompts(entry, game, campaign))
        hints += ASK_HINTS if game.ask else ()
        awaited = () if entry.rewinds_to else awaited_damage(game, self, told)
        hints = (*self.requests.hints, *hints, *awaited)
        if not entry.is_correction:
            played = replace(played, warnings=(*played.warnings, *unrolled_damage(self.game, game)))
        body = joined("\n", filter(None, [*narrate(entry), remark]))
        short = self._brief(played, remark)
        reply = Reply(body, facts, played.warnings, hints, entry, brief=short)
        self._shelve(told)
        for event in told.events:
            if isinstance(event, ev.HandedOut) and event.handout.picture:
                self.pictures.keep(event.handout.picture)
        self.save.append(entry, Snapshot(self._cursor.tip, self.game))
        self.game, self._cursor = game, entry.after
        for listener in self.listeners:
            try:
                listener()
            except Exception as error:  # The change is kept, and must still be announced.
                report_fault(error, "")
        return reply

    def _brief(self, played: Played, remark: AnyText) -> Brief:
        entry, before = played.entry, self.game
        short = brief(entry, before, played.game, played.warnings)
        for event in entry.events:
            if isinstance(event, ev.Redone) and len(entry.events) == 1:
                again = brief(self.save.entry(event.entry), before, played.game)
                return replace(again, statements=short.statements + again.statements)
        remarks = tuple(map(Statement, safe_lines([remark]))) if remark else ()
        return replace(short, statements=short.statements + remarks)

    def _shelve(self, entry: Entry) -> None:
        """Keeps in the save the sheets that `add` may want when their file is gone."""
        sheets: list[Sheet] = []
        for event in entry.events:
            if isinstance(event, ev.Removed) and event.who in self.game.characters:
                # The campaign has the sheet of anyone whom it keeps.
                if not self.game.is_kept(character := self.game.characters[event.who]):
                    sheets.append(character.sheet)
            elif isinstance(event, ev.AdventureChosen) and event.source:
                sheets += self.pages.load(event.source).cast
        if sheets:
            self.save.shelve(sheets)

    def play_together(self, lines: tuple[str, ...]) -> Reply:
        played = play_all(lines, self.game, self, self.save.last, self._cursor, self.random())
        return keep_all(list(played), self._keep)

    def undo(self) -> Reply:
        if not self._cursor.tip:
            raise Refusal("There is nothing to undo.")
        entries = one_step(self.save, self._cursor.tip)
        to = Cursor(entries[0].before.tip, redo=self.save.last + 1)
        undone = tuple(ev.Undone(each.number, each.line, each.author_name) for each in entries)
        filed = tuple(change for each in reversed(entries) for change in inverse(each.filed))
        return self._rewind("undo", undone, to, filed)

    def redo(self) -> Reply:
        if not self._cursor.redo:
            raise Refusal("There is nothing to redo.")
        to = self.save.entry(self._cursor.redo).before
        entries = one_step(self.save, to.tip)
        redone = tuple(ev.Redone(each.number, each.line) for each in entries)
        reply = self._rewind("redo", redone, to, tuple(it for each in entries for it in each.filed))
        text = joined("\n", [reply.body, *(line for each in entries for line in narrate(each))])
        return replace(reply, body=text, facts=entry_facts(entries[-1]) | reply.facts)

    def _rewind(
        self, line: str, events: tuple[ev.Event, ...], to: Cursor, filed: tuple[RecordChange, ...]
    ) -> Reply:
        game = game_at(self.save, to.tip)
        entry = Entry(
            self.save.last + 1,
            now(),
            max(game.session, self.game.session),
            game.rules_name,
            line,
            self._cursor,
            events,
            scene=game.scene,
            round=game.round,
            rewinds_to=to,
            filed=filed,
            game_time=game.calendar.time(game.clock),
        )
        return self._keep(Played(entry, game))

    def fix(self, which: int, line: str, start: int) -> Reply:
        return self._keep(fixing.fix(self.save, self, self.game, self._cursor, which, line, start))

    def random(self) -> Random:
        """Seeded by the entry too, so that a restart does not bring the same dice again."""
        return SystemRandom() if self._seed is None else Random(f"{self._seed}:{self.save.last}")

    @property
    def pages(self) -> Pages:
        self._pages = self._pages or self._make_pages()
        return self._pages

    def _make_pages(self, adventure: Adventure | None = None) -> Pages:
        return Pages(self.save, self.game.rules_name, adventure)

    def adventure(self) -> Adventure:
        found = self.pages.whole(self.game.adventure)
        if found.scenes or (found.notebook and found.notebook.text):
            return found
        raise Refusal(found.problems[0].message if found.problems else NO_SCENES)

    @property
    def atlas(self) -> Atlas:
        return Atlas(self.game, self.campaign, self.pages.whole(self.game.adventure))

    def notice_edits(self) -> bool:
        """True if any page has changed since it was read."""
        if changed := self._pages is not None and self._pages.notice_edits():
            self._known = None
        return changed

    def cast(self) -> dict[str, Sheet]:
        current = self.pages.whole(self.game.adventure).cast
        return self.save.cast() | {sheet.name: sheet for sheet in current}

    @property
    def library(self) -> Library:
        if self._library is None or self._library[0] != self.game.house:
            self._library = (
                self.game.house,
                Library(self.game.rules_name, self._saves, self.game.house),
            )
        return self._library[1]

    @property
    def librarian(self) -> Librarian:
        return Librarian(self.library)

    @cached_property
    def pictures(self) -> "Pictures":
        from gmdesk.storage.pictures import Pictures  # Most sessions hand out none.

        return Pictures(self.save.folder)

    @property
    def sharing(self) -> "Sharing":
        if self.save.folder is None:
            raise Refusal("Only a game that is saved can be shared.")
        from gmdesk.desk.players.sharing import Sharing  # Nothing of it is loaded until `share`.

        self._sharing = self._sharing or Sharing(self, self.save.folder)
        return self._sharing

    @property
    def is_shared(self) -> bool:
        return bool(self._sharing and self._sharing.authority)

    def notebook(self) -> str:
        return self.save.notebook()

    def write_notebook(self, text: str, base: str | None = None) -> str:
        """Gives the notebook as it now stands, with any change that was made since `base`."""
        written = self.save.write_notebook(clean(text), base)
        self.notice_edits()
        return written

    def previously(self) -> Span:
        return previously(self.save, self.game, self.campaign)

    @cached_property
    def review(self) -> "LogCommands":
        from gmdesk.desk.reviewing.log_commands import LogCommands  # Not needed to start playing.

        return LogCommands(self.save, type(self.system))


def _typed(line: str) -> str:
    # One character past the limit is enough for the line to be refused as too long.
    return clean_line(line[: MAX_TEXT + 1])


def _guarded(run: Callable[[], Reply]) -> Reply:
    try:
        return run()
    except Exception as error:
        return _refused(error)


def _refused(error: Exception) -> Reply:
    if isinstance(error, Refusal):
        return Reply(clean(str(error)), ok=False, at=error.at, suggestions=error.suggestions)
    return Reply(report_fault(error, "Nothing was changed."), ok=False)
