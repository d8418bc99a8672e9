"""Damage, healing and effects. The players learn a PC's figures, and only an NPC's status."""

from collections.abc import Iterator
from typing import Any

from gmdesk.base.spans import AnyText, Span, span
from gmdesk.base.text import clean_line, counted
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Identity
from gmdesk.engine.sheets.damage import NO_DAMAGE, Damage, Status, Survival, in_words
from gmdesk.engine.state.game import Game
from gmdesk.views.events.telling import (
    Fact,
    GmReader,
    Line,
    PlayersReader,
    PublicBlow,
    Share,
    Telling,
    nothing,
    unsaid,
)
from gmdesk.views.item import Harm
from gmdesk.views.words import survival
from gmdesk.views.words.arithmetic import fall, upshot
from gmdesk.views.words.effects import bearing
from gmdesk.views.words.statements import Statement
from gmdesk.views.words.status import duration_text, effect_name, escape_text, life_left


def _hurt_for_gm(event: ev.Hurt, gm: GmReader) -> Span:
    return span(_takes(event, gm), fall(gm.rules, event.status) or ".")


def _takes(event: ev.Hurt, gm: GmReader) -> Span:
    how = event.workings and f" ({event.workings})"
    return gm.says(event.who, " takes ", gm.rules.describe(event.damage), how)


def _hurt_in_short(event: ev.Hurt, gm: GmReader, game: Game | None) -> list[Statement] | None:
    left = life_left(game, event.who)
    return [Statement(span(_takes(event, gm), f", {left}."))] if left else None


def _hurt_figures(event: ev.Hurt, gm: GmReader) -> Iterator[Fact]:
    by = gm.person(event.by) if event.by else None
    yield Harm(gm.person(event.who), event.damage.total, event.status, by)


def blow_for_players(
    players: PlayersReader, who: str, damage: Damage, status: Status | None, by: Identity | None
) -> Iterator[Fact]:
    """With no `status`, a later blow of the same entry tells of any fall."""
    person = players.seen[who]
    status, ending = players.status(who, status) if damage and status else ("ok", ".")
    if person.pc:
        yield players.says("damage", who, " takes ", players.rules.describe(damage), ending)
        yield PublicBlow(person, damage, status)
    # Whether a blow got through would tell of an NPC's armor.
    elif by is None or status != "ok":
        yield players.says("damage", who, " is struck", ending)
        yield PublicBlow(person, NO_DAMAGE, status)
    yield Harm(person, damage.total if person.pc else None, status, by)


def _healed_for_gm(event: ev.Healed, gm: GmReader) -> Span:
    rules = gm.rules
    left = span(rules.describe(event.left), " left") if event.left else "and is unhurt"
    healed = span(rules.describe(event.damage), ", ", left) if event.damage else "nothing"
    if rules.counts_down and event.damage:
        whole = "" if event.left else ", and is unhurt"
        healed = span(rules.describe_healing(event.damage), whole)
    ending: AnyText = upshot("back up", "success") if event.revived else "."
    if event.status != "ok":
        state = rules.say(in_words(event.status))
        ending = f" → {'alive, but' if event.revived else 'still'} {state}"
    return gm.says(event.who, " heals ", healed, ending)


def _healed_for_players(event: ev.Healed, players: PlayersReader) -> Iterator[Fact]:
    # Format 1, which kept no moves, did not record how much of it the players knew.
    who, healed, is_known = event.who, (event.seen or event).damage, bool(players.entry.move)
    if healed or not is_known:
        has_amount = is_known and players.seen[who].pc
        amount = span(" ", players.rules.describe_healing(healed)) if has_amount else ""
        yield players.says(
            "healing", who, " recovers", amount, players.status(who, event.status)[1]
        )


def _healed_in_short(event: ev.Healed, gm: GmReader, game: Game | None) -> list[Statement] | None:
    left = life_left(game, event.who)
    if event.revived or not (gm.rules.counts_down and event.damage and left):
        return None
    healed = gm.rules.describe_healing(event.damage)
    return [Statement(gm.says(event.who, " heals ", healed, f", {left}."))]


def _share_of_healing(event: ev.Healed, gm: GmReader, game: Game | None) -> Share:
    figure = span(gm.rules.describe(event.left), " left") if event.left else "unhurt"
    if event.left and gm.rules.counts_down:
        figure = life_left(game, event.who)
    return Share(event.who, "Healed", "", figure)


def _absorbed_for_gm(event: ev.Absorbed, gm: GmReader) -> Span:
    ending = fall(gm.rules, event.status) or (
        upshot("back up", "success") if event.revived else "."
    )
    return gm.says(event.who, " shrugs off ", gm.rules.describe(event.damage), ending)


def _absorbed_for_players(event: ev.Absorbed, players: PlayersReader) -> Iterator[Fact]:
    who, person, damage = event.who, players.seen[event.who], event.damage
    status, ending = players.status(who, event.status)
    known = person.pc and (players.entry.move or not players.believed_status(who))
    amount = span(" ", players.rules.describe(damage)) if known and damage else ""
    yield players.says("healing", who, " recovers", amount, ending)
    yield Harm(person, -damage.total if known else None, status)


