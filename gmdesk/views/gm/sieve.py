"""Telling that an entry cannot hold a word, in a fraction of the time that narrating it takes.

Every run of letters in a narration is stored in its entry, or is a word of gmdesk's or the game's.
"""

import ast
import inspect
import re
from collections.abc import Iterable, Mapping
from functools import cache

import msgspec

from gmdesk.base import spans
from gmdesk.base.text import clean, fold
from gmdesk.engine.history.entry import Entry, Mark
from gmdesk.engine.moves import mobs
from gmdesk.engine.rolls import pool
from gmdesk.engine.sheets import damage, step_words, steps
from gmdesk.engine.state import calendar
from gmdesk.engine.state.rules import Rules
from gmdesk.views.events import fights, life, rolls, roster, story, telling, things
from gmdesk.views.gm import entries
from gmdesk.views.gm.log import with_present_names
from gmdesk.views.word_endings import needed_letters
from gmdesk.views.words import arithmetic, asks, effects, status, survival
from gmdesk.views.words import rolls as roll_words

_NARRATORS = (
    entries,
    fights,
    life,
    rolls,
    roster,
    story,
    telling,
    things,
    spans,
    calendar,
    damage,
    steps,
    step_words,
    pool,
    arithmetic,
    asks,
    effects,
    roll_words,
    status,
    survival,
    mobs,
)
"""The modules whose texts `narrate` can put into a line."""

_SINGULAR_ENDING = re.compile("(y|fe?)$")
"""One of the stored `rubies` or `knives` is told as a `ruby` or a `knife`."""
_NOT_ASCII = re.compile(r"[^\x00-\x7e]+")
_CONTROLS = re.compile(r"\\[ub]")
"""As JSON spells those that cleaning removes."""


@cache
def _narrators_words() -> str:
    """They are read from the source, so that a new telling needs no list of its words."""
    texts = []
    for module in _NARRATORS:
        nodes = list(ast.walk(ast.parse(inspect.getsource(module))))
        comments = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts += [it.value for it in nodes if isinstance(it, ast.Constant) and it not in comments]
    return " ".join(set(re.findall("[a-z]+", fold(" ".join(map(str, texts))))))


def own_words(rules: type[Rules]) -> str:
    counters = [(each, each.plural) for each in rules.counters]
    declared = (dict(rules.wording), rules.tracks, counters, dict(rules.roll_kinds))
    return _narrators_words() + fold(
        rules.life_word + msgspec.json.encode(declared, enc_hook=dict).decode()
    )


class Sieve:
    def __init__(
        self,
        rules: type[Rules],
        terms: Iterable[str],
        marks: Mapping[int, Mark],
        renamed: Mapping[str, str],
    ) -> None:
        self._marks, self._renamed = marks, renamed
        needs = [runs for term in terms for runs in needed_letters(term)]
        own = own_words(rules) if needs else ""
        # Any entry at all may come to be told with one of our own words.
        self._needs = [
            {_SINGULAR_ENDING.sub("", run) for run in runs}
            for runs in needs
            if not any(run in own for run in runs)
        ]

    def may_hold(self, entry: Entry) -> bool:
        """False only if some term is surely in neither its narration nor its annotation."""
        if not self._needs:
            return True
        told = with_present_names(entry, self._renamed), self._marks.get(entry.number)
        text = msgspec.json.encode(told).lower().decode()
        # Cleaning a text may join its letters into a word that was not there.
        if "\x7f" in text or ("\\" in text and _CONTROLS.search(text)):
            return True
        if not text.isascii():
            if any(clean(run) != run for run in _NOT_ASCII.findall(text)):
                return True
            text = _NOT_ASCII.sub(lambda run: fold(run[0]), text)
        return all(any(run in text for run in runs) for runs in self._needs)
