"""A recap, or the chronicle of many sessions, as Markdown or as a page."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gmdesk.base.values import Value
from gmdesk.engine.state.rules import Rules
from gmdesk.views.exports.markdown import escaped
from gmdesk.views.figures import Tally
from gmdesk.views.players.acquaintances import KnownList
from gmdesk.views.players.table import CharacterView
from gmdesk.views.recap.scenes import Passage, SceneRecap


class SessionRecap(Value, frozen=True):
    heading: str
    scenes: Sequence[SceneRecap]
    dice: Sequence[tuple[str, Tally]]
    """Of each PC who rolled."""


class Recap(Value, frozen=True):
    rules: type[Rules]
    title: str
    subtitle: str
    whose: str
    """Whose secrets it holds. It is empty in the copy for the whole table."""
    is_chronicle: bool
    sessions: Iterable[SessionRecap]
    """Each is read as it is wanted, so they can be gone through only once."""
    party: Sequence[CharacterView]
    known: Sequence[KnownList] = ()
    shows_luck: bool = True
    picture: Callable[[str], str] = lambda name: ""
    """The address of a picture that was handed out. It is empty if that is lost."""


def standing(rules: type[Rules], hero: CharacterView) -> str:
    """`hurt (3 Wounds), poisoned, 6 Plot Points`."""
    health, held = hero.health.text, []
    if vitals := hero.vitals:
        health += f" ({rules.describe(vitals.damage)})" if vitals.damage else ""
        held = [each.counted(vitals.counters.get(each.key, 0)) for each in rules.counters]
    return ", ".join(filter(None, ["away" if hero.away else "", health, *hero.effects, *held]))


def as_markdown(recap: Recap) -> Iterator[str]:
    byline = " · ".join(filter(None, (recap.subtitle, recap.whose)))
    yield f"# {escaped(recap.title)}\n\n{escaped(byline)}\n"
    for session in recap.sessions:
        if recap.is_chronicle:
            yield f"\n## {session.heading}\n"
        for scene in session.scenes:
            yield from _scene_markdown(scene, "###" if recap.is_chronicle else "##")
    if recap.known:
        yield "\n## Known so far\n"
    for each in recap.known:
        names = (
            [f"- {escaped(name)}" for name in each.names]
            if each.is_long
            else [escaped(", ".join(each.names))]
        )
        yield (
            f"\n**{each.heading}**{':' if not each.is_long else ''}"
            + ("\n\n" if each.is_long else " ")
            + "\n".join(names)
            + "\n"
        )
    if recap.party:
        yield "\n## How things stand\n\n"
    for hero in recap.party:
        state = escaped(standing(recap.rules, hero))
        yield f"- **{escaped(hero.name)}**{': ' if state else ''}{state}\n"


def _scene_markdown(scene: SceneRecap, level: str) -> Iterator[str]:
    if scene.title:
        yield f"\n{level} {escaped(scene.title)}\n"
    if scene.summary:
        yield f"\n{escaped(scene.summary)}\n"
    for passage in scene.passages:
        yield f"\n{_passage_markdown(passage)}\n"
        if passage.mark.note.strip():
            yield f"\n*{escaped(passage.mark.note)}*\n"
    if scene.ledger:
        yield "\n"
    for heading, text in scene.ledger:
        yield f"- **{heading}:** {escaped(text)}\n"


def _passage_markdown(passage: Passage) -> str:
    lines = [escaped(line.text) for line in passage.lines]
    if passage.kind == "aloud":
        return "\n".join(f"> {line}".rstrip() for line in lines)
    star = "★ " if passage.mark.starred else ""
    lead = f"**{escaped(passage.lead)}:** " if passage.lead else ""
    return star + lead + "  \n".join(filter(None, lines))


def as_html(recap: Recap) -> Iterator[str]:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    pages = Environment(
        loader=PackageLoader("gmdesk.views.exports", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return pages.get_template("recap.html").generate(recap=recap, standing=standing)


FORMATS = {"md": as_markdown, "html": as_html}
