"""Doing things by choosing. The choices build a command, which the bar then shows and teaches."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gmdesk.adventure import bundled
from gmdesk.base.values import Value
from gmdesk.desk import handle
from gmdesk.engine.game import Character, Game
from gmdesk.ui.dialogs.menu import Menu, Option

if TYPE_CHECKING:
    from gmdesk.ui.desk_screen import DeskScreen


class Ask(Value, frozen=True):
    """A question, whose answer is added to the command."""

    title: str
    answers: tuple[Option, ...] | None = None
    """None for whatever completion would offer at this point."""
    before: str = " "
    free: str = ""
    """Prompts for an answer of the GM's own."""
    kind: str = "word"
    """Which of completion's choices are answers."""


class Action(Value, frozen=True):
    label: str
    start: str
    """`{}` stands for the character. With a leading `@` it is an action of the screen instead."""
    asks: tuple[Ask, ...] = ()
    when: Callable[[Game, Character], object] | None = None


def _numbers(title: str, most: int, before: str = " ", free: str = "Or type a number") -> Ask:
    return Ask(title, tuple(Option(str(n), str(n)) for n in range(1, most + 1)), before, free)


def _choices(title: str, **words: str) -> Ask:
    return Ask(
        title, tuple(Option(label, word.replace("_", " ").strip()) for word, label in words.items())
    )


def _text(title: str, prompt: str) -> Ask:
    return Ask(title, (), free=prompt)


def _cortex(game: Game, one: Character | None = None) -> bool:
    return game.rules.plot_points


def _fighting(game: Game, one: Character) -> bool:
    return game.fighting(one.id)


_TARGET, _WEAPON = Ask("Attack whom?", kind="character"), Ask("With what?", before=" with ")
_DEFENCE = _choices(
    "Their defence", _="Innate", dodge="Dodge", block="Block", surprised="Surprised"
)
_AMOUNT = _numbers("How much?", 12, free="Or type a number, or dice")
_KIND = _choices("Of which kind?", _="Basic", stun="Stun", wound="Wounds")
_POINTS = _numbers("How many Plot Points?", 6)
_EFFECT = Ask("Which effect?", free="Or type your own")
_TIME = Ask(
    "For how long?",
    tuple(Option(t, t) for t in ("10m", "1h", "4h", "8h", "1d", "2d")),
    free="Or type a time",
)
_BOOK = Ask(
    "Which adventure?",
    tuple(Option(each.title, each.name) for each in bundled()),
    free="Or type the path of your own",
)
_CHOOSE = "@choose"
_COUNT = _numbers("How many?", 8, " x")
_ROUNDS = Ask(
    "For how long?",
    (
        Option("Until cleared", ""),
        *(Option(f"{n} round{'s' * (n > 1)}", f"for {n}") for n in (1, 2, 3)),
    ),
)

OF_A_CHARACTER = (
    Action("Make a check", "@roll"),
    Action("Attack", "attack {}", (_TARGET, _WEAPON, _DEFENCE), _cortex),
    Action("Attack", "attack {}", (_TARGET, _WEAPON), lambda game, one: not _cortex(game)),
    Action(
        "Make an opposed check",
        "roll {}",
        (
            Ask("Attribute"),
            Ask("Skill", before="+"),
            Ask("Against whom?", before=" vs ", kind="character"),
            Ask("Their Attribute"),
            Ask("Their Skill", before="+"),
        ),
        _cortex,
    ),
    Action(
        "Hurt",
        "hurt {}",
        (_AMOUNT, _KIND, _choices("Does armor count?", _="No", armor="Yes")),
        _cortex,
    ),
    Action("Hurt", "hurt {}", (_AMOUNT,), lambda game, one: not _cortex(game)),
    Action("Heal", "heal {}", (_AMOUNT,), lambda game, one: one.damage),
    Action(
        "Award Plot Points",
        "pp {}",
        (_numbers("How many?", 4, " +"),),
        lambda game, one: _cortex(game) and one.pc,
    ),
    Action(
        "Spend on the story",
        "pp {}",
        (_numbers("How many?", 6, " -"),),
        lambda game, one: one.plot_points,
    ),
    Action(
        "Boost the last roll",
        "boost {}",
        (_POINTS,),
        lambda game, one: one.plot_points and game.latest_roll(one.id),
    ),
    Action(
        "Soak the last blow", "soak {}", (_POINTS,), lambda game, one: one.plot_points and one.blow
    ),
    Action("Reroll", "reroll {}", (), lambda game, one: game.latest_roll(one.id)),
    Action("Second wind", "wind {}", (), lambda game, one: one.damage.stun),
    Action("Add an effect", "effect {}", (_EFFECT, _ROUNDS), lambda game, one: game.fight),
    Action("Add an effect", "effect {}", (_EFFECT,), lambda game, one: not game.fight),
    Action("Clear an effect", "clear {}", (Ask("Which effect?"),), lambda game, one: one.effects),
    Action("Run", "run {}", (), lambda game, one: _cortex(game) and _fighting(game, one)),
    Action("Spend the action", "act {}", (), _fighting),
    Action("Set Initiative", "init {}", (Ask("Initiative", (), "=", "The total"),), _fighting),
    Action("Leave the fight", "leave {}", (), _fighting),
    Action(
        "Join the fight", "join {}", (), lambda game, one: game.fight and not _fighting(game, one)
    ),
    Action("Change weapon", "wield {}", (Ask("Which weapon?"),)),
    Action("Edit the sheet", "edit {}"),
    Action("Reveal", "reveal {}", (), lambda game, one: one.hidden or one.appears),
    Action("Hide", "hide {}", (), lambda game, one: not one.hidden),
    Action("Remove", "remove {}"),
)


