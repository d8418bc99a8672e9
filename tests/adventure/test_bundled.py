"""The bundled adventures, as an installed gmdesk finds them."""

import shutil
import subprocess
import sys
from importlib.metadata import EntryPoint
from pathlib import Path

import gmdesk
from gmdesk.adventure.check import findings
from gmdesk.adventure.create import create
from gmdesk.adventure.load import load
from gmdesk.adventure.sources import bundled
from gmdesk.engine import installed


def test_they_travel_inside_the_package_and_a_strangers_folder_is_not_listed(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(gmdesk.__file__).parent, tmp_path / "gmdesk", ignore=ignored)
    # Where gmdesk is run from a checkout and not installed, this file names its games.
    shutil.copy(Path(gmdesk.__file__).parents[1] / "pyproject.toml", tmp_path)
    (stranger := tmp_path / "adventures" / "stranger").mkdir(parents=True)
    (stranger / "README.md").write_text("# Not ours\n")
    code = "from gmdesk.adventure.sources import bundled; print(*(each.name for each in bundled()))"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    first, *others = done.stdout.split()
    assert first == "escape-from-blackoon"
    assert sorted(others) == ["notice-to-quit", "the-bees-of-harrow-tor"]


def test_listing_them_loads_no_game():
    code = (
        "import sys; from gmdesk.adventure.sources import bundled;"
        "assert all(each.title for each in bundled());"
        "assert not [name for name in sys.modules if name.startswith('gmdesk.systems.')"
        " and name.count('.') > 2]"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_game_needs_neither_adventures_nor_a_template(tmp_path, monkeypatch):
    (tmp_path / "bare_game.py").write_text("raise AssertionError('It is not to be loaded.')")
    monkeypatch.syspath_prepend(tmp_path)
    games = dict(installed._entry_points())
    for name, module in (("bare", "bare_game"), ("gone", "gone.game")):
        games[name] = EntryPoint(name, f"{module}:Game", "gmdesk.systems")
    monkeypatch.setattr(installed, "_entry_points", lambda: games)
    assert {each.rules for each in bundled()} == {"cortex", "target-number", "5e"}
    create(tmp_path / "mill", "bare")
    adventure = load(str(tmp_path / "mill"))
    assert (adventure.title, adventure.rules, adventure.cast) == ("Mill", "bare", ())
    assert findings(adventure) == []
