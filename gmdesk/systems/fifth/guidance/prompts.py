"""What the GM may want next: a save that is due, a trait to play, or a legendary action."""

import re
from collections.abc import Iterator

from gmdesk.base.text import counted, fold, listed, shortened
from gmdesk.commands.phrases.who import handle
from gmdesk.commands.plan import Hint
from gmdesk.commands.prompts import victims
from gmdesk.commands.system import commands_of
from gmdesk.engine.actions.plan import why_unpaid
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.sheets.steps import Effect
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Fight, Game
from gmdesk.statblock.spelling import titled
from gmdesk.systems.fifth import actions, hit_points
from gmdesk.systems.fifth.conditions import concentration_of
from gmdesk.systems.fifth.fights.steps import as_action
from gmdesk.systems.fifth.guidance import offers
from gmdesk.systems.fifth.powers.building import GOES_ON
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.powers.standing import facing, is_among, ruled
from gmdesk.systems.fifth.sheet import Trait, sheet_of
from gmdesk.systems.fifth.sheet_view import trait_text
from gmdesk.systems.fifth.words import CONCENTRATING, LEGENDARY_ACTIONS

_AS_A_TURN_BEGINS = ("berserk", "reckless", "barbed hide", "fire aura")
_AT_A_FALL = ("misty escape", "elemental demise", "rejuvenation", "relentless rage")
_OWN_TURN = re.compile(r"start of (?:each of )?(?:its|his|her|their|the \w+['’]s) turn")
_POTIONS = {"greater": "4d4+4", "superior": "8d4+8", "supreme": "10d4+20", "": "2d4+2"}
_MAX_LETTERS = 150


def prompts(entry: Entry, game: Game) -> list[Hint]:
    # A second reaction may follow the first, so a line that was fixed is looked at as it now is.
    hints = [*offers.to_answer(entry.revisions[0] if entry.revisions else entry, game)]
    hints += [
        hint for character in victims(entry, game) for hint in _after_blows(entry, game, character)
    ]
    hints += _after_rolls(entry, game)
    hints += _healing_to_follow(entry, game)
    began = any(isinstance(event, ev.TurnBegan) for event in entry.events)
    acted = {e.who for e in entry.events if isinstance(e, ev.ActionSpent) and not e.last}
    for character in map(game.characters.__getitem__, game.fight.acting if game.fight else ()):
        if began:
            hints += _as_turn_begins(game, character)
        # The save comes as the turn ends, which for the helpless is at once.
        if (began and character.helpless) or character.id in acted:
            hints += _escapes(game, character)
    if began and game.fight and entry.move.get("type") == "PassTurn":
        hints += _legendary(entry, game, game.fight)
    if began and game.fight:
        hints += offers.lair_actions(entry, game, game.fight)
    for event in entry.events:
        if isinstance(event, ev.FightEnded):
            hints += [hint for character in game.present for hint in _death_save(game, character)]
            hints += offers.experience(game)
    if entry.move.get("type") in ("ShortRest", "SpendHitDice"):
        hints += _hit_dice(game)
    return hints


def healing_of(thing: str) -> str:
    """A potion's dice. Empty for anything else."""
    is_one = "potion" in (name := fold(thing)) and "healing" in name
    return next(dice for kind, dice in _POTIONS.items() if kind in name) if is_one else ""


def _healing_to_follow(entry: Entry, game: Game) -> Iterator[Hint]:
    """`use` only spends a potion or a Second Wind, so its healing is offered."""
    for event in entry.events:
        if isinstance(event, ev.ThingsChanged) and event.reason == "used":
            holder, name = event.holder, fold(event.pile.name)
        elif isinstance(event, ev.OwnCounterChanged) and event.change < 0:
            holder, name = event.holder, fold(event.counter.name)
        else:
            continue
        one = game.characters.get(holder)
        if one and (dice := healing_of(name)):
            yield Hint("It heals whoever drinks it.", f"heal {handle(game, one)} {dice}")
        elif one and name == "second wind" and not sheet_of(one).classes:
            yield Hint("It heals. Add their fighter level.", f"heal {handle(game, one)} 1d10+")