def of_the_table(game: Game) -> list[Action]:
    fight = [Action("Next turn", "next"), Action("End the fight", "fight end")]
    cortex = [
        Action(
            "Party check",
            "roll party",
            (
                Ask("Attribute"),
                Ask("Skill", before="+"),
                Ask("Difficulty", before=" vs "),
            ),
        ),
        Action(
            "Declare a task or spell",
            "task",
            (_text("The task", "Its name"), Ask("Its level", before=" vs ")),
        ),
        Action("Rest the party", "rest", (_TIME,)),
    ]
    adventure = [
        Action("Roll on a table", "table", (Ask("Which table?"),)),
        Action("Show the read-aloud text", "aloud"),
    ]
    opposed = bool(game.party and game.npcs)
    return [
        *[Action("Choose another character", _CHOOSE)] * (len(game.characters) > 1),
        *(fight if game.fight else [Action("Start a fight", "fight")] * bool(game.characters)),
        *[Action("Seat from the cast", "add", (Ask("Whom?"), _COUNT))]
        * bool(game.adventure or game.npcs),
        Action("Improvise foes", "new npc", (_text("Improvise", "A name, such as Thug"), _COUNT)),
        Action("Improvise a hero", "new pc", (_text("Improvise", "A name"),)),
        Action("Paste stat blocks", "@paste_sheets"),
        Action("Roll plain dice", "roll", (_text("Dice", "Such as 2d6+1"),)),
        *(cortex if _cortex(game) and game.party else []),
        Action(
            "Begin a scene", "scene", (Ask("Which scene?", free="Or type a title of your own"),)
        ),
        *(adventure if game.adventure else [Action("Open an adventure", "adventure", (_BOOK,))]),
        Action("Write a note", "note", (_text("Note", "For the log"),)),
        Action("Let time pass", "wait", (_TIME,)),
        *[Action("Forecast the fight", "forecast")] * opposed,
        Action("Set a house rule", "rule", (Ask("Which rule?"), Ask("Its value"))),
        Action("End the session", "session end"),
    ]


def choose_action(screen: "DeskScreen") -> None:
    game, one = screen.desk.game, screen.choice.character
    own = [each for each in OF_A_CHARACTER if one and (not each.when or each.when(game, one))]
    actions = {each.label: each for each in (*own, *of_the_table(game))}
    who = handle(game, one) if one else ""
    options = [
        Option(
            label,
            label,
            "" if each.start[0] == "@" else each.start.replace("{}", who) + " …" * bool(each.asks),
        )
        for label, each in actions.items()
    ]

    async def chosen(label: str | None) -> None:
        if label is None:
            return
        action = actions[label]
        if action.start == _CHOOSE:
            _choose_character(screen)
        elif action.start[0] == "@":
            await screen.run_action(action.start[1:])
        else:
            _ask(screen, action.start.replace("{}", who), action.asks)

    screen.app.push_screen(Menu(one.name if one else "The table", options), chosen)


def _choose_character(screen: "DeskScreen") -> None:
    game = screen.desk.game

    def chosen(who: str | None) -> None:
        if who:
            screen.choice.choose(who)
            screen.show_game()
            choose_action(screen)

    everyone = [Option(one.name, one.id) for one in (*game.party, *game.npcs)]
    screen.app.push_screen(Menu("Who?", everyone), chosen)


def _ask(screen: "DeskScreen", line: str, asks: tuple[Ask, ...]) -> None:
    if not asks:
        screen.offer(line)
        return
    ask = asks[0]
    so_far = line + ask.before
    answers = ask.answers
    if answers is None:
        choices = screen.desk.complete(so_far).choices
        answers = tuple(
            Option(each.name, each.text, each.note) for each in choices if each.kind == ask.kind
        )

    def answered(answer: str | None) -> None:
        if answer is not None:
            _ask(screen, so_far + answer if answer else line, asks[1:])

    if len(answers) == 1 and not ask.free:
        answered(answers[0].value)
    elif not answers and not ask.free:
        screen.offer(so_far)  # The line under the bar says what is missing.
    else:
        screen.app.push_screen(Menu(ask.title, answers, free=ask.free), answered)
