"""Asking the players for a roll."""

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, ask_text
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import WITH_DICE, Slot
from gmdesk.commands.system import commands_of, system_of
from gmdesk.commands.table import Command
from gmdesk.commands.talk import Talk
from gmdesk.commands.verbs import checks, fights
from gmdesk.commands.words import Words
from gmdesk.engine.moves import asks
from gmdesk.engine.moves.fights import BeginFight
from gmdesk.engine.moves.move import stored
from gmdesk.engine.state.game import Game

_QUESTIONS = (Question("Which roll?", free="Or type it, with any target"),)


def _may_call_initiative(game: Game) -> bool:
    fight = game.fight
    return bool(game.party) and not (fight and (fight.settled or fight.actions))


@Command(
    "Rolls",
    "ask WHO POOL [vs TARGET] | ask [WHO] initiative | ask WHO=N… | ask answer WHO [plus TERMS]"
    " | ask rest | ask cancel",
    (
        "ask party 2d6 vs 8",
        "ask mira=9",
        "ask rest",
        "ask mira 2d6 vs 8 blind",
        "ask answer mira rolled 3 4",
        "ask initiative",
        "ask cancel",
    ),
    takes=(Slot.ASKED, Slot.POOL),
    like="roll",
    clauses={"plus": (Slot.POOL,)},
    menu=(
        MenuEntry(5, "Roll for the rest", "ask rest", when=lambda game: game.ask, leads="always"),
        MenuEntry(6, "Cancel the ask", "ask cancel", when=lambda game: game.ask),
        MenuEntry(
            82, "Ask the party for a roll", "ask party", _QUESTIONS, when=lambda game: game.party
        ),
        MenuEntry(84, "Ask for Initiative", "ask initiative", when=_may_call_initiative),
        MenuEntry(
            4,
            "Call their answer",
            "ask answer {}",
            (replace(ask_text("Their total", "Such as 12"), before=" total "),),
            lambda game, character: game.ask and character.id in game.ask.waiting,
            leads="always",
        ),
        MenuEntry(
            105, "Ask for a roll", "ask {}", _QUESTIONS, lambda game, character: character.pc
        ),
    ),
    talk=(
        Talk("ask", ("ask",), borrows="roll"),
        Talk("ask", ("request, prompt",), borrows="roll", guess=True),
        Talk(
            "ask initiative",
            ("ask, request, prompt", "initiative, init"),
            also="for, to, roll, party, everyone, player",
            plain=True,
        ),
    ),
)
def ask(words: Words, host: Host) -> Plan:
    """Ask players for a roll, in the words of `roll`. Each answers on their phone, or you call
    their total with `ask mira=12`, give their dice with `ask answer mira rolled 3 4`, or roll for
    the `rest`. An opposition rolls once, as you ask. With `blind` they learn neither the target nor
    the outcome. `ask initiative` starts a fight if there is none. A new ask, or a new scene, ends
    the open one."""
    head = words.head
    if not head:
        raise head.missing("whom to ask, and for what")
    if head.take_word("cancel"):
        words.refuse(_own_keywords(words) | {*WITH_DICE}, "the ask is ending")
        return Change(asks.CancelAsk())
    how = head.take_word("rest", "answer")
    if how or all(checks.CALLED_TOTAL.fullmatch(each.raw) for each in head.tokens):
        return _answer(words, how)
    words.refuse(["plus"], "it is for an answer")
    if head.tokens[-1].word in ("initiative", "init"):
        head.tokens.pop()
        return _initiative(words, host)
    return _roll(words, host)


def _own_keywords(words: Words) -> set[str]:
    """Those of the game's `roll` that say what is rolled, and not how."""
    return set(commands_of(words.game)["roll"].clauses) - set(WITH_DICE)


def _answer(words: Words, how: str) -> Plan:
    game, system = words.game, system_of(words.game)
    waiting = asks.open_ask(game).waiting
    words.refuse(_own_keywords(words) - {*system.answer_keywords}, "the ask has set the roll")
    called = checks.take_called(words)
    named = tuple(waiting) if how == "rest" else ()
    if how == "answer" and (words.head or not called):
        named = who.ids(who.take_everyone(words.head, game))
    totals = dict.fromkeys(named) | {each: given.total for each, given in called.items()}
    plus = ""
    if typed := words.phrase("plus", "what to add"):
        if len(totals) != 1:
            raise Refusal("“plus” is for one player’s answer.", typed.at)
        plus = game.rules.in_full(game.characters[next(iter(totals))], typed).text
        plus = plus if plus[0] in "+-" else f"+{plus}"
    return Change(asks.AnswerAsk(totals, system.answer_options(words), plus))


def _initiative(words: Words, host: Host) -> Plan:
    words.refuse(_own_keywords(words), "Initiative is rolled as the sheet has it")
    named = who.take_everyone(words.head, words.game) if words.head else []
    beginning = None
    if not words.game.fight:
        plan = fights.fight.parse(words, host)
        assert isinstance(plan, Change) and isinstance(plan.move, BeginFight)
        beginning = plan.move
    return Change(asks.AskForInitiative(who.ids(named), beginning))


def _roll(words: Words, host: Host) -> Plan:
    plan = commands_of(words.game)["roll"].parse(words, host)
    if not isinstance(plan, Change):
        raise Refusal("That rolls nothing, so there is nothing to ask for.")
    check = asks.check_in(plan.move)
    if any(each.total is not None for each in check.rollers):
        raise Refusal("Ask first, and then call any total: ask mira=12")
    if len(set(check.rollers)) < len(check.rollers):
        raise Refusal("Each player answers once, so leave out the separate rolls.")
    if check.extra:
        raise Refusal("An asked roll spends no action. Make an extra action with roll.")
    # Its dice are still to fall, so the preview gives their odds.
    return replace(plan, move=asks.AskForRoll(stored(plan.move)), by_chance=True)
