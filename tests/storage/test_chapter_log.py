"""Files that are each well formed, but are not the save as it was left."""

import json
import os
import re
import shutil
from itertools import product
from pathlib import Path

import pytest

from gmdesk.base.errors import Refusal
from gmdesk.desk.opening import open_desk
from gmdesk.storage import Damaged, Save, SaveWriter, chapter_log
from tests.storage.scribe import (
    award,
    clone,
    crashes,
    edit,
    entries,
    on_disk,
    points,
    redo_checksums,
    seat,
)

LAST = "chapter-00004.json"


def play(folder, times, who="mira"):
    with SaveWriter(folder) as writer:
        for _ in range(times):
            award(writer, who)


def put(source, folder, *names):
    """As a sync tool does: the date comes with the file."""
    for name in names:
        shutil.copy2(source / name, folder / name)


def repaired(saves, fault):
    """Checks first that reading and `verify` both name the fault, and that nothing is touched."""
    folder = saves.path("keep")
    before = on_disk(folder)
    with pytest.raises(Damaged, match=fault):
        entries(Save(folder))
    assert re.search(fault, " ".join(saves.verify("keep")))
    name, report = saves.repair("keep")
    assert saves.verify(name) == []
    assert on_disk(folder) == before
    return saves.read(name), report


@pytest.fixture
def other(keep, tmp_path):
    """The same save on another machine."""
    return clone(keep, tmp_path / "other")


def test_an_older_last_chapter_put_back(saves, keep, other):
    play(keep, 1)
    put(other, keep, LAST)
    save, report = repaired(saves, f"{LAST} ends at entry 11, but the save had reached entry 12")
    assert save.last == 11
    assert report[1:] == ["Entry 12 could not be kept. The game resumes from entry 11."]


def test_an_older_full_chapter_put_back(saves, keep, other):
    play(keep, 3)
    put(other, keep, LAST)
    save, report = repaired(saves, f"{LAST} has lost entry 12")
    assert (save.last, points(save)) == (14, 9)
    assert report[1:] == ["Entry 12 could not be kept. The log shows the gap."]


@pytest.mark.parametrize("also", [(), ("end.json",), (LAST,)])
def test_an_older_head_with_the_last_chapter_missing(saves, keep, other, also):
    play(keep, 3)
    put(other, keep, "head.json", *also)
    (keep / "chapter-00005.json").unlink()
    save, report = repaired(saves, r"00005\.json is missing|00004\.json has lost entry 12")
    assert f"entry {save.last}" in report[-1] and "could not be kept" in report[-1]


def test_an_edited_entry_is_named_and_then_accepted(saves, keep):
    edit(keep / "chapter-00003.json", lambda t: t["entries"]["8"]["events"][0].update(held=7))
    save, report = repaired(saves, "00003.json has been changed since it was saved, in entry 8")
    assert save.snapshot(10).game.characters["bram"].count("plot_points") == 7
    assert report[1:] == [
        "The changes to entry 8 were accepted.",
        "The snapshot before entry 10 was worked out afresh from the entries.",
    ]


def test_a_later_fix_does_not_take_back_an_accepted_edit(saves, keep):
    with open_desk(saves, "keep") as desk:
        for line in ("note One", "note Two", "fix -1 note Three"):
            assert desk.run(line).ok
    edit(keep / LAST, lambda tables: tables["entries"]["11"]["events"][0].update(held=9))
    assert points(repaired(saves, "in entry 11")[0]) == 9


def test_an_edited_first_snapshot_is_named_and_then_accepted(saves, keep):
    path = keep / "chapter-00001.json"
    path.write_text(path.read_text().replace("The Keep", "The Tower"))
    save, _ = repaired(saves, "00001.json has been changed since it was saved, in its snapshot")
    assert save.game().title == "The Tower"


@pytest.mark.parametrize("name", ["chapter-00002.json", LAST, "head.json", "end.json"])
def test_no_changed_digit_changes_the_history_unnoticed(saves, keep, name):
    path, history = keep / name, entries(Save(keep))
    text, status = path.read_text(), path.stat()
    # A size or a CRC in the head only says how soon, or how closely, to read a chapter.
    hints = [range(*each.span()) for each in re.finditer(r'"(full_chapters|crcs)":\[.*?\]', text)]
    for digit in re.finditer("[0-9]", text):
        at = digit.start()
        path.write_text(f"{text[:at]}{(int(digit[0]) + 1) % 10}{text[at + 1 :]}")
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        if name == "end.json" or any(at in hint for hint in hints):
            try:
                assert entries(Save(keep)) == history
            except Refusal as refusal:
                assert "newer gmdesk" in str(refusal) or "invalid number" in str(refusal)
        else:
            with pytest.raises(Refusal):
                entries(Save(keep))
        if not any(at in hint for hint in hints):
            try:
                assert saves.verify("keep"), text[: at + 1]
            except Refusal as refusal:
                assert "newer gmdesk" in str(refusal)


def test_a_chapter_from_another_machine(saves, keep, other):
    play(keep, 3)
    play(other, 3, "bram")
    put(other, keep, "chapter-00005.json")
    save, report = repaired(saves, f"00005.json does not follow from {LAST}: .* different copies")
    assert save.game() == Save(other).game()
    assert f"chapter-00005.json was played after another version of {LAST}" in report[1]
    assert report[2].startswith("end.json is from another copy of the save")


