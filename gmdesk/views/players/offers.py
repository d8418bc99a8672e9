"""What one player is asked for, and what else they may do. A request names these by their keys."""

from typing import Literal

from gmdesk.base.values import Value


class Option(Value, frozen=True):
    key: str
    """No other option of the same offer or ask has it."""
    label: str


class OptionRow(Value, frozen=True):
    title: str
    options: tuple[Option, ...]
    required: bool = False
    several: bool = False


class AskView(Value, frozen=True):
    """A roll that the GM is waiting for."""

    key: str
    roll: str
    """`Alertness + Perception`."""
    dice: str
    """`d8+d6`, as the player knows them."""
    target: str = ""
    """`vs Hard 11`, if the players may know it."""
    rows: tuple[OptionRow, ...] = ()
    """What they may add to it."""


class OfferView(Value, frozen=True):
    """A roll from their sheet, or a spend."""

    key: str
    kind: Literal["roll", "spend"]
    title: str
    rows: tuple[OptionRow, ...] = ()
    has_dice: bool = False
    """It may come with real faces or a total."""
    die: str = ""
    """One that it throws, though neither its title nor its options name it."""
