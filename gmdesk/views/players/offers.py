"""What one player is asked for, and what else they may do. A request names these by their keys."""

from typing import Literal

from gmdesk.base.values import Value

OfferKind = Literal["roll", "spend", "thing", "action", "answer", "end"]
"""An `action` is for their turn, and the `end` is that of their turn. An `answer` comes to them."""


class Option(Value, frozen=True):
    key: str
    label: str
    is_usual: bool = False


class OptionRow(Value, frozen=True):
    key: str
    title: str
    options: tuple[Option, ...]
    required: bool = False
    several: bool = False
    only_with: tuple[str, ...] = ()
    """The keys of the first row's options with which it is asked. Empty for all."""
    is_seldom: bool = False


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
    key: str
    kind: OfferKind
    title: str
    button: str
    rows: tuple[OptionRow, ...] = ()
    has_dice: bool = False
    """It may come with real faces or a total."""
    is_open: bool = False
