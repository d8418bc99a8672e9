"""The tables and lines of `cases/*.lines`, and playing one line at a fresh table."""

from functools import cache

from gmdesk.adventure.load import load
from gmdesk.adventure.sources import locate
from gmdesk.desk.opening import scratch_desk
from tests.engine.table import CASES, attempt, play

NOTHING = "nothing"


def _read():
    tables, meanings = {}, {}
    for name in ("speech.lines", "more-speech.lines"):
        for row in (CASES / name).read_text(encoding="utf-8").splitlines():
            if row.startswith("@table "):
                _, table, adventure = row.split()
                tables[table] = adventure, []
            elif row.startswith("  "):
                tables[table][1].append(row.strip())
            elif row.startswith("== "):
                lines = meanings.setdefault(tuple(row[3:].split(": ", 1)), [])
            elif row and not row.startswith("#"):
                lines.append(row)
    return tables, meanings


TABLES, MEANINGS = _read()
"""Each table's adventure and opening lines; and the lines that mean each command at each table."""


@cache
def _adventure(name):
    return load(locate(name))


def table(name):
    adventure, lines = TABLES[name]
    desk = scratch_desk(_adventure(adventure), seed=1)
    play(desk, *lines)
    return desk


def outcome(name, line):
    """Its reply, with all that it did: the game, what the campaign filed, and the secrecy."""
    desk = table(name)
    reply = attempt(desk, line)
    entry = reply.entry
    return reply, (desk.game, entry and (entry.filed, entry.visibility, entry.throws))
