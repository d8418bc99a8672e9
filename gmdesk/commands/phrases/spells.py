"""Naming a caster and one of their spells, for a game that has a `cast` command."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.commands.menu import Question
from gmdesk.commands.phrases import who
from gmdesk.commands.system import system_of
from gmdesk.commands.words import Words
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game

ASK_SPELL = Question("Which spell?")
_MAX_SPELL_WORDS = 8


def spells_of(game: Game, character: Character) -> list[str]:
    return [spell.name for spell in system_of(game).spells(character.sheet)]


def take_spell(words: Words, keep: int = 0) -> tuple[Character, str]:
    """The caster and the spell's whole name. If it can, it leaves `keep` words behind."""
    caster, head = _take_caster(words), words.head
    if not (names := spells_of(words.game, caster)):
        add = f"set {who.handle(words.game, caster)} spell …"
        raise Refusal(f"{caster.name} has no spells. Add one with: {add}")
    if not head:
        raise head.missing("a spell")
    tokens = head.tokens
    most = min(max(len(tokens) - keep, 1), _MAX_SPELL_WORDS)
    starts = [" ".join(token.text for token in tokens[: n + 1]) for n in range(most)]
    count = max((n + 1 for n, start in enumerate(starts) if matching(start, names)), default=most)
    head.tokens = tokens[count:]
    what = f"spell of {caster.name}’s called"
    return caster, pick(starts[count - 1], {name: name for name in names}, what, tokens[0].at)


def _take_caster(words: Words) -> Character:
    """The active character, unless the line opens with someone's name."""
    game, head = words.game, words.head
    if head and (active := game.active):
        first = head.tokens[0].text
        named = who.candidates(game, first)
        their_spell = matching(first, spells_of(game, active))
        names_a_caster = len(head.tokens) > 1 and any(spells_of(game, one) for one in named)
        if (their_spell and not names_a_caster) or (not named and spells_of(game, active)):
            return active
    return who.take_one(head, game)
