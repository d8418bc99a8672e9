"""Asking how things stand."""

from gmdesk.base.spans import AnyText, joined
from gmdesk.base.text import listed
from gmdesk.base.values import replace
from gmdesk.commands import manual, who
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Job, Opening, Plan, Reply
from gmdesk.commands.slots import SUBJECTS, Slot
from gmdesk.commands.system import system_of
from gmdesk.commands.table import Command
from gmdesk.commands.words import Words
from gmdesk.views.facts import character_facts, fight_facts
from gmdesk.views.gm import status


@Command(
    "The desk",
    "show WHO | show fight|tasks|cast|notebook|previously",
    ("show mira", "show party", "show fight"),
    takes=(Slot.SUBJECT,),
    changes=False,
)
def show(words: Words, host: Host) -> Plan:
    """Show a character, a group, or how something else stands."""
    game = words.game
    if subject := words.head.take_word(*SUBJECTS):
        return Job(lambda: _subject(subject, words, host))
    group = who.take_everyone(words.head, game)
    lines: list[AnyText] = [status.character_line(game, one) for one in group]
    facts = [character_facts(game, one) for one in group]
    if len(group) > 1:
        return Job(lambda: Reply(joined("\n", lines), {"characters": facts}))
    # The first line has the points held; the sheet's starting number would contradict it.
    sheet = replace(group[0].sheet, counters={})
    lines += game.rules.sheet_format().write(sheet).strip().split("\n")[1:]
    return Job(lambda: Reply(joined("\n", lines), facts[0], opens=Opening("sheet", group[0].id)))


def _subject(subject: str, words: Words, host: Host) -> Reply:
    game = words.game
    match subject:
        case "fight":
            return Reply(joined("\n", status.fight_lines(game)), fight_facts(game))
        case "tasks":
            tasks = {
                t.name: {"progress": t.progress, "threshold": t.threshold}
                for t in game.tasks.values()
            }
            lines = [status.task_line(task) for task in game.tasks.values()]
            return Reply("\n".join(lines) or "There are no tasks.", {"tasks": tasks})
        case "cast":
            names = list(host.cast())
            return Reply(listed(names) or "No cast is known.", {"cast": names})
        case "notebook":
            text = host.notebook()
            return Reply(text or "The notebook is empty. Add to it with jot.", {"notebook": text})
        case _:
            return Reply(host.previously())


@Command(
    "The desk",
    "help [WORD]",
    ("help", "help attack", "help names"),
    takes=(Slot.VERB,),
    aliases=("?",),
    free_text=True,
    changes=False,
)
def help_with(words: Words, host: Host) -> Plan:
    """List the commands, or explain one, an option or a table of the rules."""
    text = manual.explain(words.text, system_of(words.game))
    return Job(lambda: Reply(text, opens=Opening("help", words.text)))
