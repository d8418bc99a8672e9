"""The pages that write themselves from play. Each is made only as far as it is read."""

from collections.abc import Iterable, Iterator
from itertools import islice

from gmdesk.adventure.content.blocks import Block, Inline, InlineCode, ListItem, Paragraph, ToPerson
from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.desk import Desk
from gmdesk.engine.sheets.things import Pile
from gmdesk.engine.state.character import Character, Meeting
from gmdesk.engine.state.records import Confidence, Thread
from gmdesk.ui.panes.notes.people import known_names
from gmdesk.views.words import status

PEOPLE, THREADS, TOLD = "people", "threads", "told"
TITLES = {PEOPLE: "People", THREADS: "Threads", TOLD: "Told"}
"""By the keys that stand for them among the scenes' keys."""
PERSON = "person:"
"""With a name after it, this is the key of one person's page."""
_THINGS_AT_ONCE = 50
_MAX_HITS = 30

Row = Paragraph | ListItem


def _text(*inlines: Inline) -> Row:
    return Paragraph(0, inlines, continues=False)


def _heading(text: str) -> Row:
    return _text(Inline(text, bold=True))


def _item(*inlines: Inline) -> Row:
    return ListItem(0, inlines, continues=False, marker="•", depth=0)


def _dim(text: str) -> Inline:
    """Code that is no command is drawn dim, and never searched for names."""
    return Inline(text, code=True)


def _command(line: str) -> Inline:
    return Inline(line, code=True, link=InlineCode(line))


def _name(character: Character) -> Inline:
    return Inline(character.name, link=ToPerson(character.name))


def _section(heading: str, rows: Iterable[Row]) -> Iterator[Row]:
    """Nothing at all if it has no rows."""
    for index, row in enumerate(rows):
        if not index:
            yield _heading(heading)
        yield row


def _in_batches(things: list[Pile]) -> Iterator[str]:
    """The latest batch first, so that a hoard does not bury the rest of a page."""
    for end in range(len(things), 0, -_THINGS_AT_ONCE):
        yield ", ".join(map(str, things[max(end - _THINGS_AT_ONCE, 0) : end]))


