"""`cast` for a spell, and `use` for a feature."""

import re
from functools import partial

from gmdesk.base.errors import Objection, Refusal
from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.spells import ASK_SPELL, spells_of
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Clauses, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.verbs import checks
from gmdesk.commands.words import Run, Token, Words
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.moves.move import restored
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.commands import (
    answers,
    casting_limits,
    life,
    odds_reports,
    power_talk,
    roll_words,
    uses,
)
from gmdesk.systems.fifth.commands.paying import TOP_SLOT, Use, feature_use, spell_use
from gmdesk.systems.fifth.commands.power_names import (
    count_of_name,
    spell_called,
    spell_names,
    take_name,
    take_spell,
)
from gmdesk.systems.fifth.fights.using import After, UsePower
from gmdesk.systems.fifth.powers.features import usable
from gmdesk.systems.fifth.powers.power import Power
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.sheet import SheetAction, Trait
from gmdesk.systems.fifth.words import QUALITIES

_CLAUSES: Clauses = {
    "level": (Slot.NUMBER,),
    "as": (Slot.NAME,),
    **roll_words.CLAUSES,
    "plus": (Slot.AMOUNT,),
    "for": (Slot.NUMBER,),
    **dict.fromkeys((*roll_words.OF_AN_ATTACK, "again", "anew", "now"), ()),
    "after": (Slot.TEXT,),
    **WITH_DICE,
}
_GUARDS = re.compile(r"\bac \+|halves hits|damage taken")
_SELDOM = (*roll_words.SELDOM, *QUALITIES, *roll_words.OF_AN_ATTACK, "anew", "now", "after", "plus")


@Command(
    "Fights",
    "cast [WHO] SPELL [TARGETS] [level N] [as VARIANT|CREATURE] [ritual] [anew]",
    (
        "set wick wizard 5",
        "cast wick fire bolt hound",
        "cast wick magic missile hound level 2",
        "cast wick hold person tamsin tamsin=9",
        "cast wick detect magic ritual",
    ),
    takes=(Slot.CASTER, Slot.SPELL, Slot.ENEMY),
    clauses={**_CLAUSES, "using": (Slot.FEATURE,), "ritual": (), "free": ()},
    seldom=(*_SELDOM, "using", "free"),
    has_odds=True,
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
    talk=power_talk.CAST,
    talk_options=power_talk.CAST_OPTIONS,
)
@answers.taking_answers
def cast(words: Words, host: Host) -> Plan:
    """Cast a spell: spend its slot, hold its concentration and play what it does. Name whoever is
    in an area. One that lasts and acts again, such as Spiritual Weapon, is free while it does,
    unless you add `anew`. A `ritual`, or one that is `free` from a scroll, takes no slot. A
    reaction such as Shield changes the roll that was just made, unless you add `now`. The words of
    `attack` work too, and `for 28` is what its damage or healing came to."""
    if re.search(r'(?i)(?<!")secret chest', words.line):
        words.give_back("secret")
    caster = _take_caster(words, host)
    return _cast(words, host, caster, take_spell(words, host, caster))


def _cast(words: Words, host: Host, caster: Character, power: Power) -> Plan:
    if words.has("ritual") and "ritual" not in power.flags and not words.has("force"):
        raise Objection(f"{power.name} is no ritual.")
    key, level = uses.take_key(words, caster, power), _take_level(words)
    goes_on = uses.goes_on(words, caster, power, key)
    if power["on hit"] and not power[key]:
        use = spell_use(words, caster, power, level, is_free=False)
        return answers.add_to_the_hit(words, host, caster, use, level, key)
    if entry := _answered(words, host, caster, power):
        return answers.answer(
            words, host, entry, _own_line(words, "cast", caster, power, entry, level)
        )
    held = (uses.level_held(caster, power) or 0) if goes_on else 0
    use = spell_use(
        words, caster, power, level or held, is_free=goes_on or words.has("ritual", "free")
    )
    use = replace(use, figures=use.figures | {"n": uses.take_number(words, power, key)})
    if goes_on and not (key.startswith("later ") or words.has("again")):
        words.warnings.append(f"{power.name} goes on, at no cost. To cast it afresh, add “anew”.")
    if not goes_on:
        words.warnings += casting_limits.broken(words, host, caster, use)
    return _change(words, host, caster, use, key)


