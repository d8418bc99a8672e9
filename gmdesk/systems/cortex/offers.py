"""What a player may do from their seat: roll, spend Plot Points, dodge and block."""

from collections.abc import Iterator

from gmdesk.base.values import replace
from gmdesk.commands.offers import Offer, OfferRow, pool_answers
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
    sheet = sheet_of(character)
    rated = (each for each in sheet_view.traits(sheet.assets + sheet.complications) if each.dice)
    return OfferRow("Traits", pool_answers(rated, commands, "+"), several=True)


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
    """Against the latest hit, if it met only their innate defence and they still have their action.

    Whether it can be blocked is on the attacker's sheet, so that is left to the player's wits.
    """
    one = known.character
    attacks = [it for it in known.events(ev.Rolled) if it[0].result.rival == one.id]
    if not (attacks and known.round) or known.actions_spent:
        return
    result, seen = attacks[-1][0].result, attacks[-1][1]
    is_innate = result.strike and result.opposition and not result.standard.name
    if not (is_innate and result.succeeded and seen.is_fresh) or result.group or one.disabled_by:
        return
    able = replace(one, damage=NO_DAMAGE, shown_status=None)  # The hit may have felled them.
    for defence, title in (("dodge", "Dodge"), ("block", "Block, unless it was a shot")):
        attack = AttackStep(FISTS.name, words=AttackWords(defence=defence))
        if isinstance(pool := combat.attack_check(able, able, attack).target, Pool):
            yield Offer(
                "answer",
                f"{title}: {pool.bare_notation} against {result.roll.total}, for your action",
                f"fix {seen.entry} ",
                has_dice=True,
                answers=seen.entry,
                rolls=(RollToMake("against", pool),),
                end=with_a_defence(seen.line, defence),
            )


def with_a_defence(line: str, defence: str) -> str:
    """For `fix`, which hands the dice back by itself: typed faces would not fit the new defence."""
    tokens, end = tokens_of(line)
    words, typed_dice = [], False
    for token in tokens:
        typed_dice = token.word in ("rolled", "total") or (typed_dice and not token.word.isalpha())
        words += [] if typed_dice or token.word == "botch" else [token.raw]
    return " ".join([*words, defence, line[end:]]).rstrip()
