"""What macOS, Windows and network drives do differently."""

import errno
import os
import sys
import threading
from pathlib import Path
from unittest import mock

import pytest

from gmdesk.base.errors import Refusal
from gmdesk.storage import Save, SaveWriter, disk
from tests.storage.scribe import award


@pytest.fixture
def writer(keep):
    with SaveWriter(keep) as writer:
        yield writer


@pytest.fixture
def macos(writer, monkeypatch):
    system = mock.Mock(F_FULLFSYNC=51)
    monkeypatch.setattr(disk, "sys", mock.Mock(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", system)
    monkeypatch.setattr(os, "fsync", system.fsync)
    return system


def test_macos_flushes_the_drive(writer, macos):
    award(writer)
    macos.fcntl.assert_called_with(mock.ANY, 51)
    macos.fsync.assert_not_called()


def test_a_file_system_that_cannot_flush_the_drive_is_synced(writer, macos):
    macos.fcntl.side_effect = OSError(errno.ENOTSUP, "Operation not supported")
    assert award(writer).number == 12
    macos.fsync.assert_called()


def test_a_drive_that_fails_to_flush_refuses_the_command(writer, macos):
    macos.fcntl.side_effect = OSError(errno.EIO, "Input/output error")
    with pytest.raises(Refusal, match="input/output error"):
        award(writer)
    assert Save(writer.folder).last == 11


def busy(monkeypatch, method, seconds):
    """Denies access until this much time has been slept away, which takes none."""
    real, slept = getattr(Path, method), []

    def denied(*arguments):
        if sum(slept) < seconds:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(*arguments)

    monkeypatch.setattr(disk, "time", mock.Mock(sleep=slept.append))
    monkeypatch.setattr(Path, method, denied)


def test_the_writer_waits_for_a_file_that_is_held_open(writer, monkeypatch):
    busy(monkeypatch, "replace", 4)
    assert award(writer).number == Save(writer.folder).last == 12


def test_a_reader_waits_for_a_file_that_is_being_replaced(keep, monkeypatch):
    busy(monkeypatch, "read_bytes", 1)
    assert Save(keep).last == 11


def test_a_lasting_denial_is_reported(writer, monkeypatch):
    busy(monkeypatch, "replace", 60)
    with pytest.raises(Refusal, match=r"Cannot write .*: permission denied"):
        award(writer)
    busy(monkeypatch, "read_bytes", 60)
    with pytest.raises(Refusal, match=r"Cannot read .*: permission denied"):
        Save(writer.folder)


def test_a_command_outlasts_a_program_that_has_the_chapter_open(writer):
    with writer.path_of(11).open("rb") as held:
        letting_go = threading.Timer(0.4, held.close)
        letting_go.start()
        assert award(writer).number == 12
        letting_go.join()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not lock with flock.")
def test_a_folder_that_cannot_be_locked_is_not_said_to_be_in_use(keep, monkeypatch):
    monkeypatch.setattr("fcntl.flock", mock.Mock(side_effect=OSError(errno.ENOLCK, "No locks")))
    with pytest.raises(Refusal, match=r"Cannot lock .*keep: no locks"):
        SaveWriter(keep)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not lock with flock.")
def test_a_drive_with_no_locks_is_named_as_the_cause(keep, monkeypatch):
    monkeypatch.setattr("fcntl.flock", mock.Mock(side_effect=OSError(errno.ENOSYS, "No flock")))
    with pytest.raises(Refusal, match=r"Cannot lock .*keep: no flock"):
        SaveWriter(keep)
