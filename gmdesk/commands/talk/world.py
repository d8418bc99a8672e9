"""The table talk for places and journeys."""

from gmdesk.commands.slots import Slot
from gmdesk.commands.talk import CUE, Part, Talk, maybe
from gmdesk.commands.talk.clock import TIME

_THEY = "party, they, everyone, heroes, pcs, group, back, on, over, off"
_PLACE = Part("place", Slot.PLACE, led_by="to, at, in, for, into")
GO_TALK = (
    Talk("go", ("go, head, arrive, reach, return, enter, visit, walk, ride",), (_PLACE,), _THEY),
)
TRAVEL_TALK = (
    Talk(
        "travel",
        ("travel, journey, march, ride, sail, trek",),
        (TIME, maybe(Part("place", Slot.PLACE, "to {}", "to, toward, towards"))),
        _THEY,
    ),
)

_FINDS = "find, found, discover, uncover, spot, notice"
_CLUE = (
    Part("clue", Slot.NAME, follows=CUE),
    maybe(Part("who", Slot.GROUP, "by {}", precedes=CUE)),
)
FOUND_TALK = (
    Talk("found", (_FINDS, "clue"), _CLUE, "they, about", outranks=True),
    Talk("found", (_FINDS,), _CLUE, "they, about", guess=True),
)
