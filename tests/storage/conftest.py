import pytest

from gmdesk.desk.saves import Saves
from gmdesk.engine.history.entry import Mark
from gmdesk.storage import SaveWriter
from tests.storage.scribe import SHEET, START, award, seat


@pytest.fixture
def saves(tmp_path):
    return Saves(tmp_path / "saves")


@pytest.fixture
def keep(saves):
    """The folder of a save with 11 entries in four chapters. Bram is seated by entry 5."""
    with SaveWriter.create(saves.path("keep"), START, [SHEET], chapter_size=3) as writer:
        seat(writer, "mira")
        for _ in range(3):
            award(writer)
        seat(writer, "bram")
        for _ in range(3):
            award(writer, "bram")
            award(writer)
        writer.write_notebook("The key is under the mat.\nThe mat is a mimic. 🦷\n")
        writer.set_mark(2, Mark(starred=True))
        writer.set_mark(11, Mark(note="At last"))
        writer.set_reading_position("cellar", 12)
    return writer.folder
