"""What of a page may be handed to the players. It is never more than could be read aloud."""

from gmdesk.adventure.adventure import Adventure, Scene
from gmdesk.adventure.content.layout import RawProse, lay_out
from gmdesk.adventure.parse import passages
from gmdesk.base.errors import Refusal
from gmdesk.base.text import counted
from gmdesk.base.values import Value, replace


class Excerpt(Value, frozen=True):
    text: str
    abridged: bool = False
    """The whole page was asked for, and some of it is the GM's."""


def passage_of(page: Scene, adventure: Adventure, number: int | None) -> Excerpt:
    """A later passage is often a later discovery, so among several the GM must choose."""
    found = passages(page, adventure)
    if not found:
        raise Refusal(
            f"{page.title} has nothing that is marked for the players."
            " If all of it is theirs, as a letter is, add: whole"
        )
    if len(found) < (number or 1) or (number is None and len(found) > 1):
        raise Refusal(
            f"{page.title} has {counted(len(found), 'passage')}. Choose, as in: passage 1"
        )
    if not (text := found[(number or 1) - 1]).strip():
        raise Refusal(f"Nothing in that passage of {page.title} is for the players.")
    return Excerpt(text)


def whole_of(page: Scene, adventure: Adventure) -> Excerpt:
    """The page is judged as one quotation, so all that a passage withholds is withheld here."""
    if any(passages(page, adventure)):
        raise Refusal(
            f"{page.title} marks what is for the players, so the rest of it is yours."
            " Leave out “whole”."
        )
    lines = page.text.split("\n")
    # What was kept out of a quotation must not get in by being quoted again.
    own = any(line.lstrip().startswith(">") for line in lines)
    kept = (">" if line.lstrip().startswith(">") else f"> {line}" for line in lines)
    quoted = replace(page, text="\n".join(kept))
    if not (text := "\n\n".join(filter(None, passages(quoted, adventure)))):
        raise Refusal(f"Nothing in {page.title} can be told to be for the players.")
    blocks = lay_out(quoted, adventure.sheet_rules)
    spoken = (isinstance(each, RawProse) and each.voice.aloud for each in blocks)
    return Excerpt(text, own or bool(page.stat_blocks) or not all(spoken))
