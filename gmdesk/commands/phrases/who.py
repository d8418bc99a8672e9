"""Naming characters: `mira`, `g2`, `g2-4`, `mira,bram`, `party`, `foes`."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain

from gmdesk.base.errors import Refusal
from gmdesk.base.names import ambiguous, matching, pick, unknown
from gmdesk.base.text import fold, listed, shortened
from gmdesk.commands.slots import SHOWN
from gmdesk.commands.system import System, system_of
from gmdesk.commands.words import Run, Token, Words, tokens_of
from gmdesk.engine.history.campaign import PEOPLE, Campaign
from gmdesk.engine.rolls.parse import looks_like_dice
from gmdesk.engine.sheets.things import plural
from gmdesk.engine.state.character import Character, copy_number, family
from gmdesk.engine.state.game import Game

GROUPS = ("party", "foes", "all", "allies", "neutrals")
_SIDE_OF_GROUP = {"party": "party", "foes": "foe", "allies": "ally", "neutrals": "neutral"}
_NUMBERED = re.compile(r"(.*?\D) ?([0-9]{1,4})(?:[-–]([0-9]{1,4}))?")
_COMMA_PART = re.compile(r'(?:"[^"]*"|[^,"])+')
_MAX_NAME_WORDS = 6
MAX_NAMES = 40
_MAX_SUGGESTED = 9


Taker = Callable[[Run, Game, int], list[Character]]


class NobodyCalled(Refusal):
    """Nobody at the table has the name, though someone off stage may."""

    def __init__(self, message: str, token: Token) -> None:
        super().__init__(message, token.at)
        self.typed = token.text


def off_stage(campaign: Campaign, typed: str) -> list[Character]:
    """The first few people off stage whom a name may mean."""
    if exact := campaign.off_stage(typed):
        return [exact.character]
    names = matching(typed, campaign.keys_with(PEOPLE, fold(typed), 4 * _MAX_SUGGESTED)[::-1])
    found = map(campaign.off_stage, names[:_MAX_SUGGESTED])
    return [each.character for each in found if each]


def take_anyone(words: Words, run: Run) -> list[Character]:
    """Groups at the table or, if the whole run means nobody there, one person off stage."""
    typed = Run(run.tokens[:], 0, "").name("a character") if run else None
    try:
        if not (typed and (exact := words.campaign.off_stage(typed.text))):
            return take_everyone(run, words.game)
        gone = [exact.character]
    except NobodyCalled:
        if not (typed and (gone := off_stage(words.campaign, typed.text))):
            raise
    run.tokens = []
    seated = [
        each for each in words.game.characters.values() if fold(each.name) == fold(typed.text)
    ]
    people = {each.name: each for each in seated or gone}
    return [pick(typed.text, people, "character", typed.at)]


def candidates(game: Game, typed: str) -> list[Character]:
    """Everyone whom a single name, with or without a number, may mean."""
    seated = {each.name: each for each in game.characters.values()}
    return [seated[name] for name in _meant(tuple(seated), typed)]


def _meant(seated: tuple[str, ...], typed: str) -> list[str]:
    found = matching(typed, seated)
    exact = len(found) == 1 and fold(found[0]) == fold(typed)
    if not exact and (numbered := _NUMBERED.fullmatch(typed)):
        low, high = int(numbered[2]), int(numbered[3] or numbered[2])
        copies = [name for name in seated if low <= copy_number(name) <= high]
        families = matching(numbered[1].strip(), dict.fromkeys(map(family, copies)))
        # `t1` is Turnkey 1, though Thrupp, who has no copies, counts as a 1 too.
        copied = {family(name) for name in seated if family(name) != name}
        families = [each for each in families if each in copied] or families
        if len(families) > 1 and numbered[3]:
            raise ambiguous(typed, families)
        if families:
            meant = [name for name in copies if family(name) in families]
            # Beside a hidden Ghoul 1, the plain Ghoul is no 1.
            return [name for name in meant if numbered[3] or family(name) != name] or meant
    return found


def require_few(tokens: list[Token]) -> None:
    """Refuses too long a list, since each name is looked up among everyone at every key."""
    if sum(1 + token.raw.rstrip(",").count(",") for token in tokens) > MAX_NAMES:
        raise Refusal(f"A line lists at most {MAX_NAMES} names. Use party, foes or g2-9.")


def _one(game: Game, token: Token) -> Character:
    found = candidates(game, token.text)
    if len(found) > 1:
        raise ambiguous(token.text, [each.name for each in found], token.at)
    if not found:
        if token.word in GROUPS or "," in token.word:
            raise Refusal(f"This takes one character, not “{shortened(token.text)}”.", token.at)
        names = [each.name for each in game.characters.values()]
        if not names:
            seat = "Seat someone first, with import, add or new."
            raise NobodyCalled(
                f"There is no “{shortened(token.text)}”: the table is empty. {seat}", token
            )
        raise NobodyCalled(str(unknown(token.text, names, "character")), token)
    return found[0]


def take_name(run: Run, names: Iterable[str], keep: int = 0) -> Token:
    """The next token, or the next few if they spell a whole name and leave `keep` behind."""
    whole = {fold(name) for name in names} if len(run.tokens) - keep > 1 else set()
    if whole:
        _part_after_a_number(run)
    for count in range(min(len(run.tokens) - keep, _MAX_NAME_WORDS), 1, -1):
        joined = " ".join(token.raw for token in run.tokens[:count])
        name, equals, number = joined.partition("=")
        if " " not in number and fold(name).rstrip(",") in whole:
            first, run.tokens = run.tokens[0], run.tokens[count:]
            comma = "," if name.endswith(",") else ""
            return Token(f'"{name.rstrip(",")}"{comma}{equals}{number}', first.at)
    return run.take("a character")


def _part_after_a_number(run: Run) -> None:
    """In `ghoul 1,ghoul 2` the second word ends one name and begins another."""
    token = run.tokens[1]
    if found := re.match(r"[0-9]{1,4},(?=[^\W\d])", token.raw):
        rest = Token(token.raw[found.end() :], token.at + found.end())
        run.tokens[1:2] = Token(found[0], token.at), rest


def _seated_names(game: Game) -> Iterable[str]:
    return (each.name for each in game.characters.values())


def _names(game: Game) -> Iterable[str]:
    """The names of characters and mobs, which may be typed as several words."""
    return chain(_seated_names(game), game.fight.mobs if game.fight else ())


def mob_called(game: Game, token: Token) -> list[Character]:
    """The members of the mob with this name, or this last word, unless it is a character's."""
    typed, mobs = fold(token.text), game.fight.mobs if game.fight else {}
    meant = [mob for mob in mobs if typed == fold(mob)]
    meant += [mob for mob in mobs if typed == fold(mob).split()[-1]]
    if not meant or typed in map(fold, _seated_names(game)):
        return []
    return [game.characters[who] for who in mobs[meant[0]]]


