"""Who is to take which actions, at whom. The runner plays a plan, and its odds are read from it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gmdesk.base.values import Value, replace
from gmdesk.engine.playing.transaction import seated
from gmdesk.engine.sheets.steps import Action, AttackStep
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game


class InTurn:
    """Gives each attack to whoever has had the fewest."""

    def __init__(self) -> None:
        self.taken = Counter[str]()

    def choose(self, standing: Sequence[str]) -> str:
        target = min(standing, key=self.taken.__getitem__)
        self.taken[target] += 1
        return target


class Doer(Value, frozen=True):
    who: str
    actions: tuple[Action, ...]
    dice_key: str = ""
    """It tells their dice from the other doers', so that `fix` can hand each back their own."""
    extra: bool = False
    """It is a further action in the round."""
    out_of_turn: str = ""
    """A warning, for when it is not their turn."""


class PlannedRoll(Value, frozen=True):
    doer: Character
    action: Action
    """It is no routine."""
    targets: tuple[str, ...]


class ActionPlan(Value, frozen=True):
    doers: tuple[Doer, ...]
    targets: tuple[str, ...]
    group: bool = False
    """Those who cannot act are passed over. One who acts alone is refused instead."""
    several: bool = False
    """Its rolls are told as several, even if only one is made."""
    force: bool = False
    called: dict[str, int] = {}
    """By who called it: an attacker's first attack, or a target's first save."""
    resisting: dict[str, str] = {}
    """Those who will turn a failed save into a success, each with the counter that it costs."""
    as_called: bool = False
    """A routine stops with the last of the totals that were called."""

    def why_idle(self, game: Game, doer: Doer) -> str:
        """Empty for one who will act."""
        character, rules = seated(game, doer.who), game.rules
        if not self.group:
            return ""
        if character.helpless or character.away:
            return rules.say(character.helpless) or "away"
        if self.force:
            return ""
        if game.actions_spent(character.id) and rules.extra_action_cost and not doer.extra:
            return "action used"
        return next(filter(None, (why_unpaid(character, each) for each in doer.actions)), "")

    def rolls(self, game: Game) -> Iterator[PlannedRoll]:
        """Each attack, each save and all other damage, as they would go if nobody fell."""
        attacks, saves = InTurn(), InTurn()
        standing = [who for who in self.targets if seated(game, who).status == "ok"]
        for doer in (each for each in self.doers if not self.why_idle(game, each)):
            one = seated(game, doer.who)
            for action in doer.actions:
                for part in action.parts:
                    if action.routine and why_unpaid(one, part):
                        continue
                    if attack := part.attack:
                        target = attacks.choose(standing or self.targets)
                        aimed = with_one_defence(game, attack, target, attacks.taken[target])
                        steps = tuple(aimed if each is attack else each for each in part.steps)
                        yield PlannedRoll(one, replace(part, steps=steps), (target,))
                    elif part.strikes:
                        yield PlannedRoll(one, part, (attacks.choose(standing or self.targets),))
                    elif part.has_odds:
                        yield PlannedRoll(one, part, self.who_saves(action, part, saves))

    def who_saves(self, action: Action, part: Action, in_turn: InTurn) -> tuple[str, ...]:
        """A routine shares out its saves and its darts, as it does its attacks."""
        if not action.routine or part.area or not self.targets:
            return self.targets
        return (in_turn.choose(self.targets),)


def with_one_defence(game: Game, attack: AttackStep, target: str, count: int) -> AttackStep:
    """A defence that takes an action meets only one of a line's attacks on its target: the first,
    unless they have chosen. `count` is of this one."""
    words = attack.words
    if own := [it for who, it, number in words.defenders if (who, number) == (target, count)]:
        return replace(attack, words=replace(words, defence=own[0], defence_terms=None))
    if count > 1 and words.defence and game.rules.defences[words.defence].active:
        return replace(attack, words=replace(words, defence="", defence_terms=None))
    return attack


def why_unpaid(character: Character, action: Action) -> str:
    """Empty if they can pay for it."""
    for cost in action.costs:
        if (counter := character.own_counter(cost.counter)) and counter.held < cost.amount:
            return f"{action.name} {cost.lack.format(held=counter.held)}"
    return ""
