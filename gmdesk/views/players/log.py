"""The history as the players may read it."""

from collections.abc import Iterator, Mapping

from gmdesk.base.spans import Span, span
from gmdesk.base.text import clean_line, listed
from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine.damage import in_words
from gmdesk.engine.entry import Entry, Mark
from gmdesk.engine.game import Game
from gmdesk.engine.history import Log, Progress, commands_back, oldest_first, replay
from gmdesk.views.item import Harm, Item
from gmdesk.views.players.entries import PublicEntry
from gmdesk.views.players.table import fighters, identity, seeming_turn


def items(
    log: Log, marks: Mapping[int, Mark], progress: Progress, seat: str = ""
) -> Iterator[Item]:
    """Oldest first, and numbered without a gap. A `seat` adds what that PC alone was told."""
    # The game is played again alongside, to know who was on view in each fight. For that
    # an amendment must come at its own place, not folded into the entry that it amends.
    revised = {
        entry.number: entry for entry, _ in commands_back(log) if entry != log.entry(entry.number)
    }
    game, number = log.snapshot(0).game, 0
    scene, scenes = "", 0
    for record in oldest_first(log, progress, secrets=False):
        entry = record.entry
        if record.standing in ("undone", "rewind") or entry.revisions:
            continue
        before = game
        game = replay(game, revised.get(entry.number) or log.entry(entry.number))
        for event in entry.events:
            if isinstance(event, ev.SceneBegan):
                scenes += 1
                scene = clean_line(event.title) if event.public else f"Scene {scenes}"
            elif isinstance(event, ev.AdventureChosen):
                scene = ""
        if record.standing == "counts":
            item = _item(entry, before, game, scene, marks, seat)
        else:
            item = _correction(entry, before, game, scene)
        if item:
            number += 1
            yield replace(item, number=number)


def _item(
    entry: Entry, before: Game, after: Game, scene: str, marks: Mapping[int, Mark], seat: str
) -> Item | None:
    told = PublicEntry(entry, seat)
    if told.secret:
        return None
    were, are = {one.id for one in fighters(before)}, fighters(after)
    joined = tuple(identity(one) for one in are if one.id not in were)
    ended = bool(were and not are)
    if joined:
        names = listed(person.name for person in joined)
        verb = "joins" if len(joined) == 1 else "join"
        told.say("fight", f"{names} {verb} the fight." if were else f"A fight begins: {names}.")
        told.actors += joined
    if ended:
        told.say("fight", "The fight ends.")
    told.add_story(scene)
    if not told.lines:
        return None
    return Item(
        0,
        entry.time,
        entry.session,
        scene,
        seeming_turn(before if ended else after)[1],
        tuple(dict.fromkeys(told.kinds)),
        tuple(told.lines),
        actors=tuple(dict.fromkeys(told.actors)),
        prose=told.prose,
        facts=told.facts(),
        trials=tuple(told.trials),
        harms=tuple(told.harms),
        points=tuple(told.points),
        joined=joined,
        ends_fight=ended,
        # A star on a bare total would say that there was more to it.
        mark=Mark(starred=marks.get(entry.number, Mark()).starred and not told.veiled),
    )


def _correction(entry: Entry, before: Game, after: Game, scene: str) -> Item | None:
    """An amendment is told within the roll that it amends. But what has been told since that roll
    may have had someone fall, or stay up, whom the amendment now leaves otherwise."""
    if entry.visibility != "public" or entry.before.tip == entry.amends:
        return None
    harms = tuple(
        Harm(identity(one), None, one.appearance.status)
        for who in entry.people
        if not (one := after.characters[who]).hidden
        if one.appearance.status != before.characters[who].appearance.status
    )
    if not harms:
        return None
    states = ["up" if each.status == "ok" else in_words(each.status) for each in harms]
    lines = tuple(
        span(Span(harm.to.name, "name"), f" is {after.rules.say(state)} after all.")
        for harm, state in zip(harms, states, strict=True)
    )
    actors = tuple(harm.to for harm in harms)
    round_ = seeming_turn(after)[1]
    return Item(
        0, entry.time, entry.session, scene, round_, ("damage",), lines, actors, harms=harms
    )
