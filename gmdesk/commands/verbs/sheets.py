"""Sheets in and out: files, pasted text and typed changes."""

from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.files import read_text, user_path, write_text
from gmdesk.base.text import clean_line, counted, fold
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, anyone
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import require_plain_thing
from gmdesk.commands.phrases.improvising import take_side
from gmdesk.commands.plan import Change, Job, Opening, Plan, Reply
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Run, Words
from gmdesk.engine.moves.roster import Add, Entrant, Present, arrival
from gmdesk.engine.moves.sheets import Restat, SetStats, amended, renewed
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import parse_sheets
from gmdesk.library.library import consulting


def sheets_in(
    text: str, source: str, rules: str, nameless: str = ""
) -> tuple[list[Sheet], list[str]]:
    """The sheets for these rules, and a warning for all that could not be used."""
    parsed = parse_sheets(text, rules, nameless)
    warnings = [f"{source}, line {each.line}: {each.message}" for each in parsed.problems]
    sheets = [sheet for sheet in parsed.sheets if sheet.rules == rules]
    others = [sheet for sheet in parsed.sheets if sheet.rules != rules]
    if not sheets:
        why = (
            f"Its sheets are for the {others[0].rules} rules." if others else "".join(warnings[:1])
        )
        raise Refusal(f"There is no sheet for the {rules} rules in {source}. {why}".strip())
    return sheets, warnings + [f"{each.name} is left out: a {each.rules} sheet." for each in others]


def _path(words: Words, run: Run) -> Path:
    if not run:
        raise run.missing("a file")
    return user_path(words.line[run.tokens[0].at : run.tokens[-1].end])


def _source(words: Words, host: Host, run: Run) -> tuple[list[Sheet], list[str]]:
    with consulting(host.library.sheet):
        if words.attachment is not None:
            return sheets_in(words.attachment, "the text", words.game.rules_name)
        path = _path(words, run)
        return sheets_in(read_text(path), path.name, words.game.rules_name, clean_line(path.stem))


def _holders(game: Game, sheet: Sheet) -> list[Character]:
    name = fold(sheet.name)
    return [
        each
        for each in game.characters.values()
        if name in (fold(each.sheet.name), fold(each.name))
    ]


def _as_now(words: Words, character: Character) -> Sheet:
    gear = tuple(replace(pile, since=0) for pile in words.campaign.things(character))
    return replace(character.sheet, name=character.name, gear=gear)


def _updates(holders: list[Character], sheet: Sheet) -> list[Entrant]:
    return [Present(each.id, renewed(each, sheet)) for each in holders]


@Command(
    "The roster",
    "import pc|npc FILE [hidden]",
    ("import pc party.md", "import npc cast.md hidden"),
    takes=(("pc", "npc"), Slot.FILE),
    menu=(MenuEntry(60, "Paste stat blocks", "view paste", at_once=True),),
    free_text=True,
    files=True,
)
def import_sheets(words: Words, host: Host) -> Plan:
    """Seat every sheet in a file. Anyone who is seated already is brought up to date instead,
    and keeps their damage and points."""
    run = words.free_tokens()
    pc = take_side(run)
    hidden = run.take_last("hidden")
    sheets, warnings = _source(words, host, run)
    entrants: list[Entrant] = []
    for sheet in sheets:
        holders = [each for each in _holders(words.game, sheet) if each.pc == pc]
        entrants += _updates(holders, sheet) or [arrival(words.campaign, sheet, pc=pc)]
    return Change(Add(tuple(entrants), hidden), warnings=tuple(warnings))


@Command(
    "The roster",
    "update FILE",
    ("update party.md",),
    takes=(Slot.FILE,),
    free_text=True,
    files=True,
)
def update(words: Words, host: Host) -> Plan:
    """Bring seated characters up to date from a file, and seat nobody new. Damage, points and
    effects stay."""
    sheets, warnings = _source(words, host, words.free_tokens())
    entrants: list[Entrant] = []
    for sheet in sheets:
        if not (holders := _holders(words.game, sheet)):
            warnings.append(f"{sheet.name} is not at the table, and is left out.")
        entrants += _updates(holders, sheet)
    if not entrants:
        raise Refusal("Nobody in that file is at the table. Seat them with import.")
    return Change(Add(tuple(entrants)), warnings=tuple(warnings))


@Command("The roster", "set WHO STATS", (), takes=(Slot.GROUP, Slot.STATS), free_text=True)
def set_stats(words: Words, host: Host) -> Plan:
    """Change a sheet. The stats go as they do after `new`."""
    run = words.free_tokens()
    group = who.take_group(run, words.game, keep=1)
    stats = run.phrase("the stats to change").text
    targets = []
    for character in group:
        sheet, parts = amended(words.game.rules, character, stats)
        if character.pc:
            for name in {pile.name for pile in sheet.gear} - {
                pile.name for pile in character.sheet.gear
            }:
                require_plain_thing(words, name)
        targets.append(Restat(character.id, parts))
    return Change(SetStats(tuple(targets), stats))


@Command(
    "The roster",
    "edit WHO",
    ("edit mira",),
    takes=(Slot.WHO,),
    menu=(MenuEntry(200, "Edit the sheet", "edit {}", who=anyone),),
)
def edit(words: Words, host: Host) -> Plan:
    """Open a sheet in the editor. With no screen it prints the sheet, for `set` or `update`."""
    character = who.take_one(words.head, words.game)
    if words.attachment is None:
        written = words.game.rules.sheet_format().write(character.sheet).strip()
        text = f"{written}\nChange it with set, or with write and update."
        return Job(lambda: Reply(text, opens=Opening("editor", character.id)))
    sheets, warnings = sheets_in(words.attachment, "the text", words.game.rules_name)
    if len(sheets) > 1:
        raise Refusal(
            f"This holds {len(sheets)} sheets. Keep one, and paste the others separately."
        )
    return Change(Add((Present(character.id, sheets[0]),)), warnings=tuple(warnings))


@Command(
    "The roster",
    "write WHO FILE [overwrite]",
    ("write party heroes.md",),
    takes=(Slot.GROUP, Slot.FILE),
    free_text=True,
    files=True,
    changes=False,
)
def write(words: Words, host: Host) -> Plan:
    """Write sheets to a file, in a layout that reads back the same."""
    run = words.free_tokens()
    group = who.take_group(run, words.game, keep=1)
    overwrite = run.take_last("overwrite")
    path = _path(words, run)
    sheets = words.game.rules.sheet_format()
    blocks = [sheets.write(_as_now(words, one)).strip() for one in group]

    def write_file() -> Reply:
        write_text(path, ["\n\n".join(blocks), "\n"], overwrite=overwrite)
        return Reply(f"Wrote {counted(len(blocks), 'sheet')} to {path}.")

    return Job(write_file)
