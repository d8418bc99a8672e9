"""From the words after a power's name to its move: the targets, a variant, a creature, a number."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.text import Phrase, fold, shortened
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.creatures import creature
from gmdesk.commands.verbs import attacks, checks
from gmdesk.commands.words import Words
from gmdesk.engine.rolls.parse import amount_pool
from gmdesk.engine.sheets.damage import DamagePart, DamageStep, HealStep
from gmdesk.engine.sheets.steps import (
    Action,
    AttackStep,
    ChangeStep,
    PoolStep,
    RemindStep,
    SaveStep,
    SelfStep,
    SpendStep,
    Step,
    Steps,
    every_step,
    rewritten,
)
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth.commands import roll_words
from gmdesk.systems.fifth.commands.paying import Use
from gmdesk.systems.fifth.fights.steps import AttackOptions, with_added
from gmdesk.systems.fifth.fights.using import UsePower
from gmdesk.systems.fifth.powers.building import action_of
from gmdesk.systems.fifth.powers.notation import ANY
from gmdesk.systems.fifth.powers.power import Power
from gmdesk.systems.fifth.powers.standing import facing, has_rule
from gmdesk.systems.fifth.words import ABILITIES, CONCENTRATING, QUALITIES

_COPIES = re.compile("[x×]([1-9][0-9]?)")


class NeedsATarget(Refusal):
    pass


def level_held(user: Character, power: Power) -> int | None:
    """That at which it was cast, or 0 for a feature, if it still lasts."""
    names = power.name.lower(), f"{CONCENTRATING} on {power.name.lower()}"
    held = next((each for each in user.effects if each.name in names), None)
    return (held.level or 0) if held else None


def take_key(words: Words, user: Character, power: Power) -> str:
    """That of the steps to play."""
    run = words.clause("as")
    if run:
        for count in range(len(run.tokens), 0, -1):
            typed = " ".join(each.text for each in run.tokens[:count])
            typed = typed[:3] if typed.title() in ABILITIES else typed
            if len(found := matching(typed, power.variants)) == 1:
                run.tokens = run.tokens[count:]
                return power.variants[found[0]]
    if words.has("again") and not power["again"]:
        raise Refusal(f"{power.name} has nothing to do again.")
    return "again" if goes_on(words, user, power, "does") else "does"


def goes_on(words: Words, user: Character, power: Power, key: str) -> bool:
    """Whether this is a later use of something that was paid for already."""
    if key == "again" or key.startswith("later ") or words.has("again"):
        return True
    return (
        bool(power["again"])
        and level_held(user, power) is not None
        and not words.has("anew", "level")
    )


def takes_a_number(power: Power, key: str = "does") -> bool:
    return bool(re.search(r"\{[^{}]*\bn\b", f"{power.facts} {power[key]} {power['self']}"))


def take_number(words: Words, power: Power, key: str) -> int:
    if not takes_a_number(power, key):
        return 0
    numbers = [each for each in words.head.tokens if each.raw.isdigit()]
    if not numbers:
        raise words.head.missing(f"the number that {power.name} takes, after its name")
    words.head.tokens.remove(numbers[0])
    return words.head.of(numbers[:1]).number("a number", 0, 999)


def take_move(
    words: Words, host: Host, user: Character, use: Use, key: str, added: AttackOptions
) -> UsePower:
    power = use.power
    action = action_of(
        power, use.figures, key, use.costs, is_first=not goes_on(words, user, power, key)
    )
    called = checks.take_called(words)
    action = _with_creature(words, host, _as_a_healer(user, use, action), power)
    if run := words.clause("as"):
        typed = run.name("a variant")
        if not power.variants:
            raise Refusal(f"{power.name} is played in only one way.", typed.at)
        pick(typed.text, power.variants, f"way to play {power.name} called", typed.at)
    targets = _take_targets(words, user, power, action, key)
    if run := words.clause("for"):
        action = _coming_to(action, run.number("what it came to", 0, 999), len(targets))
    if not targets:
        action = replace(action, steps=tuple(filter(_is_for_the_user, action.steps)), routine=())
    steps = [step for part in action.parts for step in every_step(part.steps)]
    strikes, saves = (any(isinstance(it, kind) for it in steps) for kind in (AttackStep, SaveStep))
    for each, call in called.items():
        if not ((strikes and each == user.id) or (saves and each in (*who.ids(targets), user.id))):
            raise Refusal(f"{words.game.characters[each].name} makes no roll here.", call.at)
    if not strikes:
        words.refuse(("near", "far", "crit", "using"), f"{power.name} makes no attack roll")
    if not (strikes or saves):
        words.refuse(
            ("adv", "dis", "advantage", "disadvantage", "plus", "cover", "resist"),
            f"{power.name} rolls no d20",
        )
    if not any(isinstance(each, DamageStep) for each in steps):
        words.refuse(("damage", *QUALITIES), f"{power.name} deals no damage now")
    totals = {each: call.total or 0 for each, call in called.items()}
    resisting = roll_words.take_resisting(words, targets if saves else [])
    return UsePower(
        user.id,
        with_added(action, added),
        who.ids(targets),
        totals,
        resisting,
        use.figures["slot"] if power.level else 0,
        use.daily,
        "on death" in power.flags,
    )


def _as_a_healer(user: Character, use: Use, action: Action) -> Action:
    """With what their features do to a spell's healing."""
    healer = facing(user)

    def improved(step: Step) -> Steps:
        if not isinstance(step, HealStep):
            return (step,)
        amount = step.amount.dice
        if has_rule(healer, "greatest healing"):
            amount = str(int(amount_pool([step.amount]).bounds()[1]))
        if has_rule(healer, "healing spells"):
            amount += f"+{2 + use.figures['slot']}"
        return (replace(step, amount=replace(step.amount, dice=amount)),)

    return replace(action, steps=rewritten(action.steps, improved)) if use.power.level else action


