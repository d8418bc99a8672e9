"""The shared commands as any game words them: `roll` with `under`, and `rule` with bands."""

import re
from typing import cast

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching
from gmdesk.base.text import Phrase
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, anyone, ask_text
from gmdesk.commands.phrases import options
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.table import Command, CommandTable
from gmdesk.commands.talk import Part
from gmdesk.commands.verbs import (
    SHARED,
    checks,
    effects,
    fights,
    history,
    life,
    odds,
    roster,
    sheets,
    showing,
    story,
)
from gmdesk.commands.words import Token, Words
from gmdesk.dice import Effort
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.checks import Contestant
from gmdesk.engine.moves.harm import DealDamage, Heal
from gmdesk.engine.rolls.parse import number_in
from gmdesk.engine.state.game import Game
from gmdesk.systems.any_game import bands
from gmdesk.systems.any_game.checks import Adjustment, MakeRoll, named_by
from gmdesk.systems.any_game.life import ChangeHitPoints
from gmdesk.systems.any_game.rules import NO_ATTACKS
from gmdesk.views.gm.odds import OddsReport, of_attempts

_ADJUSTMENT = re.compile(r"[-+−–][0-9]{1,4}|/[1-9][0-9]?")
_MODIFIER = re.compile(r"[-+−–]\s*[0-9]+\s*(\[[^\]]*\])?$")
_REFUSED = {
    **dict.fromkeys(("attack", "a", "wield"), NO_ATTACKS),
    "damage": "these rules have no attacks. Type hurt thug 4",
    "forecast": "these rules do not know how a fight is won. For one roll, type odds 2d6 vs 8",
}


@replace(
    checks.roll,
    usage="roll [WHO] POOL [vs|under TARGET | vs|under WHO POOL]",
    examples=(
        "roll d100 under 45",
        "set mira roll Sword d8+2, Spot d100 under 45",
        "roll mira sword vs 6",
        "roll mira spot",
        "roll mira spot under /2",
    ),
    clauses={**dict.fromkeys(("vs", "under"), (Slot.TARGET, Slot.POOL)), **WITH_DICE},
    talk_options=(
        Part("under", Slot.NUMBER, "under {}", "under, below", marked=True, optional=True),
    ),
)
def roll(words: Words, host: Host) -> Plan:
    """Roll dice, or named rolls, for one character or several. `vs` is a target to reach and
    `under` one not to pass; an equal total succeeds. With neither, a named roll goes against its
    own target, and any other is judged in the bands. `under +20`, `under -20` and `under /2`
    change its own. `mira=12` is a total called out at the table."""
    game, versus = words.game, words.one_of("vs", "under") or "vs"
    adjustment = _take_adjustment(words)
    check, warnings = checks.take_check(words, versus)
    move = MakeRoll(replace(check, options=options.plain(words)), versus == "under", adjustment)

    def report(effort: Effort, detailed: bool) -> OddsReport:
        return of_attempts(game, move.attempts(game), effort, detailed)

    return Change(move, report, (*warnings, *_doubts(game, move)))


def _take_adjustment(words: Words) -> Adjustment | None:
    run = words.clause("under")
    if not run or not _ADJUSTMENT.fullmatch(text := run.tokens[0].raw):
        return None
    run.take("a change")
    run.require_done()
    words.forget("under")
    return (
        Adjustment("/", int(text[1:])) if text[0] == "/" else Adjustment("+", number_in(text) or 0)
    )


def _doubts(game: Game, move: MakeRoll) -> list[str]:
    """Where a GM may well have meant the opposite of what a roll under does."""
    roller, against = move.check.rollers[0], move.check.against
    usual = next((each for each in named_by(game, roller) if each.under), None)
    if usual is None or isinstance(against, Contestant):
        return []
    if against is not None and not move.under:
        return [f"{usual.name} usually goes under, and vs goes over. For under: under {against}"]
    if _MODIFIER.search(roller.pool):
        return ["That number goes on the dice, which must be low. For a bonus: under +10"]
    return []


@replace(
    story.rule,
    usage="rule [NAME VALUE] | rule bands NAME N NAME…",
    examples=("rule", f"rule bands {bands.EXAMPLE}", "roll 2d6+1", "rule bands off"),
    menu=(
        *story.rule.menu,
        MenuEntry(
            185, "Name the bands", "rule bands", (ask_text("Bands", f"Such as {bands.EXAMPLE}"),)
        ),
    ),
)
def rule(words: Words, host: Host) -> Plan:
    """Set a house rule, or list them. `bands` judges every roll that has no target: name them
    from the lowest, and each number is the least total for the name after it."""
    head = words.head
    if not head or matching(head.tokens[0].text, words.game.rules.every_house_rule) != [
        bands.BANDS
    ]:
        return story.rule.parse(words, host)
    if not (typed := head.tokens[1:]):
        raise Refusal(f"Give the bands: rule bands {bands.EXAMPLE}", len(words.line))
    head.tokens = []
    return Change.of(ev.RuleSet(bands.BANDS, bands.setting_of(list(map(_phrase, typed)))))


def _phrase(token: Token) -> Phrase:
    return Phrase(token.text, token.at)


def _for_those_with_hit_points(command: Command) -> Command:
    def parse(words: Words, host: Host) -> Plan:
        plan = cast(Change, command.parse(words, host))
        return replace(plan, move=ChangeHitPoints(cast(DealDamage | Heal, plan.move)))

    examples = ("set all hp 10", *command.examples)
    (entry,) = command.menu
    suits = entry.who or anyone
    offered = replace(
        entry, who=lambda game, character: character.sheet.has_life and suits(game, character)
    )
    return replace(command, parse=parse, examples=examples, menu=(offered,))


TABLE = CommandTable(
    *(each for each in SHARED if each.name not in _REFUSED),
    roll,
    rule,
    _for_those_with_hit_points(life.hurt),
    _for_those_with_hit_points(life.heal),
    replace(
        odds.odds,
        usage="odds [WHO] POOL …",
        examples=("odds 2d6+1 vs 8", "odds d100 under 45"),
        help="Show the exact odds of a roll, with a histogram. It changes nothing.",
    ),
    replace(showing.help_with, examples=("help", "help roll", "help names")),
    replace(history.fix, examples=("roll mira 2d6 vs 8", "d6", "fix -2 roll mira 2d6+1 vs 8")),
    replace(
        fights.fight,
        help=f"{fights.fight.help} Anyone with no Initiative on their sheet has 0, and equal"
        " numbers go in the order listed.",
    ),
    replace(
        effects.effect,
        examples=("fight", "effect guard shaken for 2", "effect mira wounded -1 public"),
        help=f"{effects.effect.help} A modifier lands on one named roll, on `initiative`, or with"
        " no name on every roll but Initiative. A minus always hinders, on a roll under too.",
    ),
    replace(
        roster.new,
        examples=("new pc Ada", "new pc Zed hp 10 init d20+2", "new npc Thug x2 roll Club d6+1"),
        help=f"{roster.new.help} Only the name is needed.",
    ),
    replace(
        sheets.set_stats,
        examples=(
            "set mira hp 12 init d20+2",
            "set mira roll Sword d8+2, Spot d100 under 45",
            "set mira spot under 50",
            "set mira uses Luck 3 per session gear 20 arrows, rope",
            "set mira drop sword",
        ),
        help="Change a sheet. A `roll` has a name, dice, and any usual target; `Spot 45%` is"
        " `Spot d100 under 45`. `drop` removes a roll, `hp` or `init`. `gear` is what they start"
        " with: `give` and `take` change what they carry.",
    ),
    refused=_REFUSED,
)
