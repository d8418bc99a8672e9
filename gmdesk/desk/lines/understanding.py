"""Deciding what a line is: the documented grammar, table talk with one reading, or neither."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice
from typing import Generic, TypeVar

from gmdesk.adventure.content.blocks import AND
from gmdesk.base.errors import Objection, Refusal, Suggestion
from gmdesk.base.text import fold
from gmdesk.commands.parse import Intent
from gmdesk.commands.phrases.who import GROUPS
from gmdesk.commands.plan import Job
from gmdesk.commands.slots import Slot
from gmdesk.commands.speech import english
from gmdesk.commands.speech.fitting import Fit
from gmdesk.commands.speech.heard import MARKED_OFF
from gmdesk.commands.speech.known import Known
from gmdesk.commands.speech.pieces import has_options, is_dressed, pieces_of, undressed
from gmdesk.commands.speech.questions import is_a_question
from gmdesk.commands.speech.reading import Reading, no_order
from gmdesk.commands.table import Command
from gmdesk.commands.words import MAX_TEXT
from gmdesk.desk.lines.candidates import Candidates, do_the_same

T = TypeVar("T")

_SEVERAL_READINGS = "That can be read in several ways."
_NEW_NAMES = frozenset(
    {Slot.THING, Slot.EFFECT, Slot.CLOCK, Slot.OWN_COUNTER, Slot.TASK, Slot.SCENE}
)
"""The grammar takes any words for these, so there a line can fit it by accident."""
_NEVER_IN_A_NAME = (english.DENIALS | english.CONDITIONS) - {"no", "none", "nothing"}
_NEVER_IN_A_NAME |= {"tomorrow", "yesterday", "later", "secretly", "privately", "quietly"}
_MAX_OFFERED = 3


class Interpreter(Generic[T]):
    """For one line. `parse` gives a command's intent, and `use` plays or previews that."""

    def __init__(
        self, line: str, known: Known, parse: Callable[[str], Intent], use: Callable[[Intent], T]
    ) -> None:
        self._line, self._known, self._parse, self._use = line, known, parse, use
        self._table, self._candidates = known.system.commands(), Candidates(parse)
        self._first = fold(line.lstrip()[:40].partition(" ")[0])
        self.read_as = ""
        """The command that the line came to, unless it was one already."""

    def run(self) -> T:
        # `no` is the start of `note`, but `no long rest` is no note.
        is_denied = self._first in english.DENIALS
        typed = no_order(self._first) if is_denied else self._candidates[self._line]
        return self._as_talk(typed) if isinstance(typed, Refusal) else self._as_grammar(typed)

    def offers(self, refusal: Refusal) -> list[Suggestion]:
        """In place of a line that `run` has refused, the likeliest first."""
        if refusal.suggestions or not self._first or len(self._line) > MAX_TEXT:
            return list(refusal.suggestions)
        verb = self._table.named(self.read_as.partition(" ")[0]) or self._verb
        refused = self.read_as or self._line.strip()
        return suggestions(refusal, refused, verb, self._reading, self._candidates)

    @cached_property
    def _reading(self) -> Reading:
        return Reading(self._line, self._known)

    @cached_property
    def _verb(self) -> Command | None:
        """The command that the line opens with, unless that is as likely a name or a small word."""
        try:
            command = self._table.at(self._line, 0)[0]
        except Refusal:
            return None
        if re.match(r"\s*[0-9]+ [a-z]{3}", self._line):  # `4 goblins` is no roll.
            return None
        is_a_word = self._first in english.SMALL_WORDS or self._reading.heard.mentions(
            Slot.GROUP, 0
        )
        return command if self._first == command.name or not is_a_word else None

    def _working(self, fits: Iterable[Fit]) -> list[str]:
        return list(self._candidates.working(fit.line for fit in fits))

    def _as(self, line: str) -> T:
        self.read_as = line
        try:
            if isinstance(intent := self._candidates[line], Refusal):
                raise intent
            return self._use(intent)
        except Refusal as refusal:
            refusal.at = None  # It would point into a line that the GM did not type.
            raise

    # A line that fits the grammar

    def _as_grammar(self, typed: Intent) -> T:
        if meant := self._meant_instead(typed):
            return self._as(meant)
        self._require_an_order(typed.command)
        try:
            return self._use(typed)
        except Refusal:
            # `init all` moves nobody while there is no fight, and can then only start one.
            fits = self._reading.certain()
            lines = self._working(fit for fit in fits if " " not in fit.line)
            if len(lines) != 1 or any(fit.meaning.command is typed.command for fit in fits):
                raise
        return self._as(lines[0])

    def _meant_instead(self, typed: Intent) -> str:
        """For a line that fits only by accident, as `clock new Alarm 4` does."""
        if typed.command.changes and isinstance(typed.plan, Job):
            return ""  # It has found an earlier line to amend, which no accident does.
        dressed = is_dressed(self._line)
        if not (dressed or self._may_be_an_accident(typed.command)):
            return ""
        fits = self._reading.certain()
        rivals = [fit for fit in fits if dressed or fit.meaning.talk.outranks or not fit.strain]
        if any(do_the_same(self._candidates[fit.line], typed) for fit in rivals):
            return ""
        lines = self._working(rivals)
        if not lines and has_options(self._line) and _NEW_NAMES.intersection(typed.command.takes):
            raise Refusal("One of its options is not understood. For a name, use double quotes.")
        if lines[1:] and _NEW_NAMES.intersection(typed.command.takes):
            raise Refusal(_SEVERAL_READINGS, suggestions=listed(lines))
        return lines[0] if len(lines) == 1 else ""

    def _may_be_an_accident(self, command: Command) -> bool:
        """A name would be taken for a verb, or a word of table talk for a part of a name."""
        known = self._known
        if not self._table.named(self._first) and known.starting(Slot.WHO, self._first):
            return True
        words = (each.word for each in pieces_of(self._line)[1:] if each.kind == "word")
        others = (word for word in words if word not in GROUPS and word not in command.keywords)
        talk = list(filter(known.vocabulary.knows, others))
        if _takes_any_words(command):
            return bool(talk or re.search(r"['’]s \w", self._line))
        if Slot.CAST in command.takes and re.search(r"(?i) an? ", self._line):
            return True  # In `add a guard`, the `a` is the start of nobody's name.
        return any(len(word) > 2 and known.starting(Slot.WHO, word) for word in talk)

    def _require_an_order(self, command: Command) -> None:
        """`give mira 5 gold if she wins` must not make a thing of that name."""
        if _NEW_NAMES.isdisjoint(command.takes) or _NEVER_IN_A_NAME.isdisjoint(
            each.word for each in pieces_of(self._line)
        ):
            return
        hedge = self._reading.hedge(_NEVER_IN_A_NAME)
        if hedge and self._line[hedge.at].islower():
            advice = "If that is a part of a name, put the name in double quotes."
            raise Refusal(f"{no_order(hedge.word)} {advice}", hedge.at)

    # A line that does not

    def _as_talk(self, refusal: Refusal) -> T:
        """`refusal` is the grammar's. It stands for a line that opens with a command."""
        if len(self._line) > MAX_TEXT:
            raise refusal
        lines = [fit.line for fit in self._fits_despite(refusal)]
        # A reading that only the rules object to is still a reading.
        meant = list(self._candidates.working(lines, or_forced=True)) if lines[1:] else lines
        if meant[1:]:
            offers = listed(self._candidates.working(meant))
            raise Refusal(_SEVERAL_READINGS, suggestions=offers)
        line = next(iter(meant + lines), "")
        if line and not (self._verb and isinstance(self._candidates[line], Refusal)):
            return self._as(line)
        if not line and (plain := self._undressed()):
            again = Interpreter(plain, self._known, self._parse, self._use)
            try:
                done = again.run()
            except Refusal as error:
                if again._verb and not (self._verb and self._first.isalpha()):
                    error.at = None
                    raise
            else:
                self.read_as = again.read_as or plain
                return done
        is_a_command = self._verb and not self._reading.blames_a_small_word(refusal)
        if is_a_command or self._table.lacks(self._first):
            raise refusal
        raise self._reading.refusal() or refusal

    def _fits_despite(self, refusal: Refusal) -> list[Fit]:
        fits, verb = self._reading.certain(), self._verb
        # The command has seen two meanings in it already, and only a colon can settle those.
        is_settled = any(fit.meaning.has_text and fit.strain == MARKED_OFF for fit in fits)
        if verb and refusal.suggestions and not is_settled:
            raise refusal
        # Among a command's own words, `rolled` gives faces and never a total.
        if verb and "rolled" in verb.keywords and "rolled" in self._line.lower().split():
            return [fit for fit in fits if "rolled" in fit.line.split()]
        return fits

    def _undressed(self) -> str:
        """The line without its prefix or flags. Empty if it has none, or if they would end up in a
        name."""
        if (plain := undressed(self._line)) == self._line.strip():
            return ""
        intent = self._candidates[plain]
        if isinstance(intent, Refusal) or not _takes_any_words(intent.command):
            return plain
        rivals = (fit for fit in self._reading.guesses() if fit.meaning.command is intent.command)
        return "" if has_options(self._line) or any(not fit.strain for fit in rivals) else plain


