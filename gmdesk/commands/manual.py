"""Help, made from the table of commands and the rules' own tables."""

from collections.abc import Iterator

from gmdesk.base.names import unknown
from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.commands.system import System
from gmdesk.commands.table import Command

_MAX_SOUGHT_LETTERS = 100
_MAX_CUES = 5
_DICE_OPTIONS = {
    "rolled 7 4": "Faces from real dice, in the order written. `/` separates the rolls of one"
    " command; the desk rolls any left empty. A d% may be its two dice, `5 9`, a d10's `0` is 10,"
    " and Fudge dice are `+ 0 -`.",
    "total 11": "The same when a player calls only totals: `total 14 / / 5`, `total 2 botch`.",
}
_OTHER_OPTIONS = {
    "secret": "The players see nothing of it. Where they would, as with `next`, it is refused.",
    "blind": "The players see the total, but no target or outcome.",
    "force": "Overrules a refusal by the rules. The log says so.",
    "# text": "A label, to the end of the line. Only the GM sees it.",
}
TALK = (
    "Say what happens in your own words. The bar"
    " shows the command that a line comes to, before Enter. A line is played only if every word"
    " counts and it has one reading. Otherwise it is refused, with lines that would work, and Tab"
    " takes one. A question, a denial, a condition or a plan changes nothing."
)
_SAYINGS = (
    *("roll initiative", "mira attacks guard 2", "the warden takes 5 damage", "bram heals 3"),
    *("guard 2 is prone for 2 rounds", "next turn", "mira gets 5 gold", "two hours pass"),
)
NAMES = (
    "Case and accents never matter, and any unambiguous start of a name or of a word in it will"
    " do. `guard2` and `g2` reach Guard 2. For several: `party`, `foes`, `all`, `guards`,"
    " `mira,bram`, `g2-4`. Keywords win over names; double quotes force a name."
)
DICE = (
    "`2d6+1`, `d%`, `+ - * /` and brackets. Label a term: `+2[rope]`."
    " `d00` is `d%`. `d66` and `d666` are d6 read as digits, and `d066` is a die of 66 sides."
    " A bare `>` or `<` is refused, since rollers disagree on it."
)
NOTATION = (
    ("Dice", "Meaning"),
    ("4d6kh3, 4d6k3", "Keep the highest 3. kl keeps the lowest"),
    ("4d6dl1, 4d6d1", "Drop the lowest. dh drops the highest"),
    ("{d8,d6,d10}kh2", "Keep, drop or count among different rolls"),
    ("5d10>=8, 5d6=6", "Count the successes. Also <="),
    ("5d10>=8f1", "Take one off for each failure. Also f<=2"),
    ("d6!, d6!>=5", "Explode on the highest face, or on those"),
    ("5d10>=8!", "Explode, and count every throw"),
    ("5d6>=8!!", "Compound: count each die by its sum"),
    ("d6!p", "Penetrate: each later throw is one less"),
    ("d6r1, d6r<=2", "Reroll those faces. ro does so only once"),
    ("4dF", "Fudge dice"),
    ("2d4x100", "Multiply"),
    ("6x 4d6k3", "Six separate rolls"),
)


class Article(Value, frozen=True):
    topic: str
    title: str
    text: str = ""
    """Backticks mark what can be typed."""
    examples: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """Its first row is the header."""

    def mentions(self, words: str) -> bool:
        cells = (cell for row in self.table for cell in row)
        whole = fold(" ".join((self.topic, self.title, self.text, *cells)))
        return all(word in whole for word in fold(words).split())


def options_of(system: System) -> dict[str, str]:
    return {**_DICE_OPTIONS, **system.option_help, **_OTHER_OPTIONS}


def article_of(system: System, command: Command) -> Article:
    also = f" Also `{'`, `'.join(command.aliases)}`." if command.aliases else ""
    return Article(system.say(command.topic), command.usage, command.help + also, command.examples)


def _cues(system: System) -> tuple[tuple[str, ...], ...]:
    """A few of the words that mean each command."""
    rows = [("Command", "Is also meant by")]
    for command in system.commands():
        cues = (
            word.strip()
            for talk in command.talk
            for cue in talk.cues[:1]
            for word in cue.split(",")
        )
        words = [
            word
            for word in dict.fromkeys(cues)
            if word[2:] and word[0] != "<" and word != command.name
        ]
        rows += [(command.name, ", ".join(words[:_MAX_CUES]))] if words else []
    return tuple(rows)


def articles(system: System, words: str = "") -> list[Article]:
    """Those that mention all the words. The command of that name comes first."""
    every = [
        *(
            Article("The GM’s screen", title, table=tuple(rows))
            for title, rows in system.reference()
        ),
        *(article_of(system, command) for command in system.commands()),
        *(Article("Options", title, text) for title, text in options_of(system).items()),
        Article("Typing", "Talk", TALK, _SAYINGS, table=_cues(system)),
        Article("Typing", "Names", NAMES),
        Article("Typing", "Dice notation", DICE, table=NOTATION),
    ]
    command = system.commands().named(words.strip())
    start = command.name if command else fold(words.strip())
    found = [each for each in every if each.mentions(start[:_MAX_SOUGHT_LETTERS])]
    return sorted(found, key=lambda each: bool(start) and not fold(each.title).startswith(start))


def explain(word: str, system: System) -> str:
    commands = list(system.commands())
    if not word:
        by_topic = {
            each.topic: [c.name for c in commands if c.topic == each.topic] for each in commands
        }
        lines = [f"{system.say(topic)}: {', '.join(names)}" for topic, names in by_topic.items()]
        options = ", ".join(option.split()[0] for option in options_of(system))
        return "\n".join(
            [*lines, f"Options: {options}", "For more: help WORD. To use your own words: help talk"]
        )
    if not (found := articles(system, word)):
        raise unknown(word, [each.name for each in commands], "help on")
    titled = system.commands().named(word) or fold(found[0].title).startswith(fold(word))
    return "\n".join(line for each in found[: 1 if titled else 5] for line in _plain(each))


def _plain(article: Article) -> Iterator[str]:
    yield article.title
    if article.text:
        yield article.text
    yield from (f"  {example}" for example in article.examples)
    widths = [max(map(len, column)) for column in zip(*article.table, strict=True)]
    for row in article.table:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
