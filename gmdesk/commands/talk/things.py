"""The table talk for things and money."""

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import COUNT, CUE, GAINS, LOSES, REASON, Part, Talk, maybe

_FINDS = "find, loot, pick up, pocket, collect"
_PUTS = "put, stow, store, deposit, go into, go in, go to"
_HANDS = (
    "give, gives, giving, hand, hands, handing, puts, stows, deposits, pass, transfer,"
    " xfer, move, mv, send, toss, lend, slip, trade, put, stow,"
    " deposit"
)
_CARRIED = "coin, money, wallet, currency, item, inv, inventory, purse, ammo, gear, each, ea"
_TAKER = Part(
    "who", Slot.HOLDER, led_by="to, in, into, t, target, who, player, pc, character, char, c"
)
_GIVER = Part("giver", Slot.HOLDER, "from {}", "from, out of, off", marked=True, signs=("", "'s"))
_HOW_MANY = replace(COUNT, signs=("", "a"), trailed_by="x, more")
_THING = Part("thing", Slot.THING)
_NEW_THING = Part("thing", Slot.NAME)
_HOLDER = replace(_GIVER, name="who", written="{}", marked=False, several=True)

GIVE_TALK = (
    Talk(
        "give",
        ("give",),
        (replace(_TAKER, follows="giver"), maybe(_HOW_MANY), _THING, replace(_GIVER, marked=False)),
        guess=True,
    ),
    Talk(
        "give",
        (f"{GAINS}, {_FINDS}, {_PUTS}",),
        (_TAKER, maybe(_HOW_MANY), _THING, maybe(_GIVER), REASON),
        _CARRIED,
    ),
    Talk(
        "give",
        ("give, hand",),
        (
            _TAKER,
            maybe(_HOW_MANY),
            _THING,
            replace(_GIVER, marked=False, signs=("'s",), follows="who"),
        ),
    ),
    Talk(
        "give",
        (f"give, hand, receive, loot, pick up, pocket, add, award, {_PUTS}",),
        (_TAKER, maybe(_HOW_MANY), _NEW_THING),
        _CARRIED,
        outranks=True,
    ),
    Talk(
        "give",
        (f"get, gain, {_FINDS}",),
        (_TAKER, _HOW_MANY, _NEW_THING),
        _CARRIED,
        guess=True,
    ),
    Talk("give", (), (_TAKER, replace(_HOW_MANY, signs=("+",)), _THING), f"{_CARRIED}, add, give"),
    Talk(
        "give",
        (),
        (_TAKER, replace(_HOW_MANY, signs=("+",)), replace(_NEW_THING, follows="count")),
        _CARRIED,
    ),
    Talk("give", (), (_TAKER, replace(_NEW_THING, signs=("+",)))),
    Talk(
        "give",
        ("transfer, xfer, trade, mv, move",),
        (
            replace(_TAKER, follows="giver"),
            maybe(_HOW_MANY),
            _THING,
            replace(_GIVER, marked=False),
        ),
        _CARRIED,
    ),
    Talk(
        "give",
        ("stash", "take, withdraw"),
        (
            replace(_TAKER, takes=Slot.GROUP),
            maybe(_HOW_MANY),
            replace(_THING, written="{} from stash"),
        ),
        _CARRIED,
    ),
    Talk(
        "give",
        (_HANDS,),
        (
            replace(_TAKER, follows=CUE),
            maybe(_HOW_MANY),
            _THING,
            replace(_GIVER, marked=False, precedes=CUE),
        ),
        f"over, {_CARRIED}",
    ),
    Talk(
        "give",
        (),
        (
            replace(_TAKER, led_by="to, into", marked=True),
            maybe(_HOW_MANY),
            _THING,
            replace(_GIVER, marked=False),
        ),
        f"{_HANDS}, {_CARRIED}",
    ),
    Talk(
        "give",
        ("take, grab",),
        (
            replace(_TAKER, takes=Slot.GROUP, precedes=CUE),
            maybe(_HOW_MANY),
            replace(_THING, written="{} from stash"),
        ),
        guess=True,
    ),
    Talk(
        "give",
        ("take, grab, draw, pull, steal, borrow",),
        (replace(_TAKER, precedes=CUE), maybe(_HOW_MANY), _THING, _GIVER),
        _CARRIED,
    ),
)
TAKE_TALK = (
    Talk(
        "take",
        (f"{LOSES}, drop, discard, charge",),
        (replace(_HOLDER, several=False), maybe(_HOW_MANY), _THING, REASON),
        _CARRIED,
    ),
    Talk("take", ("take",), (replace(_HOLDER, follows=CUE), maybe(_HOW_MANY), _THING), _CARRIED),
    Talk("take", (), (_HOLDER, replace(_HOW_MANY, signs=("-",)), _THING), _CARRIED),
)
USE_TALK = tuple(
    Talk(
        "use",
        ("use, use up, consume, expend, burn, drink, quaff, chug, eat, light",),
        (_HOLDER, what, maybe(_HOW_MANY)),
        _CARRIED,
    )
    for what in (_THING, Part("thing", Slot.OWN_COUNTER))
)
