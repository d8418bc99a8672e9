"""`roll`: checks, saves, and the saves that a trap or a player's spell forces."""

import re
from functools import partial

from gmdesk.base.errors import Refusal, Suggestion
from gmdesk.base.names import matching
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, ask_text
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.talk import COUNT, FACES, ONE, TOTAL, WHO, Part, Talk, maybe, needed, option
from gmdesk.commands.talk.checks import BARE_TARGET, POOL, ROLL_WORDS, ROLLS, TARGET, check_talk
from gmdesk.commands.talk.life import DAMAGE
from gmdesk.commands.verbs import checks
from gmdesk.commands.words import Words
from gmdesk.engine.moves.checks import MakeCheck
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.commands import odds_reports, roll_words
from gmdesk.systems.fifth.commands.conditions import take_inflicted
from gmdesk.systems.fifth.fights.attacking import SaveOrSuffer
from gmdesk.systems.fifth.rolls import d20
from gmdesk.systems.fifth.sheet import ForcedSave
from gmdesk.systems.fifth.words import ABILITIES, CONDITIONS, DAMAGE_TYPES, QUALITIES, SKILLS

_HALF = re.compile("half", re.IGNORECASE)
_CONSEQUENCES = ("damage", "effect", "resist")
_INFLICTED = tuple(each for each in CONDITIONS if each != "exhaustion")
_ROLL_PHRASES = [
    *(
        (spelling, *ending)
        for ability in map(str.lower, ABILITIES)
        for spelling in (ability, ability[:3])
        for ending in (("saving", "throw"), ("save",), ("check",))
    ),
    *(tuple(skill.lower().split()) for skill in SKILLS if " " in skill),
]
_LEVEL_PHRASES = [tuple(level.lower().split()) for level in d20.LEVELS if " " in level]

_AREA = MenuEntry(
    72,
    "A trap or a spell forces a save",
    "roll",
    (
        Question("Who must save?", kind="character"),
        Question("Which save?", tuple((each, f"{each[:3].lower()} save") for each in ABILITIES)),
        Question("Against what DC?", (), " vs ", "Such as 15"),
        replace(ask_text("For what damage?", "Such as 8d6 fire half"), before=" damage "),
    ),
    when=lambda game: game.characters,
)


_SAVES = "save, saving throw, st, sv, offturnsave"
_SAVING = Part(
    "pool",
    {f"{each[:3].lower()} save": f"{each}, {each[:3]}".lower() for each in ABILITIES},
    led_by="ability",
)
_DAMAGE = Part(
    "damage", Slot.AMOUNT, "damage {}", "or take, take, or, d, for, against", follows="target"
)
_TYPE = replace(roll_words.TYPE, follows="damage")
_HALVED = option(
    "half",
    {"half": "half, halved"},
    trailed_by="damage, on success, on a success, on save, on a save, on pass, on a pass",
)


