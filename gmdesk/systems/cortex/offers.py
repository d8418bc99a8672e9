"""What a player may do from their seat: roll from their sheet, and spend Plot Points."""

from collections.abc import Iterator

from gmdesk.commands.offers import Offer, OfferRow, pool_answers
from gmdesk.commands.table import CommandTable
from gmdesk.engine.state.character import Character
from gmdesk.systems.cortex import sheet_view
from gmdesk.systems.cortex.ladder import rating_at
from gmdesk.systems.cortex.plot_points import held
from gmdesk.systems.cortex.pools import sheet_of
from gmdesk.views.players.known import KnownSelf


def plot_die(character: Character) -> tuple[OfferRow, ...]:
    answers = tuple((f"{n} PP: {rating_at(n)}", f" pp {n}") for n in range(1, held(character) + 1))
    return (OfferRow("Plot Die", answers),)


def sheet_roll(character: Character, commands: CommandTable) -> tuple[OfferRow, ...]:
    sheet = sheet_of(character)
    attributes = sheet_view.attributes(sheet)
    skills = (each for each in sheet_view.skills(sheet) if each.dice != "d0")
    traits = (each for each in sheet_view.traits(sheet.assets + sheet.complications) if each.dice)
    return (
        OfferRow("Attribute", pool_answers(attributes, commands, " "), required=True),
        OfferRow("Skill or Attribute", pool_answers((*skills, *attributes), commands, "+")),
        OfferRow("Traits", pool_answers(traits, commands, "+"), several=True),
    )


def spends(known: KnownSelf) -> Iterator[Offer]:
    one, result = known.character, known.latest_roll
    points = range(1, held(one) + 1)
    if result and (roll := known.own_roll) and not roll.botch:
        short = known.short_by
        answers = tuple(
            (f"{n} PP: {roll.total + n}{', enough' if n == short else ''}", f" {n}") for n in points
        )
        needs = f" (you need {roll.total + short})" if short else ""
        rows = (OfferRow(f"Plot Points{needs}", answers, required=True),)
        yield Offer("spend", f"Boost your {roll.total}", "boost {}", rows, amends=result.entry)
    if one.blow and one.blow.damage:
        answers = tuple((f"{n} PP: {rating_at(n)}", f" {n}") for n in points)
        rows = (OfferRow("Plot Points", answers, required=True),)
        title = f"Soak {one.blow.damage.total} damage"
        yield Offer("spend", title, "soak {}", rows, has_dice=True, blow=one.blow.entry)
