"""Taking Markdown, HTML, forum tags and Obsidian's marks off a line, for every game's reader."""

import html
import re
from itertools import count

from gmdesk.base.text import clean_line
from gmdesk.statblock.spelling import TYPESET
from gmdesk.statblock.tokens import QUOTED

_PICTURE = re.compile(r"!\[\[[^\[\]]{1,300}\]\]|!\[[^\[\]]{0,200}\]\([^()]{0,500}\)(?:\{[^{}]*\})?")
_LINK = re.compile(
    r"\[\[(?:[^\[\]|]{1,200}\||[^\[\]|#]{0,200}#)?([^\[\]|]{1,200})\]\]"
    # `[d4](in the dark)` is a boxed die and its note.
    r"|\[(?![0-9]{0,3}d[0-9]{1,3}\]\([^/#]*\))([^\[\]]{1,200})\]\((?:[^()]|\([^()]{0,60}\)){0,300}\)"
)
_DICE_BUTTON = re.compile(r"(?<=\)) ?`dice:[^`]{1,99}`|`dice: ?([^`|]{1,60})([^`]{0,200})`")
"""Obsidian's button for a roll. One that follows the dice in brackets only repeats them."""
_FORUM_TAG = re.compile(r"(?i)\[(b|i|u|size|color)(?:=[^\]]{1,20})?\](.{0,200}?)\[/\1\]")
_MAX_FORUM_NESTING = 3
_BREAK = re.compile(
    r"</?(?:[bh]r|h[1-6]|t[dhr]|table|thead|tbody|[uod]l|d[td]|li|img)(?:[ /][^<>]{0,300})?>"
)
_STYLE = re.compile(
    r"[*`]+|(?<!\w)_+|(?<!_)_++(?!\w)|\\$|^\[![\w-]+\][-+]?"
    r"|</?(?:[abiup]|em|strong|div|span|small|su[bp]|font|center)(?: [^<>]{0,300}|/)?>"
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_QUOTED_NAME = re.compile(rf"(?<!=){QUOTED}")
_SET_ASIDE = re.compile("\0([0-9]+)\0")
"""The place of a quoted name. Text is cleaned before it comes here, so it holds no other NUL."""


def without_markup(text: str) -> str:
    """The words alone. Where a tag parted two words, a space does."""
    text = _DICE_BUTTON.sub(_shown_by, without_links(text))
    for _ in range(_MAX_FORUM_NESTING if "[/" in text else 0):
        text = _FORUM_TAG.sub(r"\2", text)
    text = _STYLE.sub("", _BREAK.sub(" ", text))
    return _ENTITY.sub(lambda entity: clean_line(html.unescape(entity[0])), text).translate(TYPESET)


def without_markup_but_in_quotes(text: str) -> str:
    """A name in double quotes stays as it is, which is how a sheet writes one such as `*Star*`."""
    names, places = _QUOTED_NAME.findall(text), count()
    plain = without_markup(_QUOTED_NAME.sub(lambda _: f"\0{next(places)}\0", text))
    return _SET_ASIDE.sub(lambda place: names[int(place[1])], plain).replace("\0", "")


def without_links(text: str) -> str:
    """A link leaves its words, and a picture nothing."""
    return _LINK.sub(lambda link: link[1] or link[2], _PICTURE.sub("", text))


def _shown_by(button: re.Match[str]) -> str:
    label = re.search(r"text\(([^()]*)\)", button[2] or "")
    return label[1] if label else button[1] or ""
