"""Buying, selling, paying and looting."""

import itertools
from typing import Literal

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.sheets import change_sheet
from gmdesk.engine.moves.things import Give, change_things, describe_thing, piles_of_coin
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.sheets.things import STASH, Pile, pile_key, plural
from gmdesk.engine.state.character import Character, family
from gmdesk.engine.state.game import Game


def purse_of(game: Game, campaign: Campaign, holder: Character | None) -> dict[str, int]:
    """By the name of each coin. None stands for the stash."""
    piles = {it.name: piles_of_coin(campaign, holder, it) for it in game.coinage.coins}
    return {name: sum(each.count for each in own) for name, own in piles.items() if own}


class Trade(Move, frozen=True):
    """Each of the `holders` makes it. With no `other`, the world is the other party."""

    holders: tuple[str, ...]
    verb: Literal["buys", "sells", "pays"]
    price: dict[str, int]
    thing: str = ""
    count: int = 1
    other: str = ""
    note: str = ""

    def play(self, tx: Transaction) -> None:
        if self.other in self.holders:
            raise Refusal("Nobody can trade with themselves.")
        if self.note:
            describe_thing(tx, self.thing, self.note)
        for holder in self.holders:
            buyer, seller = (self.other, holder) if self.verb == "sells" else (holder, self.other)
            if buyer:
                self._pay(tx, buyer)
            for name, count in self.price.items() if seller else ():
                change_things(tx, seller, name, count, "traded")
            pile = self._hand_over(tx, seller, buyer, holder) if self.thing else None
            coinage = tx.game.coinage
            left = coinage.text(purse_of(tx.game, tx.campaign, _holder(tx, holder)))
            tx.emit(ev.Traded(holder, self.verb, pile, coinage.text(self.price), left, self.other))

    def _pay(self, tx: Transaction, who: str) -> None:
        coinage, character = tx.game.coinage, _holder(tx, who)
        purse = purse_of(tx.game, tx.campaign, character)
        if coinage.worth(purse) >= coinage.worth(self.price):
            changes = coinage.paying(purse, self.price)
        elif character and not character.pc:
            # An NPC's money need not be written down, but what is goes first.
            changes = {name: -count for name, count in purse.items()}
            if purse:
                tx.warnings.append(
                    f"That takes all of {character.name}’s {coinage.text(purse)},"
                    " and more that was not written down."
                )
        else:
            raise Refusal(
                f"{character.name if character else 'The stash'} has"
                f" {coinage.text(purse) or 'no money'}, and this takes {coinage.text(self.price)}."
            )
        for name, count in changes.items():
            change_things(tx, who, name, count, "traded")

    def _hand_over(self, tx: Transaction, seller: str, buyer: str, holder: str) -> Pile:
        stock = tx.campaign.pile(_holder(tx, seller), self.thing) if seller else None
        several = self.count > 1 or bool(stock and stock.was_several)
        if stock or seller in (holder, STASH) or (seller and tx[seller].pc):
            change_things(tx, seller, self.thing, -self.count, "traded")
        if buyer:
            change_things(tx, buyer, self.thing, self.count, "traded", was_several=several)
        return Pile(self.thing, self.count, several)


class Trades(Move, frozen=True):
    trades: tuple[Trade, ...]

    def play(self, tx: Transaction) -> None:
        for trade in self.trades:
            trade.play(tx)


def _holder(tx: Transaction, who: str) -> Character | None:
    return None if who == STASH else tx[who]


class Body(Value, frozen=True):
    who: str
    gifts: tuple[Give, ...]
    """What they carry."""


class Loot(Move, frozen=True):
    bodies: tuple[Body, ...]
    taker: str = STASH

    def play(self, tx: Transaction) -> None:
        for body in self.bodies:
            character = tx[body.who]
            if character.status == "ok" and not character.helpless:
                tx.warnings.append(f"{character.name} is still up.")
            weapons = loose_weapons(tx.game, character)
            listed_too = {pile_key(each.thing) for each in body.gifts}
            for gift in body.gifts:
                gift.play(tx)
            if weapons:
                tx.emit(ev.WeaponsLoosened(body.who, tuple(weapons)))
            for name, figures in weapons.items():
                if pile_key(name) not in listed_too:
                    name = _own_name(tx, character, name, figures)
                    several = tx.campaign.pile(_holder(tx, self.taker), name)
                    change_things(
                        tx, self.taker, plural(name) if several else name, 1, "given", body.who
                    )
                describe_thing(tx, name, figures=figures)


def loose_weapons(game: Game, character: Character) -> dict[str, str]:
    """Those on their sheet that are not yet things, with their figures."""
    carried = game.rules.carried_weapons(character.sheet).items()
    return {name: figures for name, figures in carried if name not in character.loose_weapons}


def _own_name(tx: Transaction, character: Character, name: str, figures: str) -> str:
    """A weapon that is unlike an earlier one of its name must not share that one's pile."""
    plain = name.partition(" (")[0]
    whose = family(character.known_as or "another").lower()
    for each in itertools.chain(
        (plain, f"{whose}’s {plain}"), (f"{plain} no. {n}" for n in itertools.count(2))
    ):
        if not (item := tx.campaign.subject("item", each)) or item.figures in ("", figures):
            break
    return each


def weapon_figures(game: Game, campaign: Campaign, thing: str) -> str:
    """Empty if it is no weapon."""
    item = campaign.subject("item", thing)
    return (item and item.figures) or game.rules.usual_weapon(thing)


class TakeUp(Move, frozen=True):
    """Someone wields a thing that has a weapon's figures."""

    who: str
    weapon: str
    figures: str = ""
    """Those of its card, if the library has one."""

    def play(self, tx: Transaction) -> None:
        character, rules = tx[self.who], tx.game.rules
        figures = self.figures or weapon_figures(tx.game, tx.campaign, self.weapon)
        if not (figures and tx.campaign.pile(character, self.weapon)):
            raise Refusal(f"{character.name} would have no {self.weapon}.")
        stats = rules.weapon_stats(character.sheet, self.weapon, figures)
        change_sheet(tx, self.who, rules.sheet_format().amend(character.sheet, stats)[0])
        name = rules.weapon(tx[self.who], self.weapon)
        tx.emit(ev.WeaponsLoosened(self.who, (name,)))
        tx.emit(ev.Wielded(self.who, name))
