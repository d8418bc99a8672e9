"""Things changing hands, and own counters."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase, fold
from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.parse import dice_terms
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.money import Coin
from gmdesk.engine.sheets.sheet import OwnCounter
from gmdesk.engine.sheets.things import MAX_IN_A_PILE, STASH, Pile, pile_key
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.records import Subject

MAX_OWN_COUNTERS = 40
MAX_COUNTED = 9_999


class Give(Move, frozen=True):
    """Each of the `takers` gets that many. With no giver the things come from the world."""

    takers: tuple[str, ...]
    thing: str
    count: int
    giver: str = ""
    new_name: str = ""
    """What the takers call it, if the giver's name for it is the GM's."""

    dice: str = ""
    """For a number that is rolled, in place of `count`."""
    note: str = ""
    """The GM's, for the thing's page."""

    def play(self, tx: Transaction) -> None:
        if self.dice:
            count = tx.roll("count", "", Pool(dice_terms(Phrase(self.dice))), f"count {self.thing}")
            if count > 0:
                replace(self, count=count, dice="").play(tx)
            return
        if self.note:
            describe_thing(tx, self.new_name or self.thing, self.note)
        if self.giver and self.takers[1:]:
            # They are counted first, so that a refusal tells what the giver really has.
            _require_enough(tx, self.giver, self.thing, self.count * len(self.takers))
        for taker in self.takers:
            if taker == self.giver:
                raise Refusal("Nobody can give something to themselves.")
            several = False
            if self.giver:
                left = change_things(tx, self.giver, self.thing, -self.count, "taken", taker)
                several = left.was_several
            name = self.new_name or self.thing
            change_things(tx, taker, name, self.count, "given", self.giver, was_several=several)


class GiveSeveral(Move, frozen=True):
    gifts: tuple[Give, ...]

    def play(self, tx: Transaction) -> None:
        for gift in self.gifts:
            gift.play(tx)


class Take(Move, frozen=True):
    holders: tuple[str, ...]
    thing: str
    count: int
    used: bool = False

    def play(self, tx: Transaction) -> None:
        for holder in self.holders:
            change_things(tx, holder, self.thing, -self.count, "used" if self.used else "taken")


def describe_thing(tx: Transaction, name: str, text: str = "", figures: str = "") -> None:
    """Adds to what its page says."""
    item = tx.campaign.subject("item", name) or Subject("item", name, since=tx.number)
    texts = dict.fromkeys(filter(None, (*item.text.split("\n"), text)))
    tx.emit(
        ev.SubjectChanged(
            replace(item, text="\n".join(texts), figures=figures or item.figures), "noted"
        )
    )


def piles_of_coin(campaign: Campaign, holder: Character | None, coin: Coin) -> list[Pile]:
    """A sheet, or an older save, may have one coin under several of its names."""
    return [pile for name in coin.spellings if (pile := campaign.pile(holder, name))]


def _as_one_pile(tx: Transaction, holder: str, thing: str) -> str:
    """The name under which they hold a thing. Any other piles of the same coin join that one."""
    if not (coin := tx.game.coinage.named(thing)):
        return thing
    piles = piles_of_coin(tx.campaign, None if holder == STASH else tx[holder], coin)
    for other in piles[1:]:
        piles[0] = replace(piles[0], count=piles[0].count + other.count)
        tx.emit(ev.ThingsChanged(holder, replace(other, count=0), -other.count, "sheet"))
        tx.emit(ev.ThingsChanged(holder, piles[0], other.count, "sheet"))
    return piles[0].name if piles and piles[0].key != pile_key(thing) else thing


def _require_enough(tx: Transaction, holder: str, thing: str, count: int) -> Pile:
    character = None if holder == STASH else tx[holder]
    pile = tx.campaign.pile(character, _as_one_pile(tx, holder, thing)) or Pile(thing, 0)
    if pile.count < count:
        held = pile.numbered if pile.count else f"no {thing}"
        raise Refusal(
            f"{character.name if character else 'The stash'} has {held}, and this takes {count:,}."
        )
    return pile


def change_things(
    tx: Transaction,
    holder: str,
    thing: str,
    by: int,
    reason: ev.ThingsReason,
    other: str = "",
    *,
    was_several: bool = False,
) -> Pile:
    """Gives the pile as it is left."""
    thing = _as_one_pile(tx, holder, thing)
    pile = _require_enough(tx, holder, thing, -by)
    if pile.count + by > MAX_IN_A_PILE:
        raise Refusal(f"A pile holds at most {MAX_IN_A_PILE:,}.")
    # A name that was typed for one thing gives way to the name for several.
    name = thing if by > 1 or (by > 0 and len(thing) > len(pile.name)) else pile.name
    several = pile.was_several or max(pile.count, pile.count + by) > 1 or was_several
    left = Pile(name, pile.count + by, several, is_money=bool(tx.game.coinage.named(name)))
    tx.emit(ev.ThingsChanged(holder, left, by, reason, other))
    return left


class SetOwnCounter(Move, frozen=True):
    holders: tuple[str, ...]
    """Empty stands for the table."""
    counter: OwnCounter
    private: bool | None = None
    """None leaves a counter that they have as public or as private as it is."""

    def play(self, tx: Transaction) -> None:
        for holder in self.holders:
            old, new = own_counter(tx, holder, self.counter.name), self.counter
            if old and not new.per:
                new = replace(old, held=new.held)
            elif old:
                new = replace(new, name=old.name, rerolls=old.rerolls, private=old.private)
            elif len((tx[holder] if holder else tx.game).own_counters) >= MAX_OWN_COUNTERS:
                raise Refusal(f"Nobody has more than {MAX_OWN_COUNTERS} counters.")
            if self.private is not None:
                new = replace(new, private=self.private)
            tx.emit(ev.OwnCounterChanged(holder, new, shown=self.private is False))


class ShowOwnCounter(Move, frozen=True):
    """Puts a counter on its holder's phone, or takes it off."""

    holders: tuple[str, ...]
    name: str
    private: bool = False

    def play(self, tx: Transaction) -> None:
        for holder in self.holders:
            counter = replace(_required_counter(tx, holder, self.name), private=self.private)
            tx.emit(ev.OwnCounterChanged(holder, counter, shown=not self.private))


