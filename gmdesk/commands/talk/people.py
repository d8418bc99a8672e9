"""The table talk for sides, absence and XP."""

from gmdesk.base.values import replace
from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import COUNT, GAINS, HEROES, IS, ONE, WHO, Part, Talk
from gmdesk.commands.talk.life import points_talk

ALLY = "ally, friendly, friend, allied, on our side, on the party's side, on their side"
_SIDE = Part(
    "side",
    {
        "ally": ALLY,
        "neutral": "neutral",
        "foe": "foe, enemy, hostile",
    },
    follows="who",
)
_TONIGHT = "player, tonight, today, this week, this session, for, status"
_XP = "xp, exp, experience, experience point"

SIDE_TALK = (
    Talk(
        "side",
        (),
        (WHO, _SIDE),
        f"{IS}, side, faction, team, turn, switch, switch side, change, join, npc, from now on,"
        " on the party,"
        " disposition, allegiance, of the party, to the party, with the party",
    ),
)
AWAY_TALK = (
    Talk(
        "away",
        ("can't make it, couldn't make it, isn't here", "away, absent"),
        (WHO,),
        f"{IS}, {_TONIGHT}",
    ),
    Talk(
        "away",
        (
            "away, absent, afk, isn't here, is not here, not here, can't make it,"
            " couldn't make it, out tonight, missing tonight, sit out",
        ),
        (WHO,),
        f"{IS}, {_TONIGHT}",
    ),
)
BACK_TALK = (
    Talk(
        "back",
        ("back, present, return",),
        (WHO,),
        f"{IS}, {_TONIGHT}, here, again, at the table",
    ),
)
RENAME_TALK = (
    Talk(
        "rename",
        ("rename, is called, is named, name is",),
        (ONE, Part("name", Slot.NAME, led_by="to, as", follows="who")),
        outranks=True,
    ),
)
XP_TALK = (
    *points_talk("xp", _XP),
    Talk("xp", (_XP,), (HEROES, replace(COUNT, written="+{}")), "each, ea"),
    Talk(
        "xp party",
        (_XP, "each, ea, apiece"),
        (replace(COUNT, written="+{}", signs=("", "+")),),
        GAINS,
    ),
)
