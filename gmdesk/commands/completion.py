"""What could come next in a half-typed line."""

from contextlib import suppress

from gmdesk.base.errors import Refusal
from gmdesk.base.names import starting
from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.commands.choices import MAX_CHOICES, Choice, Choices
from gmdesk.commands.host import Host
from gmdesk.commands.phrases.creatures import MAX_NAME_WORDS, stands_alone
from gmdesk.commands.phrases.fighters import names_in_save
from gmdesk.commands.phrases.who import candidates
from gmdesk.commands.slots import WHICH_ENTRY, Expected, Slot
from gmdesk.commands.system import system_of
from gmdesk.commands.table import Command
from gmdesk.commands.words import MAX_CHARACTERS, Token, tokens_of
from gmdesk.engine.rolls.parse import looks_like_dice
from gmdesk.engine.state.game import Game

_REPEATING = (
    Slot.POOL,
    Slot.CAST,
    Slot.STATS,
    Slot.TEXT,
    Slot.FACES,
    Slot.TOTALS,
    Slot.THING,
    Slot.THREAD,
)
_AFTER_ASK: dict[str, tuple[Expected, ...]] = {
    **dict.fromkeys(("rest", "cancel", "initiative"), (Slot.ASKED,)),
    "answer": (Slot.ASKED, Slot.WHO),
}
_WHOLE_PHRASE = (Slot.SCENE, Slot.TABLE, Slot.WEAPON, Slot.TASK)


class Completion(Value, frozen=True):
    start: int
    """A choice replaces the line from here on."""
    choices: tuple[Choice, ...] = ()
    hint: str = ""
    joiner: str = " "
    """What follows a choice: nothing within a pool, where a `+` may come next."""


def complete(line: str, game: Game, host: Host) -> Completion:
    """For a cursor at the end of `line`."""
    if len(line) <= MAX_CHARACTERS:
        with suppress(Refusal):
            return _Completer(line, game, host).at(0)
    return Completion(len(line))


