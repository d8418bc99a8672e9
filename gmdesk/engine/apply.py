"""`apply(game, event)`: the only way that a game changes. It holds no rules."""

from collections.abc import Iterable
from typing import assert_never

from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.engine import events as ev
from gmdesk.engine import open_blows
from gmdesk.engine.character import Blow, Character, copy_number, family
from gmdesk.engine.damage import NO_DAMAGE, Damage
from gmdesk.engine.game import MINUTE, Fight, Game
from gmdesk.engine.rolls.result import Result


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
        return _with_side_effects(_with(game, _character(before, event)), before, event)
    match event:
        case ev.Seated(_, character, family, copy):
            copies = game.copies | {family: max(copy, game.copies.get(family, 0))}
            # Names are unique, so nobody could come back under one that has been given again.
            name = fold(character.name)
            off_stage = {who: one for who, one in game.off_stage.items() if fold(one.name) != name}
            return replace(_with(game, character), copies=copies, off_stage=off_stage)
        case ev.Removed(who):
            return _without(game, game.characters[who])
        case ev.Returned(who):
            off_stage = dict(game.off_stage)
            return replace(_with(game, off_stage.pop(who)), off_stage=off_stage)
        case ev.FightBegan(entry):
            return replace(game, fight=Fight(entry))
        case ev.FightEnded():
            return replace(game, fight=None)
    if game.fight is None:
        raise KeyError("fight")
    fight = _queue(game.fight, event)
    if isinstance(event, ev.Joined):
        game = _with(game, replace(game.characters[event.who], last_fight=fight.began))
    if isinstance(event, ev.RoundBegan) and all(game.characters[w].hidden for w in fight.order):
        fight = replace(fight, rounds_unseen=fight.rounds_unseen + 1)
    return replace(game, fight=fight)


def _with(game: Game, character: Character) -> Game:
    return replace(game, characters=game.characters | {character.id: character})


def _without(game: Game, one: Character) -> Game:
    characters = {who: each for who, each in game.characters.items() if who != one.id}
    # Their rolls stay, or an amendment that is meant for one of those would go to an older roll.
    game = replace(game, characters=characters)
    if not one.pc and not _is_one_of_a_kind(game, one):
        return game
    # A timed effect waits on a place in a queue that will be gone by the time they are back.
    effects = tuple(each for each in one.effects if not each.ends)
    return replace(
        game, off_stage=game.off_stage | {one.id: replace(one, effects=effects, blow=None)}
    )


def _is_one_of_a_kind(game: Game, one: Character) -> bool:
    """They bear their sheet's own name, and no copy of it has been seated after them."""
    highest = game.copies.get(fold(family(one.name)), 0)
    return one.name == one.sheet.name and highest <= copy_number(one.name)


def _moved_on(game: Game) -> Game:
    """The moment has passed: no roll can be amended any more, and no blow absorbed."""
    characters = {who: replace(one, blow=None) for who, one in game.characters.items()}
    return replace(game, open_rolls=(), characters=characters)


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
            return replace(_moved_on(game), in_session=False, aloud="")
        case ev.SceneBegan(title, key):
            done = dict.fromkeys((*game.scenes_done, game.scene_key))
            kept = tuple(each for each in done if each and each != key)
            return replace(_moved_on(game), scene=title, scene_key=key, scenes_done=kept, aloud="")
        case ev.ReadAloud(text):
            return replace(game, aloud=text)
        case ev.RuleSet(rule, value):
            return replace(game, house=game.house | {rule: value})
        case ev.AdventureChosen(source, title, public):
            fresh = replace(_moved_on(game), scene="", scene_key="", scenes_done=(), aloud="")
            return replace(fresh, adventure=source, title=title, title_is_public=public)
        case ev.TimePassed(seconds, clock):
            # The few seconds of a fight leave its last blow open.
            return replace(_moved_on(game) if seconds >= MINUTE else game, clock=clock)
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
        # While a rival can amend their roll, all that it stood against must be judged again.
        opposed = result.group and result.rival and latest.get(result.rival) == result.entry
        if fresh or opposed or (result.strike and not later_attack):
            kept.append(result)
        for who in fresh:
            latest[who] = result.entry
        later_attack |= result.strike is not None
    return tuple(reversed(kept))


def _character(one: Character, event: ev.CharacterEvent) -> Character:
    match event:
        case ev.CounterChanged(counter=counter, held=held):
            return replace(one, counters=one.counters | {counter: held})
        case ev.Struck():
            return _struck(one, event)
        case ev.Hurt(_, damage, _, entry, visibility):
            blow = Blow(damage, None, entry, visibility) if damage else one.blow
            return replace(_damaged(one, one.damage + damage), blow=blow)
        case ev.HeldOn(_, holds):
            return replace(one, holding_on=holds)
        case ev.Healed(left=left):
            return replace(one, damage=left, blow=None)
        case ev.Absorbed(damage=damage, visibility=visibility):
            # If this was secret, so is what is left of the blow, and whatever absorbs that.
            blow = one.blow and replace(
                one.blow, damage=one.blow.damage - damage, visibility=visibility
            )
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
        case ev.UsedToday(_, what, day):
            return replace(one, used_on=one.used_on | {what: day})
        case _:
            assert_never(event)


def _struck(one: Character, event: ev.Struck) -> Character:
    after = _damaged(one, one.damage + event.damage - event.instead_of)
    if not (earlier := one.blow) or earlier.attack != event.attack:
        # An amended blow that has been overtaken by a later hurt or heal stays closed.
        if event.instead_of or not event.damage:
            return after
        earlier = Blow(
            NO_DAMAGE, event.attack, event.attack[0], "public", one.rested, one.holding_on
        )
    after = replace(after, blow=replace(earlier, damage=event.damage, visibility=event.visibility))
    if event.damage or not event.instead_of:
        return after
    return replace(after, rested=earlier.rested, holding_on=earlier.holding_on or one.holding_on)


def _damaged(one: Character, damage: Damage) -> Character:
    """Only fresh damage starts the count of rest again, or drops someone who is holding on."""
    if damage - one.damage:
        return replace(one, damage=damage, rested=0, holding_on=False)
    return replace(one, damage=damage)


def _with_side_effects(game: Game, before: Character, event: ev.CharacterEvent) -> Game:
    """What an event about one character changes in the rest of the game."""
    if isinstance(event, ev.Appeared) and event.copy:
        return replace(game, copies_seen=game.copies_seen | {event.family: event.copy})
    return replace(game, open_rolls=open_blows.after(game.open_rolls, event, before))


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
