"""A typed line, split into its verb, its keywords and what follows each."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from itertools import islice, pairwise, zip_longest
from typing import Protocol

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import Phrase, fold, shortened
from gmdesk.base.values import Value
from gmdesk.commands.slots import Clauses, Expected, Slot
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.rolls.parse import looks_like_dice, number_in
from gmdesk.engine.state.game import Game

MAX_CHARACTERS = 2_000
MAX_TEXT = 20_000
"""For a note, or any other command that takes free text."""

_TOKEN = re.compile(r'#|(?:"[^"]*"?|\[[^\[\]]*\]|[^\s"#])+')
_FILE_TOKEN = re.compile(r'#|(?:"[^"]*"?|\\ |[^\s"])+')
"""A file's name may have a `#` within it, and a dragged one a backslash before each space."""
_WORD = re.compile(r'(?:"[^"]*"|\S)+')
_MAX_LEADING = 60
_NUMBER_SIGN = re.compile(r"#([0-9]{1,4})(?=[\s,=]|$)")
_QUOTED_TEXT = re.compile(r'("[^"]*"|“[^“”]*”)\s*(?:#(.*))?')
_LABEL_SIGN = re.compile(r"#(?![0-9])")
STRAIGHT = str.maketrans("“”„", '"""')
"""Word processors curl the quotation marks of a script or a page."""
_NEW_NAMES = frozenset({Slot.CLOCK, Slot.OWN_COUNTER, Slot.EFFECT})
_PUBLISHING = ("public", "show")
LEADS_TO_A_NOUN = ("a", "the", "in", "go", "goes", "going", "gone", "went", "made")
"""After one of these, `public` or `show` is a word of a name, and no option."""
_ROLLS_OF_AN_EFFECT = ("attacks", "attacked", "checks", "check", "saves", "save")
_SPELLINGS = {"vs.": "vs", "versus": "vs"}


class Token(Value, frozen=True):
    raw: str
    at: int

    @property
    def text(self) -> str:
        return self.raw.replace('"', "")

    @property
    def word(self) -> str:
        """As a keyword, which nothing in quotes can be."""
        word = "" if '"' in self.raw else fold(self.raw)
        return _SPELLINGS.get(word, word)

    @property
    def end(self) -> int:
        return self.at + len(self.raw)


def tokens_of(line: str, start: int = 0, *, files: bool = False) -> tuple[list[Token], int]:
    """The tokens before any label, and the place where they stop."""
    tokens: list[Token] = []
    for found in (_FILE_TOKEN if files else _TOKEN).finditer(line.translate(STRAIGHT), start):
        if found[0] == "#":
            return tokens, found.start()
        tokens.append(Token(found[0], found.start()))
    return tokens, len(line)


def split_label(text: str, at: int = 0) -> tuple[str, str, bool]:
    """Free text and its label, with whether double quotes enclose all of that text.

    `at` is its place in the line. The `#` of `Room #3` belongs to the text.
    """
    if quoted := _QUOTED_TEXT.fullmatch(text):
        return quoted[1], (quoted[2] or "").strip(), True
    if not (sign := _LABEL_SIGN.search(text)):
        return text, "", False
    if text[: sign.start()][-1:].isalnum():
        raise Refusal(
            "This “#” may begin a label. If it does, put a space before it."
            " If it is a part of the text, put all the text in double quotes.",
            at + sign.start(),
        )
    return text[: sign.start()].strip(), text[sign.end() :].strip(), False


