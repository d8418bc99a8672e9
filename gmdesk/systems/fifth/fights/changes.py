"""Playing the steps that only this game knows: drains, summonings, other shapes and the like."""

from typing import cast

from gmdesk.base.values import replace
from gmdesk.engine.moves import effects, roster, turn_order
from gmdesk.engine.moves.harm import change_health
from gmdesk.engine.moves.runner import play_what_is_due
from gmdesk.engine.moves.sheets import change_sheet
from gmdesk.engine.moves.things import change_own_counter
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.sheets.damage import STATUSES, DamagePart, Health
from gmdesk.engine.sheets.steps import ChangeStep, Effect, Trigger
from gmdesk.engine.state.character import Character
from gmdesk.systems.fifth import hit_points
from gmdesk.systems.fifth.conditions import exhaustion_of, is_immune
from gmdesk.systems.fifth.life.afflictions import drain, exhaust
from gmdesk.systems.fifth.life.harm import GrantTemporary, heal
from gmdesk.systems.fifth.life.ongoing_saves import passes_aside
from gmdesk.systems.fifth.powers.casting import figures_of
from gmdesk.systems.fifth.powers.standing import facing, ruled
from gmdesk.systems.fifth.sheet import FifthSheet, sheet_of
from gmdesk.systems.fifth.words import ABILITIES, CONCENTRATING


def play(tx: Transaction, doer: str, who: str, step: ChangeStep, points: int) -> None:
    character = tx[who]
    if character.status == "dead" and not step.change.startswith(("revives", "feeds", "summons")):
        return
    match step.change:
        case "kills":
            _kill(tx, who)
        case "drops":
            change_health(tx, who, hit_points.dropped)
        case "stabilizes":
            change_health(
                tx, who, lambda it: hit_points.stabilised(it) if it.status == "dying" else it.health
            )
        case "revives" if character.status == "dead":
            heal(tx, who, 1, STATUSES)
        case "revives":
            tx.warnings.append(f"{character.name} is not dead.")
        case "exhausts" | "unexhausts" if not is_immune(facing(character), "exhaustion"):
            exhaust(tx, who, exhaustion_of(character) + (1 if step.change == "exhausts" else -1))
        case "temp" if points > 0:
            GrantTemporary.grant(tx, [who], points)
        case "drains" if lost := points or _just_taken(tx, who, step.amount):
            drain(tx, who, lost)
        case "drains to 1":
            most = hit_points.maximum(character) - 1
            if lost := min(_just_taken(tx, who, step.amount), most):
                drain(tx, who, lost)
        case "feeds" | "feeds half" if gained := _just_taken(tx, who, step.amount):
            heal(tx, doer, gained // (1 + step.change.endswith("half")))
        case "grows":
            full = max(character.sheet.full_life + points, 1)
            change_sheet(tx, who, replace(character.sheet, hit_points=full))
        case "swells" if step.lasting:
            ends = Trigger("ended", (ChangeStep("grows", DamagePart(str(-points))),))
            lasting = replace(step.lasting, effect=replace(step.lasting.effect, triggers=(ends,)))
            play(tx, doer, who, ChangeStep("grows"), points)
            effects.inflict(tx, doer, who, lasting)
        case "regains" if counter := character.own_counter(step.name):
            change_own_counter(
                tx, who, counter.name, max(min(points, counter.full - counter.held), 0)
            )
        case "dispels":
            _dispel(tx, doer, who, points)
        case "summons":
            _summon(tx, doer, step, points or 1)
        case "becomes" | "becomes wild":
            _transform(tx, doer, who, step, points)
        case "loses temp":
            _set_temporary(tx, who, 0)


def _kill(tx: Transaction, who: str) -> None:
    if wards := [effect for effect, _ in ruled(tx[who], "death ward")]:
        effects.end_unless_on_view(tx, who, wards)
    else:
        change_health(tx, who, hit_points.killed)


def _just_taken(tx: Transaction, who: str, of: DamagePart) -> int:
    if of.dice or not (wounds := [each for each in tx.blows if each.before.id == who]):
        return 0
    return wounds[-1].by_type.get(of.type, (0, 0))[1] if of.type else wounds[-1].damage.total


def _dispel(tx: Transaction, doer: str, who: str, level: int) -> None:
    """A higher spell takes a check. Effects with one source and one level are of one spell."""
    spells: dict[tuple[str, int], list[Effect]] = {}
    for each in tx[who].effects:
        if each.level is not None and not each.name.startswith(CONCENTRATING):
            spells.setdefault((each.source, each.level), []).append(each)
    ability = ABILITIES[figures_of(sheet_of(tx[doer]))["ability"]]
    for (_, own), held in spells.items():
        if own <= level or passes_aside(tx, tx[doer], ability, 10 + own, f"against {held[0].name}"):
            effects.end_unless_on_view(tx, who, held)


def _summon(tx: Transaction, doer: str, step: ChangeStep, count: int) -> None:
    """They are dead once it ends, which leaves the GM to remove them."""
    assert step.sheet and step.lasting
    caller = tx[doer]
    side = "ally" if caller.pc else caller.stance
    seated = roster.seat(tx, step.sheet, pc=False, copies=count, hidden=caller.hidden, side=side)
    if tx.game.fighting(doer):
        turn_order.join(tx, dict.fromkeys(seated), [seated] if count > 1 else [])
    ends = Trigger("ended", (ChangeStep("kills"),))
    lasting = replace(
        step.lasting,
        effect=replace(step.lasting.effect, triggers=(ends,), quiet=True, public=False),
    )
    for who in seated if lasting.rounds or lasting.seconds or lasting.effect.parent else ():
        effects.inflict(tx, doer, who, lasting)


def _transform(tx: Transaction, doer: str, who: str, step: ChangeStep, temporary: int) -> None:
    form = cast(FifthSheet, step.sheet)
    assert step.lasting
    effects.end_unless_on_view(tx, who, [each for each in tx[who].effects if each.form])
    play_what_is_due(tx)
    if step.change.endswith("wild"):
        form = _with_the_mind_of(form, tx[who])
    has_its_life = not step.amount.dice
    effect = replace(
        step.lasting.effect,
        name=f"in {form.name.lower()} shape",
        form=replace(
            form, traits=tuple(each for each in form.traits if "Legendary" not in each.name)
        ),
        rules=(hit_points.BORROWED_LIFE,) * has_its_life,
        triggers=(Trigger("ended", (ChangeStep("loses temp"),)),),
    )
    effects.inflict(tx, doer, who, replace(step.lasting, effect=effect))
    if has_its_life and tx[who].effects_named(effect.name):
        _set_temporary(tx, who, form.hit_points)
    elif temporary > 0:
        GrantTemporary.grant(tx, [who], temporary)


def _with_the_mind_of(form: FifthSheet, character: Character) -> FifthSheet:
    own = cast(FifthSheet, character.sheet)
    mental = {each: 10 + 2 * own.modifier(each) for each in ABILITIES[3:]}
    kept = replace(
        own,
        **{
            each: getattr(form, each)
            for each in ("name", "hit_points", "armor_class", "size", "speed", "actions")
        },
        scores=form.scores | mental,
        modifiers={},
        traits=own.traits + form.traits,
        resiliences=own.resiliences + form.resiliences,
    )
    return replace(
        kept, skills={it: max(kept.skill(it), form.skill(it)) for it in own.skills | form.skills}
    )


def _set_temporary(tx: Transaction, who: str, points: int) -> None:
    change_health(tx, who, lambda it: Health(it.damage, replace(it.survival, temporary=points)))
