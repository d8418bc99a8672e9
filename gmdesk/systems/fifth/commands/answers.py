"""Powers that answer a roll which has been made: what is added to a hit, and reactions.

Each is a clause of the line that it answers, `using` or `after`. Typed on its own, it is a `fix` of
that line, so that all which came of the old roll is taken back.
"""

import re
from collections.abc import Iterator
from itertools import islice

from gmdesk.base.errors import Objection, Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.text import Phrase, fold, listed, shortened
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.parse import parse_line
from gmdesk.commands.phrases import options, who
from gmdesk.commands.plan import Change, Job, Plan, Reply
from gmdesk.commands.system import commands_of
from gmdesk.commands.table import Parser
from gmdesk.commands.verbs import checks
from gmdesk.commands.words import Token, Words
from gmdesk.engine.actions.combat import combat_of
from gmdesk.engine.actions.plan import why_unpaid
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.moves.move import stored
from gmdesk.engine.rolls.dice_source import DiceSource, TypedDice
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.rolls.result import Result
from gmdesk.engine.sheets.damage import DamagePart, DamageStep, parts_text
from gmdesk.engine.sheets.steps import (
    Effect,
    EffectStep,
    Modifier,
    Step,
    Steps,
    every_step,
    rewritten,
)
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.effect_rolls import term_of
from gmdesk.systems.fifth.commands.paying import Use, feature_use, spell_use
from gmdesk.systems.fifth.commands.power_names import spell_called, spell_names
from gmdesk.systems.fifth.fights.combat import damage_pool
from gmdesk.systems.fifth.fights.using import After, UsePower
from gmdesk.systems.fifth.powers.building import action_of, markers
from gmdesk.systems.fifth.powers.features import usable
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.rolls.rewording import reworded

_MAX_ANSWERS = 8
_ONE_USING = re.compile(r"(.+?)(?: \((.+)\))?(?: level ([1-9]))?(?: for ([0-9]{1,3}))?")
_COMES_TO = re.compile(r"(.+?)(?: for ([0-9]{1,3}))?")
_NOW = "now"
"""It ends a reaction's line within `after`, where that must not look for a roll to answer."""


def take_using(words: Words, host: Host, user: Character) -> Steps:
    """`using sneak attack, divine strike (necrotic), smite level 2 for 14`, where 14 is what its
    dice came to."""
    if (typed := words.phrase("using", "a feature")) is None:
        return ()
    steps: Steps = ()
    names: list[str] = []
    counted: set[Step] = set()
    for piece in filter(None, map(str.strip, typed.text.lower().split(","))):
        found = _ONE_USING.fullmatch(piece.replace('"', ""))
        assert found
        if found[2] and matching(f"{found[1]} ({found[2]})", usable(user)):
            found = _ONE_USING.fullmatch(piece.replace('"', "").replace(f" ({found[2]})", ""))
            assert found
        use = _added_to_a_hit(words, host, user, Phrase(found[1], typed.at), int(found[3] or 0))
        if use.power.name in names:
            raise Refusal(f"That hit has {use.power.name} already.", typed.at)
        if (own_markers := markers(use.power)) and not counted.isdisjoint(own_markers):
            raise Refusal(f"{use.power.name} takes the bonus action that another has.", typed.at)
        names.append(use.power.name)
        counted.update(own_markers)
        own = on_a_hit(words, user, _varied(use, found[2] or ""))
        steps += _coming_to(own, int(found[4])) if found[4] else own
    return steps


def _varied(use: Use, variant: str) -> Use:
    if not variant:
        return use
    power = use.power
    key = pick(variant, power.variants, f"way to play {power.name} called")
    return replace(use, power=replace(power, lines=power.lines | {"on hit": power[key]}))


def _added_to_a_hit(words: Words, host: Host, user: Character, typed: Phrase, level: int) -> Use:
    features = {name: it for name, it in usable(user).items() if power_of(it)["on hit"]}
    if found := matching(typed.text, features):
        return feature_use(
            words,
            user,
            features[pick(typed.text, {it: it for it in found}, "feature", typed.at)],
            level,
            0,
        )
    spells = (
        spell_called(words.game, host, it, user)
        for it in matching(typed.text, spell_names(words.game, host, user))
    )
    smites = {each.name: each for each in spells if each and each["on hit"]}
    if not smites:
        has = f" They have {listed(features)}." if features else ""
        raise Refusal(
            f"{user.name} has no “{shortened(typed.text)}” to add to a hit.{has}", typed.at
        )
    name = "Divine Smite" if "Divine Smite" in smites else typed.text
    return spell_use(words, user, pick(name, smites, "spell", typed.at), level, is_free=False)


