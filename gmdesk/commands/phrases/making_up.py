"""A name and a quirk for an NPC whom the GM needs this instant."""

from itertools import chain

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.commands.host import Host
from gmdesk.commands.words import Words
from gmdesk.engine.history import events as ev
from gmdesk.statblock.spelling import LONGEST_NAME, tidy_text

_FIRST = (
    "Abner Aldith Anwen Bessa Brannoch Corin Dagny Delphine Edric Elowen Fenwick Greta Hask Idony"
    " Ivo Jessamy Kesh Lorcan Maud Merrin Nesta Odo Orla Perrin Quill Rhoswen Sabine Tobit Ulla"
    " Varro Wystan Yelena Zoltan"
)
_LAST = (
    "Ashby Barrow Coldwell Crane Dunmore Farthing Gale Hatch Ironside Kettle Larkin Marl Nettle"
    " Orrery Pike Quarrie Rook Sallow Tarn Underhill Voss Whitlock Yardley"
)
_QUIRKS = (
    *("answers a question with a question", "counts coins twice", "never meets your eye"),
    *("laughs a beat too late", "smells of cloves", "is always eating something"),
    *("whispers, even outdoors", "quotes a dead grandmother", "stands much too close"),
    *("owes money to everyone", "hums while others talk", "is proud of a new hat"),
    *("gets every name wrong", "has a cold, and blames the party", "bargains over everything"),
    *("keeps glancing at the door", "has ink to the elbows", "agrees, and then does otherwise"),
    *("is sure of having met you before", "talks to an animal in one pocket"),
)
_TRIES = 40


def make_up(words: Words, host: Host) -> tuple[str, str]:
    """From the adventure's tables of names and of quirks where it has them, or else from ours."""
    # A `fix` keeps the person, as it keeps dice that have fallen.
    for event in words.replaces.events if words.replaces else ():
        if isinstance(event, ev.Seated):
            return event.character.sheet.name, event.character.sheet.notes
    random = host.random()
    taken = {fold(each.name) for each in words.game.characters.values()}
    theirs = _rows(host, "name")
    random.shuffle(theirs)
    ours = (
        f"{random.choice(_FIRST.split())} {random.choice(_LAST.split())}" for _ in range(_TRIES)
    )
    for name in chain((each for each in theirs if len(each) <= LONGEST_NAME), ours):
        if fold(name) not in taken and not words.campaign.off_stage(name):
            quirk = random.choice(_rows(host, "quirk") or _QUIRKS)
            return name, quirk[0].upper() + quirk[1:]
    raise Refusal("The desk has run out of names. Give one: new npc Hob")


def _rows(host: Host, word: str) -> list[str]:
    from gmdesk.adventure.content.inline import plain
    from gmdesk.adventure.random_tables import random_tables

    try:
        tables = random_tables(host.adventure())
    except Refusal:
        return []
    named = [
        each
        for each in tables
        if word in (stem.removesuffix("s") for stem in fold(each.name).split())
    ]
    return [
        text for table in named for row in table.rows if (text := tidy_text(plain(row.markdown)))
    ]
