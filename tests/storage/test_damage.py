import codecs
import json
import os
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tinydb import TinyDB

from gmdesk.base.errors import Refusal
from gmdesk.engine.history.log import oldest_first
from gmdesk.storage import Damaged, Save, SaveWriter
from tests.storage.scribe import award, edit, entries, on_disk, redo_checksums

CHAPTERS = ["chapter-00001.json", "chapter-00002.json", "chapter-00004.json"]
FILES = [*CHAPTERS, "head.json", "notebook.json", "marks.json", "reading.json", "cast.json"]
HARMS = {
    "is missing": lambda path: path.unlink(),
    "is empty": lambda path: path.write_text(""),
    "is cut short": lambda path: path.write_bytes(path.read_bytes()[:-2]),
    "is not readable": lambda path: path.write_bytes(path.read_bytes() + b"}"),
    "holds something": lambda path: path.write_text("{}"),
    "is not UTF-8": lambda path: path.write_text(path.read_text(), encoding="utf-16"),
}


def assert_reported(saves, path, fault):
    before = on_disk(path.parent)
    for open_ in (Save, SaveWriter):
        with pytest.raises(Damaged, match="gmdesk saves repair keep") as refused:
            open_(path.parent)
        assert f"{path} {fault}" in str(refused.value)
    assert path.name in saves.listing()[0].problem
    assert any(path.name in finding for finding in saves.verify("keep"))
    assert saves.verify(saves.repair("keep")[0]) == []
    assert on_disk(path.parent) == before


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("fault", HARMS)
def test_a_damaged_file_is_named_and_left_alone(saves, keep, name, fault):
    HARMS[fault](keep / name)
    assert_reported(saves, keep / name, fault)


def latest(tables):
    return tables["entries"][max(tables["entries"], key=int)]


EDITS = {
    "has lost entry": lambda tables: tables["entries"].popitem(),
    "holds entries that do not belong": lambda tables: tables["entries"].update(
        {99: latest(tables)}
    ),
    "has an entry": lambda tables: latest(tables).update(before={"tip": 11}),
    "holds something": lambda tables: latest(tables)["events"][0].update(held="many"),
    "does not say which format": lambda tables: tables["about"].clear(),
    "begins at entry": lambda tables: tables["about"]["1"].update(first=2),
}


@pytest.mark.parametrize("name", CHAPTERS)
@pytest.mark.parametrize("fault", EDITS)
def test_a_bad_edit_is_named(saves, keep, name, fault):
    edit(keep / name, EDITS[fault])
    assert_reported(saves, keep / name, fault)


@pytest.mark.parametrize("name", ["head.json", CHAPTERS[-1]])
def test_a_slip_in_the_name_of_the_rules_is_damage(saves, keep, name):
    path = keep / name
    path.write_text(path.read_text().replace('"cortex"', '"cortx"', 1))
    assert_reported(saves, path, "")


def test_an_entry_about_nobody_is_named(saves, keep):
    def misname(tables):
        latest(tables)["events"][0].update(who="nobody")
        latest(tables)["people"]["nobody"] = {"name": "Nobody"}

    edit(keep / CHAPTERS[-1], misname)
    redo_checksums(keep)
    assert_reported(saves, keep / CHAPTERS[-1], "has an entry, 11")


@pytest.mark.parametrize("cut", ["people", "terms"])
def test_a_roll_that_has_lost_a_part_is_named(desk, tmp_path, cut):
    desk.run("roll mira agi+swords")
    desk.close()
    path = desk.save.path_of(3)
    pool = {"terms": lambda entry: entry["events"][0]["result"]["roll"]["pool"]}.get(cut)
    edit(path, lambda tables: (pool(latest(tables)) if pool else latest(tables)).pop(cut))
    with pytest.raises(Refusal, match=path.name):
        Save(path.parent)


def test_a_sheet_that_cannot_be_played_is_named(saves, keep):
    path = keep / CHAPTERS[-1]
    path.write_text(path.read_text().replace('"Vitality":"d6"', '"Vitality":"plenty"'))
    redo_checksums(keep)
    assert_reported(saves, path, "leads to a game")


