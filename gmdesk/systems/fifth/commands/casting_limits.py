"""What would keep someone from casting now. The desk only warns, since a table may bend these."""

from collections.abc import Iterator
from itertools import islice, takewhile

from gmdesk.commands.host import Host
from gmdesk.commands.words import Words
from gmdesk.engine.moves.move import restored
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.commands.paying import Use
from gmdesk.systems.fifth.conditions import is_revised
from gmdesk.systems.fifth.fights.using import UsePower
from gmdesk.systems.fifth.sheet import sheet_of

_LINES_IN_A_TURN = 12
_BEAST_SPELLS = 18


def broken(words: Words, host: Host, caster: Character, use: Use) -> Iterator[str]:
    if words.replaces or words.has("force"):
        return
    for effect in caster.effects:
        is_a_beast = effect.form and sheet_of(caster).classes.get("druid", 0) < _BEAST_SPELLS
        if is_a_beast or effect.name == "raging":
            yield f"{caster.name} is {effect.name}, and cannot cast spells."
    fight = words.game.fight
    if not (fight and caster.id in fight.acting) or use.power.time == "reaction":
        return
    for earlier in _cast_this_turn(words, host, caster):
        if is_revised(words.game.rules):
            if earlier.action.costs and use.costs and caster.pc:
                yield f"{caster.name} has spent a slot this turn already, and the limit is one."
                return
        elif (earlier.action.timing == "minor" and use.power.level) or (
            use.power.time == "bonus action" and earlier.level
        ):
            yield f"Beside a bonus action’s spell, {caster.name} may cast only a cantrip this turn."
            return


def _cast_this_turn(words: Words, host: Host, caster: Character) -> Iterator[UsePower]:
    latest = islice(host.latest_commands(), _LINES_IN_A_TURN)
    for entry in takewhile(
        lambda it: it.move.get("type") not in ("PassTurn", "BeginFight"), latest
    ):
        stored = entry.move.get("move", entry.move)
        if stored.get("type") == UsePower.__name__ and stored["who"] == caster.id:
            move = restored(stored, words.game.rules)
            if isinstance(move, UsePower) and move.is_a_spell:
                yield move
