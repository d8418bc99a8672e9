"""What someone could add to the roll that was just made, or do about it, and when a lair acts."""

from collections.abc import Iterator, Sequence

from gmdesk.base.text import counted, fold, listed
from gmdesk.base.values import replace
from gmdesk.commands.phrases.who import handle
from gmdesk.commands.plan import Hint
from gmdesk.commands.system import commands_of
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.rolls.result import SAVE, Result
from gmdesk.engine.sheets.steps import Effect, EffectStep, every_step
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Fight, Game
from gmdesk.systems.fifth.fights.attacking import attacks_allowed
from gmdesk.systems.fifth.fights.worth import xp_of
from gmdesk.systems.fifth.powers.books import spell_named
from gmdesk.systems.fifth.powers.building import markers, steps_in
from gmdesk.systems.fifth.powers.casting import figures_of, spell_list
from gmdesk.systems.fifth.powers.features import usable
from gmdesk.systems.fifth.powers.power import Power
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.powers.standing import is_among
from gmdesk.systems.fifth.rolls import d20
from gmdesk.systems.fifth.rolls.rewording import reworded
from gmdesk.systems.fifth.sheet import SheetAction, Trait, sheet_of
from gmdesk.systems.fifth.words import LAIR_INITIATIVE, PACT_SLOTS, slots_of


def to_answer(entry: Entry, game: Game) -> Iterator[Hint]:
    if not entry.move or "after" not in commands_of(game).at(entry.line, 0)[0].clauses:
        return
    people = game.characters
    for result in (each for each in entry.results if each.who in people):
        roller, rival = people[result.who], people.get(result.rival)
        if result.strike and result.succeeded and rival:
            yield from _added_to_a_hit(entry, game, roller)
            if rival.status == "ok" or _has_just_fallen(entry, rival):
                yield from _against_a_hit(entry, game, rival, result)
        elif result.outcome == "failure" and result.purpose in ("check", "attack", SAVE):
            yield from _after_a_failure(entry, game, roller, result)
    for event in entry.events:
        if (
            isinstance(event, ev.Acted)
            and event.told == "casts"
            and entry.move.get("level")
            and event.who in people
        ):
            yield from _against_a_spell(entry, game, people[event.who])
    for who in dict.fromkeys(
        each.who for each in entry.results if each.strike and each.who in people
    ):
        yield from _attacks_left(game, people[who])


def _has_just_fallen(entry: Entry, character: Character) -> bool:
    changes = (it for it in entry.events if isinstance(it, ev.HealthChanged))
    return any(it.who == character.id and it.was.survival.fall == "ok" for it in changes)


def _powers(entry: Entry, game: Game, character: Character) -> Iterator[tuple[Power, str]]:
    """Those that the line does not have, each with its own line."""
    weapons = [each.strike.weapon for each in entry.results if each.strike]
    for power, verb in answers_of(character, game.rules.setting("edition"), weapons):
        if not _is_in(entry, power):
            yield power, f"{verb} {handle(game, character)} {power.name.lower()}"


def answers_of(
    character: Character, edition: str, weapons: Sequence[str]
) -> Iterator[tuple[Power, str]]:
    """The powers that follow a roll and that they could pay for now, each with its command."""
    found = [(timed(each), "use") for each in usable(character).values()]
    taken = {fold(power.name) for power, _ in found}
    edition = sheet_of(character).edition_of_spells(edition)
    known = (spell_named(it, edition) for it in spells_known(character) if fold(it) not in taken)
    for power, verb in (*found, *((each, "cast") for each in known if each)):
        is_armed = not power.weapons or any(is_among(each, power.weapons) for each in weapons)
        if follows_a_roll(power) and is_armed and can_pay(character, power):
            yield power, verb


def spells_known(character: Character) -> list[str]:
    sheet = sheet_of(character)
    return list(dict.fromkeys([*sheet.likely_spells, *(it.name for it in spell_list(sheet))]))


def follows_a_roll(power: Power) -> bool:
    return bool(power["on hit"] or power.is_an_answer or "after a miss" in power.flags)


