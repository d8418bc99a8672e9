"""`cast`, and the shared commands as this game words them, with `again` where to-Hit is rolled."""

from functools import partial

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.durations import take_duration
from gmdesk.commands.phrases.spells import ASK_SPELL, spells_of, take_spell
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Clauses, Slot
from gmdesk.commands.table import Command, CommandTable
from gmdesk.commands.talk import LIFE, Part, Talk, maybe
from gmdesk.commands.talk.attacks import ATTACKER, VICTIM
from gmdesk.commands.talk.checks import SAVE
from gmdesk.commands.talk.clock import REST_TALK
from gmdesk.commands.verbs import SHARED, attacks, checks, effects, life, roster, sheets, story
from gmdesk.commands.verbs.clock import ASK_TIME
from gmdesk.commands.words import Words
from gmdesk.dice import Effort
from gmdesk.engine.actions.combat import combat_of
from gmdesk.engine.actions.odds import Outlook
from gmdesk.engine.moves.checks import Attempt
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.parse import dice_terms, within_limits
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.damage import DamageStep
from gmdesk.engine.sheets.step_words import described_steps
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.game import Game
from gmdesk.systems.target_number.rests import TakeRest
from gmdesk.systems.target_number.spells import CastSpell
from gmdesk.views.gm.odds import OddsReport, chances_text, exact_facts, of_attempts, of_check

_AGAIN: Clauses = {"again": (Slot.NUMBER,)}

