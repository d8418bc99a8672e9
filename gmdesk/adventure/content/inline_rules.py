"""The Markdown parser for paragraphs, taught the marks of Obsidian, Homebrewery and HTML."""

import re
from functools import cache
from typing import TYPE_CHECKING

from gmdesk.adventure.markup.tags import BRACES, STYLES, TAG

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]]{1,300})\]\]")
_HIGHLIGHT = re.compile(r"==(?![\s=])(.+?)(?<=\S)==", re.DOTALL)
_SHOWN_AS = (
    (re.compile(r"(?<![^\s\]])\^[A-Za-z0-9-]++[ \t]*+$", re.MULTILINE), ""),  # A block's id.
    (re.compile(r"(?<=\S)\^(?=\[)"), " "),  # An inline footnote keeps its brackets.
    (re.compile(r"\^(?=\[)"), ""),
    (re.compile(r"\[\^([^\[\]\s]++)\]"), r"[\1]"),
    (re.compile(r"(?<=[\d)])\*(?=[\d(])"), "*"),  # `2d8*50` is no emphasis.
    (re.compile(r"\{\{pageNumber[^{}]*+\}\}"), ""),
    (re.compile(r"\{\{(\w++)\}\}"), r"\1"),
    (BRACES, ""),
    (STYLES, ""),
    (re.compile(r"(?<=[\s*])::\s*+"), ""),
)
_STYLE_TAGS = {
    **dict.fromkeys(("b", "strong", "summary", "h1", "h2", "h3", "h4", "h5", "h6"), "strong"),
    **dict.fromkeys(("i", "em"), "em"),
    **dict.fromkeys(("s", "del", "strike"), "s"),
    "mark": "mark",
}
_BLOCK_TAGS = re.compile("br|hr|p|div|li|tr|h[1-6]|summary|blockquote|section|dt|dd|caption")


@cache
def parser() -> "MarkdownIt":
    # It is slow to import, and loading an adventure does not need it.
    from markdown_it import MarkdownIt

    made = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
    for rule in (_note_place, _wiki_link, _highlight, _tag, _other_mark):
        made.inline.ruler.before("backticks", rule.__name__, rule)
    return made


def _note_place(state: "StateInline", silent: bool) -> bool:
    """markdown-it keeps no positions inside a paragraph, and findings need a link's line."""
    if not silent and state.src[state.pos] in "`[":
        state.push("place", "", 0).meta = {"at": state.pos}
    return False


def _wiki_link(state: "StateInline", silent: bool) -> bool:
    link = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not link:
        return False
    if not silent:
        state.push("embed" if link[1] else "wiki", "", 0).content = link[2]
    state.pos = link.end()
    return True


def _highlight(state: "StateInline", silent: bool) -> bool:
    found = _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        outer_end = state.posMax
        state.pos, state.posMax = found.span(1)
        state.push("mark_open", "mark", 1)
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
        state.posMax = outer_end
    state.pos = found.end()
    return True


def _tag(state: "StateInline", silent: bool) -> bool:
    tag = TAG.match(state.src, state.pos, state.posMax)
    if not tag:
        return False
    if not silent:
        name = tag["name"].lower()
        # Tags need not pair up, so they are pushed as tokens that open no level.
        if style := _STYLE_TAGS.get(name):
            state.push(f"{style}_{'close' if tag['closes'] else 'open'}", "", 0)
        if _BLOCK_TAGS.fullmatch(name):
            state.push("tagbreak", "", 0)
        elif name in ("td", "th") and tag["closes"]:
            state.pending += " "
    state.pos = tag.end()
    return True


def _other_mark(state: "StateInline", silent: bool) -> bool:
    if state.src[state.pos] not in "^[*{}:":
        return False
    for mark, shown in _SHOWN_AS:
        if found := mark.match(state.src, state.pos, state.posMax):
            if not silent:
                state.pending += found.expand(shown)
            state.pos = found.end()
            return True
    return False