class CampaignPages:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def title(self, key: str) -> str:
        if key in TITLES:
            return TITLES[key]
        character = self._find(key.removeprefix(PERSON))
        return character.name if character else "Nobody"

    def blocks(self, key: str) -> Iterator[Block]:
        """A block's line is its place on the page."""
        for line, row in enumerate(self._rows(key), 1):
            yield replace(row, line=line)

    def search(self, words: str) -> Iterator[tuple[str, int, str, str]]:
        """The key, line, title and text of each person, thread and confidence with the words."""
        wanted = fold(words).split()

        def has_them(text: str) -> bool:
            folded = fold(text)
            return all(word in folded for word in wanted)

        everyone = [*self._desk.game.characters.values(), *self._off_stage()]
        people = [each for each in everyone if has_them(f"{each.name} {each.sheet.notes}")]
        people.sort(key=lambda character: not has_them(character.name))
        for character in people[:_MAX_HITS]:
            yield (
                PERSON + character.name,
                0,
                character.name,
                character.sheet.notes or character.side,
            )
        for key in (THREADS, TOLD):
            hits = (
                (key, line, TITLES[key], row.inlines[0].text)
                for line, row in enumerate(self._rows(key), 1)
                if isinstance(row, ListItem) and has_them(row.inlines[0].text)
            )
            yield from islice(hits, _MAX_HITS)

    def _rows(self, key: str) -> Iterator[Row]:
        if key.startswith(PERSON):
            one = self._find(key.removeprefix(PERSON))
            rows, advice = self._person(one) if one else iter(()), "Nobody has this name now."
        elif key == PEOPLE:
            rows, advice = self._people(), "Everyone whom you seat is kept here."
        elif key == THREADS:
            rows, advice = self._threads(), "For a promise or a loose end, type: thread TEXT"
        else:
            rows, advice = self._told(), "For one player’s ears alone, type: tell WHO TEXT"
        yield next(rows, _text(_dim(advice)))
        yield from rows

    def _find(self, name: str) -> Character | None:
        return self._desk.campaign.named(self._desk.game, name)

    def _off_stage(self) -> Iterator[Character]:
        campaign = self._desk.campaign
        found = map(campaign.off_stage, sorted(campaign.off_stage_names()))
        return (each.character for each in found if each)

    def _when(self, meeting: Meeting) -> str:
        return f"{status.meeting_text(meeting)}, {self._desk.game.calendar.date(meeting.clock)}"

    def _people(self) -> Iterator[Row]:
        game = self._desk.game
        yield from _section("The party", map(self._listed, game.party))
        yield from _section("At the table", map(self._listed, game.npcs))
        yield from _section("Off stage", map(self._listed, self._off_stage()))

    def _listed(self, character: Character) -> Row:
        about: list[str] = [] if character.pc else [character.side]
        if character.status != "ok":
            about.append(self._desk.game.rules.say(character.helpless))
        if character.away or character.hidden:
            about.append("away" if character.away else "hidden")
        if character.first_met and not character.pc:
            about.append(status.meeting_text(character.first_met))
        return _item(_name(character), _dim(f"  {' · '.join(about)}"))

    def _person(self, character: Character) -> Iterator[Row]:
        game, campaign = self._desk.game, self._desk.campaign
        gone = None if character.id in game.characters else campaign.off_stage(character.name)
        name = self._desk.system.commands().quoted(character.name)
        where = "off stage" if gone else "away" if character.away else "at the table"
        yield _text(
            Inline(f"{character.side.capitalize()}, {where}.  "),
            _command(f"add {name}" if gone else f"show {name}"),
        )
        facts = {
            "First met": self._when(character.first_met) if character.first_met else "",
            "Last met": self._when(gone.last_met) if gone else "",
            "State": status.character_line(game, character).text.removeprefix(
                f"{character.name}: "
            ),
            "Counters": ", ".join(
                status.own_counter_text(each, game.rules) for each in character.own_counters
            ),
            "XP": f"{character.xp:,}" if character.xp else "",
        }
        yield from (_item(_dim(f"{label}: "), Inline(t)) for label, t in facts.items() if t)
        if character.sheet.notes:
            yield _text(_dim("Notes: "), Inline(character.sheet.notes))
        batches = _in_batches(campaign.things(character))
        if latest := next(batches, None):
            yield _text(_dim("Carries: "), Inline(latest))
        # A sheet's starting numbers would contradict what they hold now.
        sheet = replace(character.sheet, notes="", counters={}, gear=(), uses=())
        stats = game.rules.sheet_format().write(sheet).strip().split("\n")[1:]
        if text := "\n".join(filter(None, stats)):
            yield _text(Inline(text))
        yield from _section("Threads", map(self._thread, self._threads_naming(character)))
        yield from _section("Told", map(self._confidence, reversed(campaign.told(character.id))))
        yield from _section("Also carries", (_text(Inline(each)) for each in batches))

    def _threads_naming(self, character: Character) -> Iterator[Thread]:
        campaign, name = self._desk.campaign, fold(character.name)
        names = known_names(self._desk.game, campaign)
        for thread in reversed(campaign.threads()):
            likely = any(word in fold(thread.text) for word in name.split())
            if likely and any(found == name for *_, found in names.mentions_in(thread.text)):
                yield thread

    def _threads(self) -> Iterator[Row]:
        campaign = self._desk.campaign
        yield from _section("Open", map(self._thread, reversed(campaign.threads())))
        yield from _section("Done", map(self._thread, reversed(campaign.threads(done=True))))

    def _thread(self, thread: Thread) -> Row:
        opened = _dim(f"\n{self._when(thread.opened)}  ")
        if thread.closed:
            return _item(Inline(thread.text), opened, _dim(f"\nDone: {self._when(thread.closed)}"))
        close = Inline("done", code=True, link=InlineCode(f"thread done {thread.text}"))
        return _item(Inline(thread.text), opened, close)

    def _told(self) -> Iterator[Row]:
        for character in self._desk.game.party:
            told = reversed(self._desk.campaign.told(character.id))
            yield from _section(character.name, map(self._confidence, told))

    def _confidence(self, confidence: Confidence) -> Row:
        return _item(Inline(confidence.text), _dim(f"\n{self._when(confidence.told)}"))
