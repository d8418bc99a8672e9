"""What a game must say for the desk to play it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from gmdesk.base.names import pick
from gmdesk.base.values import Value, field
from gmdesk.engine.damage import Damage, Impact, Life
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.parse import Phrase
from gmdesk.engine.rolls.pool import Pool
from gmdesk.sheets.sheet import Armor, DamageKind, RulesName, Sheet, Weapon

Defence = Literal["innate", "dodge", "block", "surprised"]


class HouseRule(Value, frozen=True):
    values: tuple[str, ...]
    """The default comes first."""
    meaning: str


class Modifier(Value, frozen=True):
    """A change to some rolls or scores. Its game says what the amount counts: steps, or points."""

    amount: int = field(name="steps")
    term: str = ""
    """What it lands on; empty for the usual thing."""


class Lasting(Value, frozen=True):
    """A modifier that an effect brings."""

    modifier: Modifier
    effect: str
    public: bool


class Actor(Value, frozen=True):
    """A character as the rules see them."""

    name: str
    sheet: Sheet
    damage: Damage = Damage()
    lasting: tuple[Lasting, ...] = ()
    helpless: str = ""
    """Why they cannot act or defend, if they cannot."""
    weapon: str = ""
    seen_damage: Damage | None = None
    """What the players think that they have taken, if that is not the truth."""


class Options(Value, frozen=True):
    """What the GM adds to the actor's roll."""

    steps: tuple[Modifier, ...] = ()
    plot_points: int = 0
    again: int | None = None
    force: bool = False


class Swing(Value, frozen=True):
    """An attack as the GM words it."""

    weapon: str = ""
    using: Phrase | None = None
    plus: Phrase | None = None
    damage: Phrase | None = None
    defence: Defence = "innate"
    defence_terms: Phrase | None = None


class Attack(Value, frozen=True):
    """An attack as the rules resolve it, for the dice and for the odds."""

    check: Check
    weapon: str
    damage: Pool
    """The weapon's dice are its first term."""
    impact: Impact


class Section(Value, frozen=True):
    """A titled part of a sheet, as rows of name, rating and remark."""

    title: str
    rows: tuple[tuple[str, str, str], ...]


class Rules(ABC):
    name: ClassVar[RulesName]
    title: ClassVar[str]
    life_word: ClassVar[str]
    house_rules: ClassVar[dict[str, HouseRule]]
    fists: ClassVar[Weapon]
    plot_points: ClassVar[bool] = False
    one_action: ClassVar[bool] = False
    """A second action in a round is refused."""
    levels: ClassVar[tuple[str, ...]] = ()
    defences: ClassVar[tuple[Defence, ...]] = ()
    foreign_options: ClassVar[tuple[str, ...]] = ()
    """Options of a roll that only the other game has."""
    common_skills: ClassVar[tuple[str, ...]] = ()
    """Anyone may name these in a pool, whatever their sheet says."""
    sheetless: ClassVar[tuple[str, ...]] = ()
    """Words that open a roll made with no character."""
    last_stand: ClassVar[str] = ""
    """The check, if the game has one, that keeps someone up who would be knocked out."""
    modifier_example: ClassVar[str]

    def __init__(self, house: Mapping[str, str], sheets: Sequence[Sheet] = ()) -> None:
        self._house = house
        self.sheets = sheets
        """Every sheet in the game: their Skills are known words."""

    def setting(self, rule: str) -> str | None:
        """A house rule's value, or None in a game that has no such rule."""
        known = self.house_rules.get(rule)
        return self._house.get(rule, known.values[0]) if known else None

    def hampered(self, life: Life, damage: Damage) -> bool:
        """Whether this much damage makes a character's rolls worse."""
        return False

    def weapons(self, sheet: Sheet) -> dict[str, Weapon]:
        own = {weapon.name: weapon for weapon in sheet.weapons}
        return own if "fists" in map(str.lower, own) else own | {self.fists.name: self.fists}

    def weapon(self, actor: Actor, typed: str = "") -> Weapon:
        """The one named, else the one wielded, else the sheet's first."""
        weapons = self.weapons(actor.sheet)
        if typed:
            return pick(typed, weapons, f"weapon of {actor.name}’s called")
        return weapons.get(actor.weapon) or next(iter(weapons.values()))

    @abstractmethod
    def pool(self, actor: Actor | None, phrase: Phrase, options: Options, *, aimed: bool) -> Pool:
        """The pool for typed terms. `aimed` says that the roll has a target."""

    @abstractmethod
    def in_full(self, actor: Actor | None, phrase: Phrase) -> Phrase:
        """The same terms with every name whole, so that they can never mean anything else."""

    @abstractmethod
    def target_in_full(self, target: Phrase) -> str:
        """A typed level or number, likewise."""

    @abstractmethod
    def against(self, pool: Pool, target: Phrase | Pool) -> Check:
        """A check against a typed level or number, or against the opposition's pool."""

    @abstractmethod
    def attack(self, attacker: Actor, target: Actor, swing: Swing, options: Options) -> Attack: ...

    @abstractmethod
    def initiative(self, actor: Actor) -> Pool: ...

    @abstractmethod
    def tie_break(self, actor: Actor) -> Pool: ...

    @abstractmethod
    def life(self, sheet: Sheet) -> Life: ...

    @abstractmethod
    def impact(self, kind: DamageKind, armor: Armor) -> Impact:
        """For direct damage."""

    @abstractmethod
    def modified_term(self, sheet: Sheet, typed: str) -> str:
        """The full name of what an effect's modifier lands on."""

    @abstractmethod
    def terms(self, sheet: Sheet | None) -> list[Section]:
        """What may be named in a pool, with its dice."""

    @abstractmethod
    def fighting(self, actor: Actor) -> list[Section]:
        """Weapons and defences, with their dice as they are now."""

    @staticmethod
    @abstractmethod
    def describe(damage: Damage) -> str: ...

    @staticmethod
    @abstractmethod
    def reference() -> list[tuple[str, list[tuple[str, ...]]]]:
        """Titled tables for the GM's screen, each with its header row first."""
