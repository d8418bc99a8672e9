"""Filters: `who:mira is:botch session:2 ferry`. Every term must hold; commas give alternatives."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import get_args

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick, starting, suggestion, unknown
from gmdesk.base.text import clean_line, fold, shortened
from gmdesk.engine.history.entry import Identity
from gmdesk.engine.rolls.check import SUCCESSES, Outcome
from gmdesk.engine.state.character import family
from gmdesk.engine.state.rules import Rules
from gmdesk.views.events.telling import KINDS
from gmdesk.views.item import Item
from gmdesk.views.word_endings import any_ending

MAX_CHARACTERS = 500
KEYS = ("who", "is", "kind", "scene", "session")
STATES = ("secret", "blind", "forced", "starred", "annotated", "amended", "undone")
_TERM = re.compile(r'(?:"[^"]*"?|[^\s"])+')
_KEYED = re.compile(r"([^\W\d_]+):(.*)")
_COPY = re.compile(r"(.*[^\d\s]) ?([0-9]{1,4})")
_SESSIONS = re.compile(r"([0-9]{1,6})(?:-([0-9]{1,6}))?")
_SIDES = {"party": "party", "allies": "ally", "neutrals": "neutral", "foes": "foe"}


def states_of(rules: type[Rules]) -> dict[str, str]:
    """What may follow `is:`, each with the outcome or mark that it means."""
    return {rules.say(each): each for each in (*get_args(Outcome), *STATES)}


def quoted(arguments: Iterable[str]) -> str:
    """Puts back the quotes that a shell took from `scene:"Sea Gate"`."""
    return " ".join(
        f'{keyed[1]}:"{keyed[2]}"'
        if (keyed := _KEYED.fullmatch(each)) and not re.search(r'[":]', keyed[2])
        else each
        for each in arguments
    )


class Filter:
    """Who and what a campaign holds is known only once it has been read. So a filter learns the
    names as it goes, and `select` refuses at the end if one that was asked for never came."""

    def __init__(self, rules: type[Rules], text: str, seated: Iterable[Identity] = ()) -> None:
        if len(text) > MAX_CHARACTERS:
            raise Refusal(f"A filter stops at {MAX_CHARACTERS} characters.")
        self._rules = rules
        self._seated = list(seated)
        self._people: set[Identity] = set()
        self._scenes: dict[str, None] = {}
        self._sessions: set[int] = set()
        self._who: list[list[str]] = []
        self._named: dict[tuple[str, Identity], bool] = {}
        self._tests: list[Callable[[Item], bool]] = []
        self._unmet_names: list[str] = []
        self._unmet_scenes: list[str] = []
        self._unmet_sessions: list[range] = []
        self._bands: dict[str, None] = {}
        self._unmet_bands: list[str] = []
        self.wants_undone = False
        self.words: list[str] = []
        """The terms that are looked for in the text, folded."""
        self.sessions: list[range] = []
        self._terms = len(_TERM.findall(clean_line(text)))
        self._session_terms = 0
        for term in _TERM.findall(clean_line(text)):
            if keyed := _KEYED.fullmatch(term):
                key = pick(keyed[1], {key: key for key in KEYS}, "filter called")
                self._add(key, keyed[2].replace('"', "").strip())
            else:
                self._add_words(fold(term.replace('"', "")))
        self._meet_people(self._seated)

    def __bool__(self) -> bool:
        return self._terms > 0

    def _add_words(self, words: str) -> None:
        self.words.append(words)
        find = any_ending(words).search
        self._tests.append(lambda item: bool(find(fold(f"{item.text}\n{item.mark.note}"))))

    def _add(self, key: str, value: str) -> None:
        # A scene's title may hold a comma.
        values = [each.strip() for each in ([value] if key == "scene" else value.split(","))]
        if not (values := list(filter(None, values))):
            choices = {"is": tuple(states_of(self._rules)), "kind": KINDS}.get(key)
            wanted = f"one of {', '.join(choices)}" if choices else "a name"
            raise Refusal(f"After {key}: give {'a number' if key == 'session' else wanted}.")
        if key == "who":
            self._who.append(values)
            self._unmet_names += [each for each in values if fold(each) not in _SIDES]
        elif key == "is":
            states = {self._state(each) for each in values}
            self.wants_undone |= "undone" in states
            self._tests.append(lambda item: not states.isdisjoint(self._states(item)))
        elif key == "kind":
            kinds = {pick(each, {kind: kind for kind in KINDS}, "kind") for each in values}
            self.wants_undone |= "history" in kinds
            self._tests.append(lambda item: not kinds.isdisjoint(item.kinds))
        elif key == "scene":
            self._unmet_scenes.append(value)
            self._tests.append(lambda item: bool(starting(value, [item.scene])))
        else:
            spans = [_span(each) for each in values]
            self._unmet_sessions += spans
            self.sessions += spans
            self._session_terms += 1
            self._tests.append(lambda item: any(item.session in span for span in spans))

    def _state(self, typed: str) -> str:
        known = states_of(self._rules)
        if not self._rules.has_bands:
            return pick(typed, known | {"hit": "hit", "miss": "miss"}, "outcome or mark")
        # Any word may be a band's name, so here only whole words are taken.
        if fold(typed) not in known:
            self._unmet_bands.append(typed)
        return known.get(fold(typed), fold(typed))

    @property
    def keeps_whole_sessions(self) -> bool:
        return self._terms == self._session_terms <= 1

    def _states(self, item: Item) -> set[str | None]:
        """In a group roll, `who:mira is:botch` asks about Mira's own."""
        states: set[str | None] = {*item.tags}
        trials = [trial for trial in item.trials if self.names(trial.who)]
        states |= {"hit" if each.outcome in SUCCESSES else "miss" for each in trials if each.attack}
        states |= {fold(trial.band) if trial.band else trial.outcome for trial in trials}
        states |= {"success"} if "great" in states else set()
        states |= {"starred"} if item.mark.starred else set()
        return states | {"annotated"} if item.mark.note else states

    def names(self, person: Identity | None) -> bool:
        """Whether the filter asks about this character. With no `who:`, it asks about all."""
        if not self._who:
            return True
        return person is not None and any(self._is(t, person) for each in self._who for t in each)

    def _is(self, typed: str, person: Identity) -> bool:
        if (typed, person) not in self._named:
            self._named[typed, person] = _is_named(fold(typed), person, self._seated)
        return self._named[typed, person]

    @property
    def has_met_all(self) -> bool:
        """All that it asks for is known, so `meet` has no more to do."""
        unmet = (self._unmet_names, self._unmet_scenes, self._unmet_sessions, self._unmet_bands)
        return not any(unmet)

    def meet(self, item: Item) -> None:
        if self._unmet_names:
            self._meet_people([*item.actors, *(harm.to for harm in item.harms)])
        if self._unmet_scenes:
            self._scenes[item.scene] = None
            self._unmet_scenes = [t for t in self._unmet_scenes if not starting(t, [item.scene])]
        if self._unmet_sessions:
            self._sessions.add(item.session)
            self._unmet_sessions = [s for s in self._unmet_sessions if item.session not in s]
        if self._unmet_bands:
            self._bands |= dict.fromkeys(fold(band) for each in item.trials for band in each.bands)
            self._unmet_bands = [t for t in self._unmet_bands if fold(t) not in self._bands]

    def _meet_people(self, people: list[Identity]) -> None:
        self._people.update(people)
        self._unmet_names = [
            typed for typed in self._unmet_names if not any(self._is(typed, p) for p in people)
        ]

    def admits(self, item: Item, *, anyone: bool = False) -> bool:
        """`anyone` sets `who:` aside, for figures: damage taken is in other people's entries."""
        self.meet(item)
        return all(
            anyone or any(self._is(typed, actor) for typed in values for actor in item.actors)
            for values in self._who
        ) and all(test(item) for test in self._tests)

    def select(self, items: Iterable[Item], *, anyone: bool = False) -> Iterator[Item]:
        yield from (item for item in items if self.admits(item, anyone=anyone))
        self.require_known()

    def require_known(self) -> None:
        """For when every item has been offered."""
        if self._unmet_names:
            people = sorted(self._people, key=lambda person: (not person.pc, person.name))
            names = dict.fromkeys(p.name if p.pc else family(p.name) for p in people)
            raise unknown(self._unmet_names[0], names, "character")
        if self._unmet_scenes:
            typed = self._unmet_scenes[0]
            hint = suggestion(typed, filter(None, self._scenes)) or " No scene has been played."
            raise Refusal(f"There is no scene “{shortened(typed)}” in the log.{hint}")
        if self._unmet_sessions:
            first = self._unmet_sessions[0].start
            raise Refusal(f"There is no session {first}. {self._sessions_hint()}")
        if self._unmet_bands:
            known = [*self._bands, *states_of(self._rules)]
            raise unknown(self._unmet_bands[0], known, "roll in the log with the outcome or mark")

    def _sessions_hint(self) -> str:
        if not self._sessions:
            return "Nothing has been played."
        first, last = min(self._sessions), max(self._sessions)
        return f"Try {first}." if first == last else f"Try {first} to {last}."


def _span(typed: str) -> range:
    if fold(typed) == "all":
        return range(1, 10**6)
    if not (found := _SESSIONS.fullmatch(typed)):
        raise Refusal(f"“{shortened(typed)}” is not a session. Try session:2, 2-4 or all.")
    first, last = sorted((int(found[1]), int(found[2] or found[1])))
    return range(first, last + 1)


def _is_named(typed: str, person: Identity, seated: list[Identity]) -> bool:
    """`guard` is every Guard, `g2` is Guard 2, and with a Mira seated `mira` is not Miranda."""
    if typed in _SIDES:
        return _SIDES[typed] == ("party" if person.pc else person.side)
    name = fold(person.name)
    if name == typed:
        return True
    if copy := _COPY.fullmatch(typed):
        own = _COPY.fullmatch(name)
        return int(own[2] if own else 1) == int(copy[2]) and bool(starting(copy[1], [name]))
    if any(f" {typed} " in f" {fold(each.name)} " for each in seated):
        return f" {typed} " in f" {name} "
    return bool(starting(typed, [name]))
