"""Serving the table to the players' phones."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Job, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Run, Token, Words
from gmdesk.engine.state.game import Game

_ADDRESS = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]{0,253})):([0-9]{1,9})")
_LAST_PORT = 65_535


@Command(
    "The desk",
    "share [HOST:PORT] | share off | share new WHO|table",
    ("share 127.0.0.1:0", "share new mira", "share new table", "share off"),
    clauses={"new": (Slot.SEAT,), "off": ()},
    menu=(
        MenuEntry(185, "Share with the players’ phones", "share"),
        MenuEntry(186, "Stop sharing", "share off"),
        MenuEntry(
            199, "Replace their link", "share new {}", who=lambda game, character: character.pc
        ),
    ),
    files=True,
    changes=False,
)
def share(words: Words, host: Host) -> Plan:
    """Serve the table on the local network, with a link for each PC and one for a TV. Type it again
    to see the links. It keeps to the address that this save last used, unless you give another:
    port 0 picks one, and `:PORT` is on this computer's own network. `new` replaces a link, and the
    old one stops working at once. The traffic is not encrypted."""
    if words.one_of("new", "off") == "off":
        return Job(lambda: host.sharing.stop())
    if (run := words.clause("new")) is not None:
        seat = _seat(run, words.game)
        return Job(lambda: host.sharing.renew(seat))
    address = _address(words.head.take("an address")) if words.head else None
    return Job(lambda: host.sharing.start(address))


@Command(
    "The desk",
    "allow",
    ("allow",),
    changes=False,
)
def allow(words: Words, host: Host) -> Plan:
    """Play the oldest attack, spell or feature that a player has sent, under `rule phones
    confirm`."""
    return Job(lambda: host.requests.settle(allow=True))


@Command("The desk", "deny", ("deny",), changes=False)
def deny(words: Words, host: Host) -> Plan:
    """Turn down the oldest action that waits for you. Its player is told."""
    return Job(lambda: host.requests.settle(allow=False))


def _seat(run: Run, game: Game) -> str:
    """A PC's id, which is empty for the TV."""
    if not run:
        raise run.missing("a PC, or “table” for the TV")
    at = run.tokens[0].at
    if len(run.tokens) == 1 and run.take_word("table", "tv"):
        return ""
    character = who.take_one(run, game)
    if not character.pc:
        raise Refusal(f"{character.name} is not a PC, and has no link.", at)
    return character.id


def _address(token: Token) -> tuple[str, int]:
    found = _ADDRESS.fullmatch(token.text.lower())
    if not found:
        raise Refusal(
            f"“{shortened(token.text)}” is not HOST:PORT, such as 192.168.1.5:8620 or [fd00::5]:0.",
            token.at,
        )
    if int(found[3]) > _LAST_PORT:
        raise Refusal(f"A port is from 0 to {_LAST_PORT}.", token.at + found.start(3))
    return found[1] or found[2], int(found[3])
