"""What the GM may want next. A prompt only offers: it never blocks, and never acts."""

from gmdesk.commands.plan import Hint
from gmdesk.commands.system import system_of
from gmdesk.engine import events as ev
from gmdesk.engine.character import Character
from gmdesk.engine.entry import Entry
from gmdesk.engine.game import Game


def prompts(entry: Entry, game: Game) -> list[Hint]:
    """The most urgent first."""
    hints = system_of(game).prompts(entry, game)
    foes = [one for one in game.npcs if game.fighting(one.id)]
    if victims(entry, game) and foes and all(one.status != "ok" for one in foes):
        hints.append(Hint("Every foe is down.", "fight end"))
    return list(dict.fromkeys(hints))


def victims(entry: Entry, game: Game) -> list[Character]:
    """Those whose latest blow the entry dealt or changed."""
    blows = (each for each in entry.events if isinstance(each, ev.Hurt | ev.Struck | ev.Absorbed))
    return [game.characters[who] for who in dict.fromkeys(each.who for each in blows)]
