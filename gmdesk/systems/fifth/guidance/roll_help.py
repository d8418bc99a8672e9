"""What helps the GM to a roll: the traits that may bear on it, the dialog, and what may follow."""

import re
from collections.abc import Iterator

from gmdesk.commands.menu import NONE, FormRow
from gmdesk.commands.phrases.who import handle
from gmdesk.commands.plan import Hint
from gmdesk.commands.system import ReferenceTable, commands_of
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.rolls.result import SAVE, Result
from gmdesk.engine.sheets.declarations import Stat
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.systems.fifth import traits
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.rolls import d20
from gmdesk.systems.fifth.rolls.rewording import reworded
from gmdesk.systems.fifth.sheet import FifthSheet, sheet_of
from gmdesk.systems.fifth.words import LEGENDARY_RESISTANCE

_ON_ATTACKS = re.compile(r"advantage.*\b(attacks?|hit)\b|melee advantage|attack rolls?")
_ON_SAVES = re.compile(r"advantage.*\b(saves?|saving|turning)\b|^dex saves|takes no damage if")
_MORE_DAMAGE = re.compile(r"\bextra\b.*\bdamage|more damage|straight run")
_MAGICAL = re.compile(r"weapons? (attacks are|count as) magical")

REFERENCE: list[ReferenceTable] = [
    ("DCs", [("Task", "DC"), *((name, str(dc)) for name, dc in d20.LEVELS.items())]),
    ("Cover", [("Cover", "AC and Dexterity saves"), ("half", "+2"), ("three-quarters", "+5")]),
]


def bearing_on(sheet: FifthSheet, pool: Pool) -> Iterator[Stat]:
    """The desk cannot know when these apply, so each comes with the word that would play it."""
    roll = pool.terms[0].public_label if pool.terms else ""
    for trait in sheet.traits if roll else ():
        power, gist = power_of(trait), traits.meaning(trait.name) or trait.text
        is_a_save = roll in d20.SAVES
        if power["on hit"]:
            if not (is_a_save or roll in d20.ROLLS):
                yield Stat(trait.name, f"using {trait.name.lower()}", gist)
        # A plain save does not say what it is against, so a trait may still need its word.
        elif (
            power["always"]
            and "offered" not in power.flags
            and not (is_a_save and " saves adv" in power["always"])
        ):
            continue
        elif word := _word_for(f"{gist} {power['ruling']}".lower(), roll):
            yield Stat(trait.name, word, gist)


def _word_for(gist: str, roll: str) -> str:
    edge = "dis" if "disadvantage" in gist else "adv" if "advantage" in gist else "damage"
    if roll in d20.SAVES:
        return edge if _ON_SAVES.search(gist) else ""
    if roll in d20.ROLLS:
        return edge if "advantage" in gist and (roll.lower() in gist or "check" in gist) else ""
    if _MAGICAL.search(gist):
        return "magical"
    if _MORE_DAMAGE.search(gist):
        return "damage +"
    return edge if "advantage" in gist and _ON_ATTACKS.search(gist) else ""


def form(character: Character) -> list[FormRow]:
    sheet = sheet_of(character)
    # The Skills that are not on the sheet would only repeat their abilities' figures.
    rolls = [*sheet.skills, *(each for each in d20.ROLLS if each not in sheet.skills)]
    answers = [
        (f"{_short(each)} {d20.bonus(sheet, each):+}", _short(each).lower())
        for each in rolls
        if each != d20.INITIATIVE
    ]
    return [
        FormRow("Roll", answers),
        FormRow("Add", [NONE, *((each, f" {each}") for each in ("+1d4", "-1d4", "+1d6", "+2"))]),
        FormRow("DC", [NONE, *((str(dc), f" vs {dc}") for dc in (5, *range(8, 21), 25, 30))], 4),
        FormRow("Dice", [("one d20", ""), ("advantage", " adv"), ("disadvantage", " dis")]),
    ]


def _short(roll: str) -> str:
    if roll in d20.SAVES:
        return f"{roll[:3]} save"
    return roll[:3] if f"{roll} save" in d20.SAVES else roll


def prompts(entry: Entry, game: Game) -> Iterator[Hint]:
    played = entry.revisions[0] if entry.revisions else entry
    for result in () if played.amends else played.results:
        one = game.characters.get(result.who)
        if result.strike and result.succeeded and not result.group:
            if result.strike.pool.partial and not result.strike.pool.terms:
                yield Hint("It hits. For how much?", "damage ")
        elif one and result.outcome == "failure" and result.purpose in ("check", SAVE):
            yield from _resistance(played, game, one, result)


def _resistance(entry: Entry, game: Game, character: Character, result: Result) -> Iterator[Hint]:
    """Offers Legendary Resistance as a `fix`, which takes back all that the failed save did."""
    counter, terms = character.own_counter(LEGENDARY_RESISTANCE), result.roll.pool.terms
    if not (counter and counter.held and terms and terms[0].public_label in d20.SAVES):
        return
    command, _ = commands_of(game).at(entry.line, 0)
    if "resist" in command.clauses and not result.opposition:
        line = reworded(entry.line, command, "resist", handle(game, character), after_old=True)
        text = f"{LEGENDARY_RESISTANCE} ({counter.held} left) for {character.name}?"
        yield Hint(text, f"fix {entry.number} {line}")
