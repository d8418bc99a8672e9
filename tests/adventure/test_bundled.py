"""The bundled adventures, as an installed gmdesk finds them."""

import shutil
import subprocess
import sys
from pathlib import Path

import gmdesk


def test_they_travel_inside_the_package_and_a_strangers_folder_is_not_listed(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(gmdesk.__file__).parent, tmp_path / "gmdesk", ignore=ignored)
    (stranger := tmp_path / "adventures" / "stranger").mkdir(parents=True)
    (stranger / "README.md").write_text("# Not ours\n")
    code = "from gmdesk.adventure import bundled; print(*(each.source for each in bundled()))"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.split() == ["escape-from-blackoon", "the-bees-of-harrow-tor"]
