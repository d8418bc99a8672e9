"""Whom a line of prose is for. Where it could be read two ways, it is refused with both."""

import re

from gmdesk.base.errors import Refusal, Suggestion
from gmdesk.base.text import fold, listed, shortened
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import in_quotes, labelled
from gmdesk.commands.words import Run, Token, Words
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game

_JOINERS = ("and", "&", "+")
_LEAVING_OUT = re.compile(
    r"(?i)[(\[]?(?:[-−!] ?|(?:all |every\w+ )?(?:but|not|no|except|excluding|minus|less|without"
    r"|w/o|sans|bar|barring|save|besides|other than|apart from|aside from|leaving out)"
    r"(?: not| for)?:? +)(?P<name>[^\s:)\]]+)[)\]:,]*\s*(?P<rest>.*)"
)
_OPENS_A_SENTENCE = re.compile(r"a[mnst]?|be|[dgnst]o|[hmw]e|i[fnst]?|my|o[fnr]|the|you")
_ABOUT_THE_LAST = ("is", "isn't", "was", "has", "had", "did", "will", "are", "were", "have")
"""Text that opens with one of these goes on from the name before it."""
_APART = r"(?:only|just|alone|aside|quietly|softly|privately|secretly|in private|in secret)"
_TO_SOMEONE = re.compile(
    rf"(?:{_APART},? +)*(?:(?:to|for) +|@)(?P<name>[^\s:,]+)(?:,? {_APART})*[:,]? +(?P<rest>.+)"
)
_SOMEONE_APART = re.compile(rf"(?P<name>[^\s:,]+)(?:,? {_APART})+[:,] *(?P<rest>.+)")
_AFTER_A_NAME = re.compile(r"(?P<name>[^\sA-Z:]+):? +(?P<rest>[A-Z].*)")
_TO_LAST = re.compile(rf" (?:(?:to|for) |@)(?P<name>[^\sA-Z.!?]+)(?: {_APART})?$")
_APART_ANYWHERE = re.compile(
    rf"(?i)[,;]? *(?:\b{_APART} (?:to|for) (?P<a>\w+)"
    r"|(?:\b(?:to|for) )?\b(?P<b>\w+) (?:only|alone)\W*$"
    r"|\bin (?P<c>\w+)['’]s ear(?: that)?|[(\[](?:to|for) (?P<d>\w+)[)\]])"
)
_NOT_YET = re.compile(r"(?:if|when|once|after|unless) (?:he|she|they)\b|about (?![0-9])")
"""In small letters, these open an order to the desk, and not the words for a player."""


def take_listeners(words: Words, run: Run) -> list[Character]:
    """Those named at the start of `tell`. `and` joins names, and so does a comma with no space."""
    game = words.game
    while run.tokens[2:] and run.tokens[0].word in ("to", "the") and _pcs(game, run.tokens[1].raw):
        run.take("a character")
    last = _take_name(run, game)
    listeners = who.group_of(game, _bare(last))
    _refuse_a_first_word(words, run, last, listeners)
    while len(run.tokens) > 1 and not last.raw.endswith(":"):
        if run.tokens[0].word not in _JOINERS:
            _refuse_another_name(words, run, listeners, after_comma=last.raw.endswith(","))
            break
        if not _pcs(game, run.tokens[1].raw):
            # `and a door opens` must not reach Aldith, nor `and brma` become a part of the text.
            meant = _pcs(game, run.tokens[1].raw, whole=False)
            raise _two_ways(words, run, listeners, meant, names=2)
        run.take("and")
        last = _take_name(run, game)
        listeners = who.distinct([*listeners, *who.group_of(game, _bare(last))])
    if listeners[1:] and run and not last.raw.endswith(":"):
        _refuse_leaving_out(words, run, listeners)
    if run and last.raw[-1] != ":" and _NOT_YET.match(text := words.line[run.tokens[0].at :]):
        raise Refusal(
            f"They would read “{shortened(text)}” now, word for word.",
            run.tokens[0].at,
            (
                Suggestion("To keep it for later:", f"note {words.line.strip()}"),
                _telling(game, listeners, text),
            ),
        )
    is_a_list = listeners[1:] and _bare(last).word not in who.GROUPS
    if is_a_list and run and run.tokens[0].raw in _ABOUT_THE_LAST and last.raw[-1] != ":":
        about = _bare(last).text.rpartition(",")[2]
        text = words.line[run.tokens[0].at :]
        raise Refusal(
            f"Is this about {listeners[-1].name}, or for them too?",
            last.at,
            (_telling(game, listeners[:-1], f"{about} {text}"), _telling(game, listeners, text)),
        )
    return listeners


def _take_name(run: Run, game: Game) -> Token:
    return who.take_name(run, (each.name for each in game.characters.values()), keep=1)


def _bare(token: Token) -> Token:
    return Token(token.raw.rstrip(",:").removeprefix("@"), token.at)


def _pcs(game: Game, word: str, *, whole: bool = True) -> list[Character]:
    """The PCs whom a word may mean. With `whole`, the mere start of a name means nobody."""
    typed = _bare(Token(word, 0)).text
    if fold(typed) == "party":
        return [each for each in game.present if each.pc]
    found = [
        character
        for part in filter(None, typed.split(","))
        for character in who.candidates(game, part)
        if character.pc
        and (not whole or fold(part) in (fold(character.name), *fold(character.name).split()))
    ]
    return who.distinct(found)


