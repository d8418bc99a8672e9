"""The games that are installed. Each is an entry point, and is loaded only when it is played."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import msgspec

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean_line, listed, shortened
from gmdesk.engine.sheets.damage import Damage
from gmdesk.engine.sheets.sheet import ParsedSheets
from gmdesk.engine.sheets.text import parse_with
from gmdesk.engine.state.rules import Rules

DEFAULT = "cortex"
_LISTED_FIRST = (DEFAULT, "target-number", "5e", "any")
_GROUP = "gmdesk.systems"
_POINTS = dict[str, Annotated[int, msgspec.Meta(gt=0)]]


class Unavailable(Refusal):
    """A game cannot be played here. Its saves are none the worse for that."""


class NotInstalled(Unavailable):
    def __init__(self, name: str, package: str = "") -> None:
        what = f"Install {shortened(clean_line(package), 80)}" if package else "Install them"
        super().__init__(
            f"The “{shortened(clean_line(name))}” rules are not installed. {what} beside gmdesk,"
            f" which now has {listed(names())}."
        )


class Broken(Unavailable):
    def __init__(self, name: str, why: str) -> None:
        super().__init__(
            f"The “{name}” rules cannot be loaded: {shortened(clean_line(why), 200)}."
            f" Update or remove {package_of(name)}."
        )


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {each.name: each for each in entry_points(group=_GROUP)}


def _entry_point(name: str) -> EntryPoint:
    if name not in _entry_points():
        raise NotInstalled(name)
    return _entry_points()[name]


def is_installed(name: str) -> bool:
    return name in _entry_points()


def names() -> list[str]:
    """gmdesk's own games come first, and the default is the first of those."""
    found = _entry_points().keys()
    return [*(each for each in _LISTED_FIRST if each in found), *sorted(found - {*_LISTED_FIRST})]


@cache
def rules_named(name: str) -> type[Rules]:
    entry_point = _entry_point(name)
    place = entry_point.value
    try:
        rules: type[Rules] = entry_point.load()
    except Exception as error:  # It is someone else's code, and may raise anything.
        raise Broken(name, f"{type(error).__name__}: {error}") from error
    if not (isinstance(rules, type) and issubclass(rules, Rules) and hasattr(rules, "commands")):
        raise Broken(name, f"{place} is not a System")
    if missing := sorted(rules.__abstractmethods__):
        raise Broken(name, f"{place} has no {listed(missing, 'or')}")
    sheet_type = getattr(rules, "sheet_type", None)
    tag = sheet_type and sheet_type.__struct_config__.tag
    if getattr(rules, "name", "") != name or tag != name:
        raise Broken(name, "its name and its sheet’s tag must be those of its entry point")
    return rules


def loadable(wanted: Iterable[str]) -> Iterator[type[Rules]]:
    """The games that load. One that is broken must not keep the GM from the others."""
    for name in wanted:
        with suppress(Broken):
            yield rules_named(name)


def package_of(name: str) -> str:
    """What to install to get this game."""
    distribution = _entry_point(name).dist
    return distribution.name if distribution else "gmdesk"


def folder_of(name: str) -> Path:
    """Where a game keeps its `adventures` and its `template`. Finding it loads none of the game."""
    module = _entry_point(name).module
    try:
        spec = find_spec(module)
    except Exception as error:  # Finding a module runs the packages around it.
        raise Broken(name, f"{type(error).__name__}: {error}") from error
    if spec is None or spec.origin is None:
        raise NotInstalled(name, package_of(name))
    return Path(spec.origin).parent


def decode_hook(kind: type, document: Any) -> object:
    """Decodes `Damage` and sheets, the two types in a save that msgspec cannot read by itself."""
    if kind is Damage:
        return Damage(msgspec.convert(document, _POINTS))
    rules = msgspec.convert(document, _Tagged).rules
    return msgspec.convert(document, rules_named(rules).sheet_type)


class _Tagged(msgspec.Struct):
    rules: str


def parse_sheets(text: str, rules: str, nameless: str = "") -> ParsedSheets:
    """Every sheet in the text. Other games are loaded only for blocks that `rules` leaves."""
    others = loadable(name for name in names() if name != rules)
    formats = chain(
        [rules_named(rules).sheet_format()],
        (each.sheet_format() for each in others if not each.sheet_format().takes_any_block),
    )
    return parse_with(text, formats, nameless)
