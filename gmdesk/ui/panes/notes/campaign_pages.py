"""The pages that write themselves from play. Each is made only as far as it is read."""

from collections.abc import Iterator
from itertools import islice

from gmdesk.adventure.content.blocks import Block, ListItem
from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.desk import Desk
from gmdesk.engine.state.records import Subject
from gmdesk.world.atlas import NAMED
from gmdesk.world.dossier import Dossier
from gmdesk.world.lists import LISTINGS
from gmdesk.world.rows import dim, text
from gmdesk.world.search import search

TITLES = {key: each.title for key, each in LISTINGS.items()}
"""By the keys that stand for them among the scenes' keys."""
SUBJECT = "subject:"
"""With a kind, a colon and a name after it, this is the key of one subject's page."""
_MAX_HITS = 30


def key_of(kind: str, name: str) -> str:
    """With no kind, it is the first subject of that name."""
    return f"{SUBJECT}{kind}:{name}"


class CampaignPages:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def dossier(self, key: str) -> Dossier | None:
        if not key.startswith(SUBJECT):
            return None
        atlas, (kind, _, name) = self._desk.atlas, key.removeprefix(SUBJECT).partition(":")
        found = (atlas.get(each, name) for each in NAMED if kind in ("", each))
        subject = next(filter(None, found), Subject("item", name) if kind == "item" else None)
        return Dossier(atlas, subject) if subject else None

    def title(self, key: str) -> str:
        dossier = self.dossier(key)
        return dossier.subject.name if dossier else TITLES.get(key, "Nobody")

    def blocks(self, key: str) -> Iterator[Block]:
        """A block's line is its place on the page."""
        for line, row in enumerate(self._rows(key), 1):
            yield replace(row, line=line)

    def search(self, words: str) -> Iterator[tuple[str, int, str, str]]:
        """The key, line, title and text of each subject, and each row of a list, with the words."""
        for subject, about in islice(search(self._desk.atlas, words), _MAX_HITS):
            yield key_of(subject.kind, subject.name), 0, subject.name, about
        wanted = fold(words).split()
        for key in ("clues", "threads", "told"):
            rows = (
                (line, row.inlines[0].text)
                for line, row in enumerate(self._rows(key), 1)
                if isinstance(row, ListItem)
            )
            hits = (
                (key, line, TITLES[key], said)
                for line, said in rows
                if all(it in fold(said) for it in wanted)
            )
            yield from islice(hits, _MAX_HITS)

    def _rows(self, key: str) -> Iterator[Block]:
        if listing := LISTINGS.get(key):
            rows, advice = (
                listing.rows(self._desk.atlas, self._desk.latest_commands()),
                listing.advice,
            )
        else:
            dossier = self.dossier(key)
            rows, advice = dossier.rows() if dossier else iter(()), "Nothing has this name now."
        yield next(rows, text(dim(advice)))
        yield from rows
