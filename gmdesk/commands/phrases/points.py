"""What `give`, `take` and `use` mean when their “thing” is XP, a counter or life."""

from collections.abc import Sequence

from gmdesk.base.errors import Refusal, Suggestion
from gmdesk.base.text import Phrase
from gmdesk.commands.phrases import who
from gmdesk.commands.words import Words
from gmdesk.engine.moves.counters import ChangeCounter
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.people import ChangeXp
from gmdesk.engine.moves.things import ChangeOwnCounter
from gmdesk.engine.sheets.things import pile_key
from gmdesk.engine.state.character import Character

_XP = ("xp", "exp", "experience", "experience points")


def points_move(
    words: Words, holders: Sequence[Character | None], typed: Phrase, by: int
) -> Move | None:
    """None for a thing: one in quotes, or one of that name that is being taken from its holder."""
    rules, people = words.game.rules, [each for each in holders if each]
    if words.line[typed.at] in '"“' or (by < 0 and words.campaign.pile(holders[0], typed.text)):
        return None

    def is_called(*names: str) -> bool:
        return pile_key(typed.text) in map(pile_key, names)

    move: Move | None = ChangeXp(who.ids(people), by) if is_called(*_XP) else None
    for counter in rules.counters:
        if is_called(counter.name, counter.short, counter.command):
            move = ChangeCounter(who.ids(people), counter.key, by)
    if move and not people:
        raise Refusal("The stash holds things. Points go to a character, or to the party.")
    if people and all(any(is_called(c.name) for c in each.own_counters) for each in people):
        name = next(each.name for each in people[0].own_counters if is_called(each.name))
        move = move or ChangeOwnCounter(who.ids(people), name, by)
    initials = "".join(word[0] for word in rules.life_word.split())
    if people and not move and is_called(rules.life_word, initials, "hp", "damage"):
        verb = "heal" if (by > 0) != is_called("damage") else "hurt"
        line = f"{verb} {','.join(map(who.handles(words.game), people))} {abs(by)}"
        raise Refusal(
            f"“{typed.text}” is no thing to carry. If it is one here, put it in double quotes.",
            typed.at,
            [Suggestion(f"To {verb}:", line)],
        )
    return move