def on_a_hit(words: Words, user: Character, use: Use) -> Steps:
    action = action_of(use.power, use.figures, "on hit", use.costs)
    spent = (
        it.effect.name
        for it in every_step(action.steps)
        if isinstance(it, EffectStep) and it.effect.quiet
    )
    if not words.has("force"):
        if why := why_unpaid(user, action):
            raise Objection(f"{user.name}’s {why}.")
        if name := next(filter(user.effects_named, spent), ""):
            raise Objection(f"{user.name} has their {name} for this turn.")
    return action.steps


def _coming_to(steps: Steps, total: int) -> Steps:
    """The first damage is the total, and there is no other."""
    first = next((it for it in every_step(steps) if isinstance(it, DamageStep)), None)
    if first is None:
        raise Refusal("That deals no damage, so there is no total to give.")
    rest = rewritten(steps, lambda step: () if isinstance(step, DamageStep) else (step,))
    return (*rest, replace(first, parts=(DamagePart(str(total), first.parts[0].type),)))


def taking_answers(parse: Parser) -> Parser:
    """For a command that takes `after "cast ilya shield"`."""

    def parse_with_answers(words: Words, host: Host) -> Plan:
        run = words.clause("after")
        answers = tuple(_answer(words, host, each) for each in (run.tokens if run else ()))
        if run is not None:
            if not 0 < len(answers) <= _MAX_ANSWERS:
                raise Refusal(
                    f'Give up to {_MAX_ANSWERS} reactions, each in quotes: after "cast wick shield"'
                )
            run.tokens = []
        plan = parse(words, host)
        if not answers:
            return plan
        if not isinstance(plan, Change):
            raise Refusal("“after” is for a roll, and this would change an earlier one.")
        move = stored(plan.move)
        return replace(plan, move=After(answers, move, tuple(move.get("targets", ()))), odds=None)

    parse_with_answers.__doc__ = parse.__doc__
    return parse_with_answers


def _answer(words: Words, host: Host, token: Token) -> UsePower:
    found = _COMES_TO.fullmatch(token.text.strip() or "?")
    assert found
    line = f"{found[1]} {_NOW}{' force' * words.has('force')}"
    try:
        if token.text.partition(" ")[0].lower() in ("cast", "use"):
            plan = parse_line(line, words.game, words.campaign, host).plan
            if isinstance(plan, Change) and isinstance(plan.move, UsePower):
                return _worth(plan.move, int(found[2])) if found[2] else plan.move
    except Refusal as refusal:
        raise Refusal(str(refusal), token.at) from refusal
    raise Refusal(
        '“after” takes a spell or a feature, in quotes: after "cast wick shield"', token.at
    )


def _modifiers_rolled(effect: Effect) -> list[Modifier]:
    """Those of the first kind of roll to which it adds dice."""
    term = next((each.term for each in effect.modifiers if each.dice), None)
    return [each for each in effect.modifiers if each.term == term]


def _worth(move: UsePower, total: int) -> UsePower:
    """With the number that its player rolled in place of what its effects add."""

    def given(step: Step) -> Steps:
        if isinstance(step, EffectStep) and _modifiers_rolled(step.effect):
            signs = {it.term: it.amount for it in step.effect.modifiers if it.dice}
            modifiers = tuple(Modifier(sign * total, term) for term, sign in signs.items())
            step = replace(step, effect=replace(step.effect, modifiers=modifiers))
        return (step,)

    return replace(move, action=replace(move.action, steps=rewritten(move.action.steps, given)))


def latest_answerable(words: Words, host: Host) -> Entry | None:
    """The latest command, or the one before a `next`, if it is of a kind that can be answered."""
    if words.replaces or words.has(_NOW):
        return None
    for entry in islice(host.latest_commands(), 2):
        if entry.move.get("type") != "PassTurn":
            is_open = entry.session == words.game.session and words.game.in_session
            command = (
                commands_of(words.game).at(entry.line, 0)[0] if is_open and entry.move else None
            )
            return entry if command and "after" in command.clauses else None
    return None


