"""Rolls and asks. The players get a PC's dice, and of an NPC's roll only its total and outcome."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from gmdesk.base.spans import AnyText, Span, in_a_list, span
from gmdesk.base.text import clean_line, listed, with_figure
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Identity
from gmdesk.engine.rolls.check import Outcome
from gmdesk.engine.rolls.pool import Pool, Roll, Term
from gmdesk.engine.rolls.result import SAVE, Result, Strike, Work
from gmdesk.engine.state.ask import INITIATIVE
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.rules import Rules
from gmdesk.views.events.life import blow_for_players
from gmdesk.views.events.telling import (
    Actor,
    Fact,
    GmReader,
    Line,
    Numbers,
    PlayersReader,
    PublicRoll,
    Telling,
    name_span,
    nothing,
)
from gmdesk.views.happening import ToldRoll, skill_of
from gmdesk.views.item import Harm, Luck, Trial
from gmdesk.views.words.arithmetic import (
    arithmetic,
    band_upshot,
    fall,
    outcome_words,
    save_words,
    thrown,
    upshot,
    with_total,
)
from gmdesk.views.words.asks import ending_lines, ending_statements
from gmdesk.views.words.groups import short_name
from gmdesk.views.words.rolls import contest_text, damage_text, outcome_role, verdict
from gmdesk.views.words.statements import Statement

_SOMEONE = Identity("Someone")
_UNLABELLED = re.compile(r"[0-9dF%+\-*/(){},khlrofp!<>= ]+")
# A botch or a great success would give away how many dice an NPC has, or how large.
_PLAINLY: dict[Outcome | None, Outcome] = {"botch": "failure", "great": "success"}


def _result_for_gm(event: ev.Rolled | ev.Amended, gm: GmReader) -> list[AnyText]:
    result = event.result
    if result.purpose in ("initiative", "tie-break"):
        return []
    who, rival = (gm.name(each) if each else "" for each in (result.who, result.rival))
    if outcomes := gm.rules.roll_kind(result.purpose).outcomes:
        back = Span(outcomes[0], "good") if result.succeeded else outcomes[1]
        dice = thrown(result.roll, labels=False)
        return [span(who, f": {result.roll.pool.terms[0].label} ", back, " (", dice, ").")]
    if result.standard.automatic:
        return [span(who or "It", f" succeeds: a {result.standard.name} action needs no dice.")]
    parts: list[AnyText] = [contest_text(result, rival)]
    if work := result.work:
        parts.append(f" · {with_figure(work.task, work.progress)}/{work.threshold}")
    if result.outcome and result.outcome != "progress":
        role = outcome_role(gm.entry, result)
        parts.append(span(" ", Span(f"→ {verdict(gm.rules, result)}", role)))
    elif result.band:
        parts.append(band_upshot(result.band))
    if strike := result.strike:
        weapon = f" with {strike.weapon}" if gm.rules.names_weapons else ""
        attacks = span(who, " attacks ", rival, f"{weapon}: ", *parts)
        return [attacks, *_strike_for_gm(result, strike, gm)]
    verb = gm.rules.roll_kind(result.purpose).verb
    return [span(who, f" {verb}: " if verb else ": ", *parts) if who else span(*parts)]


def _strike_for_gm(result: Result, strike: Strike, gm: GmReader) -> list[AnyText]:
    rules, name = gm.rules, gm.name(result.rival)
    events = gm.entry.events if gm.entry.amends else ()
    instead = any(isinstance(event, ev.Struck) and event.instead_of for event in events)
    if strike.awaited:
        return [span(gm.name(result.who), f" is to roll the damage: {strike.pool}")]
    if not result.succeeded or not strike.roll:
        return [span(name, " takes no damage after all.")] if instead else []
    taken = span(rules.describe(strike.remaining), " instead" if instead else "")
    sum_ = damage_text(rules, result, strike, strike.roll)
    return [span(name, " takes ", taken, " (", sum_, ")", fall(rules, strike.status))]


def _result_figures(event: ev.Rolled | ev.Amended, gm: GmReader) -> Iterator[Fact]:
    result = event.result
    who = gm.person(result.who) if result.who else None
    if gm.rules.roll_kind(result.purpose).is_attempt and not result.standard.automatic:
        yield Trial.of(who, result)
    if (strike := result.strike) and strike.dealt:
        yield Harm(gm.person(result.rival), strike.dealt.total, strike.status, who)


def _result_for_recap(event: ev.Rolled | ev.Amended, gm: GmReader) -> Iterator[Fact]:
    result, rules = event.result, gm.rules
    kind = rules.roll_kind(result.purpose)
    if kind.is_attempt and not kind.heals and not result.standard.automatic:
        yield ToldRoll(
            Trial.of(gm.person(result.who) if result.who else None, result),
            skill_of(rules, result.roll.pool),
            result.standard.name if result.standard.name in rules.levels else "",
            gm.person(result.rival) if result.rival else None,
            attack=result.strike is not None,
            task=result.work.task if result.work else "",
            saves_against=clean_line(result.forced_by),
        )


def _result_for_players(event: ev.Rolled | ev.Amended, players: PlayersReader) -> Iterator[Fact]:
    result, kind = event.result, players.rules.roll_kind(event.result.purpose)
    actor, rival = players.seen.get(result.who), players.seen.get(result.rival)
    if result.purpose == INITIATIVE:
        # The order has no figures, but a player who rolled from their seat must hear theirs.
        if actor and result.who == players.entry.author:
            yield players.says("turn", result.who, f" rolls {result.roll.total} for Initiative.")
    # Whether someone rolls to heal, and against what, comes from their true damage.
    elif not kind.is_attempt or (kind.heals and players.believed_status(result.who)):
        return
    elif result.who and not actor:
        if result.strike and rival and not players.blind:
            yield from _in_the_open(result, _SOMEONE, rival, players)
    elif not players.blind and (rival or not result.rival):
        yield from _in_the_open(result, actor, rival, players)
    # How often someone rolls to heal depends on how the rolls went.
    elif not result.standard.automatic and not kind.heals:
        total = result.roll.total
        yield Line(
            "roll", span(name_span(actor), f" rolls {total}.") if actor else f"A roll of {total}."
        )
        yield from _counted(players, Trial(actor), total, None, None)
        yield PublicRoll(actor, total, veiled=True)


def _in_the_open(
    result: Result, actor: Identity | None, rival: Identity | None, players: PlayersReader
) -> Iterator[Fact]:
    if result.standard.automatic:
        who = name_span(actor) if actor else "It"
        yield Line("roll", span(who, " succeeds without a roll."))
        yield from [Actor(actor)] if actor else []
        yield PublicRoll(actor, None, "success")
        return
    rules, heals = players.rules, players.rules.roll_kind(result.purpose).heals
    ours = actor is None or actor.pc
    private = result.roll.pool.private or (result.opposition and result.opposition.pool.private)
    # A fixed number with a rival is from their sheet, and a roll to heal shows true damage.
    # So may the DC of a check that their own spell asks of them.
    is_theirs = rival is None or (rival.pc and result.rival != result.who)
    open_odds = ours and is_theirs and not heals and not (private and result.strike)
    roll, margin = _as_known(result, actor, rival, open_odds=open_odds)
    yield from (roll, Line("roll", _roll_line(rules, result, roll, rival)))
    luck = Luck.of(result) if open_odds and not private else None
    trial = replace(Trial.of(actor, result), outcome=roll.outcome, luck=luck)
    dealt = rules.damage_facts(result.strike.dealt) if result.strike and rival and rival.pc else {}
    yield from _counted(players, trial, result.roll.total, roll.target, margin, dealt)
    if not heals:
        yield _attempt(result, trial, roll, rival, players)
    players.paid_openly.update(result.rollers)
    if result.withstands and result.succeeded and actor and not players.believed_status(result.who):
        yield from (
            Line("healing", span(name_span(actor), " stays up.")),
            Harm.of_status(actor, "ok"),
        )
    if (work := result.work) and result.who == players.entry.author and _is_a_spell(work, players):
        state = "is cast" if work.progress >= work.threshold else "is not cast yet"
        yield Line("task", f"{clean_line(work.task)} {state}.")
    if result.strike and rival:
        yield Line("attack", "")
        if actor and result.succeeded and (rolled := result.strike.known_roll) is not None:
            yield Line("attack", span(name_span(actor), f" rolls {rolled} for damage."))
        # A fall is told with the last blow of the line, as it was seen.
        later = (each for each in players.entry.results if each.key > result.key)
        is_followed = any(each.rival == result.rival and each.hurt for each in later)
        if (
            result.succeeded
            and not result.strike.awaited
            and (result.strike.roll or not result.strike.riders)
        ):
            status = None if is_followed else result.strike.status
            yield from blow_for_players(players, result.rival, result.strike.dealt, status, actor)


def _is_a_spell(work: Work, players: PlayersReader) -> bool:
    moved = (it.task for it in players.entry.events if isinstance(it, ev.TaskAdvanced | ev.TaskSet))
    return any(each.spell and each.name == work.task for each in moved)


def _as_known(
    result: Result, actor: Identity | None, rival: Identity | None, *, open_odds: bool
) -> tuple[PublicRoll, int | None]:
    """With its margin, if the players may know that."""
    ours, attack = actor is None or actor.pc, result.strike is not None
    outcome = result.outcome if not result.work or result.outcome == "botch" else None
    outcome = outcome if ours else _PLAINLY.get(outcome, outcome)
    target = result.target if result.opposition or open_odds else None
    margin = None if target is None else result.margin
    direction = "" if target is None else result.standard.direction
    if result.standard.own_targets and not open_odds:
        # Either would give away a number from an NPC's sheet.
        margin, direction = None, ", rolling under"
    cause = _cause_of_save(result, rival)
    needed = result.needed if outcome == "failure" and margin is not None and ours else None
    # The line names a rival only as the one attacked, or beside their number.
    named = rival if attack or (target is not None and cause is None) else None
    total, band = result.roll.total, result.band
    return PublicRoll(
        actor, total, outcome, target, named, attack, ours, direction, band, cause, needed
    ), margin


def _roll_line(
    rules: type[Rules], result: Result, roll: PublicRoll, rival: Identity | None
) -> Span:
    parts: list[AnyText] = []
    cause = roll.saves_against
    if roll.who:
        attacks = span(" attacks ", name_span(rival)) if roll.attack and rival else ""
        parts += (name_span(roll.who), attacks, f" against {cause}" if cause else "", ": ")
    parts.append(_arithmetic(result.roll) if roll.shows_dice else str(roll.total))
    if roll.target is not None:
        whose = f"{rival.name}’s" if rival and not cause else result.standard.name
        against = "" if roll.attack or not whose else f" {clean_line(whose)}"
        parts += (f" vs{against} {roll.target}", roll.direction)
    if roll.band:
        parts.append(band_upshot(roll.band))
    if outcome := roll.outcome:
        words = outcome_words(rules, outcome, attack=roll.attack)
        words = words if cause is None else save_words(outcome).lower()
        parts.append(
            upshot(words if roll.needed is None else f"{words}, needed {roll.needed}", outcome)
        )
    return span(*parts)


def _attempt(
    result: Result, trial: Trial, roll: PublicRoll, rival: Identity | None, players: PlayersReader
) -> ToldRoll:
    """It says no more than the roll's line does."""
    level, task = result.standard.name, result.work.task if result.work else ""
    moved = (each.task for each in players.entry.events if isinstance(each, ev.TaskAdvanced))
    return ToldRoll(
        trial,
        skill_of(players.rules, result.roll.pool) if roll.shows_dice else "",
        level if roll.target is not None and level in players.rules.levels else "",
        rival,
        roll.attack,
        task if any(each.public and each.name == task for each in moved) else "",
        roll.saves_against or "",
        *_race(result),
    )


