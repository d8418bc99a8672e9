"""The one table of commands. It feeds parsing, completion, help, the palette and the manual."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.names import ambiguous, suggestion
from gmdesk.base.text import fold, shortened
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Plan
from gmdesk.sheets import RulesName

if TYPE_CHECKING:
    from gmdesk.commands.words import Words

Topic = Literal["Rolls", "Fights", "Life and Plot Points", "The roster", "The story", "The desk"]


class Slot(Enum):
    """What stands at a place in a command. Its value is the hint shown there."""

    WHO = "a character"
    GROUP = "characters: mira, party, foes, g2-4"
    ENEMY = "the target"
    SUBJECT = "a character, a group, or what to show"
    CAST = "a name from the cast"
    POOL = "a pool: agi+athletics, 2d6+1"
    TARGET = "a Difficulty or number, or a rival and their pool"
    LEVEL = "a Difficulty or number"
    WEAPON = "a weapon"
    EFFECT = "an effect"
    STEP = "steps: -1, or agi -2"
    TASK = "a task"
    SCENE = "a scene"
    TABLE = "a random table"
    RULE = "a house rule"
    SETTING = "its value"
    VERB = "a command"
    NUMBER = "a number"
    AMOUNT = "a number, or dice"
    FACES = "the faces, with / between rolls"
    TOTALS = "the total, with / between rolls"
    DURATION = "a time: 30m, 3h, 2d"
    NAME = "a name"
    STATS = "stats: agi d8 melee d4 armor 2"
    FILE = "a file"
    TEXT = "any text"


Place = Slot | tuple[str, ...]
"""A slot, or a choice among fixed words."""
Clauses = Mapping[str, tuple[Place, ...]]
"""Keywords, each with what follows it. One that takes nothing is a flag."""

ALWAYS: Clauses = {"secret": (), "public": (), "force": ()}
"""Keywords of every change, so that where one does nothing it is refused, and is never a name."""
REAL_DICE: Clauses = {"rolled": (Slot.FACES,), "total": (Slot.TOTALS,), "force": ()}
WITH_DICE: Clauses = {"rolled": (Slot.FACES,), "total": (Slot.TOTALS,), "blind": (), "force": ()}
ACTORS_OWN: Clauses = {"step": (Slot.STEP,), "pp": (Slot.NUMBER,), "again": (Slot.NUMBER,)}


Parser = Callable[["Words", Host], Plan]


@dataclass
class Command:
    """Used as a decorator, it adds itself to the table. The function's docstring is its help."""

    topic: Topic
    usage: str
    """Starts with the command's name."""
    examples: tuple[str, ...]
    """Tests play them in order, each command's on a fresh table."""
    takes: tuple[Place, ...] = ()
    clauses: Clauses = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    rules: RulesName | None = None
    """The only rules that have it."""
    free_text: bool = False
    """It reads the rest of the line itself: no keywords, no label."""
    files: bool = False
    """It reads or writes files, so it is never previewed, and no page may offer it."""
    changes: bool = True
    """It plays something, and can be undone."""
    parse: Parser = field(init=False)
    idle: tuple[str, ...] = field(init=False)
    """Those of `public` and `force` that it has no use for."""

    def __call__(self, parse: Parser) -> Parser:
        self.parse = parse
        self.idle = tuple(word for word in ("public", "force") if word not in self.clauses)
        if self.changes and not self.free_text:
            self.clauses = {**self.clauses, **ALWAYS}
        COMMANDS[self.name] = self
        _ALIASES.update(dict.fromkeys(self.aliases, self))
        return parse

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]

    @property
    def help(self) -> str:
        return " ".join((self.parse.__doc__ or "").split())

    @property
    def summary(self) -> str:
        return self.help.partition(". ")[0].rstrip(".") + "."


COMMANDS: dict[str, Command] = {}
_ALIASES: dict[str, Command] = {}


def available(rules: RulesName | None) -> list[Command]:
    return [each for each in COMMANDS.values() if rules is None or each.rules in (None, rules)]


def named(word: str) -> Command | None:
    """By its whole name or an alias."""
    return COMMANDS.get(fold(word)) or _ALIASES.get(fold(word))


def find(word: str, rules: RulesName, at: int | None = None) -> Command:
    """Also by any unambiguous start of its name."""
    names = [each.name for each in available(rules)]
    found = named(word)
    if found is None:
        started = [name for name in names if name.startswith(fold(word))]
        if len(started) > 1:
            raise ambiguous(word, started, at)
        if not started:
            hint = suggestion(word, names)
            hint = hint if "mean" in hint else " Type help to see them all."
            raise Refusal(f"There is no command “{shortened(word)}”.{hint}", at)
        found = COMMANDS[started[0]]
    if found.name not in names:
        raise Refusal(f"“{found.name}” belongs to the {found.rules} rules, not to this game’s.", at)
    return found
