"""Fitting meanings to a line. A fit accounts for every piece, as a cue, a part or filler."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from gmdesk.commands.slots import Slot
from gmdesk.commands.speech import english
from gmdesk.commands.speech.heard import BARE, LOOSE, MARKED_OFF, Heard, Mention
from gmdesk.commands.speech.mentions import PEOPLE
from gmdesk.commands.speech.people import are_a_list, joins_people
from gmdesk.commands.speech.pieces import chat_mark
from gmdesk.commands.speech.questions import is_a_question, opens_a_question
from gmdesk.commands.speech.vocabulary import Meaning
from gmdesk.commands.talk import CUE, SECRET_OR_BLIND, Part

_MAX_STEPS = 6_000
"""For a whole line. Effort is counted, so that a line is read alike on any machine."""
_MAX_DOUBT = 3
_NEVER_LEFT_OUT = (Slot.GROUP, Slot.THING, Slot.POOL)
_LEAST_OF_A_CHOICE = 4
"""So many letters of a choice will do, as in `bludg`."""


class Fit(NamedTuple):
    line: str
    meaning: Meaning
    doubt: float
    """0 if every word is accounted for, and nothing was guessed."""
    strain: int
    """That of its most strained mention."""


class _Filled(NamedTuple):
    part: int
    value: str
    marked: bool
    led: bool
    """One of the part's words stood before it."""


class _State(NamedTuple):
    at: int = 0
    filled: tuple[_Filled, ...] = ()
    cues: frozenset[int] = frozenset()
    last: int = -1
    """The part that was just filled, if only filler has come since."""
    doubt: int = 0
    strain: int = 0
    passed: bool = False
    """Some word was passed over."""


class TooTangled(Exception):
    """Its fits cannot all be found, so no one of them can be called the only one."""