def _takes_any_words(command: Command) -> bool:
    makes_a_name = not _NEW_NAMES.isdisjoint(command.takes) or Slot.NAME in command.takes
    return command.changes and (command.free_text or makes_a_name)


def listed(lines: Iterable[str]) -> list[Suggestion]:
    offered = enumerate(islice(lines, _MAX_OFFERED))
    return [Suggestion("Or:" if place else "Try:", line) for place, line in offered]


def suggestions(
    refusal: Refusal, refused: str, verb: Command | None, reading: Reading, candidates: Candidates
) -> list[Suggestion]:
    """`refused` is the line as it was last tried, and `verb` the command that it opens with."""
    if isinstance(refusal, Objection):
        head, mark, label = refused.partition(" #")
        for forced in candidates.working([f"{head} force{mark}{label}"]):
            return [Suggestion("To overrule that:", forced)]
    # A line that was understood is refused for what it asks, and so is no slip for another.
    found: list[str] = []
    if isinstance(candidates[refused], Refusal):
        found = _in_two(reading, candidates) or _guesses(reading, verb, candidates)
    if not verb and reading.is_no_order:
        shown = [f"show {name}" for name in reading.named()[:1] if is_a_question(reading.heard)]
        note = f"note {reading.heard.line.strip()}"
        found = list(candidates.working([*shown, *found[: 2 - len(shown)], note]))
    return listed(found) or [Suggestion("For more:", f"help {verb.name if verb else 'talk'}")]


def _guesses(reading: Reading, verb: Command | None, candidates: Candidates) -> list[str]:
    """Lines to offer. One for a different command is offered only if it is a very near miss."""
    near = 0 if reading.certain() else 1
    fits = (
        it for it in reading.guesses() if verb in (None, it.meaning.command) or it.doubt <= near
    )
    doubts = {fit.line: fit.doubt for fit in fits}
    found = list(islice(candidates.working(doubts), _MAX_OFFERED))
    # Beside a good guess, a poor one is only noise.
    return [each for each in found if doubts[each] <= doubts[found[0]] + 1]


def _in_two(reading: Reading, candidates: Candidates) -> list[str]:
    """`mira takes 5 and is prone` is two commands."""
    for clauses in reading.clauses():
        found = [list(candidates.working(fit.line for fit in each.certain())) for each in clauses]
        if all(len(lines) == 1 for lines in found):
            return [f"together {found[0][0]} {AND} {found[1][0]}"]
    return []
