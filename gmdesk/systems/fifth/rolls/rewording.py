"""An earlier line with one clause changed, for `fix` to play in its place."""

from gmdesk.commands.table import Command
from gmdesk.commands.words import Run, is_a_kind, is_of_an_effect, tokens_of

_REAL_DICE = ("rolled", "total")


def reworded(line: str, command: Command, keyword: str, text: str, *, after_old: bool) -> str:
    """`after_old` keeps what the clause said before. Real dice are left out, as `fix` has them."""
    tokens, stop = tokens_of(line)
    kept: list[str] = []
    old: list[str] = []
    clause = ""
    for index, token in enumerate(tokens):
        before = Run(tokens[:index], 0, "")
        expected, following = (
            command.keywords.get(clause, ()),
            next(iter(tokens[index + 1 :]), None),
        )
        is_plain = is_a_kind(token, before, expected) or is_of_an_effect(
            token, before, following, expected
        )
        if token.word in command.keywords and not is_plain:
            clause = token.word if command.keywords[token.word] else ""
        # A called total may stand anywhere.
        is_a_call = "=" in token.raw and not token.raw.endswith('"')
        if clause == keyword and not is_a_call:
            old.append(token.raw)
        elif clause not in _REAL_DICE or is_a_call:
            kept.append(token.raw)
    said = old[1:] if after_old else []
    return " ".join([*kept, keyword, *said, text, line[stop:]]).strip()
