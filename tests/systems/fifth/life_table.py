"""A fifth-edition table for the tests of Hit Points, conditions, turns and rests."""

from gmdesk.desk.opening import scratch_desk
from tests.engine.table import play

_SEATED = (
    "new pc Tamsin ac 16 hp 28 (3d10+6) con +2 attack Maul +5 2d6+3 bludgeoning",
    "new pc Wick ac 12 hp 14 wis +3",
    "new npc Hound ac 13 hp 26 (4d8+8) immune fire, poisoned resist piercing"
    " vulnerable bludgeoning attack Paw +4 1d4+2 slashing"
    " action Cinders (recharge 5-6) dc 12 dex 3d6 fire half",
)


def seated(*lines, seed=1):
    desk = scratch_desk(rules="5e", seed=seed)
    play(desk, *_SEATED, *lines)
    return desk


def offered(reply):
    return [hint.line for hint in reply.hints]