def _coming_to(action: Action, total: int, targets: int) -> Action:
    """With a number in place of its damage or healing. That of several darts is their sum."""
    kinds = DamageStep | HealStep
    first = next((it for it in every_step(action.parts[0].steps) if isinstance(it, kinds)), None)
    if first is None:
        raise Refusal(f"{action.name} rolls no damage or healing now, so “for” does nothing.")
    if action.routine and (action.routine[0].strikes or targets > 1):
        raise Refusal(f"{action.name} has several rolls. Give each after “total”, with / between.")
    if isinstance(first, DamageStep) and len({each.type for each in first.parts}) > 1:
        raise Refusal("That damage is of several types. Give each: damage 14 fire + 12 radiant")

    def given(step: Step) -> Steps:
        if isinstance(step, HealStep) and step == first:
            step = replace(step, amount=DamagePart(str(total)))
        elif (
            isinstance(step, DamageStep)
            and isinstance(first, DamageStep)
            and step.parts == first.parts
        ):
            step = replace(step, parts=(DamagePart(str(total), first.parts[0].type),), stated=True)
        return (step,)

    darts = action.routine[0].steps if action.routine else ()
    return replace(action, steps=rewritten(action.steps + darts, given), routine=())


def _is_for_the_user(step: Step) -> bool:
    return isinstance(step, RemindStep | SpendStep | SelfStep)


def deeds_of(action: Action) -> Steps:
    """Its steps that are for a target."""
    return tuple(it for part in action.parts for it in part.steps if not _is_for_the_user(it))


def _is_hostile(action: Action) -> bool:
    pools = (it for it in every_step(deeds_of(action)) if isinstance(it, PoolStep))
    return any(part.has_odds for part in action.parts) or any(pools)


def is_for_its_user(power: Power, action: Action, key: str) -> bool:
    summons = any(isinstance(it, ChangeStep) and it.change == "summons" for it in deeds_of(action))
    is_own = power.is_for_self and not _is_hostile(action) and not key.startswith("later ")
    return summons or is_own


def may_be_empty(power: Power, key: str) -> bool:
    """An area that lasts may have nobody in it yet."""
    return bool(power.lasts and key != "again" and (power["again"] or "area " in power.facts))


def _take_targets(
    words: Words, user: Character, power: Power, action: Action, key: str
) -> list[Character]:
    deeds, is_hostile = deeds_of(action), _is_hostile(action)
    is_own = is_for_its_user(power, action, key)
    if not words.head:
        if is_own or (deeds and not is_hostile and "range touch" in power.facts and key != "again"):
            return [user]
        if power.is_for_self and power.level is None and key != "does" and not action.strikes:
            return [user]
        if deeds and not may_be_empty(power, key):
            raise NeedsATarget(
                str(words.head.missing(f"the target of {power.name}")), len(words.line)
            )
        return []
    at = words.head.tokens[0].at
    revives = any(isinstance(it, ChangeStep) and it.change == "revives" for it in every_step(deeds))
    strikes = sum(part.strikes for part in action.parts)
    if revives:
        targets = who.take_everyone(words.head, words.game)
    elif strikes:
        targets = who.take_side(words.head, words.game)
        targets += who.take_everyone(words.head, words.game) if words.head else []
    else:
        targets = _without_the_dead(who.take_everyone(words.head, words.game))
    if is_own and targets != [user]:
        raise Refusal(f"{power.name} is for its user alone, and takes no target.", at)
    if not deeds and power["again"] and targets != [user]:
        words.warnings.append(f"{power.name} does nothing to anyone yet. Play it again for that.")
    if strikes == 1:
        return [attacks.one_target(words, user, targets)]
    if action.routine:
        attacks.require_an_attack_for_each(words, len(action.routine), targets)
    return targets


def _without_the_dead(targets: list[Character]) -> list[Character]:
    return [each for each in targets if each.known_status != "dead"] or targets


def _with_creature(words: Words, host: Host, action: Action, power: Power) -> Action:
    """With the sheet of whatever it summons, or turns someone into."""

    def given(step: Step) -> Steps:
        if not (isinstance(step, ChangeStep) and step.lasting and step.name):
            return (step,)
        if "creature" not in chosen:
            chosen["creature"] = _take_creature(words, host, step, power)
        return (chosen["creature"],)

    chosen: dict[str, ChangeStep] = {}
    return replace(action, steps=rewritten(action.steps, given))


def _take_creature(words: Words, host: Host, step: ChangeStep, power: Power) -> ChangeStep:
    run = words.clause("as") or (
        words.head if power.is_for_self or step.change == "summons" else None
    )
    if run and (copies := _COPIES.fullmatch(run.tokens[-1].word)) and step.change == "summons":
        step, run.tokens = (
            replace(step, amount=replace(step.amount, dice=copies[1])),
            run.tokens[:-1],
        )
    if step.change == "summons" and step.amount.dice == "0":
        raise Refusal(f"That takes {power.name} with a higher slot.")
    if run:
        run.take_word("into")
        run.take_word("a", "an")
    if step.name == ANY and not run:
        example = "wolf x4" if step.change == "summons" else "wolf"
        raise Refusal(f"Name the creature for {power.name}: as {example}", len(words.line))
    typed = run.name("a creature") if run else Phrase(step.name)
    own = {fold(name): sheet for name, sheet in host.cast().items()}
    if not (sheet := own.get(fold(typed.text)) or creature(host.library, typed.text, typed.at)):
        advice = host.library.suggestion(typed.text)
        raise Refusal(f"There is no creature “{shortened(typed.text)}”.{advice}", typed.at)
    return replace(step, sheet=sheet, name=sheet.name)
