"""Format 1: read without a write, then upgraded by the first change."""

import json
import shutil
import subprocess
import sys
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest

from gmdesk.base.errors import Refusal
from gmdesk.base.values import replace
from gmdesk.desk import Desk
from gmdesk.desk.memory_save import MemorySave
from gmdesk.desk.opening import open_desk
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Cursor, Entry, Identity, Mark, Snapshot
from gmdesk.engine.history.log import game_at
from gmdesk.engine.sheets.damage import Damage
from gmdesk.engine.state.character import KnownState
from gmdesk.engine.state.game import Game
from gmdesk.storage import Damaged, Save, SaveWriter, chapter_log, format1, format1_snapshots
from gmdesk.storage.campaign_cache import CACHE
from gmdesk.storage.playback import Playback
from tests.engine.table import seated
from tests.storage.scribe import (
    SHEET,
    award,
    clone,
    crashes,
    cut,
    edit,
    entries,
    on_disk,
    to_format_1,
)
from tests.storage.test_processes import gmdesk
from tests.storage.test_writing import fail_once

GOLDEN = Path(__file__).parent / "golden"


@pytest.fixture(params=["format-1", "format-1-target-number"])
def old(request, saves):
    return shutil.copytree(GOLDEN / request.param, saves.path("old"))


def everything(folder, last=None):
    """All that a save holds up to an entry, with the game after each."""
    save = Save(folder)
    history = entries(save)[:last]
    games = [game_at(save, entry.after.tip) for entry in history]
    return history, games, save.notebook(), save.marks(), save.cast(), save.reading_position()


def formats(folder):
    return {json.loads(path.read_text())["about"]["1"]["format"] for path in folder.glob("*.json")}


def note(saves, folder):
    with open_desk(saves, folder.name) as desk:
        assert desk.run("note Onward").ok


def test_looking_at_it_changes_no_byte(saves, old):
    before = on_disk(old)
    with open_desk(saves, "old") as desk:
        for line in ("show fight", "show notebook", "log", "stats", "help"):
            assert desk.run(line).ok
        assert not desk.run("hurt nobody 3").ok
        desk.preview("roll 2d6")
        desk.save.set_reading_position("elsewhere", 3)
        desk.write_notebook(desk.notebook())
        desk.save.shelve(desk.save.cast().values())
    for arguments in ("log old", "recap old", "watch old --once", "saves verify old"):
        assert gmdesk(saves, *arguments.split()).returncode == 0
    assert saves.listing()[0].problem == ""
    assert on_disk(old) == before


def test_the_first_command_upgrades_it_and_keeps_everything(saves, old):
    files, before = on_disk(old), everything(old)
    note(saves, old)
    assert formats(old) == {3}
    assert everything(old, -1) == before
    assert saves.verify("old") == []
    with zipfile.ZipFile(old / "format-1.zip") as backup:
        assert {name: backup.read(name) for name in backup.namelist()} == files


@pytest.mark.parametrize(
    "change",
    [
        lambda writer: writer.write_notebook("New"),
        lambda writer: writer.set_mark(1, Mark(starred=True)),
        lambda writer: writer.shelve([SHEET]),
    ],
)
def test_any_change_upgrades_it_and_saves_the_reading_position(old, change):
    with SaveWriter(old) as writer:
        writer.set_reading_position("elsewhere", 3)
        assert writer.reading_position() == ("elsewhere", 3)
        change(writer)
    assert (formats(old), Save(old).reading_position()) == ({3}, ("elsewhere", 3))


def test_a_kill_at_any_write_loses_nothing(saves, old):
    files, before, last = on_disk(old), everything(old), Save(old).last
    with crashes(old) as copies:
        note(saves, old)
    assert {frozenset(formats(copy)) for copy in copies} == set(map(frozenset, [{1}, {1, 3}, {3}]))
    for copy in copies:
        assert everything(copy, last) == before
        assert saves.verify(copy.name) == []
        note(saves, copy)
        assert (formats(copy), everything(copy, last)) == ({3}, before)
        assert saves.verify(copy.name) == []
        with zipfile.ZipFile(copy / "format-1.zip") as backup:
            assert {name: backup.read(name) for name in backup.namelist()} == files


@pytest.mark.parametrize("after", range(12))
def test_a_full_disk_refuses_the_command_and_the_next_finishes_the_upgrade(
    saves, old, monkeypatch, after
):
    before = everything(old)
    with open_desk(saves, "old") as desk:
        fail_once(monkeypatch, Path, "replace", after)
        assert "no space left" in desk.run("note Onward").text
        assert desk.run("note Onward").ok
    assert (formats(old), everything(old, -1)) == ({3}, before)


def test_a_reader_that_the_upgrade_overtakes_raises_no_alarm(saves, old, monkeypatch):
    before, real = entries(Save(old)), chapter_log.read_chapter

    def overtaken(*arguments, **options):
        monkeypatch.undo()
        chapter = real(*arguments, **options)
        note(saves, old)
        return chapter

    monkeypatch.setattr(chapter_log, "read_chapter", overtaken)
    assert entries(Save(old))[:-1] == before