def test_a_last_chapter_from_another_machine(saves, keep, other):
    play(keep, 1)
    play(other, 1, "bram")
    put(other, keep, LAST)
    save, report = repaired(saves, f"{LAST} does not have the entry 12 that end.json records")
    assert entries(save) == entries(Save(other))
    assert "which had reached entry 12" in report[1]


@pytest.mark.parametrize("ahead", [0, 2, 4])
def test_every_mixture_of_two_machines_is_one_of_them_or_is_named(saves, keep, other, ahead):
    play(keep, 4)
    play(other, ahead, "bram")
    here, there = entries(Save(keep)), entries(Save(other))
    names = [LAST, "chapter-00005.json", "head.json", "end.json"]
    for number, taken in enumerate(product([False, True], repeat=len(names))):
        mixed = clone(keep, saves.path(f"mixed-{number}"))
        for name in (name for name, take in zip(names, taken, strict=True) if take):
            (mixed / name).unlink()
            if (other / name).exists():
                put(other, mixed, name)
        try:
            history = entries(Save(mixed))
        except Damaged:
            assert saves.verify(mixed.name)
            assert saves.verify(saves.repair(mixed.name)[0]) == []
        else:
            assert history == (there if taken[0] else here)
            # Only with the end record taken too can anything of ours be gone.
            assert history == here or taken[-1]


def test_a_conflicted_end_record_tells_what_is_gone(saves, keep, other):
    play(other, 1)
    shutil.copy(other / "end.json", keep / "end (conflicted copy).json")
    _, report = repaired(saves, "is a second version of end.json")
    assert report[1].startswith("Entry 12 could not be kept")


def test_a_kill_between_any_two_writes_opens_and_plays_on(saves, keep):
    with SaveWriter(keep) as writer, crashes(keep) as copies:
        for _ in range(3):
            award(writer)
    history = entries(Save(keep))
    assert {Save(copy).last for copy in copies} == {11, 12, 13, 14}
    for copy in copies:
        save = Save(copy)
        assert entries(save) == history[: save.last]
        assert saves.verify(copy.name) == []
        play(copy, 4)
        assert saves.verify(copy.name) == []
        assert json.loads((copy / LAST).read_text())["about"]["1"]["continued"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path, older: path.unlink(),
        lambda path, older: path.write_bytes(b""),
        lambda path, older: path.write_bytes(bytes(500)),
        lambda path, older: path.write_bytes(path.read_bytes()[:55] + older[55:]),
    ],
    ids=["missing", "empty", "zeroed", "torn"],
)
def test_a_spoilt_end_record_stops_nothing_and_is_written_again(saves, keep, spoil):
    older = (keep / "end.json").read_bytes()
    play(keep, 1)
    spoil(keep / "end.json", older)
    assert Save(keep).last == 12
    assert [fault[:29] for fault in saves.verify("keep")] == ["end.json is missing or spoilt"]
    play(keep, 1)
    assert saves.verify("keep") == []
    assert (keep / "end.json").stat().st_size == len(older)


def test_a_command_stands_though_the_end_record_cannot_be_written(saves, keep, monkeypatch):
    real = os.open

    def refuse(path, *arguments, **options):
        if Path(path).name == "end.json":
            raise PermissionError
        return real(path, *arguments, **options)

    before = on_disk(keep)["end.json"]
    monkeypatch.setattr(os, "open", refuse)
    play(keep, 5)
    assert (Save(keep).last, on_disk(keep)["end.json"]) == (16, before)
    assert saves.verify("keep") == []


@pytest.mark.parametrize("step", ["read_end", "read_head", "contents", "read_chapter"])
def test_a_reader_that_the_writer_overtakes_raises_no_alarm(keep, monkeypatch, step):
    real = getattr(chapter_log, step)

    def overtaken(*arguments, **options):
        monkeypatch.undo()
        found = real(*arguments, **options)
        play(keep, 5)
        return found

    monkeypatch.setattr(chapter_log, step, overtaken)
    reader = Save(keep)
    assert entries(reader) == entries(Save(keep))[: reader.last]
    assert reader.refresh()
    assert reader.last == 16


@pytest.mark.parametrize("names", [[LAST], ["end.json"], [LAST, "end.json"]])
def test_what_arrives_from_another_machine_in_play_is_not_overwritten(keep, other, names):
    play(other, 1, "bram")
    with SaveWriter(keep) as writer:
        put(other, keep, *names)
        before = on_disk(keep)
        with pytest.raises(Refusal, match=r"Another program has changed|had reached entry 12"):
            seat(writer, "cora")
        assert on_disk(keep) == before


def test_a_head_that_arrives_in_play_is_not_overwritten(keep, other):
    play(other, 3, "bram")
    with SaveWriter(keep) as writer:
        put(other, keep, "head.json")
        with pytest.raises(Damaged):
            award(writer)
    assert on_disk(keep)["head.json"] == on_disk(other)["head.json"]


def test_the_checksums_are_as_the_manual_says(saves, keep):
    with open_desk(saves, "keep") as desk:
        for line in ("roll mira agi+str vs average", 'note Café "🔥" \\ /'):
            assert desk.run(line).ok

    def contents():
        return [json.loads(path.read_text()) for path in sorted(keep.glob("*.json"))]

    before = contents()
    assert '"success":0.' in (keep / LAST).read_text()
    redo_checksums(keep)
    assert contents() == before
