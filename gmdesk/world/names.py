"""Where a text names a subject."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from gmdesk.adventure.adventure import Adventure
from gmdesk.base.text import fold
from gmdesk.engine.history.campaign import subjects_shelf
from gmdesk.engine.sheets.things import pile_key
from gmdesk.engine.state.records import Subject
from gmdesk.world.atlas import NAMED, Atlas

_WORD = re.compile(r"[^\W_]+")


_MAX_WORDS = 8


_NO_NAME_ALONE = frozenset(
    {
        "the",
        "and",
        "old",
        "young",
        "big",
        "little",
        "sir",
        "lady",
        "lord",
        "first",
        "second",
        "for",
        "with",
    }
)


_ALSO_A_WORD = frozenset(
    {
        "will",
        "may",
        "mark",
        "hope",
        "bill",
        "rose",
        "grace",
        "pat",
        "sue",
        "rob",
        "guy",
        "art",
        "drew",
    }
    | {"grey", "black", "white", "red", "green", "brown", "long", "hand", "stone", "well", "rich"}
)
_MAX_LOOKED_UP = 60


class KnownNames:
    """Words are looked up, so a text costs the same however many people there are."""

    def __init__(self, names: tuple[str, ...], others: tuple[str, ...] = ()) -> None:
        """The names are folded. The `others` are not people's, and count only when whole."""
        self._whole = {tuple(_WORD.findall(name)): name for name in names}
        self._parts: dict[str, str | None] = {}
        """Whose name has each word, or None if several have it."""
        for words, name in self._whole.items():
            if words and not words[-1].isdigit():
                for word in words:
                    if self._parts.setdefault(word, name) != name:
                        self._parts[word] = None
        for word in [word for word in self._parts if len(word) < 3 or word in _NO_NAME_ALONE]:
            del self._parts[word]
        for name in others:
            words = tuple(_WORD.findall(name))
            self._whole.setdefault(words, name)
            self._whole.setdefault(words[words[:1] == ("the",) :], name)

    def whole(self, name: str) -> str | None:
        return self._whole.get(tuple(_WORD.findall(fold(name))))

    def meant_by(self, name: str) -> str | None:
        """A whole name, or one word of it that nobody else has: Mira, for Mira Vale."""
        return self.whole(name) or self._parts.get(fold(name))

    def mentions_in(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start and end of each name. It needs its capital, or Will would be everywhere."""
        words = list(_WORD.finditer(text)) if self._whole else []
        reached = 0
        for index, first in enumerate(words):
            if first.start() < reached or first[0][0].islower():
                continue
            for last in reversed(words[index : index + _MAX_WORDS]):
                if name := self.meant_by(text[first.start() : last.end()]):
                    reached = last.end()
                    yield first.start(), reached, name
                    break


def known_names(atlas: Atlas) -> KnownNames:
    """For the links on a page. It is the same object for as long as the names are the same."""
    campaign = atlas.campaign
    seated = (fold(each.name) for each in atlas.game.characters.values())
    others = (key for kind in ("place", "faction") for key in campaign.keys(subjects_shelf(kind)))
    return _known_names((*campaign.off_stage_names(), *seated), tuple(others), atlas.adventure)


@lru_cache(maxsize=1)
def _known_names(
    people: tuple[str, ...], others: tuple[str, ...], adventure: Adventure
) -> KnownNames:
    pages = [(each.kind, fold(each.name)) for each in adventure.subjects]
    return KnownNames(
        (*people, *(name for kind, name in pages if kind == "person")),
        (*others, *(name for kind, name in pages if kind in ("place", "faction"))),
    )


def ways_to_name(atlas: Atlas, subject: Subject) -> list[tuple[str, ...]]:
    """The words of each, the whole names first. A person may go by one word, and a thing or a
    faction by its last."""
    page = atlas.page_of(subject)
    wholes = [_words(subject, each) for each in (subject.name, *(page.aliases if page else ()))]
    wholes = [each[1:] if each[0] == "the" and each[1:] else each for each in wholes if each]
    parts: Iterable[str] = ()
    if wholes and subject.kind == "person" and not wholes[0][-1].isdigit():
        parts = wholes[0]
    elif wholes and subject.kind in ("item", "faction"):
        parts = [wholes[0][wholes[0].index("of") - 1 if "of" in wholes[0] else -1]]
    # A part of a name that is someone else's whole name means them.
    parts = (
        it for it in parts if (it,) in wholes or not any(atlas.get(kind, it) for kind in NAMED)
    )
    alone = ((each,) for each in parts if len(each) > 2 and each not in _NO_NAME_ALONE)
    return list(dict.fromkeys([*wholes, *alone]))


def _words(subject: Subject, text: str) -> tuple[str, ...]:
    words = _WORD.findall(fold(text))
    return tuple(map(pile_key, words) if subject.kind == "item" else words)


def names_it(atlas: Atlas, text: str, subject: Subject, ways: Sequence[tuple[str, ...]]) -> bool:
    """Capitals do not matter, since a note is typed in haste, but for a name such as Will."""
    typed, words = _WORD.findall(text), _words(subject, text)
    if len(typed) != len(words):  # Folding has parted or joined some.
        typed = list(words)
    for index, way in enumerate(ways):
        for at in (n for n, word in enumerate(words) if word == way[0]):
            if words[at : at + len(way)] != way or (
                way[0] in _ALSO_A_WORD and not way[1:] and typed[at].islower()
            ):
                continue
            if not (index and _is_of_another(atlas, subject, typed, at)):
                return True
    return False


def _is_of_another(atlas: Atlas, subject: Subject, typed: list[str], at: int) -> bool:
    """Whether the word is a part of someone else's whole name, as Widow is of Widow Marsh."""
    runs = (
        typed[start : start + size]
        for size in (2, 3)
        for start in range(max(at - size + 1, 0), at + 1)
    )
    others = (atlas.get(kind, " ".join(run)) for run in runs if run[1:] for kind in NAMED)
    return any(each and each.key != subject.key for each in others)


def named_in(atlas: Atlas, text: str) -> list[Subject]:
    """Those that a short text names."""
    words = (
        it
        for it in re.findall(r"(?:\w\.){2,}|[^\W_]+(?:['’]\w{2,})?", fold(text))[:_MAX_LOOKED_UP]
        if len(it) > 2 and it not in _NO_NAME_ALONE
    )
    near = (
        it
        for word in dict.fromkeys(words)
        for alike in atlas.starting(word).values()
        for it in alike
    )
    return [
        each
        for each in dict.fromkeys(near)
        if names_it(atlas, text, each, ways_to_name(atlas, each))
    ]
