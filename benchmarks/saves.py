"""What a long campaign costs: python -m benchmarks.saves

Figures are medians, and the things compared take turns, so that a busy machine slows all alike.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from tinydb import TinyDB

from benchmarks.campaign import WORK, campaign, commands, spare
from benchmarks.timing import in_turns, seconds
from gmdesk.desk import Desk
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from gmdesk.storage import Save, SaveWriter
from gmdesk.storage.disk import sync

SIZES = (100, 10_000, 100_000)
COMMANDS = 1_000
RESUMES = 21
GMDESK = (sys.executable, "-c", "from gmdesk.cli import main; main()")


def by_size(measures: dict[int, Callable[[], float]], rounds: int) -> dict[int, float]:
    return dict(zip(measures, in_turns(measures.values(), rounds), strict=True))


def report(what: str, times: dict[int, float], most: float | None = None) -> None:
    cells = "".join(f"{times[size] * 1000:>12,.2f}" for size in SIZES)
    print(f"{what:<34}{cells}{judged(times[SIZES[-1]] / times[SIZES[0]], most)}", flush=True)


def judged(ratio: float, most: float | None) -> str:
    verdict = f" (at most {most}: {'holds' if ratio <= most else 'MISSED'})" if most else ""
    return f"{ratio:>10,.2f}×{verdict}"


@contextmanager
def conversation(folder: Path) -> Iterator[tuple[Callable[[str], object], int]]:
    """A fresh `gmdesk exec`: a way to have a line answered, and the process's id."""
    arguments = ["exec", folder.name, "--saves", str(folder.parent), "--json", "--keep-going"]
    pipe = subprocess.PIPE
    with subprocess.Popen([*GMDESK, *arguments], stdin=pipe, stdout=pipe, text=True) as process:

        def ask(line: str) -> object:
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask, process.pid


def resume_in_a_new_process(folder: Path) -> float:
    start = time.perf_counter()
    with conversation(folder) as (ask, _):
        ask("show dunna")
        return time.perf_counter() - start


def resume_in_this_process(folder: Path) -> float:
    return seconds(lambda: open_desk(Saves(folder.parent), folder.name).close())


def next_command(desk: Desk, lines: Iterator[str]) -> float:
    while True:
        line, last = next(lines), desk.save.last
        taken = seconds(partial(desk.run, line))
        if desk.save.last > last:
            return taken


def bare_write(path: Path, data: bytes, *, sync_folder: bool) -> None:
    draft = path.with_suffix(".tmp")
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        sync(file.fileno())
    draft.replace(path)
    if sync_folder:
        folder = os.open(path.parent, os.O_RDONLY)
        sync(folder)
        os.close(folder)


def saving(folder: Path) -> None:
    """Writes a campaign's entries again, each beside a bare write of the same bytes."""
    source = Save(campaign(SIZES[1]))
    ours, with_folder, file_only = [], [], []
    with SaveWriter.create(folder / "again", source.snapshot(0).game) as writer:
        for number in range(1, COMMANDS + 1):
            ours.append(
                seconds(partial(writer.append, source.entry(number), source.snapshot(number)))
            )
            write = partial(bare_write, folder / "bare", writer.path_of(number).read_bytes())
            file_only.append(seconds(partial(write, sync_folder=False)))
            with_folder.append(seconds(partial(write, sync_folder=True)))
    print(f"\nSaving a command takes {median(ours) * 1000:.2f} ms. Beside a bare atomic write")
    for what, bare in (("the file and its folder", with_folder), ("only the file", file_only)):
        print(f"  that syncs {what:<24}{judged(median(ours) / median(bare), 2.5)}")


def memory(folder: Path) -> None:
    """The peak of a process that plays on, and then undoes its way back through many chapters."""
    source = Save(campaign(SIZES[1]))
    with conversation(folder) as (ask, pid):
        for number in range(1, COMMANDS + 1):
            ask(source.entry(number).line)
        for _ in range(2 * COMMANDS):
            ask("undo")
        peak = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])
    megabytes = peak * 1024 / 1e6
    verdict = "holds" if megabytes < 100 else "MISSED"
    print(f"\nPlaying on {SIZES[-1]:,} entries peaks at {megabytes:.0f} MB (under 100: {verdict})")


def stock_tinydb(folder: Path) -> None:
    """The same entries, in one file with TinyDB's own storage."""
    inserts, reads = {}, {}
    for size in SIZES:
        documents = {}
        for path in sorted(campaign(size).glob("chapter-*.json")):
            documents |= json.loads(path.read_text())["entries"]
        path, latest = folder / f"stock-{size}.json", documents[str(size)]
        path.write_text(json.dumps({"_default": documents}))
        del documents
        with TinyDB(path) as database:
            reads[size] = median(seconds(partial(database.get, doc_id=size)) for _ in range(3))
            inserts[size] = median(seconds(partial(database.insert, latest)) for _ in range(3))
    report("One stock TinyDB file: insert", inserts)
    report("One stock TinyDB file: open", reads)


def main() -> None:
    WORK.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=WORK) as temporary:
        folder = Path(temporary)
        saves = {size: spare(size, folder) for size in SIZES}
        os.sync()
        print(
            f"{'Milliseconds, by entries':<34}{''.join(f'{size:>12,}' for size in SIZES)}     ratio"
        )
        for what, resume, most in (
            ("Resume, to a first answer", resume_in_a_new_process, 1.2),
            ("  of which opening the save", resume_in_this_process, None),
        ):
            measures = {size: partial(resume, save) for size, save in saves.items()}
            report(what, by_size(measures, RESUMES), most)
        with ExitStack() as stack:
            measures = {}
            for size, save in saves.items():
                desk = stack.enter_context(open_desk(Saves(folder), save.name, seed=2))
                measures[size] = partial(next_command, desk, commands(desk))
            report("A command", by_size(measures, COMMANDS), 1.2)
        stock_tinydb(folder)
        saving(folder)
        memory(saves[SIZES[-1]])


if __name__ == "__main__":
    main()
