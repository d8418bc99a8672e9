"""Textual's driver for Linux and macOS, made to outlive its terminal."""

from contextlib import suppress
from typing import Any, TextIO, cast

from textual.drivers.linux_driver import LinuxDriver


class _Output:
    """Drops what a closed terminal will not take.

    Textual's thread for output would end at the first failure, and the app would then wait for
    ever on its queue, with the notebook unsaved and the save locked.
    """

    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._terminal.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._terminal.flush()


class PosixDriver(LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._file = cast("Any", _Output(cast("TextIO", self._file)))
