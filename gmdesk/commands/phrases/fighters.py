"""Lists of fighters, some of whom may not be seated yet: `guard x3 warden mira=12`."""

import re
from collections.abc import Iterable

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, nearest, pick
from gmdesk.base.text import Phrase, fold, shortened
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.phrases import creatures, who
from gmdesk.commands.phrases.subjects import atlas_of
from gmdesk.commands.words import Run, Token, Words
from gmdesk.engine.moves.fights import Fighter
from gmdesk.engine.moves.roster import MAX_SEATED, Entrant, Newcomers, Present, Returning
from gmdesk.engine.rolls.parse import dice_terms, number_in
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.state.character import Character, family
from gmdesk.engine.state.game import Game

_ROLLED_COUNT = re.compile(r"[x×]([0-9]*d[0-9]+(?:[-+][0-9]+)?)")
_COUNT = re.compile(r"[x×]([0-9]{1,9})(=.*)?")


def take_count(run: Run) -> tuple[int | None, str]:
    """A following `x3`, with any `=N` that is joined to it."""
    found = _COUNT.fullmatch(run.tokens[0].word) if run else None
    if not found:
        return None, ""
    token = run.take("a count")
    if not 1 <= int(found[1]) <= MAX_SEATED:
        raise Refusal(f"A count goes from x1 to x{MAX_SEATED}.", token.at)
    return int(found[1]), (found[2][1:] or "=") if found[2] else ""


def _take_rolled_count(run: Run) -> str:
    """The dice of a following `x1d4`."""
    if not (found := _ROLLED_COUNT.fullmatch(run.tokens[0].word) if run else None):
        return ""
    token = run.take("a count")
    least, most = Pool(dice_terms(Phrase(found[1], token.at + 1))).bounds()
    if least < 1 or most > MAX_SEATED:
        raise Refusal(f"A rolled count must come to between 1 and {MAX_SEATED}.", token.at)
    return found[1]


def known_sheets(game: Game, host: Host) -> dict[str, Newcomers]:
    """By name. Someone's own sheet, which the GM may have changed, comes before the cast's."""
    known = {fold(name): Newcomers(sheet) for name, sheet in host.cast().items()}
    known |= {
        fold(each.sheet.name): Newcomers(each.sheet, pc=each.pc)
        for each in reversed(game.characters.values())
    }
    return {each.sheet.name: each for each in known.values() if each.sheet.rules == game.rules_name}


def names_in_save(game: Game, host: Host, word: str) -> list[str]:
    """Those that come before the library's. Off stage, only people with the word in their name."""
    seated = [
        name
        for character in game.characters.values()
        for name in (character.name, character.sheet.name)
    ]
    return [
        *seated,
        *host.cast(),
        *host.atlas.starting(word, ("person",)),
        *host.campaign.off_stage_names(fold(word)),
    ]


def _take_mob(run: Run, game: Game, *, counted: bool) -> int:
    """Takes the word `mob`, and gives the mob's number. Without a count before it, it may be a
    name."""
    if not run or run.tokens[0].word != "mob":
        return 0
    if not counted and any(fold(each.name) == "mob" for each in game.characters.values()):
        return 0
    return run.take("mob").at


def take_fighters(
    words: Words, host: Host, *, always_new: bool = False, joining: bool = False
) -> tuple[Fighter, ...]:
    """Each person once. A number that is called for them alone wins over their group's."""
    game, run = words.game, words.head
    fighters: dict[object, Fighter] = {}
    calls: dict[tuple[str, bool], int] = {}
    who.require_few(run.tokens)
    while run:
        names = [each.name for each in game.characters.values()]
        spaced = len(run.tokens) > 1 and not _COUNT.fullmatch(run.tokens[1].word)
        if spaced:
            names = names_in_save(game, host, run.tokens[0].raw)
            names.append(creatures.spaced_name(host.library, run.tokens, names))
        token = who.take_name(run, names)
        if number_in(token.raw) is not None:
            raise Refusal(
                f"Write a count as x{token.raw}, or an Initiative as NAME={token.raw}.", token.at
            )
        name, called = _split_call(token)
        dice = _take_rolled_count(run)
        count, called_for_all = (1, "") if dice else take_count(run)
        mob = _take_mob(run, game, counted=bool(count))
        if called and called_for_all:
            raise Refusal("These have two Initiatives. Keep one.", token.at)
        initiative = _initiative(called or called_for_all, token)
        if not count and initiative is not None and _is_for_newcomers(name, initiative, fighters):
            continue
        seated = [] if count or always_new else _seated(words, name, host, joining=joining)
        present: list[Entrant] = [Present(each.id) for each in seated]
        for entrant in present or [_from_sheet(words, host, name, count, to_fight=not always_new)]:
            if isinstance(entrant, Newcomers):
                fighters[token.at] = Fighter(replace(entrant, dice=dice), initiative, mob=mob)
                continue
            if initiative is not None:
                if (call := (entrant.who, len(present) > 1)) in calls:
                    raise Refusal("Someone has two Initiatives. Keep one.", token.at)
                calls[call] = initiative
            own = calls.get((entrant.who, False), calls.get((entrant.who, True)))
            fighters[entrant.who] = Fighter(entrant, own, mob=mob)
    return _hidden(words, fighters.values()) if words.has("hidden") else tuple(fighters.values())