def _take_caster(words: Words, host: Host) -> Character:
    """The active character, unless the line opens with someone's name."""
    game, head = words.game, words.head
    if head and game.active:
        named = who.candidates(game, head.tokens[0].text)
        if not named or not head.tokens[1:]:
            return game.active
        names = spell_names(game, host, game.active)
        # In `mage hand` the first word is no caster, and in `fire bolt` no Fire Giant.
        if count_of_name(head, names) > 1 or (
            not count_of_name(head.of(head.tokens[1:]), names)
            and not head.tokens[1].raw.isdigit()
            and count_of_name(head, names)
        ):
            return game.active
    return who.take_one(head, game, keep=1)


def _take_level(words: Words) -> int:
    run = words.clause("level")
    level = 0 if run is None else run.number("a slot’s level", 1, TOP_SLOT)
    words.give_back("level", whole=False)  # As in `fireball level 4 foes`.
    return level


def _change(words: Words, host: Host, user: Character, use: Use, key: str) -> Change:
    added = replace(
        roll_words.take_added(words), on_first_hit=answers.take_using(words, host, user)
    )
    move = uses.take_move(words, host, user, use, key, added)
    has_odds = move.targets and any(part.has_odds for part in move.action.parts)
    return Change(move, partial(odds_reports.of_action, words.game, move) if has_odds else None)


def _answered(words: Words, host: Host, user: Character, power: Power) -> Entry | None:
    """The command that a reaction changes. One that only strikes back changes none."""
    changes_a_roll = "effect " in f"{power['does']} {power['self']}"
    if not (
        power.is_an_answer and changes_a_roll and (entry := answers.latest_answerable(words, host))
    ):
        return None
    if "effect counter" in power["does"]:
        return entry if _met(words, user, entry) else None
    if (
        _GUARDS.search(power["does"])
        and entry.move.get("move", entry.move)["type"] == "KeepConcentrating"
    ):
        raise Refusal(
            f"A save has been rolled since that hit. Take it back with undo, and then {power.name}"
            " can answer the hit. Or add “now”."
        )
    ahead = Run([it for it in words.head.tokens if not re.search("^[0-9]+$|=", it.raw)], 0, "")
    concerned = (
        set(who.ids(who.take_everyone(ahead, words.game)))
        if ahead and not power.is_for_self
        else {user.id}
    )
    in_it = {
        *entry.move.get("targets", ()),
        *(each for it in entry.results for each in (it.who, it.rival)),
    }
    return entry if concerned & in_it else None


def _own_line(
    words: Words, verb: str, user: Character, power: Power, entry: Entry, level: int
) -> str:
    """For `after`. A counterspell is given the caster, and the level, of the spell that it
    meets."""
    calls = "".join(f" {each.raw}" for each in checks.take_calls(words))
    if "effect counter" in power["does"] and (met := _met(words, user, entry)):
        words.head.tokens = []
        rest = who.handle(words.game, words.game.characters[met.who])
        rest += f" {met.level}" * uses.takes_a_number(power) + calls
    else:
        rest = (words.head.phrase("more").text if words.head else "") + calls
    variant = words.clause("as")
    rest += f" as {variant.phrase('a variant').text}" if variant else ""
    rest += f" level {level}" * bool(level)
    return f"{verb} {who.handle(words.game, user)} {power.name.lower()} {rest}".strip()


def _met(words: Words, user: Character, entry: Entry) -> UsePower | None:
    """The spell that a counterspell meets: the latest of whoever is named, or of the other side."""
    game, move = words.game, restored(entry.move, words.game.rules)
    moves = [restored(move.move, game.rules), *move.answers] if isinstance(move, After) else [move]
    spells = [
        it for it in moves if isinstance(it, UsePower) and it.is_a_spell and it.who != user.id
    ]
    spells = [each for each in spells if each.who in game.characters]
    ahead = Run([it for it in words.head.tokens if not re.search("^[0-9]+$|=", it.raw)], 0, "")
    if ahead:
        named = who.ids(who.take_everyone(ahead, game))
        spells = [each for each in spells if each.who in named]
    foes = [it for it in spells if game.characters[it.who].with_the_party != user.with_the_party]
    return (foes or spells)[-1] if spells else None