def take_one(run: Run, game: Game, keep: int = 0) -> Character:
    return _one(game, take_name(run, _seated_names(game), keep))


def take_group(run: Run, game: Game, keep: int = 0) -> list[Character]:
    """One word's worth of characters. A comma, or `and`, carries on into the next word."""
    tokens = [take_name(run, _names(game), keep)]
    while (len(run.tokens) > keep + 1 and run.take_word("and", "&")) or (
        tokens[-1].raw.endswith(",") and len(run.tokens) > keep
    ):
        tokens.append(take_name(run, _names(game), keep))
        require_few(tokens)
    return distinct(chain.from_iterable(group_of(game, token) for token in tokens))


def take_living(words: Words, run: Run, keep: int = 0, take: Taker = take_group) -> list[Character]:
    """The dead have no share in what goes to a group, though one may be named alone.

    Someone who died in secret keeps theirs, or the players would see it missed.
    """
    typed = run.tokens[:]
    group = take(run, words.game, keep)
    names = (part for token in typed[: len(typed) - len(run.tokens)] for part in _parts(token))
    meant = (candidates(words.game, each.text) for each in names if each.word not in GROUPS)
    named = [found[0] for found in meant if len(found) == 1]
    living = [each for each in group if each.known_status != "dead" or each in named]
    if not living:
        raise Refusal("They are all dead. Name one of them, if you mean it.")
    if dead := [each.name for each in group if each not in living]:
        words.warnings.append(f"The dead are left out: {listed(dead)}.")
    return living


def take_resting(words: Words) -> list[Character]:
    """Those named, or else the party. The absent rest with it, or they would have to catch up."""
    game, head = words.game, words.head
    typed = {part.word for token in head.tokens for part in _parts(token)}
    whole = not typed or not typed.isdisjoint({"party", "all"})
    if len(head.tokens) == 1 and game.party:
        head.take_word("party")
    named = take_everyone(head, game) if head else []
    return distinct([*named, *(game.party if whole else ())])


def take_side(run: Run, game: Game) -> list[Character]:
    """A group, where a few letters that fit only one mob's fighters mean that mob."""
    ahead = Run(run.tokens[:], 0, "")
    if run and game.fight and not is_group(token := take_name(ahead, _names(game))):
        found = candidates(game, token.text)
        mobs = {game.fight.mob_of(each.id) for each in found if game.fighting(each.id)}
        if len(found) > 1 and len(mobs) == 1 and (mob := mobs.pop()):
            run.tokens = ahead.tokens
            return [game.characters[who] for who in game.fight.mobs[mob]]
    return take_group(run, game)


def take_turn(run: Run, game: Game) -> Character:
    """One character, or the first of a mob, for a command that is about their turn."""
    at = run.tokens[0].at if run else None
    first, *rest = take_side(run, game)
    turn = {each.who for each in game.fight.turn_of(first.id)} if game.fight else set()
    if game.fight and not turn.issuperset(ids(rest)):
        raise Refusal("This takes one character, or one mob.", at)
    return first


