"""Hit Points: hurting, healing, sparing and resting, and spell slots."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, anyone
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import REAL_DICE, WITH_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import (
    GAINS,
    HEROES,
    IS,
    LIFE,
    OBJECT,
    ONE,
    WHO,
    Part,
    Talk,
    maybe,
    option,
)
from gmdesk.commands.talk.clock import RESTING
from gmdesk.commands.talk.life import AMOUNT, DOER
from gmdesk.commands.verbs import fights, life, things
from gmdesk.commands.words import Run, Token, Words
from gmdesk.engine.moves.things import SetOwnCounter
from gmdesk.engine.rolls.parse import dice_terms, looks_like_dice, within_limits
from gmdesk.engine.rolls.pool import Pool
from gmdesk.systems.fifth.commands.roll_words import TYPE
from gmdesk.systems.fifth.life.harm import (
    DealTypedDamage,
    GrantTemporary,
    RestoreHitPoints,
    Spare,
    Stabilise,
    TypedAmount,
)
from gmdesk.systems.fifth.life.rests import LongRest, ShortRest
from gmdesk.systems.fifth.words import DAMAGE_TYPES, QUALITIES, slots_of

_TOPIC = life.hurt.topic
_JOINERS = ("+", "plus", "and")
_ASK_TYPE = Question("Of which type?", (("None", ""), *((t.title(), t) for t in DAMAGE_TYPES)))


@Command(
    _TOPIC,
    "hurt WHO AMOUNT [TYPE] [AMOUNT TYPE]… [magical|silvered|adamantine] [half] [critical] [drain]",
    ("hurt tamsin 5", "hurt hound 2d6+3 slashing 1d6 fire magical", "hurt party 8 cold half"),
    takes=(Slot.GROUP, Slot.AMOUNT, DAMAGE_TYPES),
    clauses={**dict.fromkeys((*QUALITIES, "half", "critical", "crit", "drain"), ()), **WITH_DICE},
    seldom=("crit", "adamantine"),
    menu=(MenuEntry(40, "Hurt", "hurt {}", (life.ASK_AMOUNT, _ASK_TYPE), anyone, leads="always"),),
    talk=(*life.hurt.talk, Talk("hurt", ("<kind>",), (WHO, replace(AMOUNT, signs=("-",))))),
    talk_options=(
        TYPE,
        option("drain", {"drain": "drain"}),
        option("quality", {each: each for each in QUALITIES}),
    ),
)
def hurt(words: Words, host: Host) -> Plan:
    """Deal damage directly. Immunity, resistance and vulnerability apply to each type, and
    temporary Hit Points go first. Dice are rolled once for everyone. `critical` rolls them twice,
    and costs the dying two failures. `drain` lowers their maximum by as much, until a long rest."""
    (first, type_), *others = _typed_parts(words.head)
    targets, amount = life.take_targets_and_amount(first, words.game)
    parts = [TypedAmount(amount.terms, type_)]
    parts += [TypedAmount(dice_terms(run.phrase("an amount")), type_) for run, type_ in others]
    within_limits(Pool(tuple(term for part in parts for term in part.terms)))
    qualities = tuple(each for each in QUALITIES if words.has(each))
    critical = words.has("critical", "crit")
    half, drain = words.has("half"), words.has("drain")
    return Change(DealTypedDamage(targets, tuple(parts), qualities, critical, half, drain))


def _typed_parts(head: Run) -> list[tuple[Run, str]]:
    """A type follows an amount, so the `fire` of `fire giant` is still a name."""
    parts: list[tuple[Run, str]] = []
    tokens: list[Token] = []
    while head:
        token = head.take("an amount")
        word = token.word.rstrip(",")
        after_amount = bool(tokens) and looks_like_dice(tokens[-1].raw)
        is_type = word.isalpha() and (not head or parts or matching(word, DAMAGE_TYPES))
        if word == "damage" or (word in _JOINERS and parts and not tokens):
            continue
        if after_amount and is_type and not looks_like_dice(word) and (parts or tokens[1:]):
            types = {each: each for each in DAMAGE_TYPES}
            parts.append((head.of(tokens), pick(word, types, "damage type", token.at)))
            tokens = []
        else:
            tokens.append(token)
    return [*parts, (head.of(tokens), "")] if tokens or not parts else parts


@replace(life.heal, help="")
def heal(words: Words, host: Host) -> Plan:
    """Restore Hit Points, or with no amount all of them. That also gets the dying up. Dice are
    rolled once for everyone. `force` brings back the dead."""
    if targets := life.take_full_healing(words):
        return Change(RestoreHitPoints(who.ids(targets), life.ALL_THEY_LACK))
    return Change(RestoreHitPoints(*life.take_targets_and_amount(words.head, words.game)))


@Command(
    _TOPIC,
    "temp WHO AMOUNT",
    ("temp tamsin 5", "temp party d4+4", "temp tamsin 0"),
    takes=(Slot.GROUP, Slot.AMOUNT),
    clauses=WITH_DICE,
    menu=(MenuEntry(55, "Give temporary Hit Points", "temp {}", (life.ASK_AMOUNT,), anyone),),
    talk=(
        Talk(
            "temp",
            ("temp, thp, temporary, temphp",),
            (WHO, replace(AMOUNT, signs=("", "+"))),
            f"{GAINS}, {LIFE}, has, set",
        ),
    ),
)
def temp(words: Words, host: Host) -> Plan:
    """Give temporary Hit Points. They replace any old ones only if they are more, or with
    `force`. 0 takes them away, and so does a long rest."""
    return Change(GrantTemporary(*life.take_targets_and_amount(words.head, words.game)))


@Command(
    _TOPIC,
    "spare WHO [off]",
    ("spare hound", "spare hound off", "hurt hound 99", "spare hound"),
    takes=(Slot.GROUP,),
    clauses={"off": (), "force": ()},
    menu=(
        MenuEntry(
            58,
            "Spare their life",
            "spare {}",
            who=lambda game, character: (
                not character.pc and (character.status == "ok" or character.blow)
            ),
        ),
    ),
)
def spare(words: Words, host: Host) -> Plan:
    """Have a blow knock someone out, and not kill them. Say so before it or just after it. They
    are left stable at 0 Hit Points."""
    return Change(Spare(who.ids(who.take_everyone(words.head, words.game)), words.has("off")))


_STABLE = "stable, stabilize, stabilise, stabilized, stabilised"


@Command(
    _TOPIC,
    "stabilize WHO",
    ("hurt wick 14", "stabilize wick"),
    takes=(Slot.GROUP,),
    aliases=("stabilise", "stable"),
    menu=(
        MenuEntry(
            6,
            "Stabilize",
            "stabilize {}",
            who=lambda game, character: character.status == "dying",
            leads="always",
        ),
    ),
    talk=(
        Talk("stabilize", (_STABLE,), (WHO,), f"{IS}, status, deathsave, death save, ds"),
        Talk("stabilize", ("stabilize, stabilise",), (OBJECT, DOER)),
    ),
)
def stabilize(words: Words, host: Host) -> Plan:
    """End someone's death saves, as first aid does. They stay unconscious at 0 Hit Points."""
    return Change(Stabilise(who.ids(who.take_everyone(words.head, words.game))))


