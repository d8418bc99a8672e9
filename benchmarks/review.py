"""What reviewing a long campaign costs: python -m benchmarks.review

Figures are medians, and the things compared take turns, so that a busy machine slows all alike.
Processor time and memory are read from Linux's own accounts.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.campaign import spare
from benchmarks.screen import CLEAR, gmdesk
from benchmarks.terminal import Terminal
from benchmarks.timing import report
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves

SHORT, MIDDLING, LONG = "campaign-100", "campaign-10000", "campaign-100000"
GMDESK = (sys.executable, "-m", "gmdesk")
F4 = "\x1b[14~"
JOBS = ("stats", "log --format csv", "log --players", "recap --format html")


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
                filters[save].append(terminal.press("who:nim", "Nim Sallow", "found"))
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
        for save in (SHORT, LONG):
            watching(folder, save)


if __name__ == "__main__":
    main()