def _missed(words: Words, host: Host, user: Character) -> Character | None:
    entry = answers.latest_answerable(words, host)
    own = (it for it in (entry.results if entry else ()) if it.strike and it.who == user.id)
    return next((words.game.characters.get(it.rival) for it in own if not it.succeeded), None)


@replace(
    life.use,
    usage=f"use WHO FEATURE [N] [TARGETS] [level N] [as VARIANT|CREATURE] | {life.use.usage}",
    examples=(*life.use.examples, "set tamsin barbarian 3", "use tamsin rage"),
    clauses=_CLAUSES,
    seldom=tuple(_CLAUSES),
    has_odds=True,
    talk=(*life.use.talk, *power_talk.USE),
)
@answers.taking_answers
def use(words: Words, host: Host) -> Plan:
    """Play a feature or a creature's trait, or else spend a thing, a use of a counter or a spell
    slot. One that adds to a hit, such as Sneak Attack, and a reaction, such as Uncanny Dodge,
    change the roll that was just made. `show` and its name gives its card."""
    tokens = words.head.tokens[:]
    if (legend := _legend(words)) and (job := answers.resist(words, host, legend)):
        return job
    found = _take_feature(words)
    try:
        if found:
            return use_feature(words, host, *found)
    except uses.NeedsATarget:
        assert found
        if not found[0].own_counter(found[1]):
            raise
    words.head.tokens = tokens
    words.give_back("level")
    words.refuse(_CLAUSES.keys() - {"force", "level"}, "it is for a feature")
    return life.use.parse(words, host)


def _legend(words: Words) -> Character | None:
    """Whoever the line has use their Legendary Resistance."""
    ahead = Run(words.head.tokens[:], 0, "")
    if not re.search(r'(?i) "?legendary r[a-z]*"? *$', words.line) or not ahead.tokens[1:]:
        return None
    is_named = who.candidates(words.game, ahead.tokens[0].text)
    return who.take_one(ahead, words.game, keep=1) if is_named else words.game.active


def _take_feature(words: Words) -> tuple[Character, str] | None:
    """None if the line is for a thing or a counter."""
    game, head = words.game, words.head
    try:
        is_named = head.tokens[1:] and who.candidates(game, head.tokens[0].text)
        user = who.take_one(head, game, keep=1) if is_named or not game.active else game.active
    except Refusal:
        return None
    features = usable(user)
    count = count_of_name(head, features)
    things = [it.name for it in user.own_counters] + [it.name for it in words.campaign.things(user)]
    others = [each for each in things if each not in features]
    is_whole = count and any(
        fold(it) == fold(" ".join(t.text for t in head.tokens[:count])) for it in features
    )
    if not count or (not is_whole and count_of_name(head, others) >= count):
        return None
    return user, take_name(head, features, "feature")


def use_feature(words: Words, host: Host, user: Character, name: str) -> Plan:
    entry = usable(user)[name]
    if isinstance(entry, Trait) and entry.granted_by and (cast := power_of(entry)["casts"]):
        spell = spell_called(words.game, host, cast, user)
        assert spell
        return _cast(words, host, user, spell)
    power, level = power_of(entry), _take_level(words)
    if isinstance(entry, SheetAction) and entry.timing in ("action", "bonus action", "reaction"):
        power = replace(power, time=entry.timing)
    if not isinstance(entry, SheetAction) or entry.text:
        power = replace(power, lines={"gist": entry.text} | power.lines)
    key = uses.take_key(words, user, power)
    if power["on hit"] and not power["does"] and not key.startswith("later "):
        use = feature_use(words, user, entry, level, 0)
        return answers.add_to_the_hit(words, host, user, use, level, key)
    if key != "again" and (earlier := _answered(words, host, user, power)):
        return answers.answer(
            words, host, earlier, _own_line(words, "use", user, power, earlier, level)
        )
    if isinstance(entry, SheetAction) and entry.to_hit is not None and not power[key]:
        raise Refusal(
            f"That is an attack: attack {who.handle(words.game, user)} TARGET with {name.lower()}"
        )
    if "after a miss" in power.flags and not words.head and (missed := _missed(words, host, user)):
        words.head.tokens = [Token(who.handle(words.game, missed), 0)]
    use = feature_use(words, user, entry, level, uses.take_number(words, power, key))
    return _change(words, host, user, replace(use, power=power), key)
