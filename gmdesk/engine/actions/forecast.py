"""Playing a fight a few thousand times, to see how it tends to go.

Each attack is drawn from its exact odds, so the rules are the real ones. The tactics are simple.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import sqrt
from random import Random
from statistics import median
from typing import NamedTuple

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value, replace
from gmdesk.dice import Effort
from gmdesk.engine.actions.combat import Combat, Tactic
from gmdesk.engine.actions.odds import Outlook
from gmdesk.engine.rolls.dice_source import random_face
from gmdesk.engine.rolls.odds import check_odds
from gmdesk.engine.rolls.pool import roll
from gmdesk.engine.sheets.damage import Damage
from gmdesk.engine.sheets.steps import Action, Effect, SaveStep
from gmdesk.engine.state.character import Character

MAX_FIGHTERS = 60
_MAX_FIGHTS = 4_000
_LEAST_FIGHTS = 100
_MAX_TURNS = 400_000
"""This counts over all the fights, so that a crowd takes no longer than a skirmish."""
_MAX_ROUNDS = 50


class Forecast(Value, frozen=True):
    fights: int
    party_wins: float
    pc_knockout: float
    """Any PC who starts on their feet is knocked out or killed."""
    pc_death: float
    rounds: float
    """The median."""

    @property
    def margin(self) -> float:
        """Half the width of a 95% interval, at its widest."""
        return 0.98 / sqrt(self.fights)


def forecast(
    rules: Combat, fighters: Sequence[Character], random: Random, mobs: Sequence[Sequence[str]] = ()
) -> Forecast:
    """Each of `mobs` has the ids of some who share one Initiative."""
    standing = [each for each in fighters if each.status == "ok" and each.side != "neutral"]
    if {each.with_the_party for each in standing} != {True, False}:
        raise Refusal("A forecast needs a PC and a foe on their feet: forecast guard x4")
    if len(standing) > MAX_FIGHTERS:
        raise Refusal(f"A forecast has at most {MAX_FIGHTERS} fighters.")
    simulation = _Simulation(rules, standing, random, mobs)
    wins = knockouts = deaths = 0
    lengths: list[int] = []
    while len(lengths) < _MAX_FIGHTS and (
        simulation.turns < _MAX_TURNS or len(lengths) < _LEAST_FIGHTS
    ):
        won, fallen, rounds = simulation.fight()
        wins += won
        knockouts += bool(fallen)
        deaths += "dead" in fallen
        lengths.append(rounds)
    fights = len(lengths)
    return Forecast(fights, wins / fights, knockouts / fights, deaths / fights, median(lengths))


class _Hold(NamedTuple):
    """An effect that costs its bearer their turns."""

    name: str
    ends: float
    """The chance that it does so after each."""


class _Blow(NamedTuple):
    damage: Damage
    hold: _Hold | None


class _Simulation:
    def __init__(
        self,
        rules: Combat,
        fighters: list[Character],
        random: Random,
        mobs: Sequence[Sequence[str]],
    ) -> None:
        self._rules, self._fighters, self._random = rules, fighters, random
        self._unaffected = [rules.entering_a_forecast(each) for each in fighters]
        self._lives = [each.life for each in fighters]
        # Copies of a sheet share their odds.
        kinds = [(each.sheet, each.weapon) for each in fighters]
        self._kinds = [kinds.index(kind) for kind in kinds]
        mob_of = {who: mob[0] for mob in mobs for who in mob}
        turns = [mob_of.get(each.id, each.id) for each in fighters]
        self._leaders = [turns.index(turn) for turn in turns]
        self._blows: dict[tuple[object, ...], tuple[list[_Blow], list[float]]] = {}
        tactics = [rules.tactics(each) for each in self._unaffected]
        self._tactics = [[it for it in own if not (it.heals or it.is_extra)] for own in tactics]
        self._extras = [[it for it in own if it.is_extra and not it.heals] for own in tactics]
        self._healings = [[it for it in own if it.heals] for own in tactics]
        self._counters = [
            {each.name: each for each in character.own_counters} for character in self._unaffected
        ]
        self._precedences = [(rules.precedence(each), each.pc) for each in fighters]
        self._initiatives = [rules.initiative(each) for each in self._unaffected]
        self._initiative_dice = sum(len(pool.sizes) or 1 for pool in self._initiatives)
        self._effort = Effort(
            3 * Effort.PATIENT,
            "These fighters are too many and too unlike to forecast. Name fewer.",
        )
        self.turns = 0

    def fight(self) -> tuple[bool, list[str], int]:
        """Whether the party won, what became of each fallen PC, and the rounds that it took."""
        fighters, lives = self._fighters, self._lives
        damage = [each.damage for each in fighters]
        sides = {
            ours: [i for i, character in enumerate(fighters) if character.with_the_party == ours]
            for ours in (True, False)
        }
        fallen: list[str] = []
        held: dict[tuple[int, str], int] = {}
        holds: dict[int, _Hold] = {}
        down: dict[bool, list[int]] = {True: [], False: []}
        order = self._order()
        for round_ in range(1, _MAX_ROUNDS + 1):
            for attacker in order:
                ours = fighters[attacker].with_the_party
                if attacker not in sides[ours]:
                    continue
                if attacker in holds:
                    self.turns += 1
                    if self._random.random() < holds[attacker].ends:
                        del holds[attacker]
                    continue
                healing = self._tactic(attacker, self._healings, held) if down[ours] else None
                if healing:
                    sides[ours].append(ally := down[ours].pop())
                    left = max(lives[ally].points - healing.heals, 0)
                    damage[ally] = Damage({self._rules.tracks[0].key: left} if left else {})
                    if not healing.is_extra:
                        continue
                enemies = sides[not ours]
                for target, blow in self._turn(attacker, enemies, held):
                    self.turns += 1
                    dealt, hold = self._blow(attacker, blow, target, damage, holds.get(target))
                    damage[target] += dealt
                    if hold:
                        holds[target] = hold
                    if (status := lives[target].status(damage[target])) != "ok":
                        enemies.remove(target)
                        holds.pop(target, None)
                        fallen += [status] if fighters[target].pc else []
                        down[not ours] += [target] if status != "dead" else []
                        if not enemies:
                            return ours, fallen, round_
            if self._rules.initiative_each_round:
                order = self._order()
        return False, fallen, _MAX_ROUNDS

    def _turn(
        self, attacker: int, enemies: list[int], held: dict[tuple[int, str], int]
    ) -> Iterator[tuple[int, Action]]:
        """Each blow's target and blow. They stay on one target for as long as it stands."""
        target, taken = None, [self._tactic(attacker, self._tactics, held)]
        if self._extras[attacker]:
            taken.append(self._tactic(attacker, self._extras, held))
        self.turns += not any(taken)
        for tactic in filter(None, taken):
            for blow in tactic.blows:
                if tactic.area:
                    caught = self._random.sample(enemies, (len(enemies) + 1) // 2)
                    yield from ((each, blow) for each in caught)
                    continue
                if target is None or target not in enemies:
                    target = self._random.choice(enemies)
                yield target, blow

    def _tactic(
        self, who: int, among: list[list[Tactic]], held: dict[tuple[int, str], int]
    ) -> Tactic | None:
        """`held` has what is left of each counter that has been touched in this fight."""
        for tactic in among[who]:
            if not tactic.counter:
                return tactic
            counter = self._counters[who][tactic.counter]
            left = held.get((who, counter.name), counter.held)
            if not left and tactic.returns and self._random.random() < tactic.returns:
                left = counter.full
            if left:
                held[who, counter.name] = left - 1
                return tactic
        return None

    def _order(self) -> list[int]:
        random = self._random
        self.turns += self._initiative_dice
        ranks = [
            (roll(pool, lambda sides: random_face(random, sides)).total, first, random.random())
            for pool, first in zip(self._initiatives, self._precedences, strict=True)
        ]
        return sorted(range(len(ranks)), key=lambda i: ranks[self._leaders[i]], reverse=True)

    def _blow(
        self, attacker: int, blow: Action, target: int, damage: list[Damage], hold: _Hold | None
    ) -> _Blow:
        key = (
            self._kinds[attacker],
            blow.name,
            self._rules.hampered(self._lives[attacker], damage[attacker]),
            self._kinds[target],
            self._rules.hampered(self._lives[target], damage[target]),
            hold and hold.name,
        )
        if key not in self._blows:
            striker, struck = (
                self._unaffected[i]
                if not is_hampered
                else replace(self._unaffected[i], damage=damage[i])
                for i, is_hampered in ((attacker, key[2]), (target, key[4]))
            )
            if hold:
                struck = replace(struck, effects=(*struck.effects, Effect(hold.name)))
            self._blows[key] = self._odds(striker, struck, blow)
        blows, running = self._blows[key]
        return blows[bisect(running, self._random.random(), hi=len(blows) - 1)]

    def _odds(
        self, attacker: Character, target: Character, blow: Action
    ) -> tuple[list[_Blow], list[float]]:
        outlook = Outlook(self._rules, target, self._effort, stops=False).suffer(attacker, blow)
        chances, holds = defaultdict[_Blow, float](float), dict[frozenset[Effect], _Hold | None]()
        for dealt, caught, chance in outlook.results():
            if caught not in holds:
                holds[caught] = self._hold(target, caught)
            chances[_Blow(dealt, holds[caught])] += chance
        blows = sorted(
            filter(chances.get, chances), key=lambda it: (sorted(it.damage.items()), it.hold or ())
        )
        return blows, list(accumulate(chances[each] for each in blows))

    def _hold(self, target: Character, caught: frozenset[Effect]) -> _Hold | None:
        helpless = (each for each in caught if each.name in target.sheet.helpless_effects)
        if not (effect := min(helpless, key=lambda each: each.name, default=None)):
            return None
        if not effect.escape:
            return _Hold(effect.name, 1 / effect.rounds if effect.rounds else 0)
        save = SaveStep(
            (effect.escape.roll.partition(" or ")[0],),
            str(effect.escape.target),
            is_check=effect.escape.is_check,
        )
        check = self._rules.check_for_save(target, save)
        return _Hold(effect.name, float(check_odds(check, self._effort).success))
