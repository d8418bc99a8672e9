"""Doing things by choosing. The choices build a command, which the bar then shows and teaches."""

from collections.abc import Sequence

from gmdesk.desk import Desk, MenuEntry, Question, handle
from gmdesk.engine.state.character import Character
from gmdesk.ui.dialogs.menu import Menu, Option, ShowMenu
from gmdesk.ui.shortcuts import DESK_VIEWS

_ANOTHER = "Choose another character"


async def choose_action(show: ShowMenu, desk: Desk, character: Character | None) -> str | None:
    """Gives an action for the screen to run, which mostly offers the command that was built."""
    game = desk.game
    listed = desk.system.commands().menu(game, character)
    entries = {each.label: each for _, each in listed}
    who, title = (handle(game, character), character.name) if character else ("", "The table")
    topics: dict[str, list[Option]] = {}
    for topic, each in listed:
        topics.setdefault(f"{desk.system.say(topic)} ▸", []).append(_option(each, who))
    first = [_option(each, who) for each in entries.values() if each.fits_the_moment(game)]
    first += [Option(_ANOTHER, _ANOTHER)] if len(game.characters) > 1 else []
    first += [
        Option(name, name, ", ".join(it.label for it in own).lower())
        for name, own in topics.items()
    ]
    rest = [each for own in topics.values() for each in own if each not in first]
    label = await show(Menu(title, first, unlisted=rest))
    if label in topics:
        label = await show(Menu(f"{title}: {label[:-2]}", topics[label]))
    if not label:
        return None
    if label == _ANOTHER:
        everyone = [Option(each.name, each.id) for each in (*game.party, *game.npcs)]
        chosen = await show(Menu("Who?", everyone))
        return chosen and f"actions({chosen!r})"
    entry = entries[label]
    if entry.at_once:
        return DESK_VIEWS[entry.start]
    line = await _finish(show, desk, entry.start.replace("{}", who), entry.questions)
    return line and f"offer({line!r})"


def _option(entry: MenuEntry, who: str) -> Option:
    command = entry.start.replace("{}", who) + (" …" if entry.questions else "")
    return Option(entry.label, entry.label, "" if entry.at_once else command)


async def _finish(
    show: ShowMenu, desk: Desk, line: str, questions: Sequence[Question]
) -> str | None:
    for question in questions:
        so_far = line + question.before
        if question.answers is None:
            choices = (each for each in desk.complete(so_far).choices if each.kind == question.kind)
            answers = [Option(each.name, each.text, each.note) for each in choices]
        else:
            answers = [Option(*each) for each in question.answers]
        if question.free or len(answers) > 1:
            answer = await show(Menu(question.title, answers, free=question.free))
        elif answers:
            answer = answers[0].value
        else:
            return so_far  # The line under the bar says what is missing.
        if answer is None:
            return None
        if answer:
            line = so_far + answer
    return line
