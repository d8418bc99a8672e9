"""A game's one table of commands. It feeds parsing, completion, help, the menus and the manual."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Literal, get_args

from gmdesk.base.errors import Refusal
from gmdesk.base.names import ambiguous, nearest
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import Value, replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry
from gmdesk.commands.plan import Plan
from gmdesk.commands.slots import ALWAYS, Clauses, Expected
from gmdesk.commands.talk import Part, Talk
from gmdesk.commands.words import Words
from gmdesk.engine.rolls.parse import looks_like_dice
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game

Topic = Literal[
    "Rolls",
    "Fights",
    "Damage and healing",
    "The roster",
    "Things",
    "The world",
    "The story",
    "The desk",
]
Parser = Callable[[Words, Host], Plan]
_VERB = re.compile(r"\s*(\S*)")


_nearest_verb = lru_cache(maxsize=64)(nearest)
"""A line of table talk opens with no verb, and is tried as a command at every key."""


def _no_parser(words: Words, host: Host) -> Plan:
    raise NotImplementedError


class Command(Value, frozen=True):
    """It decorates the function that parses its words, whose docstring is its help.

    A game that words a shared command differently makes its own with `replace`.
    """

    topic: Topic
    usage: str
    """Starts with the command's name."""
    examples: tuple[str, ...]
    """Tests play them in order, each command's on a fresh table."""
    takes: tuple[Expected, ...] = ()
    clauses: Clauses = {}
    aliases: tuple[str, ...] = ()
    menu: tuple[MenuEntry, ...] = ()
    talk: tuple[Talk, ...] = ()
    """What a GM may say in place of its grammar."""
    talk_options: tuple[Part, ...] = ()
    """Parts that each of its talks may have besides its own. A game adds its options here."""
    free_text: bool = False
    """It reads the rest of the line itself, so no word there is taken for a keyword or a label."""
    takes_a_remark: bool = False
    """What follows a colon is the GM's own text."""
    files: bool = False
    """It reads or writes files, so it is never previewed, and no page may offer it."""
    previews_files: bool = False
    """It only reads its `files`, and quickly, so it is previewed after all."""
    changes: bool = True
    """It plays something, and can be undone."""
    has_odds: bool = False
    follows_a_roll: bool = False
    """Whether it works depends on what was just played, so `check` cannot try it."""
    seldom: tuple[str, ...] = ()
    """Keywords that are taken when typed, but are not worth a place among the completions."""
    refused: Mapping[str, str] = {}
    """Keywords that a GM may type out of habit from another game, each with why it is no use."""
    like: str = ""
    """A command whose keywords are its own, however the game has worded that."""
    help: str = ""
    parse: Parser = _no_parser

    def __call__(self, parse: Parser) -> "Command":
        return replace(self, parse=parse, help=" ".join((parse.__doc__ or self.help).split()))

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]

    @property
    def summary(self) -> str:
        return self.help.partition(". ")[0].rstrip(".") + "."

    @property
    def keywords(self) -> Clauses:
        return {**self.clauses, **ALWAYS} if self.changes and not self.free_text else self.clauses


class CommandTable:
    def __init__(self, *commands: Command, refused: Mapping[str, str] = {}) -> None:
        """A later command takes the place of an earlier one of the same name.

        `refused` is as a command's, for whole commands.
        """
        self._refused = refused
        self._by_name = {each.name: each for each in commands}
        for each in list(self._by_name.values()):
            if model := self._by_name.get(each.like):
                self._by_name[each.name] = replace(
                    each,
                    clauses={**model.clauses, **each.clauses},
                    seldom=model.seldom,
                    refused=model.refused,
                )
        self._by_alias = {alias: each for each in self._by_name.values() for alias in each.aliases}
        self._names = tuple(self._by_name)
        self.keywords = frozenset(
            word for each in commands for word in (*each.keywords, *each.refused)
        )

    def __getitem__(self, name: str) -> Command:
        return self._by_name[name]

    def __iter__(self) -> Iterator[Command]:
        """By topic; within one, those with a short alias, which are the commonest, come first."""
        topics = get_args(Topic)
        return iter(
            sorted(
                self._by_name.values(),
                key=lambda each: (topics.index(each.topic), not each.aliases, each.name),
            )
        )

    def named(self, word: str) -> Command | None:
        """By its whole name or an alias."""
        return self._by_name.get(fold(word)) or self._by_alias.get(fold(word))

    def opens(self, line: str) -> bool:
        """Whether it starts with dice, or with a command's whole name or alias."""
        return looks_like_dice(line[:40]) or bool(self.named(line.lstrip().partition(" ")[0]))

    def lacks(self, word: str) -> bool:
        """It is another game's command, and is refused with the reason."""
        return fold(word) in self._refused

    def find(self, word: str, at: int | None = None) -> Command:
        """Also by any unambiguous start of its name."""
        if found := self.named(word):
            return found
        if why := self._refused.get(fold(word)):
            raise Refusal(f"“{word}” does nothing here: {why}.", at)
        started = sorted(name for name in self._by_name if name.startswith(fold(word)))
        if len(started) > 1:
            raise ambiguous(word, started, at)
        if started:
            return self._by_name[started[0]]
        close = _nearest_verb(word[:60], self._names)
        advice = f"Did you mean {close}?" if close else "Type help to see them all."
        raise Refusal(f"There is no command “{shortened(word)}”. {advice}", at)

    def at(self, line: str, start: int) -> tuple[Command, int]:
        """The command that begins at `start`, and where its own words begin."""
        found = _VERB.match(line, start)
        if not found or not found[1]:
            raise Refusal("Type a command, or help to see them all.", start)
        word, at = found[1], found.start(1)
        if looks_like_dice(line[at : at + 40]):
            return self["roll"], at
        return self.find(word, at), found.end()

    def quoted(self, name: str) -> str:
        """A name as it can be typed in any command."""
        return name.lower() if name.isalpha() and fold(name) not in self.keywords else f'"{name}"'

    def menu(self, game: Game, character: Character | None) -> list[tuple[Topic, MenuEntry]]:
        """What can be done now, by this character and at the table."""
        entries = [
            (command.topic, entry)
            for command in self
            for entry in command.menu
            if entry.when(game)
            and (entry.who is None or (character and entry.who(game, character)))
        ]
        return sorted(entries, key=lambda each: (each[1].who is None, each[1].rank))