def test_damage_of_the_same_size_shows_by_its_date(saves, keep):
    path = keep / CHAPTERS[1]
    path.write_bytes(bytes(path.stat().st_size))
    later = (keep / "head.json").stat().st_mtime + 1
    os.utime(path, (later, later))
    assert_reported(saves, path, "is not readable")


@pytest.mark.parametrize(
    "name",
    [
        "chapter-00004 (conflicted copy 2030-01-02).json",
        "chapter-00002.sync-conflict-20300102-ABCDEF.json",
        "chapter-00004 2.json",
        "chapter-00004-LAPTOP.json",
        "chapter-00004.json.conflict1",
    ],
)
def test_a_conflicted_copy_is_named(saves, keep, name):
    shutil.copy(keep / f"{name[:13]}.json", keep / name)
    assert_reported(saves, keep / name, "is a second version")


@pytest.mark.parametrize("name", [*FILES, "end.json"])
def test_a_newer_format_is_refused_untouched(saves, keep, name):
    edit(keep / name, lambda tables: tables["about"]["1"].update(format=4, novelty=True))
    before = on_disk(keep)
    for attempt in (
        lambda: SaveWriter(keep),
        lambda: saves.verify("keep"),
        lambda: saves.repair("keep"),
    ):
        with pytest.raises(Refusal, match=f"{name} is in save format 4"):
            attempt()
    assert on_disk(keep) == before
    assert [path.name for path in saves.folder.iterdir()] == ["keep"]


def as_notepad_would(path):
    text = json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True, ensure_ascii=False)
    path.write_bytes(codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode())


def as_tinydb_would(path):
    with TinyDB(path) as database:
        database.truncate()


def as_javascript_would(path):
    def number(text):
        return int(float(text)) if float(text).is_integer() else float(text)

    path.write_text(json.dumps(json.loads(path.read_text(), parse_float=number)))


def test_a_whole_number_may_lose_its_decimal_point(saves, desk):
    assert desk.run("roll mira agi+swords vs hard").ok
    desk.close()
    path = desk.save.path_of(3)
    edit(path, lambda t: latest(t)["events"][0]["result"].update(chances={"success": 1.0}))
    redo_checksums(path.parent)
    as_javascript_would(path)
    assert '"success": 1}' in path.read_text()
    assert saves.verify("game") == []


@pytest.mark.parametrize("resave", [as_notepad_would, as_tinydb_would])
def test_a_harmless_resave_still_opens(saves, keep, resave):
    before = Save(keep)
    expected = entries(before), before.notebook(), before.cast()
    for path in keep.glob("*.json"):
        resave(path)
    with SaveWriter(keep) as writer:
        assert (entries(writer), writer.notebook(), writer.cast()) == expected
        award(writer)
    assert saves.verify("keep") == []


def test_stray_files_are_harmless(saves, keep):
    strays = [".DS_Store", "._head.json", ".chapter-00004.tmp", "head.json.bak", "castle.json"]
    for name in strays:
        (keep / name).write_text("?")
    with SaveWriter(keep) as writer:
        award(writer)
    assert saves.verify("keep") == []


def test_verify_replays_against_every_snapshot(saves, keep):
    edit(keep / CHAPTERS[0], lambda tables: latest(tables)["events"][0].update(held=50))
    redo_checksums(keep)
    assert saves.verify("keep") == [
        "chapter-00002.json opens on a game that is not "
        "where the entries of chapter-00001.json lead."
    ]


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


@settings(
    max_examples=60,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.sampled_from(FILES), st.randoms(use_true_random=False))
def test_any_edit_opens_whole_or_is_refused_and_can_be_repaired(saves, keep, name, random):
    def spoil(tables):
        holder, key = random.choice(list(places(tables)))
        holder[key] = random.choice([None, -1, 0, 1, 2, 7, "", "\x1b[2J", "\ud800", [], {}])
        if random.random() < 0.3:
            del holder[key]

    folder = shutil.copytree(keep, saves.path(saves.free_name("edited")))
    edit(folder / name, spoil)
    try:
        assert list(oldest_first(Save(folder))) == list(oldest_first(Save(keep)))
    except Refusal as refusal:
        if "newer gmdesk" in str(refusal):
            return
        assert saves.verify(folder.name)
    assert saves.verify(saves.repair(folder.name)[0]) == []
