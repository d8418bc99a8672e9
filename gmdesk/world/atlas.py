"""Finding subjects by name, among the characters, the campaign's records and the pages."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import get_args

from gmdesk.adventure.adventure import Adventure, SubjectPage
from gmdesk.base.errors import Refusal
from gmdesk.base.names import NameIndex, ambiguous, matching, nearest, starting
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.engine.history.campaign import PEOPLE, Campaign, subjects_shelf
from gmdesk.engine.sheets.things import Pile, pile_key
from gmdesk.engine.state.character import Character, Meeting
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.records import Kind, OffStage, Subject, subject_key

KINDS: tuple[Kind, ...] = get_args(Kind)
NAMED: tuple[Kind, ...] = KINDS[:-1]
"""All but clues, which go by their words."""
_MOST = 12
"""Of those whose names fit, so many of each source are looked at."""


class Written:
    """The subjects of an adventure's pages."""

    def __init__(self, adventure: Adventure) -> None:
        self.pages: dict[tuple[Kind, str], SubjectPage] = {}
        self.by_name: dict[str, list[SubjectPage]] = {}
        """Their other names too. Clues are left out."""
        self.by_place: dict[str, list[SubjectPage]] = {}
        places = {fold(it.name): it.name for it in adventure.subjects if it.kind == "place"}
        for page in adventure.subjects:
            page = replace(page, place=places.get(fold(page.place), ""))
            if self.pages.setdefault((page.kind, subject_key(page.kind, page.name)), page) is page:
                self.by_place.setdefault(fold(page.place), []).append(page)
                for name in (page.name, *page.aliases) if page.kind != "clue" else ():
                    self.by_name.setdefault(name, []).append(page)
        self.names = NameIndex(self.by_name)
        self.clues = [key for kind, key in self.pages if kind == "clue"]


written_in = lru_cache(maxsize=2)(Written)


