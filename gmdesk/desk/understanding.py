"""Deciding what a line is: the documented grammar, table talk with one reading, or neither."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Generic, TypeVar

from gmdesk.base.errors import Objection, Refusal, Suggestion
from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.commands.parse import Intent
from gmdesk.commands.plan import Change
from gmdesk.commands.slots import Slot
from gmdesk.commands.speech import english
from gmdesk.commands.speech.fitting import Fit, is_a_question
from gmdesk.commands.speech.known import Known
from gmdesk.commands.speech.mentions import MARKED_OFF
from gmdesk.commands.speech.pieces import is_dressed, pieces_of, undressed
from gmdesk.commands.speech.reading import Reading
from gmdesk.commands.table import Command
from gmdesk.commands.who import GROUPS
from gmdesk.commands.words import MOST_TEXT
from gmdesk.desk.playing import rehearse
from gmdesk.dice import TooCostly

T = TypeVar("T")

_MOST_OFFERED = 3
_MOST_TRIED = 16
_MAKES_NAMES = frozenset({Slot.THING, Slot.EFFECT, Slot.CLOCK, Slot.OWN_COUNTER, Slot.NAME})
_NEVER_IN_A_NAME = (english.DENIALS | english.CONDITIONS | {"?"}) - {"no", "nothing", "without"}


class Interpreter(Generic[T]):
    """For one line. `parse` gives a command's intent, and `use` plays or previews that."""

    def __init__(
        self, line: str, known: Known, parse: Callable[[str], Intent], use: Callable[[Intent], T]
    ) -> None:
        self._line, self._known, self._parse, self._use = line, known, parse, use
        self._table = known.system.commands()
        self._read: Reading | None = None
        self._intents: dict[str, Intent | Refusal] = {}
        self.read_as = ""
        """The command that the line came to, unless it was one already."""

    @property
    def _reading(self) -> Reading:
        self._read = self._read or Reading(self._line, self._known)
        return self._read

    def run(self) -> T:
        typed = self._intent(self._line)
        if isinstance(typed, Refusal):
            return self._as_talk(typed)
        if meant := self._meant_instead(typed):
            return self._as(meant)
        self._require_an_order(typed.command)
        try:
            return self._use(typed)
        except Refusal:
            # `init all` moves nobody while there is no fight, and can then only start one.
            fits = self._reading.certain()
            same = any(each.meaning.command is typed.command for each in fits)
            if same or len(lines := self._working(it for it in fits if " " not in it.line)) != 1:
                raise
        return self._as(lines[0])

    def _intent(self, line: str) -> Intent | Refusal:
        if line not in self._intents:
            try:
                self._refuse_a_hedge_for_a_verb(line)
                self._intents[line] = self._parse(line)
            except Refusal as refusal:
                self._intents[line] = refusal
        return self._intents[line]

    def _refuse_a_hedge_for_a_verb(self, line: str) -> None:
        """`no` is the start of `note`, but `no long rest` is no note."""
        first = fold(line.lstrip()[:8].partition(" ")[0])
        if first in english.DENIALS:
            raise Refusal(f"With “{first}” it is no order, so nothing is played.")

    def _as(self, line: str) -> T:
        self.read_as = line
        try:
            if isinstance(intent := self._intent(line), Refusal):
                raise intent
            return self._use(intent)
        except Refusal as refusal:
            refusal.at = None  # It would point into a line that the GM did not type.
            raise

    def _as_talk(self, refusal: Refusal) -> T:
        if len(self._line) > MOST_TEXT:
            raise refusal
        fits, verb = self._reading.certain(), self._verb()
        # The command has seen two meanings in it already, and only a colon can settle those.
        if (
            verb
            and refusal.suggestions
            and not any(it.meaning.has_text and it.strain == MARKED_OFF for it in fits)
        ):
            raise refusal
        if verb and "rolled" in verb.keywords and "rolled" in self._line.lower().split():
            # In a command's own words it gives faces, and never a total.
            fits = [fit for fit in fits if "rolled" in fit.line.split()]
        # A reading that only the rules object to is still a reading.
        lines = [fit.line for fit in fits]
        lines = list(self._that_work(lines, or_forced=True)) if lines[1:] else lines
        if lines[1:]:
            raise Refusal(
                "That can be read in several ways.", None, self._suggestions(self._that_work(lines))
            )
        if lines and not (verb and isinstance(self._intent(lines[0]), Refusal)):
            return self._as(lines[0])
        if not fits and (plain := self._plain()):
            again = Interpreter(plain, self._known, self._parse, self._use)
            try:
                done = again.run()
            except Refusal as error:
                if again._verb() and not verb:
                    error.at = None
                    raise
            else:
                self.read_as = again.read_as or plain
                return done
        if verb or self._table.lacks(self._line.strip().partition(" ")[0]):
            raise refusal
        if fits:
            return self._as(fits[0].line)
        raise self._reading.refusal() or refusal

    def _plain(self) -> str:
        """The line without its dress, unless a word of that would end up in a name or a text."""
        plain, reading = undressed(self._line), self._reading
        if plain == self._line.strip() or isinstance(intent := self._intent(plain), Refusal):
            return plain * (plain != self._line.strip())
        if not _takes_any_words(intent.command):
            return plain
        has_options = any(each.sign == "--" for each in reading.heard.pieces)
        rivals = (it for it in reading.guesses() if it.meaning.command == intent.command)
        return "" if has_options or any(not each.strain for each in rivals) else plain

    def _verb(self) -> Command | None:
        """The command that the line opens with, unless that is as likely to be a name or a word."""
        word = self._line.split(None, 1)[0] if self._line.strip() else ""
        try:
            command = self._table.at(self._line, 0)[0]
        except Refusal:
            return None
        heard = self._reading.heard
        is_a_word = fold(word) in english.SMALL_WORDS or heard.mentions(Slot.GROUP, 0)
        return command if fold(word) == command.name or not is_a_word else None

    def _meant_instead(self, typed: Intent) -> str:
        """For a line that fits the grammar only by accident, as `clock new Alarm 4` does."""
        if not (dressed := is_dressed(self._line)) and not self._may_be_an_accident(typed.command):
            return ""
        fits = self._reading.certain()
        rivals = [it for it in fits if dressed or it.meaning.talk.outranks or not it.strain]
        if any(_same(self._intent(each.line), typed) for each in rivals):
            return ""
        lines = self._working(rivals)
        if not lines and dressed and self._has_stray_options(typed.command):
            raise Refusal("One of its options is not understood. For plain text, use quotes.")
        return lines[0] if len(lines) == 1 else ""

    def _may_be_an_accident(self, command: Command) -> bool:
        """A word of table talk would go into a new name, or be taken for the start of a name."""
        known = self._known
        first, *rest = pieces_of(self._line)
        if not self._table.named(first.word) and known.starting(Slot.WHO, first.word):
            return True
        words = (it.word for it in rest if it.kind == "word" and it.word not in GROUPS)
        talk = [it for it in words if it not in command.keywords and known.vocabulary.knows(it)]
        if _takes_any_words(command):
            return bool(talk)
        return any(len(word) > 2 and known.starting(Slot.WHO, word) for word in talk)

    def _has_stray_options(self, command: Command) -> bool:
        """`scene read --to players` is no title."""
        has_options = any(
            it.sign == "--" and it.kind == "word" for it in self._reading.heard.pieces
        )
        return has_options and not {Slot.SCENE, *_MAKES_NAMES}.isdisjoint(command.takes)

    def _require_an_order(self, command: Command) -> None:
        """`give mira 5 gold if she wins` must not make a thing of that name."""
        if command.free_text or _MAKES_NAMES.isdisjoint(command.takes):
            return
        if hedge := self._reading.hedge(_NEVER_IN_A_NAME):
            raise Refusal(
                f"With “{hedge.word}” it is no order, so nothing is played."
                " If that is a part of a name, put the name in double quotes.",
                hedge.at,
            )

    def _working(self, fits: Iterable[Fit]) -> list[str]:
        return list(self._that_work(fit.line for fit in fits))

    def _that_work(self, lines: Iterable[str], *, or_forced: bool = False) -> Iterator[str]:
        """Of those that do the same, only the first."""
        found: list[Intent] = []
        for line in islice(lines, _MOST_TRIED):
            intent = self._intent(line)
            if isinstance(intent, Intent) and not any(_same(intent, each) for each in found):
                if _would_play(intent, or_forced):
                    found.append(intent)
                    yield line

    def _suggestions(self, lines: Iterable[str]) -> list[Suggestion]:
        return [
            Suggestion("Or:" if n else "Try:", it)
            for n, it in enumerate(islice(lines, _MOST_OFFERED))
        ]

    def offers(self, refusal: Refusal) -> list[Suggestion]:
        """Whole lines that would work in place of a refused one, the likeliest first."""
        if refusal.suggestions or not self._line.strip() or len(self._line) > MOST_TEXT:
            return list(refusal.suggestions)
        line = self.read_as or self._line.strip()
        if isinstance(refusal, Objection):
            head, mark, label = line.partition(" #")
            if forced := list(self._that_work([f"{head} force{mark}{label}"])):
                return [Suggestion("To overrule that:", forced[0])]
        reading, verb = self._reading, self._verb()
        guesses = [fit for fit in reading.guesses() if fit.line != line]
        doubts = {fit.line: fit.doubt for fit in guesses}
        found = list(islice(self._that_work(doubts), _MOST_OFFERED))
        found = [each for each in found if doubts[each] <= doubts[found[0]] + 1]
        if not verb and reading.is_no_order:
            shown = [f"show {name}" for name in reading.named()[:1] if is_a_question(reading.heard)]
            note = f"note {self._line.strip()}"
            found = list(self._that_work([*shown, *found[: 2 - len(shown)], note]))
        named = verb or self._table.named(line.partition(" ")[0])
        return self._suggestions(found) or [
            Suggestion("For more:", f"help {named.name if named else 'talk'}")
        ]


def _takes_any_words(command: Command) -> bool:
    return command.changes and (command.free_text or not _MAKES_NAMES.isdisjoint(command.takes))


def _same(one: Intent | Refusal, other: Intent) -> bool:
    if isinstance(one, Refusal):
        return False
    if not (isinstance(one.plan, Change) and isinstance(other.plan, Change)):
        return one.line == other.line
    given = ([it and replace(it, places=()) for it in each.given] for each in (one, other))
    same_dice = next(given) == next(given)
    return same_dice and (one.plan.move, one.visibility) == (other.plan.move, other.visibility)


def _would_play(intent: Intent, or_forced: bool) -> bool:
    try:
        if isinstance(intent.plan, Change):
            rehearse(intent, intent.plan)
    except TooCostly:
        return True
    except Refusal as refusal:
        return or_forced and isinstance(refusal, Objection)
    return True
