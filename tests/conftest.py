import os
from pathlib import Path

import ifaddr
import pytest
from hypothesis import settings

from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50)
settings.load_profile("quick")

CASES = Path(__file__).parent / "cases"


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", ())
    if any("tests/browser" in each.nodeid for each in skipped):
        terminalreporter.write_line(
            "A browser or its driver is not on PATH, so tests of the players' pages were skipped.",
            yellow=True,
        )


@pytest.fixture(scope="session", autouse=True)
def _environment(tmp_path_factory):
    """Faults stay out of the user's log, and a program that a test starts is this checkout's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GMDESK_LOGS", str(tmp_path_factory.mktemp("logs")))
        patch.setenv("PYTHONPATH", str(Path(__file__).parent.parent), prepend=os.pathsep)
        # With no interface to find, a bare `share` can never listen on the tester's network.
        patch.setattr(ifaddr, "get_adapters", list)
        yield


@pytest.fixture
def fault_log(tmp_path, monkeypatch):
    """Where this test's faults are logged, and no other's. It exists only after one."""
    monkeypatch.setenv("GMDESK_LOGS", str(tmp_path / "logs"))
    return tmp_path / "logs" / "faults.log"


@pytest.fixture
def desk(tmp_path):
    """The save `game` in `tmp_path / "saves"`, with Mira, Bram, Guard and Warden seated."""
    with open_desk(Saves(tmp_path / "saves"), "game", seed=1) as desk:
        assert desk.run(f"import pc {CASES / 'party.md'}").ok
        assert desk.run(f"import npc {CASES / 'cast.md'}").ok
        yield desk
