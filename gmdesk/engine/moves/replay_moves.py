"""Playing a past command again, on a game that `fix` has made different.

It keeps its people, its dice and the turn that it gave. Where it cannot, it is refused.
"""

from collections import defaultdict
from random import Random

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.history.filing import filed_by
from gmdesk.engine.history.log import replay
from gmdesk.engine.moves.move import restored
from gmdesk.engine.moves.whole import play_whole
from gmdesk.engine.playing.transaction import NotSeated, Precedent, Transaction
from gmdesk.engine.rolls.dice_source import DiceSource
from gmdesk.engine.state.game import Game

SESSION_OVER = "The session would have ended by then."


def precedent_of(entry: Entry) -> Precedent:
    seated: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for event in entry.events:
        if isinstance(event, ev.Seated):
            seated[event.family] += (event.who,)
    aims: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for result in entry.results:
        if result.strike:
            aims[result.who] += (result.rival,)
    targets = entry.move.get("targets", [entry.move["target"]] if "target" in entry.move else ())
    return Precedent(dict(seated), targets=tuple(targets), aims=dict(aims))


def with_hiding(precedent: Precedent, entry: Entry) -> Precedent:
    arrivals = (event.who for event in entry.events if isinstance(event, ev.Seated | ev.Returned))
    return replace(
        precedent,
        seated_hidden=any(not entry.people[who].known_as for who in arrivals),
        hid=tuple(event.who for event in entry.events if isinstance(event, ev.Hid)),
    )


def transaction_again(entry: Entry, game: Game, campaign: Campaign, random: Random) -> Transaction:
    dice = DiceSource(random, earlier=entry.throws, force=entry.forced, binding=True)
    visibility = "public" if entry.inherits_secrecy else entry.visibility
    tx = Transaction(game, campaign, entry.number, dice, visibility, force=entry.forced)
    tx.author, tx.request, tx.awaits_damage = entry.author, entry.request, entry.awaits_damage
    turns = [event.who for event in entry.events if isinstance(event, ev.TurnBegan)]
    turn = (turns[-1], entry.round) if turns else None
    tx.precedent = replace(precedent_of(entry), turn=turn, replaying=True)
    return tx


def play(tx: Transaction, entry: Entry) -> Entry:
    """For an entry that has a move."""
    try:
        move = restored(entry.move, tx.game.rules)
        if move.begins_session and not tx.game.in_session:
            raise Refusal(SESSION_OVER)
        play_whole(move, tx, entry.before.tip)
    except NotSeated as refusal:
        if person := entry.people.get(refusal.who):
            raise Refusal(f"{person.name} would not be at the table.") from refusal
        raise
    return tx.finish(entry.line, entry.label, entry.move, entry.before, entry.time)


def repeat(entry: Entry, was: Game, game: Game, campaign: Campaign) -> tuple[Entry, Game]:
    """For an entry with no move, whose events can only happen again as they did after `was`.

    A note or a scene depends on nothing. A roll of format 1 depends on all that it touched.
    """
    if not game.in_session:
        raise Refusal(SESSION_OVER)
    if _touched(entry, was) != _touched(entry, game):
        raise Refusal(
            "An older gmdesk played it, and kept too little to play it again."
            " Put things right with hurt, heal or set."
        )
    after = replay(game, entry)
    if len({fold(each.name) for each in after.characters.values()}) < len(after.characters):
        raise Refusal("Two characters would have the same name.")
    round_, filed = after.round or game.round, filed_by(entry, game, campaign)
    return replace(entry, scene=after.scene, round=round_, filed=filed), after


def _touched(entry: Entry, game: Game) -> list[object]:
    touched: list[object] = [game.characters.get(who) for who in entry.people]
    if entry.people:
        touched += [game.house, [game.actions_spent(who) for who in entry.people]]
    if entry.amends:
        touched.append([each for each in game.open_rolls if each.entry == entry.amends])
    for event in entry.events:
        if isinstance(event, ev.QueueEvent | ev.FightBegan | ev.FightEnded | ev.EffectBegan):
            touched.append(game.fight and replace(game.fight, actions={}))
        if isinstance(event, ev.TurnBegan | ev.FightEnded):
            touched.append(
                {
                    who: character.effects
                    for who, character in game.characters.items()
                    if character.effects
                }
            )
        elif isinstance(event, ev.TaskSet | ev.TaskAdvanced | ev.TaskDropped):
            touched.append(game.tasks)
        elif isinstance(event, ev.TimePassed | ev.UsedToday):
            touched.append(game.clock)
        elif isinstance(event, ev.Seated):
            touched.append((game.copies.get(event.family), game.copies_seen.get(event.family)))
    return touched
