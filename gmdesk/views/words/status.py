"""How things stand, for the GM: characters, effects, the fight, tasks and the clock."""

from gmdesk.base.spans import AnyText, Span, joined, span
from gmdesk.base.text import counted, with_figure
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.sheets.sheet import OwnCounter
from gmdesk.engine.sheets.steps import Effect
from gmdesk.engine.state.calendar import DAY, HOUR, MINUTE
from gmdesk.engine.state.character import Character, Meeting
from gmdesk.engine.state.game import Game, Task
from gmdesk.engine.state.installed import rules_named
from gmdesk.engine.state.rules import Rules
from gmdesk.views.words.effects import effect_role
from gmdesk.views.words.survival import life_and_damage, state_of


def duration_text(seconds: int) -> str:
    units = (
        (seconds // DAY, "day"),
        (seconds % DAY // HOUR, "hour"),
        (seconds % HOUR // 60, "minute"),
    )
    return " ".join(counted(count, unit) for count, unit in units if count)


def time_left(seconds: int) -> str:
    """In its two largest units."""
    return " ".join(duration_text(max(seconds, MINUTE)).split()[:4])


_MAX_DETAILS = 30
"""A power's effect that does more than fits in this is shown by its name. Its card has the rest."""


def effect_name(effect: Effect) -> str:
    """With what it does: `blinded (Might -2)`."""
    return f"{effect.name} ({effect.details})" if effect.details else effect.name


def escape_text(effect: Effect) -> str:
    """` (Wisdom save 13 ends it)`."""
    return f" ({effect.escape.roll} {effect.escape.target} ends it)" if effect.escape else ""


def effect_text(game: Game, effect: Effect) -> str:
    """Its name, its modifiers, the time that it has left, and any roll that ends it."""
    return _timed(game, effect) + escape_text(effect)


def _timed(game: Game, effect: Effect) -> str:
    text = (
        effect_name(effect)
        if len(effect.details) <= _MAX_DETAILS or not effect.source
        else effect.name
    )
    ends, fight = effect.ends, game.fight
    if effect.rounds:
        return f"{text} for {counted(effect.rounds, 'round')}"
    if effect.until:
        return f"{text} for {time_left(effect.until - game.clock)}"
    if not ends or not fight:
        return text
    if not ends.round or ends.edge == "end":
        return f"{text} until {ends.edge} {game.characters[ends.who].name}"
    # The number is how many more times its place must come up.
    still_to_come = ends.who in fight.order and ends.who not in fight.gone
    return with_figure(text, ends.round - fight.round + still_to_come)


def conditions(game: Game, character: Character, *, on_screen: bool = False) -> list[Span]:
    """The screen marks a fall with a glyph, so that it reads without colour."""
    found = []
    if character.away or character.side in ("ally", "neutral"):
        found.append(
            Span(
                "away" if character.away else character.side,
                "good" if character.side == "ally" else "dim",
            )
        )
    if character.status != "ok":
        state = state_of(type(game.rules), character.status, character.survival)
        found.append(Span(f"✖ {state}" if on_screen else state, "dire"))
    if character.survival.temporary:
        found.append(Span(f"+{character.survival.temporary} temp", "good"))
    if character.survival.spared:
        found.append(Span("to be spared", "dim"))
    if character.holding_on and character.damage.total >= character.life.points:
        found.append(Span("holding on"))
    if character.hidden or character.has_unseen_changes:
        found.append(Span("hidden" if character.hidden else "unseen changes", "secret"))
    return found + [
        Span(effect_text(game, effect), effect_role(effect)) for effect in character.effects
    ]


def character_line(game: Game, character: Character) -> Span:
    rules = game.rules
    points, damage = life_and_damage(character)
    life = f"{points} {rules.life_word}"
    unhurt = life if character.status == "dead" else f"unhurt, {life}"
    parts: list[AnyText] = [span(rules.describe(damage), f" of {life}") if damage else unhurt]
    if rules.counts_down and damage:
        parts = [f"{max(points - damage.total, 0)} of {life}"]
    parts = parts if character.sheet.has_life else []
    for counter in rules.counters:
        if character.pc or character.count(counter.key):
            parts.append(f"{character.count(counter.key)} {counter.short}")
    if game.actions_spent(character.id):
        parts.append("acted")
    parts += conditions(game, character)
    return span(Span(character.name, "name"), ": " if parts else "", joined(", ", parts))


def fight_lines(game: Game) -> list[AnyText]:
    if not (fight := game.fight):
        return ["There is no fight."]
    lines: list[AnyText] = [f"Round {fight.round}"]
    for place in fight.places:
        lead = f"{'▶' if place.who in fight.acting else ' '} {place.initiative:>2} "
        mob = Span(f" · {place.mob}", "dim") if place.mob else ""
        lines.append(span(lead, character_line(game, game.characters[place.who]), mob))
    return lines


def task_progress(task: Task) -> str:
    each = f", {duration_text(task.seconds)} a roll" if task.seconds else ""
    return f"{task.progress}/{task.threshold}{each}"


def task_line(task: Task) -> str:
    done = (", full" if task.clock else ", done") if task.done else ""
    done += f", ticks every {duration_text(task.every)}" if task.every and not task.done else ""
    return f"{with_figure(task.name, task_progress(task))}{done}{', shown' if task.public else ''}"


def own_counter_text(counter: OwnCounter, rules: Rules | type[Rules]) -> str:
    refills = f"/{counter.full} per {counter.per}" if counter.per else ""
    if least := counter.returns_on:
        refills = f"/{counter.full}, {rules.say('back on')} {least}{'–6' if least < 6 else ''}"
    return f"{with_figure(counter.name, counter.held)}{refills}"


def holdings(campaign: Campaign, character: Character) -> list[str]:
    held = {
        "Carries": ", ".join(map(str, campaign.things(character))),
        "Counters": ", ".join(
            own_counter_text(each, rules_named(character.sheet.rules))
            + (" (private)" if each.private and character.pc else "")
            for each in character.own_counters
        ),
        "XP": f"{character.xp:,}" if character.xp else "",
    }
    return [f"{label}: {text}" for label, text in held.items() if text]


def meeting_text(meeting: Meeting) -> str:
    place = (
        f"session {meeting.session}" if meeting.session else "the start",
        meeting.scene or meeting.place,
    )
    return ", ".join(filter(None, place))


def life_left(game: Game | None, who: str) -> str:
    """`6 left`, for someone who is still up."""
    character = game.characters.get(who) if game else None
    if not character or character.status != "ok" or not character.sheet.has_life:
        return ""
    return f"{max(character.life.points - character.damage.total, 0)} left"
