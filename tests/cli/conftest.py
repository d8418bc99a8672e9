import os
import subprocess
import sys

import pytest

PROGRAM = (sys.executable, "-m", "gmdesk")


@pytest.fixture
def start(tmp_path):
    """Starts the real program in `tmp_path`, with pipes on all three streams."""

    def start(*arguments, **environment):
        return subprocess.Popen(
            [*PROGRAM, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {"GMDESK_SAVES": str(tmp_path / "saves")} | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    return start


@pytest.fixture
def gmdesk(start):
    """Runs it to the end: the exit code, standard output and standard error."""

    def run(*arguments, typed=b"", **environment):
        process = start(*arguments, **environment)
        out, err = process.communicate(typed, timeout=60)
        assert b"Traceback" not in err and b"has a fault" not in err
        return process.returncode, *(each.decode().replace(os.linesep, "\n") for each in (out, err))

    return run