def _race(result: Result) -> tuple[str, bool]:
    """For a task of opposed rolls, whose name and progress are the GM's. Both totals were heard."""
    if not (result.work and result.opposition):
        return "", False
    is_a_chase = re.search("(?i)chase|pursu|flee|flight", result.work.task)
    return "chase" if is_a_chase else "long contest", result.roll.total > result.opposition.total


def _counted(
    players: PlayersReader,
    trial: Trial,
    total: int,
    target: int | None,
    margin: int | None,
    dealt: Mapping[str, int] = {},
) -> Iterator[Fact]:
    outcome = trial.band or (trial.outcome and players.rules.say(trial.outcome))
    yield trial
    yield Numbers(
        trial.who, {"total": total, "target": target, "margin": margin, "outcome": outcome, **dealt}
    )
    if trial.who:
        yield Actor(trial.who)


def _cause_of_save(result: Result, rival: Identity | None) -> str | None:
    """What an NPC's action is called is on their sheet, and so is the GM's."""
    if result.purpose != SAVE or result.rival == result.who:
        return None
    if rival and rival.pc and result.forced_by:
        return f"{rival.name}’s {clean_line(result.forced_by)}"
    return rival.name if rival else ""


def _arithmetic(roll: Roll) -> AnyText:
    """With only the labels that are the players' own. A term with one inside shows as its value."""
    terms = tuple(
        Term(term.notation, clean_line(term.public_label), term.sign) for term in roll.pool.terms
    )
    names = " + ".join(term.label for term in terms if term.label and not term.notation.isdigit())
    if not roll.shown or roll.pool.private:
        return with_total(names, roll.total) if names else str(roll.total)
    shown = tuple(
        clean_line(shown) if _UNLABELLED.fullmatch(term.notation) else str(value * term.sign)
        for term, shown, value in zip(terms, roll.shown, roll.values, strict=True)
    )
    return arithmetic(replace(roll, pool=Pool(terms), shown=shown), labels=bool(names))


