"""Runs gmdesk from a fresh clone, with nothing installed but Python and pip.

    python3 run.py [ARGUMENTS]         gmdesk itself
    python3 run.py test [ARGUMENTS]    its tests

What it needs goes into .venv beside this file, so the system's Python is left alone.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# It fails once the Python behind the environment is another version, whose packages go elsewhere.
HAS_PACKAGES = "import os, site, sys; sys.exit(not any(map(os.path.isdir, site.getsitepackages())))"


def environment_works():
    try:
        check = [str(PYTHON), "-I", "-c", HAS_PACKAGES]
        return subprocess.call(check, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def prepare_environment():
    """Makes it afresh if it is missing, or its Python has been upgraded or removed."""
    if environment_works():
        return
    if VENV.exists():
        print(f"The Python that {VENV} was made with has changed or gone.", file=sys.stderr)
    try:
        # With no pip of its own, since some systems ship venv without the means to add one.
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    except OSError as error:
        sys.exit(f"Cannot make {VENV}: {error}")


def install(target):
    """Does nothing when this target is installed for the project as it now is."""
    prepare_environment()
    stamp = VENV / f"installed-{target.strip('.[]') or 'app'}"
    wanted = f"{ROOT}\n".encode() + (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV}, once…", file=sys.stderr)
    pip = [sys.executable, "-m", "pip", "--python", str(PYTHON), "install", "--quiet"]
    if subprocess.call([*pip, "--disable-pip-version-check", "-e", target], cwd=ROOT, stdout=2):
        sys.exit("The installation failed. It needs pip 22.3 or later, and a network.")
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", "gmdesk"], cwd=ROOT, stdout=2)
    stamp.write_bytes(wanted)


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036  (this file runs before anything checks that)
        sys.exit("gmdesk needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install(".[dev]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]]
    else:
        install(".")
        command = [str(PYTHON), "-m", "gmdesk", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
