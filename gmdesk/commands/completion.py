"""What could come next in a half-typed line."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from gmdesk import adventure
from gmdesk.base.errors import Refusal
from gmdesk.base.names import starting
from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.commands import who
from gmdesk.commands.encounter import known_sheets
from gmdesk.commands.host import Host
from gmdesk.commands.manual import in_order
from gmdesk.commands.table import COMMANDS, Command, Place, Slot, available, named
from gmdesk.commands.verbs.history import WHICH
from gmdesk.commands.verbs.showing import SUBJECTS
from gmdesk.commands.words import MOST_CHARACTERS, Token, tokens_of, verb_of
from gmdesk.game.state import HELPLESS_EFFECTS, Character, Game
from gmdesk.rules.terms import looks_like_dice

MOST_CHOICES = 60
_REPEATING = (Slot.POOL, Slot.CAST, Slot.STATS, Slot.TEXT, Slot.FACES, Slot.TOTALS)
_WHOLE_PHRASE = (Slot.SCENE, Slot.TABLE, Slot.WEAPON, Slot.TASK)
_CORTEX_ONLY = ("step", "pp", "dodge", "block", "surprised", "using", "stun", "for", "extra")
_SELDOM = ("public", "armour", "wounds")


class Choice(Value, frozen=True):
    text: str
    """What is typed."""
    name: str
    note: str = ""
    kind: Literal["word", "keyword", "character"] = "word"


class Completion(Value, frozen=True):
    start: int
    """A choice replaces the line from here on."""
    choices: tuple[Choice, ...] = ()
    hint: str = ""
    joiner: str = " "
    """What follows a choice: nothing within a pool, where a `+` may come next."""


def complete(line: str, game: Game, host: Host) -> Completion:
    """For a cursor at the end of `line`."""
    if len(line) <= MOST_CHARACTERS:
        with suppress(Refusal):
            return _Completer(line, game, host).at(0)
    return Completion(len(line))


class _Completer:
    def __init__(self, line: str, game: Game, host: Host) -> None:
        self._line, self._game, self._host = line, game, host

    def at(self, start: int) -> Completion:
        line, game = self._line, self._game
        typed = line[start:].lstrip()
        if " " not in typed and not looks_like_dice(typed):
            commands = in_order(available(game.rules_name))
            choices = [Choice(c.name, c.name) for c in commands if c.name.startswith(fold(typed))]
            alias = named(typed)
            choices.sort(key=lambda choice: not alias or choice.text != alias.name)
            meant = COMMANDS[choices[0].text].summary if choices and typed else ""
            return Completion(len(line) - len(typed), tuple(choices), meant)
        command, start = verb_of(line, start, game)
        if command.name == "fix" and (which := WHICH.match(line + "x", start)):
            return self.at(min(which.end(), len(line)))
        if command.name == "odds":
            first, space, _ = line[start:].lstrip().partition(" ")
            if space and (inner := named(first)) and inner.name in ("roll", "attack", "soak"):
                return self.at(start)
            command = COMMANDS["roll"]
        return self._within(command, start)

    def _within(self, command: Command, start: int) -> Completion:
        line = self._line
        tokens, stop = tokens_of(line, start)
        if stop < len(line):
            return Completion(len(line), hint="a label")
        typing = tokens.pop() if tokens and tokens[-1].end == len(line) else Token("", len(line))
        keyword, since = "", tokens
        for index, token in enumerate(tokens):
            if token.word in command.clauses:
                keyword, since = token.word, tokens[index + 1 :]
        places = command.clauses[keyword] if keyword else command.takes
        if since and keyword == "vs" and self._is_fixed_target(since[0]):
            places = places[:1]
        if since and command.name == "roll" and not keyword and self._opens_a_pool(since[0]):
            places = places[1:]
        place = _place(places, since)
        if place in _WHOLE_PHRASE and len(since) >= len(places):
            # A name of several words is completed whole, until it matches nothing.
            whole = Token(line[since[len(places) - 1].at :], since[len(places) - 1].at)
            names = [each.name for each in self._choices(place, keyword, tokens, since)]
            typing, place = (whole, place) if starting(whole.text, names) else (typing, None)
        at, partial = typing.at, typing.text
        if place == Slot.POOL or place == Slot.GROUP:
            cut = max(map(typing.raw.rfind, "+," if place == Slot.POOL else ",")) + 1
            at, partial = at + cut, typing.raw[cut:].replace('"', "")
        filled = len(since) >= len(places) and not (since and since[-1].raw.endswith("+"))
        choices = (
            []
            if filled and place == Slot.POOL and at == typing.at
            else self._choices(place, keyword, tokens, since)
        )
        optional = keyword in ("dodge", "block") or (command.name == "attack" and bool(since))
        if (filled or optional) and at == typing.at:
            keywords = self._keywords(command, tokens)
            choices = keywords + choices if optional else choices + keywords
        started = set(
            starting(partial, {name for each in choices for name in (each.name, each.text)})
        )
        found = [each for each in choices if not partial or started & {each.name, each.text}]
        hint = place.value if isinstance(place, Slot) and not filled and not optional else ""
        within_pool = place == Slot.POOL and not filled and not optional
        return Completion(at, tuple(found[:MOST_CHOICES]), hint, "" if within_pool else " ")

    def _is_fixed_target(self, token: Token) -> bool:
        return looks_like_dice(token.raw) or bool(starting(token.text, self._game.rules.levels))

    def _opens_a_pool(self, token: Token) -> bool:
        sheetless = token.word in self._game.rules.sheetless
        return sheetless or "+" in token.word or looks_like_dice(token.raw)

    def _keywords(self, command: Command, tokens: list[Token]) -> list[Choice]:
        used = {token.word for token in tokens} | set(_SELDOM)
        if command.name in ("roll", "attack", "hurt", "heal"):
            used |= {"again"} if self._game.rules.plot_points else set(_CORTEX_ONLY)
        return [Choice(word, word, kind="keyword") for word in command.clauses if word not in used]

    def _named_in(self, tokens: Iterable[Token]) -> list[Character]:
        found = []
        for token in tokens:
            with suppress(Refusal):
                found += who.group_of(self._game, token)[:1]
        return found

    def _subject(self, keyword: str, tokens: list[Token], since: list[Token]) -> Character | None:
        """Whose Skills, Traits or weapons are meant."""
        game = self._game
        if keyword == "vs":
            return next(iter(self._named_in(since[:1])), None)
        head = tokens[
            : next((i for i, t in enumerate(tokens) if t.word in COMMANDS["attack"].clauses), 2)
        ]
        named_ones = self._named_in(head[:2])
        if keyword in ("dodge", "block"):
            return named_ones[-1] if named_ones else None
        if keyword in ("with", "using", "plus") and len(named_ones) == 1:
            return game.active
        return named_ones[0] if named_ones else game.active

    def _characters(self, characters: Iterable[Character]) -> list[Choice]:
        return [
            Choice(who.handle(self._game, one), one.name, kind="character")
            for one in list(characters)[:60]
        ]

    def _choices(
        self, place: Place | None, keyword: str, tokens: list[Token], since: list[Token]
    ) -> list[Choice]:
        game, rules = self._game, self._game.rules
        everyone = list(game.characters.values())
        match place:
            case tuple():
                return _words(place)
            case Slot.WHO:
                return self._characters(everyone)
            case Slot.GROUP:
                return self._characters(everyone) + _words(who.GROUPS[:2])
            case Slot.SUBJECT:
                return self._characters(everyone) + _words((*who.GROUPS[:2], *SUBJECTS))
            case Slot.ENEMY:
                actor = next(iter(self._named_in(since)), game.active)
                likely = sorted(
                    (one for one in everyone if one != actor),
                    key=lambda one: (one.status != "ok", one.pc == (actor.pc if actor else False)),
                )
                return self._characters(likely + ([actor] if actor and not since else []))
            case Slot.CAST:
                sheets = _names(
                    name for name, each in known_sheets(game, self._host).items() if not each.pc
                )
                return sheets + [
                    c for c in self._characters(everyone) if c.name not in {s.name for s in sheets}
                ]
            case Slot.TARGET:
                roller = [*self._named_in(tokens[:1]), game.active][:1]
                return _words(rules.levels) + self._characters(
                    o for o in everyone if o not in roller
                )
            case Slot.LEVEL:
                return _words(rules.levels)
            case Slot.TASK:
                return _names(game.tasks)
            case Slot.SCENE:
                return [Choice(each.name, each.name) for each in self._host.adventure().scenes]
            case Slot.TABLE:
                return _names(each.name for each in adventure.tables(self._host.adventure()))
            case Slot.RULE:
                return _words(rules.house_rules)
            case Slot.SETTING:
                named_rules = starting(since[0].text, rules.house_rules)
                return _words(rules.house_rules[named_rules[0]].values) if named_rules else []
            case Slot.VERB:
                return _words(each.name for each in available(game.rules_name))
        return self._of_character(place, self._subject(keyword, tokens, since))

    def _of_character(self, place: Place | None, one: Character | None) -> list[Choice]:
        rules = self._game.rules
        if one and place == Slot.WEAPON:
            return _names(rules.weapons(one.sheet))
        if one and place == Slot.EFFECT:
            return _names(dict.fromkeys([*(each.name for each in one.effects), *HELPLESS_EFFECTS]))
        return self._terms(one) if place == Slot.POOL else []

    def _terms(self, one: Character | None) -> list[Choice]:
        rules = self._game.rules
        sections = rules.terms(one.sheet if one else None)
        if "+" in self._line.rpartition(" ")[2]:
            # An Attribute comes first in a pool, so by now a Skill is likelier.
            sections = sections[1:-1] + sections[:1]
        own = [
            Choice(pool_word(name, remark * (each.title == "Skills"), each.rows), name, dice)
            for each in sections
            for name, dice, remark in each.rows
        ]
        held = {choice.name for choice in own}
        unskilled = [name for name in rules.common_skills if one and name not in held]
        return own + [Choice(who.quoted(name), name, "d0") for name in unskilled]


def pool_word(name: str, general: str, rows: Iterable[tuple[str, str, str]]) -> str:
    """How to type a rating in a pool. A name that stands twice needs its General Skill."""
    twice = general and sum(other == name for other, _, _ in rows) > 1
    typed = f"{general}/{name}" if twice else name
    return who.quoted(typed)


def _place(places: tuple[Place, ...], given: list[Token]) -> Place | None:
    if len(given) < len(places):
        return places[len(given)]
    return places[-1] if places and places[-1] in (*_REPEATING, *_WHOLE_PHRASE) else None


def _words(words: Iterable[str]) -> list[Choice]:
    return [Choice(word.lower(), word) for word in words]


def _names(names: Iterable[str]) -> list[Choice]:
    return [Choice(who.quoted(name), name) for name in names]
