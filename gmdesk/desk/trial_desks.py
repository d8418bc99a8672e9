"""The desks on which `check` tries an adventure's commands. Each costs the same in any vault."""

import re
from pathlib import Path

from gmdesk.adventure.adventure import Adventure
from gmdesk.base.names import NameIndex
from gmdesk.desk.desk import Desk
from gmdesk.desk.memory_save import MemorySave
from gmdesk.desk.notes.pages import Pages
from gmdesk.desk.opening import new_game
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.state.game import Game
from gmdesk.library.library import Library

_WORD = re.compile(r"[^\W\d]+")
_MAX_A_WORD = 20


class Book:
    """An adventure, read once for all its desks, and the library that they may draw on."""

    def __init__(self, adventure: Adventure, saves: Path | None) -> None:
        self.adventure, self.opening = adventure, new_game(adventure, None)
        self.library = Library(self.opening.rules_name, saves)
        self.pages = Pages(MemorySave(self.opening), self.opening.rules_name, adventure)
        self._cast = {sheet.name: sheet for sheet in adventure.cast}
        self._names = NameIndex(self._cast)

    def cast_for(self, line: str) -> dict[str, Sheet]:
        """Those whom the line may name: by one of its words, or by a word and those after it."""
        if len(self._cast) <= _MAX_A_WORD:
            return self._cast
        words = line.replace('"', "").split()[1:]
        typed = [*_WORD.findall(line)[1:], *(" ".join(words[n : n + 2]) for n in range(len(words)))]
        found = (n for each in typed for n in self._names.starting(each, _MAX_A_WORD))
        return {name: self._cast[name] for name in (*found, *self._names.near(line)[:_MAX_A_WORD])}


class TrialDesk(Desk):
    def __init__(self, book: Book, game: Game, campaign: Campaign | None = None) -> None:
        super().__init__(MemorySave(game, campaign), seed=0)
        self._book, self._pages, self._library = book, book.pages, (game.house, book.library)
        self._line = ""

    def refusal(self, line: str) -> str:
        """Plays the line, unless it is slow, and gives why it would be refused."""
        self._line = line
        started = self.start(line)
        return "" if callable(started) or started.ok else started.text

    def cast(self) -> dict[str, Sheet]:
        return self.save.cast() | self._book.cast_for(self._line)

    def notice_edits(self) -> bool:
        return False