class _Completer:
    def __init__(self, line: str, game: Game, host: Host) -> None:
        self._line, self._game, self._host = line, game, host
        self._system = system_of(game)

    def at(self, start: int) -> Completion:
        line, commands = self._line, self._system.commands()
        typed = line[start:].lstrip()
        if " " not in typed and not looks_like_dice(typed):
            choices = [Choice(c.name, c.name) for c in commands if c.name.startswith(fold(typed))]
            alias = commands.named(typed)
            choices.sort(key=lambda choice: not alias or choice.text != alias.name)
            meant = commands[choices[0].text].summary if choices and typed else ""
            return Completion(len(line) - len(typed), tuple(choices), meant)
        command, start = commands.at(line, start)
        if command.name == "fix" and (which := WHICH_ENTRY.match(line + "x", start)):
            return self.at(min(which.end(), len(line)))
        if command.name == "odds":
            first, space, _ = line[start:].lstrip().partition(" ")
            if space and (inner := commands.named(first)) and inner.has_odds:
                return self.at(start)
            command = commands["roll"]
        return self._within(command, start)

    def _within(self, command: Command, start: int) -> Completion:
        line = self._line
        tokens, stop = tokens_of(line, start)
        if stop < len(line):
            is_text = command.takes[:1] == (Slot.TEXT,)
            return Completion(len(line), hint=Slot.TEXT.value if is_text else "a label")
        typing = tokens.pop() if tokens and tokens[-1].end == len(line) else Token("", len(line))
        keyword, since, keywords = "", tokens, command.keywords
        for index, token in enumerate(tokens):
            if token.word in keywords:
                keyword, since = token.word, tokens[index + 1 :]
        places = keywords[keyword] if keyword else command.takes
        if since and places[:1] == (Slot.TARGET,) and self._is_fixed_target(since[0]):
            places = places[:1]
        if since and command.name == "roll" and not keyword and self._opens_a_pool(since[0]):
            places = places[1:]
        if since and command.name == "ask" and not keyword:
            places = _AFTER_ASK.get(since[0].word, places)
        if since and command.name == "new" and since[0].word == "scene":
            return Completion(len(line), hint="a title, then any text after a colon")
        if (
            since
            and command.name == "new"
            and since[0].word in ("place", "faction", "item", "clue", "npc")
        ):
            if since[-1].raw == "at" and ":" not in line:
                places, since = (Slot.PLACE,), []
            elif since[0].word != "npc":
                what = (
                    "what its finder reads"
                    if since[0].word == "clue"
                    else "a name, then any text after a colon"
                )
                return Completion(len(line), hint=what)
        if command.takes_a_remark and ":" in line[start:]:
            return Completion(len(line), hint=Slot.TEXT.value)
        if since and Slot.CASTER in places and not candidates(self._game, since[0].text):
            places = places[1:]
        place = _place(places, since)
        offered = Choices(self._game, self._host, tokens, keyword, since, typing.raw)
        if place in _WHOLE_PHRASE and len(since) >= len(places):
            # A name of several words is completed whole, until it matches nothing.
            whole = Token(line[since[len(places) - 1].at :], since[len(places) - 1].at)
            names = [each.name for each in offered.at(place)]
            typing, place = (whole, place) if starting(whole.text, names) else (typing, None)
        if since and (phrase := self._unfinished_creature(places, since)):
            return Completion(phrase.at, tuple(offered.creatures(phrase.text)))
        at, partial = typing.at, typing.text
        if place in (Slot.POOL, Slot.GROUP, Slot.ASKED, Slot.PLAYER, Slot.ENEMY):
            cut = max(map(typing.raw.rfind, "+,{" if place == Slot.POOL else ",")) + 1
            at, partial = at + cut, typing.raw[cut:].replace('"', "")
        filled = len(since) >= len(places) and not (since and since[-1].raw.endswith("+"))
        choices = [] if filled and place == Slot.POOL and at == typing.at else offered.at(place)
        defence = self._system.defences.get(keyword)
        second_name = place == Slot.ENEMY and bool(since) and Slot.SPELL not in places
        optional = bool(defence and defence.active) or second_name
        if (filled or optional) and at == typing.at:
            unused = _unused_keywords(command, tokens)
            choices = unused + choices if optional else choices + unused
        started = set(
            starting(partial, {name for each in choices for name in (each.name, each.text)})
        )
        found = [each for each in choices if not partial or started & {each.name, each.text}]
        hint = ""
        if isinstance(place, Slot) and not filled and not optional:
            hint = self._system.slot_hints.get(place, place.value)
        within_pool = place == Slot.POOL and not filled and not optional
        return Completion(at, tuple(found[:MAX_CHOICES]), hint, "" if within_pool else " ")

    def _unfinished_creature(
        self, places: tuple[Expected, ...], since: list[Token]
    ) -> Token | None:
        """The last few words, if they are the start of a name in the library: `adult red d`."""
        if not {Slot.CAST, Slot.SHOWN, Slot.CREATURE}.intersection(places):
            return None
        # These would slow the launch.
        line, library = self._line, self._host.library
        for first in since[1 - MAX_NAME_WORDS :]:
            if library.whole_name(line[first.at : since[-1].end]):
                break
            phrase = Token(line[first.at :], first.at)
            if library.starting(phrase.text, 1):
                in_save = names_in_save(self._game, self._host, first.raw)
                return None if stands_alone(library, first.text, in_save) else phrase
        return None

    def _is_fixed_target(self, token: Token) -> bool:
        return looks_like_dice(token.raw) or bool(starting(token.text, self._system.levels))

    def _opens_a_pool(self, token: Token) -> bool:
        sheetless = token.word in self._system.sheetless
        return sheetless or "+" in token.word or looks_like_dice(token.raw)


def _unused_keywords(command: Command, tokens: list[Token]) -> list[Choice]:
    used = {*(token.word for token in tokens), *command.seldom}
    # Every change takes `secret`, but it is worth offering only beside `blind`.
    useful = [*command.clauses, "secret"] if "blind" in command.clauses else command.clauses
    return [Choice(word, word, kind="keyword") for word in useful if word not in used]


def _place(places: tuple[Expected, ...], given: list[Token]) -> Expected | None:
    if len(given) < len(places):
        return places[len(given)]
    return places[-1] if places and places[-1] in (*_REPEATING, *_WHOLE_PHRASE) else None