def _asked(event: ev.Asked, gm: GmReader) -> Span:
    names = in_a_list([gm.name(who) for who in event.ask.waiting])
    return span("Asked ", names, f" for {event.ask.title}.")


def _asked_in_short(event: ev.Asked, gm: GmReader, game: Game | None) -> list[Statement]:
    asked = (short_name(gm.entry, who) for who in event.ask.waiting)
    return [Statement(f"Asked for {event.ask.title}", tuple(asked))]


TELLINGS: tuple[Telling[Any], ...] = (
    *(
        Telling[ev.Rolled | ev.Amended](
            each,
            "",
            gm=_result_for_gm,
            players=_result_for_players,
            figures=_result_figures,
            recap=_result_for_recap,
        )
        for each in (ev.Rolled, ev.Amended)
    ),
    # A phone shows the ask as it stands.
    Telling(ev.Asked, "ask", gm=_asked, players=nothing, short=_asked_in_short),
    Telling(
        ev.AskAnswered,
        "",
        gm=lambda it, gm: Span(f"Waiting for {listed(it.waiting)}.", "dim"),
        players=nothing,
        short=lambda it, gm, game: [Statement(Span(f"{len(it.waiting)} to answer", "dim"))],
    ),
    Telling(
        ev.AskEnded,
        "ask",
        gm=lambda it, gm: ending_lines(gm.rules, it),
        players=nothing,
        short=lambda it, gm, game: ending_statements(it, gm.entry.number),
    ),
)
