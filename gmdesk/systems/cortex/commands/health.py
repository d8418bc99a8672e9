"""Stun and Wounds: dealing them, soaking them and getting over them."""

from gmdesk.base.names import pick
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, anyone
from gmdesk.commands.phrases import options, who
from gmdesk.commands.phrases.durations import take_duration
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Clauses, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import ONE, WHO, Part, Talk, option
from gmdesk.commands.talk.clock import REST_TALK
from gmdesk.commands.verbs import life
from gmdesk.commands.verbs.clock import ASK_TIME
from gmdesk.commands.words import Run, Words
from gmdesk.dice import Effort
from gmdesk.engine.moves.harm import open_blow
from gmdesk.systems.cortex.combat import STUN
from gmdesk.systems.cortex.commands.checks import ASK_POINTS, POINTS_SPENT
from gmdesk.systems.cortex.commands.options import OWN_ROLL, PLOT_POINTS, take_options
from gmdesk.systems.cortex.plot_points import COUNTER, held, soak_pool
from gmdesk.systems.cortex.recovery import Rest, SecondWind, Soak, soak_choices, soak_odds
from gmdesk.views.gm.odds import OddsReport, chances_text, exact_facts

_KINDS: Clauses = {"stun": (), "wound": (), "wounds": ()}
_KIND = option("kind", {"stun": "stun", "wound": "wound", "": "basic, plain"}, "type, kind, as")
_LETTER = Part("kind", {"stun": "s", "wound": "w"}, optional=True, follows="amount")
_ASK_KIND = Question("Of which kind?", (("Basic", ""), ("Stun", "stun"), ("Wounds", "wound")))
_ASK_ARMOR = Question("Does armor count?", (("No", ""), ("Yes", "armor")))

hurt = replace(
    life.hurt,
    usage="hurt WHO AMOUNT [stun | wound] [armor]",
    examples=("hurt mira 5", "hurt party 2d6 wound armor"),
    clauses={**_KINDS, "armor": (), "armour": (), **WITH_DICE},
    seldom=("wounds", "armour"),
    talk_options=(
        _KIND,
        _LETTER,
        option("armor", {"armor": "armor, armour"}, "with, minus, less, before"),
    ),
    menu=(
        MenuEntry(
            40, "Hurt", "hurt {}", (life.ASK_AMOUNT, _ASK_KIND, _ASK_ARMOR), anyone, leads="always"
        ),
    ),
    help="Deal damage directly. It is Basic unless a kind is named, and armor counts only when"
    " named. Dice are rolled once for everyone.",
)
heal = replace(
    life.heal,
    usage="heal WHO [AMOUNT] [stun | wound]",
    examples=("hurt mira 6", "heal mira d6", "heal party 2 stun", "heal party"),
    clauses={**_KINDS, **WITH_DICE},
    seldom=("wounds",),
    talk_options=(_KIND, _LETTER),
    help="Heal directly, or with no amount to the full. It takes Wounds first unless a kind"
    " is named.",
)


@Command(
    "Damage and healing",
    "soak WHO POINTS",
    ("hurt mira 9 wound", "soak mira 3"),
    takes=(Slot.WHO, Slot.NUMBER),
    clauses=WITH_DICE,
    has_odds=True,
    follows_a_roll=True,
    menu=(
        MenuEntry(
            90,
            "Soak the last blow",
            "soak {}",
            (ASK_POINTS,),
            lambda game, character: held(character) and character.blow,
            leads="always",
        ),
    ),
    talk=(
        Talk(
            "soak",
            ("soak",),
            (ONE, POINTS_SPENT),
            f"{PLOT_POINTS}, spend, with, to, it, that, damage",
        ),
    ),
)
def soak(words: Words, host: Host) -> Plan:
    """Spend Plot Points against the damage last taken. The die takes off Wounds first, and can
    reverse a knockout or a death."""
    character = who.take_one(words.head, words.game, keep=1)
    points = options.spend(words.head, COUNTER)
    blow = open_blow(character)

    def report(effort: Effort, detailed: bool) -> OddsReport:
        odds = soak_odds(character, blow.damage, points, effort)
        return OddsReport(
            str(soak_pool(points)),
            chances_text({"stays up": 1 - odds.knockout, "dies": odds.death}),
            exact_facts(success=1 - odds.knockout, knockout=odds.knockout, death=odds.death),
            tuple(soak_choices(words.game.rules, character, blow.damage, effort)),
        )

    return Change(Soak(character.id, points, blow.entry), report)


@Command(
    "Damage and healing",
    "rest [WHO…] TIME [light]",
    ("hurt party 8", "rest 3h light", "rest mira 2d"),
    takes=(Slot.GROUP, Slot.DURATION),
    clauses={"light": (), **OWN_ROLL, **WITH_DICE},
    menu=(MenuEntry(100, "Rest the party", "rest", (ASK_TIME,), when=lambda game: game.party),),
    talk=REST_TALK,
    talk_options=(option("light", {"light": "light, lightly, light activity"}, "with"),),
)
def rest(words: Words, host: Host) -> Plan:
    """Move the clock while the party, or those named, recover. Stun falls by 2 an hour, or 1
    with `light` activity. Every two days of rest earn an Endurance roll against a Wound. PCs who
    are away rest with the party."""
    seconds = take_duration(words.head)
    group = who.take_resting(words)
    return Change(Rest(who.ids(group), seconds, take_options(words), words.has("light")))


@Command(
    "Damage and healing",
    "wind WHO [vit | wil]",
    ("hurt mira 6 stun", "wind mira vit"),
    takes=(Slot.GROUP, ("vitality", "willpower")),
    clauses={**OWN_ROLL, **WITH_DICE},
    menu=(
        MenuEntry(
            110, "Second wind", "wind {}", who=lambda game, character: character.damage[STUN.key]
        ),
    ),
    talk=(Talk("wind", ("second wind",), (WHO,), "take, get, catch, use"),),
)
def wind(words: Words, host: Host) -> Plan:
    """Take a second wind, once a game day: the die removes Stun. With no Attribute named it
    rolls the better one."""
    group = who.take_group(words.head, words.game)
    attribute = _wind_attribute(words.head)
    return Change(SecondWind(who.ids(group), attribute, take_options(words)))


def _wind_attribute(run: Run) -> str:
    if not run:
        return ""
    token = run.take("an Attribute")
    choices = {name: name for name in ("Vitality", "Willpower")}
    return pick(token.text, choices, "second wind with", token.at)


COMMANDS = (hurt, heal, soak, rest, wind, life.counter_command(COUNTER))
