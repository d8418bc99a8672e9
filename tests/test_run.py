"""run.py's environment. Installing into it needs a network, and is not tried here."""

import shutil
import sys

import pytest

import run


@pytest.fixture
def marker(tmp_path, monkeypatch):
    """A file in a new environment, which lasts until that is made afresh."""
    monkeypatch.setattr(run, "PYTHON", tmp_path / ".venv" / run.PYTHON.relative_to(run.VENV))
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    run.prepare_environment()
    (marker := run.VENV / "installed-app").touch()
    return marker


def test_an_environment_that_works_is_left_alone(marker):
    run.prepare_environment()
    assert marker.exists()


def remove_python():
    if sys.platform == "win32":
        (run.VENV / "pyvenv.cfg").write_text("home = C:\\Gone\n")
    else:
        run.PYTHON.unlink()
        run.PYTHON.symlink_to(run.VENV / "gone")


def upgrade_python():
    """A newer Python finds no folder of packages under its own version."""
    if sys.platform == "win32":
        pytest.skip("Windows installs each version apart, so an upgrade is a removal")
    (packages,) = (run.VENV / "lib").iterdir()
    shutil.move(packages, packages.with_name("python3.0"))


@pytest.mark.parametrize("change", [remove_python, upgrade_python])
def test_it_is_made_afresh_when_its_python_changes(marker, change):
    change()
    assert not run.environment_works()
    run.prepare_environment()
    assert run.environment_works() and not marker.exists()
