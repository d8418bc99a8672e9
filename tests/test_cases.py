"""Plays the worked examples in tests/cases/*.cases, each on a new save.

A line of such a file is one of these:

    # text             a comment
    @rules NAME        the rules of the file's games
    @before COMMAND    played at the start of each of the file's cases
    == TITLE           begins a case
    > COMMAND          a desk command, which must work; files are found beside the cases
    @restart           the desk is closed, and the save opened again

An indented line holds claims about the command above, as `exec --json` would report it:

    KEY=VALUE          a dot in KEY goes into a map, and a list is joined by commas
    KEY=$NAME          the first use of NAME keeps the value, and later ones must match it
    KEY~TEXT           the value has TEXT in it, in any letter case
    refused~TEXT       the command does not work, and the reason has TEXT in it
"""

import json
import re
import shlex
from functools import reduce

import pytest

from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from tests.game.table import CASES, attempt


def cases():
    for path in sorted(CASES.glob("*.cases")):
        preamble, *sections = re.split(r"(?m)^== ", path.read_text(encoding="utf-8"))
        rules = next(iter(re.findall(r"(?m)^@rules (.+)", preamble)), "cortex")
        opening = "".join(f"> {line}\n" for line in re.findall(r"(?m)^@before (.+)", preamble))
        for section in sections:
            title, _, script = section.partition("\n")
            yield pytest.param(rules, opening + script, id=f"{path.stem}: {title}")


def spelled(value):
    if isinstance(value, list):
        return ",".join(map(spelled, value))
    return value if isinstance(value, str) else json.dumps(value)


def verify(command, reply, claims, kept):
    facts = reply.facts | {"text" if reply.ok else "refused": reply.text}
    parts = [re.split("([=~])", claim, maxsplit=1) for claim in claims]
    assert reply.ok == all(key != "refused" for key, _, _ in parts), f"{command}: {reply.text}"
    for key, relation, wanted in parts:
        found = spelled(reduce(dict.__getitem__, key.split("."), facts))
        if relation == "~":
            assert wanted.lower() in found.lower(), command
        else:
            wanted = kept.setdefault(wanted, found) if wanted.startswith("$") else wanted
            assert found == wanted, f"{command}: {key}"


@pytest.mark.parametrize(("rules", "script"), list(cases()))
def test_case(rules, script, tmp_path, monkeypatch):
    monkeypatch.chdir(CASES)
    kept = {}
    for sitting in re.split(r"(?m)^@restart$", script):
        steps = re.findall(r"(?m)^> (.+)\n?((?:^ +.*\n?)*)", sitting)
        assert steps
        with open_desk(Saves(tmp_path), "case", rules=rules, seed=1) as desk:
            for command, claims in steps:
                verify(command, attempt(desk, command), shlex.split(claims), kept)
