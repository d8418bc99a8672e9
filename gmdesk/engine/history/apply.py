"""`apply(game, event)`: the only way that a game changes. It holds no rules."""

from collections.abc import Iterable
from typing import assert_never

from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.engine.history import apply_character, open_blows
from gmdesk.engine.history import events as ev
from gmdesk.engine.rolls.result import Result
from gmdesk.engine.state.calendar import DAY, MINUTE
from gmdesk.engine.state.character import Character, copy_number, family
from gmdesk.engine.state.game import Fight, Game
from gmdesk.engine.state.installed import rules_named


def apply_all(game: Game, events: Iterable[ev.Event]) -> Game:
    for event in events:
        game = apply(game, event)
    return game


def apply(game: Game, event: ev.Event) -> Game:
    """Raises KeyError for an event about a character or a fight that the game does not have."""
    if isinstance(event, ev.RecordEvent):
        return _record(game, event)
    if isinstance(event, ev.CharacterEvent):
        before = game.characters[event.who]
        return _with_mob_leader(
            _with_side_effects(_with(game, apply_character.after(before, event)), before, event)
        )
    match event:
        case ev.Seated(_, character, family, copy):
            copies = game.copies | {family: max(copy, game.copies.get(family, 0))}
            return replace(_with(game, character), copies=copies)
        case ev.Removed(who):
            return _without(game, game.characters[who])
        case ev.Returned(_, character):
            return _with(game, character)
        case ev.FightBegan(entry):
            return replace(game, fight=Fight(entry))
        case ev.FightEnded():
            return _refilled(replace(game, fight=None), "fight", "turn")
    if game.fight is None:
        raise KeyError("fight")
    fight = _queue(game.fight, event)
    if isinstance(event, ev.Joined):
        game = _with(game, replace(game.characters[event.who], last_fight=fight.began))
    if isinstance(event, ev.RoundBegan) and all(game.characters[w].hidden for w in fight.order):
        fight = replace(fight, rounds_unseen=fight.rounds_unseen + 1)
    return _with_mob_leader(replace(game, fight=fight))


def _with_mob_leader(game: Game) -> Game:
    """A mob's turn goes on when its active member falls, leaves or is hidden."""
    if not game.fight or not (sharing := game.fight.sharing):
        return game
    members = (game.characters[who] for who in sharing)
    leader = min(members, key=lambda character: (character.hidden, bool(character.helpless)))
    return replace(game, fight=replace(game.fight, active=leader.id))


def _with(game: Game, character: Character) -> Game:
    return replace(game, characters=game.characters | {character.id: character})


def _without(game: Game, character: Character) -> Game:
    characters = {who: each for who, each in game.characters.items() if who != character.id}
    # Their rolls stay, or an amendment that is meant for one of those would go to an older roll.
    after = replace(game, characters=characters)
    kin = fold(character.name)
    if not game.is_kept(character) or game.copies.get(kin, 0) > 1:
        return after
    # The campaign remembers their name from here on, so snapshots need not.
    copies, seen = (
        {k: n for k, n in each.items() if k != kin} for each in (game.copies, game.copies_seen)
    )
    return replace(after, copies=copies, copies_seen=seen)


def _refilled(game: Game, *periods: str) -> Game:
    characters = {
        who: apply_character.with_refills(character, *periods)
        for who, character in game.characters.items()
        if character.own_counters or character.known_state
    }
    own = apply_character.refilled(game.own_counters, *periods)
    return replace(game, characters=game.characters | characters, own_counters=own)


def _with_own_counter(game: Game, event: ev.OwnCounterChanged) -> Game:
    if event.holder:
        return _with(game, apply_character.after(game.characters[event.holder], event))
    return replace(game, own_counters=apply_character.counters_after(game.own_counters, event))


def _moved_on(game: Game) -> Game:
    """The moment has passed: no roll can be amended any more, and no blow absorbed."""
    tasks = {name: task for name, task in game.tasks.items() if not task.spell}
    characters = {who: replace(one, blow=None) for who, one in game.characters.items()}
    return replace(game, open_rolls=(), characters=characters, tasks=tasks)


