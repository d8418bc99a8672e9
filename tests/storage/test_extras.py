"""The notebook, marks and cast, when another program changes them during play."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmdesk.base.errors import Refusal
from gmdesk.base.merging import merge
from gmdesk.base.values import replace
from gmdesk.desk.opening import open_desk
from gmdesk.engine.history.entry import Mark
from gmdesk.storage import Save, SaveWriter
from gmdesk.storage.extras import NOTEBOOK, NotebookLine
from tests.storage.scribe import SHEET, clone


def elsewhere(folder, text):
    NOTEBOOK.write(folder, map(NotebookLine, text.split("\n")))


def test_a_jot_keeps_what_changed_on_disk(saves, keep):
    with open_desk(saves, "keep") as desk:
        assert desk.run("jot Mine").ok
        elsewhere(keep, "Mine\nTheirs")
        assert desk.run("show notebook").text == "Mine\nTheirs"
        elsewhere(keep, "Mine\nTheirs, reworded")
        assert desk.run("jot Mine again").ok
    assert Save(keep).notebook() == "Mine\nTheirs, reworded\nMine again"


def test_an_edit_is_merged_with_what_changed_since_it_was_read(keep):
    with SaveWriter(keep) as writer:
        writer.write_notebook("a\nb")
        elsewhere(keep, "first\na\nb")
        assert writer.write_notebook("a\nb\nlast") == "first\na\nb\nlast"
        assert writer.write_notebook("a\nb\nlast") == Save(keep).notebook() == "a\nb\nlast"


def test_an_editor_that_gives_its_base_keeps_what_others_have_read_since(keep):
    with SaveWriter(keep) as writer:
        base = writer.write_notebook("a")
        elsewhere(keep, "a\ntheirs")
        writer.write_notebook(writer.notebook() + "\njotted")
        assert writer.write_notebook("typed\na", base) == "typed\na\ntheirs\njotted"


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("a b c", "A b c", "a b C", "A b C"),
        ("a b c", "a B c", "a β c", "a β B c"),
        ("a b c", "a c", "a B c", "a B c"),
        ("a b c", "a c", "a b c d", "a c d"),
        ("a", "a ours", "A", "A ours"),
        ("a", "a same ours", "a same theirs", "a same theirs ours"),
        ("", "ours", "theirs", "theirs ours"),
    ],
)
def test_merging(base, ours, theirs, merged):
    texts = (text.replace(" ", "\n") for text in (base, ours, theirs))
    assert merge(*texts) == merged.replace(" ", "\n")


LINES = st.lists(st.sampled_from([*"abcdefgh", ""]), min_size=1, max_size=8)


@given(LINES, LINES, LINES)
def test_a_merge_keeps_every_new_line_in_order_and_invents_none(base, ours, theirs):
    merged = merge(*("\n".join(lines) for lines in (base, ours, theirs))).split("\n")
    assert set(merged) <= {*ours, *theirs, ""}
    for side in (ours, theirs):
        remaining = iter(merged)
        assert all(line in remaining for line in side if line not in base)


def test_marks_and_cast_merge_by_key(keep, tmp_path):
    other = clone(keep, tmp_path / "other")
    with SaveWriter(other) as writer:
        writer.set_mark(3, Mark(note="Theirs"))
        writer.shelve([replace(SHEET, name="Theirs")])
    with SaveWriter(keep) as writer:
        assert (set(writer.marks()), set(writer.cast())) == ({2, 11}, {"Míra"})
        for name in ("marks.json", "cast.json"):
            shutil.copy(other / name, keep)
        assert (set(writer.marks()), set(writer.cast())) == ({2, 3, 11}, {"Míra", "Theirs"})
        writer.set_mark(4, Mark(starred=True))
        writer.shelve([replace(SHEET, name="Ours")])
    save = Save(keep)
    assert (set(save.marks()), set(save.cast())) == ({2, 3, 4, 11}, {"Míra", "Theirs", "Ours"})


def test_a_file_spoilt_in_play_still_shows_but_is_not_overwritten(keep):
    with SaveWriter(keep) as writer:
        cast = writer.cast()
        (keep / "cast.json").write_text("{")
        assert writer.cast() == cast
        with pytest.raises(Refusal, match=r"cast\.json is cut short"):
            writer.shelve([replace(SHEET, name="Ours")])
    assert (keep / "cast.json").read_text() == "{"
