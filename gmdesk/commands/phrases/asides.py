"""Keeping the GM's asides out of the words that players will read.

A label after `#` is the GM's. A bracket or an option at the end may be an aside or a part of the
text, so the line is refused with a spelling for each. Double quotes say that it is all theirs.
"""

import re

from gmdesk.base.errors import Refusal, Suggestion
from gmdesk.base.text import fold, shortened
from gmdesk.commands.words import STRAIGHT, Run, Words, split_label

_OPTION = r"(?:secret(?:ly)?|blind|hidden|private(?:ly)?|public|force)"
_AFTER_AN_ARTICLE = "".join(
    rf"(?<!\b{word})" for word in ("a", "an", "the", "my", "your", "our", "their", "its")
)
"""The last word of `It is a secret` is no option."""
_LAST_OPTION = rf"{_AFTER_AN_ARTICLE}(?<![\s,;])[\s,;]+-{{0,2}}(?P<option>{_OPTION})$"
_IN_PROSE = re.compile(
    # A bracket that ends the text, with any that it holds, or one that is never closed.
    r"(?i)[(\[{](?:[^()\[\]{}]++|[(\[{][^()\[\]{}]*+[)\]}])*+(?:[)\]}][\s.!?…]*+)?$"
    rf"|(?<![:/])//.*|%%.*|#(?![0-9]).*|<!--.*|[(\[]?\b[gd]m(?: notes?)?:.*|{_LAST_OPTION}"
)
_FIRST_OPTION = re.compile(rf"[(\[]?(?P<option>{_OPTION})(?:[)\]:,]\s*|\s+(?=[A-Z]))")
_IN_A_NAME = re.compile(rf"(?i)(?:[(\[{{:;—]|\s[-–]+\s|--|//|%%|#(?![0-9])).*|{_LAST_OPTION}")
_IN_A_THING = re.compile(rf"{_IN_A_NAME.pattern}|,\s.*")
_IN_A_PAGES_CLUE = re.compile(r"(?i)\bDC ?[0-9]|[.!?…]\s+\S|\s[-–]|--|[^\w\s,.!?…'’\"“”‘&%£$€-]")
"""Anything but one plain sentence: a second, a dash, an arrow, a bracket, a colon or a DC."""
_MARKS = " ()[]{}<>!%#:;,—–-/"


def take_prose(words: Words, run: Run, what: str) -> str:
    """The rest of a free-text line, for players to read. Any label goes to `words`."""
    typed = words.rest(run, what)
    lead = words.line[: run.tokens[0].at]
    text, words.label, quoted = split_label(typed, len(lead))
    if not text:
        raise run.missing(what)
    if quoted and _needs_quotes(text[1:-1]):
        return text[1:-1].strip()
    if not quoted and (aside := _aside_in_prose(text)):
        rest = f"{text[: aside.start()]} {text[aside.end() :]}".strip()
        public = Suggestion("The players read it all:", labelled(lead + in_quotes(text), words))
        if aside["option"]:
            raise Refusal(
                f"“{aside['option']}” would go out with the text, and not count as an option.",
                len(lead) + aside.start("option"),
                (
                    Suggestion("For you alone:", labelled(f"note {rest}", words)),
                    Suggestion("Without that word:", labelled(lead + rest, words)),
                    public,
                ),
            )
        raise _refusal(words, aside[0], len(lead) + aside.start(), lead + rest, public)
    return text


def _aside_in_prose(text: str) -> re.Match[str] | None:
    return _IN_PROSE.search(text) or _FIRST_OPTION.match(text)


def _needs_quotes(text: str) -> bool:
    """Whether the quotes guard an aside. If not, they mark someone's speech, and are kept."""
    return bool(_aside_in_prose(text.strip()))


def require_plain_name(words: Words, name: str) -> None:
    """For a name that this line puts before the players."""
    _require_quotes(words, name, _IN_A_NAME.search(name))


def require_plain_thing(words: Words, name: str) -> None:
    _require_quotes(words, name, _IN_A_THING.search(name))


def require_plain_title(words: Words, title: str) -> None:
    """A title may have a colon or a dash, as prose may."""
    _require_quotes(words, title, _IN_PROSE.search(title))


def _require_quotes(words: Words, name: str, aside: re.Match[str] | None) -> None:
    line = words.line.translate(STRAIGHT)
    if not aside or fold(f'"{name}"') in fold(line):
        return
    typed = re.search(r"\s+".join(map(re.escape, name.split())), line, re.IGNORECASE)
    if not typed:
        raise Refusal(
            f"The players would read all of “{shortened(name, 60)}”."
            " To show that, give the whole name in double quotes."
        )
    before, after = line[: typed.start()], line[typed.end() :].partition("#")[0].rstrip()
    public = Suggestion("The players read it all:", labelled(f'{before}"{name}"{after}', words))
    private = f"{before}{name[: aside.start()].strip()}{after}"
    raise _refusal(words, aside[0], typed.start() + aside.start(), private, public)


def before_any_aside(text: str) -> str:
    """`The well is dry` for `The well is dry (Hob knows why)`."""
    while (aside := _IN_PROSE.search(text)) and not aside["option"] and aside.start():
        text = text[: aside.start()].rstrip()
    return text


def plain_opening(text: str) -> str:
    """As much of a line of the GM's own pages as could have been written for the players."""
    mark = _IN_A_PAGES_CLUE.search(text)
    return text[: mark.start()].rstrip(" ,") if mark else text


def without_aside(name: str) -> str:
    """`ring` for `ring (cursed)`."""
    aside = _IN_A_THING.search(name)
    return name[: aside.start()].strip() or name if aside else name


def _refusal(words: Words, aside: str, at: int, without: str, public: Suggestion) -> Refusal:
    label = " ".join(filter(None, (aside.strip(f"{_MARKS}."), words.label)))
    return Refusal(
        f"The players would read “{shortened(aside.strip())}” too. Is it yours, or theirs?",
        at,
        (Suggestion("That is for you alone:", f"{without.rstrip()} # {label}"), public),
    )


def in_quotes(text: str) -> str:
    """Its own quotes are curled, so that they do not end ours."""
    return '"' + re.sub(r'"([^"]*)"', r"“\1”", text).replace('"', "”") + '"'


def labelled(line: str, words: Words) -> str:
    return f"{line} # {words.label}" if words.label else line