def _traits(character: Character, names: tuple[str, ...]) -> list[Trait]:
    return [
        t for t in sheet_of(character).traits if fold(t.name).partition("(")[0].strip() in names
    ]


def _reminder(character: Character, trait: Trait) -> str:
    text = shortened(trait_text(trait), _MAX_LETTERS)
    return f"{character.name} has {trait.name}{': ' if text else '.'}{text}"


def _after_blows(entry: Entry, game: Game, character: Character) -> Iterator[Hint]:
    blows = [
        e.damage
        for e in entry.events
        if isinstance(e, ev.Hurt | ev.Struck) and e.who == character.id
    ]
    targets = [str(hit_points.concentration_dc(each)) for each in blows if each]
    veil = "" if entry.visibility == "public" else " secret"
    held, kept = concentration_of(character), ruled(facing(character), "keeps")
    if (
        targets
        and character.status == "ok"
        and held
        and not any(is_among(held.name, it) for _, it in kept)
    ):
        yield Hint(
            f"DC {listed(targets)} for {character.name} to keep concentrating.",
            f"roll {handle(game, character)} concentration vs {' '.join(targets)}{veil}",
        )
    if targets and character.status == "ok":
        for effect in (each for each in character.effects if each.escape and each.escape.when_hurt):
            yield Hint(
                f"Being hurt gives {character.name} a save against being {effect.name}.",
                _roll_against(game, character, effect),
            )
    if targets and character.status != "ok":
        for trait in _traits(character, _AT_A_FALL):
            line = f"spare {handle(game, character)}" if "misty" in fold(trait.name) else ""
            yield Hint(_reminder(character, trait), line)
        for trait in (
            each for each in sheet_of(character).traits if "on death" in power_of(each).flags
        ):
            line = f"use {handle(game, character)} {trait.name.lower()} "
            yield Hint(f"{character.name}’s {trait.name}: name whom it catches.", line)


def _roll_against(game: Game, character: Character, effect: Effect) -> str:
    veil = "" if effect.public else " secret"
    return f"roll {handle(game, character)} {commands_of(game).quoted(effect.name)}{veil}"


def _after_rolls(entry: Entry, game: Game) -> Iterator[Hint]:
    """A save that was typed as a plain one ends nothing by itself."""
    for result in entry.results:
        if not (character := game.characters.get(result.who)):
            continue
        label = result.roll.pool.terms[0].label if result.roll.pool.terms else ""
        if result.purpose == "death save":
            yield from _escapes(game, character)
        elif result.purpose == "repeated save":
            # Only those after the one just rolled, or a failure would be offered again.
            yield from _escapes(game, character, after=entry.move.get("effect", ""))
        elif (
            result.purpose == "check"
            and label == "Medicine"
            and result.succeeded
            and character.status == "ok"
        ):
            for patient in (each for each in game.present if each.status == "dying"):
                yield Hint(
                    f"That may stabilize {patient.name}.", f"stabilize {handle(game, patient)}"
                )
        elif result.purpose == "check" and result.outcome:
            ended = [
                each
                for each in character.effects
                if each.escape and result.succeeded
                if (f"{each.escape.roll} save", each.escape.target) == (label, result.target)
            ]
            if label == "Constitution save" and not result.succeeded and character.blow:
                ended += filter(None, [concentration_of(character)])
            for effect in ended:
                line = f"clear {handle(game, character)} {commands_of(game).quoted(effect.name)}"
                yield Hint(f"Is {character.name} no longer {effect.name}?", line)


