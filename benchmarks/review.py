"""What reviewing a long campaign costs: python -m benchmarks.review

Figures are medians, and the things compared take turns, so that a busy machine slows all alike.
Processor time and memory are read from Linux's own accounts.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.campaign import RARE_WORD, spare
from benchmarks.screen import CLEAR, gmdesk
from benchmarks.terminal import Terminal
from benchmarks.timing import in_turns, report
from gmdesk.desk.opening import open_desk
from gmdesk.desk.reviewing.log_search import Search
from gmdesk.desk.saves import Saves
from gmdesk.storage import Save
from gmdesk.storage.writer import copy

SHORT, MIDDLING, LONG = "campaign-100", "campaign-10000", "campaign-100000"
GMDESK = (sys.executable, "-m", "gmdesk")
RECAPS = 9
F4 = "\x1b[14~"
JOBS = ("log --format csv", "log --players")


def open_the_log(terminal):
    terminal.until("Dunna")
    terminal.settle(0.3)
    return terminal.press(F4, "Filter", "▏")


def opening(folder):
    opens, filters = {SHORT: [], LONG: []}, {SHORT: [], LONG: []}
    for _ in range(9):
        for save in (SHORT, LONG):
            with gmdesk(folder, save) as terminal:
                opens[save].append(open_the_log(terminal))
                terminal.press(F4)
                terminal.press("/")
                filters[save].append(terminal.press("who:nim", "found"))
    report("Opening the Log tab, 100,000 entries against 100", opens[LONG], opens[SHORT], "(≤ 2)")
    report("A filter's first screen, 100,000 against 100", filters[LONG], filters[SHORT])


def typing(folder):
    """Each key starts a search of the whole campaign for a word that is not in it."""
    times = {SHORT: [], LONG: []}
    with gmdesk(folder, SHORT) as short, gmdesk(folder, LONG) as long:
        for terminal in (short, long):
            open_the_log(terminal)
            terminal.press(F4)
            terminal.press("/")
        for round_ in range(30):
            for save, terminal in ((SHORT, short), (LONG, long)):
                terminal.press(f"zq{round_}", f"zq{round_}")
                times[save].append(terminal.press("x", f"zq{round_}x"))
                terminal.press(CLEAR, "entries")
    report("A key during a search of 100,000, against an idle one", times[LONG], times[SHORT])


def job(folder, save, words):
    """Seconds of processor time, and peak megabytes."""
    verb, *options = words.split()
    command = [*GMDESK, verb, save, *options, "--saves", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{words} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def processor_time(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def parse_json(save):
    """The baseline. Each chapter is dropped before the next, which is quicker than keeping them."""
    chapters = [path.read_bytes() for path in save.glob("chapter-*.json")]
    return processor_time(lambda: all(map(json.loads, chapters)))


def search_as_the_log_tab_does(desk, word):
    search = Search(desk.review.reader, word)
    while not search.done:
        search.advance()


def scans(folder):
    with open_desk(Saves(folder), LONG) as desk:
        measures = {
            "gmdesk stats": lambda: job(folder, LONG, "stats")[0],
            f"gmdesk log {RARE_WORD}": lambda: job(folder, LONG, f"log {RARE_WORD}")[0],
            "gmdesk log botch": lambda: job(folder, LONG, "log botch")[0],
            "gmdesk log --format csv": lambda: job(folder, LONG, "log --format csv")[0],
            "The desk’s log, for a word that is nowhere": partial(
                processor_time, partial(desk.run, "log cockatrice")
            ),
            f"The Log tab’s search for {RARE_WORD}": partial(
                processor_time, partial(search_as_the_log_tab_does, desk, RARE_WORD)
            ),
        }
        parsing, *times = in_turns([partial(parse_json, folder / LONG), *measures.values()], 3)
    for what, taken in zip(measures, times, strict=True):
        report(f"{what}, against JSON", [taken], [parsing], "(≤ 3)")
    report("gmdesk stats who:nim, against JSON", [job(folder, LONG, "stats who:nim")[0]], [parsing])


def recaps(folder):
    """The long campaign's first session, beside a save that has only that session."""
    long = Save(folder / LONG)
    copy(long, folder / "one-session", as_of=long.campaign().session(2).entry - 1)
    latest = long.game().session - 1
    measures = (
        lambda: job(folder, "one-session", "recap --session 1")[0],
        lambda: job(folder, LONG, "recap --session 1")[0],
        lambda: job(folder, LONG, f"recap --session {latest}")[0],
    )
    alone, first, last = in_turns(measures, RECAPS)
    report("The recap of session 1, against a save of it alone", [first], [alone], "(≤ 1.3)")
    report(f"The recap of session {latest}, against the same", [last], [alone], "(≤ 1.3)")


def growth(folder):
    for words in JOBS:
        (before, _), (long, memory), (after, _) = (
            job(folder, save, words) for save in (MIDDLING, LONG, MIDDLING)
        )
        note = f"(10 is linear), {memory:.0f} MB"
        report(f"{words}, 100,000 against 10,000", [long], [before, after], note)


def processor_seconds(terminal):
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def watching(folder, save):
    random, lags = Random(1), []
    command = [*GMDESK, "watch", save, "--saves", str(folder)]
    with open_desk(Saves(folder), save) as desk, Terminal(command) as terminal:
        terminal.until("Dunna")
        for number in range(30):
            terminal.settle(0.1 + random.random() / 10)
            desk.run(f"say Bell {number} tolls")
            start = time.perf_counter()
            terminal.until(f"Bell {number} tolls")
            lags.append(time.perf_counter() - start)
        before = processor_seconds(terminal)
        time.sleep(5)
        idle = (processor_seconds(terminal) - before) / 5
    print(
        f"watch {save}: {median(lags) * 1000:.0f} ms behind, at worst {max(lags) * 1000:.0f}"
        f" (≤ 250); {idle:.1%} of a core when idle"
    )


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for entries in (100, 10_000, 100_000):
            spare(entries, folder)
        opening(folder)
        typing(folder)
        growth(folder)
        # After `growth`, since a child process inherits the peak memory that these leave here.
        scans(folder)
        recaps(folder)
        for save in (SHORT, LONG):
            watching(folder, save)


if __name__ == "__main__":
    main()
