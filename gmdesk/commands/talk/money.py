"""The table talk for trade and loot."""

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import COUNT, CUE, OBJECT, Part, Talk, maybe

_PAYER = Part("who", Slot.HOLDER, precedes=CUE)
_HOW_MANY = maybe(replace(COUNT, signs=("", "a"), precedes="thing"))
_PRICE = Part(
    "price", Slot.NUMBER, "for {}", "for, at", marked=True, signs=("", "a"), follows="thing"
)
_COIN = Part("coin", Slot.COIN, follows="price")
_EACH = Part("each", {"each": "each, apiece"}, optional=True, follows="coin")


def _other(keyword: str) -> Part:
    return Part("other", Slot.HOLDER, keyword + " {}", keyword, marked=True, optional=True)


BUY_TALK = tuple(
    Talk(
        "buy",
        ("buy, purchase",),
        (_PAYER, _HOW_MANY, Part("thing", slot), _PRICE, _COIN, _EACH, _other("from")),
        outranks=True,
    )
    for slot in (Slot.THING, Slot.NAME)
)
SELL_TALK = (
    Talk(
        "sell",
        ("sell",),
        (_PAYER, _HOW_MANY, Part("thing", Slot.THING), _PRICE, _COIN, _EACH, _other("to")),
    ),
)
PAY_TALK = (
    Talk(
        "pay",
        ("pay",),
        (
            _PAYER,
            Part("price", Slot.NUMBER, signs=("", "a")),
            _COIN,
            replace(_other("to"), marked=False, follows=CUE),
        ),
        "each",
    ),
    Talk(
        "pay",
        ("pay",),
        (
            Part("who", Slot.HOLDER, led_by="from", follows=CUE),
            Part("price", Slot.NUMBER, led_by="amount"),
            _COIN,
            replace(_other("to"), marked=False, optional=False, follows="who"),
        ),
    ),
)
SPLIT_TALK = (
    Talk(
        "split",
        ("split, share, share out, divide, divvy, divvy up",),
        (Part("coin", Slot.COIN),),
        "party, among, between, evenly, up, they",
    ),
    Talk(
        "split money",
        ("split, share out, divide, divvy, divvy up", "money, coin, cash"),
        also="party, among, between, evenly, up, they",
    ),
)
LOOT_TALK = (Talk("loot", ("loot, strip",), (OBJECT,), "party, they, body, corpse"),)
