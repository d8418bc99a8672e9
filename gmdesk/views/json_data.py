"""Entries, characters and fights as plain data, under the keys that `--json` promises."""

from collections.abc import Iterable
from typing import Any

from gmdesk.engine.history import events as ev
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.rolls.result import Result
from gmdesk.engine.sheets.damage import NO_DAMAGE, Damage
from gmdesk.engine.state.ask import Answer
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import rules_named
from gmdesk.engine.state.rules import Rules

Facts = dict[str, Any]


def main_results(entry: Entry) -> list[Result]:
    """The rolls that the command was for."""
    kind = rules_named(entry.rules).roll_kind
    results = (each for each in entry.results if each.purpose != "initiative")
    return [each for each in results if not kind(each.purpose).aside]


def _result_facts(rules: type[Rules], result: Result) -> Facts:
    facts: Facts = {
        "total": None if result.standard.automatic else result.roll.total,
        "target": result.target,
        "margin": result.margin,
        "outcome": result.band or (result.outcome and rules.say(result.outcome)),
    }
    if result.work:
        facts |= {"progress": result.work.progress, "threshold": result.work.threshold}
    if (damage := _dealt(result)) is not None:
        facts |= rules.damage_facts(damage)
    return facts


def _dealt(result: Result) -> Damage | None:
    return result.strike.dealt if result.strike else result.suffered


def _amends_initiative(entry: Entry) -> bool:
    return bool(entry.amends) and not main_results(entry)


def entry_facts(entry: Entry) -> Facts:
    facts = _roll_facts(entry)
    if entry.author:
        facts["author"] = entry.author_name
    for event in entry.events:
        if isinstance(event, ev.AskEnded):
            facts["answers"] = _answer_facts(rules_named(entry.rules), event.answers)
    return facts


def _answer_facts(rules: type[Rules], answers: Iterable[Answer]) -> list[Facts]:
    return [
        {
            "who": each.name,
            "total": each.total,
            "outcome": each.band or (each.outcome and rules.say(each.outcome)),
        }
        for each in answers
    ]


def ask_facts(game: Game) -> Facts:
    if not (ask := game.ask):
        return {"ask": None}
    facts = {
        "roll": ask.title,
        "blind": ask.blind,
        "answers": _answer_facts(type(game.rules), ask.answers),
        "waiting": [game.characters[who].name for who in ask.waiting],
    }
    return {"ask": facts}


def _roll_facts(entry: Entry) -> Facts:
    rules = rules_named(entry.rules)
    results = entry.results[-1:] if _amends_initiative(entry) else main_results(entry)
    if any(result.suffered is not None for result in results):
        results = [result for result in results if result.purpose != "damage"]
    # A roll that follows from a lone attack does not make it one of several.
    alone = len(results) == 1 or bool(results and results[0].strike and not results[0].group)
    facts = _result_facts(rules, results[0]) if alone else {}
    dealt = [damage for result in results if (damage := _dealt(result)) is not None]
    if len(results) > 1 or any(result.group for result in results):
        facts["rolls"] = [
            {"who": entry.people[each.who].name if each.who else None}
            | _result_facts(rules, each)
            | ({"against": entry.people[each.rival].name} if dealt and each.rival else {})
            for each in results
        ]
    if dealt:
        return facts | rules.damage_facts(sum(dealt, NO_DAMAGE))
    for event in entry.events:
        if isinstance(event, ev.TaskSet) and event.task.clock:
            facts |= {"progress": event.task.progress, "threshold": event.task.threshold}
    hurts = [event.damage for event in entry.events if isinstance(event, ev.Hurt)]
    # A spell deals the same to each of a group.
    if hurts and all(each == hurts[0] for each in hurts):
        facts |= rules.damage_facts(hurts[0])
    return facts


def fight_facts(game: Game) -> Facts:
    fight, active = game.fight, game.active
    facts: Facts = {
        "round": fight.round if fight else None,
        "active": active.name if active else None,
        "order": [game.characters[who].name for who in fight.order] if fight else [],
    }
    if fight and (mobs := fight.mobs):
        facts["mobs"] = {mob: [game.characters[w].name for w in ids] for mob, ids in mobs.items()}
        facts["acting"] = [game.characters[who].name for who in fight.acting]
    return facts


def character_facts(game: Game, campaign: Campaign, character: Character) -> Facts:
    rules = game.rules
    return {
        "name": character.name,
        "pc": character.pc,
        "hidden": character.hidden,
        **rules.damage_facts(character.damage),
        **character.counters,
        "status": character.status,
        "action_used": game.actions_spent(character.id) > 0,
        "effects": [effect.name for effect in character.effects],
        **rules.character_facts(character),
        "wields": rules.weapon(character),
        "notes": character.sheet.notes,
        "side": character.side,
        "presence": ("away" if character.away else "here")
        if character.id in game.characters
        else "off-stage",
        "xp": character.xp,
        "items": {pile.name: pile.count for pile in campaign.things(character)},
        "counters": {each.name: each.held for each in character.own_counters},
    }
