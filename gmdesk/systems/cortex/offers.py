"""What a player may do from their seat: roll, spend Plot Points, dodge and block."""

from collections import Counter
from collections.abc import Iterator

from gmdesk.base.values import replace
from gmdesk.commands.menu import Answer
from gmdesk.commands.offers import Offer, OfferRow, pool_answers, someone
from gmdesk.commands.table import CommandTable
from gmdesk.commands.words import tokens_of
from gmdesk.engine.actions.combat import Combat
from gmdesk.engine.history import events as ev
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.rolls.result import RollToMake
from gmdesk.engine.sheets.damage import NO_DAMAGE
from gmdesk.engine.sheets.steps import AttackStep, AttackWords
from gmdesk.engine.state.character import Character
from gmdesk.systems.cortex import sheet_view
from gmdesk.systems.cortex.combat import FISTS
from gmdesk.systems.cortex.ladder import rating_at
from gmdesk.systems.cortex.plot_points import held
from gmdesk.systems.cortex.pools import sheet_of
from gmdesk.views.players.known import KnownSelf


def plot_die(character: Character) -> tuple[OfferRow, ...]:
    answers = tuple((f"{n} PP: {rating_at(n)}", f" pp {n}") for n in range(1, held(character) + 1))
    return (OfferRow("Plot Die", answers),)


def traits(character: Character, commands: CommandTable) -> OfferRow:
    sheet, answers = sheet_of(character), list[Answer]()
    for sign, each in (("", sheet.assets), ("−", sheet.complications)):
        rated = (replace(it, dice=sign + it.dice) for it in sheet_view.traits(each) if it.dice)
        answers += pool_answers(rated, commands, "+")
    return OfferRow("Traits", tuple(answers), several=True)


def sheet_roll(character: Character, commands: CommandTable) -> tuple[OfferRow, ...]:
    sheet = sheet_of(character)
    attributes = sheet_view.attributes(sheet)
    skills = (each for each in sheet_view.skills(sheet) if each.dice != "d0")
    return (
        OfferRow("Attribute", pool_answers(attributes, commands, " "), required=True),
        OfferRow("Skill or Attribute", pool_answers((*skills, *attributes), commands, "+")),
        traits(character, commands),
    )


def spends(known: KnownSelf) -> Iterator[Offer]:
    """One that could change how things have just gone comes to the player."""
    one, result = known.character, known.latest_roll
    points = range(1, held(one) + 1)
    if result and (roll := known.own_roll) and not roll.botch:
        short = known.short_by
        answers = tuple(
            (f"{n} PP: {roll.total + n}{', enough' if n == short else ''}", f" {n}") for n in points
        )
        needs = f" (you need {roll.total + short})" if short else ""
        enough = answers[short - 1][0] if short in points else ""
        rows = (OfferRow(f"Plot Points{needs}", answers, required=True, usual=enough),)
        title = f"Boost your {roll.total}" + f": {short} PP is enough" * bool(enough)
        is_due = enough and known.is_fresh(result.entry)
        yield Offer("answer" if is_due else "spend", title, "boost {}", rows, amends=result.entry)
    if one.blow and one.blow.damage:
        answers = tuple((f"{n} PP: {rating_at(n)}", f" {n}") for n in points)
        yield Offer(
            "answer" if known.is_fresh(one.blow.entry) else "spend",
            f"Soak {one.blow.damage.total} damage",
            "soak {}",
            (OfferRow("Plot Points", answers, required=True),),
            has_dice=True,
            blow=one.blow.entry,
            button="Spend",
        )


def defences(combat: Combat, known: KnownSelf) -> Iterator[Offer]:
    """Against each hit that met only their innate defence, if they still have their action.

    Whether it can be blocked is on the attacker's sheet, so that is left to the player's wits.
    """
    one, names = known.character, {each.id: each.name for each in known.on_view}
    if not known.round or known.actions_spent or one.disabled_by:
        return
    able = replace(one, damage=NO_DAMAGE, shown_status=None)  # The hit may have felled them.
    counts = Counter[int]()
    for event, seen in known.events(ev.Rolled):
        result, strike = event.result, event.result.strike
        if not strike or result.rival != one.id:
            continue
        counts[seen.entry] += 1
        is_innate = result.opposition and not result.standard.name
        if not (is_innate and result.succeeded and seen.is_fresh):
            continue
        blow = f"{names.get(result.who, 'someone')}’s {result.roll.total}"
        for defence, title in (("dodge", "Dodge {}"), ("block", "Block {}, unless a shot")):
            attack = AttackStep(FISTS.name, words=AttackWords(defence=defence))
            alone = combat.defences[defence].by_one, f"{someone(one.id)} {counts[seen.entry]}"
            if isinstance(pool := combat.attack_check(able, able, attack).target, Pool):
                yield Offer(
                    "answer",
                    f"{title.format(blow)}: {pool.bare_notation}, for your action",
                    f"fix {seen.entry} ",
                    has_dice=True,
                    answers=seen.entry,
                    rolls=(RollToMake(f"against{strike.dice_key}", pool),),
                    end=with_a_defence(seen.line, *(alone if result.group else [defence])),
                )


def with_a_defence(line: str, defence: str, defender: str = "") -> str:
    """For `fix`, which hands the dice back by itself: typed faces would not fit the new defence."""
    tokens, end = tokens_of(line)
    words, typed_dice = [], False
    for token in tokens:
        typed_dice = token.word in ("rolled", "total") or (typed_dice and not token.word.isalpha())
        words += [] if typed_dice or token.word == "botch" else [token.raw]
    words += [defence] * (defence not in words)
    words.insert(words.index(defence) + 1, defender)
    return " ".join(filter(None, [*words, line[end:]]))
