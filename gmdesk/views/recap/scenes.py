"""A session's happenings, told scene by scene."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal

from gmdesk.base.spans import AnyText, Span, joined, safe_lines
from gmdesk.base.text import clean_line
from gmdesk.base.values import Value, replace
from gmdesk.engine.history.entry import Mark
from gmdesk.engine.state.character import family
from gmdesk.engine.state.records import PlayedScene
from gmdesk.engine.state.rules import Rules
from gmdesk.views.happening import Discovery, Happening
from gmdesk.views.recap import ledger, rolls
from gmdesk.views.recap.fights import combatants, fight_sentences, fights, harm_sentences, is_foe
from gmdesk.views.words.status import duration_text

_SHORT_PARAGRAPH = 240

Kind = Literal["aloud", "account", "fight", "aside"]


class Passage(Value, frozen=True):
    kind: Kind
    lines: tuple[Span, ...]
    lead: str = ""
    """A few words that head it: what was at stake, or whom it was for."""
    mark: Mark = Mark()
    picture: str = ""
    """The name of the save's copy."""

    @property
    def is_plain(self) -> bool:
        return self.kind == "account" and not self.lead and self.mark == Mark()


class SceneRecap(Value, frozen=True):
    title: str
    summary: str
    passages: Sequence[Passage]
    ledger: Sequence[tuple[str, str]]
    """Rows such as `Met` and `Found`."""


def scenes_of(
    rules: type[Rules],
    happenings: Sequence[Happening],
    opening: tuple[int, str],
    played_scenes: Mapping[int, PlayedScene],
    *,
    for_players: bool,
    is_filtered: bool,
) -> Iterator[SceneRecap]:
    """Those that have something to tell. `opening` is the scene that the session began in."""
    first, title = opening
    titles = {first: title and f"{title}, continued"}
    played: dict[int, list[Happening]] = {first: []}
    for each in happenings:
        titles.setdefault(each.scene_number, each.scene)
        played.setdefault(each.scene_number, []).append(each)
    if for_players:
        titles |= {
            n: clean_line(it.public_title)
            for n, it in played_scenes.items()
            if it.public_title and not titles.get(n)
        }
    teller, last_title = _Teller(rules, with_odds=not for_players, is_filtered=is_filtered), None
    waiting: list[Happening] = []
    for number, own in played.items():
        # With no title, each place that the party comes to heads a part of its own.
        parts = (
            [(titles[number], own)]
            if titles[number] or not own
            else [(it, list(own)) for it, own in groupby(own, lambda it: it.place)]
        )
        summaries = _summaries(played_scenes.get(number), [heading for heading, _ in parts])
        for index, ((heading, part), summary) in enumerate(zip(parts, summaries, strict=True)):
            passages = teller.passages(part, is_headed_by_its_place=not titles[number])
            if not (heading or summary or passages or last_title is not None) and (
                len(played) > 1 or index + 1 < len(parts)
            ):
                # This was only setting up, so whoever and whatever it brought is the next scene's.
                waiting += part
                continue
            rows, waiting = teller.rows([*waiting, *part]), []
            if not (summary or passages or rows):
                passages = teller.passages(part, is_headed_by_its_place=False)
            if summary or passages or rows:
                heading = heading or ("" if last_title is None or index else "Later")
                yield SceneRecap(
                    "" if heading == last_title != "Later" else heading, summary, passages, rows
                )
                last_title = heading
    if waiting and (rows := teller.rows(waiting)):
        yield SceneRecap("", "", [], rows)


def _summaries(scene: PlayedScene | None, headings: Sequence[str]) -> list[str]:
    """One for each part of a scene. That of the whole goes with the first."""
    texts: list[list[str]] = [[] for _ in headings]
    if scene:
        texts[0].append(scene.summary)
        for each in scene.by_place:
            own = (n for n, it in enumerate(headings) if it in (each.place, each.known_as))
            texts[next(own, 0)].append(each.text)
    return [clean_line(" ".join(each)) for each in texts]


