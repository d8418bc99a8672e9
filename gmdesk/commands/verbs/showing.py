"""Asking how things stand."""

from collections import Counter

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, nearest, pick
from gmdesk.base.spans import AnyText, Span, joined
from gmdesk.base.text import Phrase, fold, listed, shortened
from gmdesk.base.values import replace
from gmdesk.commands import manual
from gmdesk.commands.host import Host
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.creatures import creature
from gmdesk.commands.phrases.subjects import atlas_of
from gmdesk.commands.plan import Job, Opening, Plan, Reply
from gmdesk.commands.slots import SHOWN, Slot
from gmdesk.commands.system import system_of
from gmdesk.commands.table import Command
from gmdesk.commands.talk import showing as talk
from gmdesk.commands.words import Run, Words
from gmdesk.engine.moves.trade import purse_of
from gmdesk.engine.sheets.things import STASH
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.records import Subject
from gmdesk.views.json_data import ask_facts, character_facts, fight_facts
from gmdesk.views.words import status
from gmdesk.views.words.asks import ask_lines
from gmdesk.world.atlas import NAMED, Atlas
from gmdesk.world.dossier import Dossier
from gmdesk.world.lists import LISTINGS
from gmdesk.world.rows import as_text


@Command(
    "The desk",
    "show WHO|SUBJECT | show fight|ask|tasks|threads|stash|money|table|reminders"
    " | show people|places|clues|prep|cast|notebook|previously",
    ("show mira", "show party", "show fight", "show threads"),
    takes=(Slot.SHOWN,),
    # `share` starts the same way, and is typed far less often.
    aliases=("sh",),
    changes=False,
    talk=talk.SHOW_TALK,
)
def show(words: Words, host: Host) -> Plan:
    """Show a group, the page of anyone or anything, a sheet of the cast or the library, or how
    something else stands. `prep` is what you need for the next session."""
    game = words.game
    if subject := words.head.take_word(*SHOWN):
        return Job(lambda: _state_of(subject, words, host))
    tokens = words.head.tokens[:]
    if tokens and (whole := _by_its_whole_name(words, host)):
        return _page(atlas_of(words, host), whole)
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
        since = (
            "and not yet met" if gone.prepared else f"since {status.meeting_text(gone.last_met)}"
        )
        where = f" at {gone.place}" * bool(gone.place)
        lines.append(f"Off stage{where}{',' * gone.prepared} {since}.")
        opens = Opening("subject", f"person:{character.name}")

    def reply() -> Reply:
        atlas = atlas_of(words, host)
        dossier = Dossier(
            atlas, atlas.get("person", character.name) or Subject("person", character.name)
        )
        return Reply(
            joined("\n", [*lines, *as_text(dossier.gathered())]),
            facts[0] | dossier.facts(),
            opens=opens,
        )

    return Job(reply)


def _by_its_whole_name(words: Words, host: Host) -> Subject | None:
    """The place Mill comes before the Miller. `place mira` is never the hero."""
    typed, atlas = fold(Run(words.head.tokens[:], 0, "").name("a name").text), atlas_of(words, host)
    if words.campaign.named(words.game, typed):
        return None
    first, _, rest = typed.partition(" ")
    named = [(kind, name) for kind in NAMED[1:] for name in (typed, f"the {typed}")]
    found = list(dict.fromkeys(filter(None, (atlas.get(*each) for each in named))))
    found = found or (atlas.meant(typed) if rest and first in NAMED[1:] else [])
    if len(found) != 1:
        return None
    words.head.tokens = []
    return found[0]


def _page(atlas: Atlas, subject: Subject) -> Job:
    def reply() -> Reply:
        dossier, opens = (
            Dossier(atlas, subject),
            Opening("subject", f"{subject.kind}:{subject.name}"),
        )
        return Reply(
            joined("\n", [Span(subject.name, "name"), *as_text(dossier.rows())]),
            dossier.facts(),
            opens=opens,
        )

    return Job(reply)


def _unseated(typed: Phrase, words: Words, host: Host, nobody: Refusal) -> Plan:
    """A sheet of the cast, any other subject, or else a creature of the library."""
    library, cast, atlas = host.library, host.cast(), atlas_of(words, host)
    in_cast, subjects = matching(typed.text, cast), atlas.meant(typed.text)
    has_a_page = any(fold(it.name) in map(fold, in_cast) and atlas.page_of(it) for it in subjects)
    is_a_subject = not (in_cast or library.whole_name(typed.text)) and (
        subjects or atlas.things_called(typed.text)
    )
    if has_a_page or is_a_subject:
        return _page(atlas, atlas.find(typed.text, at=typed.at))
    if in_cast and (fold(in_cast[0]) == fold(typed.text) or not library.whole_name(typed.text)):
        sheet, opens = pick(typed.text, cast, "sheet", typed.at), None
    elif found := creature(library, typed.text, typed.at):
        sheet, opens = found, Opening("library", found.name)
    elif advice := atlas.advice(typed.text, NAMED[1:]):
        raise Refusal(
            f"There is no character or subject “{shortened(typed.text)}”.{advice}", typed.at
        )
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


def _state_of(subject: str, words: Words, host: Host) -> Reply:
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
        case "places" | "clues" | "prep":
            return _listing(subject, atlas_of(words, host), host)
        case "money":
            return _money(words)
        case "cast":
            names = list(host.cast())
            return Reply(listed(names) or "No cast is known.", {"cast": names})
        case "notebook":
            text = host.notebook()
            return Reply(text or "The notebook is empty. Add to it with jot.", {"notebook": text})
        case _:
            return Reply(host.previously())


def _listing(key: str, atlas: Atlas, host: Host) -> Reply:
    listing, facts = LISTINGS[key], dict[str, object]()
    if key == "places":
        facts = {f"{kind}s": [each.name for each in atlas.every(kind)] for kind in NAMED[1:]}
    else:
        clues = list(atlas.every("clue"))
        facts = {
            "found": [it.name for it in clues if it.met],
            "unfound": [it.name for it in clues if not it.met],
        }
    text = joined("\n", as_text(listing.rows(atlas, host.latest_commands())))
    return Reply(text or listing.advice, facts, opens=Opening("list", key))


def _money(words: Words) -> Reply:
    game, coinage = words.game, words.game.coinage
    purses = {
        it.name if it else "The stash": purse_of(game, words.campaign, it)
        for it in (*game.party, None)
    }
    whole = sum(map(Counter, purses.values()), Counter[str]())
    lines = [
        f"{name}: {coinage.text(purse) or 'nothing'}"
        for name, purse in (*purses.items(), ("In all", whole))
    ]
    purses[STASH] = purses.pop("The stash")
    return Reply("\n".join(lines), {"money": purses})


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
