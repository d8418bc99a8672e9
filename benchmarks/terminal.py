"""A program in a pseudo-terminal, timed from a key going in to its answer coming out."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from contextlib import suppress
from pathlib import Path

_ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[a-zA-Z]")
_CURSOR_MOVE = re.compile(rb"\x1b\[(\d+);\d+H")
_PATIENCE = 60


class Terminal:
    def __init__(self, command, env=None, size=(80, 24)):
        self._fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        env = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | (env or {})
        self._since = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=child, stdout=child, stderr=child, env=env, start_new_session=True
        )
        os.close(child)
        self._seen = b""

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self._fd)

    def until(self, *texts):
        """Seconds from the launch, or the latest keys, until all of the texts have been drawn."""
        seen = b""
        while not all(text.encode() in _ESCAPES.sub(b"", seen) for text in texts):
            # A blinking cursor keeps the output coming, so the wait is also limited as a whole.
            is_late = time.perf_counter() - self._since > _PATIENCE
            if is_late or not select.select([self._fd], [], [], _PATIENCE)[0]:
                raise TimeoutError(f"{texts} never came: {_ESCAPES.sub(b'', seen)[-600:]}")
            seen += os.read(self._fd, 1 << 16)
        self._seen = seen
        return time.perf_counter() - self._since

    def settle(self, quiet=0.1):
        while select.select([self._fd], [], [], quiet)[0]:
            self._seen += os.read(self._fd, 1 << 16)

    def press(self, keys, *texts, quiet=0.1):
        self.settle(quiet)
        self._since = time.perf_counter()
        os.write(self._fd, keys.encode())
        return self.until(*texts)

    def press_at_once(self, keys, *texts):
        """The seconds count on from the launch."""
        os.write(self._fd, keys.encode())
        return self.until(*texts)

    def rows_drawn(self):
        """Since the latest keys. The top row is 1."""
        self.settle()
        return {int(row) for row in _CURSOR_MOVE.findall(self._seen)}

    def quit(self):
        self.press("\x11")
        with suppress(OSError):  # This is how Linux says that the program has ended.
            while os.read(self._fd, 1 << 16):
                pass
        self.process.wait()

    def peak_megabytes(self):
        """Linux only."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