def _health_for_gm(event: ev.HealthChanged, gm: GmReader) -> list[AnyText]:
    was, now = event.was.survival, event.now.survival
    said = list(survival.news(gm.rules, was, now, status_told=event.follows))
    if now.spared != was.spared and now.fall == "ok":
        said.append(Span(" is to be spared." if now.spared else " is not to be spared."))
    return [span(gm.name(event.who), each) for each in said]


def _health_for_players(event: ev.HealthChanged, players: PlayersReader) -> Iterator[Fact]:
    person, seen = players.seen[event.who], event.seen or event
    was, now = seen.was.survival, seen.now.survival
    if not person.pc:
        was, now = Survival(fall=was.fall), Survival(fall=now.fall)
    for each in survival.news(players.rules, was, now, status_told=event.follows):
        yield players.says("healing", event.who, each)
    yield from _new_fall(seen, person)


def _new_fall(event: ev.HealthChanged, person: Identity) -> Iterator[Fact]:
    if (status := survival.new_fall(event.was, event.now)) and (
        status == "ok" or not event.follows
    ):
        yield Harm.of_status(person, status)


def _effect_for_gm(event: ev.EffectBegan, gm: GmReader) -> Span:
    effect, lasts = event.effect, ""
    if effect.quiet:
        return Span("")
    if effect.rounds:
        lasts = f" for {counted(effect.rounds, 'round')}"
    elif event.seconds:
        lasts = f" for {duration_text(event.seconds)}"
    elif (ends := effect.ends) and ends.round > gm.entry.round:
        lasts = f" for {counted(ends.round - gm.entry.round, 'round')}"
    elif ends:
        lasts = f" until {gm.name(ends.who)}’s turn {ends.edge}s"
    source = f", from {gm.name(effect.source)}" if effect.source not in ("", event.who) else ""
    # An action that was announced has said whose it is, and that the players know.
    is_announced = any(isinstance(each, ev.Acted) and each.told for each in gm.entry.events)
    source += f" while {effect.parent}" if effect.parent else ""
    source = "" if is_announced else source
    seen = (
        ", and the players know it"
        if effect.public and gm.entry.people[event.who].known_as and not is_announced
        else ""
    )
    has = bearing(gm.rules.say(effect_name(effect)))
    return gm.says(event.who, f" {has}{lasts}{escape_text(effect)}{source}{seen}.")


def _effect_for_players(
    players: PlayersReader, who: str, name: str, *, ended: bool = False
) -> Line:
    return players.says(
        "effect", who, f" {bearing(players.rules.say(clean_line(name)), ended=ended)}."
    )


TELLINGS: tuple[Telling[Any], ...] = (
    Telling(
        ev.Hurt,
        "damage",
        gm=_hurt_for_gm,
        players=lambda it, players: blow_for_players(
            players, it.who, it.damage, it.status, players.seen.get(it.by)
        ),
        figures=_hurt_figures,
        short=_hurt_in_short,
        share=lambda it, gm, game: Share(
            it.who, "Damage", gm.rules.describe(it.damage), life_left(game, it.who)
        ),
    ),
    # Its attack's roll tells of it, to both.
    Telling(ev.Struck, "damage", gm=unsaid, players=nothing),
    Telling(
        ev.Healed,
        "healing",
        gm=_healed_for_gm,
        players=_healed_for_players,
        short=_healed_in_short,
        share=_share_of_healing,
    ),
    Telling(
        ev.Absorbed,
        "healing",
        gm=_absorbed_for_gm,
        players=_absorbed_for_players,
        figures=lambda it, gm: [Harm(gm.person(it.who), -it.damage.total, it.status)],
    ),
    Telling(
        ev.HealthChanged,
        "",
        gm=_health_for_gm,
        players=_health_for_players,
        figures=lambda it, gm: _new_fall(it, gm.person(it.who)),
    ),
    Telling(
        ev.HeldOn,
        "",
        gm=lambda it, gm: gm.says(
            it.who,
            " stays up until next hurt." if it.holds else f" is {gm.rules.say('knocked out')}.",
        ),
        players=nothing,
    ),
    Telling(ev.Rested, "", gm=unsaid, players=nothing),
    Telling(ev.UsedToday, "", gm=unsaid, players=nothing),
    Telling(
        ev.EffectBegan,
        "effect",
        gm=_effect_for_gm,
        players=lambda it, players: (
            [_effect_for_players(players, it.who, it.effect.name)] if it.effect.public else []
        ),
    ),
    Telling(
        ev.EffectActed,
        "effect",
        gm=lambda it, gm: gm.says(it.who, f" {bearing(gm.rules.say(it.name))}."),
        players=lambda it, players: (
            [_effect_for_players(players, it.who, it.name)] if it.public else []
        ),
    ),
    Telling(ev.EffectMoved, "", gm=unsaid, players=nothing),
    Telling(
        ev.EffectEnded,
        "effect",
        gm=lambda it, gm: (
            "" if it.quiet else gm.says(it.who, f" {bearing(gm.rules.say(it.name), ended=True)}.")
        ),
        players=lambda it, players: (
            [_effect_for_players(players, it.who, it.name, ended=True)] if it.public else []
        ),
    ),
)