def test_what_an_older_gmdesk_added_meanwhile_is_not_overwritten(saves, keep, tmp_path):
    further = clone(keep, tmp_path / "further")
    with SaveWriter(further) as writer:
        award(writer)
    to_format_1(keep)
    to_format_1(further)
    with SaveWriter(keep) as writer:
        shutil.copy(further / "chapter-00004.json", keep)
        with pytest.raises(Refusal, match="Another program has changed"):
            award(writer, "bram")
    assert on_disk(keep) | {CACHE: b""} == on_disk(further) | {CACHE: b""}


def stored_games(tables):
    yield tables["about"]["1"]["snapshot"]["game"]
    for entry in tables["entries"].values():
        yield from (event["game"] for event in entry["events"] if event["type"] == "Fixed")


def outdate(folder):
    """Makes each stored game but the first differ from what `apply` derives."""

    def change(tables):
        for game in list(stored_games(tables))[tables["about"]["1"]["first"] == 1 :]:
            game.update(open_rolls=[], aloud="Out of date")
            for character in game.get("characters", {}).values():
                character["rested"] = 99

    for path in folder.glob("chapter-*.json"):
        edit(path, change)


def test_stored_games_are_worked_out_afresh(saves, old):
    before = everything(old)
    outdate(old)
    assert everything(old) == before
    saves.copy("old", "copy")
    name, report = saves.repair("old")
    assert report == ["Nothing was lost."]
    note(saves, old)
    assert everything(old, -1) == everything(saves.path("copy")) == before
    assert everything(saves.path(name)) == before


def test_fixes_that_overlap_are_worked_out_afresh(saves):
    folder = saves.path("game")
    with Desk(SaveWriter.create(folder, Game("cortex"), chapter_size=3), seed=1) as desk:
        for line in (
            *("new pc Mira agi d10 pp 9", "hurt mira 1", "roll mira agi", "hurt mira 2"),
            *("fix 2 hurt mira 3", "roll mira str", "fix 4 hurt mira 1", "undo", "redo"),
            *("fix 6 roll mira ale", "undo", "fix 3 roll mira wil"),
        ):
            assert desk.run(line).ok, line
    _, *before = everything(folder)
    to_format_1(folder)
    outdate(folder)
    assert everything(folder)[1:] == tuple(before)


def test_a_fixed_game_that_the_commands_do_not_lead_to_stands(saves):
    folder = saves.path("game")
    with open_desk(saves, "game") as desk:
        for line in ("new pc Mira", "hurt mira 1", "fix 2 hurt mira 2"):
            assert desk.run(line).ok
    to_format_1(folder)
    edit(folder / "chapter-00001.json", lambda t: list(stored_games(t))[-1].update(clock=5))
    assert Save(folder).game().clock == 5


def test_a_save_that_was_repaired_in_format_1_opens(saves, keep):
    (keep / "chapter-00002.json").unlink()
    folder = saves.path(saves.repair("keep")[0])
    before = everything(folder)
    assert any(isinstance(event, ev.Fixed) for entry in before[0] for event in entry.events)
    to_format_1(folder)
    assert everything(folder) == before


def test_each_old_entry_is_translated_once_however_the_upgrade_is_stopped(saves, keep, monkeypatch):
    to_format_1(keep)
    monkeypatch.setattr(format1, "entry", lambda old: old | {"label": old.get("label", "") + "+"})
    with SaveWriter(keep) as writer, crashes(keep) as copies:
        award(writer)
    for copy in copies:
        for name in (copy.name, saves.repair(copy.name)[0]):
            assert {entry.label for entry in entries(saves.read(name))[:11]} == {"+"}


def test_a_snapshot_that_its_entries_do_not_lead_to_is_named_and_repaired(saves, old):
    before = everything(old)
    edit(old / "chapter-00003.json", lambda tables: next(stored_games(tables)).update(clock=5))
    with pytest.raises(Damaged, match=r"00003\.json opens on a game that is not where"):
        Save(old)
    assert everything(saves.path(saves.repair("old")[0])) == before


def test_a_damaged_one_is_repaired_into_todays_format(saves, old):
    game = Save(old).game()
    cut(old / "chapter-00002.json", '"20":')
    name, report = saves.repair("old")
    assert "Entry 20 could not be kept. The log shows the gap." in report
    assert (formats(saves.path(name)), saves.verify(name)) == ({3}, [])
    assert format1_snapshots.agree(game, saves.read(name).game())


def test_an_undo_edited_to_point_at_an_undo_is_no_crash(saves):
    with open_desk(saves, "game") as desk:
        for line in ("note One", "undo", "redo"):
            assert desk.run(line).ok
    folder = saves.path("game")
    to_format_1(folder)
    edit(folder / "chapter-00001.json", lambda t: t["entries"]["3"].update(rewinds_to={"tip": 2}))
    assert Save(folder).last == 3