class Fitter:
    def __init__(self, heard: Heard, *, guessing: bool) -> None:
        """When `guessing`, it passes over words, settles doubtful names and fills in gaps."""
        self._heard, self._guessing = heard, guessing
        self._steps = _MAX_STEPS * (8 if guessing else 1)
        self._ways: dict[tuple[int, int], list[tuple[Mention, bool]]] = {}
        self._opens_a_question, self._is_a_question = opens_a_question(heard), is_a_question(heard)
        self.reached = 0
        """The furthest piece that any meaning could get to."""

    def fits(self) -> Iterator[Fit]:
        heard = self._heard
        said = {phrase for each in heard.said for phrase in each}
        cues = [] if self._guessing else list(self._bare_cues())
        for meaning in heard.known.vocabulary.meanings:
            if not meaning.is_open and any(map(meaning.words.isdisjoint, cues)):
                continue
            if not any(map(said.isdisjoint, meaning.needs)) and self._may_fit(meaning):
                yield from self._fit(meaning)

    def _bare_cues(self) -> Iterator[tuple[str, ...]]:
        """The forms of each word that can only be a cue. They rule out most meanings at once."""
        heard, known = self._heard, self._heard.known
        # In a reason, or with a capital in a new name, any word may stand.
        for piece in takewhile(lambda each: each.word not in english.REASONS, heard.pieces):
            forms = english.singulars(piece.word)
            if not heard.line[piece.at].islower() or known.vocabulary.cues.isdisjoint(forms):
                continue
            if not known.is_in_a_name(piece.word):
                yield forms

    def _may_fit(self, meaning: Meaning) -> bool:
        heard, talk = self._heard, meaning.talk
        if (talk.when and not talk.when(heard.known.game)) or (
            heard.is_too_long and not meaning.has_text
        ):
            return False
        if self._guessing:
            return True
        # Free text may end in a question mark of its own.
        asks = self._opens_a_question if meaning.has_text else self._is_a_question
        return not talk.guess and (meaning.answers_questions or not asks)

    def _fit(self, meaning: Meaning) -> Iterator[Fit]:
        heard = self._heard
        waiting = [_State(doubt=int(meaning.talk.guess))]
        is_heading = heard[0].word in english.HEADINGS and not heard.mentions(Slot.GROUP, 0)
        if is_heading and heard.said[1:] and (heard.said[1] or chat_mark(heard.line)):
            waiting.append(waiting[0]._replace(at=1))
        seen = set(waiting)
        while waiting:
            state = waiting.pop()
            if (steps := self._steps - 1) < 0:
                raise TooTangled
            self._steps, self.reached = steps, max(self.reached, state.at)
            if state.at >= heard.length:
                yield from self._finished(meaning, state)
                continue
            for following in reversed(list(self._next(meaning, state))):
                if following not in seen and following.doubt <= _MAX_DOUBT:
                    seen.add(following)
                    waiting.append(following)

    def _next(self, meaning: Meaning, state: _State) -> Iterator[_State]:
        heard, at = self._heard, state.at
        piece = heard[at]
        if (piece.is_filler and not joins_people(heard, at)) or (
            piece.word == "?" and meaning.answers_questions
        ):
            yield state._replace(at=at + 1)
        if piece.word == "=" and heard.is_vocabulary(at - 1):
            yield state._replace(at=at + 1)
        for phrase, end in heard.said[at].items():
            if phrase in meaning.also:
                yield state._replace(at=end, last=-1)
            for index, cue in enumerate(meaning.cues):
                # Twice over, `not` would undo itself, and the `w` of `w/o` would be a whisper.
                once = meaning.has_text or not english.HEDGES.isdisjoint(phrase)
                if phrase in cue and not (once and index in state.cues):
                    yield state._replace(at=end, cues=state.cues | {index}, last=-1)
        yield from self._fillings(meaning, state)
        # With no cue, a guess rests on nothing but the lack of any other word.
        may_pass = (
            self._guessing and (meaning.cues or not meaning.talk.guess) and not meaning.talk.grave
        )
        if may_pass and (cost := self._cost_of_passing(at)):
            yield state._replace(at=at + 1, doubt=state.doubt + cost, last=-1, passed=True)

    def _fillings(self, meaning: Meaning, state: _State) -> Iterator[_State]:
        parts = meaning.parts
        names = {parts[each.part].name for each in state.filled}
        if 0 in state.cues:
            names.add(CUE)
        for index, part in enumerate(parts):
            if (part.follows and part.follows not in names) or part.precedes in names:
                continue
            if part.name in names and part.takes not in PEOPLE:
                continue
            for mention, marked in self._ways_to(part, state.at):
                led = bool(self._heard.ends_of(part.led_by, state.at))
                if part.takes == Slot.TEXT and not self._may_start_text(state, marked):
                    continue
                if part.takes == Slot.TEXT and marked and self._introduces_text(state.at):
                    mention = mention._replace(strain=MARKED_OFF)
                if part.takes == Slot.NAME and meaning.would_lose_a_word_to(mention.value):
                    continue
                filled = self._with(
                    parts, state, _Filled(index, mention.value, marked, led), mention.end
                )
                if filled is None:
                    continue
                cue = meaning.cued_by.get(part.name)
                yield state._replace(
                    at=mention.end,
                    filled=filled,
                    cues=state.cues if cue is None else state.cues | {cue},
                    last=index,
                    doubt=state.doubt + mention.doubt,
                    strain=max(state.strain, mention.strain),
                )

    def _with(
        self, parts: tuple[Part, ...], state: _State, new: _Filled, end: int
    ) -> tuple[_Filled, ...] | None:
        """None if the part cannot be filled here."""
        part = parts[new.part]
        if all(parts[each.part].name != part.name for each in state.filled):
            # With no word to tell them apart, two parts of a kind come in their declared order.
            overtaken = not new.marked and any(
                each.part > new.part and not each.marked and _alike(parts[each.part], part)
                for each in state.filled
            )
            return None if overtaken else (*state.filled, new)
        *earlier, latest = state.filled
        # `attack mira bram` is never two targets, while nobody has been named to attack.
        taken = {each.part for each in state.filled}
        skipped = any(n not in taken and _alike(parts[n], part) for n in range(new.part))
        joins = part.several and latest.part == new.part == state.last and latest.value != new.value
        # `reveal the wolves to mira` does not reveal her too, though `-t g1 -t g2` names two.
        if joins and (latest.led if new.led else not skipped):
            if new.led or are_a_list(self._heard, latest.value, state.at, Mention(new.value, end)):
                return (*earlier, latest._replace(value=f"{latest.value},{new.value}"))
            return None
        # In `rat attacks mira, mira dodges`, she is named again for an option of hers.
        options = (each for each in parts if each.follows == part.name and each.optional)
        is_theirs = any(self._ways_to(each, end) for each in options if each.takes != Slot.NUMBER)
        return state.filled if is_theirs and new[:2] in (it[:2] for it in state.filled) else None

    def _introduces_text(self, at: int) -> bool:
        """`--message` does, but a bare `message` may be the text's own first word."""
        return bool(self._heard[at].sign) or self._heard[at].word in ("that", "saying")

    def _may_start_text(self, state: _State, marked: bool) -> bool:
        """Text keeps its opening `The`, which would be filler anywhere else."""
        heard, at = self._heard, state.at
        before = heard[at - 1]
        is_after_a_word = before.is_filler and before.word not in english.PUNCTUATION
        return bool(state.cues) and (marked or heard.is_marked_text(at) or not is_after_a_word)

    def _ways_to(self, part: Part, at: int) -> list[tuple[Mention, bool]]:
        """Each with whether one of the part's own words came with it."""
        key = id(part), at
        if key not in self._ways:
            may_start = self._heard.ends_of(part.led_by, at) or self._values(part, at)
            self._ways[key] = list(dict.fromkeys(self._find_ways(part, at))) if may_start else []
        return self._ways[key]

    def _find_ways(self, part: Part, at: int) -> Iterator[tuple[Mention, bool]]:
        for start in (at, *self._past(part.led_by, at)):
            for mention in self._values(part, start):
                if mention.sign not in part.signs or (mention.doubt and not self._guessing):
                    continue
                if (start > at or not part.marked) and not part.trailed:
                    yield mention, start > at
                after = mention.end + (self._heard[mention.end].word in ("(", "["))
                for end in self._past(part.trailed_by, after):
                    yield mention._replace(end=end), True

    def _past(self, listed: str, at: int) -> list[int]:
        """Every place that a run of these words, with filler among them, could end at."""
        heard, places = self._heard, []
        waiting = heard.ends_of(listed, at) if listed else []
        while waiting:
            if (place := waiting.pop()) not in places:
                places.append(place)
                waiting += heard.ends_of(listed, place)
                waiting += [place + 1] if heard[place].is_filler or heard[place].word == "=" else []
        return places

    def _values(self, part: Part, at: int) -> list[Mention]:
        if isinstance(part.takes, Slot):
            return self._heard.mentions(part.takes, at)
        heard, choices = self._heard, part.takes
        if heard[at].kind != "word":
            return []
        found = [Mention(word, end) for word in choices for end in heard.ends_of(choices[word], at)]
        if found or len(heard[at].word) < _LEAST_OF_A_CHOICE:
            return found
        started = [word for word in choices if word.startswith(heard[at].word) and word.isalpha()]
        return [] if started[1:] else [Mention(word, at + 1, strain=LOOSE) for word in started]

    def _cost_of_passing(self, at: int) -> int:
        """0 for a piece that an offer must never leave out, or it might mean the opposite."""
        heard = self._heard
        piece = heard[at]
        if (
            piece.kind != "word"
            or piece.word in english.NEVER_PASSED
            or self._values(SECRET_OR_BLIND, at)
        ):
            return 0
        # A unit, what someone owns, and the `to` of `to 3` each change what the line is about.
        is_a_unit = (piece.glued and heard[at - 1].kind == "number") or heard[at - 1].word == "'s"
        is_a_unit |= piece.word == "to" and heard[at + 1].kind == "number"
        named = (each for slot in _NEVER_LEFT_OUT for each in heard.mentions(slot, at))
        if is_a_unit or any(not (each.doubt or each.strain) for each in named):
            return 0
        return int(heard.known.vocabulary.cues.isdisjoint(english.stems(piece.word)))

    def _finished(self, meaning: Meaning, state: _State) -> Iterator[Fit]:
        # In a line as short as `mira end`, the word cannot be the start of a rating.
        too_loose = state.strain == LOOSE and self._heard.length < 3
        if too_loose or len(state.cues) < len(meaning.cues):
            return
        # That would be a guess upon a guess.
        if (state.passed or state.doubt > 1) and state.strain in (LOOSE, BARE):
            return
        parts, values = meaning.parts, {each.part: each.value for each in state.filled}
        names = {parts[index].name for index in values}
        missing = [name for name in meaning.required if name not in names]
        if not missing:
            yield from self._written(meaning, values, state)
        elif self._may_fill_in(state) and not missing[1:]:
            index = next(n for n, part in enumerate(parts) if part.name == missing[0])
            for value in self._heard.known.likely(parts[index], values.values()):
                guessed = state._replace(doubt=state.doubt + 2)
                yield from self._written(meaning, values | {index: value}, guessed)

    def _may_fill_in(self, state: _State) -> bool:
        """A word that was passed over may be the very part that is missing, misspelled."""
        has_a_start = bool(state.cues or state.filled[1:])
        return self._guessing and has_a_start and state.doubt <= 1 and not state.passed

    def _written(self, meaning: Meaning, values: dict[int, str], state: _State) -> Iterator[Fit]:
        """A pool that the rules would add something to is only offered, with that added."""
        known, parts = self._heard.known, meaning.parts
        choices, doubt = [values], state.doubt
        for index in (n for n in values if parts[n].takes == Slot.POOL):
            if whole := known.system.completed_pools(values[index]):
                if not self._guessing:
                    return
                choices = [each | {index: pool} for pool in whole for each in choices]
                doubt += 1
        for each in choices:
            words = [parts[index].write(each[index]) for index in sorted(each)]
            labels = [word[1:].strip() for word in (*words, self._heard.label) if word[:1] == "#"]
            words = [word for word in words if word and word[0] != "#"]
            line = " ".join([meaning.talk.verb, *words, *(["#", "; ".join(labels)] * bool(labels))])
            yield Fit(line, meaning, doubt, state.strain)


def _alike(one: Part, other: Part) -> bool:
    placed = one.precedes == other.follows == CUE or other.follows == one.name
    return not placed and (
        one.takes == other.takes or (one.takes in PEOPLE and other.takes in PEOPLE)
    )
