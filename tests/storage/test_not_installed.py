"""A save whose game is not installed is sound. It says what to install, and is left alone."""

import pytest
from click.testing import CliRunner

from gmdesk.cli.group import app
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.state import installed
from gmdesk.engine.state.installed import NotInstalled
from gmdesk.storage import Save, SaveWriter, chapter
from gmdesk.storage.head import read_head
from gmdesk.storage.repair import salvage
from tests.storage.scribe import award, cut, edit, on_disk, to_format_1

ADVICE = "The “cortex” rules are not installed. Install gmdesk-cortex beside gmdesk"


def name_the_package(folder):
    edit(folder / "head.json", lambda tables: tables["head"]["1"].update(package="gmdesk-cortex"))


@pytest.fixture
def uninstalled(keep, monkeypatch):
    name_the_package(keep)
    others = {name: each for name, each in installed._entry_points().items() if name != "cortex"}
    monkeypatch.setattr(installed, "_entry_points", lambda: others)
    return keep


def all_files(saves):
    return {folder.name: on_disk(folder) for folder in saves.folder.iterdir()}


def test_the_head_names_the_rules_and_their_package(saves, keep):
    saves.copy("keep", "copied")
    saves.repair("keep", "repaired")
    saves.copy("keep", "upgraded")
    to_format_1(saves.path("upgraded"))
    with SaveWriter(saves.path("upgraded")) as writer:
        award(writer)
    heads = [read_head(folder)[0] for folder in saves.folder.iterdir()]
    assert [(head.rules, head.package) for head in heads] == [("cortex", "gmdesk")] * 4


def test_a_new_chapter_keeps_the_package(keep):
    name_the_package(keep)
    with SaveWriter(keep) as writer:
        for _ in range(4):
            award(writer)
    assert read_head(keep)[0].package == "gmdesk-cortex"


@pytest.mark.parametrize(
    "command",
    [
        *("play keep", "exec keep", "log keep", "stats keep", "recap keep", "watch keep --once"),
        *("saves copy keep new", "saves verify keep", "saves repair keep"),
    ],
)
def test_a_command_says_what_to_install(saves, uninstalled, monkeypatch, command):
    before = all_files(saves)
    monkeypatch.setattr(chapter, "decode", None)
    result = CliRunner().invoke(app, [*command.split(), "--saves", str(saves.folder)])
    assert isinstance(result.exception, NotInstalled) and ADVICE in str(result.exception)
    assert (result.output, all_files(saves)) == ("", before)


def test_the_listing_tells_it_from_damage(saves, uninstalled, monkeypatch):
    assert ADVICE in CliRunner().invoke(app, ["saves", "--saves", str(saves.folder)]).output
    assert not saves.listing()[0].damaged
    monkeypatch.undo()
    (uninstalled / "marks.json").unlink()
    assert saves.listing()[0].damaged


def test_it_can_be_renamed_removed_and_restored(saves, uninstalled, monkeypatch):
    saves.rename("keep", "tower")
    assert saves.restore(saves.remove("tower")) == "tower"
    monkeypatch.undo()
    assert saves.verify("tower") == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda folder: (folder / "head.json").unlink(),
        lambda folder: cut(folder / "head.json", "rules"),
        lambda folder: cut(folder / "chapter-00001.json", "rules_name"),
        lambda folder: [(folder / name).unlink() for name in ("head.json", "chapter-00001.json")],
        to_format_1,
    ],
)
def test_it_is_refused_whatever_else_is_wrong(saves, uninstalled, spoil):
    spoil(uninstalled)
    before = all_files(saves)
    for attempt in (Save, SaveWriter):
        with pytest.raises(NotInstalled, match="“cortex”"):
            attempt(uninstalled)
    for attempt in (saves.verify, saves.repair):
        with pytest.raises(NotInstalled, match="“cortex”"):
            attempt("keep")
    assert all_files(saves) == before


def test_repair_drops_nothing_for_want_of_another_game(saves, keep, monkeypatch):
    real = salvage.decode

    def decode(stored, shape, version):
        if shape is Entry and b"line 4" in bytes(stored):
            raise NotInstalled("other")
        return real(stored, shape, version)

    cut(keep / "chapter-00002.json", "line 6")
    before = all_files(saves)
    monkeypatch.setattr(salvage, "decode", decode)
    with pytest.raises(NotInstalled, match="“other”"):
        saves.repair("keep")
    assert all_files(saves) == before
