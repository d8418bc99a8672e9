"""Printing the desk's replies, and the progress of a long job."""

import json
import sys
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from gmdesk.base.text import clean, clean_line

if TYPE_CHECKING:
    from gmdesk.desk import Reply

_SHOWN_AROUND = 35


def print_reply(reply: "Reply", line: str, *, as_json: bool) -> None:
    hints = [f"{hint.text} → {hint.line}".removesuffix(" → ").strip() for hint in reply.hints]
    text = clean("\n".join([reply.text, *hints]))
    if as_json:
        fields = {"ok": reply.ok, "text" if reply.ok else "error": text} | reply.facts
        fields |= {"warnings": reply.warnings} if reply.warnings else {}
        fields |= {"at": reply.at} if reply.at is not None else {}
        print(json.dumps(fields), flush=True)
    elif reply.ok:
        print(text, flush=True)
        for warning in reply.warnings:
            warn(warning)
    else:
        print(*_pointing(line, reply.at), text, sep="\n", file=sys.stderr, flush=True)


def warn(warning: str) -> None:
    print(f"Warning: {clean(warning)}", file=sys.stderr, flush=True)


def _pointing(line: str, at: int | None) -> list[str]:
    start = max((at or 0) - _SHOWN_AROUND, 0)
    shown = f"> {clean_line(line[: start + 2 * _SHOWN_AROUND])[start:]}"
    return [shown] if at is None else [shown, " " * (2 + at - start) + "^"]


class Meter:
    """How far a long job has come, on a terminal's standard error."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 0.5 if sys.stderr.isatty() else float("inf")
        self._shown = False

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() > self._due:
            print(f"\rReading the save: {done / total:.0%}", end="", file=sys.stderr, flush=True)
            self._due, self._shown = time.monotonic() + 0.2, True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.clear()

    def clear(self) -> None:
        if self._shown:
            print(f"\r{'':24}\r", end="", file=sys.stderr, flush=True)
        self._shown = False

    def write(self, pieces: Iterable[str]) -> bool:
        """To standard output. False if there was nothing."""
        shared, written = sys.stdout.isatty(), False
        for piece in pieces:
            if shared:
                self.clear()
            sys.stdout.write(piece)
            written = True
        sys.stdout.flush()
        return written
