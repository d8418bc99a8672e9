"""Small saves written without the desk, and ways to spoil them."""

import hashlib
import json
import shutil
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from unittest import mock

from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Cursor, Entry, Identity, Snapshot
from gmdesk.engine.history.log import cursor_of
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.systems.cortex.sheet import ATTRIBUTES, CortexSheet

SHEET = CortexSheet("Míra", attributes=dict.fromkeys(ATTRIBUTES, "d6"))
START = Game("cortex", title="The Keep")


def add(writer, *events, rewinds_to=None):
    before = cursor_of(writer)
    number = writer.last + 1
    now = datetime.now(UTC)
    people = {who: Identity(who, pc=True) for event in events for who in ev.involved(event)}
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
    one = Character(who, who, SHEET, pc=True, counters={"plot_points": 0})
    return add(writer, ev.Seated(who, one, who, 1))


def award(writer, who="mira"):
    return add(writer, ev.CounterChanged(who, "plot_points", 1, points(writer, who) + 1, "award"))


def undo(writer):
    undone = writer.entry(cursor_of(writer).tip)
    to = Cursor(undone.before.tip, writer.last + 1)
    return add(writer, ev.Undone(undone.number, undone.line), rewinds_to=to)


def points(save, who="mira"):
    return save.game().characters[who].count("plot_points")


def entries(save):
    return [save.entry(number) for number in range(1, save.last + 1)]


def on_disk(folder):
    """Without the lock, which holds nothing and which Windows lets nobody else read."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != ".lock"}


def clone(folder, to):
    return shutil.copytree(folder, to, ignore=shutil.ignore_patterns(".lock"))


def edit(path, change):
    tables = json.loads(path.read_text())
    change(tables)
    path.write_text(json.dumps(tables))


def redo_checksums(folder):
    """Makes the checksums fit an edit. It follows the manual, and so checks the manual too."""

    def checksum(previous, document):
        plain = json.loads(json.dumps(document), parse_float=number)
        text = json.dumps(plain, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        return hashlib.sha256((previous + text).encode()).hexdigest()[:16]

    def number(text):
        return int(float(text)) if float(text).is_integer() else repr(float(text))

    def chapter(tables):
        about = tables["about"]["1"]
        checksums = [checksum(ends[-1], about["snapshot"])]
        for entry in sorted(tables["entries"], key=int):
            checksums.append(checksum(checksums[-1], tables["entries"][entry]))
        about.update(previous=ends[-1], checksums=checksums)
        ends.append(checksums[-1])

    def end(tables):
        record = tables["end"]["1"]
        record.update(checksum=ends[-1], own_checksum=checksum(ends[-1], record["entry"]))

    ends = [""]
    for path in sorted(folder.glob("chapter-*.json")):
        edit(path, chapter)
    edit(folder / "head.json", lambda tables: tables["head"]["1"].update(checksums=ends[1:-1]))
    edit(folder / "end.json", end)


def to_format_1(folder):
    def strip(tables):
        tables["about"]["1"]["format"] = 1
        for record in (tables["about"]["1"], *tables.get("head", {}).values()):
            for field in ("previous", "checksums", "continued", "rules", "package"):
                record.pop(field, None)
        for entry in tables.get("entries", {}).values():
            for event in (each for each in entry["events"] if each["type"] == "Fixed"):
                lines = event["differences"]
                event["differences"] = ["".join(text for text, _ in line) for line in lines]

    (folder / "end.json").unlink(missing_ok=True)
    for path in folder.glob("*.json"):
        edit(path, strip)


@contextmanager
def crashes(folder):
    """Copies of a save as a kill would leave it, just before and after each file is replaced."""
    copies, real = [], Path.replace

    def keep_a_copy():
        copies.append(clone(folder, folder.with_name(f"{folder.name}-crash-{len(copies)}")))

    def replace(source, target):
        keep_a_copy()
        real(source, target)
        keep_a_copy()

    with mock.patch.object(Path, "replace", replace):
        yield copies


def cut(path, before):
    text = path.read_text()
    path.write_text(text[: text.index(before)])
