"""What the table knows by name, as one moment of a game has it."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property

from gmdesk.adventure.adventure import scene_index
from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, starting
from gmdesk.base.text import fold
from gmdesk.commands.host import Host
from gmdesk.commands.phrases import who
from gmdesk.commands.slots import Slot
from gmdesk.commands.speech.english import COINS, OTHER_EFFECTS, singulars
from gmdesk.commands.speech.vocabulary import vocabulary_of
from gmdesk.commands.system import system_of
from gmdesk.commands.talk import Part
from gmdesk.engine.sheets.things import pile_key, plural
from gmdesk.engine.state.character import Character, copy_number, family
from gmdesk.engine.state.game import Game
from gmdesk.views.words.effects import HARMFUL, HELPFUL

NAMED = (
    *(Slot.WHO, Slot.POOL, Slot.WEAPON, Slot.EFFECT, Slot.LEVEL),
    *(Slot.CLOCK, Slot.SPELL, Slot.FEATURE, Slot.TASK, Slot.OWN_COUNTER),
)
"""The kinds whose names the game itself holds."""
_MAX_CREATURES = 4
_MAX_LIKELY = 3


class Known:
    """The bar keeps one while the game stands still, so that a key looks up only its own word."""

    def __init__(self, game: Game, host: Host) -> None:
        self.game, self.host, self.system = game, host, system_of(game)
        self.vocabulary = vocabulary_of(self.system.commands())
        self.handle = who.handles(game)
        self._names: dict[Slot, list[str]] = {}
        self._found: dict[tuple[Slot, str], list[str]] = {}
        self.seated = {each.name: each for each in game.characters.values()}

    def starting(self, slot: Slot, typed: str) -> list[str]:
        """The names of that kind that start so, or have a word that does."""
        if (slot, typed) not in self._found:
            in_files = slot in (Slot.SCENE, Slot.CAST, Slot.TABLE, Slot.PLACE)
            found = self._from_files(slot, typed) if in_files else starting(typed, self.names(slot))
            self._found[slot, typed] = found
        return self._found[slot, typed]

    def is_in_a_name(self, word: str) -> bool:
        if (Slot.NAME, word) not in self._found:
            forms = singulars(word)
            found = (self.starting(slot, form) for form in forms for slot in (*NAMED, Slot.CAST))
            things = list(filter(self.thing, forms))
            self._found[Slot.NAME, word] = next(filter(None, found), things)
        return bool(self._found[Slot.NAME, word])

    def names(self, slot: Slot) -> list[str]:
        if slot not in self._names:
            spoken = self.other_names(slot)
            self._names[slot] = list(dict.fromkeys([*self._listed(slot), *spoken]))
        return self._names[slot]

    def _listed(self, slot: Slot) -> Iterable[str]:
        game, system = self.game, self.system
        everyone = game.characters.values()
        sheets = {
            (each.name if each.effects else each.sheet.name): each.body for each in everyone
        }.values()
        # The number of `exhaustion 3` is its level, and no part of what it is called.
        held = [
            each.name.rstrip("0123456789 ") for character in everyone for each in character.effects
        ]
        lists: dict[Slot, Callable[[], Iterable[str]]] = {
            Slot.WHO: lambda: self.seated,
            Slot.POOL: lambda: (
                each.name
                for sheet in sheets
                for each in system.terms(sheet)
                if each.name != "Initiative" and not each.typed.islower()
            ),
            Slot.LEVEL: lambda: system.levels,
            Slot.WEAPON: lambda: (name for sheet in sheets for name in system.weapons(sheet)),
            Slot.SPELL: lambda: (each.name for sheet in sheets for each in system.spells(sheet)),
            Slot.FEATURE: lambda: (name for each in everyone for name in system.features(each)),
            Slot.EFFECT: lambda: map(str.lower, (*system.effects(), *held, *HARMFUL, *HELPFUL)),
            Slot.HELD_EFFECT: lambda: map(str.lower, held),
            Slot.CLOCK: lambda: (name for name, task in game.tasks.items() if task.clock),
            Slot.TASK: lambda: (name for name, task in game.tasks.items() if not task.clock),
            Slot.OWN_COUNTER: lambda: (
                c.name for character in everyone for c in character.own_counters
            ),
        }
        return lists[slot]()

    def _from_files(self, slot: Slot, typed: str) -> list[str]:
        game, host = self.game, self.host
        if slot == Slot.SCENE:
            return scene_index(host.pages.whole(game.adventure)).names.starting(typed)
        if slot == Slot.PLACE:
            return list(host.atlas.starting(typed, ("place",)))
        if slot == Slot.TABLE:
            from gmdesk.adventure.random_tables import tables_near  # It would slow the launch.

            with suppress(Refusal):
                return starting(typed, tables_near(host.adventure(), typed))
            return []
        own = [*host.cast(), *(each.sheet.name for each in game.npcs)]
        own += [each.name for each in who.off_stage(host.campaign, typed)]
        whole = host.library.whole_name(typed)
        found = [*starting(typed, own), *filter(None, [whole])]
        return list(dict.fromkeys(found)) or host.library.starting(typed, _MAX_CREATURES)

    def is_friendly(self, typed: str) -> bool:
        """Of someone, or of a group, as a command names them."""
        found = who.candidates(self.game, typed.strip('"')) or who.kin(self.game, typed.strip('"'))
        return typed in ("party", "allies") or any(each.with_the_party for each in found)

    def other_names(self, slot: Slot) -> Mapping[str, str]:
        shared = OTHER_EFFECTS if slot in (Slot.EFFECT, Slot.HELD_EFFECT) else {}
        return {**shared, **self.system.other_names.get(slot, {})}

    def copies(self, stem: str, low: int, high: int) -> list[Character]:
        """Those of one kind who bear these numbers. Nobody, if the stem could be several kinds."""
        numbered = [each for each in self._numbered if low <= copy_number(each.name) <= high]
        kinds = matching(stem, dict.fromkeys(family(each.name) for each in numbered))
        return [each for each in numbered if [family(each.name)] == kinds]

    @cached_property
    def _numbered(self) -> list[Character]:
        return [one for name, one in self.seated.items() if family(name) != name]

    @cached_property
    def active(self) -> tuple[str, ...]:
        """How a command names whoever has the turn, and their mob."""
        one, quoted = self.game.active, self.system.commands().quoted
        return (self.handle(one), quoted(fold(self.game.turn_name))) if one else ()

    @cached_property
    def plurals(self) -> set[str]:
        """What may be typed for a mob, or for all of a kind."""
        mobs = self.game.fight.mobs if self.game.fight else {}
        kinds = dict.fromkeys(family(each.name) for each in self._numbered)
        whole = [*map(fold, mobs), *(fold(plural(name)) for name in kinds)]
        return {*whole, *(name.split()[-1] for name in whole)}

    def kinds_shortened_to(self, letters: str) -> list[str]:
        """`tk` is Turnkey, if its letters come in that order in no other kind's name."""
        pattern = re.compile(r"\b" + ".*".join(map(re.escape, letters)))
        kinds = {fold(family(each.name)) for each in self._numbered}
        found = list(filter(pattern.search, kinds))
        return [] if found[1:] else found

    def weapons_ending(self, word: str) -> list[str]:
        """`bow` is a Shortbow."""
        names = self.names(Slot.WEAPON) if len(word) > 2 else ()
        return [
            name
            for name in names
            if fold(name).endswith(word) and fold(name)[: -len(word)][-1:].isalpha()
        ]

    def thing(self, typed: str) -> str:
        """Empty if nobody has such a thing. A `healing potion` is a `potion of healing`."""
        key = pile_key(typed.replace("-", " "))
        if (Slot.THING, key) not in self._found:
            self._found[Slot.THING, key] = [
                it for it in self._things_with(key) if f" {key} " in f" {it} "
            ][:1]
        if not typed.islower() and self._pile_name(key).islower():
            typed = typed.lower()  # A capital would rename the pile.
        if self._found[Slot.THING, key]:
            return typed.replace("-", " ") if key != pile_key(typed) else typed
        kind, _, noun = key.rpartition(" ")
        turned = f"{noun} of {kind}"
        return self._pile_name(turned)

    def _pile_name(self, key: str) -> str:
        piles = (self.host.campaign.pile_under(each, key) for each in self._holders)
        return next((pile.name for pile in piles if pile), "")

    def _is_a_thing(self, name: str) -> bool:
        return (key := pile_key(name)) in self._things_with(key)

    def _things_with(self, start: str) -> Iterable[str]:
        return (it for each in self._holders for it in self.host.campaign.thing_keys(each, start))

    @property
    def _holders(self) -> tuple[Character | None, ...]:
        return None, *self.game.characters.values()

    def likely(self, part: Part, named: Iterable[str]) -> list[str]:
        """What an offer may put in a part that the line has left out."""
        if not isinstance(part.takes, Slot):
            return list(part.takes)[:_MAX_LIKELY]
        if part.takes in (Slot.NUMBER, Slot.AMOUNT):
            return ["1"]
        if part.takes == Slot.DURATION:
            return ["1h", "8h"]
        if part.takes in (Slot.CLOCK, Slot.HELD_EFFECT):
            return list(map(self.system.commands().quoted, self.names(part.takes)[:_MAX_LIKELY]))
        if part.takes not in (Slot.GROUP, Slot.WHO, Slot.PLAYER, Slot.HOLDER):
            return []
        game, others = self.game, set(named)
        sides = {each.with_the_party for each in game.present if self.handle(each) in others}
        standing = [each for each in game.present if each.status == "ok" and not each.hidden]
        if sides:  # Whatever is done to someone unnamed is likeliest done to the other side.
            rivals = [each for each in standing if each.with_the_party not in sides]
            return list(map(self.handle, rivals[:_MAX_LIKELY]))
        first = [self.handle(each) for each in (game.active, *standing) if each][:1]
        return ["party"] if part.takes == Slot.PLAYER else first

    def coin(self, short: str, typed_short: bool) -> str:
        """Money is named as this table names it already, so that `3sp` reaches `silver`."""
        long = COINS[short]
        held = [name for name in (short, long) if self._is_a_thing(name)]
        if len(held) == 1:
            return held[0]
        shorts, longs = (any(map(self._is_a_thing, names)) for names in (COINS, COINS.values()))
        return short if (shorts if shorts != longs else typed_short) else long
