"""The games that are installed. Each is an entry point, and is loaded only when it is played."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean_line, listed, shortened
from gmdesk.engine.rules import Rules

DEFAULT = "cortex"


class NotInstalled(Refusal):
    def __init__(self, name: str, package: str = "") -> None:
        what = f"Install {shortened(clean_line(package), 80)}" if package else "Install them"
        super().__init__(
            f"The “{shortened(clean_line(name))}” rules are not installed. {what} beside gmdesk,"
            f" which now has {listed(names())}."
        )


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {each.name: each for each in entry_points(group="gmdesk.systems")}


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
