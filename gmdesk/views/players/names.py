"""Many names in few words."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from gmdesk.base.spans import Span
from gmdesk.base.text import listed
from gmdesk.base.values import Value
from gmdesk.engine.history.entry import Identity
from gmdesk.engine.sheets.things import plural
from gmdesk.engine.state.character import family


class Roster(Value, frozen=True):
    """Those of whom one thing is true, such as `dead` or `Success`."""

    label: Span
    names: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.label}: {', '.join(self.names)}"


def kin(person: Identity) -> tuple[bool, str]:
    """What the copies of one NPC have in common. A PC is never a copy."""
    return person.pc, person.name if person.pc else family(person.name)


def name_of_copies(copies: list[Identity]) -> str:
    """`Guard 2` for one, and `Guard ×3` for three."""
    names = {each.name for each in copies}
    return copies[0].name if len(names) == 1 else f"{family(copies[0].name)} ×{len(names)}"


def names_of(people: Iterable[Identity]) -> tuple[str, ...]:
    """The PCs first, and then the others with their copies counted."""
    families = defaultdict(list)
    for person in sorted(people, key=lambda each: not each.pc):
        families[kin(person)].append(person)
    return tuple(map(name_of_copies, families.values()))


def name_of_group(people: Iterable[Identity]) -> str:
    """`Cultists and Guard 2`, which does not say how many there are."""
    distinct = dict.fromkeys(people)
    sizes = Counter(map(kin, distinct))
    names = (plural(family(each.name)) if sizes[kin(each)] > 1 else each.name for each in distinct)
    return listed(dict.fromkeys(names))
