"""What eight phones cost the desk, and how soon they see a result: python -m benchmarks.sharing

Figures are medians, and the things compared take turns, so that a busy machine slows all alike.
"""

import compileall
import json
import multiprocessing
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from threading import Thread
from urllib.parse import urlsplit
from urllib.request import Request, urlopen
from uuid import uuid4

from benchmarks.campaign import spare
from benchmarks.screen import ATTACKED, ROOT, TABLES, UNDO, gmdesk, named, set_the_table
from benchmarks.terminal import Terminal
from benchmarks.timing import report
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from gmdesk.systems.fifth.powers.books import book

PHONES, ROUNDS, ESCAPE = 8, 40, "\x1b"
OTHERS = ("Odo", "Pell", "Quill", "Rook", "Sable", "Tam", "Una", "Vesper")
SHARED, ALONE = "shared", "alone"


def seat_eight(folder, save):
    with open_desk(Saves(folder), save, seed=1) as desk:
        for name in OTHERS:
            if len(desk.game.party) < PHONES:
                assert desk.run(f"new pc {name}").ok


def seat_casters(folder, save):
    """Eight of them, with sixty spells each."""
    spells = ", ".join(book("2014", "spells").names[:300:5])
    with open_desk(Saves(folder), save, rules="5e", seed=1) as desk:
        for name in ("Dunna", *OTHERS[: PHONES - 1]):
            assert desk.run(f"new pc {name} wizard 17 attack Staff +6 1d6 bludgeoning").ok
            assert desk.run(f"set {name} spells {spells}").ok
        assert desk.run('new npc "Sergeant Crake" hp 900 ac 1').ok
        assert desk.run("fight dunna=30 crake ogre x10").ok


def links(folder, save):
    """The desk on the screen will share at the same address, with the same links."""
    with open_desk(Saves(folder), save) as desk:
        return list(desk.run("share 127.0.0.1:0").facts["seats"].values())


def listen(url, heard):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.hostname, parts.port)
    connection.request("GET", f"{parts.path}events")
    for line in connection.getresponse():
        if b"tolls" in line.lower():
            heard.put((line, time.monotonic()))


def listen_to_all(urls, heard):
    for url in urls:
        Thread(target=listen, args=(url, heard)).start()


@contextmanager
def phones(urls):
    """In a process of their own. Gives a queue of each event with a bell in it, and its time."""
    heard = multiprocessing.Queue()
    process = multiprocessing.Process(target=listen_to_all, args=(urls, heard))
    process.start()
    try:
        yield heard
    finally:
        process.kill()
        process.join()


def keystrokes(shared, alone, size):
    """The key that completes an attack, the Enter that plays it, and a key soon after that."""
    keys, enters, next_keys = ({shared: [], alone: []} for _ in range(3))
    random = Random(1)
    for _ in range(ROUNDS):
        pause = 0.02 + random.random() / 10
        for desk in (shared, alone):
            desk.press("attack dunna ")
            keys[desk].append(desk.press("c", "attack dunna c", "Sergeant Crake", "· hit"))
            enters[desk].append(desk.press("\r", *ATTACKED))
            time.sleep(pause)
            next_keys[desk].append(desk.press("§", "§", quiet=0))
            desk.press("\x7f")
            desk.press(UNDO, "Undid")
            desk.settle(0.2)
    where = f"{PHONES} phones against none, {named(size)}"
    report(f"A keystroke, {where}", keys[shared], keys[alone], "(target 1.2)")
    report(f"Enter, {where}", enters[shared], enters[alone], "(target 1.2)")
    report("  a key 20 to 120 ms after that", next_keys[shared], next_keys[alone])
    slowest = [sorted(next_keys[desk])[-ROUNDS // 5 :] for desk in (shared, alone)]
    report("  the slowest fifth of those", *slowest)


def by_enter(desk, text):
    desk.press(f"say {text}")
    return lambda: desk.press_at_once("\r")


def by_a_tap(url, desk, text):
    """The first PC hands a thing of that name to the stash, which everyone sees."""
    desk.press(f'give dunna "{text.upper()}"\r', "gets")
    desk.settle(0.3)
    form = urlopen(url).read().decode().partition('aria-label="Hand something over"')[2]
    keys = [
        re.search(rf'value="(\w+)"[^>]*><span>{it}<', form)[1] for it in (text.upper(), "The stash")
    ]
    offer = re.search(r'data-offer="(\w+)"', form)[1]
    body = {"type": "offer", "id": uuid4().hex, "offer": offer, "options": keys}
    request = Request(
        f"{url}request", json.dumps(body).encode(), {"Content-Type": "application/json"}
    )
    return lambda: urlopen(request).close()


def results(desk, heard, folder, size, prepare, what):
    """From the same moment, to the last of the phones and to `watch`."""
    command = [sys.executable, "-m", "gmdesk", "watch", SHARED, "--saves", str(folder)]
    on_phones, on_watch, random = [], [], Random(1)

    def seen(text):
        watch.until(text)
        return time.monotonic()

    with Terminal(command) as watch, ThreadPoolExecutor(1) as pool:
        watch.until("Dunna")
        for number in range(ROUNDS):
            text = f"Bell {what[0]}{size[0]}n{number} tolls"
            send = prepare(desk, text)
            text = text if prepare is by_enter else f"stash gets {text.upper()}"
            desk.settle(0.1 + random.random() / 10)
            watching, start = pool.submit(seen, text), time.monotonic()
            send()
            times = []
            while len(times) < PHONES:
                line, when = heard.get(timeout=60)
                if text.encode() in line:
                    times.append(when)
            on_phones.append(max(times) - start)
            on_watch.append(watching.result() - start)
    report(f"{what} to every page, against watch, {named(size)}", on_phones, on_watch, "(target 2)")


def measure(folder, size):
    urls = links(folder, SHARED)
    with gmdesk(folder, SHARED, size=size) as shared, gmdesk(folder, ALONE, size=size) as alone:
        alone.until("Dunna")
        shared.until("Dunna")
        shared.press(f"share {urlsplit(urls[0]).netloc}\r", "Copy the link")
        shared.press(ESCAPE, "sharing")
        with phones(urls) as heard:
            shared.settle(2)
            keystrokes(shared, alone, size)
            results(shared, heard, folder, size, by_enter, "Enter")
            results(shared, heard, folder, size, partial(by_a_tap, urls[0]), "A tap")


def main():
    compileall.compile_dir(ROOT / "gmdesk", quiet=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for save in (SHARED, ALONE):
            spare(10_000, folder).rename(folder / save)
            seat_eight(folder, save)
        for size, fighters, _ in TABLES:
            for save in (SHARED, ALONE):
                set_the_table(folder, save, max(fighters, PHONES + 4))
            measure(folder, size)
        print("Eight casters with sixty spells each:")
        for save in (SHARED, ALONE):
            seat_casters(folder / "casters", save)
        measure(folder / "casters", TABLES[0][0])


if __name__ == "__main__":
    main()
