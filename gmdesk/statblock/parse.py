"""One game's sheets from text in any layout. Nothing is dropped, and no guess is silent."""

from gmdesk.base.text import shortened
from gmdesk.statblock.block_parser import BlockParser
from gmdesk.statblock.blocks import Block, blocks_of
from gmdesk.statblock.columns import side_by_side
from gmdesk.statblock.draft import S
from gmdesk.statblock.findings import Problem, Unclaimed, needs_message
from gmdesk.statblock.lines import lines_of
from gmdesk.statblock.reflow import reflowed
from gmdesk.statblock.tokens import has_die
from gmdesk.statblock.vocabulary import Vocabulary


def parse_text(
    text: str, nameless: str, parser: type[BlockParser[S]]
) -> tuple[tuple[S, ...], tuple[Problem, ...], tuple[int, ...]]:
    """The sheets that the parser claims, the problems, and the line on which each sheet starts."""
    vocab = parser.vocab
    lines = lines_of(text, vocab)
    if merged := side_by_side(lines, vocab):
        message = "Two stat blocks stand side by side here, in columns. Put one under the other."
        return (), (Problem(merged[0].number, message, error=True),), ()
    above, blocks = blocks_of(reflowed(lines, vocab), vocab, nameless)
    sheets, problems, starts = [], [], []
    for line in above:
        if blocks and has_die(line.tokens):
            message = f"“{shortened(line.text)}” is above the first name, so it is left out."
            problems.append(Problem(line.number, message))
    for block in blocks:
        if parser.claims(*_stats_stated(block, vocab)):
            parsing = parser(block)
            sheets.append(parsing.parse())
            problems += parsing.found.problems
            starts.append(block.line)
        elif rated := _first_rated_line(block, vocab):
            unclaimed = Unclaimed(block.name, block.line, parser.needs)
            problems.append(Problem(rated, needs_message(parser.needs), True, unclaimed))
    return tuple(sheets), tuple(sorted(problems, key=lambda problem: problem.line)), tuple(starts)


def _stats_stated(block: Block, vocab: Vocabulary) -> tuple[set[str], set[str]]:
    """The stats that a block gives in dice, and those that it gives as numbers."""
    stated: dict[str, set[str]] = {"die": set(), "number": set(), "mark": set()}
    for line in block.lines:
        if vocab.starts_labelled(line.tokens):
            for index in range(len(line.tokens)):
                label, value = vocab.stat_at(line.tokens, index)
                if label:
                    stated[line.tokens[value].kind].add(label)
    return stated["die"], stated["number"]


def _first_rated_line(block: Block, vocab: Vocabulary) -> int | None:
    for line in block.lines:
        if has_die(line.tokens) or vocab.stat_at(line.tokens, 0)[0] in vocab.vitals:
            return line.number
    return None
