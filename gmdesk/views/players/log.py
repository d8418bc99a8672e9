"""The history as the players may read it. A `seat` adds what that PC alone was told."""

from collections.abc import Iterator, Mapping

from gmdesk.base.progress import Progress
from gmdesk.base.spans import Span, span
from gmdesk.base.text import clean, clean_line, listed
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Identity, Mark
from gmdesk.engine.history.log import HistoryStep, Log, Stretch, cursor_of
from gmdesk.engine.sheets.damage import in_words
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game, Task
from gmdesk.engine.state.records import Handout
from gmdesk.views.events.telling import Actor, Line, Points
from gmdesk.views.happening import Arrival, Aside, Dealing, Discovery, Happening, ToldRoll, arrivals
from gmdesk.views.item import Harm, Item, Trial
from gmdesk.views.players.entries import PublicEntry
from gmdesk.views.players.table import identity
from gmdesk.views.players.turns import fighters, known_turn


def items(
    log: Log, marks: Mapping[int, Mark], progress: Progress, seat: str = ""
) -> Iterator[Item]:
    """Oldest first, and numbered without a gap."""
    stretch = Stretch(log, 0, cursor_of(log).tip, progress, secrets=False)
    told = (_PublicStep(stretch, step, marks, seat).item for step in stretch.steps())
    for number, item in enumerate(filter(None, told), 1):
        yield replace(item, number=number)


def happenings(
    stretch: Stretch, marks: Mapping[int, Mark], handouts: Mapping[int, Handout], seat: str = ""
) -> Iterator[Happening]:
    """`stretch` must be without secrets. `handouts` are those that have not been taken back."""
    kept = {number: each for number, each in handouts.items() if each.is_for(seat)}
    told = (_PublicStep(stretch, step, marks, seat).happening(kept) for step in stretch.steps())
    return filter(None, told)


def public_title(game: Game) -> str:
    return clean_line(game.scene) if game.scene_is_public else ""


def scene_name(game: Game) -> str:
    if not game.scene:
        return ""
    return clean_line(game.scene) if game.scene_is_public else f"Scene {game.scene_number}"


class _PublicStep:
    def __init__(
        self, stretch: Stretch, step: HistoryStep, marks: Mapping[int, Mark], seat: str
    ) -> None:
        self._step, self._sheet_changes = step, stretch.sheet_changes
        entry = step.record.entry
        if not self._sheet_changes.keys().isdisjoint(entry.people):
            people = {
                who: replace(each, known_as=each.known_as and self._name(who, each.known_as))
                for who, each in entry.people.items()
            }
            entry = replace(entry, people=people)
        self._entry = entry
        self._told = (
            PublicEntry(entry, seat, scene_name(step.after))
            if step.record.standing == "counts"
            else None
        )
        self.item = self._item(self._told, marks) if self._told else self._correction()

    def _name(self, who: str, known_as: str) -> str:
        """The latest that they were given in the open. A hidden renaming makes them a stranger."""
        for number, change in self._sheet_changes.get(who, ()):
            if number > self._step.record.entry.number:
                # Format 1 did not record enough to tell a hidden renaming from an open one.
                if not change.known_as or change.differences is None:
                    break
                known_as = change.known_as
        return known_as

    def _identity(self, character: Character) -> Identity:
        if character.id in self._sheet_changes:
            character = replace(character, known_as=self._name(character.id, character.known_as))
        return identity(character)

    def happening(self, handouts: Mapping[int, Handout]) -> Happening | None:
        step, entry = self._step, self._entry
        told = self._told or PublicEntry(replace(entry, events=()))
        met = tuple(
            Arrival(self._identity(character), again) for character, again in arrivals(step)
        )
        sides = any(isinstance(e, ev.SideChosen) and e.who in told.seen for e in entry.events)
        if not (self.item or met or sides):
            return None
        asides = (
            [Aside("In confidence", clean_line(told.prose("told")))] if told.prose("told") else []
        )
        if handout := handouts.get(entry.number):
            about = ": ".join(filter(None, (handout.title, handout.text))) or "A picture."
            asides.append(Aside("Handout", " ".join(clean(about).split()), handout.picture))
        in_the_fight = fighters(step.after) or fighters(step.before)
        return Happening(
            entry.time,
            step.after.scene_number,
            public_title(step.after),
            self.item,
            tuple(told.seen.values()),
            {self._identity(each): each.known.status != "ok" for each in in_the_fight},
            sum(each.pc and not each.hidden for each in step.after.present),
            met,
            told.all(ToldRoll),
            () if told.veiled else told.all(Dealing),
            told.all(Task),
            told.prose("aloud"),
            tuple(asides),
            place=clean_line(step.after.place_known_as),
            discoveries=told.all(Discovery),
        )

    def _item(self, told: PublicEntry, marks: Mapping[int, Mark]) -> Item | None:
        if told.secret:
            return None
        entry, before, after = self._entry, self._step.before, self._step.after
        were, are = {each.id for each in fighters(before)}, fighters(after)
        joined = tuple(self._identity(each) for each in are if each.id not in were)
        ended = bool(were and not are)
        if joined:
            names = listed(person.name for person in joined)
            verb = "joins" if len(joined) == 1 else "join"
            said = f"{names} {verb} the fight." if were else f"A fight begins: {names}."
            told.add(Line("fight", said), *map(Actor, joined))
        if ended:
            told.add(Line("fight", "The fight ends."))
        scene = scene_name(after)
        if not (lines := told.lines):
            return None
        return Item(
            0,
            entry.time,
            entry.session,
            scene,
            known_turn(before if ended else after).round,
            tuple(dict.fromkeys(each.kind for each in told.all(Line))),
            tuple(lines),
            actors=told.actors,
            prose=told.prose("aloud") or told.prose("told"),
            facts=told.json_data(),
            trials=told.all(Trial),
            harms=told.all(Harm),
            points=tuple((each.who, each.change) for each in told.all(Points)),
            joined=joined,
            ends_fight=ended,
            # A star on a bare total would say that there was more to it.
            mark=Mark(starred=marks.get(entry.number, Mark()).starred and not told.veiled),
        )

    def _correction(self) -> Item | None:
        """An amendment is told within the roll that it amends. But what has been told since that
        roll may have had someone fall, or stay up, whom the amendment now leaves otherwise."""
        entry, before, after = self._entry, self._step.before, self._step.after
        if entry.visibility != "public" or entry.before.tip == entry.amends:
            return None
        harms = tuple(
            Harm.of_status(self._identity(character), character.known.status)
            for who in entry.people
            if not (character := after.characters[who]).hidden
            if character.known.status != before.characters[who].known.status
        )
        if not harms:
            return None
        states = ["up" if each.status == "ok" else in_words(each.status) for each in harms]
        lines = tuple(
            span(Span(harm.to.name, "name"), f" is {after.rules.say(state)} after all.")
            for harm, state in zip(harms, states, strict=True)
        )
        actors = tuple(harm.to for harm in harms)
        scene, round_ = scene_name(after), known_turn(after).round
        return Item(
            0, entry.time, entry.session, scene, round_, ("damage",), lines, actors, harms=harms
        )
