"""The bundled adventures, as an installed gmdesk finds them."""

import os
import subprocess
import sys
import zipfile
from importlib.metadata import EntryPoint
from pathlib import Path

import gmdesk
from gmdesk.adventure.check import findings
from gmdesk.adventure.create import create
from gmdesk.adventure.load import load
from gmdesk.adventure.sources import bundled
from gmdesk.engine.state import installed

ROOT = Path(gmdesk.__file__).parents[1]
OURS = ["escape-from-blackoon", "the-bees-of-harrow-tor", "notice-to-quit"]


def test_the_top_level_is_as_the_owner_fixed_it():
    assert (ROOT / "pyproject.toml").is_file()
    assert all((ROOT / name).is_dir() for name in ("gmdesk", "adventures", "saves", "tests"))
    assert [each.folder for each in bundled()] == [ROOT / "adventures" / name for name in OURS]
    assert list((ROOT / "gmdesk").rglob("adventures")) == []


def test_a_wheel_has_them_inside_the_package_and_lists_no_strangers_folder(tmp_path):
    from hatchling.builders.wheel import WheelBuilder

    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    assert [each.name for each in site.iterdir() if each.suffix != ".dist-info"] == ["gmdesk"]
    (stranger := site / "adventures" / "stranger").mkdir(parents=True)
    (stranger / "README.md").write_text("---\nrules: cortex\n---\n# Not ours\n")
    code = "from gmdesk.adventure.sources import bundled\nfor e in bundled(): print(e.folder)"
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=site,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    packed = site.resolve() / "gmdesk" / "adventures"
    assert done.stdout.splitlines() == [str(packed / name) for name in OURS]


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
