import shutil

import pytest

from gmdesk.base.errors import Refusal
from gmdesk.engine.history.entry import Mark
from gmdesk.storage import Save, SaveWriter
from tests.storage.scribe import SHEET, award, cut, edit, entries, points, seat, undo


def repaired(saves):
    name, report = saves.repair("keep")
    assert saves.verify(name) == []
    return saves.read(name), report


def lost(save):
    return [entry.number for entry in entries(save) if "lost" in entry.line]


@pytest.mark.parametrize(
    "spoil", [lambda folder: None, lambda folder: (folder / "head.json").unlink()]
)
def test_with_every_chapter_whole_nothing_is_lost(saves, keep, spoil):
    before = entries(Save(keep))
    spoil(keep)
    save, report = repaired(saves)
    assert (save.name, entries(save), report[-1]) == ("keep-repaired", before, "Nothing was lost.")
    assert (len(save.marks()), save.reading_position()) == (2, ("cellar", 12))


@pytest.mark.parametrize(("gone", "gap"), [("1", "1–3"), ("2", "4–6"), ("23", "4–9")])
def test_what_follows_a_missing_chapter_is_kept(saves, keep, gone, gap):
    game, before = Save(keep).game(), entries(Save(keep))
    for number in gone:
        (keep / f"chapter-0000{number}.json").unlink()
    save, report = repaired(saves)
    assert f"Entries {gap} could not be kept. The log shows the gap." in report
    assert save.game() == game
    assert len(lost(save)) == 3 * len(gone)
    assert all(save.entry(each.number) == each for each in before if each.number not in lost(save))


def test_the_whole_entries_of_a_cut_short_last_chapter_are_kept(saves, keep):
    cut(keep / "chapter-00004.json", "line 11")
    save, report = repaired(saves)
    assert (save.last, points(save), points(save, "bram")) == (10, 5, 3)
    assert report == [
        "chapter-00004.json is cut short.",
        "Entry 11 could not be kept. The game resumes from entry 10.",
        "Entry 11 had a star or an annotation, which could not be kept.",
    ]


def test_a_cut_short_middle_chapter_loses_only_its_end(saves, keep):
    game = Save(keep).game()
    cut(keep / "chapter-00002.json", "line 5")
    save, _ = repaired(saves)
    assert (lost(save), save.game()) == ([5, 6], game)


def test_a_missing_last_chapter_is_owned_up_to(saves, keep):
    (keep / "chapter-00004.json").unlink()
    save, report = repaired(saves)
    assert save.last == 9
    assert report[1].startswith("Entries 10–11, and anything later, could not be kept.")
    (keep / "end.json").unlink()
    assert "Anything after entry 9 could not be kept" in repaired(saves)[1][1]


def test_a_loss_that_no_snapshot_makes_up_for_is_owned_up_to(saves, keep):
    with SaveWriter(keep) as writer:
        award(writer)
        seat(writer, "cora")
        award(writer, "cora")
        award(writer)
    edit(keep / "chapter-00005.json", lambda tables: tables["entries"].pop("13"))
    save, report = repaired(saves)
    assert (lost(save), points(save)) == ([13], 8)
    assert report[2] == "Entry 14 lost an effect on a character or a fight."
    assert "from entry 13 on. Check the party" in report[3]


def test_a_lost_undo_still_undoes(saves, keep):
    with SaveWriter(keep) as writer:
        award(writer)
        undo(writer)
        award(writer, "bram")
        game = writer.game()
    edit(keep / "chapter-00005.json", lambda tables: tables["entries"].pop("13"))
    assert repaired(saves)[0].game() == game


def test_an_undo_into_a_gap_keeps_the_characters_seated_there(saves, keep):
    with SaveWriter(keep) as writer:
        for _ in range(6):
            undo(writer)
        award(writer, "bram")
    (keep / "chapter-00002.json").unlink()
    save, _ = repaired(saves)
    assert (lost(save), points(save, "bram")) == ([4, 5, 6], 1)


def test_the_entries_win_over_an_edited_snapshot(saves, keep):
    game = Save(keep).game()
    edit(
        keep / "chapter-00004.json", lambda t: t["about"]["1"]["snapshot"]["game"].pop("characters")
    )
    save, report = repaired(saves)
    assert save.game() == game
    assert "worked out afresh" in report[-1]


def play_elsewhere(saves, keep, play):
    elsewhere = shutil.copytree(keep, saves.folder.parent / "elsewhere")
    with SaveWriter(elsewhere) as writer:
        play(writer)
    for name in ("chapter-00004", "notebook", "marks"):
        shutil.copy(elsewhere / f"{name}.json", keep / f"{name} (conflicted copy).json")


def test_a_conflicted_copy_that_goes_further_is_merged(saves, keep):
    def play(writer):
        award(writer)
        writer.write_notebook(writer.notebook() + "The mimic is friendly.")
        writer.set_mark(12, Mark(starred=True))
        writer.set_mark(2, Mark(note="Different"))

    play_elsewhere(saves, keep, play)
    save, report = repaired(saves)
    assert (save.last, set(save.marks())) == (12, {2, 11, 12})
    assert save.notebook().startswith("The key") and save.notebook().endswith("friendly.")
    assert report[-1] == "The mark in marks (conflicted copy).json could not be kept for: entry 2."


def test_a_conflicted_copy_that_differs_is_listed(saves, keep):
    play_elsewhere(saves, keep, lambda writer: award(writer, "bram"))
    with SaveWriter(
        shutil.copytree(keep, keep.with_name("here"), ignore=shutil.ignore_patterns("*(*"))
    ) as here:
        award(here)
    shutil.copy(here.folder / "chapter-00004.json", keep)
    save, report = repaired(saves)
    assert save.game() == here.game()
    assert report[-1].startswith(
        "Entry 12 of chapter-00004 (conflicted copy).json, “line 12”, could not"
    )


def test_the_whole_lines_of_a_notebook_and_the_seated_cast_are_kept(saves, keep):
    cut(keep / "notebook.json", "mimic")
    (keep / "cast.json").unlink()
    save, report = repaired(saves)
    assert (save.notebook(), save.cast()) == ("The key is under the mat.", {SHEET.name: SHEET})
    assert "Of notebook.json, 1 line could be kept, and nothing else." in report


def test_with_no_chapter_left_there_is_no_blank_copy(saves, keep):
    for path in keep.glob("chapter-*"):
        path.write_text("")
    with pytest.raises(Refusal, match="Nothing of the game can be read"):
        saves.repair("keep")
    assert not saves.exists("keep-repaired")


@pytest.mark.parametrize(
    ("job", "arguments"), [("verify", ()), ("copy", ("new", None)), ("repair", ("new",))]
)
def test_long_jobs_tell_how_far_they_have_come(saves, keep, job, arguments):
    shares = []
    getattr(saves, job)("keep", *arguments, lambda done, total: shares.append(done / total))
    assert shares == sorted(shares) and shares[0] < 0.1 and 0.9 < shares[-1] <= 1
