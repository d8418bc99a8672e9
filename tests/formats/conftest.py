import pytest

from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """An empty table of fifth edition, in a folder for the test's files."""
    monkeypatch.chdir(tmp_path)
    with open_desk(Saves(tmp_path / "saves"), "game", rules="5e", seed=1) as desk:
        yield desk