class Atlas:
    def __init__(self, game: Game, campaign: Campaign, adventure: Adventure) -> None:
        self.game, self.campaign, self.adventure = game, campaign, adventure
        self._written = written_in(adventure)

    def page_of(self, subject: Subject) -> SubjectPage | None:
        return self._written.pages.get((subject.kind, subject.key))

    def character_of(self, subject: Subject) -> Character | None:
        return self.campaign.named(self.game, subject.name) if subject.kind == "person" else None

    def get(self, kind: Kind, name: str) -> Subject | None:
        """By its whole name. What play has made of it comes before its page."""
        subject = self.campaign.subject(kind, name)
        if not subject and (page := self._written.pages.get((kind, subject_key(kind, name)))):
            subject = Subject(
                kind, page.name, place=page.place, met=Meeting() if page.ticked else None
            )
        if kind == "person" and (one := self.campaign.named(self.game, name)):
            gone = self.campaign.off_stage(name)
            subject = replace(
                subject or Subject(kind, ""),
                name=one.name,
                place=gone.place if gone else self.game.place,
            )
        if subject and kind == "item" and subject.place and self.holders(subject):
            return replace(subject, place="")
        return subject

    def every(self, kind: Kind) -> Iterator[Subject]:
        """Those of play, the latest first, and then those of the pages. No character is among them
        who has neither."""
        seen = set()
        for subject in self.campaign.subjects(kind):
            seen.add(subject.key)
            yield subject
        for own, key in self._written.pages:
            if (
                own == kind
                and key not in seen
                and (found := self.get(kind, self._written.pages[own, key].name))
            ):
                yield found

    def starting(self, typed: str, kinds: Sequence[Kind] = NAMED) -> dict[str, list[Subject]]:
        """Some of those with a name that starts so, or has a word that does, under each such
        name."""
        found: dict[str, list[Subject]] = {}
        for name, kind, own in dict.fromkeys(self._names(typed.replace("’", "'"), kinds)):
            subject = self.get(kind, own) or Subject(kind, own)
            if subject not in (
                alike := found.setdefault(name if name != own else subject.name, [])
            ):
                alike.append(subject)
        return found

    def _names(self, typed: str, kinds: Sequence[Kind]) -> Iterator[tuple[str, Kind, str]]:
        """Each name that fits, with the kind and the own name of its subject."""
        campaign = self.campaign
        for kind in kinds:
            key, shelf = subject_key(kind, typed), subjects_shelf(kind)
            for each in (key, *campaign.keys_with(shelf, key, _MOST)):
                if subject := campaign.one(shelf, each, Subject):
                    yield subject.name, kind, subject.name
        if "person" in kinds:
            seated = starting(typed, (each.name for each in self.game.characters.values()))
            keys = fold(typed), *campaign.keys_with(PEOPLE, fold(typed), _MOST)
            gone = (it.character.name for it in map(campaign.off_stage, keys) if it)
            yield from ((name, "person", name) for name in (*seated, *gone))
        for name in self._written.names.starting(typed, _MOST * len(KINDS)):
            yield from (
                (name, it.kind, it.name) for it in self._written.by_name[name] if it.kind in kinds
            )

    def meant(self, typed: str, kinds: Sequence[Kind] = NAMED) -> list[Subject]:
        """All that it may mean. A kind's own word before the name tells namesakes apart."""
        first, _, rest = typed.partition(" ")
        found = self.starting(typed, kinds)
        names = matching(typed, found) or list(found)
        if not found and rest and fold(first) in (*kinds, "the"):
            return self.meant(rest, [it for it in kinds if fold(first) in (it, "the")])
        # `mill` is The Mill, though there be a Mill Lane.
        names = [it for it in names if fold(it) == f"the {fold(typed)}"] or names
        return list(dict.fromkeys(subject for name in names for subject in found[name]))

    def find(self, typed: str, kinds: Sequence[Kind] = NAMED, at: int | None = None) -> Subject:
        found = self.meant(typed, kinds) or (self.things_called(typed) if "item" in kinds else [])
        if len(found) == 1:
            return found[0]
        if found:
            is_namesake = len({each.name for each in found}) < len(found)
            raise ambiguous(
                typed, [f"{it.kind} {it.name}" if is_namesake else it.name for it in found], at
            )
        what = kinds[0] if len(kinds) == 1 else "subject"
        raise Refusal(f"There is no {what} “{shortened(typed)}”.{self.advice(typed, kinds)}", at)

    def advice(self, typed: str, kinds: Sequence[Kind] = NAMED) -> str:
        starts = (word[:size] for word in fold(typed).split()[:3] for size in (2, 1))
        alike = (name for start in starts for name in self.starting(start, kinds))
        return f" Did you mean {close}?" if (close := nearest(typed, alike)) else ""

    def at(self, place: str) -> Iterator[Subject]:
        """Whoever and whatever is there, but for those at the table."""
        names: list[tuple[Kind, str]] = [
            ("person", it.character.name) if isinstance(it, OffStage) else (it.kind, it.name)
            for it in self.campaign.at(place)
        ]
        names += ((each.kind, each.name) for each in self._written.by_place.get(fold(place), ()))
        for subject in dict.fromkeys(self.get(*each) for each in names):
            one = subject and self.character_of(subject)
            if (
                subject
                and fold(subject.place) == fold(place)
                and not (one and one.id in self.game.characters)
            ):
                yield subject

    def clues_with(self, ways: Iterable[tuple[str, ...]], place: str) -> list[Subject]:
        """Those that are at a place, or may have all the words of one of these names."""
        shelf, starts = subjects_shelf("clue"), [max(way, key=len)[:4] for way in ways]
        keys = [key for start in starts for key in self.campaign.keys_with(shelf, start)]
        keys += (key for key in self._written.clues if any(it in key for it in starts))
        labels = self.campaign.remembered("labels", partial(_clue_labels, self.campaign), shelf)
        keys += (key for key, label in labels if any(it in label for it in starts))
        found = (*(self.get("clue", key) for key in keys), *self.at(place))
        return [each for each in dict.fromkeys(found) if each and each.kind == "clue"]

    # Things

    def things_called(self, typed: str) -> list[Subject]:
        """Those that someone holds, though nothing is written of them."""
        key, campaign = pile_key(typed), self.campaign
        held = {
            own: pile.name
            for holder in (None, *self.game.characters.values())
            for own in starting(key, campaign.thing_keys(holder, key))[-_MOST:]
            if (pile := campaign.pile_under(holder, own))
        }
        if key not in held and len(key) > 2:
            gone = self._held_off_stage()
            held |= {
                own: gone[own][0][1].name
                for own in starting(key, (it for it in gone if key in it))[:_MOST]
            }
        return [
            self.get("item", held[each]) or Subject("item", held[each])
            for each in matching(key, held)
        ]

    def holders(self, thing: Subject) -> list[tuple[Character | None, Pile]]:
        """None stands for the stash."""
        here = (
            (it, self.campaign.pile(it, thing.name))
            for it in (*self.game.characters.values(), None)
        )
        return [
            *((it, pile) for it, pile in here if pile),
            *self._held_off_stage().get(thing.key, ()),
        ]

    def _held_off_stage(self) -> dict[str, list[tuple[Character, Pile]]]:
        return self.campaign.remembered("held", partial(_held_off_stage, self.campaign), PEOPLE)


def _clue_labels(campaign: Campaign) -> list[tuple[str, str]]:
    return [(each.key, fold(each.text)) for each in campaign.subjects("clue") if each.text]


def _held_off_stage(campaign: Campaign) -> dict[str, list[tuple[Character, Pile]]]:
    held: dict[str, list[tuple[Character, Pile]]] = {}
    for gone in campaign.all(PEOPLE, OffStage):
        for pile in campaign.things(gone.character):
            held.setdefault(pile.key, []).append((gone.character, pile))
    return held
