"""Faults with real processes: kills, full disks, second writers, and the `saves` command."""

import json
import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest
from tinydb import TinyDB

from gmdesk.storage import Save
from tests.storage.scribe import cut, entries, on_disk, points

GMDESK = [sys.executable, "-c", "from gmdesk.cli import main; main()"]


def gmdesk(saves, *arguments, typed=""):
    command = [*GMDESK, *arguments, "--saves", str(saves.folder)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=60)


@contextmanager
def playing(saves, stdout=subprocess.PIPE):
    command = [*GMDESK, "exec", "keep", "--saves", str(saves.folder), "--json", "--keep-going"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=stdout, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()
            with suppress(OSError):
                process.stdin.close()


def ask(process, line):
    print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def test_killed_at_any_moment_it_loses_nothing_acknowledged(saves, keep):
    moments = random.Random(4)
    for _ in range(10):
        with playing(saves) as process:
            first = ask(process, "note alive")["number"]
            # Little enough to fit in any system's pipe, since nobody reads the answers yet.
            print("note more\n" * 200, file=process.stdin, flush=True)
            time.sleep(moments.uniform(0, 0.04))
            process.kill()
            acknowledged = first + process.stdout.read().count("\n")
        assert Save(keep).last in (acknowledged, acknowledged + 1)
        assert saves.verify("keep") == []
        for path in keep.glob("*.json"):
            with TinyDB(path, access_mode="r") as database:
                assert len(database.table("about")) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process.")
def test_a_failed_write_is_refused_and_play_goes_on(saves, keep):
    from resource import RLIMIT_FSIZE, prlimit

    with playing(saves) as process:
        assert ask(process, "show mira")["ok"]
        usual = prlimit(process.pid, RLIMIT_FSIZE)
        for held in range(6, 10):  # Far enough to open a new chapter.
            before = on_disk(keep)
            prlimit(process.pid, RLIMIT_FSIZE, (50, usual[1]))
            for line in ("pp mira +1", "undo", "jot a thought"):
                assert "file too large" in ask(process, line)["error"]
            assert ask(process, "show mira")["plot_points"] == held
            assert on_disk(keep) == before
            prlimit(process.pid, RLIMIT_FSIZE, usual)
            assert ask(process, "pp mira +1")["ok"]
            assert points(Save(keep)) == held + 1
    assert saves.verify("keep") == []


@pytest.mark.skipif(
    os.name != "posix" or os.geteuid() == 0,
    reason="A folder's mode stops neither root nor a Windows user.",
)
def test_a_read_only_folder_is_refused_and_play_goes_on(saves, keep):
    with playing(saves) as process:
        assert ask(process, "show mira")["ok"]
        keep.chmod(0o555)
        refused = ask(process, "pp mira +1")
        keep.chmod(0o755)
        assert "permission denied" in refused["error"]
        assert ask(process, "pp mira +1")["number"] == 12


def test_a_second_writer_is_refused_until_the_first_is_killed(saves, keep):
    with playing(saves) as process:
        assert ask(process, "pp mira +1")["ok"]
        second = gmdesk(saves, "exec", "KEEP", typed="pp mira +1")
        assert (second.returncode, second.stdout) == (1, "")
        assert "in use by another gmdesk" in second.stderr
        assert gmdesk(saves, "saves", "verify", "keep").returncode == 0
    assert gmdesk(saves, "exec", "keep", typed="pp mira +1").returncode == 0
    assert points(Save(keep)) == 8


def test_a_reader_beside_a_busy_writer_only_ever_sees_whole_saves(saves, keep):
    reader = Save(keep)
    with playing(saves, stdout=subprocess.DEVNULL) as process:
        print("note more\n" * 151, file=process.stdin, flush=True)
        process.stdin.close()
        while process.poll() is None:
            seen = reader.last
            reader.refresh()
            assert reader.last >= seen
            assert saves.verify("keep") == []
    reader.refresh()
    assert [entry.number for entry in entries(reader)] == list(range(1, 163))


def test_a_damaged_save_is_reported_then_repaired(saves, keep):
    cut(keep / "chapter-00002.json", "line 6")
    before = on_disk(keep)
    refused = gmdesk(saves, "exec", "keep", typed="pp mira +1")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "chapter-00002.json is cut short" in refused.stderr
    verified = gmdesk(saves, "saves", "verify", "keep")
    assert verified.returncode == 1
    assert "chapter-00002.json is cut short" in verified.stdout
    assert "Entry 6 could not be kept" in gmdesk(saves, "saves", "repair", "keep").stdout
    assert on_disk(keep) == before

    played = gmdesk(saves, "exec", "keep-repaired", typed="undo\n" * 11 + "redo\n" * 11)
    assert played.returncode == 0
    assert points(saves.read("keep-repaired"), "bram") == 3
    listing = gmdesk(saves, "saves").stdout
    assert "given by --saves" in listing
    assert "33 entries" in listing and "cannot be opened" in listing


def test_copy_rename_remove_and_restore(saves, keep):
    assert gmdesk(saves, "saves", "copy", "keep", "branch", "--as-of", "4").returncode == 0
    assert gmdesk(saves, "saves", "rename", "branch", "Old keep").returncode == 0
    assert gmdesk(saves, "saves", "remove", "old keep", typed="n\n").returncode == 1
    assert saves.exists("old keep")
    assert gmdesk(saves, "saves", "remove", "old keep", typed="y\n").returncode == 0
    assert saves.removed() == ["Old keep"]
    assert gmdesk(saves, "saves", "restore", "old keep").returncode == 0
    assert saves.read("old keep").last == 4