class Run:
    """Some tokens of a line, taken from the front."""

    def __init__(self, tokens: list[Token], end: int, usage: str) -> None:
        self.tokens = tokens
        self._end = end
        self._usage = usage

    def __bool__(self) -> bool:
        return bool(self.tokens)

    def of(self, tokens: list[Token]) -> "Run":
        """Another run of the same line."""
        return Run(tokens, self._end, self._usage)

    def missing(self, what: str) -> Refusal:
        return Refusal(f"Give {what}: {self._usage}", self._end)

    def take(self, what: str) -> Token:
        if not self.tokens:
            raise self.missing(what)
        return self.tokens.pop(0)

    def take_word(self, *words: str) -> str:
        """The next token if it is one of these words; else nothing is taken."""
        return self.tokens.pop(0).word if self.tokens and self.tokens[0].word in words else ""

    def choice(self, words: Iterable[str], what: str) -> str:
        """One of these words, which the next token is or starts."""
        token = self.take(f"the {what}")
        return pick(token.text, {each: each for each in words}, what, token.at)

    def take_last(self, word: str) -> bool:
        """A flag after a file's name, which must still be there in front of it."""
        if found := len(self.tokens) > 1 and self.tokens[-1].word == word:
            self.tokens = self.tokens[:-1]
        return found

    def number(self, what: str, least: int = 0, most: int = 1_000, *, signed: bool = False) -> int:
        token = self.take(what)
        number = number_in(token.raw)
        if token.raw.startswith("+") and not signed:
            raise Refusal(f"A sign means a change, and this takes {what}.", token.at)
        if number is None or token.raw.endswith("%") or not least <= number <= most:
            raise Refusal(
                f"“{shortened(token.raw)}” is not {what} from {least:,} to {most:,}.", token.at
            )
        return number

    def phrase(self, what: str) -> Phrase:
        """All that is left, spaced as it was typed."""
        if not self.tokens:
            raise self.missing(what)
        tokens, self.tokens = self.tokens, []
        ends = [tokens[0].at, *(token.end for token in tokens)]
        text = "".join(" " * (t.at - end) + t.raw for t, end in zip(tokens, ends, strict=False))
        return Phrase(text, tokens[0].at)

    def name(self, what: str) -> Phrase:
        """All that is left, without quotes."""
        phrase = self.phrase(what)
        if not (text := " ".join(phrase.text.replace('"', "").split())):
            raise self.missing(what)
        return Phrase(text, phrase.at)

    def require_done(self) -> None:
        if self.tokens:
            extra = self.tokens[0]
            raise Refusal(f"“{shortened(extra.raw)}” has no place here: {self._usage}", extra.at)


class Syntax(Protocol):
    """What splitting a line needs to know of its command."""

    @property
    def usage(self) -> str: ...
    @property
    def takes(self) -> tuple[Expected, ...]: ...
    @property
    def keywords(self) -> Clauses: ...
    @property
    def refused(self) -> Mapping[str, str]: ...
    @property
    def free_text(self) -> bool: ...
    @property
    def files(self) -> bool: ...
    @property
    def takes_a_remark(self) -> bool: ...


def is_a_kind(token: Token, run: Run, expected: tuple[Expected, ...]) -> bool:
    """A kind of damage is no keyword where one may stand, though it is spelled like one."""
    before = [each.word for each in run.tokens[-2:]]
    if Slot.EFFECT in expected and before[:1] == ["damage"] and before[-1][:1] in ("+", "-"):
        return token.word == "force"
    if len(expected) == 1 and isinstance(expected[0], tuple) and token.word in expected[0]:
        return not before or before[-1].endswith(",")
    kinds = (each for slot, each in pairwise(expected) if slot == Slot.AMOUNT)
    may_follow = any(isinstance(each, tuple) and token.word in each for each in kinds)
    return may_follow and bool(run) and looks_like_dice(run.tokens[-1].raw)


def is_of_an_effect(
    token: Token, run: Run, following: Token | None, expected: tuple[Expected, ...]
) -> bool:
    """In a clause that holds an effect, `attacks dis` and `resist fire` are that effect's words."""
    if expected[:1] != (Slot.EFFECT,) or not run:
        return False
    if token.word in ("adv", "dis", "advantage", "disadvantage"):
        return len(run.tokens) > 1 and run.tokens[-1].word in _ROLLS_OF_AN_EFFECT
    after = following.word.rstrip(",") if following else ""
    if token.word == "damage":
        return after[:1] in ("+", "-")
    return token.word == "resist" and any(
        after in each for each in expected[1:] if isinstance(each, tuple)
    )


