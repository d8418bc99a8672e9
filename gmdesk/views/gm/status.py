"""How things stand, in plain lines."""

from gmdesk.engine.game import Character, Effect, Game, Task
from gmdesk.views.gm.entries import effect_name


def effect_text(game: Game, effect: Effect) -> str:
    """Its name, its modifiers, and the time that it has left."""
    text = effect_name(effect)
    ends, fight = effect.ends, game.fight
    if not ends or not fight:
        return text
    if not ends.round:
        return f"{text} until {ends.edge} {game.characters[ends.who].name}"
    # How many more times its place must come up.
    still_to_come = ends.who in fight.order and ends.who not in fight.gone
    return f"{text} {ends.round - fight.round + still_to_come}"


def conditions(game: Game, one: Character) -> list[str]:
    return [
        *[one.helpless] * (one.status != "ok"),
        *["holding on"] * (one.holding_on and one.damage.total >= one.life.points),
        *["hidden"] * one.hidden,
        *["unseen changes"] * bool(one.appears and not one.hidden),
        *(effect_text(game, effect) for effect in one.effects),
    ]


def character_line(game: Game, one: Character) -> str:
    rules = game.rules
    life = f"{one.life.points} {rules.life_word}"
    parts = [
        f"{rules.describe(one.damage)} of {life}" if one.damage else f"unhurt, {life}",
        *[f"{one.plot_points} PP"] * (rules.plot_points and (one.pc or one.plot_points > 0)),
        *["acted"] * bool(game.actions_spent(one.id)),
        *conditions(game, one),
    ]
    return f"{one.name}: {', '.join(parts)}"


def fight_lines(game: Game) -> list[str]:
    if not (fight := game.fight):
        return ["There is no fight."]
    return [f"Round {fight.round}"] + [
        f"{'▶' if place.who == fight.active else ' '} {place.initiative:>2}"
        f" {character_line(game, game.characters[place.who])}"
        for place in fight.places
    ]


def task_line(task: Task) -> str:
    return f"{task.name} {task.progress}/{task.threshold}{', done' if task.done else ''}"
