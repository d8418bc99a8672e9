"""What a player is offered in every game, which is made from their sheet and their things."""

from collections.abc import Iterator, Sequence

from gmdesk.base.values import replace
from gmdesk.commands.offers import Aim, Offer, OfferRow, people_row, someone, target_rows
from gmdesk.commands.table import CommandTable
from gmdesk.engine.actions.combat import Combat
from gmdesk.engine.actions.plan import why_unpaid
from gmdesk.engine.history import events as ev
from gmdesk.engine.sheets.things import STASH, Pile
from gmdesk.views.players.known import KnownSelf

_COUNTS = (1, 2, 3, 4, 5, 10, 20, 50, 100)


def attack_offer(
    combat: Combat, commands: CommandTable, known: KnownSelf, weapons: Sequence[str]
) -> Offer:
    one, aims = known.character, dict[str, Aim]()
    for name in weapons:
        action = combat.action(one, name)
        if any(part.has_odds for part in action.parts) and not why_unpaid(one, action):
            aims[name] = "foe" if action.strikes and not action.routine else "foes"
    answers = tuple((name, f" with {commands.quoted(name)}") for name in aims)
    usual = in_hand if (in_hand := combat.weapon(one)) in aims else next(iter(aims), "")
    targets = [replace(row, opens_the_line=True) for row in target_rows(known, aims)]
    has_a_target = any(row.answers for row in targets)
    rows = OfferRow("With", answers * has_a_target, required=True, usual=usual), *targets
    return Offer("action", "Attack", "attack {}", rows, has_dice=True)


def damage_offers(known: KnownSelf) -> Iterator[Offer]:
    """For each attack of theirs that has hit, and waits for their dice."""
    rolled = [it for it in known.events(ev.Rolled) if it[0].result.who == known.character.id]
    amended = {it.result.key: it.result for it, _ in known.events(ev.Amended)}
    for entry, line in {seen.entry: seen.line for _, seen in rolled}.items():
        results = (amended.get(it.result.key, it.result) for it, _ in rolled)
        strikes = (each.strike for each in results if each.entry == entry)
        if rolls := tuple(each.awaited for each in strikes if each and each.awaited):
            dice = ", ".join(each.pool.bare_notation for each in rolls)
            yield Offer(
                "answer",
                f"Roll the damage: {dice}",
                f"fix {entry} ",
                has_dice=True,
                answers=entry,
                rolls=rolls,
                end=line,
                is_open=True,
                holds_the_turn=True,
            )


def thing_offers(commands: CommandTable, known: KnownSelf, *, is_able: bool) -> Iterator[Offer]:
    me, piles = known.character.id, {str(each): each for each in known.things}
    answers = tuple((label, f" {commands.quoted(each.name)}") for label, each in piles.items())
    things = OfferRow("Thing", answers, required=True)
    others = [it for it in known.on_view if it.side in ("party", "ally") and it.id != me]
    takers = people_row("To", others).answers
    to = OfferRow("To", (*takers, ("The stash", f" {STASH}")), required=True, opens_the_line=True)
    rows = things, *_count_rows(piles), to
    yield Offer(
        "thing",
        "Hand something over",
        "give",
        rows,
        end=f" from {someone(me)}",
        button="Hand it over",
    )
    if is_able:
        usable = tuple(each for each in answers if not piles[each[0]].is_money)
        yield Offer(
            "thing", "Use something", "use {}", (replace(things, answers=usable),), button="Use it"
        )


def _count_rows(piles: dict[str, Pile]) -> Iterator[OfferRow]:
    for count in sorted({each.count for each in piles.values()} - {1}):
        numbers = (*(each for each in _COUNTS if each < count), count)
        labels = frozenset(label for label, each in piles.items() if each.count == count)
        answers = tuple((f"{each:,}", f" {each}") for each in numbers)
        yield OfferRow("How many", answers, required=True, usual="1", only_with=labels)
