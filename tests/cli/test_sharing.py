import json
import signal
import subprocess
import sys

import pytest

from tests.conftest import CASES
from tests.web.phones import PATIENCE, phones_of


def say(process, line):
    process.stdin.write(f"{line}\n".encode())
    process.stdin.flush()
    return json.loads(process.stdout.readline())


@pytest.fixture
def process(start):
    # A suite that runs in the background ignores Ctrl+C, and its children would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with start("exec", "game", "--json") as process:
        signal.signal(signal.SIGINT, before)
        try:
            assert say(process, f"import pc {CASES / 'party.md'}")["ok"]
            yield process
        finally:
            process.kill()


def test_it_serves_while_input_is_open_with_one_line_for_each_command(process):
    phones = phones_of(say(process, "share 127.0.0.1:0"))
    asked = say(process, "ask party ale vs 7")["number"]
    assert phones["Mira"].answer()["ok"] and phones["Bram"].answer()["ok"]
    noted = say(process, "note After")
    assert [each["number"] for each in (*noted["phones"], noted)] == [asked + n for n in (1, 2, 3)]
    assert "phones" not in say(process, "show party")
    with phones["TV"].stream() as stream:
        assert process.communicate(timeout=PATIENCE) == (b"", b"") and process.returncode == 0
        stream.ends()


def test_as_text_it_lists_the_links(gmdesk):
    code, out, err = gmdesk("exec", "game", typed=b"new pc Mira\nshare 127.0.0.1:0\n\xff\n")
    assert "\nTV: http://127.0.0.1:" in out and "\nMira: http://127.0.0.1:" in out
    assert code == 1 and "Line 3 of standard input is not UTF-8" in err


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a POSIX signal.")
def test_ctrl_c_ends_it_quietly_with_a_stream_open(process):
    with phones_of(say(process, "share 127.0.0.1:0"))["Mira"].stream() as stream:
        stream.next()
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 1
    assert process.stderr.read().strip() == b"Aborted!"


def test_nothing_of_the_server_is_loaded_until_share():
    program = """
import sys
from gmdesk.desk.opening import scratch_desk
import gmdesk.ui.app, gmdesk.cli.playing
desk = scratch_desk()
desk.run("roll d6"), desk.preview("share"), desk.complete("share "), desk.close()
slow = {"gmdesk.web", "gmdesk.desk.players.sharing", "uvicorn", "segno", "ifaddr"}
print(*slow & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""
