"""Asking how things stand."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, nearest, pick
from gmdesk.base.spans import AnyText, joined
from gmdesk.base.text import Phrase, fold, listed, shortened
from gmdesk.base.values import replace
from gmdesk.commands import manual
from gmdesk.commands.host import Host
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.creatures import creature
from gmdesk.commands.plan import Job, Opening, Plan, Reply
from gmdesk.commands.slots import SUBJECTS, Slot
from gmdesk.commands.system import system_of
from gmdesk.commands.table import Command
from gmdesk.commands.talk import showing as talk
from gmdesk.commands.words import Run, Words
from gmdesk.engine.state.character import Character
from gmdesk.views.json_data import ask_facts, character_facts, fight_facts
from gmdesk.views.words import status
from gmdesk.views.words.asks import ask_lines


@Command(
    "The desk",
    "show WHO | show fight|ask|tasks|threads|stash|table|reminders|people|cast|notebook|previously",
    ("show mira", "show party", "show fight", "show threads"),
    takes=(Slot.SUBJECT,),
    # `share` starts the same way, and is typed far less often.
    aliases=("sh",),
    changes=False,
    talk=talk.SHOW_TALK,
)
def show(words: Words, host: Host) -> Plan:
    """Show a group, anyone whom the party has met, a sheet of the cast or the library, or how
    something else stands."""
    game = words.game
    if subject := words.head.take_word(*SUBJECTS):
        return Job(lambda: _subject(subject, words, host))
    tokens = words.head.tokens[:]
    try:
        group = who.take_anyone(words, words.head)
    except who.NobodyCalled as nobody:
        words.head.tokens = []
        return _unseated(Run(tokens, 0, "").name("a name"), words, host, nobody)
    lines: list[AnyText] = [status.character_line(game, each) for each in group]
    facts = [character_facts(game, words.campaign, each) for each in group]
    if len(group) > 1:
        return Job(lambda: Reply(joined("\n", lines), {"characters": facts}))
    character = group[0]
    # These lines have what they hold now, which the sheet's starting numbers would contradict.
    sheet = replace(character.body, counters={}, gear=(), uses=())
    lines += game.rules.sheet_format().shown(sheet).strip().split("\n")[1:]
    lines += status.holdings(words.campaign, character)
    opens = Opening("sheet", character.id)
    if character.id not in game.characters and (gone := words.campaign.off_stage(character.name)):
        lines.append(f"Off stage since {status.meeting_text(gone.last_met)}.")
        opens = Opening("person", character.name)
    return Job(lambda: Reply(joined("\n", lines), facts[0], opens=opens))


def _unseated(typed: Phrase, words: Words, host: Host, nobody: Refusal) -> Plan:
    """A sheet of the cast, or else of the library."""
    library, cast = host.library, host.cast()
    in_cast = matching(typed.text, cast)
    if in_cast and (fold(in_cast[0]) == fold(typed.text) or not library.whole_name(typed.text)):
        sheet, opens = pick(typed.text, cast, "sheet", typed.at), None
    elif found := creature(library, typed.text, typed.at):
        sheet, opens = found, Opening("library", found.name)
    elif library.exists and not nearest(
        typed.text, (o.name for o in words.game.characters.values())
    ):
        advice = library.suggestion(typed.text)
        raise Refusal(
            f"There is no character or creature “{shortened(typed.text)}”.{advice}", typed.at
        )
    else:
        raise nobody

    def reply() -> Reply:
        game, one = words.game, Character("", sheet.name, sheet, pc=False)
        facts = character_facts(game, words.campaign, one) | {"presence": "unseated"}
        return Reply(game.rules.sheet_format().shown(sheet).strip(), facts, opens=opens)

    return Job(reply)


def _subject(subject: str, words: Words, host: Host) -> Reply:
    game = words.game
    match subject:
        case "fight":
            return Reply(joined("\n", status.fight_lines(game)), fight_facts(game))
        case "ask":
            return Reply(joined("\n", ask_lines(game)), ask_facts(game))
        case "tasks":
            tasks = {
                t.name: {"progress": t.progress, "threshold": t.threshold}
                for t in game.tasks.values()
            }
            lines = [status.task_line(task) for task in game.tasks.values()]
            return Reply("\n".join(lines) or "There are no tasks.", {"tasks": tasks})
        case "threads":
            threads = [each.text for each in words.campaign.threads()]
            return Reply("\n".join(threads) or "No thread is open.", {"threads": threads})
        case "stash":
            things = words.campaign.things(None)
            items = {pile.name: pile.count for pile in things}
            return Reply(", ".join(map(str, things)) or "The stash is empty.", {"items": items})
        case "table":
            text = ", ".join(
                status.own_counter_text(each, game.rules) for each in game.own_counters
            )
            counters = {each.name: each.held for each in game.own_counters}
            return Reply(text or "The table has no counter.", {"counters": counters})
        case "reminders":
            due = [f"{game.calendar.time(each.due)}: {each.text}" for each in game.reminders]
            texts = [each.text for each in game.reminders]
            return Reply("\n".join(due) or "No reminder is waiting.", {"reminders": texts})
        case "people":
            gone = filter(None, map(words.campaign.off_stage, words.campaign.off_stage_names()))
            people = [
                character.name for character in (*game.npcs, *(each.character for each in gone))
            ]
            return Reply(", ".join(people) or "The party has met nobody.", {"people": people})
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
