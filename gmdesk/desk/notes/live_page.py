"""A page with all that the screen needs to draw it."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from gmdesk import dice
from gmdesk.adventure.adventure import Adventure, Scene, scene_index
from gmdesk.adventure.content.blocks import (
    AND,
    Block,
    CodeBlock,
    InlineCode,
    NextScene,
    Passage,
    inlines_in,
)
from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.commands.system import commands_of
from gmdesk.commands.table import Command, CommandTable
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.log import Log, commands_back
from gmdesk.engine.rolls.parse import REPEATS, looks_like_dice
from gmdesk.engine.state.game import Game

_MAX_ENTRIES_BACK = 300
_OPENING = re.compile(r"(?:\{[^{}]*+\}|[^ ])+")
"""The first word, with any spaces inside braces."""


class LivePage(Value, frozen=True):
    """A scene, or the notebook."""

    key: str
    title: str
    name: str
    """By which a command knows it."""
    blocks: Callable[[], Iterable[Block]]
    offers: Callable[[str], bool]
    """Whether some inline code in it is a command that the GM may choose."""
    following: NextScene | None
    aloud: int
    """The number of the passage that is on the players' screen, if one is."""


def offers(game: Game, code: str) -> bool:
    return is_live(commands_of(game), code)


def live_page(scene: Scene, adventure: Adventure, game: Game) -> LivePage:
    from gmdesk.adventure.parse import parse_scene, passages  # The first frame needs no parser.

    spoken = passages(scene, adventure) if game.aloud else []
    at = scene_index(adventure).places.get(scene.key)
    later = () if at is None else adventure.story[at + 1 : at + 2]
    return LivePage(
        scene.key,
        scene.title,
        scene.name,
        partial(parse_scene, scene, adventure),
        partial(offers, game),
        NextScene(later[0].key, later[0].title) if later else None,
        spoken.index(game.aloud) + 1 if game.aloud in spoken else 0,
    )


def commands_on(page: LivePage) -> list[tuple[int, str]]:
    """What the page offers to play, in reading order, each with its line."""
    found: dict[str, int] = {}
    for block in page.blocks():
        if isinstance(block, CodeBlock) and block.together:
            found.setdefault(block.together, block.line)
        elif isinstance(block, Passage):
            found.setdefault(f"aloud {block.number}", block.line)
        for inline in inlines_in(block):
            # A verb alone is only a mention of its command.
            code = inline.link.text.strip() if isinstance(inline.link, InlineCode) else ""
            if (" " in code or code == "fight") and page.offers(code):
                found.setdefault(code, block.line)
    return [(line, code) for code, line in found.items()]


def next_command(page: LivePage, log: Log, in_the_bar: str) -> tuple[int, str] | None:
    """The page's next command: after the one in the bar, or else after the latest one played."""
    offered = commands_on(page)
    places = {code: place for place, (_, code) in enumerate(offered)}
    if in_the_bar in places:
        return offered[(places[in_the_bar] + 1) % len(offered)]
    place = -1
    for entry, _ in islice(commands_back(log), _MAX_ENTRIES_BACK):
        line = re.sub(
            r"^aloud(?: ([0-9]+))?(?: from .*)?$", lambda it: f"aloud {it[1] or 1}", entry.line
        )
        # The GM may have added real dice to it.
        lasts = {
            code.rpartition(f"{AND} ")[2].removeprefix("together "): n for code, n in places.items()
        }
        if found := [n for code, n in lasts.items() if f"{line} ".startswith(f"{code} ")]:
            place = found[-1]
        if found or any(isinstance(event, ev.SceneBegan) for event in entry.events):
            break
    return offered[place + 1] if offered[place + 1 :] else None


def text_at(page: LivePage, line: int) -> str:
    """The words of the block that begins at this line."""
    blocks = (block for block in page.blocks() if block.line == line)
    return "".join(inline.text for block in blocks for inline in inlines_in(block))


def command_in(commands: CommandTable, code: str) -> Command | None:
    """Only a verb's whole name or alias counts: most inline code is no command at all."""
    first = code.strip().partition(" ")[0]
    if not looks_like_dice(first):
        command = commands.named(first)
        return command if command and (first != code.strip() or len(first) > 1) else None
    pool = code.strip().removeprefix(first).strip() if REPEATS.fullmatch(first) else code.strip()
    opening = _OPENING.match(pool)
    try:
        return commands["roll"] if opening and any(dice.dice_in(dice.parse(opening[0]))) else None
    except Refusal:
        return None


def is_live(commands: CommandTable, code: str) -> bool:
    """A page never offers a command that reads or writes files, nor one that could wrap it."""
    command = command_in(commands, code)
    return command is not None and not command.files and command.name != "fix"
