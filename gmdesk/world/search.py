"""One search, for any subject: by its name, by what is written of it, or by who holds it."""

from collections.abc import Iterator
from itertools import chain, islice

from gmdesk.base.text import fold, listed
from gmdesk.engine.history.campaign import PEOPLE
from gmdesk.engine.state.records import OffStage, Subject
from gmdesk.world.atlas import NAMED, Atlas
from gmdesk.world.names import named_in

_MAX_NOTES = 10


def search(atlas: Atlas, words: str) -> Iterator[tuple[Subject, str]]:
    """Each subject once, with a few words on why it was found."""
    seen = set()
    for subject, about in _hits(atlas, words) if words.strip() else ():
        if (subject.kind, subject.key) not in seen:
            seen.add((subject.kind, subject.key))
            yield subject, about


def _hits(atlas: Atlas, words: str) -> Iterator[tuple[Subject, str]]:
    wanted, campaign = fold(words).split(), atlas.campaign

    def has_them(text: str) -> bool:
        folded = fold(text)
        return all(word in folded for word in wanted)

    named = (atlas.meant(words), *atlas.starting(words).values(), atlas.things_called(words))
    for subject in chain(*named):
        holders = (it.name if it else "the stash" for it, _ in atlas.holders(subject))
        one = atlas.character_of(subject)
        about = (
            listed(holders)
            if subject.kind == "item"
            else one.sheet.notes or one.side
            if one
            else ""
        )
        yield subject, about or subject.text or subject.kind
    gone = (each.character for each in campaign.all(PEOPLE, OffStage))
    for one in chain(atlas.game.characters.values(), gone):
        if has_them(f"{one.name} {one.sheet.notes}"):
            yield Subject("person", one.name), one.sheet.notes or one.side
    for subject in chain.from_iterable(map(campaign.subjects, NAMED)):
        if has_them(f"{subject.name} {subject.text}"):
            yield subject, subject.text
    for clue in campaign.subjects("clue"):
        if has_them(f"{clue.name} {clue.text}"):
            yield clue, clue.text or "clue"
    notes = (each for each in campaign.notes_with([max(wanted, key=len)]) if has_them(each.text))
    for note in islice(notes, _MAX_NOTES):
        yield from ((each, note.text) for each in named_in(atlas, note.text))
