"""A seat's page and the TV's, as HTML. Each part is a macro in templates/parts.html."""

from collections import defaultdict, deque
from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from gmdesk.base.spans import Span, span
from gmdesk.base.values import Value
from gmdesk.engine.sheets.declarations import Section
from gmdesk.views.exports.recap import Recap, standing
from gmdesk.views.players.offers import OfferView
from gmdesk.views.players.seat import SeatView

_MEDIA_TYPES = {
    "page.css": "text/css; charset=utf-8",
    "page.js": "text/javascript; charset=utf-8",
    "icon.svg": "image/svg+xml",
}
_REMEMBERED = 64
"""For each macro: enough for a crowded fight's rows, or for every seat's own part."""
_MAX_LETTERS_ABREAST = 14

_rendered: defaultdict[str, deque[tuple[tuple[object, ...], Markup]]] = defaultdict(
    lambda: deque(maxlen=_REMEMBERED)
)


class Asset(Value, frozen=True):
    content: bytes
    media_type: str


def document(view: SeatView) -> str:
    template = _templates().get_template("tv.html" if view.is_tv else "seat.html")
    return template.render(parts={name: Markup(html) for name, html in parts(view).items()})


def parts(view: SeatView) -> dict[str, str]:
    """The HTML inside each element that can change, by its id."""
    made_of = _tv_parts(view) if view.is_tv else _seat_parts(view)
    return {name: str(_render(name, *values)) for name, values in made_of.items()}


def recap(told: Recap) -> str:
    """It is served at `recap/N`."""
    return _templates().get_template("recap.html").render(recap=told, standing=standing)


@cache
def gone() -> str:
    """For a link that opens nothing. It can load no file, so it has its own style."""
    return _templates().get_template("gone.html").render()


def asset(name: str) -> Asset | None:
    return _asset(name) if name in _MEDIA_TYPES else None


def _table_parts(view: SeatView) -> dict[str, tuple[object, ...]]:
    table = view.table
    return {
        "order": (table.rules, table.order, table.bystanders, table.fallen),
        "party": (table.rules, table.party),
        "clocks": (table.clocks,),
    }


def _tv_parts(view: SeatView) -> dict[str, tuple[object, ...]]:
    table = view.table
    # An older passage gives way to the fight.
    aloud = "" if table.order and table.news.latest != "aloud" else table.aloud
    return _table_parts(view) | {
        "banner": (table.title, table.round, table.active, table.next),
        "awaited": (view.awaited,),
        "picture": (tuple(each for each in view.on_show if each.picture),),
        "shown": (tuple(each for each in view.on_show if not each.picture), aloud),
        "results": (table.news.reports,),
    }


def _seat_parts(view: SeatView) -> dict[str, tuple[object, ...]]:
    table, sheet = view.table, view.sheet
    me = sheet.character if sheet else None
    story = view.history
    if table.aloud and table.aloud not in story:
        story += (table.aloud,)
    return _table_parts(view) | {
        "me": (table.rules, me),
        "turn": (view.turn, table.round, table.active, _of_kinds(view, "end")),
        "ask": (view.ask,),
        "latest": (story[:1], bool(table.order)),
        "earlier": (story[1:],),
        "friends": (table.rules, tuple(it for it in table.party if not me or it.name != me.name)),
        "answers": (_of_kinds(view, "answer"),),
        "acts": (_of_kinds(view, "action") if view.turn == "now" else (),),
        "offers": (_of_kinds(view, "roll", "spend", *["action"] * (view.turn != "now")),),
        "dealings": (_of_kinds(view, "thing"),),
        "headline": (sheet.headline if sheet else (),),
        "sheet": (sheet.sections if sheet else (),),
        "things": (sheet.own_counters, sheet.xp, me.vitals.things, table.stash)
        if sheet and me and me.vitals
        else ((), 0, (), table.stash),
        "told": (view.told,),
        "handouts": (view.handouts,),
        "known": (view.known,),
        "recaps": (view.recaps,),
    }


def _of_kinds(view: SeatView, *kinds: str) -> tuple[OfferView, ...]:
    return tuple(each for each in view.offers if each.kind in kinds)


def _render(macro: str, *values: object) -> Markup:
    """Most of a page is as it was before the last command, or as the next seat has it.

    Some values hold dictionaries, so they are compared and not hashed.
    """
    remembered = _rendered[macro]
    # A copy, since a whole page may be drawn in another thread than its parts.
    for earlier, html in tuple(remembered):
        if earlier == values:
            return html
    html = Markup(getattr(_templates().get_template("parts.html").module, macro)(*values)).strip()
    remembered.appendleft((values, html))
    return html


def _without_subject(line: Span) -> Span:
    """A lone roll's dice, since its headline has just said whose they are."""
    return span(*line.parts[line.parts.index(": ") + 1 :]) if ": " in line.parts else line


def _is_brief(section: Section) -> bool:
    """Its lines can stand two abreast on a phone."""
    if section.one_a_line or len(section.stats) < 2:
        return False
    return all(
        each.dice and not each.remark and len(each.name + each.dice) <= _MAX_LETTERS_ABREAST
        for each in section.stats
    )


@cache
def _templates() -> Environment:
    exports = PrefixLoader({"exports": PackageLoader("gmdesk.views.exports", ".")})
    templates = Environment(
        loader=ChoiceLoader([PackageLoader("gmdesk.web"), exports]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals["render"] = _render
    templates.filters["without_subject"] = _without_subject
    templates.tests["brief"] = _is_brief
    return templates


@cache
def _asset(name: str) -> Asset:
    return Asset(files("gmdesk.web").joinpath("static", name).read_bytes(), _MEDIA_TYPES[name])
