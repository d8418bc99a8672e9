"""A game that is installed but cannot be loaded names its package, and stops no other game."""

import pytest

from gmdesk.base.errors import Refusal
from gmdesk.desk.opening import open_desk, scratch_desk
from gmdesk.engine.state import installed
from gmdesk.ui.start_screen import StartScreen
from tests.ui.conftest import saves  # noqa: F401  (a fixture)

TARGET_NUMBER = "from gmdesk.engine.state.installed import rules_named\n"
TARGET_NUMBER += "Boom = rules_named('target-number')"


@pytest.fixture(
    params=[
        ("raise RuntimeError('no licence')", "RuntimeError: no licence"),
        ("import a_missing_module", "a_missing_module"),
        ("Boom = 3", "is not a System"),
        ("from gmdesk.commands.system import System as Boom", "has no"),
        (TARGET_NUMBER, "must be those of its entry point"),
    ]
)
def cause(request, tmp_path, monkeypatch):
    source, cause = request.param
    module = f"boom{request.param_index}"
    about = tmp_path / "site" / "gmdesk_boom-1.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Name: gmdesk-boom\nVersion: 1\n")
    (about / "entry_points.txt").write_text(f"[gmdesk.systems]\nboom = {module}:Boom\n")
    (about.parent / f"{module}.py").write_text(source)
    monkeypatch.syspath_prepend(about.parent)
    installed._entry_points.cache_clear()
    yield cause
    installed._entry_points.cache_clear()


def test_no_save_is_made_for_it(cause, saves):  # noqa: F811
    with pytest.raises(Refusal, match=f"{cause}.*gmdesk-boom"):
        open_desk(saves, "night", rules="boom")
    assert not saves.exists("night")


def test_its_save_is_listed_and_is_not_called_damaged(cause, saves):  # noqa: F811
    open_desk(saves, "night").close()
    for path in saves.path("night").glob("*.json"):
        path.write_bytes(path.read_bytes().replace(b'"cortex"', b'"boom"'))
    (summary,) = saves.listing()
    assert cause in summary.problem and not summary.damaged


def test_other_games_still_read_sheets_and_begin(cause, saves):  # noqa: F811
    assert "no sheet" in str(scratch_desk().run("import pc (pasted)", "Hello").text).lower()
    offered = "\n".join(line.plain for line in StartScreen(saves, print)._draw(80))
    assert "the boom rules cannot be loaded" in offered and "Cortex rules" in offered
