"""What follows a Cortex spell's name: `(Willpower + Lore, Easy, silences a room)`."""

from collections.abc import Callable

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching
from gmdesk.base.text import Phrase
from gmdesk.statblock.spelling import text_of
from gmdesk.statblock.tokens import Tokens, pieces, spelled, trimmed
from gmdesk.statblock.weapons import Details
from gmdesk.systems.cortex.difficulty import LEVELS, level_named
from gmdesk.systems.cortex.sheet import Spell
from gmdesk.systems.cortex.statblock.weapons import parse_detail


def parse_spell(name: str, tokens: Tokens, term: Callable[[Tokens], str]) -> Spell:
    """`term` gives the name that a term of the pool stands for."""
    inner = tokens[0].inner if len(tokens) == 1 else ()
    parts = pieces(inner, ",;")[:2]
    shape = Refusal(f"{name} needs its pool and its level, like this: Hush (wil+lore, easy).")
    if len(parts) < 2:
        raise shape
    level_first = matching(spelled(parts[0]), [level.name for level in LEVELS])
    pool, level = reversed(parts) if level_first else parts
    details: Details = {}
    if parse_detail(details, pool, 0, term) < len(pool) or "pool" not in details:
        raise shape
    found = level_named(Phrase(spelled(level)))
    if found.threshold < 1:
        raise Refusal("A Threshold is 1 or more.")
    note = inner[next(i for i, token in enumerate(inner) if token is parts[1][-1]) + 1 :]
    return Spell(name, details["pool"], found.name or str(found.threshold), text_of(trimmed(note)))
