"""A table to play at in tests, and ways to insist on how a line went."""

from pathlib import Path

from gmdesk.desk.opening import scratch_desk

CASES = Path(__file__).parents[1] / "cases"
FAULT = "gmdesk has a fault"


def seated(rules="cortex", seed=1):
    """A desk that is never saved: Mira, Bram, Guard and Warden, or else Darius and Goblin."""
    desk = scratch_desk(rules=rules, seed=seed)
    stem = {"cortex": "", "5e": "fifth/"}.get(rules, f"{rules}-")
    play(desk, f"import pc {CASES / f'{stem}party.md'}", f"import npc {CASES / f'{stem}cast.md'}")
    return desk


def play(desk, *lines):
    """Every line must work. Gives the last one's reply."""
    for line in lines:
        reply = desk.run(line)
        assert reply.ok, f"{line}: {reply.text}"
    return reply


def attempt(desk, line):
    """The line may be refused, but then for a reason, and with nothing changed."""
    before = desk.game, desk.save.last
    reply = desk.run(line)
    assert reply.text and FAULT not in reply.text, line
    assert reply.ok or (desk.game, desk.save.last) == before, line
    return reply


def refusal(desk, line):
    reply = attempt(desk, line)
    assert not reply.ok, f"{line}: {reply.text}"
    return reply.text


def shown(desk, who, *keys):
    facts = play(desk, f"show {who}").facts
    return facts[keys[0]] if len(keys) == 1 else tuple(facts[key] for key in keys)