def _is_for_newcomers(name: Token, initiative: int, fighters: dict[object, Fighter]) -> bool:
    """Gives it to those whom the line has just brought, as in `ghoul x4 wight ghouls=17`."""
    for key, each in fighters.items():
        if isinstance(each.entrant, Newcomers) and each.initiative is None:
            kind = fold(each.entrant.sheet.name)
            if fold(name.text) in (kind, f"{kind}s", f"{kind}es"):
                fighters[key] = replace(each, initiative=initiative)
                return True
    return False


def _hidden(words: Words, fighters: Iterable[Fighter]) -> tuple[Fighter, ...]:
    """In `fight party warden hidden`, the party stays on view."""
    party = who.ids(words.game.party)
    found = tuple(
        replace(each, hidden=not (isinstance(each.entrant, Present) and each.entrant.who in party))
        for each in fighters
    )
    if not any(each.hidden for each in found):
        words.refuse(["hidden"], "it hides the foes whom the line names")
    return found


def without_initiative(fighters: tuple[Fighter, ...]) -> tuple[Entrant, ...]:
    if any(each.initiative is not None for each in fighters):
        raise Refusal("An Initiative does nothing here: it is for fight, join and init.")
    return tuple(each.entrant for each in fighters)


def _from_sheet(
    words: Words, host: Host, name: Token, count: int | None, *, to_fight: bool
) -> Entrant:
    """A count always asks for fresh copies. Without one, whoever was removed comes back."""
    game, typed = words.game, name.text.rstrip(",")
    gone = {each.name: each for each in who.off_stage(words.campaign, typed)}
    known = known_sheets(game, host)
    known |= {each: Newcomers(character.sheet, pc=character.pc) for each, character in gone.items()}
    if not (matching(typed, known) or host.library.whole_name(typed)):
        # A person who has a page, and no stat block on it.
        known |= {
            it.name: Newcomers(
                game.rules.sheet_format().improvise(it.name, ""),
                side=None if to_fight else "neutral",
            )
            for it in atlas_of(words, host).meant(typed, ("person",))
            if not words.campaign.named(game, it.name)
        }
    if sheet := _from_library(host, typed, name.at, list(known)):
        words.warnings += filter(None, [host.library.problem])
        # Typed without its punctuation, the name may yet be one of the save's.
        return replace(known.get(sheet.name, Newcomers(sheet)), count=count or 1)
    if not known:
        raise Refusal(f"No sheet is known for “{name.text}”. Improvise one: new npc Thug x2")
    meant = pick(typed, {each: each for each in known}, "known sheet", name.at)
    seated = any(fold(each.name) == fold(meant) for each in game.characters.values())
    if meant in gone and not count and not seated:
        return Returning(gone[meant].id, meant)
    if not count and known[meant].pc and any(each.name == meant for each in game.party):
        raise Refusal(f"{meant} is at the table already. For a second one, add x1.", name.at)
    return replace(known[meant], count=count or 1)


def _from_library(host: Host, typed: str, at: int, in_save: list[str]) -> Sheet | None:
    """A creature of the library. None if the word names someone in the save, who comes first.

    The start of a name means what it would with no library. A whole name must still reach its
    creature, though, or with a Goblin Boss in the cast there could be no Goblin.
    """
    library = host.library
    if meant := matching(typed, in_save):
        return None if fold(meant[0]) == fold(typed) else library.sheet(typed)
    if not library.exists:
        return None
    if sheet := creatures.creature(library, typed, at):
        return sheet
    close = nearest(typed, in_save)
    advice = f" Did you mean {close}?" if close else library.suggestion(typed)
    raise Refusal(
        f"There is no known sheet “{shortened(typed)}”.{advice} {library.problem}".strip(), at
    )


def _split_call(token: Token) -> tuple[Token, str]:
    name, equals, called = token.raw.rpartition("=")
    if not equals or '"' in called:
        return token, ""
    return Token(name, token.at), called.rstrip(",") or "="


def _initiative(called: str, token: Token) -> int | None:
    if called and number_in(called) is None:
        raise Refusal("An Initiative is a number: mira=12", token.at)
    return number_in(called)


def _seated(words: Words, name: Token, host: Host, *, joining: bool) -> list[Character]:
    """Those at the table whom a word means; nobody, if it means a sheet of the cast instead."""
    game = words.game
    if name.word == "foes":
        return [each for each in game.npcs if each.side == "foe"] or who.group_of(game, name)
    if joining:
        # `join cultists` is for those who are not yet in the mob of that name.
        game = replace(game, fight=None)
    if who.is_group(name) or who.mob_called(game, name):
        return who.group_of(game, name)
    found = who.candidates(game, name.text)
    families = {family(each.name) for each in found}
    sheets = []
    if not (found and found[0].pc):
        gone = (each.name for each in who.off_stage(words.campaign, name.text))
        sheets = matching(name.text, [*known_sheets(game, host), *gone])
    # With only a Guard Captain seated, `guard` means the cast's Guard.
    if sheets and families.isdisjoint(map(family, sheets)):
        return []
    if not found and host.library.exists and not who.kin(game, name.text):
        return []
    return found if len(families) == 1 else who.group_of(game, name)
