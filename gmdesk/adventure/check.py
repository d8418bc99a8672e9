"""What `gmdesk check` says of an adventure, and the commands that its pages offer."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from gmdesk.adventure.adventure import Adventure, Finding, Scene
from gmdesk.adventure.content.blocks import BrokenLink, CodeBlock, Inline, InlineCode
from gmdesk.adventure.content.inline import plain
from gmdesk.adventure.content.layout import RawProse, RawTable, lay_out, may_have_a_table
from gmdesk.adventure.markup.markdown import plain_title
from gmdesk.adventure.markup.tags import is_layout
from gmdesk.adventure.parse import parse_inlines
from gmdesk.adventure.random_table_numbers import says_roll, totals_of
from gmdesk.adventure.random_tables import RandomTable, numbered_tables, random_tables
from gmdesk.adventure.read_aloud.voices import voiced_lines
from gmdesk.base.names import suggestion
from gmdesk.base.text import listed, shortened
from gmdesk.library.library import Library

_EXCERPT = 300
_MAX_SUGGESTIONS = 20
"""Each compares a link with every name, and a folder cut from a vault may break thousands."""


def findings(adventure: Adventure, library: Library | None = None) -> list[Finding]:
    """All that is wrong with the pages and their tables, by file and line."""
    found = [*adventure.problems, *_broken_links(adventure, library)]
    for table in random_tables(adventure):
        if not table.shares_rows:
            found += _table_faults(table)
    found += _unrollable_tables(adventure)
    return sorted(dict.fromkeys(found), key=lambda finding: (finding.file, finding.line))


def not_read_aloud(adventure: Adventure) -> Iterator[Finding]:
    """A note on all that might be taken for read-aloud text, and is not."""
    for scene in adventure.scenes:
        for run in voiced_lines(scene, adventure.sheet_rules, adventure.speakers):
            worded = (pair for pair in enumerate(run.lines, run.line) if not is_layout(pair[1]))
            if run.voice.why and (first := next(worded, None)):
                line, text = first
                words = shortened(plain(text.lstrip("# ")[:_EXCERPT]).strip() or text.strip())
                message = f"“{words}” is not read aloud: {run.voice.why}."
                yield Finding(scene.file, line, message, "note")
        for block in (
            lay_out(scene, adventure.sheet_rules, adventure.speakers)
            if may_have_a_table(scene)
            else ()
        ):
            if isinstance(block, RawTable) and block.voice.aloud:
                yield Finding(scene.file, block.header.line, "A table is not read aloud.", "note")


def inline_code(adventure: Adventure) -> Iterator[tuple[Scene, int, str]]:
    """All that may be a command, in reading order, with its scene and line."""
    for scene, inline in _inlines(adventure):
        if isinstance(inline.link, InlineCode):
            yield scene, inline.line, inline.text


def _inlines(adventure: Adventure) -> Iterator[tuple[Scene, Inline]]:
    for scene in adventure.scenes:
        texts = []
        for block in lay_out(scene, adventure.sheet_rules, adventure.speakers):
            if isinstance(block, RawProse):
                texts.append((block.markdown, block.line))
            elif isinstance(block, RawTable):
                rows = (block.header, *block.rows)
                texts += [(cell, row.line) for row in rows for cell in row.cells]
            elif isinstance(block, CodeBlock):
                texts += [(f"`` {code} ``", line) for line, code in block.commands]
        for markdown, line in texts:
            for inline in parse_inlines(markdown, line, scene, adventure):
                yield scene, inline


def _broken_links(adventure: Adventure, library: Library | None) -> Iterator[Finding]:
    names = [sheet.name for sheet in (*adventure.cast, *adventure.party)]
    names += [scene.title for scene in adventure.scenes]
    hints: dict[str, str] = {}
    for scene, inline in _inlines(adventure):
        if isinstance(inline.link, BrokenLink):
            target = inline.link.target
            if library and library.whole_name(target):
                continue
            if target not in hints and len(hints) < _MAX_SUGGESTIONS:
                hints[target] = suggestion(target.rpartition("#")[2], dict.fromkeys(names))
            why = f"“{shortened(target, 80)}” is no page, scene or character of this adventure."
            yield Finding(scene.file, inline.line, why + hints.get(target, ""))


def _unrollable_tables(adventure: Adventure) -> Iterator[Finding]:
    for scene in adventure.scenes:
        for table in numbered_tables(scene, adventure):
            if len(table.rows) > 1 and not table.dice():
                name = plain_title(table.header[1]) or scene.title
                why = (
                    f"The table “{name}” is numbered, but cannot be rolled. "
                    "If it should be, make its first header its dice, such as 2d6."
                )
                meant_to_roll = says_roll(table.header[0])
                yield Finding(scene.file, table.line, why, "warning" if meant_to_roll else "note")


def _table_faults(table: RandomTable) -> Iterator[Finding]:
    """Rows that cannot be read or never come up, totals with two rows, and totals with none."""
    file, name, totals = table.scene.file, f"The table “{table.name}”", totals_of(table.dice)
    # Ranges are compared by their places among the totals, since a d66 skips from 16 to 21.
    claims = []
    for row in table.rows:
        inside = [
            range(bisect_left(totals, r.start), bisect_left(totals, r.stop)) for r in row.ranges
        ]
        claims += [(part.start, row.line, part.stop) for part in inside if part]
        label = shortened(row.label)
        if not row.ranges:
            why = f"{name} has a row for “{label}”. Write a number or a range: 1, 2-3 or 5+."
            yield Finding(file, row.line, why)
        elif not any(inside):
            why = f"{name} has a row for {label}, which {table.dice} never rolls."
            yield Finding(file, row.line, why, "warning")
    gaps = []
    reached = 0
    for start, line, stop in sorted([*claims, (len(totals), 0, len(totals))]):
        if start > reached:
            gaps.append(_range_text(totals[reached:start]))
        elif start < reached:
            twice = _range_text(totals[start : min(stop, reached)])
            yield Finding(file, line, f"{name} has more than one row for {twice}.")
        reached = max(reached, stop)
    if gaps:
        yield Finding(file, table.line, f"{name} has no row for {listed(gaps, 'or')}.")


def _range_text(totals: Sequence[int]) -> str:
    return str(totals[0]) if len(totals) == 1 else f"{totals[0]}–{totals[-1]}"
