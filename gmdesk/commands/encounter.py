"""Lists of fighters, some of whom may not be seated yet: `guard x3 warden mira=12`."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.commands import who
from gmdesk.commands.host import Host
from gmdesk.commands.words import Run, Token, Words
from gmdesk.game.act import Act
from gmdesk.game.moves import roster
from gmdesk.game.state import Character, Game
from gmdesk.rules.terms import number_in
from gmdesk.sheets import Sheet

_COUNT = re.compile(r"[x×]([0-9]{1,9})(=.*)?")


class Newcomers(Value, frozen=True):
    sheet: Sheet
    count: int
    pc: bool = False


class Encounter(Value, frozen=True):
    parts: tuple[tuple[Character | Newcomers, int | None], ...]
    """Each with any Initiative that was called for it."""
    hidden: bool = False

    @property
    def has_newcomers(self) -> bool:
        return any(isinstance(part, Newcomers) for part, _ in self.parts)

    def seat(self, act: Act) -> dict[str, int | None]:
        """Seats the newcomers, and gives everyone's id with their called Initiative."""
        fighters: dict[str, int | None] = {}
        for part, called in self.parts:
            if isinstance(part, Character):
                ids = [part.id]
                if self.hidden and not part.pc and not act[part.id].hidden:
                    roster.hide(act, ids)
            else:
                ids = roster.seat(act, part.sheet, pc=part.pc, count=part.count, hidden=self.hidden)
            fighters |= {each: fighters.get(each) if called is None else called for each in ids}
        return fighters


def take_count(run: Run) -> tuple[int | None, str]:
    """A following `x3`, with any `=N` that is joined to it."""
    found = _COUNT.fullmatch(run.tokens[0].word) if run else None
    if not found:
        return None, ""
    token = run.take("a count")
    if not 1 <= int(found[1]) <= roster.MOST_SEATED:
        raise Refusal(f"A count goes from x1 to x{roster.MOST_SEATED}.", token.at)
    return int(found[1]), (found[2] or "")[1:]


def known_sheets(game: Game, host: Host) -> dict[str, Newcomers]:
    """By name. A seated sheet, which the GM may have changed, comes before the cast's."""
    known = {fold(name): Newcomers(sheet, 1) for name, sheet in host.cast().items()}
    known |= {
        fold(one.sheet.name): Newcomers(one.sheet, 1, one.pc)
        for one in reversed(game.characters.values())
    }
    return {each.sheet.name: each for each in known.values() if each.sheet.rules == game.rules_name}


def take_encounter(words: Words, host: Host, *, always_new: bool = False) -> Encounter:
    game, run = words.game, words.head
    parts: list[tuple[Character | Newcomers, int | None]] = []
    who.require_few(run.tokens)
    while run:
        names = [one.name for one in game.characters.values()]
        spaced = len(run.tokens) > 1 and not _COUNT.fullmatch(run.tokens[1].word)
        token = who.take_name(run, [*names, *(host.cast() if spaced else ())])
        if number_in(token.raw) is not None:
            raise Refusal(
                f"Write a count as x{token.raw}, or an Initiative as NAME={token.raw}.", token.at
            )
        name, called = _split_call(token)
        count, called_for_all = take_count(run)
        initiative = _initiative(called or called_for_all, token)
        seated = [] if count or always_new else _seated(game, name, host)
        parts += [(one, initiative) for one in seated]
        if not seated:
            known = known_sheets(game, host)
            if not known:
                raise Refusal(
                    f"No sheet is known for “{name.text}”. Improvise one: new npc Thug x2"
                )
            new = pick(name.text.rstrip(","), known, "known sheet", token.at)
            parts.append((Newcomers(new.sheet, count or 1, new.pc), initiative))
    return Encounter(tuple(parts), words.has("hidden"))


def _split_call(token: Token) -> tuple[Token, str]:
    name, equals, called = token.raw.rpartition("=")
    if not equals or '"' in called:
        return token, ""
    return Token(name, token.at), called.rstrip(",") or "="


def _initiative(called: str, token: Token) -> int | None:
    if called and number_in(called) is None:
        raise Refusal("An Initiative is a number: mira=12", token.at)
    return number_in(called)


def _seated(game: Game, name: Token, host: Host) -> list[Character]:
    """Those at the table whom a word means; nobody, if it means a sheet of the cast instead."""
    if name.word == "foes":
        return game.npcs or who.group_of(game, name)
    if who.is_group(name):
        return who.group_of(game, name)
    found = who.candidates(game, name.text)
    families = {roster.family(one.name) for one in found}
    sheets = [] if found and found[0].pc else matching(name.text, known_sheets(game, host))
    # With only a Guard Captain seated, `guard` means the cast's Guard.
    if sheets and families.isdisjoint(map(roster.family, sheets)):
        return []
    return found if len(families) == 1 else who.group_of(game, name)
