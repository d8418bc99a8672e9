"""What the GM may want next. A prompt only offers: it never blocks, and never acts."""

from collections.abc import Iterator

from gmdesk.base.text import shortened
from gmdesk.commands.host import Host
from gmdesk.commands.phrases.who import handles
from gmdesk.commands.plan import Hint
from gmdesk.commands.system import system_of
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.moves.trade import loose_weapons
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game

ASK_HINTS = (
    Hint("Roll for those who have not answered.", "ask rest"),
    Hint("Or take the ask back.", "ask cancel"),
)


def prompts(entry: Entry, game: Game, campaign: Campaign) -> list[Hint]:
    """The most urgent first."""
    hints = system_of(game).prompts(entry, game)
    foes = [each for each in game.npcs if each.side == "foe" and game.fighting(each.id)]
    came = (
        game.characters[it.who]
        for it in entry.events
        if isinstance(it, ev.Seated | ev.Returned) and it.who in game.characters
    )
    if game.fight and (
        outside := [
            it for it in came if it.side != "neutral" and not game.fighting(it.id) and not it.hidden
        ]
    ):
        hints.append(
            Hint("They are not in the fight.", f"join {' '.join(map(handles(game), outside))}")
        )
    if victims(entry, game) and foes and all(each.status != "ok" for each in foes):
        hints.append(Hint("Every foe is down.", "fight end"))
    if any(isinstance(event, ev.FightEnded) for event in entry.events):
        hints += _loot(game, campaign)
    return list(dict.fromkeys([*hints, *_summaries(entry, campaign), *_titles(entry, campaign)]))


def _loot(game: Game, campaign: Campaign) -> Iterator[Hint]:
    foes = [each for each in game.npcs if each.side == "foe" and not each.hidden]
    fallen = [
        it
        for it in foes
        if it.status != "ok" and (campaign.things(it, 1) or loose_weapons(game, it))
    ]
    if fallen:
        names = (
            "foes"
            if all(it.status != "ok" for it in foes)
            else ",".join(map(handles(game), fallen))
        )
        yield Hint("The fallen have things to take.", f"loot {names}")


def _titles(entry: Entry, campaign: Campaign) -> Iterator[Hint]:
    """As a session ends, and after each answer, the next title that the players do not have."""
    for event in entry.events:
        if isinstance(event, ev.SessionEnded | ev.Summarised | ev.Titled):
            session = event.number if isinstance(event, ev.SessionEnded) else event.session
            first = (
                0
                if isinstance(event, ev.SessionEnded)
                else event.scene.entry + isinstance(event, ev.Titled)
            )
            private = (
                it
                for it in campaign.scenes(session)
                if it.title and not it.public_title and it.entry >= first
            )
            if scene := next(private, None):
                yield Hint(
                    f"Let the players’ recap call it {shortened(scene.title)}?",
                    f"title #{scene.entry}",
                )


def _summaries(entry: Entry, campaign: Campaign) -> Iterator[Hint]:
    """As a session ends, and after each summary, the next of its scenes that has none."""
    for event in entry.events:
        if isinstance(event, ev.Summarised) and event.place:
            continue
        if isinstance(event, ev.SessionEnded | ev.Summarised | ev.Titled):
            session = event.number if isinstance(event, ev.SessionEnded) else event.session
            scenes = campaign.scenes(session)
            # What came before the first scene is only setting up, unless it is all that there was.
            unwritten = [s for s in scenes if not s.summary and (s.title or len(scenes) == 1)]
            for scene in unwritten[:1]:
                more = f" {len(unwritten) - 1} more to go." if unwritten[1:] else ""
                what = shortened(scene.title) or "the session"
                yield Hint(f"Sum up {what} for the recap?{more}", f"summary #{scene.entry} ")


def victims(entry: Entry, game: Game) -> list[Character]:
    """Those whose latest blow the entry dealt or changed."""
    blows = (each for each in entry.events if isinstance(each, ev.Hurt | ev.Struck | ev.Absorbed))
    return [game.characters[who] for who in dict.fromkeys(each.who for each in blows)]


def awaited_damage(game: Game, host: Host, latest: Entry) -> Iterator[Hint]:
    """A player's hit deals nothing until its damage is rolled, so the GM hears of it as they move
    on."""
    awaited = {it.entry: it.who for it in game.open_rolls if it.strike and it.strike.awaited}
    for number, who in awaited.items():
        if who in game.characters and latest.author != who:
            text = f"{game.characters[who].name} has yet to roll the damage."
            yield Hint(text, f"fix {number} {host.command(number).line}")


def unrolled_damage(before: Game, after: Game) -> Iterator[str]:
    """For each hit whose player can no longer send its damage."""
    still_open = {each.key for each in after.open_rolls}
    for each in before.open_rolls:
        if each.strike and each.strike.awaited and each.key not in still_open:
            yield f"The hit of #{each.entry} never had its damage. Undo this, or give it with hurt."
