"""Finding a thing by the start of its name, and saying why none was found."""

import difflib
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, listed, shortened

T = TypeVar("T")

_WORD = re.compile(r"[\w']+")
_MAX_LISTED = 8
_MAX_COMPARED = 100


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(name)))


@lru_cache(maxsize=4096)
def _tails(name: str) -> str:
    """The name from each of its words onward, each on a line of its own."""
    folded = fold(name)
    starts = {0, *(word.start() for word in _WORD.finditer(folded))}
    return "".join(f"\n{folded[start:]}" for start in starts)


def starting(typed: str, names: Iterable[str]) -> list[str]:
    """Every name that starts with `typed`, or has a word that does."""
    key = f"\n{fold(typed)}"
    return [name for name in names if key in _tails(name)]


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` may mean: an exact name, else a whole word, else a start."""
    key = fold(typed)
    found = starting(typed, names) if key else []
    return (
        [name for name in found if fold(name) == key]
        or [name for name in found if key in _words(name)]
        or found
    )


class NameIndex:
    """Finds the few of a great many names that a typed one may mean, without a look at the rest."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(dict.fromkeys(names))
        self._tails = sorted(
            (tail, place)
            for place, name in enumerate(self._names)
            for tail in _tails(name).split("\n")[1:]
        )

    def starting(self, typed: str, most: int | None = None) -> list[str]:
        """As the function of that name, or with `most` only so many of those."""
        key = fold(typed)
        start = bisect_left(self._tails, (key,))
        stop = bisect_left(self._tails, (f"{key}\U0010ffff",))
        found = self._tails[start : stop if most is None else min(stop, start + most)]
        return [self._names[place] for place in sorted({place for _, place in found})]

    def near(self, typed: str) -> list[str]:
        """Those that it may mean or, if there are none, those that it may be a slip for."""
        if found := self.starting(typed):
            return found
        if len(self._names) <= _MAX_COMPARED:
            return self._names
        words = _words(typed)[:_MAX_LISTED]
        alike = (name for word in words for name in self.starting(word[:3], _MAX_LISTED))
        return list(dict.fromkeys(alike))


def pick(typed: str, choices: Mapping[str, T], what: str, at: int | None = None) -> T:
    """The one choice that `typed` means. `what` names the kind of thing in a refusal."""
    found = matching(typed, choices)
    if len(found) == 1:
        return choices[found[0]]
    raise ambiguous(typed, found, at) if found else unknown(typed, choices, what, at)


def pick_plainest(typed: str, names: Collection[str], what: str, at: int | None = None) -> str:
    """Likewise, but Rime Blade is meant before Two-handed Rime Blade."""
    found = sorted(matching(typed, names), key=len)
    if found and all(each.endswith(f" {found[0]}") for each in found[1:]):
        return found[0]
    return pick(typed, {name: name for name in names}, what, at)


def with_words(typed: str, choices: Mapping[str, T], what: str) -> T:
    """The one choice whose text has all the typed words, in any order."""
    found = list(choices)
    for word in _WORD.findall(fold(typed)) or [typed]:
        found = starting(word, found)
    found = [text for text in found if fold(text) == fold(typed)] or found
    if len(found) == 1:
        return choices[found[0]]
    quoted = [f"“{shortened(text, 60)}”" for text in found or choices]
    if found:
        raise Refusal(f"“{shortened(typed)}” could be {_some(quoted)}. Type more of its words.")
    close = nearest(typed, choices)
    advice = f" Did you mean “{shortened(close, 60)}”?" if close else ""
    if quoted and not close:
        advice = f" Try {_some(quoted)}."
    raise Refusal(f"There is no {what} with “{shortened(typed)}” in it.{advice}")


def ambiguous(typed: str, names: list[str], at: int | None = None) -> Refusal:
    return Refusal(f"“{shortened(typed)}” could be {_some(names)}. Type more of the name.", at)


def unknown(typed: str, names: Iterable[str], what: str, at: int | None = None) -> Refusal:
    return Refusal(f"There is no {what} “{shortened(typed)}”.{suggestion(typed, names)}", at)


def nearest(typed: str, names: Iterable[str]) -> str:
    """The name that `typed` is likeliest a slip for, if any is close."""
    known = list(names)
    spellings = {part: name for name in known for part in _words(name)}
    spellings |= {fold(name): name for name in known}
    # One that is over three times as long cannot be close, and a campaign has hundreds of those.
    key = fold(typed)[:60]
    close = difflib.get_close_matches(key, [s for s in spellings if len(s) <= 3 * len(key)], n=1)
    return spellings[close[0]] if close else ""


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence, after a space, that offers the nearest name or else some of those there are."""
    known = list(names)
    if close := nearest(typed, known):
        return f" Did you mean {close}?"
    return f" Try {_some(known)}." if known else ""


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _MAX_LISTED} more"] if len(names) > _MAX_LISTED else []
    shown = (f"“{name}”" if "," in name and name[0] != "“" else name for name in names)
    return listed([*islice(shown, _MAX_LISTED), *more], "or")
