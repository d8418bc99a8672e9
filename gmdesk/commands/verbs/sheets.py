"""Sheets in and out: files, pasted text and typed changes."""

from pathlib import Path

from gmdesk import sheets as stat_blocks
from gmdesk.base.errors import Refusal
from gmdesk.base.files import read_text, user_path, write_text
from gmdesk.base.text import counted, fold
from gmdesk.base.values import replace
from gmdesk.commands import who
from gmdesk.commands.host import Host
from gmdesk.commands.improvising import take_side
from gmdesk.commands.plan import Change, Job, Opening, Plan, Reply
from gmdesk.commands.table import Command, Slot
from gmdesk.commands.words import Run, Words
from gmdesk.engine.game import Character, Game
from gmdesk.engine.moves.roster import Add, Entrant, Present, arrival
from gmdesk.engine.moves.sheets import Restat, SetStats, amended, renewed
from gmdesk.sheets import RulesName, Sheet


def sheets_in(text: str, source: str, rules: RulesName) -> tuple[list[Sheet], list[str]]:
    """The sheets for these rules, and a warning for all that could not be used."""
    reading = stat_blocks.read_sheets(text)
    warnings = [f"{source}, line {each.line}: {each.message}" for each in reading.problems]
    sheets = [sheet for sheet in reading.sheets if sheet.rules == rules]
    others = [sheet for sheet in reading.sheets if sheet.rules != rules]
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


def _source(words: Words, run: Run) -> tuple[list[Sheet], list[str]]:
    if words.attachment is not None:
        return sheets_in(words.attachment, "the text", words.game.rules_name)
    path = _path(words, run)
    return sheets_in(read_text(path), path.name, words.game.rules_name)


def _holders(game: Game, sheet: Sheet) -> list[Character]:
    name = fold(sheet.name)
    return [
        one for one in game.characters.values() if name in (fold(one.sheet.name), fold(one.name))
    ]


def _updates(holders: list[Character], sheet: Sheet) -> list[Entrant]:
    return [Present(one.id, renewed(one, sheet)) for one in holders]


@Command(
    "The roster",
    "import pc|npc FILE [hidden]",
    ("import pc party.md", "import npc cast.md hidden"),
    takes=(("pc", "npc"), Slot.FILE),
    free_text=True,
    files=True,
)
def import_sheets(words: Words, host: Host) -> Plan:
    """Seat every sheet in a file. Anyone who is seated already is brought up to date instead,
    and keeps their damage and Plot Points."""
    run = words.free_tokens()
    pc = take_side(run)
    hidden = run.take_last("hidden")
    sheets, warnings = _source(words, run)
    entrants: list[Entrant] = []
    for sheet in sheets:
        holders = [one for one in _holders(words.game, sheet) if one.pc == pc]
        entrants += _updates(holders, sheet) or [arrival(words.game, sheet, pc=pc)]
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
    """Bring seated characters up to date from a file, and seat nobody new. Damage, Plot Points
    and effects stay."""
    sheets, warnings = _source(words, words.free_tokens())
    entrants: list[Entrant] = []
    for sheet in sheets:
        if not (holders := _holders(words.game, sheet)):
            warnings.append(f"{sheet.name} is not at the table, and is left out.")
        entrants += _updates(holders, sheet)
    if not entrants:
        raise Refusal("Nobody in that file is at the table. Seat them with import.")
    return Change(Add(tuple(entrants)), warnings=tuple(warnings))


@Command(
    "The roster",
    "set WHO STATS",
    (
        "set mira agi d12 armor 2 pp 4",
        "set bram weapon Axe d8 W (str+melee)",
        "set mira lp +4 swords -1",
        "set mira drop brave",
    ),
    takes=(Slot.GROUP, Slot.STATS),
    free_text=True,
)
def set_stats(words: Words, host: Host) -> Plan:
    """Change a sheet. A sign means a change, in steps for a Cortex rating. `pp N` also sets
    the Plot Points held, and `drop NAME` removes a Skill, Trait or weapon."""
    run = words.free_tokens()
    group = who.take_group(run, words.game, keep=1)
    stats = run.phrase("the stats to change").text
    targets = tuple(Restat(one.id, amended(one, stats)[1]) for one in group)
    return Change(SetStats(targets, stats))


@Command("The roster", "edit WHO", ("edit mira",), takes=(Slot.WHO,))
def edit(words: Words, host: Host) -> Plan:
    """Open a sheet in the editor. With no screen it prints the sheet, for `set` or `update`."""
    one = who.take_one(words.head, words.game)
    if words.attachment is None:
        written = stat_blocks.write_sheet(one.sheet).strip()
        text = f"{written}\nChange it with set, or with write and update."
        return Job(lambda: Reply(text, opens=Opening("editor", one.id)))
    sheets, warnings = sheets_in(words.attachment, "the text", words.game.rules_name)
    if len(sheets) > 1:
        raise Refusal(
            f"This holds {len(sheets)} sheets. Keep one, and paste the others separately."
        )
    return Change(Add((Present(one.id, sheets[0]),)), warnings=tuple(warnings))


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
    blocks = [stat_blocks.write_sheet(replace(one.sheet, name=one.name)).strip() for one in group]

    def run_errand() -> Reply:
        write_text(path, ["\n\n".join(blocks), "\n"], overwrite=overwrite)
        return Reply(f"Wrote {counted(len(blocks), 'sheet')} to {path}.")

    return Job(run_errand)
