"""How a fight tends to go."""

from collections.abc import Iterator, Sequence

from gmdesk.base.text import counted, listed
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry
from gmdesk.commands.phrases.fighters import take_fighters, without_initiative
from gmdesk.commands.plan import Job, Plan, Reply
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Words
from gmdesk.engine.actions import forecast as forecasting
from gmdesk.engine.actions.combat import Combat, combat_of
from gmdesk.engine.moves.fights import gather
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.dice_source import DiceSource
from gmdesk.engine.state.character import Character, family
from gmdesk.views.json_data import Facts

_FIGURES = ("party_wins", "pc_knockout", "pc_death", "rounds", "fights", "margin")


@Command(
    "Fights",
    "forecast [WHO [xN] [mob]]…",
    ("forecast guard x2 warden",),
    takes=(Slot.CAST,),
    changes=False,
    menu=(
        MenuEntry(
            170, "Forecast the fight", "forecast", when=lambda game: game.party and game.npcs
        ),
    ),
)
def forecast(words: Words, host: Host) -> Plan:
    """Play a fight a few thousand times against the party as it stands, and say how it tends
    to go. With no names it takes the fight in hand, or everyone who is not hidden."""
    game, combat = words.game, combat_of(words.game)
    named = take_fighters(words, host)
    without_initiative(named)

    def run() -> Reply:
        random = host.random()
        # The newcomers are seated in a game that is then thrown away.
        tx = Transaction(game, words.campaign, -1, DiceSource(random))
        called, new_mobs = gather(tx, named)
        named_ids, mobs = (
            list(called),
            [*(game.fight.mobs.values() if game.fight else ()), *new_mobs],
        )
        present = [each.id for each in game.present if not each.hidden]
        fighters = [tx[each] for each in named_ids or (game.fight.order if game.fight else present)]
        if not any(each.pc for each in fighters):
            fighters += [
                each for each in game.present if each.with_the_party and each not in fighters
            ]
        standing = [each for each in fighters if each.status == "ok" and each.side != "neutral"]
        worth, more = combat.forecast_facts(standing)
        omissions = more | _omissions(combat, standing)
        if unplayed := _unplayed(combat, standing):
            why = f"No forecast: the main threat of {listed(unplayed)} is not played."
            facts = dict.fromkeys(_FIGURES) | {"unplayed": unplayed} | omissions
            return Reply(
                "\n".join([why, *filter(None, [worth]), *_in_words(omissions)]), {"forecast": facts}
            )
        found = forecasting.forecast(combat, fighters, random, mobs)
        figures = {
            "party_wins": found.party_wins,
            "pc_knockout": found.pc_knockout,
            "pc_death": found.pc_death,
            "rounds": found.rounds,
            "fights": found.fights,
            "margin": round(found.margin, 4),
        }
        mortal = any(each.life.lethal_track for each in fighters)
        deaths = f" · a PC dies {found.pc_death:.0%}" if mortal else ""
        text = (
            f"The party wins {found.party_wins:.0%} · a PC is {combat.say('knocked out')}"
            f" {found.pc_knockout:.0%}"
            f"{deaths} · usually {counted(round(found.rounds), 'round')}\n"
            f"{found.fights:,} fights, each figure ±{found.margin:.1%}. {_tactics(combat)}"
        )
        return Reply(
            "\n".join([text, *filter(None, [worth]), *_in_words(omissions)]),
            {"forecast": figures | omissions},
        )

    return Job(run, slow=True)


def _tactics(rules: Combat) -> str:
    spending = "".join(f" spends {each.plural}," for each in rules.counters)
    return rules.forecast_tactics or (
        "Everyone attacks a random standing enemy with the weapon in hand."
        f" Nobody defends actively,{spending} or does anything else, and effects are left out."
    )


def _unplayed(rules: Combat, standing: Sequence[Character]) -> list[str]:
    """Those for want of whose attacks or powers any figure would mislead."""
    unplayed: list[Character] = []
    for with_the_party in (True, False):
        side = [each for each in standing if each.with_the_party == with_the_party]
        idle = [each for each in side if _is_idle(rules, each)]
        unplayed += idle if len(idle) * 2 > len(side) else rules.main_threat_left_out(side)
    return list(dict.fromkeys(family(each.name) for each in unplayed))


def _is_idle(rules: Combat, character: Character) -> bool:
    return not any(each.blows for each in rules.tactics(rules.entering_a_forecast(character)))


def _omissions(rules: Combat, standing: Sequence[Character]) -> Facts:
    """Under the keys that the JSON has, and only those that there are."""
    idle = dict.fromkeys(family(each.name) for each in standing if _is_idle(rules, each))
    left_out = {family(each.name): list(rules.left_out_of_forecast(each)) for each in standing}
    found = {"no_attack": list(idle), "left_out": {k: v for k, v in left_out.items() if v}}
    return {key: value for key, value in found.items() if value}


def _in_words(omissions: Facts) -> Iterator[str]:
    if idle := omissions.get("no_attack"):
        yield f"No attack to play for {listed(idle)}, who can only take blows. Give one with set."
    for name, parts in omissions.get("left_out", {}).items():
        yield f"Left out for {name}: {listed(parts)}."