def _refuse_a_first_word(words: Words, run: Run, first: Token, meant: list[Character]) -> None:
    """In `tell I saw him` the name was forgotten, though `I` starts one."""
    is_a_name = any(first.word in fold(each.name).split() for each in meant)
    runs_on = run and (first.raw[0].isupper() or run.tokens[0].raw.islower())
    if _OPENS_A_SENTENCE.fullmatch(first.word) and runs_on and not is_a_name:
        raise Refusal(
            f"Who is to hear this? “{first.raw}” may be the text’s first word. Name them first.",
            first.at,
            (_telling(words.game, meant, words.line[first.end :]),),
        )


def _refuse_leaving_out(words: Words, run: Run, listeners: list[Character]) -> None:
    game, text = words.game, words.line[run.tokens[0].at :]
    found = _LEAVING_OUT.fullmatch(text)
    if found and (left_out := _pcs(game, found["name"], whole=False)):
        others = [one for one in listeners if one not in left_out]
        raise Refusal(
            f"Is {left_out[0].name} to be left out? Name those who are to hear it.",
            run.tokens[0].at,
            (_telling(game, others, found["rest"]), _telling(game, listeners, text)),
        )


def _refuse_another_name(
    words: Words, run: Run, listeners: list[Character], *, after_comma: bool
) -> None:
    """`mira, Bram …` and `mira bram You …` each name someone else."""
    game, first = words.game, run.tokens[0]
    # A name in small letters, before a sentence that opens with a capital, is no part of it.
    set_apart = first.raw.islower() and (run.tokens[1].raw[0].isupper() or first.raw[-1] in ",:")
    if after_comma or set_apart:
        meant = [
            one for one in _pcs(game, first.raw, whole=len(first.raw) < 3) if one not in listeners
        ]
        if meant:
            raise _two_ways(words, run, listeners, meant, names=1)


def _two_ways(
    words: Words, run: Run, listeners: list[Character], more: list[Character], *, names: int
) -> Refusal:
    """The first `names` words of the run either name `more` listeners, or open the text."""
    game, first, last = words.game, run.tokens[0], run.tokens[names - 1]
    suggestions = [_telling(game, listeners, words.line[first.at :])]
    if not more:
        message = f"“{last.text}” is no PC. If the text opens there, put a colon before it."
        return Refusal(message, last.at, suggestions)
    suggestions.append(_telling(game, [*listeners, *more], words.line[last.end :]))
    message = f"Is {listed((each.name for each in more), 'or')} to hear this too?"
    return Refusal(message, last.at, suggestions)


def _telling(game: Game, listeners: list[Character], text: str) -> Suggestion:
    handles = ",".join(map(who.handles(game), listeners))
    names = listed(each.name for each in listeners)
    return Suggestion(f"To {names} alone:", f"tell {handles}: {text.strip()}")


def for_everyone(words: Words, text: str) -> str:
    """The text of `say`, which must not be `to mira …`. Double quotes say that it is all theirs."""
    if text[0] in '"“' and text[-1] in '"”':
        return text[1:-1] if _listener_in(words.game, text[1:-1]) else text
    if not (found := _listener_in(words.game, text)):
        return text
    meant, rest = found
    raise Refusal(
        f"Everyone would read this. Is it for {listed(each.name for each in meant)} alone?",
        suggestions=(
            _telling(words.game, meant, labelled(rest, words)),
            Suggestion("To everyone, as it stands:", labelled(f"say {in_quotes(text)}", words)),
        ),
    )


def _listener_in(game: Game, text: str) -> tuple[list[Character], str] | None:
    """Whom the text seems to be addressed to, and the rest of it."""
    for found in (
        _TO_SOMEONE.fullmatch(text),
        _SOMEONE_APART.fullmatch(text),
        _AFTER_A_NAME.fullmatch(text),
        _TO_LAST.search(text),
    ):
        if found and (meant := _pcs(game, found["name"])):
            rest = found.groupdict().get("rest") or text[: found.start()]
            # In small letters, `the guard turns to mira` is only a sentence.
            is_apart = found[0].split()[-1].lstrip("@") != found["name"]
            if found.re is not _TO_LAST or rest != rest.lower() or is_apart:
                return meant, rest
    for found in _APART_ANYWHERE.finditer(text):
        if meant := _pcs(game, found[found.lastgroup or 0]):
            return meant, f"{text[: found.start()]} {text[found.end() :]}"
    return None


def pcs_named_last(game: Game, tokens: list[Token]) -> int:
    """How many words at the end of a title may say whom it is for, as `to jory and nim` does."""
    count = 0
    for index in reversed(range(1, len(tokens))):
        introduced = tokens[index - 1].word in ("to", "for", *_JOINERS)
        if '"' in tokens[index].raw:
            break
        if _pcs(game, tokens[index].raw, whole=not introduced):
            count = len(tokens) - index
        elif tokens[index].word in ("to", "for") and count:
            return len(tokens) - index
        elif tokens[index].word not in (*_JOINERS, "only"):
            break
    return count