def _as_turn_begins(game: Game, character: Character) -> Iterator[Hint]:
    yield from _death_save(game, character)
    named = _traits(character, _AS_A_TURN_BEGINS)
    for trait in sheet_of(character).traits:
        power = power_of(trait)
        is_played = "regenerates" in power["always"]
        if not is_played and (trait in named or _OWN_TURN.search(fold(trait.text))):
            line = f"use {handle(game, character)} {trait.name.lower()} " * bool(power["does"])
            yield Hint(_reminder(character, trait), line)
    for effect in character.effects if not character.helpless else ():
        if GOES_ON in effect.rules:
            name = effect.name.removeprefix(f"{CONCENTRATING} on ")
            verb = "use" if effect.level is None else "cast"
            yield Hint(
                f"{titled(name)} may be used again.", f"{verb} {handle(game, character)} {name} "
            )
        elif effect.name == "grappled" or (effect.escape and effect.escape.is_check):
            yield Hint(
                f"{character.name} may try to break free.", f"escape {handle(game, character)}"
            )


def _death_save(game: Game, character: Character) -> Iterator[Hint]:
    if "dying" in (character.status, character.known_status):
        veil = "" if character.known_status == "dying" else " secret"
        yield Hint(
            f"{character.name} makes a death save.", f"roll {handle(game, character)} death{veil}"
        )


def _escapes(game: Game, character: Character, after: str = "") -> Iterator[Hint]:
    """One for each save, however many effects it would end."""
    if character.status == "dead":
        return
    saves: dict[object, list[str]] = {}
    for effect in character.effects:
        if effect.holds_a_turn:
            saves.setdefault(effect.escape, []).append(effect.name)
    rolled = next((n for n, names in enumerate(saves.values(), 1) if after in names), 0)
    for names in list(saves.values())[rolled:]:
        effect = next(each for each in character.effects if each.name == names[0])
        assert effect.escape
        yield Hint(
            f"As the turn ends, {effect.escape.roll} DC {effect.escape.target}"
            f" frees {character.name}"
            f" from being {listed(names)}.",
            _roll_against(game, character, effect),
        )


def _legendary(entry: Entry, game: Game, fight: Fight) -> Iterator[Hint]:
    """At the end of someone else's turn."""
    fighters = [game.characters[who] for who in fight.order]
    # The dying have turns, and anyone may fall on their own.
    skipped = {event.who for event in entry.events if isinstance(event, ev.TurnSkipped)}
    able = [who for who in fight.order if who not in skipped]
    before = [who for who in fight.gone if who in able and who not in fight.acting] or able
    just_gone = [place.who for who in before[-1:] for place in fight.turn_of(who)]
    for character in fighters:
        held = next(
            (each.held for each in character.own_counters if each.name == LEGENDARY_ACTIONS), 0
        )
        if not held or character.helpless or character.id in (*fight.acting, *just_gone):
            continue
        options = {
            name: action
            for name, action in actions.by_name(sheet_of(character)).items()
            if action.timing == "legendary action"
            and not why_unpaid(character, as_action(sheet_of(character), action))
            and not character.effects_named(f"{action.name} spent")
        }
        costed = [a.name if a.cost == 1 else f"{a.name} ({a.cost})" for a in options.values()]
        choice = f": {listed(costed, 'or')}" if options else ""
        foes = [
            e for e in fighters if e.status == "ok" and e.with_the_party != character.with_the_party
        ]
        line = f"use {handle(game, character)} {commands_of(game).quoted(LEGENDARY_ACTIONS)}"
        if options and foes:
            target = min(foes, key=lambda each: each.id not in just_gone)
            first = commands_of(game).quoted(next(iter(options)))
            line = f"attack {handle(game, character)} {handle(game, target)} with {first}"
        yield Hint(f"{character.name} has {counted(held, 'legendary action')}{choice}.", line)


def _hit_dice(game: Game) -> Iterator[Hint]:
    for character in game.present:
        held = hit_points.hit_dice_left(character)
        if (
            character.pc
            and held
            and character.status in ("ok", "stable")
            and hit_points.is_hurt(character)
        ):
            life = f"{hit_points.left(character)} of {hit_points.maximum(character)}"
            dice = "1 Hit Die" if held == 1 else f"{held} Hit Dice"
            yield Hint(
                f"{character.name} is at {life}, with {dice}.",
                f"roll {handle(game, character)} hit dice",
            )
