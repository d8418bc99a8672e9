"""Going to a place, at once or by a journey of days."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from gmdesk.base.errors import Refusal
from gmdesk.base.names import ambiguous
from gmdesk.base.spans import Span, joined
from gmdesk.base.text import shortened
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import require_plain_name, without_aside
from gmdesk.commands.phrases.durations import take_duration
from gmdesk.commands.phrases.subjects import atlas_of, place_called
from gmdesk.commands.phrases.things import piles_meant
from gmdesk.commands.plan import Change, Hint, Plan, Reply
from gmdesk.commands.slots import REAL_DICE, Clauses, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import world as talk
from gmdesk.commands.verbs.clock import ASK_TIME
from gmdesk.commands.verbs.pages import random_table_called
from gmdesk.commands.words import Words
from gmdesk.engine.moves.travel import Encounters, Go
from gmdesk.engine.sheets.things import pile_key
from gmdesk.engine.state.calendar import DAY
from gmdesk.engine.state.records import Subject
from gmdesk.world.atlas import Atlas
from gmdesk.world.dossier import Dossier, quoted
from gmdesk.world.rows import as_text

_MAX_DAYS, _MAX_OFFERED = 60, 4
_COMPANY: Clauses = {"with": (Slot.GROUP,), "without": (Slot.GROUP,), "as": (Slot.NAME,)}


@Command(
    "The world",
    "go PLACE [with WHO] [without WHO] [as NAME]",
    ("new place Saltmere", "go saltmere with warden"),
    takes=(Slot.PLACE,),
    clauses={**_COMPANY, "force": ()},
    menu=(
        MenuEntry(
            112,
            "Go to a place",
            "go",
            (Question("Where?"),),
            when=lambda game: not game.fight,
            leads="peace",
        ),
    ),
    talk=talk.GO_TALK,
)
def go(words: Words, host: Host) -> Plan:
    """Take the party to a place, and see who is there, what was promised and what is still to be
    found. Allies come along. Other NPCs stay where they are, until the party is back. The players
    learn the place's name, or the one after `as`."""
    if words.head.tokens[1:]:
        words.head.take_word("to")
    place = place_called(words, host, words.head.name("a place"))
    if place.name == words.game.place and not words.has("as"):
        raise Refusal(f"The party is at {place.name} already. To see it: show {quoted(place.name)}")
    return _change(words, host, Go(place))


@Command(
    "The world",
    "travel TIME [to PLACE] [use THING] [table NAME] [with WHO] [without WHO] [as NAME]",
    ("new place Saltmere", "give party 6 rations", "travel 4d to saltmere use ration"),
    takes=(Slot.DURATION,),
    clauses={
        "to": (Slot.PLACE,),
        "use": (Slot.THING,),
        "table": (Slot.TABLE,),
        **_COMPANY,
        **REAL_DICE,
    },
    menu=(
        MenuEntry(161, "Make a journey", "travel", (ASK_TIME,), when=lambda game: not game.fight),
    ),
    talk=talk.TRAVEL_TALK,
)
def travel(words: Words, host: Host) -> Plan:
    """Make a journey, and have it told day by day. Each day has a roll on the table, whatever falls
    due, and a night's rest. Each PC uses one of the thing a day, their own and then the stash's."""
    seconds, to = take_duration(words.head), words.clause("to")
    if seconds > _MAX_DAYS * DAY:
        raise Refusal(f"One journey takes at most {_MAX_DAYS} days.")
    place = None if to is None else place_called(words, host, to.name("a place"))
    if not place:
        words.refuse(["as"], "it names the place after “to”")
    if seconds < DAY:
        words.refuse(["use"], "the journey takes less than a day")
    return _change(
        words, host, Go(place, "", (), seconds, _take_ration(words), _take_table(words, host))
    )


def _take_ration(words: Words) -> str:
    if (run := words.clause("use")) is None:
        return ""
    typed = run.name("a thing")
    piles = (piles_meant(words, each, typed.text) for each in (None, *words.game.party))
    by_key = {pile.key: pile.name for own in piles for pile in own.values()}
    if exact := by_key.get(pile_key(typed.text)):
        return exact
    if len(by_key) == 1:
        return next(iter(by_key.values()))
    if by_key:
        raise ambiguous(typed.text, list(by_key.values()), typed.at)
    raise Refusal(f"Nobody in the party has any “{shortened(typed.text)}”.", typed.at)


def _take_table(words: Words, host: Host) -> Encounters | None:
    if (run := words.clause("table")) is None:
        return None
    table = random_table_called(host, run.name("a table"))
    rows = (
        (it.start, it.stop - 1, table.row_for(it.start) or "")
        for row in table.rows
        for it in row.ranges
        if it
    )
    return Encounters(table.name, table.dice, tuple(rows))


def _change(words: Words, host: Host, move: Go) -> Change:
    game, place = words.game, move.place
    along, left = (
        who.take_everyone(run, game) if (run := words.clause(it)) is not None else []
        for it in ("with", "without")
    )
    if hero := next((each for each in left if each.pc), None):
        raise Refusal(f"{hero.name} is a PC. To leave them out: away {who.handle(game, hero)}")
    staying = [
        it
        for it in game.npcs
        if it in left or not (it in along or (it.side == "ally" and it.status != "dead"))
    ]
    if not place:
        return Change(replace(move, staying=who.ids(staying)))
    known_as = place.known_as or (
        without_aside(place.name) if atlas_of(words, host).page_of(place) else place.name
    )
    if (run := words.clause("as")) is not None:
        require_plain_name(words, known_as := run.name("the players’ name for it").text)
    if place.name == game.place and not move.seconds:
        staying = left
    move = replace(move, known_as=known_as, staying=who.ids(staying))
    return Change(move, afterword=partial(_arrival, atlas_of(words, host), place))


def _arrival(atlas: Atlas, place: Subject) -> Reply:
    dossier = Dossier(atlas, place)
    lines = [*filter(None, [Span(place.text)]), *as_text(dossier.of_a_place())]
    return Reply(
        joined("\n", lines), hints=tuple(islice(_people_there(atlas, place), _MAX_OFFERED))
    )


def _people_there(atlas: Atlas, place: Subject) -> Iterator[Hint]:
    for person in (each for each in atlas.at(place.name) if each.kind == "person"):
        if not (one := atlas.character_of(person)):
            yield Hint(f"{person.name} is here.", f"add {quoted(person.name)} neutral")
        elif one.status != "dead":
            yield Hint(f"{person.name} is here.", f"add {quoted(person.name)}")
