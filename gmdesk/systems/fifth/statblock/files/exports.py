"""Stat blocks in JSON: those of 5e-bits and Open5e, and what Improved Initiative exports."""

import json
import re
from collections.abc import Iterator

from gmdesk.base.errors import Refusal
from gmdesk.statblock.findings import Problem
from gmdesk.systems.fifth.statblock.block import Block
from gmdesk.systems.fifth.statblock.files.fifth_bits import from_fifth_bits
from gmdesk.systems.fifth.statblock.files.improved_initiative import from_improved_initiative

MAX_DEPTH = 40
_OPENING = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"|\s*+\[\s*+\[\s*+\[')
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BETWEEN = re.compile(r"[\s,:]*+")
_EXPORTED = re.compile(r"(?:ImprovedInitiative\.)?(?:Creatures|PersistentCharacters)\..+")
_DECODER = json.JSONDecoder(strict=False)


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def blocks_in_json(text: str, first_line: int = 1) -> Iterator[Block | Problem]:
    """The creatures above a fault in the JSON are still read."""
    line, found = first_line, False
    try:
        _check_depth(text)
        for line, value in _records(text, first_line):
            found = True
            yield _block(value, line)
    except json.JSONDecodeError as error:
        why = f"The JSON cannot be read from here: {error.msg}."
        yield Problem(first_line + error.lineno - 1, why, error=True)
    except ValueError:
        yield Problem(line, "The JSON has a number that is too long to read.", error=True)
    except Refusal as refusal:
        yield Problem(line, str(refusal), error=True)
    else:
        if not found:
            yield Problem(first_line, "The JSON holds no creature.", error=True)


def _check_depth(text: str) -> None:
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", _STRING.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_DEPTH:
            raise Refusal(f"The JSON nests deeper than the limit of {MAX_DEPTH}.")


def _records(text: str, first_line: int) -> Iterator[tuple[int, object]]:
    """Each creature with its line: the items of a list, those of an export, or the one object."""
    at = len(text) - len(text.lstrip())
    is_list, line, counted = text[at] == "[", first_line, 0
    fields = {}
    at = _past_marks(text, at + 1)
    while text[at : at + 1] not in ("]", "}"):
        line, counted = line + text.count("\n", counted, at), at
        key = None
        if not is_list:
            key, at = _DECODER.raw_decode(text, at)
        value, at = _DECODER.raw_decode(text, _past_marks(text, at))
        if is_list or _EXPORTED.fullmatch(str(key)):
            yield line, value
        elif key == "results" and isinstance(value, list):  # One page of Open5e's answer.
            yield from ((line, each) for each in value)
        else:
            fields[str(key)] = value
        at = _past_marks(text, at)
    if "name" in fields or "Name" in fields:
        yield first_line, fields
    if more := text[at + 1 :].lstrip():
        raise json.JSONDecodeError("more follows its end", text, len(text) - len(more))


def _past_marks(text: str, at: int) -> int:
    found = _BETWEEN.match(text, at)
    return found.end() if found else at


def _block(value: object, line: int) -> Block | Problem:
    if isinstance(value, str):
        # Improved Initiative may keep each creature as a string of JSON.
        try:
            _check_depth(value)
            value = _DECODER.decode(value)
        except (ValueError, Refusal):
            value = None
    if isinstance(value, dict) and ("HP" in value or "StatBlock" in value):
        return from_improved_initiative(value, line)
    if isinstance(value, dict) and "name" in value:
        return from_fifth_bits(value, line)
    message = "This is not a creature as 5e-bits, Open5e or Improved Initiative writes one."
    return Problem(line, message, error=True)
