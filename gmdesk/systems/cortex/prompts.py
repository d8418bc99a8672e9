"""What the GM may want next: a soak, a boost, a dodge after all, or a raised Threshold."""

from collections.abc import Iterator

from gmdesk.commands.phrases.who import handle
from gmdesk.commands.plan import Hint
from gmdesk.commands.prompts import victims
from gmdesk.commands.system import commands_of
from gmdesk.dice import Effort
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.rolls.result import Result
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.systems.cortex.offers import with_a_defence
from gmdesk.systems.cortex.plot_points import held
from gmdesk.systems.cortex.recovery import soak_choices

_NEAR = 4
"""A miss by more than this is seldom worth the points."""


def prompts(entry: Entry, game: Game) -> list[Hint]:
    hints = [hint for one in victims(entry, game) for hint in _soak(game, one)]
    if any(result.strike and result.group for result in entry.results):
        return hints + list(_after_attacks(game, entry))
    return hints + [hint for result in entry.results for hint in _after_roll(game, entry, result)]


def _after_attacks(game: Game, entry: Entry) -> Iterator[Hint]:
    """Only the PCs' offers, and for a defence only the one that `boost` would reach."""
    last_hits = {result.rival: result for result in entry.results if result.hurt}
    for result in entry.results:
        actor, rival = game.characters[result.who], game.characters[result.rival]
        if actor.pc and result.outcome == "failure" and result.margin:
            yield from _boost(game, actor, -result.margin, "hit")
        if rival.pc and result.opposition and last_hits.get(rival.id) is result:
            yield from _boost(game, rival, (result.margin or 0) + 1, "avoid the last blow")


def _soak(game: Game, character: Character) -> Iterator[Hint]:
    if character.blow and (
        choices := soak_choices(game.rules, character, character.blow.damage, Effort())
    ):
        text = "\n".join([f"{character.name} has {held(character)} PP to soak with.", *choices])
        yield Hint(text, f"soak {handle(game, character)} ")


def _after_roll(game: Game, entry: Entry, result: Result) -> Iterator[Hint]:
    if result.work and result.outcome == "botch" and result.work.progress < result.work.threshold:
        task = commands_of(game).quoted(result.work.task)
        yield Hint("A botch may raise the Threshold.", f"task {task} raise")
    if result.margin is None or result.work:
        return
    actor, rival = game.characters.get(result.who), game.characters.get(result.rival)
    # `boost` would go to a later roll of theirs, if there has been one.
    latest = game.latest_roll(result.who)
    if actor and result.outcome in ("failure", "tie") and latest and latest.key == result.key:
        needed = (result.standard.equal != "success") - result.margin
        yield from _boost(game, actor, needed, "hit" if result.strike else "succeed")
    if rival and result.opposition and result.succeeded:
        # A defence that was called as a total is the player's own choice, and holds no faces.
        innate = result.strike and not result.standard.name and result.opposition.shown
        if innate and rival.pc and game.fighting(rival.id) and not game.actions_spent(rival.id):
            yield from _dodge(entry, rival)
        yield from _boost(game, rival, result.margin + 1, "avoid it" if result.strike else "win")


def _boost(game: Game, character: Character, needed: int, aim: str) -> Iterator[Hint]:
    if needed <= min(held(character), _NEAR):
        yield Hint(
            f"{character.name} could {aim} for {needed} PP.",
            f"boost {handle(game, character)} {needed}",
        )


def _dodge(entry: Entry, rival: Character) -> Iterator[Hint]:
    if not entry.amends:
        line = f"fix {entry.number} {with_a_defence(entry.line, 'dodge')}"
        yield Hint(f"{rival.name} could still dodge.", line)