def _is_in(entry: Entry, power: Power) -> bool:
    used = (each.action for each in entry.events if isinstance(each, ev.Acted) and each.told)
    return power.name in used or power.name.lower() in fold(entry.line).partition(" using ")[2]


def timed(entry: Trait | SheetAction) -> Power:
    is_reaction = isinstance(entry, SheetAction) and entry.timing == "reaction"
    return replace(power_of(entry), time="reaction") if is_reaction else power_of(entry)


def can_pay(character: Character, power: Power) -> bool:
    if any(character.effects_named(it.effect.name) for it in markers(power)):
        return False
    if power.time == "reaction" and character.disabled_by:
        return False
    counter = (power.spends or (power.name,))[0]
    sheet = sheet_of(character)
    known = next((it for it in spell_list(sheet) if fold(it.name) == fold(power.name)), None)
    is_spent = known and (own := character.own_counter(known.counter)) and not own.held
    if known and not (is_spent and sheet.classes):
        counter = known.counter or ("slot" if known.takes_a_slot else "")
    elif power.level:
        counter = "slot"
    names = [counter]
    if counter == "slot":
        names = [PACT_SLOTS, *map(slots_of, range(power.level or 1, 10))]
    held = [own.held for name in names if (own := character.own_counter(name))]
    return any(held) or not (held or counter == "slot")


def _added_to_a_hit(entry: Entry, game: Game, attacker: Character) -> Iterator[Hint]:
    weapons = {each.strike.weapon for each in entry.results if each.strike and each.succeeded}
    others = {each.name for each in sheet_of(attacker).actions if each.to_hit is not None} - weapons
    for power, line in _powers(entry, game, attacker):
        if (
            power["on hit"]
            and power.name not in others
            and len({each.who for each in entry.results if each.strike}) == 1
        ):
            yield Hint(f"Add {power.name}?", line)


def lent(character: Character, power: Power) -> Iterator[Effect]:
    figures = figures_of(sheet_of(character))
    steps = steps_in(power, "does", figures) + steps_in(power, "self", figures)
    return (each.effect for each in every_step(steps) if isinstance(each, EffectStep))


def most_added(effect: Effect, *terms: str) -> float:
    own = (
        Term(it.dice or str(abs(it.amount)))
        for it in effect.modifiers
        if it.term in terms and it.amount > 0
    )
    return Pool(tuple(own)).bounds()[1]


def _against_a_hit(entry: Entry, game: Game, target: Character, result: Result) -> Iterator[Hint]:
    for power, line in _powers(entry, game, target):
        effects = list(lent(target, power)) if power.is_an_answer else []
        if result.outcome != "great" and any(
            most_added(it, d20.ARMOR_CLASS) > (result.margin or 0) for it in effects
        ):
            yield Hint(f"{power.name} would turn that hit on {target.name} into a miss.", line)
        elif result.hurt and any(map(softens, effects)):
            yield Hint(f"{power.name} would soften that hit on {target.name}.", line)
        elif not effects and strikes_back(power):
            yield Hint(
                f"{target.name} may strike back.",
                f"{line} {handle(game, game.characters[result.who])}",
            )


def softens(effect: Effect) -> bool:
    return "halves hits" in effect.rules or any(
        it.term == d20.DAMAGE_TAKEN for it in effect.modifiers
    )


def strikes_back(power: Power) -> bool:
    does = power["does"]
    return (
        bool(power.level) and power.time == "reaction" and "save " in does and "counter" not in does
    )


def _kinds_of(result: Result) -> tuple[str, ...]:
    """What a modifier may land on, to count for that roll."""
    label = result.roll.pool.terms[0].label if result.roll.pool.terms else ""
    kind = d20.ATTACKS if result.strike else d20.ALL_SAVES if label in d20.SAVES else d20.ALL_CHECKS
    return kind, d20.EVERY_D20, label


def could_lift(effect: Effect, result: Result, short: int) -> bool:
    kinds = _kinds_of(result)
    gives_advantage = any(it.term in kinds and it.amount > 0 for it in effect.advantages)
    return most_added(effect, *kinds) >= short or "perfect" in effect.rules or gives_advantage


