"""What `roll` takes besides a sheet's bonuses: death, concentration, an effect, and Hit Dice."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching
from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.verbs import checks
from gmdesk.commands.words import Run, Token, Words
from gmdesk.dice import Effort
from gmdesk.engine.moves.checks import Attempt
from gmdesk.engine.rolls.parse import number_in
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth import hit_points
from gmdesk.systems.fifth.commands import roll_words, rolls
from gmdesk.systems.fifth.commands.answers import taking_answers
from gmdesk.systems.fifth.commands.conditions import condition_named
from gmdesk.systems.fifth.conditions import concentration_of
from gmdesk.systems.fifth.life.ongoing_saves import DeathSave, KeepConcentrating, ShakeOff
from gmdesk.systems.fifth.life.rests import SpendHitDice
from gmdesk.systems.fifth.words import CONCENTRATING, QUALITIES
from gmdesk.views.gm import odds
from gmdesk.views.gm.odds import OddsReport

_DEATH, _HIT_DICE = "death", "hit dice"
_MAX_BLOWS = 20

_MENU = (
    MenuEntry(
        5,
        "Death save",
        "roll {} death",
        who=lambda game, one: one.status == "dying",
        leads="always",
    ),
    MenuEntry(
        12,
        "Save to keep concentrating",
        "roll {} concentration",
        (Question("Against what DC?", (("10", "10"),), " vs ", "Or half the damage"),),
        lambda game, one: concentration_of(one),
    ),
    MenuEntry(
        14,
        "Save to end an effect",
        "roll {} repeat save",
        who=lambda game, one: any(each.escape for each in one.effects),
        leads="always",
    ),
    MenuEntry(
        52,
        "Spend a Hit Die",
        "roll {} hit dice",
        who=lambda game, one: (
            one.pc and not game.fight and hit_points.is_hurt(one) and hit_points.hit_dice_left(one)
        ),
    ),
)


def _parse(words: Words, host: Host) -> Plan:
    tokens = [each for each in words.head.tokens if not checks.CALLED_TOTAL.fullmatch(each.raw)]
    named, what, after = _split(words, tokens)
    if not what:
        return rolls.roll.parse(words, host)
    calls = words.take_all(checks.CALLED_TOTAL)
    words.head.tokens = named or [Token(c.raw.rpartition("=")[0], c.at) for c in calls[:1]]
    active = words.game.active
    character = active if active and not words.head else who.take_one(words.head, words.game)
    words.head.require_done()
    words.head.tokens = after
    words.refuse(("damage", "effect", "resist", "cover", *QUALITIES), "it is for another roll")
    if what != CONCENTRATING:
        words.refuse(["vs"], "the desk knows what this is rolled against")
    if what == _HIT_DICE:
        words.refuse(roll_words.CLAUSES, "Hit Dice are rolled as they are")
        if calls:
            raise Refusal("Give what the dice came to with “total”.", calls[0].at)
        count = words.head.number("a number of Hit Dice", 1, 40) if after else 1
        return Change(SpendHitDice(character.id, count))
    return _save(words, character, what, _called(words, character, calls))


roll = replace(
    rolls.roll,
    usage=f"{rolls.roll.usage} | roll WHO death|concentration|EFFECT|hit dice [N]",
    help=f"{rolls.roll.help} `death` is a death save, `concentration` follows damage, and an"
    " effect's name is the save that ends it.",
    menu=(*rolls.roll.menu, *_MENU),
    clauses={**rolls.roll.clauses, "after": (Slot.TEXT,), "inspired": ()},
    seldom=(*rolls.roll.seldom, "after", "inspired"),
    parse=taking_answers(_parse),
)


def _split(words: Words, tokens: list[Token]) -> tuple[list[Token], str, list[Token]]:
    """The words before one of these rolls, which it is, and the words after it.

    It ends the line, but for a modifier or a count, so `roll death dog stealth` is another roll.
    """
    end = len(tokens)
    while end and tokens[end - 1].raw[0] in "+-−0123456789":
        end -= 1
    after, tokens = tokens[end:], tokens[:end]
    while tokens[1:] and tokens[-1].word in ("save", "saving", "throw", "check"):
        tokens = tokens[:-1]
    last = [each.word for each in tokens[-2:]]
    if last in (["hit", "dice"], ["hit", "die"]):
        return tokens[:-2], _HIT_DICE, after
    if last[-1:] == ["hd"]:
        return tokens[:-1], _HIT_DICE, after
    typed = fold(tokens[-1].text) if tokens else ""
    everyone = words.game.characters.values()
    own = typed in {
        fold(each.name) for character in everyone for each in character.effects if each.escape
    }
    what = typed if own or typed in (_DEATH, "repeat") else condition_named(typed)
    # The start of a condition's name may be the whole of someone's.
    if not tokens[1:] and what != _DEATH and who.candidates(words.game, typed):
        what = ""
    return tokens[:-1], what, after


def _called(words: Words, character: Character, calls: list[Token]) -> int | None:
    for call in calls:
        name, _, total = call.raw.rpartition("=")
        if calls[1:] or who.group_of(words.game, Token(name, call.at)) != [character]:
            raise Refusal(f"Only {character.name} is making this roll.", calls[-1].at)
        return number_in(total)
    return None


def _save(words: Words, character: Character, what: str, total: int | None) -> Plan:
    options = roll_words.take_options(words)
    plus = words.head.phrase("a modifier").text if words.head else ""
    if plus and plus[0] not in "+-−":
        raise Refusal("Give a modifier with its sign, a face after “rolled”, or a “total”.")
    move: DeathSave | KeepConcentrating | ShakeOff
    if what == _DEATH:
        move = DeathSave(character.id, options, plus, total)
    elif what == CONCENTRATING:
        move = KeepConcentrating(
            character.id, _targets(words.clause("vs"), character), options, plus, total
        )
    else:
        move = ShakeOff(character.id, _effect(character, what), options, plus, total)

    def report(effort: Effort, detailed: bool) -> OddsReport:
        first = Attempt(character.id, move.checks(words.game)[0])
        return odds.of_attempts(words.game, [first], effort, detailed)

    return Change(move, report)


def _targets(run: Run | None, character: Character) -> tuple[int, ...]:
    """With none given, the latest blow sets the DC."""
    if run is None:
        if not concentration_of(character):
            raise Refusal(f"{character.name} is not concentrating.")
        if not character.blow:
            raise Refusal(f"{character.name} has not just been hurt. Give the DC: vs 10")
        return (hit_points.concentration_dc(character.blow.damage),)
    run.take_word("dc")
    targets = [run.number("a DC", 1, 999)]
    while run and len(targets) < _MAX_BLOWS:
        targets.append(run.number("a DC", 1, 999))
    return tuple(targets)


def _effect(character: Character, typed: str) -> str:
    """`repeat` is the first that has a save."""
    names = [each.name for each in character.effects if each.escape]
    if not (found := names if typed == "repeat" else matching(typed, names)):
        what = "an effect" if typed == "repeat" else f"being {typed}"
        raise Refusal(
            f"{character.name} has no save to end {what}. Roll a plain one: wis save vs 13"
        )
    return found[0]
