"""The story as the GM knows it."""

from collections.abc import Iterator, Mapping

from gmdesk.base.text import clean, clean_line
from gmdesk.engine.history.entry import Identity, Mark
from gmdesk.engine.history.log import HistoryStep, Stretch
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Task
from gmdesk.views.events import TELLINGS
from gmdesk.views.events.telling import GmReader, Prose
from gmdesk.views.gm.log import item_of, with_present_names
from gmdesk.views.happening import Arrival, Aside, Dealing, Discovery, Happening, ToldRoll, arrivals


def happenings(
    stretch: Stretch, marks: Mapping[int, Mark], renamed: Mapping[str, str]
) -> Iterator[Happening]:
    for step in stretch.steps():
        if step.record.standing == "counts":
            yield _happening(step, marks, renamed)


def _happening(
    step: HistoryStep, marks: Mapping[int, Mark], renamed: Mapping[str, str]
) -> Happening:
    def identity(character: Character) -> Identity:
        name = clean_line(renamed.get(character.id, character.name))
        return Identity(name, character.pc, side="foe" if character.pc else character.stance)

    entry, game = step.record.entry, step.after
    gm = GmReader(with_present_names(entry, renamed))
    facts = [fact for event in entry.events for fact in TELLINGS[type(event)].recap(event, gm)]
    fought = game if game.fight else step.before
    fighters = [fought.characters[who] for who in fought.fight.order] if fought.fight else []
    return Happening(
        entry.time,
        game.scene_number,
        clean_line(game.scene),
        item_of(step.record, marks, renamed),
        tuple(map(gm.person, entry.people)),
        {identity(each): each.status != "ok" for each in fighters},
        sum(each.pc for each in game.present),
        tuple(Arrival(identity(character), again) for character, again in arrivals(step)),
        tuple(each for each in facts if isinstance(each, ToldRoll)),
        tuple(each for each in facts if isinstance(each, Dealing)),
        tuple(each for each in facts if isinstance(each, Task)),
        clean("".join(each.text for each in facts if isinstance(each, Prose))),
        tuple(
            Aside(it.lead, clean_line(it.text), it.picture) for it in facts if isinstance(it, Aside)
        ),
        clean_line(entry.label),
        clean_line(game.place),
        tuple(each for each in facts if isinstance(each, Discovery)),
    )
