"""The words that can stand at each place in a command, for the game as it is."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal

from gmdesk.adventure.sources import bundled
from gmdesk.base.errors import Refusal
from gmdesk.base.names import starting
from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.commands.host import Host
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.fighters import known_sheets, names_in_save
from gmdesk.commands.slots import SHOWN, Expected, Slot
from gmdesk.commands.system import system_of
from gmdesk.commands.words import Token
from gmdesk.engine.sheets.declarations import Stat
from gmdesk.engine.sheets.things import STASH, pile_key
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.records import Kind
from gmdesk.world.atlas import NAMED

MAX_CHOICES = 60
_MAX_CREATURES = 8


class Choice(Value, frozen=True):
    text: str
    """What is typed."""
    name: str
    note: str = ""
    kind: Literal["word", "keyword", "character"] = "word"


class Choices:
    def __init__(
        self,
        game: Game,
        host: Host,
        tokens: list[Token],
        keyword: str,
        since: list[Token],
        typing: str,
    ) -> None:
        """`tokens` are the finished words, `since` those after the latest `keyword`."""
        self._game, self._host, self._system = game, host, system_of(game)
        self._tokens, self._keyword, self._since, self._typing = tokens, keyword, since, typing

    def _named_in(self, tokens: Iterable[Token]) -> list[Character]:
        found = []
        for token in tokens:
            with suppress(Refusal):
                found += who.group_of(self._game, token)[:1]
        return found

    def _subject(self) -> Character | None:
        """Whose Skills, Traits or weapons are meant."""
        game, keyword = self._game, self._keyword
        if keyword in ("vs", "under"):
            return next(iter(self._named_in(self._since[:1])), None)
        named_ones = self._named_in(self._tokens[:2])
        if keyword in self._system.defences:
            return named_ones[-1] if named_ones else None
        if keyword in ("with", "using", "plus") and len(named_ones) == 1:
            return game.active
        return named_ones[0] if named_ones else game.active

    def _characters(self, characters: Iterable[Character]) -> list[Choice]:
        handle = who.handles(self._game)
        return [
            Choice(handle(each), each.name, kind="character")
            for each in islice(characters, MAX_CHOICES)
        ]

    def _mobs(self, members: Iterable[Character]) -> list[Choice]:
        """Those that any of these are in."""
        fight, quoted = self._game.fight, self._system.commands().quoted
        mobs = {place.who: place.mob for place in fight.places} if fight else {}
        names = dict.fromkeys(mobs.get(each.id) for each in members)
        return [Choice(quoted(name.lower()), name, "a mob", "character") for name in names if name]

    def at(self, place: Expected | None) -> list[Choice]:
        game, rules = self._game, self._system
        tokens, since = self._tokens, self._since
        everyone = list(game.characters.values())
        match place:
            case tuple():
                return _words(place)
            case Slot.WHO:
                return self._characters(everyone)
            case Slot.SEAT:
                return self._characters(game.party) + _words(("table",))
            case Slot.PERSON:
                return self._characters(everyone) + self._off_stage()
            case Slot.FIGHTER:
                fight = game.fight
                due = [game.characters[w] for w in fight.order if fight.is_due(w)] if fight else []
                alone = (each for each in due if fight and not fight.mob_of(each.id))
                return self._characters(alone) + self._mobs(due)
            case Slot.GROUP:
                return self._mobs(everyone) + self._characters(everyone) + _words(who.GROUPS[:2])
            case Slot.ASKED:
                closing = ("rest", "cancel", "answer") if game.ask else ()
                return _words((*closing, "party", "initiative")) + self._characters(game.party)
            case Slot.HOLDER:
                return self._characters(everyone) + _words((STASH, "party"))
            case Slot.SHOWN:
                groups = _words((*who.GROUPS[:2], *SHOWN))
                return (
                    self._characters(everyone)
                    + groups
                    + self._off_stage()
                    + self._subjects(NAMED[1:])
                    + self.creatures(self._typing)
                )
            case Slot.SUBJECT:
                return self._subjects(NAMED)
            case Slot.PLACE:
                return self._subjects(("place",))
            case Slot.CLUE:
                unfound = (each.name for each in self._host.atlas.every("clue") if not each.met)
                return self._names(islice(unfound, MAX_CHOICES)) if not since else []
            case Slot.COIN:
                coins = (each.name for each in game.coinage.coins)
                return self._names(coins if tokens else ("money", *coins))
            case Slot.THING | Slot.OWN_COUNTER:
                return self._held(with_things=place == Slot.THING)
            case Slot.CLOCK:
                return self._names(name for name, task in game.tasks.items() if task.clock)
            case Slot.THREAD:
                if not since or since[0].word != "done":
                    return [] if since else [Choice("done", "done", kind="keyword")]
                threads = self._host.campaign.threads()[::-1][:MAX_CHOICES]
                return [Choice(each.text, each.text) for each in threads if len(since) == 1]
            case Slot.ENEMY:
                actor = next(iter(self._named_in(since)), game.active)
                likely = sorted(
                    (each for each in everyone if each != actor),
                    key=lambda character: (
                        character.status != "ok",
                        character.with_the_party == bool(actor and actor.with_the_party),
                    ),
                )
                choices = self._characters(likely + ([actor] if actor and not since else []))
                friendly = bool(actor and actor.with_the_party)
                foes = (
                    each
                    for each in likely
                    if each.with_the_party != friendly and each.status == "ok"
                )
                first = self._mobs(foes)
                return first + choices + [mob for mob in self._mobs(likely) if mob not in first]
            case Slot.CAST:
                sheets = self._names(
                    name for name, each in known_sheets(game, self._host).items() if not each.pc
                )
                counted = bool(since and re.match("[x×][0-9d]", since[-1].word))
                return (
                    ([Choice("mob", "mob", kind="keyword")] if counted else [])
                    + sheets
                    + [
                        c
                        for c in self._characters(everyone)
                        if c.name not in {s.name for s in sheets}
                    ]
                    + self._off_stage()
                    + self.creatures(self._typing)
                )
            case Slot.CREATURE:
                return self.creatures(self._typing)
            case Slot.TARGET:
                roller = [*self._named_in(tokens[:1]), game.active][:1]
                return _words(rules.levels) + self._characters(
                    o for o in everyone if o not in roller
                )
            case Slot.LEVEL:
                return _words(rules.levels)
            case Slot.TASK:
                return self._names(name for name, task in game.tasks.items() if not task.clock)
            case Slot.CASTER:
                casters = (each for each in everyone if rules.spells(each.sheet))
                return self._of_character(Slot.SPELL, game.active) + self._characters(casters)
            case Slot.SCENE:
                return [Choice(each.name, each.name) for each in self._host.adventure().scenes]
            case Slot.HANDOUT:
                from gmdesk.adventure.pictures import pictures_of

                adventure = self._host.pages.whole(game.adventure)
                pages = (each.name for each in adventure.scenes)
                return self._names([*pictures_of(adventure), *pages])
            case Slot.HANDED_OUT:
                given = reversed(self._host.campaign.handouts().values())
                return self._names(
                    dict.fromkeys(it for each in given for it in (each.name, each.title) if it)
                )
            case Slot.PLAYER:
                return self._characters(game.party) + _words(("party",))
            case Slot.TABLE:
                from gmdesk.adventure.random_tables import random_tables

                return self._names(each.name for each in random_tables(self._host.adventure()))
            case Slot.ADVENTURE:
                ours = (each for each in bundled() if each.rules == game.rules_name)
                choices = [Choice(each.name, each.title) for each in ours]
                if any(each.own for each in self._host.pages.whole(game.adventure).scenes):
                    choices.append(Choice("own", "Your own pages"))
                return choices
            case Slot.RULE:
                return _words(rules.every_house_rule)
            case Slot.SETTING:
                named_rules = starting(since[0].text, rules.every_house_rule)
                return _words(rules.every_house_rule[named_rules[0]].values) if named_rules else []
            case Slot.VERB:
                return _words(each.name for each in rules.commands())
        return self._of_character(place, self._subject())

    def _subjects(self, kinds: Sequence[Kind]) -> list[Choice]:
        atlas, typed = self._host.atlas, self._typing.strip('"')
        if typed:
            found = [each for alike in atlas.starting(typed, kinds).values() for each in alike]
        else:
            found = list(islice(atlas.every(kinds[0]), _MAX_CREATURES)) if len(kinds) == 1 else []
        quoted = self._system.commands().quoted
        return [Choice(quoted(each.name), each.name, each.kind) for each in dict.fromkeys(found)]

    def _off_stage(self) -> list[Choice]:
        """Only once a letter has been typed, since a campaign has thousands."""
        people = who.off_stage(self._host.campaign, self._typing.strip('"'))
        return [
            Choice(self._system.commands().quoted(each.name), each.name, "off stage")
            for each in people
        ]

    def creatures(self, typed: str) -> list[Choice]:
        """Only once a letter has been typed, and none that the save has a sheet for."""
        names = self._host.library.starting(typed, _MAX_CREATURES) if typed else []
        if names and self._keyword != "remove":
            in_save = set(map(fold, names_in_save(self._game, self._host, typed)))
            names = [name for name in names if fold(name) not in in_save]
        return [Choice(self._system.commands().quoted(name), name, "library") for name in names]

    def _held(self, *, with_things: bool) -> list[Choice]:
        first = self._tokens[0].word if self._tokens else ""
        character = None if first in (STASH, "table") else self._subject()
        counters = (
            character.own_counters
            if character
            else self._game.own_counters
            if first == "table"
            else ()
        )
        features = self._system.features(character) if character and with_things else ()
        choices = self._names(dict.fromkeys([*features, *(each.name for each in counters)]))
        if with_things and first != "table":
            campaign = self._host.campaign
            stem = pile_key(self._typing)
            keys = starting(stem, campaign.thing_keys(character, stem))[-MAX_CHOICES:]
            piles = filter(
                None, (campaign.pile_under(character, key) for key in dict.fromkeys(keys))
            )
            quoted = self._system.commands().quoted
            choices += [Choice(quoted(pile.name), pile.name, f"{pile.count:,}") for pile in piles]
        return choices

    def _of_character(self, place: Expected | None, character: Character | None) -> list[Choice]:
        if character and place == Slot.WEAPON:
            return self._names(self._system.weapons(character.body))
        if character and place == Slot.SPELL:
            return self._stats(self._system.spells(character.sheet))
        if character and place == Slot.FEATURE:
            return self._names(self._system.features(character))
        if character and place == Slot.ADVANCE:
            return self._stats(self._system.advances(character.sheet))
        if character and place == Slot.HELD_EFFECT:
            return self._names(each.name for each in character.effects)
        if character and place == Slot.EFFECT:
            held = (each.name for each in character.effects)
            return self._names(dict.fromkeys([*held, *self._system.effects()]))
        if place != Slot.POOL:
            return []
        first = "+" not in self._typing
        return self._stats(self._system.terms(character.sheet if character else None, first=first))

    def _stats(self, stats: Iterable[Stat]) -> list[Choice]:
        quoted = self._system.commands().quoted
        return [Choice(quoted(each.typed or each.name), each.name, each.dice) for each in stats]

    def _names(self, names: Iterable[str]) -> list[Choice]:
        return [Choice(self._system.commands().quoted(name), name) for name in names]


def _words(words: Iterable[str]) -> list[Choice]:
    return [Choice(word.lower(), word) for word in words]