def _after_a_failure(entry: Entry, game: Game, roller: Character, result: Result) -> Iterator[Hint]:
    short = -(result.margin or 0)
    for power, line in _powers(entry, game, roller):
        effects = lent(roller, power) if power.is_an_answer and power.is_for_self else ()
        if result.strike and "after a miss" in power.flags:
            yield Hint(
                f"Add {power.name}?", f"{line} {handle(game, game.characters[result.rival])}"
            )
        elif any(could_lift(each, result, short) for each in effects):
            yield Hint(f"{power.name} could still make that for {roller.name}.", line)
    for ally in game.present if d20.ALL_SAVES in _kinds_of(result) else ():
        if (
            ally.with_the_party == roller.with_the_party
            and ally.id != roller.id
            and not ally.helpless
        ):
            yield from _aura(entry, game, ally, roller, short)


def _aura(
    entry: Entry, game: Game, owner: Character, roller: Character, short: int
) -> Iterator[Hint]:
    for name, trait in usable(owner).items():
        power = power_of(trait)
        effects = list(lent(owner, power)) if power["always"] and power["does"] else []
        if any(
            most_added(it, d20.ALL_SAVES) >= short and not roller.effects_named(it.name)
            for it in effects
        ):
            use = f"use {handle(game, owner)} {name.lower()} {handle(game, roller)}".replace(
                '"', ""
            )
            line = reworded(
                entry.line,
                commands_of(game).at(entry.line, 0)[0],
                "after",
                f'"{use}"',
                after_old=True,
            )
            yield Hint(
                f"Within {owner.name}’s {name}, {roller.name} makes that save.",
                f"fix {entry.number} {line}",
            )


def _against_a_spell(entry: Entry, game: Game, caster: Character) -> Iterator[Hint]:
    for other in game.present:
        if (
            other.with_the_party != caster.with_the_party
            and other.status == "ok"
            and not caster.hidden
        ):
            for power, line in _powers(entry, game, other):
                if "effect counter" in power["does"]:
                    yield Hint(f"{other.name} may answer with {power.name}.", line)


def _attacks_left(game: Game, character: Character) -> Iterator[Hint]:
    allowed = attacks_allowed(character)
    if allowed and game.fight and character.id in game.fight.acting:
        left = allowed - game.actions_spent(character.id)
        if left > 0:
            yield Hint(f"{character.name} has {counted(left, 'more attack')}.", "attack ")
        elif left < 0:
            yield Hint(
                f"That is attack {allowed - left} of the turn, and {character.name} has {allowed}."
            )


def lair_actions(entry: Entry, game: Game, fight: Fight) -> Iterator[Hint]:
    """As the first turn below their count begins, since they lose ties."""
    below = [
        turn
        for turn in fight.turns
        if turn[0].initiative < LAIR_INITIATIVE
        and any(not game.characters[it.who].helpless for it in turn)
    ]
    first = (below or fight.turns)[0]
    if fight.active not in (each.who for each in first) or (not below and fight.round == 1):
        return
    for owner in (game.characters[who] for who in fight.order if not game.characters[who].helpless):
        if own := [each for each in sheet_of(owner).actions if each.timing == "lair action"]:
            line = (
                f"attack {handle(game, owner)} party with {commands_of(game).quoted(own[0].name)}"
            )
            names = listed((each.name for each in own), "or")
            yield Hint(
                f"At {LAIR_INITIATIVE}, {owner.name}’s lair acts: {names}.",
                line,
            )


def experience(game: Game) -> Iterator[Hint]:
    """For the foes of the fight that has just ended, if they are down."""
    latest = max((each.last_fight for each in game.characters.values()), default=0)
    fought = [each for each in game.characters.values() if each.last_fight == latest]
    heroes = [each for each in fought if each.pc and each.status != "dead"]
    xp = xp_of(each for each in fought if each.side == "foe" and each.status != "ok")
    if heroes and xp >= len(heroes):
        names = (
            "party"
            if heroes == [it for it in game.present if it.pc]
            else ",".join(handle(game, it) for it in heroes)
        )
        yield Hint(
            f"The fallen are worth {xp:,} XP, or {xp // len(heroes):,} each.",
            f"xp {names} +{xp // len(heroes)}",
        )
