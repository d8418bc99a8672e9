"""What the GM adds to a roll or an attack."""

from gmdesk.base.text import Phrase
from gmdesk.base.values import Value
from gmdesk.engine.effect import Modifier


class Options(Value, frozen=True):
    """What the GM adds to a character's own roll. Only their game knows what it means."""

    modifiers: tuple[Modifier, ...] = ()
    numbers: dict[str, int] = {}
    """By the keyword that each followed."""
    force: bool = False

    @property
    def change_the_dice(self) -> bool:
        return bool(self.modifiers or self.numbers)


class AttackWords(Value, frozen=True):
    """An attack as the GM words it."""

    weapon: str = ""
    using: Phrase | None = None
    plus: Phrase | None = None
    damage: Phrase | None = None
    defence: str = ""
    """One of the game's `defences`; empty for the usual one."""
    defence_terms: Phrase | None = None
