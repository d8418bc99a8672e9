"""Small saves written without the desk, and ways to spoil them."""

import json
from datetime import UTC, datetime

from gmdesk.game import events as ev
from gmdesk.game.entry import Cursor, Entry, Person, Snapshot
from gmdesk.game.history import cursor_of
from gmdesk.game.state import Character, Game
from gmdesk.sheets.sheet import ATTRIBUTES, Sheet

SHEET = Sheet("Míra", "cortex", dict.fromkeys(ATTRIBUTES, "d6"))
START = Game("cortex", title="The Keep")


def add(writer, *events, rewinds_to=None):
    before = cursor_of(writer)
    number = writer.last + 1
    now = datetime.now(UTC)
    people = {who: Person(who, pc=True) for event in events for who in ev.involved(event)}
    entry = Entry(
        number,
        now,
        1,
        "cortex",
        f"line {number}",
        before,
        events,
        people=people,
        rewinds_to=rewinds_to,
    )
    writer.append(entry, Snapshot(before.tip, writer.game()))
    return entry


def seat(writer, who):
    return add(writer, ev.Seated(who, Character(who, who, SHEET, pc=True), who, 1))


def award(writer, who="mira"):
    return add(writer, ev.PointsChanged(who, 1, points(writer, who) + 1, "award"))


def undo(writer):
    undone = writer.entry(cursor_of(writer).tip)
    to = Cursor(undone.before.tip, writer.last + 1)
    return add(writer, ev.Undone(undone.number, undone.line), rewinds_to=to)


def points(save, who="mira"):
    return save.game().characters[who].plot_points


def entries(save):
    return [save.entry(number) for number in range(1, save.last + 1)]


def on_disk(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def edit(path, change):
    tables = json.loads(path.read_text())
    change(tables)
    path.write_text(json.dumps(tables))


def cut(path, before):
    text = path.read_text()
    path.write_text(text[: text.index(before)])
