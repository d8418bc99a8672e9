"""How the real program ends, in a pseudo-terminal."""

import os
import re
import select
import shlex
import signal
import subprocess
import sys

import pytest

from gmdesk.desk.opening import open_desk
from tests.ui.conftest import PATIENCE

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals, nor these signals")
termios = pytest.importorskip("termios")

# The terminal becomes the program's own, so that Ctrl+C and closing it send their signals.
# The notebook's timer is put off, so that only the way of ending can have saved it.
PROGRAM = """
import fcntl, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
import gmdesk.ui.panes.notes.editor
gmdesk.ui.panes.notes.editor._PAUSE = 3600
{}
from gmdesk.cli import main
main()
"""
CRASHING = """
from gmdesk.ui.desk.screen import DeskScreen

def crash(self, *arguments):
    secret = self.desk.game
    raise RuntimeError("the but" + "ler did it")

DeskScreen.action_help = crash
"""
LEFT_THE_SCREEN, MOUSE_ON, MOUSE_OFF = b"\x1b[?1049l", b"\x1b[?1000h", b"\x1b[?1000l"


class Terminal:
    def __init__(self, command, environment):
        self.ours, theirs = pty.openpty()
        self.modes, self.output = termios.tcgetattr(self.ours), b""
        self.process = subprocess.Popen(
            command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | environment,
            start_new_session=True,
        )
        os.close(theirs)

    def read(self):
        assert select.select([self.ours], [], [], PATIENCE)[0], self.output[-500:]
        try:
            data = os.read(self.ours, 1 << 16)
        except OSError:  # This is how Linux says that the program has ended.
            data = b""
        self.output += data
        return data

    def type(self, keys, until):
        start = len(self.output)
        os.write(self.ours, keys)
        while until not in self.output[start:]:
            assert self.read(), self.output[-500:]

    def close(self):
        os.close(self.ours)
        self.ours = None

    def end(self):
        """The exit code, and what was printed once the terminal had been put back."""
        while self.read():
            pass
        assert self.output.rfind(MOUSE_OFF) > self.output.rfind(MOUSE_ON)
        assert LEFT_THE_SCREEN in self.output and termios.tcgetattr(self.ours) == self.modes
        after = re.sub(rb"\x1b\[\?\d+[hl]", b"", self.output.rpartition(LEFT_THE_SCREEN)[2])
        return self.process.wait(PATIENCE), after.decode().strip()


@pytest.fixture
def opened(saves, tmp_path, fault_log):
    (page := tmp_path / "book.md").write_text("# The Gate\n\nIt creaks.")
    with open_desk(saves, "night", adventure=str(page)) as desk:
        desk.run("new npc Assassin hidden")
    terminals = []

    def opened(verb="play", patch="", until=b"", **environment):
        command = [sys.executable, "-c", PROGRAM.format(patch), verb, "night"]
        environment |= {"GMDESK_SAVES": str(saves.folder), "TERM": "xterm"}
        environment |= {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
        terminals.append(terminal := Terminal(command, environment))
        terminal.type(b"", until or (b"Help" if verb == "play" else b"quits"))
        return terminal

    yield opened
    for terminal in terminals:
        terminal.process.kill()
        terminal.process.wait()
        if terminal.ours is not None:
            terminal.close()


def jotting(terminal):
    terminal.type(b"view notebook\rOdo has the KEY", b"KEY")
    return terminal


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
@pytest.mark.parametrize("verb", ["play", "watch"])
def test_a_signal_ends_it_as_quitting_does(opened, saves, verb, name):
    terminal = jotting(opened()) if verb == "play" else opened(verb)
    terminal.process.send_signal(getattr(signal, name))
    assert terminal.end() == (0, "")
    assert saves.read("night").notebook() == ("Odo has the KEY" if verb == "play" else "")


@pytest.mark.parametrize("verb", ["play", "watch"])
def test_closing_the_terminal_ends_it_with_the_notebook_saved(opened, saves, verb, fault_log):
    terminal = jotting(opened()) if verb == "play" else opened(verb)
    terminal.close()
    assert terminal.process.wait(PATIENCE) >= 0 and not fault_log.exists()
    assert saves.read("night").notebook() == ("Odo has the KEY" if verb == "play" else "")


def test_keys_that_came_just_before_the_terminal_closed_are_kept(opened, saves):
    terminal = opened()
    terminal.type(b"view notebook\r" + b"Odo\r" * 40, b"Odo")
    terminal.close()
    assert terminal.process.wait(PATIENCE) >= 0
    assert saves.read("night").notebook() == "Odo\n" * 40


def test_keys_typed_as_it_starts_wait_for_the_screen(opened, saves):
    terminal = opened(until=b"\x1b[?2004h")  # Textual has the terminal, and has drawn nothing.
    terminal.type(b"note Early\rquit\r", LEFT_THE_SCREEN)
    assert terminal.end() == (0, "") and saves.read("night").entry(2).line == "note Early"


def test_a_signal_says_so_if_the_notebook_cannot_be_saved(opened, saves):
    terminal = jotting(opened())
    saves.path("night").rename(saves.path("away"))
    terminal.process.terminate()
    code, said = terminal.end()
    assert code == 1 and said.startswith("The notebook is not saved.")


def test_a_crash_keeps_the_secrets_and_the_notebook_and_leaves_a_trace(opened, saves, fault_log):
    terminal = jotting(opened(patch=CRASHING))
    os.write(terminal.ours, b"\x1bOP")
    code, said = terminal.end()
    assert code == 1 and "gmdesk has a fault" in said and str(fault_log) in said
    trace = fault_log.read_text(encoding="utf-8")
    assert "RuntimeError" in trace and "in crash" in trace
    assert not any(word in said + trace for word in ("Assassin", "butler", "Odo"))
    assert saves.read("night").notebook() == "Odo has the KEY"


def test_input_that_is_not_utf_8_is_named_as_the_reason_for_stopping(opened):
    terminal = opened()
    os.write(terminal.ours, "é".encode("latin-1") + b"e")
    code, said = terminal.end()
    assert code == 1 and "UTF-8" in said


WAITING_EDITOR = shlex.join([sys.executable, "-c", "print('Editing'); input()"])


def test_ctrl_c_ends_the_editor_and_not_the_desk(opened):
    terminal = opened(VISUAL=WAITING_EDITOR)
    terminal.type(b"view source\r", b"Editing")
    terminal.type(b"\x03", b"Help")
    terminal.type(b"d6 rolled 4\r", b"Session 1")
    os.write(terminal.ours, b"quit\r")
    assert terminal.end() == (0, "")


def test_closing_the_terminal_on_the_editor_frees_the_save(opened):
    terminal = opened(VISUAL=WAITING_EDITOR)
    terminal.type(b"view source\r", b"Editing")
    terminal.close()
    assert terminal.process.wait(PATIENCE) >= 0
