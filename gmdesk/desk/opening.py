"""Opening a save, or starting one from an adventure or a blank table."""

from pathlib import Path
from random import Random

from gmdesk.adventure.adventure import Adventure
from gmdesk.adventure.sources import locate
from gmdesk.base.errors import Refusal
from gmdesk.base.text import listed
from gmdesk.desk.desk import Desk
from gmdesk.desk.memory_save import MemorySave
from gmdesk.desk.saves import Saves
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.moves import roster
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.dice_source import DiceSource
from gmdesk.engine.state.calendar import Calendar
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import DEFAULT, rules_named
from gmdesk.storage import SaveWriter


def new_game(adventure: Adventure | None, rules: str | None) -> Game:
    """With the adventure's party at the table."""
    if adventure is None:
        return Game(rules_named(rules or DEFAULT).name)
    if rules and adventure.rules not in (None, rules):
        raise Refusal(f"{adventure.title} is for the {adventure.rules} rules, not {rules}.")
    game = Game(
        rules_named(adventure.rules or rules or DEFAULT).name,
        adventure.source,
        adventure.title,
        title_is_public=adventure.title_is_public,
        calendar=adventure.calendar or Calendar(),
    )
    tx = Transaction(game, Campaign(), 0, DiceSource(Random()))
    for sheet in adventure.party:
        if sheet.rules == game.rules_name:
            roster.seat(tx, sheet, pc=True)
    return tx.game


def scratch_desk(
    adventure: Adventure | None = None,
    rules: str | None = None,
    seed: int | None = None,
    saves: Path | None = None,
) -> Desk:
    """A desk whose game is never saved. It has the GM's own library if it is given `saves`."""
    return Desk(MemorySave(new_game(adventure, rules)), seed, adventure, saves)


def open_desk(
    saves: Saves,
    name: str,
    *,
    adventure: str | None = None,
    rules: str | None = None,
    seed: int | None = None,
) -> Desk:
    """Creates the save if it is new. `adventure` and `rules` describe a new one."""
    if saves.exists(name):
        desk = Desk(SaveWriter(saves.path(name)), seed)
        desk.opening_warnings += _names_astray(desk.game)
        try:
            _require_same(desk, adventure, rules)
        except Refusal:
            desk.close()
            raise
        return desk
    from gmdesk.adventure.load import load

    loaded = load(locate(adventure), rules) if adventure else None
    game = new_game(loaded, rules)
    desk = Desk(
        SaveWriter.create(saves.path(name), game, loaded.cast if loaded else ()), seed, loaded
    )
    desk.opening_warnings = [str(problem) for problem in loaded.problems] if loaded else []
    return desk


def _names_astray(game: Game) -> list[str]:
    """A save of format 2 may number copies one way for the GM, and another for the players."""
    seen = (each for each in game.characters.values() if not each.hidden)
    astray = listed(
        f"{each.name} as {each.known_as}" for each in seen if each.known_as != each.name
    )
    follow = "Your names will follow theirs after the next change."
    return [f"The players know {astray}. {follow}"] if astray else []


def _require_same(desk: Desk, adventure: str | None, rules: str | None) -> None:
    game = desk.game
    if rules and rules != game.rules_name:
        raise Refusal(
            f"“{desk.name}” plays the {game.rules_name} rules. For {rules}, start a new save."
        )
    if adventure is None:
        return
    try:
        other = locate(adventure) != game.adventure
    except Refusal:
        other = True
    if other:
        desk.opening_warnings += [
            f"“{desk.name}” exists, so --adventure is not used. To change it: adventure {adventure}"
        ]
