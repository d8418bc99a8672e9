"""A session as a readable account: its scenes, fights in brief, best moments and ending."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.spans import Span, safe_lines
from gmdesk.base.text import counted, date_text, listed
from gmdesk.base.values import Value
from gmdesk.engine.character import family
from gmdesk.engine.entry import Identity
from gmdesk.engine.rolls.check import SUCCESSES
from gmdesk.engine.rules import Rules
from gmdesk.views.arithmetic import percent
from gmdesk.views.exports.markdown import escaped
from gmdesk.views.figures import Figures
from gmdesk.views.item import UNJUDGED, Harm, Item
from gmdesk.views.players.table import CharacterView
from gmdesk.views.players.text import resources_text, state_text


class Beat(Value, frozen=True):
    kind: Literal["aloud", "note", "star", "fight", "event"]
    lines: Sequence[Span]
    remark: str = ""
    """The GM's annotation."""


class SceneRecap(Value, frozen=True):
    title: str
    checks: str
    """How the rolls outside its fights went."""
    beats: list[Beat]


class Recap(Value, frozen=True):
    title: str
    subtitle: str
    for_players: bool
    scenes: list[SceneRecap]
    figures: Figures
    party: Sequence[CharacterView]


def latest_session(items: Iterable[Item]) -> list[Item]:
    """Only one session is held at a time."""
    kept: list[Item] = []
    for _, session in groupby(items, key=lambda item: item.session):
        kept = list(session)
    if not kept:
        raise Refusal("There is nothing to recap yet.")
    return kept


def recap(
    rules: type[Rules],
    title: str,
    items: list[Item],
    party: Sequence[CharacterView],
    *,
    for_players: bool,
) -> Recap:
    figures = Figures(rules, items, [Identity(hero.name, pc=True) for hero in party])
    subtitle = f"Session {items[0].session} · {date_text(items[0].time)}"
    scenes = [
        _scene(rules, scene, list(played))
        for scene, played in groupby(items, lambda item: item.scene)
    ]
    told = [scene for scene in scenes if scene.title or scene.beats or scene.checks]
    return Recap(title, subtitle, for_players, told, figures, party)


def _scene(rules: type[Rules], title: str, items: list[Item]) -> SceneRecap:
    outcomes = [trial.outcome for item in items if not item.round for trial in item.trials]
    checks = counted(len(outcomes), "roll") if outcomes else ""
    if judged := [outcome in SUCCESSES for outcome in outcomes if outcome not in UNJUDGED]:
        out_of = f" of {len(judged)}" if len(judged) < len(outcomes) else ""
        checks += f", {sum(judged)}{out_of} successful"
    beats = []
    for run in _runs(items):
        if run[0].round or run[0].joined:
            beats.append(Beat("fight", safe_lines(_fight(rules, run))))
        beats += filter(None, map(_beat, run))
    return SceneRecap(title, checks, beats)


def _runs(items: list[Item]) -> Iterator[list[Item]]:
    """Each fight's items together, and each other item alone."""
    fight: list[Item] = []
    for item in items:
        if fight or item.round or item.joined:
            fight.append(item)
        else:
            yield [item]
        if item.ends_fight:
            yield fight or [item]
            fight = []
    if fight:
        yield fight


def _beat(item: Item) -> Beat | None:
    remark = item.mark.note
    if item.mark.starred:
        return Beat("star", item.lines, remark)
    if item.prose:
        return Beat("note" if "note" in item.kinds else "aloud", safe_lines([item.prose]), remark)
    if remark:
        return Beat("event", item.lines, remark)
    if item.round:
        return None
    striking = {t.who.name for t in item.trials if t.who and t.outcome in ("botch", "great")}
    if len(item.trials) > 1 and striking:
        return Beat("event", item.lines_of(striking))
    finished = "progress" in item.facts and item.facts["outcome"] == "success"
    story = any(change < 0 for _, change in item.points) and not item.trials
    return Beat("event", item.lines) if striking or finished or story or item.harms else None


def _fight(rules: type[Rules], items: list[Item]) -> Iterator[str]:
    harms = [harm for item in items for harm in item.harms]
    attackers = (actor for item in items if "attack" in item.kinds for actor in item.actors)
    joined = (person for item in items for person in item.joined)
    fighters = dict.fromkeys([*joined, *attackers, *(harm.to for harm in harms)])
    sides = (_side(each for each in fighters if each.pc == pc) for pc in (True, False))
    rounds = max(1, *(item.round for item in items))
    length = counted(rounds, "round") if items[-1].ends_fight else f"still on in round {rounds}"
    yield f"{' against '.join(filter(None, sides)) or 'A fight'}: {length}."

    down: dict[Identity, Harm] = {}
    for harm in harms:
        if harm.status != "ok":
            was = down.get(harm.to)
            down[harm.to] = was if was and was.status == harm.status else harm
        elif harm.points is None or harm.points < 0:
            down.pop(harm.to, None)
    for person, harm in down.items():
        by = f" by {harm.by.name}" if harm.by else ""
        fell = "killed" if harm.status == "dead" else rules.say("knocked out")
        yield f"{person.name} was {fell}{by}."
    hardest = max(harms, key=lambda harm: harm.points or 0, default=None)
    if hardest and (hardest.points or 0) > 0 and hardest.by:
        yield f"{hardest.to.name} took {hardest.points} in one blow from {hardest.by.name}."


def _side(people: Iterable[Identity]) -> str:
    families: dict[str, list[str]] = {}
    for person in people:
        families.setdefault(family(person.name), []).append(person.name)
    return listed(
        f"{name} ×{len(copies)}" if copies[1:] else copies[0] for name, copies in families.items()
    )


def as_markdown(recap: Recap) -> Iterator[str]:
    yield f"# {escaped(recap.title)}\n\n{recap.subtitle}"
    yield "\n" if recap.for_players else " · the GM’s copy, secrets included\n"
    for scene in recap.scenes:
        yield f"\n## {escaped(scene.title)}\n" if scene.title else ""
        for beat in scene.beats:
            yield f"\n{_beat_markdown(beat)}\n"
            yield f"\n*{escaped(beat.remark)}*\n" if beat.remark.strip() else ""
        yield f"\n*{scene.checks}.*\n" if scene.checks else ""
    if recap.figures.moments:
        yield "\n## Against the odds\n\n"
    for moment in recap.figures.moments:
        yield f"- **{escaped(percent(moment.chance, finely=True))}** {escaped(moment.text.text)}\n"
    if recap.party:
        yield "\n## How the party ended\n\n"
    for hero in recap.party:
        yield f"- **{escaped(hero.name)}**: {state_text(recap.figures.rules, hero)}\n"


def _beat_markdown(beat: Beat) -> str:
    lines = [escaped(line.text) for line in beat.lines]
    if beat.kind == "aloud":
        return "\n".join(f"> {line}".rstrip() for line in lines)
    if beat.kind == "fight":
        return "\n".join([f"**Fight.** {lines[0]}", *(f"- {line}" for line in lines[1:])])
    lead = {"note": "**Note.** ", "star": "★ "}.get(beat.kind, "")
    return lead + "  \n".join(filter(None, lines))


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
    return pages.get_template("recap.html").generate(
        recap=recap, rules=recap.figures.rules, percent=percent, resources=resources_text
    )


FORMATS = {"md": as_markdown, "html": as_html}
