"""Where the command line's output goes: files, pipes, and the log of faults."""

import csv
import io
import subprocess
import sys

import pytest


@pytest.fixture
def played(gmdesk):
    assert gmdesk("exec", "game", typed="say Zoë rings.\nnote The butler\nd6\n".encode())[0] == 0


def test_csv_rows_end_the_same_on_every_system(played, start):
    out, _ = start("log", "game", "--format", "csv").communicate(timeout=60)
    assert out.count(b"\r\n") == out.count(b"\r") == 4
    assert len(list(csv.reader(io.StringIO(out.decode(), newline="")))) == 4


@pytest.mark.parametrize(
    ("what", "name"), [("log", "a.csv"), ("log", "a.md"), ("recap", "a.html"), ("recap", "a.md")]
)
def test_a_file_is_written_as_export_writes_it(played, gmdesk, tmp_path, what, name):
    code, out, _ = gmdesk(what, "game", "--players", "--output", name)
    assert code == 0 and f"Wrote the players’ {what}" in out
    gmdesk("exec", "game", typed=f"export {what} other-{name} players".encode())
    written = (tmp_path / name).read_bytes()
    assert written == (tmp_path / f"other-{name}").read_bytes()
    assert "Zoë".encode() in written and b"butler" not in written


@pytest.mark.parametrize("what", ["log", "recap"])
def test_a_file_is_never_overwritten_unasked(played, gmdesk, tmp_path, what):
    (file := tmp_path / "mine.text").write_text("mine")
    arguments = (what, "game", "--output", file.name, "--format", "md")
    code, _, err = gmdesk(*arguments)
    assert (code, file.read_text()) == (1, "mine") and "--overwrite" in err
    assert gmdesk(*arguments, "--overwrite")[0] == 0
    assert "The butler" in file.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("log game --output a.doc", "sets its format"),
        ("log game nothing --output a.md", "nothing was written"),
        ("recap game --output no/a.md", "Cannot write"),
        ("recap game --overwrite", "needs --output"),
    ],
)
def test_a_refusal_leaves_no_file(played, gmdesk, tmp_path, arguments, reason):
    code, out, err = gmdesk(*arguments.split())
    assert (code, out) == (1, "") and reason in err
    assert [each.name for each in tmp_path.iterdir()] == ["saves"]


@pytest.mark.parametrize("arguments", ["saves", "roll d6", "check blackoon", "--help"])
def test_a_pipe_that_is_already_closed_is_met_in_silence(start, arguments):
    with start(*arguments.split()) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


FAULTY = """
from gmdesk.cli import main
from gmdesk.desk.saves import Saves

def listing(self):
    secret = "butler"
    try:
        dict()[secret]
    except KeyError as error:
        raise {}(2, secret, secret) from error

Saves.listing = listing
main()
"""


def faulty(tmp_path, kind="ValueError"):
    (script := tmp_path / "faulty.py").write_text(FAULTY.format(kind))
    command = [sys.executable, script, "saves", "--saves", tmp_path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode == 1 and "gmdesk has a fault" in done.stderr
    assert "butler" not in done.stderr and "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize("kind", ["ValueError", "FileNotFoundError"])
def test_a_fault_is_logged_with_its_cause_and_no_values(tmp_path, fault_log, kind):
    assert str(fault_log) in faulty(tmp_path, kind)
    trace = fault_log.read_text(encoding="utf-8")
    assert f"{kind}\n" in trace and "Raised after KeyError\n" in trace and "in listing" in trace
    assert "butler" not in trace


def test_a_log_that_cannot_be_written_is_said_to_be_so(tmp_path, fault_log):
    fault_log.mkdir(parents=True)
    assert "could not be written" in faulty(tmp_path)
