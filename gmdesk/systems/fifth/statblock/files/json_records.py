"""The records in a text of JSON, one at a time and each with its line."""

import json
import re
from collections.abc import Generator, Iterator
from itertools import accumulate
from typing import NamedTuple

from gmdesk.base.errors import Refusal
from gmdesk.systems.fifth.statblock.files.limits import MAX_DEPTH, check_count

LISTS = ("monster", "spell", "item", "baseitem", "results")
"""The keys that hold records: those of 5etools, and one page of Open5e's answer."""
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NO_BRACKET = re.compile(r"[^\[\]{}]+")
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}
_BETWEEN = re.compile(r"[\s,:]*+")
_EXPORTED = re.compile(r"(?:ImprovedInitiative\.)?(?:Creatures|PersistentCharacters)\..+")
_DECODER = json.JSONDecoder(strict=False)


class Found(NamedTuple):
    line: int
    key: str
    """The one of `LISTS` that it stands under, if any."""
    value: object


def decoded(text: str) -> object:
    _check_size(text)
    return _DECODER.decode(text)


class JsonRecords:
    """The items of a list, those under an object's `LISTS`, or the object itself. Several objects
    may follow one another, as in a pack of Foundry's."""

    def __init__(self, text: str, first_line: int) -> None:
        self._text, self._counted = text, 0
        self.line = first_line
        """That of the record which is being read."""
        self.others: dict[str, object] = {}
        """What stands beside the lists."""

    def __iter__(self) -> Iterator[Found]:
        text = self._text
        _check_size(text)
        at = self._past_marks(0)
        while at < len(text):
            if text[at] not in "[{":
                raise json.JSONDecodeError("more follows its end", text, at)
            at = yield from (self._list(at, "") if text[at] == "[" else self._object(at))

    def _list(self, at: int, key: str) -> Generator[Found, None, int]:
        at = self._past_marks(at + 1)
        while self._text[at : at + 1] != "]":
            line = self._line_at(at)
            value, at = _DECODER.raw_decode(self._text, at)
            yield Found(line, key, value)
            at = self._past_marks(at)
        return self._past_marks(at + 1)

    def _object(self, at: int) -> Generator[Found, None, int]:
        text, first, has_lists = self._text, self._line_at(at), False
        fields: dict[str, object] = {}
        at = self._past_marks(at + 1)
        while text[at : at + 1] != "}":
            line = self._line_at(at)
            key, at = _DECODER.raw_decode(text, at)
            at = self._past_marks(at)
            if key in LISTS and text[at : at + 1] == "[":
                at, has_lists = (yield from self._list(at, key)), True
                continue
            value, at = _DECODER.raw_decode(text, at)
            if _EXPORTED.fullmatch(str(key)):
                has_lists = True
                yield Found(line, "", value)
            else:
                fields[str(key)] = value
            at = self._past_marks(at)
        if has_lists:
            self.others |= fields
        else:
            yield Found(first, "", fields)
        return self._past_marks(at + 1)

    def _line_at(self, at: int) -> int:
        self.line += self._text.count("\n", self._counted, at)
        self._counted = at
        return self.line

    def _past_marks(self, at: int) -> int:
        found = _BETWEEN.match(self._text, at)
        return found.end() if found else at


def _check_size(text: str) -> None:
    check_count(text.count('"') // 4)
    bare = _STRING.sub("", text)
    check_count(sum(map(bare.count, ",[{")))
    if max(accumulate(map(_STEPS.__getitem__, _NO_BRACKET.sub("", bare))), default=0) > MAX_DEPTH:
        raise Refusal(f"The JSON nests deeper than the limit of {MAX_DEPTH}.")
