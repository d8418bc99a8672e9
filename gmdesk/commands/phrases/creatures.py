"""Naming a creature of the library, which a line reaches only for what its save does not know."""

from collections.abc import Collection

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching
from gmdesk.base.text import listed, shortened
from gmdesk.commands.phrases.who import GROUPS
from gmdesk.commands.words import Token
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.library.library import Library

MAX_NAME_WORDS = 6
_MAX_LISTED = 6


def creature(library: Library, typed: str, at: int) -> Sheet | None:
    names = library.matching(typed, _MAX_LISTED + 1)
    if len(names) > 1:
        more = ["others"] if len(names) > _MAX_LISTED else []
        shown = [f"“{name}”" if "," in name else name for name in names[:_MAX_LISTED]]
        some = listed([*shown, *more], "or")
        raise Refusal(f"“{shortened(typed)}” could be {some}. Type more of the name.", at)
    return library.sheet(names[0]) if names else None


def spaced_name(library: Library, tokens: list[Token], in_save: Collection[str]) -> str:
    """The first few words, if they name a creature together. `in_save` are the save's names.

    `giant rat` is two people where the save has a Giant and a Rat. The mere start of a name, such
    as `adult red`, counts only where its first word would mean nobody by itself.
    """
    words = [token.raw for token in tokens[:MAX_NAME_WORDS]]
    for count in range(len(words), 1, -1):
        phrase = " ".join(words[:count]).partition("=")[0].rstrip(",")
        names = [] if '"' in phrase else library.starting(phrase, 1)
        # A comma parts two fighters, unless it is the name's own.
        if not names or ("," in phrase and "," not in names[0]):
            continue
        if library.whole_name(phrase):
            meant = [tuple(matching(word.rstrip(","), in_save)) for word in phrase.split()]
            return "" if all(meant) and len(set(meant)) > 1 else phrase
        if not stands_alone(library, words[0], in_save):
            return phrase
    return ""


def stands_alone(library: Library, word: str, in_save: Collection[str]) -> bool:
    return word.lower() in GROUPS or bool(matching(word, in_save) or library.whole_name(word))