def _record(game: Game, event: ev.RecordEvent) -> Game:
    match event:
        case ev.Rolled(result):
            rules = rules_named(game.rules_name)
            if game.fight and rules.roll_kind(result.purpose).against_death:
                rolled = (*game.fight.rolled_against_death, result.who)
                game = replace(game, fight=replace(game.fight, rolled_against_death=rolled))
            if rules.roll_kind(result.purpose).aside:
                return game
            return replace(game, open_rolls=_still_open((*game.open_rolls, result)))
        case ev.Amended(result):
            rolls = tuple(result if each.key == result.key else each for each in game.open_rolls)
            return replace(game, open_rolls=rolls, ask=game.ask and game.ask.amended(result))
        case ev.Asked(ask):
            counts = {who: game.times_asked.get(who, 0) + 1 for who in ask.waiting}
            return replace(game, ask=ask, times_asked=game.times_asked | counts)
        case ev.AskAnswered(done, answers):
            if not (was := game.ask):
                raise KeyError("ask")
            waiting = {who: each for who, each in was.waiting.items() if who not in done}
            return replace(game, ask=replace(was, waiting=waiting, answers=was.answers + answers))
        case ev.AskEnded():
            return replace(game, ask=None)
        case ev.SessionBegan(number):
            return replace(game, session=number, in_session=True)
        case ev.SessionEnded():
            game = _refilled(_moved_on(game), "session")
            return replace(game, in_session=False, aloud="", ask=None)
        case ev.SceneBegan(title, key, public):
            played = dict.fromkeys((*game.scenes_done, game.scene_key))
            kept = tuple(each for each in played if each and each != key)
            game = _refilled(_moved_on(game), "scene")
            game = replace(game, scene_number=game.scene_number + 1, ask=None)
            return replace(
                game, scene=title, scene_key=key, scenes_done=kept, aloud="", scene_is_public=public
            )
        case ev.ReadAloud(text):
            return replace(game, aloud=text)
        case ev.RuleSet(rule, value):
            return replace(game, house=game.house | {rule: value})
        case ev.AdventureChosen(source, title, public, calendar, done, coins):
            fresh = replace(
                _moved_on(game), scene="", scene_key="", scenes_done=done, aloud="", ask=None
            )
            return replace(
                fresh,
                adventure=source,
                title=title,
                title_is_public=public,
                calendar=calendar,
                coins=coins,
            )
        case ev.TimePassed(seconds, clock):
            if clock // DAY > game.clock // DAY:
                game = _refilled(game, "day")
            # The few seconds of a fight leave its last blow open.
            return replace(_moved_on(game) if seconds >= MINUTE else game, clock=clock)
        case ev.ReminderSet(reminder):
            reminders = sorted((*game.reminders, reminder), key=lambda each: each.due)
            return replace(game, reminders=tuple(reminders))
        case ev.ReminderEnded(reminder):
            return replace(game, reminders=tuple(r for r in game.reminders if r != reminder))
        case ev.OwnCounterChanged():
            return _with_own_counter(game, event)
        case ev.TaskSet(task) | ev.TaskAdvanced(task):
            touched = replace(task, scene_number=game.scene_number)
            return replace(game, tasks=game.tasks | {task.name: touched})
        case ev.TaskDropped(name):
            return replace(game, tasks={k: task for k, task in game.tasks.items() if k != name})
        case ev.Renumbered(names):
            return _renumbered(game, names)
        case ev.Arrived(place, known_as):
            return replace(game, place=place, place_known_as=known_as)
        case ev.Fixed():
            return event.game
        case ev.Noted() | ev.Acted() | ev.TableRead() | ev.Undone() | ev.Redone():
            return game
        case ev.ThingsChanged() | ev.ThreadChanged() | ev.Told() | ev.Summarised():
            return game  # These change only the campaign.
        case ev.HandedOut() | ev.TakenBack():
            return game  # So do these.
        case ev.Titled() | ev.SubjectChanged() | ev.Prepared() | ev.ClueFound():
            return game  # And these.
        case ev.DayTravelled() | ev.Traded():
            return game
        case _:
            assert_never(event)


def _renumbered(game: Game, names: tuple[ev.NewName, ...]) -> Game:
    characters, copies = dict(game.characters), dict(game.copies)
    for each in names:
        if each.who in characters:
            characters[each.who] = replace(characters[each.who], name=each.now)
        kin = fold(family(each.now))
        copies[kin] = max(copies.get(kin, 0), copy_number(each.now))
    return replace(game, characters=characters, copies=copies)


def _still_open(results: tuple[Result, ...]) -> tuple[Result, ...]:
    kept: list[Result] = []
    latest: dict[str, int] = {}
    later_attack = False
    for result in reversed(results):
        fresh = [who for who in result.rollers if who not in latest]
        # While a rival can amend their roll, all that it stood against must be judged again.
        opposed = result.group and result.rival and latest.get(result.rival) == result.entry
        if fresh or opposed or (result.strike and not later_attack):
            kept.append(result)
        for who in fresh:
            latest[who] = result.entry
        later_attack |= result.strike is not None
    return tuple(reversed(kept))


def _with_side_effects(game: Game, before: Character, event: ev.CharacterEvent) -> Game:
    """What an event about one character changes in the rest of the game."""
    if isinstance(event, ev.Appeared) and event.copy:
        return replace(game, copies_seen=game.copies_seen | {event.family: event.copy})
    return replace(game, open_rolls=open_blows.after(game.open_rolls, event, before))


def _queue(fight: Fight, event: ev.QueueEvent) -> Fight:
    match event:
        case ev.TurnBegan(who, settled, others):
            sharing = (who, *others) if others else ()
            fight = _having_gone(fight, (who, *others))
            return replace(fight, active=who, sharing=sharing, settled=settled)
        case ev.TurnSkipped(who):
            return _having_gone(fight, (who,))
        case ev.TurnDelayed():
            return replace(fight, active="", sharing=(), waiting=(*fight.waiting, *fight.acting))
        case ev.ActionSpent(who, last=True):
            return replace(fight, finished=(*fight.finished, who))
        case ev.ActionSpent(who):
            return replace(fight, actions=fight.actions | {who: fight.actions.get(who, 0) + 1})
        case ev.EffectActed(who, name, _, when):
            return replace(fight, affected=(*fight.affected, (who, name, when)))
        case ev.RoundBegan(number):
            fight = replace(fight, rolled_against_death=(), finished=(), affected=())
            return replace(
                fight, round=number, active="", gone=(), actions={}, sharing=(), waiting=()
            )
        case ev.RoundReopened():
            return replace(fight, active="", gone=(), settled=False, sharing=(), waiting=())
        case ev.Ordered(places):
            return replace(fight, places=places)
        case ev.Left(who):
            places = tuple(place for place in fight.places if place.who != who)
            sharing = tuple(each for each in fight.sharing if each != who)
            active = "" if fight.active == who else fight.active
            return replace(fight, places=places, active=active, sharing=sharing)
        case ev.Joined() | ev.MobChanged():
            return fight
        case _:
            assert_never(event)


def _having_gone(fight: Fight, fighters: tuple[str, ...]) -> Fight:
    gone = (*fight.gone, *(who for who in fighters if who not in fight.gone))
    return replace(fight, gone=gone, waiting=tuple(w for w in fight.waiting if w not in fighters))
