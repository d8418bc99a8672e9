"""All of Cortex's commands. Those that take stats or house rules differ only in their help."""

from gmdesk.base.values import replace
from gmdesk.commands.table import CommandTable
from gmdesk.commands.verbs import SHARED, roster, sheets, showing, story
from gmdesk.systems.cortex.commands import checks, fights, growth, health

TABLE = CommandTable(
    *SHARED,
    *checks.COMMANDS,
    *fights.COMMANDS,
    *growth.COMMANDS,
    *health.COMMANDS,
    replace(
        roster.new,
        usage=roster.new.usage.replace("[STATS]", "[DIE] [STATS]"),
        examples=(
            "new npc Thug x2 agi d8 melee d4",
            "new pc Old Tom vit d10 armor 1",
            "new npc Mara d8: owes Tom money",
            "new npc Pim ally d4 gear 3 keys, candle",
            "new npc neutral",
        ),
        help=f"{roster.new.help} Unnamed Attributes are d6, or the die that follows the name.",
    ),
    replace(
        sheets.set_stats,
        examples=(
            "set mira agi d12 armor 2 pp 4",
            "set bram weapon Axe d8 W (str+melee)",
            "set mira weapon Bow d6 W (agi+bows, ammo arrows) gear 20 arrows, rope",
            "set mira spell Hush (wil+perception, easy) uses Charges 3 per day",
            "set mira lp +4 swords -1",
            "set mira drop brave",
        ),
        help="Change a sheet. A sign means a change, in steps for a rating. `pp N` also sets the"
        " Plot Points held, and `drop NAME` removes an entry. `gear` is what they start with:"
        " `give` and `take` change what they carry.",
    ),
    replace(story.rule, examples=("rule", "rule difficulty meet")),
    replace(showing.help_with, examples=("help", "help attack", "help difficulty")),
)
