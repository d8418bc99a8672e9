import errno
import os
import sys
from pathlib import Path

import pytest
from tinydb import Query, TinyDB

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Mark
from gmdesk.storage import Save, SaveWriter, disk
from tests.storage.scribe import SHEET, START, add, award, edit, entries, on_disk, points, undo


def test_a_save_reads_back(keep):
    save = Save(keep)
    assert (save.name, save.last, points(save), points(save, "bram")) == ("keep", 11, 6, 3)
    assert [save.snapshot(number).tip for number in (0, 1, 3, 4, 11)] == [0, 0, 0, 3, 9]
    assert save.notebook() == "The key is under the mat.\nThe mat is a mimic. 🦷\n"
    assert save.marks() == {2: Mark(starred=True), 11: Mark(note="At last")}
    assert save.reading_position() == ("cellar", 12)
    assert save.cast() == {"Míra": SHEET}


@pytest.mark.parametrize("number", [-1, 0, 12])
def test_an_entry_that_is_not_there_is_refused(keep, number):
    with pytest.raises(Refusal, match=f"no entry {number}"):
        Save(keep).entry(number)


def test_stock_tinydb_reads_every_file_as_ascii(keep):
    for path in keep.glob("*.json"):
        with TinyDB(path, encoding="ascii") as database:
            assert database.table("about").get(doc_id=1)["format"] == 3
    with TinyDB(keep / "notebook.json", encoding="ascii") as database:
        assert database.table("notebook").count(Query().text.search("🦷")) == 1


def test_undo_crosses_chapters_and_changes_no_full_one(keep):
    before = on_disk(keep)
    with SaveWriter(keep) as writer:
        for _ in range(9):
            undo(writer)
    assert points(Save(keep)) == 1
    assert all(
        on_disk(keep)[f"chapter-0000{n}.json"] == before[f"chapter-0000{n}.json"] for n in "123"
    )


def test_a_reader_keeps_its_view_until_refreshed(keep):
    reader = Save(keep)
    with SaveWriter(keep) as writer:
        for _ in range(8):
            assert not reader.refresh()
            award(writer)
            assert reader.last == writer.last - 1
            assert reader.refresh()
            assert entries(reader) == entries(writer)
        assert reader.marks()
        writer.set_mark(2, Mark())
        writer.set_mark(11, Mark())
        assert reader.refresh()
        assert reader.marks() == writer.marks() == {}


def test_shelving_replaces_by_name_and_writes_only_a_change(keep):
    with SaveWriter(keep) as writer:
        reader = Save(keep)
        writer.shelve([SHEET])
        assert not reader.refresh()
        newer, guard = replace(SHEET, name="MIRA", notes="Older"), replace(SHEET, name="Guard")
        writer.shelve([newer, guard])
    assert Save(keep).cast() == {"MIRA": newer, "Guard": guard}


def test_one_writer_at_a_time(keep):
    with SaveWriter(keep) as first, pytest.raises(Refusal, match="“keep” is in use"):
        SaveWriter(keep)
    with pytest.raises(Refusal, match="closed"):
        award(first)
    SaveWriter(keep).close()


def fail_once(monkeypatch, owner, name, after):
    """Makes one call fail as on a full disk. The list that is returned says whether it came."""
    real, calls, failed = getattr(owner, name), iter(range(after)), []

    def flaky(*arguments):
        if not failed and next(calls, None) is None:
            failed.append(True)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real(*arguments)

    monkeypatch.setattr(owner, name, flaky)
    return failed


# A new chapter takes four writes, each with one replace and two syncs. Windows syncs no folder.
SYNCS = 4 if sys.platform == "win32" else 8
STEPS = [(Path, "replace", n) for n in range(4)] + [(disk, "sync", n) for n in range(SYNCS)]


@pytest.mark.parametrize("step", STEPS, ids=lambda step: f"{step[1]}-{step[2]}")
@pytest.mark.parametrize("restart", [False, True])
def test_an_entry_is_acknowledged_or_absent_wherever_a_write_fails(
    saves, keep, monkeypatch, step, restart
):
    writer = SaveWriter(keep)
    award(writer)
    failed = fail_once(monkeypatch, *step)
    try:
        award(writer)
        expected = 13
    except Refusal as refusal:
        assert "no space left" in str(refusal)
        expected = 12
    assert failed
    assert writer.last == Save(keep).last == expected
    assert saves.verify("keep") == []
    if restart:
        writer.close()
        writer = SaveWriter(keep)
    with writer:
        award(writer)
        assert entries(Save(keep)) == entries(writer)
    (keep / "chapter-00005.json").unlink()
    with pytest.raises(Refusal, match=r"chapter-00005\.json is missing"):
        Save(keep)


@pytest.mark.parametrize("after", range(8))
def test_creation_is_all_or_nothing(saves, monkeypatch, after):
    fail_once(monkeypatch, Path, "replace", after)
    with pytest.raises(Refusal, match="no space left") as refused:
        SaveWriter.create(saves.path("new"), START, [SHEET])
    assert str(saves.path("new")) in str(refused.value)
    assert list(saves.folder.iterdir()) == []


def test_what_could_not_be_read_back_is_never_written(keep):
    with SaveWriter(keep) as writer:
        before = on_disk(keep)
        with pytest.raises(Exception, match="Expected `str`"):
            add(writer, ev.Noted(7))
        with pytest.raises(Refusal, match="not valid Unicode"):
            add(writer, ev.Noted("\udc80"))
        assert on_disk(keep) == before
        award(writer)
    assert Save(keep).last == 12


def test_a_change_by_another_program_is_never_overwritten(keep):
    path = keep / "chapter-00004.json"
    with SaveWriter(keep) as writer:
        sound = path.read_bytes()
        edit(path, lambda tables: tables["entries"]["11"].update(line="edited"))
        with pytest.raises(Refusal, match="has been changed since it was saved"):
            award(writer)
        path.write_text("")
        with pytest.raises(Refusal, match="is empty"):
            award(writer)
        (keep / "notebook.json").write_text("{")
        with pytest.raises(Refusal, match="cut short"):
            writer.write_notebook("")
        assert (path.read_text(), (keep / "notebook.json").read_text()) == ("", "{")
        path.write_bytes(sound + b"\n")
        assert award(writer).number == 12