def take_everyone(run: Run, game: Game, keep: int = 0) -> list[Character]:
    """All the groups in a run, but for its last `keep` words."""
    require_few(run.tokens)
    found = take_group(run, game, keep)
    while len(run.tokens) > keep:
        found += take_group(run, game, keep)
    return distinct(found)


def distinct(characters: Iterable[Character]) -> list[Character]:
    return list({each.id: each for each in characters}.values())


def ids(characters: Iterable[Character]) -> tuple[str, ...]:
    return tuple(each.id for each in characters)


def is_group(token: Token) -> bool:
    if "{" in token.word:  # The commas in braces part dice.
        return False
    numbered = _NUMBERED.fullmatch(token.word)
    return token.word in GROUPS or "," in token.word or bool(numbered and numbered[3])


def group_of(game: Game, token: Token) -> list[Character]:
    require_few([token])
    return [one for part in _parts(token) or [token] for one in _members(game, part)]


def _parts(token: Token) -> list[Token]:
    return [Token(part[0], token.at + part.start()) for part in _COMMA_PART.finditer(token.raw)]


def _members(game: Game, token: Token) -> list[Character]:
    if token.word in GROUPS:
        side = _SIDE_OF_GROUP.get(token.word)
        members = [each for each in game.present if side in (None, each.side)]
        if side == "foe":
            # In a fight, an NPC who has no part in it is nobody's foe.
            members = [each for each in members if game.fighting(each.id)] or members
        if not members:
            raise Refusal(f"Nobody at the table answers to “{token.word}”.", token.at)
        return members
    if mob := mob_called(game, token):
        return mob
    found = candidates(game, token.text)
    if found and is_group(token) and len({family(each.name) for each in found}) == 1:
        return found
    if not found and (found := kin(game, token.text)):
        if len(families := list(dict.fromkeys(family(each.name) for each in found))) > 1:
            raise ambiguous(token.text, families, token.at)
        return found
    return [_one(game, token)]


def kin(game: Game, typed: str) -> list[Character]:
    """Those whom a plural means: that of their whole name, or else that of its last words."""
    plurals = [
        (character, name)
        for character in game.characters.values()
        for name in {fold(family(character.name)) + "s", fold(plural(family(character.name)))}
    ]
    whole = [character for character, name in plurals if name == fold(typed)]
    return whole or [character for character, name in plurals if name.endswith(f" {fold(typed)}")]


def hidden_among_plurals(words: Words) -> Iterator[str]:
    """A warning for each plural that takes in an ambush along with those on view."""
    game = words.game
    if not any(each.hidden for each in game.npcs):
        return
    for token in tokens_of(words.line, words.start)[0]:
        found = [] if mob_called(game, token) else kin(game, token.text)
        hidden = [each.name for each in found if each.hidden]
        if 0 < len(hidden) < len(found):
            yield f"“{token.text}” takes in those who are hidden too: {listed(hidden)}."


def take_unseen(run: Run, game: Game) -> list[Character]:
    """For `reveal`, where a mob's name also means the hidden of its kind."""
    others = [
        character for token in run.tokens for character in kin(game, token.text) if character.hidden
    ]
    return distinct([*take_everyone(run, game), *others])


def handle(game: Game, character: Character) -> str:
    """The shortest plain way to type this character in any command."""
    return handles(game)(character)


def handles(game: Game) -> Callable[[Character], str]:
    """The same, for many characters."""
    seated, system = tuple(_seated_names(game)), type(system_of(game))
    return lambda character: _handle(character.name, character.pc, seated, system)


@lru_cache(maxsize=512)
def _handle(name: str, pc: bool, seated: tuple[str, ...], system: type[System]) -> str:
    stem = family(name)
    number = "" if stem == name else str(copy_number(name))
    reserved = {
        *GROUPS,
        "end",
        *SHOWN,
        *map(str.lower, system.levels),
        *system.sheetless,
        *system.commands().keywords,
    }
    words = re.findall(r"[\w'’]+", stem.lower())
    # A hero goes by a first name, and a foe with a title by the last, unless it follows a comma.
    for word in words if pc or "," in stem else reversed(words):
        typed = f"{word}{number}"
        plain = fold(word) not in (*reserved, "the", "x") and not looks_like_dice(typed)
        if plain and _meant(seated, typed) == [name]:
            return typed
    return f'"{name}"'


def is_someone(game: Game, token: Token) -> bool:
    """By a whole word of their name, or a copy's number: `war cry` does not name the Warden."""
    found = candidates(game, token.text) if token.word else []
    whole = any(token.word in fold(each.name).split() for each in found)
    return whole or token.word in GROUPS[:2] or bool(found and token.word[-1].isdigit())
