"""Stat blocks as labelled lines of plain text, for a game that needs no more."""

from collections.abc import Iterator

from gmdesk.statblock.blocks import Block, blocks_of
from gmdesk.statblock.lines import lines_of
from gmdesk.statblock.tokens import spelled
from gmdesk.statblock.vocabulary import Vocabulary

Field = tuple[int, str, str]
"""A line's number, its label and the text after the label."""


def labelled_blocks(
    text: str, vocab: Vocabulary, nameless: str = ""
) -> list[tuple[Block, list[Field]]]:
    """Each block with its lines. One with no label takes that of a heading above it, or `Notes`."""
    _, blocks = blocks_of(lines_of(text, vocab), vocab, nameless)
    return [(block, list(_fields(block, vocab))) for block in blocks]


def _fields(block: Block, vocab: Vocabulary) -> Iterator[Field]:
    section = "Notes"
    for line in block.lines:
        label, start = vocab.stat_at(line.tokens, 0)
        if not label:
            label, start = vocab.section_at(line.tokens, 0)
        if heading := vocab.heading_of(line.tokens):
            section = heading
        elif line.is_note or label == "Notes" or (line.heading and not label):
            section = "Notes"
            yield line.number, section, line.text
        elif label:
            section = "Notes"
            colon = any(token.text == ":" for token in line.tokens[:start])
            rest = line.text.partition(":")[2] if colon else spelled(line.tokens[start:])
            yield line.number, label, rest.strip()
        else:
            yield line.number, section, line.text
