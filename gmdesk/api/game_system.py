"""The base of a game in a package of its own. It answers all that a table of ratings can answer."""

from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar

from gmdesk.api.fields import FieldFormat, Number, Ratings
from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import Phrase, fold
from gmdesk.base.values import replace
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Change
from gmdesk.commands.system import ReferenceTable, System
from gmdesk.commands.table import Command, CommandTable
from gmdesk.commands.verbs import SHARED
from gmdesk.commands.verbs.life import counter_command
from gmdesk.commands.words import Words
from gmdesk.engine.actions.combat import DAMAGE, Combat
from gmdesk.engine.moves.amendments import BuyBonus, latest_roll
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.parse import (
    Name,
    dice_terms,
    number_in,
    parse_terms,
    with_whole_names,
    within_limits,
)
from gmdesk.engine.rolls.pool import Cost, Pool, Term
from gmdesk.engine.sheets.declarations import Counter, Section, Stat
from gmdesk.engine.sheets.sheet import Sheet, SheetFormat
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.effect_rolls import with_effects


class GameSystem(System):
    """A game declares what it has, and writes `terms` and `initiative`."""

    fields: ClassVar[tuple[Number | Ratings, ...]] = ()
    """Its sheet's, as they are typed and written."""
    usual_dice: ClassVar[str] = ""
    """What every roll of a rating starts with."""
    targets: ClassVar[Mapping[str, int]] = {}
    """Those that have a name."""
    standard: ClassVar[Standard] = Standard()
    """How a total is judged."""
    own_commands: ClassVar[tuple[Command, ...]] = ()
    """One takes the place of a shared command of the same name."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.levels = tuple(cls.targets)

    @classmethod
    @cache
    def commands(cls) -> CommandTable:
        attacks = () if issubclass(cls, Combat) else ("attack", "damage", "wield", "forecast")
        shared = (each for each in SHARED if each.name not in attacks)
        refused = dict.fromkeys(attacks, "these rules have no attacks")
        counters = map(counter_command, cls.counters)
        return CommandTable(*shared, *counters, *cls.own_commands, refused=refused)

    @classmethod
    @cache
    def sheet_format(cls) -> SheetFormat[Any]:
        return FieldFormat(cls.sheet_type, cls.fields, cls.counters)

    def roll(self, character: Character, rating: str, plus: Phrase | None = None) -> Pool:
        """The usual dice, one of their `terms`, their effects, and anything typed after `plus`."""
        dice = next(each.dice for each in self.terms(character.sheet) if each.name == rating)
        first, *rest = dice_terms(Phrase(dice))
        own = (*self._usual(), replace(first, label=rating, public_label=rating), *rest)
        pool = with_effects(Pool(own), character, "", rating)
        return within_limits(Pool((*pool.terms, *(dice_terms(plus) if plus else ()))))

    def pool(
        self, character: Character | None, phrase: Phrase, options: Options, *, aimed: bool
    ) -> Pool:
        first, *rest = parse_terms(phrase)
        if character is None or not isinstance(first, Name):
            plain = Pool(dice_terms(phrase))
            return within_limits(plain if plain.has_dice else Pool(self._usual() + plain.terms))
        modifiers = tuple(term for term in rest if isinstance(term, Term))
        if len(modifiers) < len(rest) or first.sign < 0:
            raise Refusal("A roll has one rating, and then any modifiers, such as +2.", phrase.at)
        own = self.roll(character, self._rating(character.sheet, first.text, first.at))
        return within_limits(Pool(own.terms + modifiers))

    def against(self, pool: Pool, target: Phrase | Pool) -> Check:
        if isinstance(target, Pool):
            return Check(pool, target, self.standard)
        number = int(self.target_in_full(target))
        name = next((name for name, each in self.targets.items() if each == number), "")
        return Check(pool, number, replace(self.standard, name=name))

    def in_full(self, character: Character | None, phrase: Phrase) -> Phrase:
        sheet = character.sheet if character else None
        return with_whole_names(parse_terms(phrase), lambda it: self._rating(sheet, it.text, it.at))

    def target_in_full(self, target: Phrase) -> str:
        if (number := number_in(target.text)) is None:
            number = pick(target.text, self.targets, "target called", target.at)
        return str(number)

    def modified_term(self, sheet: Sheet, typed: str) -> str:
        is_damage = isinstance(self, Combat) and fold(typed) == DAMAGE
        return DAMAGE if is_damage else typed and self._rating(sheet, typed)

    def sections(self, character: Character, *, fighting: bool) -> list[Section]:
        lists = (each for each in self.fields if isinstance(each, Ratings))
        names = {f"{number:+}": name for name, number in self.targets.items()}

        def named(stat: Stat) -> Stat:
            return replace(stat, remark=names.get(stat.dice, ""))

        return [
            Section(each.label, tuple(map(named, each.stats(character.sheet)))) for each in lists
        ]

    def character_facts(self, character: Character) -> dict[str, Any]:
        return {
            each.key or each.field: getattr(character.sheet, each.field) for each in self.fields
        }

    def reference(self) -> list[ReferenceTable]:
        rows = [(name, f"{number:+}") for name, number in self.targets.items()]
        return [("Targets", [("Name", "Target"), *rows])] if rows else []

    def _usual(self) -> tuple[Term, ...]:
        return dice_terms(Phrase(self.usual_dice)) if self.usual_dice else ()

    def _rating(self, sheet: Sheet | None, typed: str, at: int | None = None) -> str:
        return pick(typed, {each.name: each.name for each in self.terms(sheet)}, "rating", at)


def take_character(words: Words, *, keep: int = 0) -> Character:
    """Whoever the line opens with. If it can, it leaves `keep` words behind."""
    return who.take_one(words.head, words.game, keep)


def buy_bonus(
    words: Words, character: Character, counter: Counter, reason: str, bonus: int, label: str
) -> Change:
    """Spends one of a counter on their latest roll. The `reason` is one of its `spendings`."""
    roll, cost = latest_roll(words.game, character), Cost(counter.key, 1, reason)
    return Change(BuyBonus(character.id, roll.entry, cost, bonus, label))
