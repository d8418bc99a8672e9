"""What `gmdesk check` says of an adventure, and the commands that its pages offer."""

from collections.abc import Iterator

from gmdesk.adventure.adventure import Adventure, Finding, Scene
from gmdesk.adventure.content import Broken, Code, Prose, Span, Table
from gmdesk.adventure.inline import plain
from gmdesk.adventure.layout import Grid, may_have_a_table, pieces
from gmdesk.adventure.random_tables import tables, unrollable
from gmdesk.adventure.reading import blocks
from gmdesk.adventure.table_faults import faults
from gmdesk.adventure.tags import is_layout
from gmdesk.adventure.voices import runs
from gmdesk.base.names import suggestion
from gmdesk.base.text import shortened

_EXCERPT = 300
_MOST_SUGGESTIONS = 20
"""Each compares a link with every name, and a folder cut from a vault may break thousands."""


def findings(adventure: Adventure) -> list[Finding]:
    """All that is wrong with the pages and their tables, by file and line."""
    found = [*adventure.problems, *_broken_links(adventure)]
    found += [fault for table in tables(adventure) for fault in faults(table)]
    found += unrollable(adventure)
    return sorted(dict.fromkeys(found), key=lambda finding: (finding.file, finding.line))


def withheld(adventure: Adventure) -> Iterator[Finding]:
    """A note on all that might be taken for read-aloud text, and is not."""
    for scene in adventure.scenes:
        for run in runs(scene):
            worded = (pair for pair in enumerate(run.lines, run.line) if not is_layout(pair[1]))
            if run.voice.why and (first := next(worded, None)):
                line, text = first
                words = shortened(plain(text.lstrip("# ")[:_EXCERPT]).strip() or text.strip())
                message = f"“{words}” is not read aloud: {run.voice.why}."
                yield Finding(scene.file, line, message, "note")
        for piece in pieces(scene) if may_have_a_table(scene) else ():
            if isinstance(piece, Grid) and piece.voice.aloud:
                yield Finding(scene.file, piece.header.line, "A table is not read aloud.", "note")


def offers(adventure: Adventure) -> Iterator[tuple[Scene, int, str]]:
    """All inline code in reading order, with its scene and line."""
    for scene, span in _spans(adventure):
        if isinstance(span.link, Code):
            yield scene, span.line, span.link.text


def _broken_links(adventure: Adventure) -> Iterator[Finding]:
    names = [sheet.name for sheet in (*adventure.cast, *adventure.party)]
    names += [scene.title for scene in adventure.scenes]
    hints: dict[str, str] = {}
    for scene, span in _spans(adventure):
        if isinstance(span.link, Broken):
            target = span.link.target
            if target not in hints and len(hints) < _MOST_SUGGESTIONS:
                hints[target] = suggestion(target.rpartition("#")[2], dict.fromkeys(names))
            why = f"“{shortened(target, 80)}” is no page, scene or character of this adventure."
            yield Finding(scene.file, span.line, why + hints.get(target, ""))


def _spans(adventure: Adventure) -> Iterator[tuple[Scene, Span]]:
    for scene in adventure.scenes:
        for block in blocks(scene, adventure):
            if isinstance(block, Prose):
                yield from ((scene, span) for span in block.spans)
            elif isinstance(block, Table):
                rows = block.rows if block.continues else (block.header, *block.rows)
                yield from ((scene, span) for row in rows for cell in row for span in cell)
