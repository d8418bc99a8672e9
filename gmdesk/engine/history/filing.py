"""What each event changes among the campaign's records."""

import re

from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.apply import apply
from gmdesk.engine.history.campaign import (
    DONE,
    HANDOUTS,
    NOTES,
    PEOPLE,
    RENAMED,
    SESSIONS,
    THREADS,
    TICKS,
    TOLD,
    Campaign,
    known_shelf,
    place_shelf,
    subjects_shelf,
    things_shelf,
)
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.sheets.things import Pile
from gmdesk.engine.state.character import Character, family
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.records import (
    Acquaintance,
    Confidence,
    Names,
    Note,
    OffStage,
    PlayedScene,
    PlayedSession,
    RecordChange,
    Subject,
)


def file(
    campaign: Campaign, event: ev.Event, before: Game, after: Game, entry: int, tip: int
) -> None:
    """Updates the records that an event changes. `tip` is the entry that counted before
    `entry`."""
    match event:
        case ev.Removed(who):
            _file_leaving(campaign, before, before.characters[who], entry)
        case ev.Seated(character=character) | ev.Returned(character=character):
            _put_somewhere(campaign, PEOPLE, fold(character.name), None)
        case ev.Prepared(record):
            _put_somewhere(campaign, PEOPLE, fold(record.character.name), record)
        case ev.Appeared(who):
            _file_meeting(campaign, after, after.characters[who], entry)
        case ev.SheetChanged(who, name) if name != before.characters[who].name:
            campaign.put(RENAMED, who, Names((name,)))
            _file_meeting(campaign, after, after.characters[who], entry)
        case ev.SubjectChanged(subject, how):
            kept = None if how == "forgotten" else subject
            _put_somewhere(campaign, subjects_shelf(subject.kind), subject.key, kept)
        case ev.Arrived(place, known_as) if place:
            _file_known(
                campaign, fold(known_as), Acquaintance("place", known_as, after.session, entry)
            )
        case ev.ClueFound(clue):
            _put_somewhere(campaign, subjects_shelf("clue"), clue.key, clue)
            words = clue.known_as or clue.name
            _file_known(
                campaign,
                str(entry),
                Acquaintance("clue", words, after.session, entry, event.finders),
            )
        case ev.Noted(text):
            # Its words are in its key, so that a page can find it among thousands, undecoded.
            words = " ".join(dict.fromkeys(re.findall(r"\w+", fold(text))))
            campaign.put(NOTES, f"{entry} {words}", Note(text, after.here_and_now))
        case ev.Renumbered(names):
            _file_new_names(campaign, names)
        case ev.ThingsChanged(who, pile):
            holder = before.characters.get(who)
            # An empty pile is kept only where it must hide one on the sheet.
            hides = holder and any(each.key == pile.key for each in holder.sheet.gear)
            earlier = campaign.one(things_shelf(holder), pile.key, Pile)
            pile = replace(pile, since=0 if hides else earlier.since if earlier else entry)
            campaign.put(things_shelf(holder), pile.key, pile if pile.count or hides else None)
        case ev.ThreadChanged(thread):
            campaign.put(THREADS, str(thread.number), None if thread.closed else thread)
            campaign.put(DONE, str(thread.number), thread if thread.closed else None)
        case ev.Told(listeners, text):
            campaign.put(TOLD, str(entry), Confidence(listeners, text, after.here_and_now))
        case ev.HandedOut(handout):
            campaign.put(HANDOUTS, str(entry), handout)
        case ev.TakenBack(given, _, keepers):
            left = replace(campaign.handouts()[given], listeners=keepers) if keepers else None
            campaign.put(HANDOUTS, str(given), left)
        case ev.SessionBegan(number):
            campaign.put(SESSIONS, str(number), PlayedSession(tip, entry))
            _file_scene(campaign, after, entry)
        case ev.SceneBegan():
            # A scene that a session only opened in, and at once left, was not played in it.
            opened = campaign.scenes(after.session)[-1:]
            if opened and opened[0].entry == entry and not opened[0].summary:
                campaign.put(f"scenes/{after.session}", str(opened[0].number), None)
            _file_scene(campaign, after, entry)
        case ev.Summarised(session, scene) | ev.Titled(session, scene):
            campaign.put(f"scenes/{session}", str(scene.number), scene)
        case ev.AdventureChosen() if before.scene_key or before.scenes_done:
            ticks = dict.fromkeys(filter(None, (*before.scenes_done, before.scene_key)))
            campaign.put(TICKS, before.adventure, Names(tuple(ticks)))


def _file_new_names(campaign: Campaign, names: tuple[ev.NewName, ...]) -> None:
    for each in names:
        campaign.put(RENAMED, each.who, Names((each.now,)))
        if (gone := campaign.off_stage(each.was)) and gone.character.id == each.who:
            _put_somewhere(campaign, PEOPLE, fold(each.was), None)
            # With a number that is not their sheet's, they would pass for a mere copy.
            one = replace(gone.character, name=each.now, recurring=True)
            _put_somewhere(campaign, PEOPLE, fold(each.now), replace(gone, character=one))


def _file_leaving(campaign: Campaign, game: Game, character: Character, entry: int) -> None:
    if not game.is_kept(character):
        for key in campaign.keys(things_shelf(character)):
            campaign.put(things_shelf(character), key, None)
        return
    # An effect that is timed in rounds waits on a queue that will be gone when they are back.
    effects = tuple(each for each in character.effects if not each.ends)
    left = replace(character, effects=effects, blow=None)
    _put_somewhere(
        campaign, PEOPLE, fold(character.name), OffStage(left, game.here_and_now, entry, game.place)
    )


def _put_somewhere(
    campaign: Campaign, shelf: str, key: str, record: OffStage | Subject | None
) -> None:
    """Keeps up the list of what is at each place."""
    if isinstance(was := campaign.get(shelf, key), OffStage | Subject) and was.place:
        campaign.put(place_shelf(was.place), f"{shelf}:{key}", None)
    if record and record.place:
        campaign.put(place_shelf(record.place), f"{shelf}:{key}", Names(()))
    campaign.put(shelf, key, record)


def _file_meeting(campaign: Campaign, game: Game, character: Character, entry: int) -> None:
    """Of a person on view, and not of one copy among several."""
    name = character.known_as
    if name and not (character.pc or character.hidden) and family(name) == name:
        _file_known(campaign, character.id, Acquaintance("person", name, game.session, entry))


def _file_known(campaign: Campaign, key: str, known: Acquaintance) -> None:
    if earlier := campaign.one(known_shelf(known.kind), key, Acquaintance):
        known = replace(known, session=earlier.session, since=earlier.since)
    campaign.put(known_shelf(known.kind), key, known)


def _file_scene(campaign: Campaign, game: Game, entry: int) -> None:
    scene = PlayedScene(
        game.scene_number, game.scene, entry, public_title=game.scene * game.scene_is_public
    )
    campaign.put(f"scenes/{game.session}", str(scene.number), scene)


def filed_by(entry: Entry, game: Game, campaign: Campaign) -> tuple[RecordChange, ...]:
    """What an entry's events change in the campaign, when they happen after `game`."""
    draft = campaign.draft()
    for event in entry.events:
        before, game = game, apply(game, event)
        file(draft, event, before, game, entry.number, entry.before.tip)
    return draft.changes()
