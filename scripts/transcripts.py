"""Plays seeded random games under all four rules, and writes down everything that gmdesk says.

Run it before and after a change that should alter nothing, and compare the folders:

    python -m scripts.transcripts /tmp/before
    diff -r /tmp/before /tmp/after
"""

import json
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from gmdesk.base.errors import Refusal
from gmdesk.base.spans import span
from gmdesk.desk.opening import scratch_desk
from gmdesk.engine.history.log import RecentGames
from gmdesk.views import charts
from gmdesk.views.exports import log as logs
from gmdesk.views.exports import recap
from gmdesk.views.players.known import known_selves
from gmdesk.views.players.sheet import SheetViews
from gmdesk.views.players.table import table_view
from gmdesk.views.players.text import table_text

CASES = Path(__file__).parents[1] / "tests" / "cases"
LINES = Path(__file__).with_name("transcript_lines.txt")
GAMES, STEPS = 6, 220
_WALL_CLOCK = re.compile(r"\d{4}-\d\d-\d\dT[\d:+]+|\d{1,2} \w+ 20\d\d|(?<=[ *])\d\d:\d\d(?= )")


def sections():
    """The patterns of the lines file, by heading."""
    blocks = re.split(r"(?m)^== ", LINES.read_text(encoding="utf-8"))[1:]
    return {title: rows for title, *rows in (each.strip().splitlines() for each in blocks)}


def filled(pattern, names, desk, random):
    pcs, npcs = names[:2], names[2:]
    who, other = random.sample(names, 2)
    if (active := desk.game.active) and random.random() < 0.5:
        who = f'"{active.name}"'
    words = {
        "WHO": who,
        "OTHER": other,
        "NPC": random.choice(npcs),
        "PC": random.choice(pcs),
        "N": str(random.randint(1, 9)),
        "VEIL": random.choice(("", "", "", "", "secret", "blind")),
        "CASES": str(CASES),
    }
    line = re.sub(r"<([^<>]*)>", lambda found: random.choice(found[1].split("|")), pattern)
    return " ".join(re.sub(rf"\b({'|'.join(words)})\b", lambda w: words[w[0]], line).split())


def styled(text):
    return "".join(f"‹{role}:{part}›" if role else part for part, role in span(text).pieces())


def of_line(desk, line):
    seen = desk.preview(line)
    yield f"\n> {line.replace(str(CASES), '')}"
    yield f"preview: {seen.subject} | {seen.chances} | {seen.problem} | {seen.caution}"
    yield f"audience: {seen.audience}"
    reply = desk.run(line)
    yield styled(reply.body)
    yield from (f"warning: {each}" for each in reply.warnings)
    yield from (f"hint: {each.text} {each.line}" for each in reply.hints)
    yield from (f"offer: {each.line}" for each in reply.suggestions)
    yield json.dumps(reply.facts)
    for each in reply.brief.statements if reply.brief else ():
        parts = (each.text, *each.items, *each.faces, *(score.name for score in each.scores))
        yield "short: " + " | ".join(map(styled, parts))
    if reply.entry:
        yield f"dice: {[(it.key, it.source, it.faces, it.total) for it in reply.entry.throws]}"
        yield table_text(table_view(desk.save, desk.game, desk.campaign))
        for one in (each for each in desk.game.party if not each.hidden):
            sheet = SheetViews().of(desk.game, desk.campaign, one)
            (known,) = known_selves(
                desk.save, RecentGames(desk.save), desk.game, desk.campaign, [one]
            )
            offers = desk.system.offers(known)
            yield f"phone: {[(it.name, it.held) for it in sheet.own_counters]} {sheet.xp}"
            yield " ".join(f"{it.name} {it.dice}" for each in sheet.sections for it in each.stats)
            yield f"{[(it.title, [row.answers for row in it.rows]) for it in offers]}"


def of_history(desk, seats):
    for for_players, seat in ((False, ""), (True, ""), *((True, each) for each in seats)):
        try:
            reader = desk.review.reader(for_players=for_players, seat=seat)
            for form in ("jsonl", "csv"):
                yield "".join(logs.written(form, reader.rules, reader.items("", everything=True)))
            yield "".join(recap.as_markdown(reader.recap("session:all")))
            yield str(charts.report(reader.figures("")))
        except Refusal as refusal:
            yield str(refusal)
    for record, _ in filter(None, desk.review.reader().search("", everything=True)):
        yield from (f"{label}: {text}" for label, text in desk.review.opened(record)[0])


def write(job):
    folder, rules, seed = job
    patterns, random = sections(), Random(f"{job[1:]}")
    desk, names = scratch_desk(rules=rules, seed=seed), patterns[f"{rules} names"][0].split()
    every = patterns["every game"] + patterns[rules] * 4
    said = []
    for step in (*patterns[f"{rules} opening"], *(None,) * STEPS):
        for line in filled(step or random.choice(every), names, desk, random).split(" THEN "):
            said += of_line(desk, line)
    text = "\n".join([*said, *of_history(desk, names[:1])]).replace(str(CASES), "")
    (folder / f"{rules}-{seed}.txt").write_text(_WALL_CLOCK.sub("", text), encoding="utf-8")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    rules = ("cortex", "target-number", "5e", "any")
    with ProcessPoolExecutor() as pool:
        list(pool.map(write, [(folder, each, seed) for each in rules for seed in range(GAMES)]))
