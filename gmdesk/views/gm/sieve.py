"""Telling that an entry cannot hold a word, in a fraction of the time that narrating it takes.

Every run of letters in a narration is stored in its entry, or is a word of gmdesk's or the game's.
"""

import re
from collections.abc import Iterable, Mapping

import msgspec

from gmdesk.base.text import clean, fold
from gmdesk.engine.entry import Entry, Mark
from gmdesk.engine.rules import Rules
from gmdesk.views.gm.log import with_present_names
from gmdesk.views.word_endings import needed_letters

OWN_WORDS = """
absorbed acted action adventure after again alive ally and are armor attacks award away back bad
begins blind botch break but by called carries changed changes cleared clock counters damage days
dead dice dim dire done dropped due equal faces failure faint fight fixed foe forced from full gets
good great harm has healed heals hidden hit holding hours house inf initiative instead its joining
joins knocked know leaving left longer loses margin match minutes miss mob name needed needs neutral
new next none note nothing off ok only or out pages party per players pool progress public redid
regained regains reminder removed restores revealed rolling rounds rule scene secret session
sheet shot shown shrugs side skipped someone span spell spends starts stash stays still story strain
succeeds success summary table taken takes task text there they thread tie title told total turn
under undid unhurt unseen until up uses vs waits warning was what which wields xp your z
be dying ends adv dis once immune resistant vulnerable spared stable temporary
against natural with everyone for handout titled
each enough since answers asked sent waiting private their player sees match
"""
"""All that `narrate` can say of itself. tests/views/test_sieve.py names any that is missing."""

_SINGULAR_ENDING = re.compile("(y|fe?)$")
"""One of the stored `rubies` or `knives` is told as a `ruby` or a `knife`."""
_NOT_ASCII = re.compile(r"[^\x00-\x7e]+")
_CONTROLS = re.compile(r"\\[ub]")
"""As JSON spells those that cleaning removes."""


def own_words(rules: type[Rules]) -> str:
    counters = [(each, each.plural) for each in rules.counters]
    declared = (dict(rules.wording), rules.tracks, counters, dict(rules.roll_kinds))
    return OWN_WORDS + fold(rules.life_word + msgspec.json.encode(declared, enc_hook=dict).decode())


class Sieve:
    def __init__(
        self,
        rules: type[Rules],
        terms: Iterable[str],
        marks: Mapping[int, Mark],
        renamed: Mapping[str, str],
    ) -> None:
        self._marks, self._renamed = marks, renamed
        own = own_words(rules)
        needs = (runs for term in terms for runs in needed_letters(term))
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
