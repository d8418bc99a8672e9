"""A subject's page: its own words, and all that play has gathered about it."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from gmdesk.adventure.adventure import Adventure, Scene
from gmdesk.adventure.content.blocks import Block, Inline, ToScene
from gmdesk.base.text import fold, listed, shortened
from gmdesk.base.values import replace
from gmdesk.engine.sheets.things import STASH
from gmdesk.engine.state.character import Character, Meeting
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.records import Confidence, Note, OffStage, Subject, Thread
from gmdesk.views.json_data import Facts
from gmdesk.views.words import status
from gmdesk.world.atlas import Atlas
from gmdesk.world.names import names_it, ways_to_name
from gmdesk.world.rows import Rows, command, dim, item, link, section, text

_THINGS_AT_ONCE = 50
_MAX_LINKING = 30
_LINK = re.compile(r"\[\[([^\]|#\\\n]{1,200})|\]\(<?([^)#\n]{1,200})\.md")


def when(game: Game, meeting: Meeting) -> str:
    return f"{status.meeting_text(meeting)}, {game.calendar.date(meeting.clock)}"


def thread_row(game: Game, thread: Thread) -> Block:
    opened = dim(f"\n{when(game, thread.opened)}  ")
    if thread.closed:
        return item(Inline(thread.text), opened, dim(f"\nDone: {when(game, thread.closed)}"))
    return item(Inline(thread.text), opened, command(f"thread done {thread.text}", "done"))


def confidence_row(game: Game, confidence: Confidence) -> Block:
    return item(Inline(confidence.text), dim(f"\n{when(game, confidence.told)}"))


def clue_row(atlas: Atlas, clue: Subject, *, with_place: bool = True) -> Block:
    where = [f"at {clue.place}"] * bool(clue.place and with_place)
    people = atlas.game.characters
    finders = listed(
        people[who].name if who in people else "someone who has left" for who in clue.finders
    )
    if clue.met:
        where += filter(
            None,
            (
                finders and f"only {finders}",
                (clue.met.session and when(atlas.game, clue.met)) or "",
            ),
        )
    about = (
        [dim(f"\n{' · '.join(filter(None, (*where, clue.text)))}  ")]
        if where or clue.text
        else [dim("  ")]
    )
    return item(
        Inline(clue.name),
        *about,
        *[command(f"found {quoted(clue.name)}", "found")] * (not clue.met),
    )


def quoted(name: str) -> str:
    return name.lower() if name.isalpha() else '"' + name.replace('"', "") + '"'


class Dossier:
    """Each part is worked out only when it is read."""

    def __init__(self, atlas: Atlas, subject: Subject) -> None:
        self._atlas, self._game, self._campaign = atlas, atlas.game, atlas.campaign
        self.subject, self._character = subject, atlas.character_of(subject)

    def rows(self) -> Rows:
        yield from self._opening()
        yield from self.gathered()
        yield from self._own_page()
        yield from self._sheet()

    def gathered(self) -> Rows:
        """All but what a sheet or a page of its own says."""
        game, one = self._game, self._character
        if self.subject.text:
            yield text(Inline(self.subject.text))
        if self.subject.kind == "place":
            yield from self.of_a_place()
        else:
            yield from section("Threads", (thread_row(game, each) for each in self.threads()))
        notes = (item(Inline(it.text), dim(f"\n{when(game, it.written)}")) for it in self.notes())
        yield from section("Notes", notes)
        if one:
            told = reversed(self._campaign.told(one.id))
            yield from section("Told", (confidence_row(game, each) for each in told))
        yield from section("Clues", (clue_row(self._atlas, each) for each in self._clues_naming()))
        yield from section("Linked from", self._linking())

    def of_a_place(self) -> Rows:
        """What the GM needs as the party arrives."""
        here = list(self._atlas.at(self.subject.name))
        yield from section("Here", (self._listed(it) for it in here if it.kind != "clue"))
        yield from section("Threads", (thread_row(self._game, each) for each in self.threads()))
        clues = (it for it in here if it.kind == "clue" and not it.met)
        yield from section(
            "Still to be found", (clue_row(self._atlas, it, with_place=False) for it in clues)
        )

    def _listed(self, subject: Subject) -> Block:
        if not (one := self._atlas.character_of(subject)):
            return item(link(subject), dim(f"  {subject.kind}"))
        state = one.side if one.status == "ok" else self._game.rules.say(one.helpless)
        about = (state, "" if one.known_as else "not yet met", shortened(one.sheet.notes, 80))
        return item(link(subject), dim(f"  {' · '.join(filter(None, about))}"))

    def notes(self) -> Iterator[Note]:
        """The latest first."""
        return (it for it in self._campaign.notes_with(self._starts) if self._names(it.text))

    def threads(self) -> Iterator[Thread]:
        """The open ones that name it, or that were opened there."""
        here = self.subject.name if self.subject.kind == "place" else None
        every = reversed(self._campaign.threads())
        return (each for each in every if each.opened.place == here or self._names(each.text))

    def _names(self, words: str) -> bool:
        folded = fold(words)
        may = any(each in folded for each in self._starts)
        return may and names_it(self._atlas, words, self.subject, self._ways)

    @cached_property
    def _ways(self) -> list[tuple[str, ...]]:
        return ways_to_name(self._atlas, self.subject)

    @cached_property
    def _starts(self) -> set[str]:
        """A text that names it has a word that starts with one of these."""
        words = {max(way, key=len) for way in self._ways}
        # A thing's words are stems, whose last letter may not be the word's.
        return {it[: max(len(it) - 1, 2)] for it in words} if self.subject.kind == "item" else words

    def _clues_naming(self) -> Iterator[Subject]:
        name = self.subject.name
        for clue in self._atlas.clues_with(self._ways, name):
            if clue.met if clue.place == name else self._names(f"{clue.name}. {clue.text}"):
                yield clue

    def _opening(self) -> Rows:
        game, subject, one = self._game, self.subject, self._character
        gone = self._campaign.off_stage(subject.name) if one else None
        name, facts = quoted(subject.name), {"Where": subject.place}
        if one:
            where = "off stage" if gone else "away" if one.away else "at the table"
            yield text(
                Inline(f"{one.side.capitalize()}, {where}.  "),
                command(f"{'add' if gone else 'show'} {name}"),
            )
            facts |= self._of_a_character(one, gone)
        else:
            is_here = subject.kind == "place" and game.place == subject.name
            verb = {"place": "" if is_here else "go", "person": "add"}.get(subject.kind)
            opening = f"{subject.kind.capitalize()}{', where the party is' * is_here}.  "
            yield text(Inline(opening), *[command(f"{verb} {name}")] * bool(verb))
            facts["First visit"] = when(game, subject.met) if subject.met else ""
            facts["Known as"] = subject.known_as * (subject.known_as != subject.name)
        if subject.kind == "item":
            held = self._atlas.holders(subject)
            counts = (
                f"{it.name if it else 'the stash'}{f' ({pile.count:,})' * (pile.count > 1)}"
                for it, pile in held
            )
            facts |= {"Held by": listed(counts), "As a weapon": subject.figures}
        yield from (item(dim(f"{label}: "), Inline(it)) for label, it in facts.items() if it)
        if one and one.sheet.notes:
            yield text(dim("Notes: "), Inline(one.sheet.notes))
        if latest := one and next(self._carried(one), None):
            yield text(dim("Carries: "), Inline(latest))

    def _of_a_character(self, one: Character, gone: OffStage | None) -> dict[str, str]:
        game = self._game
        return {
            "First met": when(game, one.first_met)
            if one.first_met
            else ""
            if one.known_as
            else "not yet",
            "Last met": when(game, gone.last_met) if gone and one.known_as else "",
            "State": status.character_line(game, one).text.removeprefix(f"{one.name}: "),
            "Counters": ", ".join(
                status.own_counter_text(it, game.rules) for it in one.own_counters
            ),
            "XP": f"{one.xp:,}" if one.xp else "",
        }

    def _carried(self, one: Character) -> Iterator[str]:
        """The latest batch first, so that a hoard does not bury the rest of a page."""
        things = self._campaign.things(one)
        for end in range(len(things), 0, -_THINGS_AT_ONCE):
            yield ", ".join(map(str, things[max(end - _THINGS_AT_ONCE, 0) : end]))

    def _sheet(self) -> Rows:
        if one := self._character:
            # A sheet's starting numbers would contradict what they hold now.
            sheet = replace(one.sheet, notes="", counters={}, gear=(), uses=())
            stats = self._game.rules.sheet_format().write(sheet).strip().split("\n")[1:]
            if words := "\n".join(filter(None, stats)):
                yield text(Inline(words))
            yield from section(
                "Also carries", (text(Inline(it)) for it in islice(self._carried(one), 1, None))
            )

    def scenes(self) -> list[Scene]:
        """The parts of its own page, if it has one."""
        page = self._atlas.page_of(self.subject)
        return (
            _scenes_by_subject(self._atlas.adventure).get((page.file, page.name), [])
            if page
            else []
        )

    def _own_page(self) -> Rows:
        for index, scene in enumerate(self.scenes()):
            from gmdesk.adventure.parse import parse_scene  # The first frame needs no parser.

            if index or scene.title != self.subject.name:
                yield text(Inline(scene.title, bold=True))
            yield from parse_scene(scene, self._atlas.adventure)

    def _linking(self) -> Rows:
        page = self._atlas.page_of(self.subject)
        names = (
            self.subject.name,
            self.subject.name.removeprefix("The "),
            *((page.file.stem, *page.aliases) if page else ()),
        )
        own, linking = self.scenes(), _linking_to(self._atlas.adventure)
        scenes = {
            it.subject or it.key: it
            for name in names
            for it in linking.get(fold(name), ())
            if it not in own
        }
        links = [
            Inline(it.subject or it.name, link=ToScene(it.key))
            for it in islice(scenes.values(), _MAX_LINKING)
        ]
        if links:
            more = [dim(f" and {len(scenes) - len(links)} more")] * (len(scenes) > len(links))
            yield text(
                *islice((it for each in links for it in (Inline(", "), each)), 1, None), *more
            )

    def facts(self) -> Facts:
        """For `--json`."""
        subject, one = self.subject, self._character
        own = (one.sheet.notes if one else "", subject.text)
        notes = "\n".join(filter(None, (*own, *(each.text for each in self.notes()))))
        facts: Facts = {
            "name": subject.name,
            "kind": subject.kind,
            "notes": notes,
            "place": subject.place,
        }
        if subject.kind == "place":
            seated = self._game.npcs if self._game.place == subject.name else []
            there = (each for each in self._atlas.at(subject.name) if each.kind == "person")
            facts["people"] = [*(each.name for each in seated), *(each.name for each in there)]
        elif subject.kind == "item":
            facts["holders"] = [it.name if it else STASH for it, _ in self._atlas.holders(subject)]
        return facts


@lru_cache(maxsize=2)
def _scenes_by_subject(adventure: Adventure) -> dict[tuple[Path, str], list[Scene]]:
    found: dict[tuple[Path, str], list[Scene]] = {}
    for scene in (each for each in adventure.scenes if each.subject):
        found.setdefault((scene.file, scene.subject), []).append(scene)
    return found


@lru_cache(maxsize=2)
def _linking_to(adventure: Adventure) -> dict[str, list[Scene]]:
    """By the folded name of what they link to."""
    found: dict[str, list[Scene]] = {}
    for scene in adventure.pages:
        for wiki, file in _LINK.findall(scene.text):
            found.setdefault(fold((wiki or unquote(file)).rpartition("/")[2].strip()), []).append(
                scene
            )
    return found