# A GM who runs both games will type the other's words.
_CORTEX_COMMANDS = dict.fromkeys(
    ("boost", "b", "pp", "soak", "task", "wind", "run", "advance", "budget"),
    "it belongs to the cortex rules",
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
    talk_options=(SAVE,),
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
    attacks. Real dice go as to-Hit / damage. A group or a mob attacks in one line, shared among its
    targets, and its real dice run on from one attacker to the next."""
    return attacks.attack_plan(words.game, attacks.take_attack(words, _take_options))


@Command(
    "Fights",
    "cast [WHO] SPELL TARGET… [damage TERMS]",
    (
        "set mira spell Lesser Fireball 4d6+6",
        "cast mira fireball guard",
        "cast mira fireball foes damage +2",
        "set mira spell Mend (heals 1d6, ends dazed)",
        "cast mira mend bram",
    ),
    takes=(Slot.CASTER, Slot.SPELL, Slot.ENEMY),
    clauses={"damage": (Slot.AMOUNT,), **WITH_DICE},
    has_odds=True,
    refused=_CORTEX_OPTIONS
    | dict.fromkeys(("for", "vs"), "a spell does what its sheet says. Try roll"),
    menu=(
        MenuEntry(
            25,
            "Cast a spell",
            "cast {}",
            (ASK_SPELL, Question("At whom?", kind="character")),
            spells_of,
            leads="fight",
        ),
    ),
    talk=(Talk("cast", ("cast",), (maybe(ATTACKER), Part("spell", Slot.SPELL), VICTIM), "spell"),),
)
def cast(words: Words, host: Host) -> Plan:
    """Play a spell on the caster's sheet, with no roll to hit: its damage, and any other steps
    (`heals 3`, `effect …`, `ends NAME`, `save ROLL vs TARGET`). Its dice are rolled once for all
    its targets. In a fight the caster's name may be left out for the active character."""
    caster, spell = take_spell(words, keep=1)
    if not words.head:
        raise words.head.missing("its target")
    targets = who.ids(who.take_everyone(words.head, words.game))
    if more := words.phrase("damage", "what to add to the damage"):
        dice_terms(more)  # It is read as it was typed, so that a refusal points at the right place.
    move = CastSpell(caster.id, spell, targets, more.text if more else "")
    return Change(move, partial(_odds_of_spell, words.game, move))


def _odds_of_spell(game: Game, move: CastSpell, effort: Effort, detailed: bool) -> OddsReport:
    action, combat, caster = move.action(game), combat_of(game), game.characters[move.who]
    if save := action.save:
        check_for = combat.check_for_save
        saves = [Attempt(each, check_for(game.characters[each], save)) for each in move.targets]
        return of_attempts(game, saves, effort, detailed)
    if not (damage := next((it for it in action.steps if isinstance(it, DamageStep)), None)):
        return OddsReport(action.name, described_steps(action.steps), {})
    pool = combat.pool_for_damage(caster, action.name, damage)
    found = of_check(game, Attempt(move.who, Check(pool)), effort, detailed)
    standing = [one for each in move.targets if (one := game.characters[each]).status == "ok"]
    if not standing:
        return found
    # They all suffer the same roll, so all fall just when the hardiest does.
    chance = min(
        Outlook(combat, one, effort).suffer(caster, action).odds().knockout for one in standing
    )
    falls = chances_text({"knock out" if len(standing) == 1 else "knock out all": chance})
    facts = found.facts | exact_facts(knockout=chance)
    return replace(found, chances=f"{found.chances} · {falls}", facts=facts)


@Command(
    "Damage and healing",
    "rest [WHO…] TIME [heal AMOUNT]",
    ("hurt party 6", "rest 8h heal 4", "rest mira 1h heal 1d6"),
    takes=(Slot.GROUP, Slot.DURATION),
    clauses={"heal": (Slot.AMOUNT,), **WITH_DICE},
    menu=(
        MenuEntry(
            100,
            "Rest the party",
            "rest",
            (ASK_TIME, replace(life.ASK_AMOUNT, title="How much does it heal?", before=" heal ")),
            when=lambda game: game.party,
        ),
    ),
    talk=REST_TALK,
    talk_options=(
        Part(
            "heal",
            Slot.AMOUNT,
            "heal {}",
            "heal, healing, recover, regain",
            LIFE,
            marked=True,
            optional=True,
        ),
    ),
)
def rest(words: Words, host: Host) -> Plan:
    """Move the clock while the party, or those named, rest. The rules give no rate of healing, so
    say how much it is with `heal`. Counters that are `per rest` are full again."""
    seconds = take_duration(words.head)
    if not (group := who.take_resting(words)):
        raise Refusal("There is no party to rest. Name who does.")
    amount = words.phrase("heal", "how much it heals")
    if not amount and any(each.damage for each in group):
        words.warnings.append("Nobody is healed. To say how much a rest heals: rest 8h heal 4")
    healing = within_limits(Pool(dice_terms(amount))) if amount else None
    return Change(TakeRest(who.ids(group), seconds, healing))


def _with_flags(command: Command, *flags: str) -> Command:
    """All damage counts against Health, whatever it is called, and no sheet has armor."""
    refused = {"stun": "these rules have no Stun, and all damage counts against Health"}
    clauses = {**command.clauses, **dict.fromkeys(flags, ())}
    return replace(command, clauses=clauses, seldom=flags, refused=refused)


TABLE = CommandTable(
    *SHARED,
    roll,
    attack,
    cast,
    rest,
    _with_flags(life.hurt, "wound", "wounds", "armor", "armour"),
    _with_flags(life.heal, "wound", "wounds"),
    replace(
        effects.effect,
        refused={"step": "these rules count points, as in to-hit -1"},
        examples=(
            "fight",
            "effect guard blinded to-hit -2 for 2",
            "effect mira blessed +1 public",
            "effect mira cursed checks -1 for 3d",
        ),
        help=f"{effects.effect.help} Modifiers are points on `to-hit`, `damage`, `evade`, `checks`"
        " or one Skill.",
    ),
    replace(
        roster.new,
        examples=(
            "new npc Thug x2 health 8 evade 12",
            "new pc Old Tom tracking 2 +1",
            "new npc Pim ally gear 3 keys, candle",
        ),
        help=f"{roster.new.help} Health and Evade are 10 unless they are given.",
    ),
    replace(
        sheets.set_stats,
        examples=(
            "set mira health +4 evade 14",
            "set bram weapon Axe 1d6+2 (to-hit +1)",
            "set mira weapon Bow 1d6 (ammo arrows) gear 20 arrows, rope",
            "set mira spell Spark 1d4 uses Charges 3 per day",
        ),
        help="Change a sheet. A sign means a change, and `drop NAME` removes an entry. `gear` is"
        " what they start with: `give` and `take` change what they carry.",
    ),
    replace(story.rule, examples=("rule", "rule roll-again each")),
    refused=_CORTEX_COMMANDS,
)
