"""Buying, selling, paying, sharing out and looting."""

import re

from gmdesk.base.errors import Refusal, Suggestion
from gmdesk.base.text import listed, shortened
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, ask_text
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import require_plain_thing, without_aside
from gmdesk.commands.phrases.things import (
    COUNT_OF_THINGS,
    holder_ids,
    pile_meant,
    require_a_name,
    take_count_and_name,
    take_holders,
)
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import money as talk
from gmdesk.commands.words import Run, Token, Words
from gmdesk.engine.moves.things import Give, GiveSeveral
from gmdesk.engine.moves.trade import Body, Loot, Trade, Trades, loose_weapons, purse_of
from gmdesk.engine.sheets.things import STASH, Pile

_SUM = re.compile(
    r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9}) ?([^\W\d][^\d,]*?)(?:,? and |, ?| (?=[0-9])|$)"
)
_THE_FALLEN = [[each] for each in ("bodies", "body", "corpses", "dead", "fallen")]


def _take_price(words: Words, run: Run | None, times: int = 1) -> dict[str, int]:
    """`8 silver`, `8sp` or `1 gold 5 silver`. With `each` it is for one of so many."""
    if run is None:
        raise words.head.missing("the price, after “for”")
    times = times if run.take_last("each") or run.take_last("apiece") else 1
    typed, coinage = run.name("a price, such as 8 silver"), words.game.coinage
    price, text = dict[str, int](), re.sub(r"^an? ", "1 ", typed.text.lower())
    for number, name in _SUM.findall(text):
        if not (coin := coinage.named(name)):
            names = listed((each.name for each in coinage.coins), "or")
            raise Refusal(f"“{shortened(name)}” is no coin. Those are {names}.", typed.at)
        price[coin.name] = price.get(coin.name, 0) + times * int(number.replace(",", ""))
    if _SUM.sub("", text) or not any(price.values()):
        example = " ".join(
            f"{n} {it.name}"
            for n, it in zip((1, 5), (it for it in coinage.coins if it.in_change), strict=False)
        )
        raise Refusal(f"A price is whole numbers of coins: {example}", typed.at)
    return {name: count for name, count in price.items() if count}


def _take_other(words: Words, keyword: str) -> str:
    if (run := words.clause(keyword)) is None:
        return ""
    return STASH if run.take_word(STASH) else who.take_one(run, words.game).id


@Command(
    "Things",
    "buy WHO [N] THING for PRICE [each] [from WHO] [: NOTE]",
    ("give mira 2 gold", "buy mira leather coat for 8 silver", "buy mira 5 torches for 1cp each"),
    takes=(Slot.HOLDER, Slot.THING),
    clauses={"for": (Slot.COIN,), "from": (Slot.HOLDER,)},
    takes_a_remark=True,
    menu=(
        MenuEntry(
            183,
            "Buy a thing",
            "buy {}",
            (ask_text("Buy", "Such as: rope for 8 silver"),),
            lambda game, one: one.pc,
        ),
    ),
    talk=talk.BUY_TALK,
)
def buy(words: Words, host: Host) -> Plan:
    """Pay for a thing, with change. Each of a group buys their own. A seller gets the money, and
    parts with the thing if they have it."""
    holders = take_holders(words, words.head, STASH)
    count, typed = take_count_and_name(words.head, "a thing")
    if count is None:
        raise words.head.missing("a number")
    require_a_name(words, typed)
    require_plain_thing(words, typed.text)
    price, note = (
        _take_price(words, words.clause("for"), count),
        words.remark.text if words.remark else "",
    )
    return Change(
        Trade(
            holder_ids(holders), "buys", price, typed.text, count, _take_other(words, "from"), note
        )
    )


@Command(
    "Things",
    "sell WHO [N | all] THING for PRICE [each] [to WHO]",
    ("give mira 3 pelts", "sell mira all pelts for 4 silver each"),
    takes=(Slot.HOLDER, Slot.THING),
    clauses={"for": (Slot.COIN,), "to": (Slot.HOLDER,)},
    talk=talk.SELL_TALK,
)
def sell(words: Words, host: Host) -> Plan:
    """Part with a thing for money."""
    holders = take_holders(words, words.head, STASH)
    count, typed = take_count_and_name(words.head, "a thing")
    pile = pile_meant(words, holders[0], typed)
    if count is None and holders[1:]:
        raise Refusal("“all” is for one character, or for the stash.")
    price, other = (
        _take_price(words, words.clause("for"), count or pile.count),
        _take_other(words, "to"),
    )
    if holders[0] and not holders[0].pc and without_aside(pile.name) != pile.name:
        raise Refusal(
            f"The players would read all of “{pile.name}”. Hand it over with give, and then pay."
        )
    return Change(Trade(holder_ids(holders), "sells", price, pile.name, count or pile.count, other))


