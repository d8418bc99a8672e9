"""Writing a sound copy of a damaged save, and saying what could not be kept."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gmdesk.base.text import clean_line, counted, listed
from gmdesk.game.history import Progress, stage, unwatched
from gmdesk.storage.extras import CAST, EXTRAS, MARKS, NOTEBOOK, Extra, Line, Shelved
from gmdesk.storage.faults import Damaged
from gmdesk.storage.rebuilding import Rebuilder, entries_named
from gmdesk.storage.salvage import Wreck, documents
from gmdesk.storage.verifying import verify
from gmdesk.storage.writer import Writer, drafting


def repair(folder: Path, new: Path, progress: Progress = unwatched) -> list[str]:
    """Returns what was wrong, then what could not be kept. The original is only read."""
    faults = verify(folder, stage(progress, 0, 2))
    wreck = Wreck(folder)
    with drafting(new, wreck.start(), wreck.size) as draft:
        report = [*Rebuilder(wreck, draft).rebuild(stage(progress, 1, 2))]
        for extra in EXTRAS:
            report += _mend_extra(extra, wreck, draft)
    return faults + [clean_line(line) for line in report or ["Nothing was lost."]]


def _mend_extra(extra: Extra[Any], wreck: Wreck, draft: Writer) -> Iterator[str]:
    main, *copies = wreck.versions(extra.name)
    damaged = False
    try:
        kept = extra.read(wreck.folder)
    except Damaged:
        kept, damaged = list(documents(main, extra.document).values()), True
    if damaged and kept:
        yield f"Of {extra.name}, {counted(len(kept), extra.noun)} could be kept, and nothing else."
    elif damaged:
        yield f"Nothing of {extra.name} could be kept."

    for copy in copies:
        other = list(documents(copy, extra.document).values())
        if extra is NOTEBOOK:
            known = set(kept)
            if more := [line for line in other if line not in known]:
                kept += [Line(""), Line(f"From {copy.name}:"), *more]
                yield f"Lines that only {copy.name} had are now at the end of the notebook."
            continue
        ours = {each.key: each for each in kept}
        kept += [each for each in other if each.key not in ours]
        if differing := [each.key for each in other if ours.get(each.key, each) != each]:
            yield f"The {extra.noun} in {copy.name} could not be kept for: {listed(differing)}."

    if extra is CAST and damaged:
        seated = [Shelved.of(each.sheet) for each in draft.game().characters.values()]
        kept = list({each.key: each for each in (*seated, *kept)}.values())
        yield "The cast has been made up with the sheets of those at the table."
    if extra is MARKS and (orphans := [each.entry for each in kept if each.entry > draft.last]):
        kept = [each for each in kept if each.entry <= draft.last]
        yield f"{entries_named(orphans)} had a star or an annotation, which could not be kept."
    extra.write(draft.folder, kept)
