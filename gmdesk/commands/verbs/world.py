"""Writing about the world, and finding its clues."""

from contextlib import suppress

from gmdesk.adventure.adventure import SubjectPage
from gmdesk.base.errors import Refusal, Suggestion
from gmdesk.base.text import listed, shortened
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import before_any_aside, labelled, plain_opening, take_prose
from gmdesk.commands.phrases.subjects import atlas_of, clue_called, place_called
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk.world import FOUND_TALK
from gmdesk.commands.words import Token, Words
from gmdesk.engine.moves.world import ChangeSubject, FindClue
from gmdesk.engine.state.records import Subject


def _take_any(words: Words, host: Host) -> Subject:
    """A clue goes by some of its words, which `clue` before them tells from a name."""
    if words.head.tokens[1:] and words.head.take_word("clue"):
        return clue_called(words, host, words.head.name("some of its words").text)
    typed, atlas = words.head.name("a name"), atlas_of(words, host)
    try:
        return atlas.find(typed.text, at=typed.at)
    except Refusal:
        if not atlas.meant(typed.text):
            with suppress(Refusal):
                return clue_called(words, host, typed.text)
        raise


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
    ("new clue The cellar was dug from below", "found cellar by mira", "found cellar"),
    takes=(Slot.CLUE,),
    clauses={"by": (Slot.PLAYER,)},
    takes_a_remark=True,
    menu=(MenuEntry(151, "Tick a clue", "found", (Question("Which clue?"),)),),
    talk=FOUND_TALK,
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
    typed = words.head.name("some words of a clue").text
    clue = clue_called(words, host, typed)
    finders = (
        () if run is None or run.take_word("party") else who.ids(who.take_everyone(run, words.game))
    )
    if words.remark:
        remark = words.head.of([Token(words.remark.text, words.remark.at)])
        return Change(FindClue(clue, finders, take_prose(words, remark, "what they read")))
    said = _wording(words, clue, atlas_of(words, host).page_of(clue))
    warnings = (f"The players read only: {said}",) * (said != clue.name)
    return Change(FindClue(clue, finders, said * (said != clue.name)), warnings=warnings)


def _wording(words: Words, clue: Subject, page: SubjectPage | None) -> str:
    """The GM chooses if there is any doubt: a page's clue was written for their own eyes, and an
    earlier finder's words may be private."""
    own = before_any_aside(clue.name) if page else clue.name
    plain = plain_opening(min(own, page.before_link or own, key=len)) if page else own
    if plain == own and clue.known_as in ("", own):
        return own
    line = words.line.partition(" #")[0].rstrip()
    choices = {"They read:": plain, "As it was found before:": clue.known_as, "All of it:": own}
    by_text = {text: lead for lead, text in reversed(choices.items()) if text}
    raise Refusal(
        f"What do the players read of “{shortened(clue.name, 60)}”? Put that after a colon.",
        suggestions=[
            Suggestion(lead, labelled(f"{line}: {text}", words))
            for lead, text in choices.items()
            if by_text.get(text) == lead
        ],
    )