@Command(
    "Things",
    "pay WHO PRICE [to WHO [each]]",
    ("give mira 2 gold", "pay mira 3 silver", "pay mira 4 silver to bram"),
    takes=(Slot.HOLDER, Slot.COIN),
    clauses={"to": (Slot.HOLDER,)},
    talk=talk.PAY_TALK,
)
def pay(words: Words, host: Host) -> Plan:
    """Have someone pay, with change. The first name is the payer's, and each of a group pays that
    much."""
    payers, price = (
        holder_ids(take_holders(words, words.head, STASH)),
        _take_price(words, words.head),
    )
    if (run := words.clause("to")) is not None and run.tokens and who.is_group(run.tokens[0]):
        if len(payers) > 1:
            raise Refusal("One pays several, or several pay one.", run.tokens[0].at)
        return _pay_a_group(words, payers[0], price, run)
    other = (
        "" if run is None else STASH if run.take_word(STASH) else who.take_one(run, words.game).id
    )
    return Change(Trade(payers, "pays", price, other=other))


def _pay_a_group(words: Words, payer: str, price: dict[str, int], run: Run) -> Plan:
    """`to party` may mean each of them or their stash, so the line has to say."""
    at, line = run.tokens[0].at, words.line.partition(" #")[0].rstrip()
    if not (run.take_last("each") or re.search(r"(?i)\s(?:each|apiece)\s", line)):
        raise Refusal(
            "Is that for each of them, or for all?",
            at,
            [
                Suggestion("For each:", f"{line} each"),
                Suggestion("To share out:", "split money")
                if payer == STASH
                else Suggestion("Into the stash:", f"{line[:at]}stash"),
            ],
        )
    takers = [
        each.id for each in who.take_living(words, run, 0, who.take_everyone) if each.id != payer
    ]
    if not takers:
        raise Refusal("Nobody can trade with themselves.")
    return Change(Trades(tuple(Trade((payer,), "pays", price, other=each) for each in takers)))


@Command(
    "Things",
    "split THING|money [from WHO] [among WHO]",
    ("give stash 7 gold", "split gold"),
    takes=(Slot.COIN,),
    clauses={"from": (Slot.HOLDER,), "among": (Slot.GROUP,)},
    menu=(MenuEntry(185, "Split the stash’s money", "split money", when=lambda game: game.party),),
    talk=talk.SPLIT_TALK,
)
def split(words: Words, host: Host) -> Plan:
    """Share out a pile of the stash's, or all its `money`, evenly among the party. What is left
    over stays."""
    game, source, among = words.game, _take_other(words, "from") or STASH, words.clause("among")
    giver = game.characters.get(source)
    sharers = who.take_living(
        words, among or words.head.of([Token("party", 0)]), 0, who.take_everyone
    )
    count, typed = (
        take_count_and_name(words.head, "a thing, or money")
        if words.head.tokens[1:]
        else (None, words.head.name("a thing, or money"))
    )
    if typed.text.lower() in ("money", "coins"):
        piles = [
            Pile(*each, is_money=True) for each in purse_of(game, words.campaign, giver).items()
        ]
    else:
        pile = pile_meant(words, giver, typed)
        is_counted = count and COUNT_OF_THINGS.match(words.text)
        if is_counted and count and count > pile.count:
            raise Refusal(f"There are only {pile.numbered}.", typed.at)
        piles = [replace(pile, count=count or 0) if is_counted else pile]
    if giver and not giver.pc:
        raise Refusal(f"Take it from {giver.name} first, with loot or give.")
    takers = tuple(each.id for each in sharers if each.id != source)
    gifts = tuple(
        Give(takers, it.name, it.count // len(sharers), source)
        for it in piles
        if it.count >= len(sharers)
    )
    if not (gifts and takers):
        held = listed(each.numbered for each in piles) or "no money"
        raise Refusal(f"There is too little for {len(sharers)} to share: {held}.")
    left = listed(
        replace(it, count=it.count % len(sharers)).numbered
        for it in piles
        if it.count % len(sharers)
    )
    return Change(GiveSeveral(gifts), remark=f"Left over: {left}." if left else "")


@Command(
    "Things",
    "loot WHO… [to WHO]",
    ("give warden 7 silver", "hurt warden 99", "loot warden"),
    takes=(Slot.GROUP,),
    clauses={"to": (Slot.HOLDER,)},
    menu=(
        MenuEntry(181, "Loot", "loot {}", who=lambda game, one: not one.pc and one.status != "ok"),
    ),
    talk=talk.LOOT_TALK,
)
def loot(words: Words, host: Host) -> Plan:
    """Move all that someone carries to the stash, weapons too. Whoever is then given a weapon can
    `wield` it. An aside in a thing's name stays yours, on its page."""
    game, bodies = words.game, []
    if [each.word for each in words.head.tokens if each.word != "the"] in _THE_FALLEN:
        words.head.tokens.clear()
        named = [each for each in game.npcs if each.status != "ok" and not each.with_the_party]
        if not named:
            raise Refusal("No foe is down.")
    else:
        named = who.take_everyone(words.head, game)
    taker = _take_other(words, "to") or STASH
    # A group's name takes in an ambush that has not been sprung.
    for one in [each for each in named if not each.hidden] or named:
        gifts = []
        for pile in words.campaign.things(one):
            plain = pile.name if one.pc else without_aside(pile.name)
            note = pile.name * (plain != pile.name)
            gifts.append(Give((taker,), pile.name, pile.count, one.id, plain, note=note))
        if gifts or loose_weapons(game, one):
            bodies.append(Body(one.id, tuple(gifts)))
    if not bodies:
        raise Refusal(f"There is nothing to take from {listed(each.name for each in named)}.")
    return Change(Loot(tuple(bodies), taker))