class _Teller:
    """It remembers what it has said in a session, so as not to say it again."""

    def __init__(self, rules: type[Rules], *, with_odds: bool, is_filtered: bool) -> None:
        self._rules, self._with_odds, self._is_filtered = rules, with_odds, is_filtered
        self._introduced: set[str] = set()
        self._said: set[tuple[Kind, str, tuple[str, ...], Mark]] = set()

    def rows(self, happenings: Sequence[Happening]) -> list[tuple[str, str]]:
        for fight in fights(happenings):
            # A fight introduces its rank and file, and any foe who came only for it.
            came = {character.who.name for each in fight for character in each.arrivals}
            foes = (each.name for each in combatants(fight) if is_foe(each))
            self._introduced.update(name for name in foes if name in came or family(name) != name)
        met = list(ledger.met_rows(happenings, self._introduced))
        self._introduced.update(
            character.who.name for each in happenings for character in each.arrivals
        )
        return [*met, *ledger.clue_rows(happenings), *ledger.things_rows(self._rules, happenings)]

    def passages(
        self, happenings: Sequence[Happening], *, is_headed_by_its_place: bool
    ) -> list[Passage]:
        passages: list[Passage] = []
        for passage in self._in_order(happenings, is_headed_by_its_place):
            key = (
                passage.kind,
                passage.lead,
                (*map(str, passage.lines), passage.picture),
                passage.mark,
            )
            if key in self._said:
                continue
            self._said.add(key)
            last = passages[-1] if passages else None
            if last and last.is_plain and passage.is_plain and _length(last) < _SHORT_PARAGRAPH:
                passages[-1] = replace(last, lines=(joined(" ", last.lines + passage.lines),))
            else:
                passages.append(passage)
        return passages

    def _in_order(
        self, happenings: Sequence[Happening], is_headed_by_its_place: bool
    ) -> Iterator[Passage]:
        # Happenings are told apart by identity, since two may be alike in all that is known.
        mattered = set(map(id, rolls.that_mattered(happenings, were_asked_for=self._is_filtered)))
        fought = {id(fight[0]): fight for fight in fights(happenings)}
        tasks: dict[int, list[str]] = {}
        for last, sentence in (
            *rolls.task_sentences(happenings),
            *rolls.race_sentences(happenings),
        ):
            tasks.setdefault(id(last), []).append(sentence)
        for each in happenings:
            for place in (it for it in each.discoveries if it.kind == "place"):
                if place.seconds or not is_headed_by_its_place:
                    yield Passage("account", (Span(_going(place)),))
            if fight := fought.get(id(each)):
                told = " ".join(fight_sentences(self._rules, fight))
                yield Passage("fight", (Span(told),), "Fight")
            yield from self._of_one(each, tasks.get(id(each), []), mattered=id(each) in mattered)

    def _of_one(self, each: Happening, tasks: list[str], *, mattered: bool) -> Iterator[Passage]:
        if not (item := each.item):
            return
        marked = item.mark != Mark()
        said: list[AnyText] = []
        if (mattered or marked or each.label) and (
            sentence := rolls.roll_sentence(each, with_odds=self._with_odds)
        ):
            said.append(sentence)
        said += tasks
        if not each.fighters:
            said += harm_sentences(self._rules, item.harms)
        passages = [Passage("aloud", safe_lines([each.aloud]))] if each.aloud.strip() else []
        if said:
            passages.append(Passage("account", (joined(" ", said),), each.label))
        passages += (
            Passage("aside", (Span(aside.text),), aside.lead, picture=aside.picture)
            for aside in each.asides
        )
        if marked:
            # What the GM has marked is told in the log's words, where the story has none for it.
            first = passages[0] if passages else Passage("account", tuple(item.lines))
            passages[:1] = [replace(first, mark=item.mark)]
        yield from passages


def _going(place: Discovery) -> str:
    if not place.seconds:
        return f"The party came to {place.name}."
    to = f" to {place.name}" if place.name else ""
    return f"The party travelled for {duration_text(place.seconds)}{to}."


def _length(passage: Passage) -> int:
    return sum(len(line.text) for line in passage.lines)
