"""`grapple`, `shove` and `escape`."""

from gmdesk.base.errors import Refusal
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, anyone
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import FACES, ONE, TOTAL, Talk
from gmdesk.commands.talk.attacks import ATTACKER, VICTIM
from gmdesk.commands.verbs import attacks, checks
from gmdesk.commands.words import Words
from gmdesk.systems.fifth.commands import roll_words
from gmdesk.systems.fifth.fights.wrestling import BreakFree, Wrestle
from gmdesk.systems.fifth.life.ongoing_saves import ShakeOff

_CLAUSES = {**dict.fromkeys(("adv", "dis", "advantage", "disadvantage"), ()), **WITH_DICE}
_SELDOM = ("advantage", "disadvantage")
_WHOM = (Question("Whom?", kind="character"),)


def _wrestle(words: Words, result: str) -> Plan:
    called = {each: call.total or 0 for each, call in checks.take_called(words).items()}
    attackers, targets = attacks.take_sides(words)
    if attackers[1:]:
        raise Refusal("Name one who tries it.")
    target = attacks.one_target(words, attackers[0], targets)
    if stray := called.keys() - {attackers[0].id, target.id}:
        raise Refusal(f"{words.game.characters[stray.pop()].name} makes no roll here.")
    return Change(
        Wrestle(attackers[0].id, target.id, result, roll_words.take_options(words), called)
    )


@Command(
    "Fights",
    "grapple [WHO] TARGET",
    ("grapple tamsin wick rolled 19 / 2", "escape wick"),
    takes=(Slot.ENEMY, Slot.ENEMY),
    clauses=_CLAUSES,
    seldom=_SELDOM,
    menu=(MenuEntry(140, "Grapple", "grapple {}", _WHOM, anyone),),
    talk=(
        Talk("grapple", ("grapple, grab, seize, wrestle",), (ATTACKER, VICTIM), "try, to, hold of"),
    ),
    talk_options=(roll_words.EDGE,),
)
def grapple(words: Words, host: Host) -> Plan:
    """Take hold of someone, in place of an attack. It is a contest of Athletics against their
    Athletics or Acrobatics, or by the rules of 2024 their save. `adv` is for whoever rolls
    first."""
    return _wrestle(words, "grappled")


@Command(
    "Fights",
    "shove [WHO] TARGET [away]",
    ("shove tamsin wick", "shove wick tamsin away"),
    takes=(Slot.ENEMY, Slot.ENEMY),
    clauses={"away": (), **_CLAUSES},
    seldom=_SELDOM,
    menu=(MenuEntry(141, "Shove", "shove {}", _WHOM, anyone),),
    talk=(Talk("shove", ("shove, trip",), (ATTACKER, VICTIM), "try, to, over, down"),),
    talk_options=(roll_words.EDGE,),
)
def shove(words: Words, host: Host) -> Plan:
    """Knock someone prone, or with `away` push them 5 feet. It is rolled as `grapple` is."""
    is_prone = words.head.take_last("prone") or not words.has("away")
    return _wrestle(words, "prone" * is_prone)


@Command(
    "Fights",
    "escape [WHO]",
    ("grapple tamsin wick rolled 19 / 2", "escape wick"),
    takes=(Slot.WHO,),
    clauses=_CLAUSES,
    seldom=_SELDOM,
    follows_a_roll=True,
    menu=(
        MenuEntry(
            15,
            "Break free",
            "escape {}",
            who=lambda game, one: one.effects_named("grappled"),
            leads="always",
        ),
    ),
    talk=(
        Talk("escape", ("escape, wriggle free, struggle free",), (ONE,), "try, to, grapple, from"),
    ),
    talk_options=(roll_words.EDGE, TOTAL, FACES),
)
def escape(words: Words, host: Host) -> Plan:
    """Try to break free, as an action: against the DC of what holds them, or else in a contest with
    their grappler."""
    game, called = words.game, checks.take_called(words)
    one = game.active if game.active and not words.head else who.take_one(words.head, game)
    totals = {each: call.total or 0 for each, call in called.items()}
    options = roll_words.take_options(words)
    if held := next((it for it in one.effects if it.escape and it.escape.is_check), None):
        if totals.keys() - {one.id}:
            raise Refusal(
                f"Only {one.name} rolls, against DC {held.escape and held.escape.target}."
            )
        return Change(ShakeOff(one.id, held.name, options, total=totals.get(one.id)))
    grips = [each for each in one.effects_named("grappled") if each.source in game.characters]
    if not grips:
        advice = f" Say who holds them: effect {who.handle(game, one)} grappled by WHO"
        raise Refusal(
            f"Nobody has hold of {one.name}.{advice * bool(one.effects_named('grappled'))}"
        )
    return Change(BreakFree(one.id, grips[0].source, options, totals))


COMMANDS = (grapple, shove, escape)
