import shutil
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmdesk.base.errors import Refusal
from gmdesk.desk.saves import Saves
from gmdesk.storage import Save, SaveWriter
from tests.storage.scribe import START, award, entries, on_disk, points


def names(saves):
    return [summary.name for summary in saves.listing()]


def test_where_saves_live(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GMDESK_SAVES", raising=False)
    assert Saves(None).origin == "your data folder"
    (tmp_path / "saves").mkdir()
    assert (Saves(None).folder, Saves(None).origin) == (tmp_path / "saves", "./saves")
    monkeypatch.setenv("GMDESK_SAVES", "named")
    assert Saves(None).folder == tmp_path / "named"
    assert Saves(Path("given")).folder == tmp_path / "given"


@pytest.mark.parametrize(
    "name", ["Friday night", "Château d'Été", "竜の巣", "v1.2", "[b]x", "🐉" * 60]
)
def test_names_that_work(saves, name):
    SaveWriter.create(saves.path(name), START).close()
    assert names(saves) == [name]
    assert saves.read(unicodedata.normalize("NFD", name.upper())).name == name
    assert saves.restore(saves.remove(name)) == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        ".",
        "..",
        "../x",
        "/x",
        "a\\b",
        "C:x",
        "a?",
        "x.",
        "CON",
        "nul.txt",
        "a\x1bb",
        "a\0",
        "x" * 61,
    ],
)
def test_names_that_are_refused(saves, name):
    with pytest.raises(Refusal, match="name"):
        saves.path(name)


@settings(derandomize=True, deadline=None)
@given(st.text() | st.sampled_from(["con", "aux.md", "..", "a/" * 50]))
def test_a_free_name_is_always_safe(tmp_path_factory, stem):
    saves = Saves(tmp_path_factory.getbasetemp() / "no saves")
    assert saves.path(saves.free_name(stem)).parent == saves.folder


def test_a_free_name_is_free(saves, keep):
    assert saves.free_name("KEEP") == "KEEP-2"


def test_an_unknown_save_gets_a_suggestion(saves, keep):
    with pytest.raises(Refusal, match="Did you mean keep"):
        saves.read("kepe")


def test_a_folder_that_is_not_a_save_is_never_adopted(saves, keep):
    photos = saves.folder / "photos"
    photos.mkdir()
    (photos / "map.png").write_text("map")
    assert not saves.exists("photos")
    for attempt in (
        lambda: SaveWriter.create(photos, START),
        lambda: SaveWriter(photos),
        lambda: saves.copy("keep", "photos"),
        lambda: saves.rename("keep", "Photos"),
        lambda: saves.remove("photos"),
    ):
        with pytest.raises(Refusal):
            attempt()
    assert on_disk(photos) == {"map.png": b"map"}
    assert names(saves) == ["keep"]


def test_the_listing_is_latest_first(saves, keep):
    saves.copy("keep", "later")
    with SaveWriter(saves.path("later")) as writer:
        award(writer)
    first, second = saves.listing()
    assert (first.name, first.title, first.entries, second.entries) == ("later", "The Keep", 12, 11)


@pytest.mark.parametrize("as_of", [0, 1, 3, 4, 11])
def test_a_copy_as_of_an_entry(saves, keep, as_of):
    with SaveWriter(keep) as writer:
        saves.copy("keep", "branch", as_of)
    branch = saves.read("branch")
    assert entries(branch) == entries(writer)[:as_of]
    assert list(branch.marks()) == [number for number in (2, 11) if number <= as_of]
    assert (branch.notebook(), branch.cast()) == (writer.notebook(), writer.cast())
    assert saves.verify("branch") == []


@pytest.mark.parametrize(("new", "as_of"), [("Keep", None), ("new", 12), ("new", -1)])
def test_a_copy_that_is_refused(saves, keep, new, as_of):
    with pytest.raises(Refusal, match=r"already exists|from 0 to 11"):
        saves.copy("keep", new, as_of)
    assert names(saves) == ["keep"]


def test_renaming(saves, keep):
    saves.copy("keep", "other", 1)
    with pytest.raises(Refusal, match="already exists"):
        saves.rename("keep", "OTHER")
    saves.rename("keep", "KEEP")
    saves.rename("other", "tower")
    assert names(saves) == ["KEEP", "tower"]


def test_a_save_in_play_is_neither_renamed_nor_removed(saves, keep):
    with SaveWriter(keep):
        for attempt in (lambda: saves.rename("keep", "new"), lambda: saves.remove("keep")):
            with pytest.raises(Refusal, match="in use"):
                attempt()
    assert names(saves) == ["keep"]


def test_removing_can_be_taken_back_and_overwrites_nothing(saves, keep):
    saves.copy("keep", "short", 2)
    saves.remove("keep")
    saves.rename("short", "keep")
    assert saves.remove("keep") == "keep-2"
    assert (names(saves), saves.removed()) == ([], ["keep", "keep-2"])
    saves.restore("keep-2")
    saves.rename("keep-2", "keep")
    assert saves.restore("keep") == "keep-2"
    assert (saves.read("keep").last, saves.read("keep-2").last) == (2, 11)
    with pytest.raises(Refusal, match="no removed save"):
        saves.restore("keep")


def test_a_save_works_wherever_it_is_copied(keep, tmp_path):
    moved = shutil.copytree(keep, tmp_path / "stick" / "game", copy_function=shutil.copy)
    shutil.rmtree(keep)
    with SaveWriter(moved) as writer:
        award(writer)
    assert points(Save(moved)) == 7