class ChangeOwnCounter(Move, frozen=True):
    holders: tuple[str, ...]
    name: str
    by: int
    """0 is for `counter … drop`, which takes the counter away."""

    def play(self, tx: Transaction) -> None:
        for holder in self.holders:
            if self.by:
                change_own_counter(tx, holder, self.name, self.by)
            else:
                counter = _required_counter(tx, holder, self.name)
                tx.emit(ev.OwnCounterChanged(holder, counter, dropped=True))


def own_counter(tx: Transaction, holder: str, name: str) -> OwnCounter | None:
    held = (tx[holder] if holder else tx.game).own_counters
    return next((each for each in held if fold(each.name) == fold(name)), None)


def refill(tx: Transaction, holder: str, counter: OwnCounter) -> None:
    full = replace(counter, held=counter.full)
    tx.emit(ev.OwnCounterChanged(holder, full, counter.full - counter.held, refilled=True))


def _required_counter(tx: Transaction, holder: str, name: str) -> OwnCounter:
    if (counter := own_counter(tx, holder, name)) is None:
        raise Refusal(f"{tx[holder].name if holder else 'The table'} has no counter called {name}.")
    return counter


def change_own_counter(tx: Transaction, holder: str, name: str, by: int) -> None:
    whose = tx[holder].name if holder else "The table"
    counter = _required_counter(tx, holder, name)
    if counter.held + by < 0:
        back = f" It comes back with the next {counter.per}." if counter.per else ""
        back = f" It has yet to {tx.game.rules.say('come back')}." if counter.returns_on else back
        tx.refuse_unless_forced(
            f"{whose} has {counter.held} {counter.name}, and this takes {-by}.{back}"
        )
    held = min(max(counter.held + by, 0), MAX_COUNTED)
    tx.emit(ev.OwnCounterChanged(holder, replace(counter, held=held), by))
