"""Completing the last word of a line of table talk."""

import re
from itertools import islice

from gmdesk.base.text import fold
from gmdesk.commands.choices import Choice
from gmdesk.commands.completion import Completion
from gmdesk.commands.slots import Slot
from gmdesk.commands.speech.known import Known
from gmdesk.commands.words import MAX_CHARACTERS

_LAST_WORD = re.compile(r"[^\W\d_]{2,30}$")
_OFFERED = (
    Slot.WHO,
    Slot.POOL,
    Slot.WEAPON,
    Slot.SPELL,
    Slot.FEATURE,
    Slot.EFFECT,
    Slot.LEVEL,
    Slot.CLOCK,
)
_MAX_CHOICES = 12


def complete_talk(line: str, known: Known) -> Completion:
    """People come first, then whatever else the table knows, and last the words of its commands."""
    if len(line) > MAX_CHARACTERS or not (last := _LAST_WORD.search(line, max(len(line) - 30, 0))):
        return Completion(len(line))
    typed = fold(last[0])
    # Only the word itself is completed, since the start of its name may be typed already.
    names = (name for slot in _OFFERED for name in known.starting(slot, typed))
    choices = {_from_word(typed, name): name for name in islice(names, _MAX_CHOICES)}
    choices |= {word: word for word in known.vocabulary.cues_starting(typed) if word not in choices}
    found = (Choice(text, name) for text, name in choices.items())
    return Completion(last.start(), tuple(islice(found, _MAX_CHOICES)))


def _from_word(typed: str, name: str) -> str:
    found = re.search(rf"\b{re.escape(typed)}.*", fold(name))
    return found[0] if found else fold(name)
