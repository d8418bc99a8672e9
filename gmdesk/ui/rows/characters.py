"""The party and the queue, drawn as lines of text."""

from collections import Counter
from collections.abc import Container, Sequence
from math import ceil

from rich.cells import cell_len
from rich.text import Text

from gmdesk.base.text import with_figure
from gmdesk.base.values import Value, replace
from gmdesk.engine.moves.turns import upcoming
from gmdesk.engine.sheets.damage import NO_DAMAGE, Damage
from gmdesk.engine.sheets.declarations import Track
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game, Place, in_turns
from gmdesk.ui.drawing import fitted, fitted_name
from gmdesk.views.words.status import conditions
from gmdesk.views.words.survival import life_and_damage

_LONGEST_NAME = 24
_ROOMY = 70
_SIDE_INKS = {"party": "pc", "ally": "ally", "neutral": "", "foe": "npc"}


def life_bar(tracks: Sequence[Track], points: int, damage: Damage, cells: int) -> Text:
    """Life left is tall, strain is low and harm is flat, so that it reads without colour."""
    points = max(points, 1)
    strain = sum(damage[track.key] for track in tracks if track.role == "strain")
    harm = damage.total - strain
    most = cells - 1 if damage.total < points else cells
    flat = min(ceil(harm * cells / points), most - 1 if strain and harm < points else most)
    lost = min(max(ceil(damage.total * cells / points), flat + 1 if strain else flat), most)
    low = lost - flat
    return Text.assemble(
        ("▆" * (cells - lost), "life"), ("▃" * low, "strain"), ("▁" * flat, "harm")
    )


Inked = tuple[str, str]
"""Words, and the ink to write them in."""


def name_of(character: Character) -> Inked:
    if character.status != "ok" or character.away:
        return character.name, "dim"
    return character.name, "secret" if character.hidden else _SIDE_INKS[character.side]


def _states(game: Game, character: Character) -> list[Inked]:
    """In a row there is room for an effect's time left, but not for its modifiers as well."""
    brief = replace(
        character,
        effects=tuple(replace(each, modifiers=(), escape=None) for each in character.effects),
    )
    return [(each.text, each.role) for each in conditions(game, brief, on_screen=True)]


class Listed(Value, frozen=True):
    """Whom one row of a list stands for."""

    members: tuple[Character, ...]
    lead: Character
    """The one whom choosing the row chooses."""
    mob: str = ""
    is_open: bool = False
    """A row for each member follows."""
    is_member: bool = False


def listing(game: Game, opened: Container[str], *, is_queue: bool) -> list[Listed]:
    """Those in the fight, in order, or else everyone at the table. A mob has one row."""
    places = game.fight.places if game.fight else ()
    if not is_queue:
        placed = {place.who: place for place in places}
        places = tuple(placed.get(each.id) or Place(each.id, 0) for each in game.party + game.npcs)
    listed = []
    for turn in in_turns(places):
        mob, members = turn[0].mob, [game.characters[place.who] for place in turn]
        lead = min(
            members, key=lambda character: (character is not game.active, bool(character.helpless))
        )
        listed.append(Listed(tuple(members), lead, mob, mob in opened))
        if mob in opened:
            listed += [Listed((each,), each, is_member=True) for each in members]
    return listed


def _pips(members: Sequence[Character]) -> tuple[Inked, ...]:
    """A cell for each member of a mob, in the glyphs of the life bar."""
    return tuple(
        ("▁", "harm")
        if each.status != "ok"
        else ("▃", "strain")
        if each.damage.total
        else ("▆", "life")
        for each in members
    )


class CharacterRow(Value, frozen=True):
    """All that one character's row shows, so that a row that has not changed is not drawn again."""

    who: str
    lead: Inked
    name: Inked
    tracks: tuple[Track, ...]
    life: int | None
    """None for someone who has none to lose."""
    damage: Damage
    figures: tuple[Inked, ...]
    states: tuple[Inked, ...]
    name_cells: int
    bar_cells: int
    pips: tuple[Inked, ...] = ()
    """They stand in for the bar of a mob that is small enough."""

    def drawn(self) -> Text:
        return Text.assemble(
            self.lead,
            fitted_name(self.name[0], self.name_cells, self.name[1]),
            " ",
            self._life(),
            "  ",
            Text(", ", "dim").join(Text(*state) for state in self.states),
        )

    def _life(self) -> Text:
        """With the figures that follow it."""
        if self.life is None:
            return Text.assemble(*self.figures[len(self.tracks) :])
        bar = life_bar(self.tracks, self.life, self.damage, self.bar_cells)
        if 0 < len(self.pips) <= self.bar_cells:
            gap = Text(" " if 2 * len(self.pips) <= self.bar_cells else "")
            bar = fitted(gap.join(Text(*pip) for pip in self.pips), self.bar_cells)
        return Text.assemble(
            bar,
            f"{max(self.life - self.damage.total, 0):>4}",
            (f"/{self.life:<3}", "dim"),
            *self.figures,
        )


