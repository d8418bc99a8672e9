"""Running the GM's lines and the players' requests, and showing what comes of them."""

from collections.abc import Callable

from textual.worker import get_current_worker

from gmdesk.base.spans import joined
from gmdesk.base.values import replace
from gmdesk.desk import Desk, Opening, Reply
from gmdesk.desk.crossings import Arrivals, crossing, passes_the_turn, still_open
from gmdesk.desk.welcome import welcome
from gmdesk.engine.history import events as ev
from gmdesk.ui.desk.actions import DeskActions
from gmdesk.ui.desk.tour import Tour
from gmdesk.ui.messages import Knock
from gmdesk.ui.panes.base import SECONDS_BETWEEN_READINGS
from gmdesk.ui.rows.reply import with_offers_told
from gmdesk.ui.shortcuts import DESK_VIEWS, TAB_VIEWS, TABS
from gmdesk.ui.widgets.key_row import key_for

_SECONDS_BETWEEN_STEPS = 0.03


class DeskScreen(DeskActions):
    def __init__(self, desk: Desk, tour: Tour | None = None, notices: tuple[str, ...] = ()) -> None:
        super().__init__(desk)
        self.tour, self._notices = tour, notices
        self._in_a_fight = bool(desk.game.fight)
        self._arrivals = Arrivals()
        desk.knock = lambda: self.post_message(Knock())

    def on_mount(self) -> None:
        self.results.on_resize()  # Its height is then known before any pane is drawn.
        for reply in welcome(self.desk, key_for(self, "actions"), self._notices):
            self._show(reply)
        # Commands read the pages from any tab, and must see what another editor has written.
        self.set_interval(SECONDS_BETWEEN_READINGS, self.desk.notice_edits)
        # Keys are answered first. What the first frame could do without is loaded after it.
        steps = self.desk.system.commands, self.bar.look_ahead, self.area.read_scene
        self.call_after_refresh(self._bit_by_bit, *steps)

    def _bit_by_bit(self, step: Callable[[], object], *later: Callable[[], object]) -> None:
        """There is a pause before each step, in which a key can be answered."""

        def take() -> None:
            step()
            if later:
                self._bit_by_bit(*later)

        self.set_timer(_SECONDS_BETWEEN_STEPS, take)

    def run(self, line: str, attachment: str | None = None) -> Reply:
        started = self._held_back(line) or self.desk.start(line, attachment)
        if isinstance(started, Reply):
            if started.entry:
                self._arrivals.clear()
            self._answer(started, line)
            return started
        self._show(waiting := Reply(f"Working on it: {line}"))
        self.run_worker(lambda: self._finish(started, line), thread=True)
        return waiting

    def _held_back(self, line: str) -> Reply | None:
        """A line that a player's entry has overtaken is refused, once."""
        if not (unseen := self._arrivals.unseen()):
            return None
        if not (warning := crossing(self.desk, line, unseen, typed=self.bar.value.strip() == line)):
            return None
        self._arrivals.clear()
        return Reply(warning, ok=False)

    def show_from_player(self, reply: Reply) -> None:
        """Shows what a player's request came to, and leaves alone all that the GM is doing."""
        if reply.entry:
            self._arrivals.add(reply.entry, gm_is_busy=self._gm_is_busy())
            self.bar.hints = still_open(self.desk, self.bar.hints, reply.entry)
        # Once the turn has passed, or a player waits to be allowed, what was on offer is stale.
        if reply.hints and (not reply.entry or passes_the_turn(reply.entry)):
            self.bar.hints, reply = list(reply.hints), replace(reply, hints=())
        self.area.chosen.stay()
        self.results.add_aside(with_offers_told(reply))
        self._show_game()
        self.bar.preview_again()

    def _finish(self, work: Callable[[], Reply], line: str) -> None:
        reply = work()
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(self._answer_late, reply, line)

    def _answer_late(self, reply: Reply, line: str) -> None:
        if self._gm_is_busy():
            self._show(reply, line)
        else:
            self._answer(reply, line)

    def _answer(self, reply: Reply, line: str) -> None:
        if reply.opens:
            if reply.opens.view in ("page", "links"):
                self._show(reply, line)
            self._open(reply.opens, reply.warnings)
        elif reply.ok and not reply.entry and not self.results.fits(reply):
            self._page_through(line, joined("\n", [reply.body, *reply.warnings]))
        else:
            self._show(reply, line)
        if reply.entry and self._in_a_fight != bool(self.desk.game.fight):
            self._in_a_fight = not self._in_a_fight
            self.call_later(self._show_queue if self._in_a_fight else self._show_party)
        if reply.entry:
            self.area.chosen.follow(reply.entry)
        if reply.ok:
            self._show_game()
        if reply.entry and any(isinstance(event, ev.ReadAloud) for event in reply.entry.events):
            self.area.show_passage()

    def _show(self, reply: Reply, line: str = "") -> None:
        self.results.add(reply, line)
        if reply.ok:
            guiding = self.tour and self.tour.hint(self.desk, reply, self._key_typing)
            self.bar.hints = [guiding] if guiding else reply.hints
        elif reply.hints:
            self.bar.hints = reply.hints
        self.bar.suggest(line, [each.line for each in reply.suggestions])
        if reply.suggestions:
            self.results.lend([])
        self._preview.refresh()

    def _key_typing(self, line: str) -> str:
        """The key that does what a command does."""
        return key_for(self, DESK_VIEWS[line])

    def _open(self, opening: Opening, warnings: tuple[str, ...]) -> None:
        if opening.view == "help":
            self.action_help(opening.subject)
        elif opening.view == "sheet":
            self.call_later(self._show_sheet, opening.subject)
        elif opening.view == "view":
            self.call_later(self._view, opening.subject, opening.words)
        elif opening.view in ("subject", "list", "page", "library"):
            self.call_later(self._view, opening.view, opening.subject)
        elif opening.view == "links":
            from gmdesk.ui.dialogs.links import LinksDialog

            self.app.push_screen(LinksDialog(self.desk.sharing, opening.subject, warnings))
        elif opening.view == "review":
            self.review_sheets(opening, warnings)
        elif opening.view == "quit":
            self.app.call_later(self.run_action, "app.quit")
        else:
            self.action_sheet_editor(editing=self.desk.game.characters[opening.subject])

    async def _view(self, subject: str, words: str) -> None:
        if subject in TABS:
            await self._switch_to(subject)
        elif subject == "zoom":
            await self.action_zoom(words)
        elif subject in TAB_VIEWS:
            tab, action = TAB_VIEWS[subject]
            await self._switch_to(tab)
            await self.tab.catch_up()
            call = f"{action}({words!r})" if words else action
            if not await self.app.run_action(call, self.tab):
                self.results.add(Reply(f"“view {subject}” cannot be used here.", ok=False))
        else:
            # The app runs it, since the screen cannot wait for its own closing.
            self.app.call_later(self.run_action, DESK_VIEWS[f"view {subject}"])

    def on_knock(self, event: Knock) -> None:
        event.stop()
        self.app.after_input(lambda: self.call_later(self._attend_to_phones))

    def _attend_to_phones(self) -> None:
        """The GM's line, focus and chosen character stay as they are, and nothing opens."""
        from gmdesk.ui.dialogs.links import LinksDialog

        if not self.desk.is_shared:
            return
        for reply in self.desk.sharing.attend():
            self.show_from_player(reply)
        self._show_game()
        if isinstance(self.app.screen, LinksDialog):
            self.app.screen.pane.redraw()
