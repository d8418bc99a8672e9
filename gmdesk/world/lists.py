"""The pages that list the world: its people, places, clues and threads, and the next session."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice, takewhile

from gmdesk.adventure.content.blocks import Block, Inline
from gmdesk.base.text import counted, shortened
from gmdesk.base.values import Value
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.records import Kind, Subject
from gmdesk.views.words import status
from gmdesk.world.atlas import Atlas
from gmdesk.world.dossier import clue_row, confidence_row, thread_row
from gmdesk.world.rows import Rows, dim, item, link, section, text

_MOST_DUE, _MOST_UNSEEN, _MOST_LISTED = 8, 5, 20
_MAX_ENTRIES = 300
"""Of a session, so many of the last are weighed for the spotlight."""


def people(atlas: Atlas) -> Rows:
    game, campaign = atlas.game, atlas.campaign
    gone = filter(None, map(campaign.off_stage, sorted(campaign.off_stage_names())))
    unseated = (each for each in atlas.every("person") if not atlas.character_of(each))
    yield from section("The party", (_person(game, each) for each in game.party))
    yield from section("At the table", (_person(game, each) for each in game.npcs))
    yield from section("Off stage", (_person(game, it.character, it.place) for it in gone))
    yield from section("On your pages", map(_subject, unseated))


def _person(game: Game, character: Character, place: str = "", *more: str) -> Block:
    about: list[str] = [] if character.pc else [character.side]
    if character.status != "ok":
        about.append(game.rules.say(character.helpless))
    if character.away or (character.hidden and character.id in game.characters):
        about.append("away" if character.away else "hidden")
    about += [f"at {place}"] * bool(place)
    if not (character.pc or more):
        met = character.first_met
        about += [status.meeting_text(met)] if met else ["not yet met"] * (not character.known_as)
    return item(link(Subject("person", character.name)), dim(f"  {' · '.join((*about, *more))}"))


def _subject(subject: Subject) -> Block:
    about = (
        subject.place and f"at {subject.place}",
        "visited" * bool(subject.met),
        shortened(subject.text, 60),
    )
    return item(link(subject), dim(f"  {' · '.join(filter(None, about))}"))


def world(atlas: Atlas) -> Rows:
    headings: dict[Kind, str] = {"place": "Places", "faction": "Factions", "item": "Things"}
    for kind, heading in headings.items():
        yield from section(heading, map(_subject, atlas.every(kind)))


def clues(atlas: Atlas) -> Rows:
    for heading, is_found in (("Still to be found", False), ("Found", True)):
        own = (each for each in atlas.every("clue") if bool(each.met) == is_found)
        yield from section(heading, (clue_row(atlas, each) for each in own))


def threads(atlas: Atlas) -> Rows:
    for heading, done in (("Open", False), ("Done", True)):
        own = reversed(atlas.campaign.threads(done=done))
        yield from section(heading, (thread_row(atlas.game, each) for each in own))


def told(atlas: Atlas) -> Rows:
    for character in atlas.game.party:
        own = reversed(atlas.campaign.told(character.id))
        yield from section(character.name, (confidence_row(atlas.game, each) for each in own))


def preparation(atlas: Atlas, latest: Iterable[Entry]) -> Rows:
    """`latest` are the commands that still count, the newest first."""
    game, campaign = atlas.game, atlas.campaign
    yield text(
        dim(" · ".join(filter(None, (game.calendar.time(game.clock), game.place, game.scene))))
    )
    yield from section("Falls due", _due(game))
    open_ = (thread_row(game, each) for each in reversed(campaign.threads(latest=_MOST_LISTED + 1)))
    yield from section("Open threads", _some(open_, "show threads"))
    unfound = (clue_row(atlas, each) for each in atlas.every("clue") if not each.met)
    yield from section("Clues still to be found", _some(unfound, "show clues"))
    gone = (it for it in map(campaign.off_stage, campaign.off_stage_names()) if it)
    met = (
        it
        for it in gone
        if it.character.known_as and not it.character.pc and it.character.status != "dead"
    )
    unseen = (
        _person(game, it.character, it.place, f"last seen in {status.meeting_text(it.last_met)}")
        for it in met
    )
    yield from section("Not seen for longest", islice(unseen, _MOST_UNSEEN))
    yield from section(
        f"The spotlight in session {game.session}, least first", _spotlight(game, latest)
    )


def _some(rows: Iterable[Block], line: str) -> Rows:
    for index, row in enumerate(islice(rows, _MOST_LISTED + 1)):
        yield row if index < _MOST_LISTED else text(dim(f"And more: {line}"))


def _due(game: Game) -> Rows:
    due = [(each.due, each.text) for each in game.reminders]
    clocks = [each for each in game.tasks.values() if each.clock and not each.done]
    due += (
        (
            it.ticked + it.every * (it.threshold - it.progress),
            f"{it.name} fills, from {status.task_progress(it)}",
        )
        for it in clocks
        if it.every
    )
    for time, what in sorted(due)[:_MOST_DUE]:
        yield item(
            Inline(what),
            dim(f"  in {status.time_left(time - game.clock)}, {game.calendar.date(time)}"),
        )
    yield from (item(Inline(status.task_line(each))) for each in clocks if not each.every)


def _spotlight(game: Game, latest: Iterable[Entry]) -> Rows:
    """A moment is a command in which one PC alone rolls, acts, hears or finds something."""
    party, moments = {each.id: each for each in game.party}, Counter[str]()
    for entry in takewhile(lambda it: it.session == game.session, islice(latest, _MAX_ENTRIES)):
        stars = {each.who for each in entry.results if each.purpose != "initiative"}
        for event in entry.events:
            if isinstance(event, ev.Told | ev.ClueFound | ev.Acted | ev.Traded):
                stars.update(ev.involved(event))
        if len(own := stars & party.keys()) == 1:
            moments.update(own)
    for who in sorted(party, key=moments.__getitem__) if moments else ():
        away = " · away" * party[who].away
        yield item(
            link(Subject("person", party[who].name)),
            dim(f"  {counted(moments[who], 'moment')}{away}"),
        )


class Listing(Value, frozen=True):
    title: str
    rows: Callable[[Atlas, Iterable[Entry]], Rows]
    advice: str
    """What it says while it is empty."""


LISTINGS = {
    "prep": Listing("Next session", preparation, ""),
    "people": Listing(
        "People", lambda atlas, _: people(atlas), "Everyone whom you seat is kept here."
    ),
    "places": Listing(
        "Places and things", lambda atlas, _: world(atlas), "Type: new place|faction|item NAME"
    ),
    "clues": Listing(
        "Clues", lambda atlas, _: clues(atlas), "For something to find, type: new clue TEXT"
    ),
    "threads": Listing(
        "Threads",
        lambda atlas, _: threads(atlas),
        "For a promise or a loose end, type: thread TEXT",
    ),
    "told": Listing(
        "Told", lambda atlas, _: told(atlas), "For one player’s ears alone, type: tell WHO TEXT"
    ),
}
"""By the word that `view` takes for each."""