class _Columns:
    """The columns that the Party and Initiative tabs share, sized for the room that there is."""

    def __init__(self, game: Game, names: Sequence[str], width: int, is_queue: bool) -> None:
        self._rules, self._is_queue = game.rules, is_queue
        self._guard = self._of_guard(game.rules.guard_heading)
        longest = max(map(cell_len, names), default=0)
        self._name = min(max(longest, 9), _LONGEST_NAME, max(width // 5 + 2, 9))
        self._bar = 20 if width >= 100 else 12 if width >= _ROOMY else 6
        self._lifeless = bool(game.characters) and not any(
            each.sheet.has_life for each in game.characters.values()
        )
        rules = self._rules
        glyphs = {"strain": "▃", "harm": "▁"} if len(rules.tracks) > 1 else {}
        self._tracks = () if rules.counts_down else rules.tracks
        self._headings = [
            *(Text.assemble((glyphs.get(t.role, ""), t.role), t.heading) for t in self._tracks),
            *(Text(counter.short) for counter in rules.counters),
            *([Text(self._guard)] if self._guard else []),
        ]
        self._widths = [each.cell_len + 1 for each in self._headings]
        if self._tracks:
            self._widths[0] -= 1

    def _of_guard(self, figures: str) -> str:
        """The queue has room only for the first, which attacks are rolled against."""
        return figures.strip().partition(" ")[0] if self._is_queue else figures

    def header(self, indent: int) -> Text:
        rules = self._rules
        header = Text(" " * (indent + self._name + 1), "dim")
        if self._lifeless:
            return header
        header.append_text(fitted(rules.life_word, self._bar + 8))
        header.append("" if self._tracks else " ")
        return header.append_text(Text(" ").join(self._headings))

    def _figures(self, character: Character, damage: Damage) -> tuple[Inked, ...]:
        rules = self._rules
        figures: list[tuple[object, str]] = [
            (damage[track.key] or "·", track.role) for track in self._tracks
        ]
        for counter in rules.counters:
            held = character.count(counter.key)
            shown = character.pc or held or character.sheet.counters.get(counter.key)
            figures.append((held if shown else "", "points"))
        if self._guard:
            figures.append((self._of_guard(rules.guard(rules.present_sheet(character))) or "·", ""))
        return tuple(
            (f"{n:>{cells}}", "faint" if n == "·" else ink)
            for (n, ink), cells in zip(figures, self._widths, strict=True)
        )

    def row(self, listed: Listed, lead: Inked, name: Inked, states: list[Inked]) -> CharacterRow:
        rules, character = self._rules, listed.lead
        life, damage = life_and_damage(character)
        if listed.mob:
            # Damage beyond a member's life takes nothing from the others.
            life = sum(each.life.points for each in listed.members)
            keys = [track.key for track in rules.tracks]
            damage = sum(
                (
                    each.damage.less(max(each.damage.total - each.life.points, 0), keys)
                    for each in listed.members
                ),
                NO_DAMAGE,
            )
        if not listed.mob and not character.sheet.has_life:
            # Their own counters are all that they have to lose, and the bar has left room.
            states = [
                *states,
                *((with_figure(c.name, c.held), "points") for c in character.own_counters),
            ]
        return CharacterRow(
            character.id,
            lead,
            name,
            rules.tracks,
            life if any(each.sheet.has_life for each in listed.members) else None,
            damage,
            () if listed.mob else self._figures(character, damage),
            tuple(states),
            self._name,
            self._bar,
            _pips(listed.members) if listed.mob else (),
        )


def _name(listed: Listed) -> Inked:
    if not listed.mob:
        name, ink = name_of(listed.lead)
        return f"  {name}" if listed.is_member else name, ink
    inks = {name_of(one)[1] for one in listed.members}
    ink = next(each for each in (*reversed(_SIDE_INKS.values()), "secret", "dim") if each in inks)
    return f"{'▾' if listed.is_open else '▸'} {listed.mob}", ink


def _mob_states(game: Game, members: Sequence[Character]) -> list[Inked]:
    """How many are standing, and what is the matter with those."""
    standing = [each for each in members if each.status == "ok"]
    counts = Counter(state for character in standing for state in _states(game, character))
    return [
        (f"{len(standing)} of {len(members)} up", "" if standing else "dim"),
        *(
            (text if n == len(standing) else f"{text} ×{n}", ink)
            for (text, ink), n in counts.items()
        ),
    ]


def _turn_states(game: Game, listed: Listed, *, is_next: bool, roomy: bool) -> list[Inked]:
    """Only what is unusual. Where room is short, the mark alone says who is next."""
    states = [("next", "accent")] if is_next and roomy else []
    able = [each for each in listed.members if not each.helpless]
    if able and all(game.actions_spent(each.id) for each in able):
        states.append(("acted", "dim"))
    for counter in () if listed.mob else listed.lead.own_counters:
        if counter.name in game.rules.queue_counters:
            states.append(
                (
                    f"{game.rules.queue_counters[counter.name]} {counter.held}/{counter.full}",
                    "points",
                )
            )
    return states


def character_rows(
    game: Game, everyone: Sequence[Listed], width: int, *, is_queue: bool
) -> tuple[Text, list[CharacterRow]]:
    """A header, and the rows under it."""
    names = [_name(each) for each in everyone]
    columns = _Columns(game, [name for name, _ in names], width, is_queue)
    fight = game.fight
    acting = set(fight.acting if fight else ())
    initiatives = {place.who: place.initiative for place in fight.places} if fight else {}
    following = (
        next((character.id for character, _ in upcoming(game)), "") if is_queue and fight else ""
    )
    rows = []
    for listed, name in zip(everyone, names, strict=True):
        ids = [] if listed.is_member else [each.id for each in listed.members]
        mark = "▶" if acting.intersection(ids) else "›" if following in ids else " "
        lead = f"{mark} "
        states = _mob_states(game, listed.members) if listed.mob else _states(game, listed.lead)
        if is_queue:
            lead += f"{initiatives[ids[0]] if ids else '':>2} "
            turn = _turn_states(game, listed, is_next=mark == "›", roomy=width >= _ROOMY)
            states = states + turn if listed.mob else turn + states
        rows.append(columns.row(listed, (lead, "title" if mark == "▶" else "dim"), name, states))
    return columns.header(5 if is_queue else 2), rows
