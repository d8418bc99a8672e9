"""Writing about the world, and finding its clues."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed, shortened
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import before_any_aside, take_prose
from gmdesk.commands.phrases.subjects import atlas_of, clue_called, place_called, take_subject
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Token, Words
from gmdesk.engine.moves.world import ChangeSubject, FindClue
from gmdesk.engine.state.records import Subject


def _take_any(words: Words, host: Host) -> Subject:
    """A clue goes by some of its words, after `clue`."""
    if words.head.tokens[1:] and words.head.take_word("clue"):
        return clue_called(words, host, words.head.name("some of its words").text)
    return take_subject(words, host, words.head)


@Command(
    "The world",
    "describe SUBJECT: TEXT",
    ("new place Saltmere", "describe saltmere: A marsh town, afraid of its reeve"),
    takes=(Slot.SUBJECT,),
    takes_a_remark=True,
)
def describe(words: Words, host: Host) -> Plan:
    """Write what heads the page of a person, a place, a faction or a thing, in place of what did.
    It is yours alone, and `-` rubs it out. To add to the page, use `note`."""
    subject = _take_any(words, host)
    if not (words.remark and words.remark.text):
        raise words.head.missing("the text, after a colon")
    text = "" if words.remark.text == "-" else words.remark.text
    was = f"It was: {subject.text}" if subject.text else ""
    return Change(ChangeSubject("described", replace(subject, text=text)), remark=was)


@Command(
    "The world",
    "put SUBJECT at PLACE | put clue WORDS at PLACE",
    ("new place Saltmere", "new faction The Grey Hand", "put grey hand at saltmere"),
    takes=(Slot.SUBJECT,),
    clauses={"at": (Slot.PLACE,)},
)
def put(words: Words, host: Host) -> Plan:
    """Say where someone who is off stage is now, or where a faction, a thing or a clue is to be
    found. `nowhere` is no place."""
    subject, run = _take_any(words, host), words.clause("at")
    if run is None:
        raise words.head.missing("the place, after “at”")
    place = "" if run.take_word("nowhere") else place_called(words, host, run.name("a place")).name
    if (one := atlas_of(words, host).character_of(subject)) and one.id in words.game.characters:
        raise Refusal(f"{one.name} is with the party. First: remove {who.handle(words.game, one)}")
    if subject.kind == "place" and subject.name == place:
        raise Refusal("A place cannot be in itself.")
    return Change(ChangeSubject("moved", replace(subject, place=place)))


@Command(
    "The world",
    "forget SUBJECT | forget clue WORDS",
    ("new place Saltmeer", "forget saltmeer"),
    takes=(Slot.SUBJECT,),
)
def forget(words: Words, host: Host) -> Plan:
    """Drop a place, a faction, a clue or a thing's page that you made at the desk. The notes that
    name it stay in the log."""
    subject, atlas = _take_any(words, host), atlas_of(words, host)
    name = shortened(subject.name, 60)
    if page := atlas.page_of(subject):
        raise Refusal(f"{name} is in {page.file.name}, which play never changes.")
    if subject.kind == "person" or not words.campaign.subject(subject.kind, subject.name):
        raise Refusal(f"{name} has no page to drop. People stay, and a thing goes with take.")
    if subject.met or subject.figures:
        raise Refusal(f"The party knows of {name}, so it stays.")
    if subject.kind == "place" and (there := [each.name for each in atlas.at(subject.name)]):
        raise Refusal(f"First put these somewhere else: {shortened(listed(there), 200)}")
    return Change(ChangeSubject("forgotten", subject))


@Command(
    "The world",
    "found WORDS [by WHO] [: TEXT]",
    ("new clue The well was dug from below", "found well by mira", "found well"),
    takes=(Slot.CLUE,),
    clauses={"by": (Slot.PLAYER,)},
    takes_a_remark=True,
    menu=(MenuEntry(151, "Tick a clue", "found", (Question("Which clue?"),)),),
)
def found(words: Words, host: Host) -> Plan:
    """Tick a clue, by some of its words. Its finders then read it in their journals and recaps, and
    with no finder everyone does. What follows a colon is what they read in its place."""
    run = words.clause("by")
    if run and not (
        run.tokens[0].word == "party"
        or who.candidates(words.game, run.tokens[0].text.split(",")[0])
    ):
        words.give_back("by")
        run = None
    clue = clue_called(words, host, words.head.name("some words of a clue").text)
    finders = (
        () if run is None or run.take_word("party") else who.ids(who.take_everyone(run, words.game))
    )
    said = ""
    if words.remark:
        said = take_prose(
            words, words.head.of([Token(words.remark.text, words.remark.at)]), "what they read"
        )
    elif not clue.known_as and atlas_of(words, host).page_of(clue):
        # A page's clue was written for the GM, who may have ended it with an aside.
        said = before_any_aside(clue.name)
    warnings = (f"The players read only: {said}",) * (
        not words.remark and said not in ("", clue.name)
    )
    return Change(FindClue(clue, finders, said * (said != clue.name)), warnings=warnings)