@Command(
    _TOPIC,
    "rest short [WHO…] [spend N] | rest long [WHO…]",
    ("hurt party 3", "rest short spend 2", "rest long"),
    takes=(("short", "long"), Slot.GROUP),
    clauses={"spend": (Slot.NUMBER,), **REAL_DICE},
    menu=(
        MenuEntry(100, "Take a short rest", "rest short", when=lambda game: game.party),
        MenuEntry(102, "Take a long rest", "rest long", when=lambda game: game.party),
    ),
    talk=tuple(
        Talk(f"rest {length}", cues, (maybe(HEROES),), RESTING)
        for length in ("short", "long")
        for cues in (("rest", length), (f"{length[0]}r, {length}rest",))
    ),
)
def rest(words: Words, host: Host) -> Plan:
    """Rest the party, or those named. A short rest takes an hour, and with `spend` each uses up
    to that many Hit Dice; `roll WHO hit dice` spends them one by one. A long rest takes eight,
    and restores Hit Points, half the Hit Dice, every counter and a level of exhaustion. PCs who
    are away rest with the party."""
    head = words.head
    lengths = [token for token in head.tokens if token.word in ("short", "long")]
    if not lengths:
        raise head.missing("“short” or “long”")
    head.tokens.remove(lengths[0])
    if not (group := who.take_resting(words)):
        raise Refusal("There is no party to rest. Name who does.")
    if lengths[0].word == "long":
        words.refuse(["spend"], "a long rest restores all Hit Points")
        return Change(LongRest(who.ids(group)))
    spend = words.clause("spend")
    count = 0 if spend is None else spend.number("a number of Hit Dice", 1, 40)
    return Change(ShortRest(who.ids(group), count))


@replace(
    things.use,
    usage="use WHO THING|COUNTER [N] | use WHO slot LEVEL",
    talk=(
        *things.use.talk,
        Talk(
            "use",
            ("use, spend, expend, burn", "slot, spell slot"),
            (
                ONE,
                Part(
                    "level",
                    Slot.NUMBER,
                    "slot {}",
                    "level, lvl",
                    "level, lvl, st, nd, rd, th",
                    marked=True,
                ),
            ),
        ),
    ),
)
def use(words: Words, host: Host) -> Plan:
    """Spend a thing, a use of a counter, or a spell slot."""
    tokens = words.head.tokens
    if len(tokens) > 2 and tokens[-2].word in ("slot", "slots", "level"):
        level = words.head.of(tokens[-1:]).number("a spell’s level", 1, 9)
        tokens[-2:] = [Token(f'"{slots_of(level)}"', tokens[-2].at)]
    elif len(tokens) > 2 and tokens[-1].word == "slot" and tokens[-2].word[:1].isdigit():
        tokens[-2:] = [Token(f'"{slots_of(int(tokens[-2].word[0]))}"', tokens[-2].at)]
    return things.use.parse(words, host)


@replace(
    things.counter,
    usage=things.counter.usage.replace("|rest]", "|rest|long rest]"),
    help=f"{things.counter.help} `per rest` is either rest, and a long rest fills `per day` too.",
)
def counter(words: Words, host: Host) -> Plan:
    per = words.clause("per")
    length = per.take_word("short", "long") if per and per.tokens[-1].word == "rest" else ""
    plan = things.counter.parse(words, host)
    if length == "long" and isinstance(plan, Change) and isinstance(plan.move, SetOwnCounter):
        return Change(replace(plan.move, counter=replace(plan.move.counter, per="long rest")))
    return plan


next_turn = replace(
    fights.next_turn,
    help="Pass the turn. The helpless are skipped, unless they have a save to make. Recharge is"
    " rolled as a turn begins, and `rolled` gives its die. With a name the turn goes to someone"
    " who has not had one this round, and the order stays as it is.",
)

COMMANDS = (hurt, heal, temp, spare, stabilize, rest, counter, next_turn)
