"""A whole game, as its entry point gives it: its rules, and what it adds to the command bar."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, cast

from gmdesk.commands.character_form import CharacterForm, TextLine
from gmdesk.commands.menu import NONE, FormRow
from gmdesk.commands.offers import Aim, Offer, OfferRow, pool_answers, target_rows
from gmdesk.commands.plan import Hint
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import CommandTable
from gmdesk.commands.usual_offers import attack_offer
from gmdesk.commands.words import Words
from gmdesk.engine.actions.combat import Combat
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.declarations import Stat
from gmdesk.engine.sheets.sheet import OwnCounter, Sheet
from gmdesk.engine.sheets.steps import Modifier, Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import rules_named
from gmdesk.engine.state.rules import Rules
from gmdesk.views.players.known import KnownSelf

ReferenceTable = tuple[str, list[tuple[str, ...]]]
"""A title, and rows of which the first is the header."""


class System(Rules):
    option_help: ClassVar[Mapping[str, str]] = {}
    """An example of each option that its rolls take, with what that does."""
    slot_hints: ClassVar[Mapping[Slot, str]] = {}
    modifier_example: ClassVar[str] = "-1"
    answer_keywords: ClassVar[tuple[str, ...]] = ()
    """Those of its `roll` that one answer to an ask may add. `answer_options` reads them."""

    other_names: ClassVar[Mapping[Slot, Mapping[str, str]]] = {}
    """What table talk may call a rating, a level or an effect, each with the command's word."""

    @classmethod
    @abstractmethod
    def commands(cls) -> CommandTable:
        """The shared commands, and then its own. It is asked at every key, so keep it."""

    def reference(self) -> list[ReferenceTable]:
        """The tables of the GM's screen, in the help."""
        return []

    def prompts(self, entry: Entry, game: Game) -> list[Hint]:
        """What the GM may want next, the most urgent first. A prompt never blocks or acts."""
        return []

    def tour(self, game: Game, key_for: Callable[[str], str]) -> list[Hint]:
        """The steps of a guided start in its first adventure. `key_for` names a command's key."""
        return []

    def traits(self, sheet: Sheet, pool: Pool) -> tuple[Stat, ...]:
        """What the GM may rule into a roll, each with signed dice and a remark on when it applies.

        Those that the pool has already are `in_use`. It is asked at every key.
        """
        return ()

    def completed_pools(self, pool: str) -> list[str]:
        """If a pool that was spoken lacks something, the likeliest ways to make it whole."""
        return []

    def effects(self) -> tuple[str, ...]:
        """The names of those that it plays, for completion and the menus."""
        return self.sheet_type.helpless_effects

    def more_modifiers(self, words: Words) -> Sequence[Modifier]:
        """Those that an effect has from keywords of this game's own."""
        return ()

    def spells(self, sheet: Sheet) -> tuple[Stat, ...]:
        """Those on a sheet, for a game that has a command to cast them."""
        return ()

    def features(self, character: Character) -> tuple[str, ...]:
        """What they may `use` besides things and counters."""
        return ()

    def advances(self, sheet: Sheet) -> tuple[Stat, ...]:
        """What XP could buy, each with its price, for a game that has a command to spend it."""
        return ()

    def character_form(self) -> CharacterForm:
        """What the dialog that makes a character asks, besides a name and notes."""
        return CharacterForm(lines=(TextLine("Stats", self.sheet_format().example),))

    def roll_form(self, game: Game, character: Character) -> list[FormRow]:
        """The rows of the dialog that builds `roll WHO …`."""
        rolls = [
            (f"{each.name} {each.dice}".strip(), self.commands().quoted(each.typed or each.name))
            for each in self.terms(character.sheet)
        ]
        modifiers = [(f"{n:+}", f" {n:+}") if n else NONE for n in range(-5, 6)]
        targets = [(each, f" vs {each.lower()}") for each in self.levels or map(str, range(3, 21))]
        return [
            FormRow("Roll", rolls),
            FormRow("Modifier", modifiers, usual=5),
            FormRow("Target", [NONE, *targets], usual=len(targets) // 3),
        ]

    def answer_options(self, words: Words) -> Options:
        return Options(force=words.has("force"))

    def sheet_roll(self, character: Character) -> tuple[OfferRow, ...]:
        """How a player makes up the pool of `roll WHO` on their phone."""
        rolled = (each for each in self.terms(character.sheet) if each.dice)
        return (OfferRow("Roll", pool_answers(rolled, self.commands(), " "), required=True),)

    def before_a_roll(self, character: Character) -> tuple[OfferRow, ...]:
        """What a player may add to their own roll or to an answer, in `answer_keywords`."""
        return ()

    def traits_to_add(self, character: Character) -> tuple[OfferRow, ...]:
        """What a player may add to an answer, after `plus`."""
        return ()

    def before_an_action(self, character: Character) -> tuple[OfferRow, ...]:
        """What a player may add to an attack or a spell."""
        return *self.traits_to_add(character), *self.before_a_roll(character)

    def actions(self, known: KnownSelf) -> list[Offer]:
        """What a player may do with their turn. It depends only on their character, on who is on
        view and on whether they are in a fight."""
        one, commands, found = known.character, self.commands(), []
        if isinstance(self, Combat) and known.round:
            found.append(attack_offer(self, commands, known, self.weapons(one.body)))
        aims = {each.name: self.spell_aim(one, each.name) for each in self.spells(one.sheet)}
        answers = tuple((it, f" {commands.quoted(it)}") for it in aims)
        spells = OfferRow("Spell", answers, True, usual="" if answers[1:] else "".join(aims))
        rows = spells, *target_rows(known, aims)
        return [*found, Offer("action", "Cast a spell", "cast {}", rows, True, button="Cast")]

    def spell_aim(self, character: Character, spell: str) -> Aim:
        return "several"

    def actions_a_turn(self, character: Character) -> int:
        """Their phone keeps its attack in view until they have taken so many."""
        return 1

    def plain_counters(self, character: Character) -> list[OwnCounter]:
        """Those of their own that only count down, so that their player may simply use one."""
        return list(character.own_counters)

    def offers(self, known: KnownSelf) -> list[Offer]:
        """What else a player may do, or has to answer."""
        return []


def system_of(game: Game) -> System:
    # The engine knows a game only by its rules, but every entry point gives a `System`.
    return cast(System, game.rules)


def commands_of(game: Game) -> CommandTable:
    return cast(type[System], rules_named(game.rules_name)).commands()