class Words:
    def __init__(
        self,
        line: str,
        start: int,
        syntax: Syntax,
        game: Game,
        campaign: Campaign,
        attachment: str | None = None,
        replaces: Entry | None = None,
    ) -> None:
        """`attachment` is text from the screen that comes with the line: a pasted sheet.

        `replaces` is the command that a `fix` is putting these words in place of.
        """
        self.replaces = replaces
        self.line, self.game, self.attachment = line, game, attachment
        self.start, self._syntax, self.campaign = start, syntax, campaign
        most = MAX_TEXT if self._syntax.free_text else MAX_CHARACTERS
        if len(line) > most:
            raise Refusal(f"A line stops at {most:,} characters.", most)
        self.label = ""
        self.remark: Phrase | None = None
        """What follows the colon, for a command that takes one."""
        self.warnings: list[str] = []
        """About how its words were understood, for the reply."""
        self.head = self._run([], len(line))
        """The words that follow no keyword."""
        self._clauses: list[tuple[str, Run]] = []
        self._keywords: list[Token] = []
        if not self._syntax.free_text:
            self._split()

    def _run(self, tokens: list[Token], end: int) -> Run:
        return Run(tokens, end, self._syntax.usage)

    def _tokens(self, end: int) -> list[Token]:
        """Those before `end`. What follows a `#` is kept as the label."""
        if end > MAX_CHARACTERS:
            raise Refusal(f"A line stops at {MAX_CHARACTERS:,} characters.", MAX_CHARACTERS)
        tokens, stop = tokens_of(self.line[:end], self.start, files=self._syntax.files)
        if number := _NUMBER_SIGN.match(self.line, stop):
            raise Refusal(
                f"“{number[0]}” would only be a label. Write a copy as guard{number[1]},"
                f" or a label with a space: # {number[1]}",
                stop,
            )
        if unclosed := next((token for token in tokens if token.raw.count('"') % 2), None):
            raise Refusal("This quotation mark is never closed.", unclosed.at)
        self.label = self.line[stop + 1 : end].strip()
        return tokens

    def _take_remark(self) -> int:
        """Gives the place where the rest of the line ends."""
        line = self.line.translate(STRAIGHT)
        for found in re.finditer(r'"[^"]*"|(#)|(:)', line[self.start :]):
            if found[1]:
                break
            if found[2]:
                at = self.start + found.end()
                text = self.line[at:].lstrip()
                self.remark = Phrase(text.rstrip(), len(self.line) - len(text))
                return at - 1
        return len(line)

    def _split(self) -> None:
        run, keywords = self.head, self._syntax.keywords
        expected = self._syntax.takes
        tokens = self._tokens(
            self._take_remark() if self._syntax.takes_a_remark else len(self.line)
        )
        for token, following in zip_longest(tokens, tokens[1:]):
            if why := self._syntax.refused.get(token.word):
                raise Refusal(f"“{token.word}” does nothing here: {why}.", token.at)
            # In `with silvered dagger`, the weapon's name opens with a keyword.
            has_more = following is not None and following.word not in keywords
            opens_a_name = expected == (Slot.WEAPON,) and not run and has_more
            opens_a_name |= expected == (Slot.NAME,) and not run and run is not self.head
            # No line ends a name with `of`, so the `force` of Wall of Force is a word of one.
            ends_a_name = Slot.SPELL in expected and bool(run) and run.tokens[-1].word == "of"
            is_plain = is_a_kind(token, run, expected) or opens_a_name or ends_a_name
            if (
                token.word not in keywords
                or is_plain
                or is_of_an_effect(token, run, following, expected)
            ):
                run.tokens.append(token)
                continue
            if run is self.head and not keywords[token.word]:
                self._refuse_within_a_name(token, following if has_more else None)
            if self.has(token.word) and keywords[token.word] != (Slot.MODIFIER,):
                raise Refusal(f"“{token.word}” is given twice.", token.at)
            self._keywords.append(token)
            self._clauses.append((token.word, self._run([], token.end)))
            run = self._clauses[-1][1] if keywords[token.word] else self.head
            expected = keywords[token.word] or self._syntax.takes

    def _refuse_within_a_name(self, option: Token, following: Token | None) -> None:
        """`clock Assassins show up 6` must not lose a word, still less be shown for it."""
        if _NEW_NAMES.isdisjoint(self._syntax.takes):
            return
        before = self.head.tokens[-1].word if self.head else ""
        if option.word in _PUBLISHING:
            makes_one = self.line.split()[-1].isdigit()
            within = bool(following and (before or makes_one)) or before in LEADS_TO_A_NOUN
        else:
            within = bool(following and following.raw[0].isalpha() and before)
        if within:
            raise Refusal(
                f"“{option.raw}” would count as an option. If it is one, put it last."
                " If it is a part of the name, put the name in double quotes.",
                option.at,
            )

    @property
    def text(self) -> str:
        """All that follows the verb."""
        return self.line[self.start :].strip()

    def required_text(self, what: str) -> str:
        if not self.text:
            raise self.head.missing(what)
        return self.text

    def free_tokens(self, end: int | None = None) -> Run:
        """For a free-text command that has words of its own, up to `end`, but no keywords."""
        end = len(self.line) if end is None else end
        return self._run(self._tokens(end), end)

    def leading_tokens(self) -> Run:
        """For a free-text command whose text follows a few words. `rest` then gives that text."""
        found = islice(_WORD.finditer(self.line.translate(STRAIGHT), self.start), _MAX_LEADING)
        return self._run([Token(each[0], each.start()) for each in found], len(self.line))

    def rest(self, run: Run, what: str) -> str:
        if not run:
            raise run.missing(what)
        return self.line[run.tokens[0].at :].strip()

    def refuse(self, keywords: Container[str], why: str) -> None:
        """For options that would make no difference here."""
        for token in self._keywords:
            if token.word in keywords:
                raise Refusal(f"“{token.word}” does nothing here: {why}.", token.at)

    def forget(self, keyword: str) -> None:
        """For a clause that has been read whole, so that nothing else takes it to be there."""
        self._clauses = [(given, run) for given, run in self._clauses if given != keyword]

    def give_back(self, keyword: str, *, whole: bool = True) -> None:
        """Puts what is left of a clause among the words that follow no keyword.

        With `whole` its keyword goes too, since it has turned out to be a plain word.
        """
        tokens = [token for token in self._keywords if whole and token.word == keyword]
        for run in self.clauses(keyword):
            tokens, run.tokens = tokens + run.tokens, []
        self.head.tokens = sorted([*self.head.tokens, *tokens], key=lambda token: token.at)
        if whole:
            self.forget(keyword)

    def within(self, run: Run, syntax: "Syntax") -> "Words":
        """Takes a clause's words, to be read as another command's would be."""
        phrase = run.phrase("more")
        line = self.line[: phrase.at] + phrase.text
        return Words(line, phrase.at, syntax, self.game, self.campaign)

    def has(self, *keywords: str) -> bool:
        return any(keyword in keywords for keyword, _ in self._clauses)

    def one_of(self, *keywords: str) -> str:
        """Which of these keywords was given, if any. They exclude one another."""
        given = [keyword for keyword, _ in self._clauses if keyword in keywords]
        if len(given) > 1:
            raise Refusal(f"Choose either “{given[0]}” or “{given[1]}”.")
        return given[0] if given else ""

    def clauses(self, keyword: str) -> list[Run]:
        return [run for given, run in self._clauses if given == keyword]

    def clause(self, keyword: str) -> Run | None:
        return next(iter(self.clauses(keyword)), None)

    def phrase(self, keyword: str, what: str) -> Phrase | None:
        run = self.clause(keyword)
        return None if run is None else run.phrase(what)

    def take_all(
        self, pattern: re.Pattern[str], unless: Callable[[Token], bool] = lambda token: False
    ) -> list[Token]:
        """Takes every token of this shape, wherever it stands."""
        taken = []
        for run in (self.head, *(run for _, run in self._clauses)):
            found = {
                each for each in run.tokens if pattern.fullmatch(each.raw) and not unless(each)
            }
            taken += [token for token in run.tokens if token in found]
            run.tokens = [token for token in run.tokens if token not in found]
        return taken

    def require_done(self) -> None:
        """A word that no one has read is a mistake, never ignored."""
        for run in (self.head, *(run for _, run in self._clauses)):
            run.require_done()
