"""What `gmdesk check` says of an adventure, and the commands that its pages offer."""

from collections.abc import Iterator

from gmdesk.adventure.adventure import Adventure, Finding, Scene
from gmdesk.adventure.content import Broken, Code, Prose, Span, Table
from gmdesk.adventure.random_tables import faults, tables
from gmdesk.adventure.reading import blocks
from gmdesk.base.names import suggestion
from gmdesk.base.text import shortened

_MOST_SUGGESTIONS = 20
"""Each compares a link with every name, and a folder cut from a vault may break thousands."""


def findings(adventure: Adventure) -> list[Finding]:
    """Everything that is wrong, by file and line."""
    found = [*adventure.problems, *_broken_links(adventure)]
    found += [fault for table in tables(adventure) for fault in faults(table)]
    return sorted(dict.fromkeys(found), key=lambda finding: (finding.file, finding.line))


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
