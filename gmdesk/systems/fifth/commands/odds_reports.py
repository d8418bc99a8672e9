"""The odds of an action, in words and as data."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from gmdesk.base.errors import Refusal
from gmdesk.base.text import counted, listed, with_figure
from gmdesk.base.values import replace
from gmdesk.dice import Effort, TooCostly
from gmdesk.engine.actions.combat import combat_of
from gmdesk.engine.actions.odds import (
    Outlook,
    anyone_falls,
    check_of,
    odds_by_target,
    with_effects_used_up,
)
from gmdesk.engine.actions.plan import PlannedRoll
from gmdesk.engine.moves.checks import Attempt
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.odds import check_odds
from gmdesk.engine.sheets.steps import (
    Action,
    IfStep,
    RemindStep,
    SaveStep,
    SelfStep,
    SpendStep,
    Steps,
)
from gmdesk.engine.state.character import Character, family
from gmdesk.engine.state.game import Game
from gmdesk.systems.fifth.fights.attacking import SaveOrSuffer, TakeAction
from gmdesk.systems.fifth.fights.using import UsePower
from gmdesk.views.gm.odds import OddsReport, chances_text, exact_facts
from gmdesk.views.words.arithmetic import percent


def of_action(
    game: Game, move: TakeAction | UsePower, effort: Effort, detailed: bool
) -> OddsReport:
    planned = [_decided(game, each) for each in move.plan(game).rolls(game)]
    if not (rolls := list(with_effects_used_up(game, planned))):
        raise Refusal("That rolls no dice, so it has no odds.")
    if len(rolls) == 1 and (found := _only_save(game, rolls[0])):
        save, savers = found
        check_for = combat_of(game).check_for_save
        attempts = [Attempt(who, check_for(game.characters[who], save)) for who in savers]
        return _of_saves(game, attempts, save, effort, rolls[0].doer)
    attacks = [(each, check_of(game, each)) for each in rolls if each.action.attack]
    try:
        return _of_rolls(game, rolls, attacks, effort, detailed)
    except TooCostly:
        if detailed or not attacks:
            raise
    # The sums of the damage are what is costly. The chances to hit never are.
    quick = Effort(Effort.QUICK)
    hits = [check_odds(check, quick).success for check in {check for _, check in attacks}]
    return OddsReport(counted(len(attacks), "attack"), f"hit {_span(hits)} · odds has the rest", {})


def _for(game: Game, doer: Character, who: str, steps: Steps) -> Steps:
    """With the tests that come before any roll decided."""
    if not steps or not isinstance(first := steps[0], IfStep):
        is_aside = steps and isinstance(steps[0], RemindStep | SpendStep | SelfStep)
        return steps[:1] + _for(game, doer, who, steps[1:]) if is_aside else steps
    return _for(
        game, doer, who, combat_of(game).branch(doer, game.characters[who], first) + steps[1:]
    )


def _decided(game: Game, roll: PlannedRoll) -> PlannedRoll:
    if len(roll.targets) != 1:
        return roll
    return replace(
        roll,
        action=replace(
            roll.action, steps=_for(game, roll.doer, roll.targets[0], roll.action.steps)
        ),
    )


def _only_save(game: Game, roll: PlannedRoll) -> tuple[SaveStep, list[str]] | None:
    """The one save that is all there is to it, and those who make it."""
    saves: dict[str, SaveStep] = {}
    for who in roll.targets:
        steps = _for(game, roll.doer, who, roll.action.steps)
        if own := [each for each in steps if Action("", (each,)).has_odds]:
            if own[1:] or not isinstance(own[0], SaveStep):
                return None
            saves[who] = own[0]
    first = next(iter(saves.values()), None)
    return (first, list(saves)) if first and all(it == first for it in saves.values()) else None


def _of_rolls(
    game: Game,
    planned: Sequence[PlannedRoll],
    attacks: Sequence[tuple[PlannedRoll, Check]],
    effort: Effort,
    detailed: bool,
) -> OddsReport:
    found = odds_by_target(game, planned, effort)
    names = [game.characters[who].name for who in found]
    hit = _any([each.hit for each in found.values()])
    critical = _any([each.great for each in found.values()])
    knockout = _any([each.knockout for each in found.values()])
    mean = sum((each.mean for each in found.values()), Fraction())
    facts = exact_facts(success=hit, critical=critical, knockout=knockout, damage=mean)
    standing = all(game.characters[who].status == "ok" for who in found)
    outlook = _outlook(mean, knockout if standing else None, len(found))
    if len(planned) == len(attacks) == 1:
        ((roll, check),) = attacks
        subject = f"{roll.action.name} {check.pool.notation} vs AC {check.target}{check.pool.aside}"
        chances = chances_text({"hit": hit, "critical": critical})
        return OddsReport(subject, f"{chances} · {outlook}", facts)
    rolls, details, hits = [], [], []
    for roll, check in attacks:
        who, target = roll.doer.name, game.characters[roll.targets[0]].name
        hits.append(check_odds(check, effort).success)
        rolls.append({"who": who, "against": target} | exact_facts(success=hits[-1]))
        told = f"{who}’s {roll.action.name} on {target}"
        details.append(f"{told}: hit {percent(hits[-1])}{check.pool.aside}")
    if len(found) > 1:
        details.append("The mean is for the attacks as they are first shared out.")
    whom = listed(names) if len(names) < 3 else counted(len(names), "target")
    what = counted(len(hits), "attack") if hits else planned[0].action.name
    return OddsReport(
        f"{what} on {whom}",
        f"hit {_span(hits)} · {outlook}" if hits else outlook,
        facts | {"rolls": rolls},
        tuple(details) if detailed else (),
    )


def of_trap(game: Game, move: SaveOrSuffer, effort: Effort, detailed: bool) -> OddsReport:
    return _of_saves(game, move.check.attempts(game), move.step, effort)


def _of_saves(
    game: Game,
    attempts: Sequence[Attempt],
    save: SaveStep,
    effort: Effort,
    doer: Character | None = None,
) -> OddsReport:
    saves: list[tuple[Character, Fraction]] = []
    combat, rolls, details, mean = combat_of(game), [], [], Fraction()
    for attempt in attempts:
        character = game.characters[attempt.who]
        success = check_odds(attempt.check, effort).success
        found = Outlook(combat, character, effort).suffer_save(doer, save, attempt.check).odds()
        damage, falls = found.mean, found.knockout
        saves.append((character, success))
        mean += damage
        figures = exact_facts(success=success, critical=Fraction(), knockout=falls, damage=damage)
        rolls.append({"who": character.name} | figures)
        outlook = _outlook(damage, falls if character.status == "ok" else None, 1)
        chances = f"saves {percent(success)}" + (f" · {outlook}" if save.damage or damage else "")
        details.append(f"{character.name}: {chances}{attempt.check.pool.aside}")
    if len(attempts) == 1:
        return OddsReport(str(attempts[0].check), chances, figures)
    standing = [(character, chance) for character, chance in saves if character.status == "ok"]
    knockout = anyone_falls(combat, doer, save, standing, effort)
    each = (with_figure(_short(character), percent(chance)) for character, chance in saves)
    span = _span([chance for _, chance in saves])
    chances = " · ".join(each) if len(saves) < 3 or not save.damage else f"saves {span}"
    return OddsReport(
        f"{' or '.join(save.rolls)} {'check' if save.is_check else 'save'} vs DC {save.target}",
        f"{chances} · {_outlook(mean, knockout, len(saves))}" if save.damage else chances,
        exact_facts(knockout=knockout, damage=mean) | {"rolls": rolls},
        tuple(details),
    )


def _span(chances: Sequence[Fraction]) -> str:
    return "–".join(dict.fromkeys(map(percent, (min(chances), max(chances)))))


def _short(character: Character) -> str:
    return (
        character.name.split()[0]
        if character.pc and family(character.name) == character.name
        else character.name
    )


def _any(chances: Sequence[Fraction]) -> Fraction:
    return 1 - prod((1 - chance for chance in chances), start=Fraction(1))


def _outlook(mean: Fraction, knockout: Fraction | None, targets: int) -> str:
    damage = f"mean {float(mean):.1f} damage"
    if not knockout:
        return damage
    return f"{damage} · {'someone drops' if targets > 1 else 'drops'} {percent(knockout)}"
