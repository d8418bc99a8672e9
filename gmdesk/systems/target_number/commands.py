"""The shared commands as this game words them, with `again` on the two that roll to-Hit."""

from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Plan
from gmdesk.commands.slots import WITH_DICE, Clauses, Slot
from gmdesk.commands.table import Command, CommandTable
from gmdesk.commands.verbs import SHARED, attacks, checks, effects, life, roster, sheets, story
from gmdesk.commands.words import Words
from gmdesk.engine.rules import Options

_AGAIN: Clauses = {"again": (Slot.NUMBER,)}

# A GM who runs both games will type the other's words.
_CORTEX_COMMANDS = dict.fromkeys(
    ("boost", "b", "pp", "soak", "task", "rest", "wind", "run"), "it belongs to the cortex rules"
)
_CORTEX_OPTIONS = {
    **dict.fromkeys(("step", "pp"), "it belongs to Cortex. Add a modifier instead: +2"),
    "extra": "these rules do not limit actions",
}
_CORTEX_ATTACK = dict.fromkeys(
    ("dodge", "block", "surprised", "using"), "to-Hit is rolled against Evade. Try: plus +2"
)


def _take_options(words: Words) -> Options:
    again = words.clause("again")
    numbers = {} if again is None else {"again": again.number("a natural")}
    return Options(numbers=numbers, force=words.has("force"))


@replace(
    checks.roll,
    examples=("roll mira tracking +1 vs 8", "roll skill 2 +1 vs 8", "roll party resistance vs 4"),
    clauses={"vs": (Slot.TARGET, Slot.POOL), **_AGAIN, **WITH_DICE},
    refused=_CORTEX_OPTIONS | {"for": "complex actions belong to Cortex"},
)
def roll(words: Words, host: Host) -> Plan:
    move, warnings = checks.take_check(words)
    return checks.check_plan(words.game, replace(move, options=_take_options(words)), warnings)


@replace(
    attacks.attack,
    clauses={**attacks.attack.clauses, **_AGAIN},
    refused=_CORTEX_OPTIONS | _CORTEX_ATTACK,
)
def attack(words: Words, host: Host) -> Plan:
    """Roll to-Hit against Evade, and the damage, in one go. With one name, the active character
    attacks. Real dice go as to-Hit / damage."""
    return attacks.attack_plan(words.game, attacks.take_attack(words, _take_options))


def _with_flags(command: Command, *flags: str) -> Command:
    """All damage counts against Health, whatever it is called, and no sheet has armor."""
    refused = {"stun": "these rules have no Stun, and all damage counts against Health"}
    clauses = {**command.clauses, **dict.fromkeys(flags, ())}
    return replace(command, clauses=clauses, seldom=flags, refused=refused)


TABLE = CommandTable(
    *SHARED,
    roll,
    attack,
    _with_flags(life.hurt, "wound", "wounds", "armor", "armour"),
    _with_flags(life.heal, "wound", "wounds"),
    replace(
        effects.effect,
        refused={"step": "these rules count points, as in to-hit -1"},
        examples=("fight", "effect guard blinded to-hit -2 for 2", "effect mira blessed +1 public"),
        help=f"{effects.effect.help} Modifiers are points on `to-hit`, `damage`, `evade`, `checks`"
        " or one Skill.",
    ),
    replace(
        roster.new,
        examples=("new npc Thug x2 health 8 evade 12", "new pc Old Tom tracking 2 +1"),
        help=f"{roster.new.help} Health and Evade are 10 unless they are given.",
    ),
    replace(
        sheets.set_stats,
        examples=("set mira health +4 evade 14", "set bram weapon Axe 1d6+2 (to-hit +1)"),
        help="Change a sheet. A sign means a change, and `drop NAME` removes a Skill or weapon.",
    ),
    replace(story.rule, examples=("rule", "rule roll-again each")),
    refused=_CORTEX_COMMANDS,
)