@replace(
    checks.roll,
    usage="roll [WHO] POOL [vs DC | vs WHO POOL] [adv|dis] [damage DICE TYPE [half]]",
    examples=(
        "roll wick stealth vs 15 adv",
        "roll party dex save +1d4 vs hard wick=12",
        "roll tamsin athletics vs hound acrobatics",
        "roll party dex save vs 15 damage 2d6 fire half",
        "roll hound wis save vs 13 effect frightened",
        "roll hound cha save vs 13 effect baned attacks -1d4 by wick for 1m",
    ),
    clauses={
        "vs": (Slot.TARGET, Slot.POOL),
        **roll_words.CLAUSES,
        "damage": (Slot.AMOUNT, DAMAGE_TYPES, ("half",)),
        "effect": (Slot.EFFECT, DAMAGE_TYPES),
        "public": (),
        **WITH_DICE,
    },
    seldom=(*roll_words.SELDOM, *QUALITIES),
    menu=(*checks.roll.menu, _AREA),
    talk=(
        *checks.roll.talk,
        *check_talk(_SAVES, _SAVING),
        # Advantage is for a roll that the desk makes, so this number is no total.
        Talk(
            "roll",
            ("<edge>",),
            (WHO, POOL, BARE_TARGET),
            f"{ROLLS}, {ROLL_WORDS}",
        ),
        Talk(
            "roll",
            (_SAVES,),
            (WHO, _SAVING, *map(needed, TARGET[:1]), _DAMAGE, _TYPE, _HALVED),
            f"{ROLL_WORDS}, roll, {DAMAGE}",
        ),
        Talk(
            "roll",
            ("death save, deathsave, ds, death saving throw, death, dsave",),
            (replace(ONE, written="{} death"), TOTAL, FACES),
            f"{ROLL_WORDS}, {_SAVES}, roll, r",
        ),
        Talk(
            "roll",
            ("concentration, conc",),
            (replace(ONE, written="{} concentration"), TARGET[0], TOTAL),
            f"{ROLL_WORDS}, {ROLLS}, {_SAVES}",
        ),
        Talk(
            "roll",
            ("hit die, hit dice, hd",),
            (replace(ONE, written="{} hit dice"), maybe(replace(COUNT, signs=("", "a")))),
            "roll, spend, use",
            plain=True,
        ),
    ),
    talk_options=(roll_words.EDGE,),
)
def roll(words: Words, host: Host) -> Plan:
    """Roll dice, or a Skill, an ability or a save for one character or several. `wick=12` is a
    total called out at the table. A save may have `cover`, `damage`, which is rolled once and is
    what `rolled` gives, and an `effect`, in that command’s words, for those who fail. With `half` a
    success takes half. `resist` spends Legendary Resistance on a failure."""
    options = roll_words.take_options(words)
    halves = words.take_all(_HALF)
    if halves[1:] or (halves and not words.has("damage")):
        raise Refusal("“half” goes once, after the damage: damage 8d6 fire half", halves[-1].at)
    if not words.has("effect") and not words.replaces:
        words.refuse(["public"], "it is for an effect, a scene or a fix")
    if not words.has("damage"):
        words.refuse(QUALITIES, "it is said of damage")
    roll_words.join_phrases(words.head, _ROLL_PHRASES)
    if (target := words.clause("vs")) and target.tokens[1:]:
        target.take_word("dc")
        roll_words.join_phrases(target, _LEVEL_PHRASES)
    move, warnings = checks.take_check(words, with_the_fallen=words.has("damage"))
    move = replace(move, options=options)
    if not words.has(*_CONSEQUENCES):
        return checks.check_plan(words.game, move, warnings)
    if len(set(move.rollers)) < len(move.rollers):
        words.refuse(_CONSEQUENCES, "each saves once against it, so leave out the separate rolls")
    save = _take_save(words, move, half=bool(halves))
    savers = [words.game.characters[each.who] for each in move.rollers]
    if len(savers) == 1 and not all(part.dice.isdigit() for part in save.damage):
        _refuse_a_lone_total(words, savers[0])
    resisting = roll_words.take_resisting(words, savers)
    run = words.clause("effect")
    inflicted = take_inflicted(words, run, savers[0].sheet) if run else ()
    forced = SaveOrSuffer(move, save, roll_words.take_qualities(words), resisting, inflicted)
    return Change(forced, partial(odds_reports.of_trap, words.game, forced), warnings)


def _refuse_a_lone_total(words: Words, saver: Character) -> None:
    """The damage comes first among real dice, but one player's one number is often their save."""
    total = words.clause("total")
    if not total or total.tokens[1:] or not total.tokens[0].raw.isdigit():
        return
    number, name = total.tokens[0], who.handle(words.game, saver)
    if "=" not in words.line and not words.has("rolled"):
        before, after = words.line[: number.at].rstrip()[: -len("total")], words.line[number.end :]
        raise Refusal(
            f"Is {number.raw} the save, or the damage?",
            number.at,
            (
                Suggestion(f"{saver.name}’s save:", f"{before}{name}={number.raw}{after}"),
                Suggestion("The damage:", f"{before}total {number.raw} /{after}"),
            ),
        )


def _take_save(words: Words, move: MakeCheck, *, half: bool) -> ForcedSave:
    check = move.attempts(words.game)[0].check
    ability = d20.SAVES.get(check.pool.terms[0].label) if move.rollers[0].who else None
    if ability is None or not isinstance(check.target, int):
        words.refuse(_CONSEQUENCES, "it needs a save against a DC, as in dex save vs 15")
    assert ability and isinstance(check.target, int)
    damage, effect = words.clause("damage"), words.clause("effect")
    names = []
    if effect is not None:
        typed = effect.of(effect.tokens[:]).name("an effect").text.split(",")
        # The start of a condition's name will do, where nothing follows it.
        found = [matching(each.strip(), _INFLICTED) for each in typed]
        if all(len(each) == 1 for each in found):
            names, effect.tokens = [each[0] for each in found], []
    parts = () if damage is None else roll_words.take_damage(damage)
    return ForcedSave(ability, check.target, parts, half, tuple(names))