@pytest.mark.parametrize("also", [[], ["head.json"]])
@pytest.mark.parametrize("which", [0, 1, -1])
def test_a_chapter_from_before_the_upgrade_put_back_is_named(saves, old, tmp_path, which, also):
    earlier = clone(old, tmp_path / "earlier")
    note(saves, old)
    name = sorted(path.name for path in earlier.glob("chapter-*"))[which]
    for each in (name, *also):
        shutil.copy(earlier / each, old)
    with pytest.raises(Damaged, match=f"{name} .* an older version has been put back"):
        Save(old)
    mended, _ = saves.repair("old")
    assert saves.verify(mended) == []
    assert entries(saves.read(mended))[: Save(earlier).last] == entries(Save(earlier))


def test_a_fall_that_the_players_saw_under_format_1_is_still_seen():
    game = seated().game
    mira = game.party[0]
    old = ev.Concealed(mira.id, KnownState(Damage(stun=14)))
    entry = Entry(
        1, datetime.now(UTC), 1, "cortex", "", Cursor(), (old,), people={mira.id: Identity("Mira")}
    )
    judged = format1_snapshots.adapt_entry(entry, Playback(MemorySave(game), Snapshot(0, game)))
    assert judged.events[0].known.status == "knocked-out"


def disguise(document):
    """As a format 1 that today's values cannot be decoded from."""
    return {"old": document}


@pytest.fixture
def disguised(keep, monkeypatch):
    """What the save held, before it was put into such a format."""

    def chapter(tables):
        snapshot = tables["about"]["1"]["snapshot"]
        snapshot["game"] = disguise(snapshot["game"])
        tables["entries"] = {key: disguise(each) for key, each in tables["entries"].items()}

    before = everything(keep)
    to_format_1(keep)
    for path in keep.glob("chapter-*.json"):
        edit(path, chapter)
    edit(
        keep / "cast.json", lambda t: t["cast"]["1"].update(sheet=disguise(t["cast"]["1"]["sheet"]))
    )
    for name in ("entry", "game", "sheet"):
        monkeypatch.setattr(format1, name, lambda document: document["old"])
    return before


def test_everything_is_translated_once_before_it_is_decoded(saves, keep, disguised):
    assert everything(keep) == disguised
    with SaveWriter(keep) as writer, crashes(keep) as copies:
        award(writer)
    for folder in (keep, *copies):
        saves.copy(folder.name, f"{folder.name}-copy")
        for name in (folder.name, f"{folder.name}-copy", saves.repair(folder.name)[0]):
            assert everything(saves.path(name), 11) == disguised


@pytest.mark.parametrize("start", [0, 30])
def test_what_is_salvaged_is_translated(saves, keep, disguised, start):
    (keep / "head.json").unlink()
    for path in (keep / "chapter-00001.json", keep / "cast.json"):
        path.write_text(path.read_text()[:-1])
    for path in (keep / "chapter-00002.json", keep / "cast.json"):
        path.write_text(path.read_text()[start:])
    shutil.copy(keep / "cast.json", keep / "cast 2.json")
    name, report = saves.repair("keep")
    assert everything(saves.path(name)) == disguised
    assert "Of cast.json, 1 sheet could be kept, and nothing else." in report


def test_an_old_cast_put_back_is_translated_by_the_next_change(keep, disguised):
    cast = (keep / "cast.json").read_bytes()
    with SaveWriter(keep) as writer:
        award(writer)
        (keep / "cast.json").write_bytes(cast)
        writer.shelve([replace(SHEET, name="Guard")])
    assert (formats(keep), set(Save(keep).cast())) == ({3}, {"Míra", "Guard"})


def test_a_secret_blow_stays_secret_when_the_head_and_its_chapters_start_are_lost(saves):
    folder = shutil.copytree(GOLDEN / "format-1", saves.path("old"))
    hurts = [each for each in entries(Save(folder)) if each.line == "hurt mira 4 secret"]
    path = Save(folder).path_of(hurts[0].number)
    path.write_text(path.read_text()[30:])
    (folder / "head.json").unlink()
    assert saves.read(saves.repair("old")[0]).entry(hurts[0].number) == hurts[0]


@pytest.mark.parametrize("error", [KeyError, TypeError, AttributeError, ValueError])
@pytest.mark.parametrize(
    ("step", "name"),
    [("entry", "chapter-00001.json"), ("game", "chapter-00001.json"), ("sheet", "cast.json")],
)
def test_a_document_that_cannot_be_translated_is_damage(
    saves, keep, monkeypatch, error, step, name
):
    real = getattr(format1, step)

    def fail(document):
        if step == "sheet" and document["name"] != "Odo":
            return real(document)
        raise error("wounds")

    with SaveWriter(keep) as writer:
        writer.shelve([replace(SHEET, name="Odo")])
    to_format_1(keep)
    monkeypatch.setattr(format1, step, fail)
    with pytest.raises(Damaged, match=f"{name} holds something that a save cannot"):
        Save(keep).cast()
    assert saves.verify("keep")[0].startswith(name)
    assert saves.verify(saves.repair("keep")[0]) == []


def test_a_save_of_todays_format_needs_none_of_this(saves, keep):
    script = """
import pathlib, sys
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
saves = Saves(pathlib.Path(sys.argv[1]))
assert open_desk(saves, "keep").run("note Onward").ok
saves.repair("keep")
assert "gmdesk.storage.format1" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script, saves.folder], check=True)
