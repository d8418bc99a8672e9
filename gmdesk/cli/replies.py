"""Printing the desk's replies."""

import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from gmdesk.base.progress import Meter
from gmdesk.base.text import clean, clean_line

if TYPE_CHECKING:
    from gmdesk.desk import Reply

_SHOWN_AROUND = 35


class Printer:
    """In JSON there is one line for each command, so what phones did waits for the next."""

    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._from_phones: list[dict[str, Any]] = []

    def from_a_phone(self, reply: "Reply") -> None:
        if self._as_json:
            self._from_phones.append(_fields(reply))
        elif reply.ok:
            print_reply(reply, "", as_json=False)
        else:
            warn(reply.text)

    def answer(self, reply: "Reply", line: str) -> None:
        if self._from_phones:
            print(json.dumps(_fields(reply) | {"phones": self._from_phones}), flush=True)
            self._from_phones = []
        else:
            print_reply(reply, line, as_json=self._as_json)


def _text(reply: "Reply") -> str:
    lines = [f"{hint.text} → {hint.line}".removesuffix(" → ").strip() for hint in reply.hints]
    lines += [f"{each.meaning} {each.line}" for each in reply.suggestions]
    if reply.opens and reply.opens.view == "links":
        links = [("TV", reply.facts["table"]), *reply.facts["seats"].items()]
        lines += [f"{name}: {url}" for name, url in links]
    return clean("\n".join([reply.text, *lines]))


def _fields(reply: "Reply") -> dict[str, Any]:
    fields = {"ok": reply.ok, "text" if reply.ok else "error": _text(reply)} | reply.facts
    fields |= {"warnings": reply.warnings} if reply.warnings else {}
    fields |= {"read_as": reply.read_as} if reply.read_as else {}
    if reply.suggestions:
        fields["suggestions"] = [each.line for each in reply.suggestions]
    return fields | ({"at": reply.at} if reply.at is not None else {})


def print_reply(reply: "Reply", line: str, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(_fields(reply)), flush=True)
        return
    if reply.read_as:
        print(f"Read as: {clean_line(reply.read_as)}", file=sys.stderr, flush=True)
    if reply.ok:
        print(_text(reply), flush=True)
        for warning in reply.warnings:
            warn(warning)
    else:
        print(*_pointing(line, reply.at), _text(reply), sep="\n", file=sys.stderr, flush=True)


def warn(warning: str) -> None:
    print(f"Warning: {clean(warning)}", file=sys.stderr, flush=True)


def _pointing(line: str, at: int | None) -> list[str]:
    start = max((at or 0) - _SHOWN_AROUND, 0)
    shown = f"> {clean_line(line[: start + 2 * _SHOWN_AROUND])[start:]}"
    return [shown] if at is None else [shown, " " * (2 + at - start) + "^"]


def write_out(pieces: Iterable[str], meter: Meter) -> bool:
    """To standard output, which may share a terminal with the meter. False if there was nothing."""
    shared, written = sys.stdout.isatty(), False
    for piece in pieces:
        if shared:
            meter.clear()
        sys.stdout.write(piece)
        written = True
    sys.stdout.flush()
    return written