def answer(words: Words, host: Host, entry: Entry, line: str) -> Job:
    """`line` is the reaction's own."""
    line = line.replace('"', "")
    if given := options.typed_dice(words):
        move = _answer(words, host, Token(f'"{line}"', 0))
        terms = [
            term_of(it, each, 1 if it.amount > 0 else -1)
            for each in move.lent[-1:]
            for it in _modifiers_rolled(each)
        ]
        saver = words.game.characters[(move.who, *move.targets)[-1 if move.action.save else 0]]
        if terms:
            line += f" for {_total(host, given, Pool(tuple(terms)))}"
        elif given[0] and given[0].total is not None and not given[1:]:
            line += f" {who.handle(words.game, saver)}={given[0].total}"
        else:
            raise Refusal("The desk rolls that, unless you give its “total”.")
    words.forget("rolled")
    words.forget("total")
    return _fixing(words, host, entry, [("after", f'"{line}"', True)])


def _total(host: Host, given: list[TypedDice | None], pool: Pool) -> int:
    dice = DiceSource(host.random(), given)
    total = dice.roll("roll", pool).total
    dice.require_empty()
    return total


def resist(words: Words, host: Host, user: Character) -> Job | None:
    """Legendary Resistance turns the save that they have just failed, if there is one."""
    entry = latest_answerable(words, host)
    results = (it for it in (entry.results if entry else ()) if it.who == user.id)
    if not (entry and any(it.outcome == "failure" and not it.strike for it in results)):
        return None
    words.head.tokens = []
    return _fixing(words, host, entry, [("resist", who.handle(words.game, user), True)])


def add_to_the_hit(
    words: Words, host: Host, user: Character, use: Use, level: int, key: str
) -> Job:
    entry, name = latest_answerable(words, host), use.power.name
    use = _varied(use, key.removeprefix("as ") if key != "does" else "")
    hits = [
        it
        for it in (entry.results if entry else ())
        if it.strike and it.who == user.id and it.succeeded
    ]
    if not (entry and hits):
        raise Refusal(
            f"{name} follows a hit, and {user.name} has not just hit."
            f" To have it ready: attack {who.handle(words.game, user)} TARGET using {name.lower()}"
        )
    hit, said = (
        hits[0],
        name.lower() + f" ({key[3:]})" * (key != "does") + f" level {level}" * bool(level),
    )
    calls = "".join(f" {each.raw}" for each in checks.take_calls(words))
    if words.head and who.ids(who.take_everyone(words.head, words.game)) != (hit.rival,):
        raise Refusal(f"{user.name}’s hit was on {entry.people[hit.rival].name}.")
    steps = combat_of(words.game).settled(
        user, words.game.characters[hit.rival], action_of(use.power, use.figures, "on hit").steps
    )
    parts = [part for step in steps if isinstance(step, DamageStep) for part in step.parts]
    given = options.typed_dice(words)
    if not parts and len(given) == 1 and given[0] and given[0].total is not None:
        calls += f" {who.handle(words.game, words.game.characters[hit.rival])}={given[0].total}"
    elif given:
        total = _total(host, given, damage_pool(parts, doubled=hit.outcome == "great"))
        said, parts = (
            f"{said} for {total}",
            [DamagePart(str(total), each.type) for each in parts[:1]],
        )
    words.forget("rolled")
    words.forget("total")
    had = " using " in fold(entry.line)
    clauses = [
        ("using", (f", {said}" if had else said) + calls, True),
        *_beside_a_number(entry, hit, parts),
    ]
    return _fixing(words, host, entry, clauses)


def _beside_a_number(
    entry: Entry, hit: Result, parts: list[DamagePart]
) -> Iterator[tuple[str, str, bool]]:
    """A number that was called for the damage is whole, so any more must be written beside it."""
    roll, more = (
        hit.strike and hit.strike.roll,
        " ".join(f"+{parts_text([each])}" for each in parts),
    )
    if not (roll and more):
        return
    if re.search(r"(?i) damage [0-9]+\b(?!d)", entry.line):
        yield "damage", more, True
    elif not roll.shown:
        if hit.group:
            raise Refusal("That line called several attacks. Add the damage with hurt.")
        yield "damage", f"{roll.total} {roll.pool.terms[0].label} {more}", False


def _fixing(words: Words, host: Host, entry: Entry, clauses: list[tuple[str, str, bool]]) -> Job:
    command, line = commands_of(words.game).at(entry.line, 0)[0], entry.line
    if words.has("force") and not entry.forced:
        clauses = [*clauses, ("force", "", False)]
    words.forget("force")
    for keyword, text, after_old in clauses:
        line = reworded(line, command, keyword, text, after_old=after_old)
    return fix_job(host, entry.number, line)


def fix_job(host: Host, number: int, line: str) -> Job:
    def run() -> Reply:
        lead = f"fix {number} "
        try:
            return host.fix(number, lead + line, len(lead))
        except Refusal as refusal:
            refusal.at = None  # It would point into a line that the GM did not type.
            raise

    return Job(run)
