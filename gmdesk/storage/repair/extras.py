"""Mending the notebook, the marks and the other files outside the history."""

from collections.abc import Iterator
from typing import Any

from gmdesk.base.text import counted, listed
from gmdesk.storage.extras import CAST, MARKS, NOTEBOOK, Extra, Line, Shelved
from gmdesk.storage.faults import Damaged, entries_named
from gmdesk.storage.repair.salvage import Wreck, documents
from gmdesk.storage.writer import Writer


def mend_extra(extra: Extra[Any], wreck: Wreck, draft: Writer) -> Iterator[str]:
    """Writes it in the draft, and says what could not be kept."""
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
