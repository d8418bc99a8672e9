"""Printing the desk's replies."""

import json
import sys
from typing import TYPE_CHECKING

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
