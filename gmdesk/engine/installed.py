"""The games that are installed. Each is an entry point, and is loaded only when it is played."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.base.files import read_text
from gmdesk.base.text import clean_line, listed, shortened
from gmdesk.engine.damage import Damage
from gmdesk.engine.rules import Rules
from gmdesk.engine.sheet import ParsedSheets

DEFAULT = "cortex"
_GROUP = "gmdesk.systems"
_POINTS = dict[str, Annotated[int, msgspec.Meta(gt=0)]]


class NotInstalled(Refusal):
    def __init__(self, name: str, package: str = "") -> None:
        what = f"Install {shortened(clean_line(package), 80)}" if package else "Install them"
        super().__init__(
            f"The “{shortened(clean_line(name))}” rules are not installed. {what} beside gmdesk,"
            f" which now has {listed(names())}."
        )


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found = {each.name: each for each in entry_points(group=_GROUP)}
    if DEFAULT in found:
        return found
    # A checkout that is run without being installed has its entry points only in this file.
    import tomllib

    project = tomllib.loads(read_text(Path(__file__).parents[2] / "pyproject.toml"))["project"]
    own = project["entry-points"][_GROUP]
    return found | {name: EntryPoint(name, value, _GROUP) for name, value in own.items()}


def _entry_point(name: str) -> EntryPoint:
    if name not in _entry_points():
        raise NotInstalled(name)
    return _entry_points()[name]


def names() -> list[str]:
    """The default comes first."""
    return sorted(_entry_points(), key=lambda name: (name != DEFAULT, name))


@cache
def rules_named(name: str) -> type[Rules]:
    rules: type[Rules] = _entry_point(name).load()
    return rules


def package_of(name: str) -> str:
    """What to install to get this game."""
    distribution = _entry_point(name).dist
    return distribution.name if distribution else ""


def folder_of(name: str) -> Path:
    """Where a game keeps its `adventures` and its `template`. Finding it loads none of the game."""
    spec = find_spec(_entry_point(name).module)
    if spec is None or spec.origin is None:
        raise NotInstalled(name, package_of(name))
    return Path(spec.origin).parent


def decode_hook(kind: type, document: Any) -> object:
    """For msgspec, which reads all of a save but these two by itself."""
    if kind is Damage:
        return Damage(msgspec.convert(document, _POINTS))
    rules = msgspec.convert(document, _Tagged).rules
    return msgspec.convert(document, rules_named(rules).sheet_type)


class _Tagged(msgspec.Struct):
    rules: str


def parse_sheets(text: str, rules: str, nameless: str = "") -> ParsedSheets:
    """Every sheet in the text. Other games are loaded only for blocks that `rules` leaves."""
    from gmdesk.engine import sheet_text  # Resuming a save parses no sheet.

    order = sorted(names(), key=lambda name: name != rules)
    formats = (rules_named(name).sheet_format() for name in order)
    return sheet_text.parse_with(text, formats, nameless)
