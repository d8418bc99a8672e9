"""`apply(game, event)`: the only way that a game changes. It holds no rules."""

from collections.abc import Iterable
from typing import assert_never

from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.game import events as ev
from gmdesk.game.result import Result
from gmdesk.game.state import Blow, Character, Fight, Game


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
        return _bookkeep(_with(game, _character(before, event)), before, event)
    match event:
        case ev.Seated(_, character, family, copy):
            copies = game.copies | {family: max(copy, game.copies.get(family, 0))}
            return replace(_with(game, character), copies=copies)
        case ev.Removed(who):
            characters = dict(game.characters)
            del characters[who]
            rolls = tuple(each for each in game.open_rolls if who not in (each.who, each.rival))
            return replace(game, characters=characters, open_rolls=rolls)
        case ev.FightBegan(entry):
            return replace(game, fight=Fight(entry))
        case ev.FightEnded():
            return replace(game, fight=None)
    if game.fight is None:
        raise KeyError("fight")
    fight = _queue(game.fight, event)
    if isinstance(event, ev.Joined):
        game = _with(game, replace(game.characters[event.who], last_fight=fight.began))
    return replace(game, fight=fight)


def _with(game: Game, character: Character) -> Game:
    return replace(game, characters=game.characters | {character.id: character})


def _record(game: Game, event: ev.RecordEvent) -> Game:
    match event:
        case ev.Rolled(result):
            return replace(game, open_rolls=_still_open((*game.open_rolls, result)))
        case ev.Amended(result):
            rolls = tuple(result if each.key == result.key else each for each in game.open_rolls)
            return replace(game, open_rolls=rolls)
        case ev.SessionBegan(number):
            return replace(game, session=number, in_session=True)
        case ev.SessionEnded():
            return replace(game, in_session=False, aloud="")
        case ev.SceneBegan(title, key):
            done = dict.fromkeys((*game.scenes_done, game.scene_key))
            kept = tuple(each for each in done if each and each != key)
            return replace(game, scene=title, scene_key=key, scenes_done=kept, aloud="")
        case ev.ReadAloud(text):
            return replace(game, aloud=text)
        case ev.RuleSet(rule, value):
            return replace(game, house=game.house | {rule: value})
        case ev.AdventureChosen(source, title):
            fresh = replace(game, scene="", scene_key="", scenes_done=(), aloud="")
            return replace(fresh, adventure=source, title=title)
        case ev.TimePassed(_, clock):
            return replace(game, clock=clock)
        case ev.TaskSet(task) | ev.TaskAdvanced(task):
            return replace(game, tasks=game.tasks | {task.name: task})
        case ev.TaskDropped(name):
            return replace(game, tasks={k: task for k, task in game.tasks.items() if k != name})
        case ev.Fixed():
            return event.game
        case ev.Noted() | ev.TableRead() | ev.Undone() | ev.Redone():
            return game
        case _:
            assert_never(event)


def _still_open(results: tuple[Result, ...]) -> tuple[Result, ...]:
    kept: list[Result] = []
    latest: dict[str, int] = {}
    later_attack = False
    for result in reversed(results):
        if result.purpose == "tie-break":
            continue
        fresh = [who for who in result.rollers if who not in latest]
        # While a rival can boost, all that their one roll stood against must be judged again.
        opposed = result.group and result.rival and latest.get(result.rival) == result.entry
        if fresh or opposed or (result.strike and not later_attack):
            kept.append(result)
        for who in fresh:
            latest[who] = result.entry
        later_attack |= result.strike is not None
    return tuple(reversed(kept))


def _character(one: Character, event: ev.CharacterEvent) -> Character:
    match event:
        case ev.PointsChanged(held=held):
            return replace(one, plot_points=held)
        case ev.Struck(_, attack, damage, instead_of):
            # An amended blow that has been overtaken by a later hurt or heal stays closed.
            overtaken = bool(instead_of) and not (one.blow and one.blow.attack == attack)
            blow = one.blow if overtaken else Blow(damage, attack)
            return replace(one, damage=one.damage + damage - instead_of, blow=blow, rested=0)
        case ev.Hurt(_, damage):
            blow = Blow(damage) if damage else one.blow
            return replace(one, damage=one.damage + damage, blow=blow, rested=0)
        case ev.Healed(left=left):
            return replace(one, damage=left, blow=None)
        case ev.Soaked(damage=damage):
            blow = one.blow and replace(one.blow, damage=one.blow.damage - damage)
            return replace(one, damage=one.damage - damage, blow=blow)
        case ev.EffectBegan(_, effect) | ev.EffectMoved(_, effect):
            effects = {fold(each.name): each for each in (*one.effects, effect)}
            return replace(one, effects=tuple(effects.values()))
        case ev.EffectEnded(_, name):
            return replace(one, effects=tuple(each for each in one.effects if each.name != name))
        case ev.SheetChanged(_, name, known_as, sheet):
            return replace(one, name=name, known_as=known_as, sheet=sheet)
        case ev.Hid():
            return replace(one, hidden=True)
        case ev.Appeared(_, known_as):
            return replace(one, hidden=False, known_as=known_as)
        case ev.Concealed(_, appears):
            return replace(one, appears=appears)
        case ev.Wielded(_, weapon):
            return replace(one, weapon=weapon)
        case ev.Rested(_, rested):
            return replace(one, rested=rested)
        case ev.WindTaken(_, day):
            return replace(one, wind_day=day)
        case _:
            assert_never(event)


def _bookkeep(game: Game, before: Character, event: ev.CharacterEvent) -> Game:
    """What an event about one character changes in the rest of the game."""
    if isinstance(event, ev.Appeared) and event.copy:
        return replace(game, copies_seen=game.copies_seen | {event.family: event.copy})
    if isinstance(event, ev.Soaked) and before.blow:
        rolls = tuple(
            replace(each, strike=replace(each.strike, soaked=each.strike.soaked + event.points))
            if each.strike and each.key == before.blow.attack
            else each
            for each in game.open_rolls
        )
        return replace(game, open_rolls=rolls)
    return game


def _queue(fight: Fight, event: ev.QueueEvent) -> Fight:
    match event:
        case ev.TurnBegan(who, settled):
            return replace(fight, active=who, gone=(*fight.gone, who), settled=settled)
        case ev.TurnSkipped(who):
            return replace(fight, gone=(*fight.gone, who))
        case ev.ActionSpent(who):
            return replace(fight, actions=fight.actions | {who: fight.actions.get(who, 0) + 1})
        case ev.RoundBegan(number):
            return replace(fight, round=number, active="", gone=(), actions={})
        case ev.RoundReopened():
            return replace(fight, active="", gone=(), settled=False)
        case ev.Ordered(places):
            return replace(fight, places=places)
        case ev.Left(who):
            places = tuple(place for place in fight.places if place.who != who)
            return replace(fight, places=places, active="" if fight.active == who else fight.active)
        case ev.Joined():
            return fight
        case _:
            assert_never(event)
