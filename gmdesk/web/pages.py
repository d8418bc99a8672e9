"""A seat's page and the TV's, as HTML."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from gmdesk.base.values import Value
from gmdesk.views.exports.recap import Recap
from gmdesk.views.players.seat import SeatView

_MEDIA_TYPES = {
    "page.css": "text/css; charset=utf-8",
    "page.js": "text/javascript; charset=utf-8",
}
_TEMPLATES = Environment(
    loader=PackageLoader("gmdesk.web"), autoescape=True, undefined=StrictUndefined
)


class Asset(Value, frozen=True):
    content: bytes
    media_type: str


def document(view: SeatView) -> str:
    return _TEMPLATES.get_template("seat.html").render(view=view)


def parts(view: SeatView) -> dict[str, str]:
    """The HTML inside each element that can change, by its id."""
    return {"page": document(view)}


def recap(told: Recap) -> str:
    """It is served at `recap/N`."""
    return _TEMPLATES.get_template("recap.html").render(recap=told)


def asset(name: str) -> Asset | None:
    return _asset(name) if name in _MEDIA_TYPES else None


@cache
def _asset(name: str) -> Asset:
    return Asset(files("gmdesk.web").joinpath("static", name).read_bytes(), _MEDIA_TYPES[name])
