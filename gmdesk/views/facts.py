"""Entries, characters and fights as plain data, under the keys that `--json` promises."""

from typing import Any

from gmdesk.engine import events as ev
from gmdesk.engine.entry import Entry
from gmdesk.engine.game import Character, Game
from gmdesk.engine.rolls.result import Result

Facts = dict[str, Any]

_KINDS: dict[str, tuple[type[ev.Event], ...]] = {
    "history": (ev.Undone, ev.Redone, ev.Fixed),
    "note": (ev.Noted,),
    "scene": (ev.SceneBegan, ev.AdventureChosen),
    "aloud": (ev.ReadAloud,),
    "fight": (ev.FightBegan, ev.FightEnded, ev.Joined, ev.Left, ev.Ordered),
    "roster": (
        ev.Seated,
        ev.Removed,
        ev.Returned,
        ev.SheetChanged,
        ev.Hid,
        ev.Appeared,
        ev.Wielded,
    ),
    "turn": (ev.TurnBegan, ev.TurnSkipped, ev.ActionSpent),
    "time": (ev.TimePassed,),
    "damage": (ev.Hurt, ev.Struck),
    "healing": (ev.Healed, ev.Soaked),
    "points": (ev.PointsChanged,),
    "effect": (ev.EffectBegan, ev.EffectEnded),
    "task": (ev.TaskSet, ev.TaskAdvanced, ev.TaskDropped),
    "rule": (ev.RuleSet,),
    "session": (ev.SessionEnded, ev.SessionBegan),
}
KINDS = ("roll", "attack", *_KINDS)


def kinds_of(entry: Entry) -> list[str]:
    """Every kind that an entry is, its main one first: `roll` for anything that rolled."""
    results = entry.results
    happened = {type(event) for event in entry.events}
    kinds = ["roll"] * any(r.roll.shown or r.purpose != "initiative" for r in results)
    kinds += ["attack"] * any(result.strike for result in results)
    return kinds + [k for k, types in _KINDS.items() if not happened.isdisjoint(types)] or [
        "roster"
    ]


def main_results(entry: Entry) -> list[Result]:
    """The rolls that the command was for."""
    return [each for each in entry.results if each.purpose not in ("initiative", "tie-break")]


def actors_of(entry: Entry) -> list[str]:
    """The ids of those who rolled, or else of those it happened to."""
    rollers = [result.who for result in main_results(entry) if result.who]
    turn = [event.who for event in entry.events if isinstance(event, ev.TurnBegan)]
    others = [event.who for event in entry.events if isinstance(event, ev.Personal)]
    only_turn = "fight" not in (kinds := kinds_of(entry)) and "roster" not in kinds
    return list(dict.fromkeys(rollers or (turn if only_turn else []) or others))


def result_facts(result: Result) -> Facts:
    facts: Facts = {
        "total": None if result.standard.automatic else result.roll.total,
        "target": result.target,
        "margin": result.margin,
        "outcome": result.outcome,
    }
    if result.work:
        facts |= {"progress": result.work.progress, "threshold": result.work.threshold}
    if result.strike:
        facts |= {"stun": result.strike.dealt.stun, "wounds": result.strike.dealt.wounds}
    return facts


def _amends_initiative(entry: Entry) -> bool:
    return bool(entry.amends) and not main_results(entry)


def entry_facts(entry: Entry) -> Facts:
    results = entry.results[-1:] if _amends_initiative(entry) else main_results(entry)
    facts = result_facts(results[0]) if len(results) == 1 else {}
    if len(results) > 1 or any(result.group for result in results):
        facts["rolls"] = [
            {"who": entry.people[each.who].name if each.who else None} | result_facts(each)
            for each in results
        ]
    hurts = [event.damage for event in entry.events if isinstance(event, ev.Hurt)]
    if len(hurts) == 1:
        facts |= {"stun": hurts[0].stun, "wounds": hurts[0].wounds}
    return facts


def fight_facts(game: Game) -> Facts:
    fight, active = game.fight, game.active
    return {
        "round": fight.round if fight else None,
        "active": active.name if active else None,
        "order": [game.characters[who].name for who in fight.order] if fight else [],
    }


def character_facts(game: Game, one: Character) -> Facts:
    sheet = one.sheet
    return {
        "name": one.name,
        "pc": one.pc,
        "hidden": one.hidden,
        "life_points": one.life.points,
        "stun": one.damage.stun,
        "wounds": one.damage.wounds,
        "plot_points": one.plot_points,
        "status": one.status,
        "action_used": game.actions_spent(one.id) > 0,
        "effects": [effect.name for effect in one.effects],
        "armor": str(sheet.armor),
        "evade": sheet.evade or None,
        "attributes": sheet.attributes,
        "skills": {skill.full_name: skill.rating for skill in sheet.skills},
        "checks": sheet.checks,
        "assets": {trait.name: trait.rating or None for trait in sheet.assets},
        "complications": {trait.name: trait.rating or None for trait in sheet.complications},
        "weapons": {weapon.name: weapon.damage for weapon in sheet.weapons},
        "wields": game.rules.weapon(one.actor).name,
        "notes": sheet.notes,
    }
