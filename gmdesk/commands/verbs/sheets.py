"""Sheets in and out: files, pasted text and typed changes."""

from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.files import user_path, write_text
from gmdesk.base.text import counted, fold
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, anyone
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import require_plain_thing
from gmdesk.commands.phrases.sheet_files import Found, take_sheets
from gmdesk.commands.plan import Change, Hint, Job, Opening, Plan, Reply
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Run, Words
from gmdesk.engine.moves.roster import Add, Entrant, Present, arrival
from gmdesk.engine.moves.sheets import Restat, SetStats, amended, renewed
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game

_MAX_REVIEWED = 20


def _path(words: Words, run: Run) -> Path:
    if not run:
        raise run.missing("a file")
    return user_path(words.line[run.tokens[0].at : run.tokens[-1].end])


def _as_now(words: Words, character: Character) -> Sheet:
    gear = tuple(replace(pile, since=0) for pile in words.campaign.things(character))
    return replace(character.sheet, name=character.name, gear=gear)


def _holders(game: Game, sheet: Sheet) -> list[Character]:
    """A file still means someone who has been renamed at the desk."""
    return [
        each
        for each in game.characters.values()
        if fold(sheet.name) in map(fold, (each.sheet.name, each.name, _name_as_read(each)))
    ]


def _name_as_read(character: Character) -> str:
    return character.as_read.name if character.as_read and character.pc else ""


def _updates(holders: list[Character], sheet: Sheet) -> list[Entrant]:
    return [Present(each.id, renewed(each, sheet), is_read=True) for each in holders]


def _finished(found: Found, line: str) -> list[Sheet]:
    """With none but one that lacks a figure, it asks for that, after the `line`."""
    if found.sheets:
        return found.sheets
    asked = found.unfinished[0]
    raise Refusal(asked.question + f" Give it like this: {line} with {asked.answer}" * bool(line))


def _review(words: Words, host: Host, found: Found, named: str) -> Reply:
    """What was read, with nobody seated."""
    sheets = words.game.rules.sheet_format()
    if len(found.sheets) > _MAX_REVIEWED:
        hint = Hint("Add them to the library.", f"library add {named}")
        return Reply(f"That holds {len(found.sheets):,} sheets.", hints=(hint,))
    blocks = [*(each.blanks for each in found.unfinished), *map(sheets.write, found.sheets)]
    workings = {each.sheet.name: each.worked_out for each in found.readings}
    questions = [each.question for each in found.unfinished]
    # The screen asks its questions anew, until they are answered.
    warnings = tuple(it for it in found.warnings if not any(map(it.endswith, questions)))
    if host.has_a_screen:
        warnings += tuple(f"{it.sheet.name}: {it.why}" for it in found.unfinished if it.why)
        warnings += tuple(f"{it[0]} Type: {it[1]}" for it in _offer(host, found, named))
    text = "\n".join([*blocks, *_workings(found), *questions, "Nobody is seated yet."])
    opens = Opening("review", "\n".join(blocks), worked_out=workings)
    return Reply(text, {"worked_out": workings}, warnings, opens=opens)


def _workings(found: Found) -> list[str]:
    worked = (each for each in found.readings if each.worked_out)
    return [f"Worked out for {it.sheet.name}: {'; '.join(it.worked_out)}." for it in worked]


def _offer(host: Host, found: Found, named: str) -> list[tuple[str, str]]:
    """Of the spells and items in the files that are `named`, with its command."""
    new = [it for it in found.cards if it.plays and not host.library.card(it.kind, it.name)]
    offer = f"{counted(len(new), 'spell or item', 'spells and items')} could be played too."
    return [(offer, f"library add {named}")] * bool(new and named)


def _seating(host: Host, found: Found, move: Add, named: str) -> Change:
    hints = tuple(Hint(*each) for each in _offer(host, found, named))
    # On the screen the sums would push what has changed out of sight.
    told = Reply("\n".join(_workings(found)) * (not host.has_a_screen), hints=hints)
    facts = {"worked_out": {each.sheet.name: each.worked_out for each in found.readings}}
    return Change(move, warnings=tuple(found.warnings), facts=facts, afterword=lambda: told)


@Command(
    "The roster",
    "import [pc|npc] FILE|FOLDER [with STATS] [hidden]",
    ("import pc party.md", "import npc cast.md hidden", "import party.md"),
    takes=(("pc", "npc"), Slot.FILE),
    menu=(MenuEntry(60, "Paste stat blocks", "view paste", at_once=True),),
    free_text=True,
    files=True,
)
def import_sheets(words: Words, host: Host) -> Plan:
    """Seat every sheet in a file or a folder. Anyone who is seated already is brought up to date
    instead, as by `update`. With neither `pc` nor `npc` it only shows what it reads, as the screen
    does first for a character from another tool. `with` gives a figure that the file lacks."""
    run = words.free_tokens()
    side, hidden = run.take_word("pc", "pcs", "npc", "npcs"), run.take_last("hidden")
    found, named = take_sheets(words, host, run)
    pc, is_pasted = side.startswith("pc"), words.attachment is not None
    if not side or (found.unfinished and host.has_a_screen and not is_pasted):
        return Job(lambda: _review(words, host, found, named))
    if is_pasted and found.unfinished:
        raise Refusal(found.unfinished[0].question)
    entrants: list[Entrant] = []
    for sheet in _finished(found, f"import {side} {named}"):
        holders = [each for each in _holders(words.game, sheet) if each.pc == pc]
        entrants += _updates(holders, sheet) or [arrival(words.campaign, sheet, pc=pc)]
    change = _seating(host, found, Add(tuple(entrants), hidden), named * (not is_pasted))
    is_reviewed = pc and found.readings and not is_pasted
    return replace(change, review=_review(words, host, found, named)) if is_reviewed else change


@Command(
    "The roster",
    "update FILE|FOLDER [with STATS]",
    ("update party.md",),
    takes=(Slot.FILE,),
    free_text=True,
    files=True,
)
def update(words: Words, host: Host) -> Plan:
    """Bring seated characters up to date from a file or a folder, and seat nobody new. Damage,
    points, things and effects stay, and so does what you changed on the sheet, unless the file has
    changed it too."""
    found, named = take_sheets(words, host, words.free_tokens())
    entrants: list[Entrant] = []
    for sheet in _finished(found, f"update {named}"):
        if not (holders := _holders(words.game, sheet)):
            found.warnings.append(f"{sheet.name} is not at the table, and is left out.")
        entrants += _updates(holders, sheet)
    if not entrants:
        raise Refusal(
            "Nobody in that file is at the table. Seat them with import, or if a name has changed,"
            " rename them first."
        )
    return _seating(host, found, Add(tuple(entrants)), named)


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
    found, _ = take_sheets(words, host, words.head)
    sheets, warnings = _finished(found, ""), found.warnings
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
