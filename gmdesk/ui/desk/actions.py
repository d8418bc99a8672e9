"""What the desk's keys and clicks do: each submits a line, offers one, or opens a dialog.

A dialog is imported when it is first opened, which keeps it out of the launch.
"""

from typing import ClassVar

from textual import events

from gmdesk.base.files import refused_paste
from gmdesk.base.spans import AnyText
from gmdesk.base.text import clean
from gmdesk.desk import Opening, Reply, dragged_in, handle
from gmdesk.desk.notes.live_page import next_command, text_at
from gmdesk.engine.state.character import Character
from gmdesk.ui.desk.frame import DeskFrame
from gmdesk.ui.messages import Say, Submit
from gmdesk.ui.shortcuts import DESK_KEYS
from gmdesk.ui.widgets.text import Clicked


class DeskActions(DeskFrame):
    BINDINGS: ClassVar = [*DESK_KEYS]

    def action_run(self, line: str) -> None:
        self.run(line)
        self.bar.look_ahead()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_tab":
            return self.focused is self.bar
        return action not in ("points", "award") or bool(self.desk.system.counters)

    def action_cue(self) -> None:
        """Before any scene, and after a page's last command, it offers the next scene."""
        game = self.desk.game
        page = self.desk.pages.in_play(game) if game.scene_key else None
        found = page and next_command(page, self.desk.save, self.bar.value.strip())
        if page and found and not self.area.show_line(found[0]):
            # A page offers some commands only under a condition, which the GM must be able to read.
            self._cue = found[1], text_at(page, found[0])
        if found or game.adventure or page:
            self.action_offer(found[1] if found else "scene next")
        else:
            self.results.add(Reply("No scene with a page is in play.", ok=False))

    def _chosen(self) -> Character | None:
        if (one := self.area.chosen.character) is None:
            self._show(Reply("Nobody is at the table. Seat someone first: new pc Mira", ok=False))
        return one

    def action_points(self, change: int) -> None:
        if one := self._chosen():
            self._pay(one, change)

    def action_award(self) -> None:
        """With nobody who could earn it, the GM is left to say who."""
        if one := self.area.chosen.earner:
            self._pay(one, 1)
        elif self._chosen() and not self.bar.value:
            self.action_offer(f"{self.desk.system.counters[0].command} ")

    def _pay(self, character: Character, change: int) -> None:
        command = self.desk.system.counters[0].command
        self.action_run(f"{command} {handle(self.desk.game, character)} {change:+}")

    def action_person(self, name: str = "") -> None:
        """Opens someone's page: the chosen character's, unless another is named."""
        if not name and (character := self._chosen()):
            name = character.name
        if name:
            self.action_run(f"view person {self.desk.system.commands().quoted(name)}")

    def action_library(self) -> None:
        self.action_run("view library")

    def action_actions(self, who: str = "") -> None:
        if who:
            self.area.chosen.choose(who)
            self._show_game()
        self.run_worker(self._choose_action())

    async def _choose_action(self) -> None:
        from gmdesk.ui.dialogs.action_menu import choose_action

        one = self.area.chosen.character
        if action := await choose_action(self.app.push_screen_wait, self.desk, one):
            await self.run_action(action)

    def action_roll(self) -> None:
        from gmdesk.ui.dialogs.roll import RollDialog

        if one := self._chosen():
            self.app.push_screen(RollDialog(self.desk, one, self.action_run, self.action_offer))

    def action_help(self, words: str = "") -> None:
        from gmdesk.ui.desk.remapping import SHORTCUTS
        from gmdesk.ui.dialogs.help import help_pager

        self.app.push_screen(help_pager(self.desk, SHORTCUTS, self.app.remapped, words))

    def action_sheet_editor(self, text: str = "", editing: Character | None = None) -> None:
        from gmdesk.ui.dialogs.sheet_editor import SheetEditor

        self.app.push_screen(SheetEditor(self.desk, self.run, text, editing))

    def review_sheets(self, opening: Opening, warnings: tuple[str, ...]) -> None:
        from gmdesk.ui.dialogs.sheet_editor import SheetReview

        self.app.push_screen(SheetReview(self.desk, self.run, opening, warnings))

    def action_character_form(self) -> None:
        from gmdesk.ui.dialogs.character import CharacterDialog

        self.app.push_screen(CharacterDialog(self.desk, self.run))

    def action_whole_reply(self) -> None:
        self._page_through("The latest result", self.results.latest)

    def _page_through(self, title: str, text: AnyText) -> None:
        from gmdesk.ui.dialogs.pager import Pager

        self.app.push_screen(Pager.of_text(title, text))

    def on_submit(self, event: Submit) -> None:
        self.action_run(event.line)

    def on_paste(self, event: events.Paste) -> None:
        self.bar.focus()
        if too_long := refused_paste(event.text):
            self.post_message(Say(too_long, ok=False))
            return
        text = clean(event.text).strip("\n")
        if not self.bar.value.strip() and (files := dragged_in(text)):
            self.action_run(f"import {files}")
        # Several lines can only be stat blocks.
        elif "\n" in text and not self.bar.value.strip():
            self.action_sheet_editor(text)
        else:
            self.bar.paste(text)

    async def on_clicked(self, event: Clicked) -> None:
        match event.value:
            case ("tab", str(name)):
                await self._switch_to(name)
            case ("choice", int(index)):
                self.bar.choose(index)
                self.bar.focus()
            case ("offer", str(line)):
                self.action_offer(line)
            case ("person", str(name)):
                self.action_person(name)
            case "whole reply":
                self.action_whole_reply()
