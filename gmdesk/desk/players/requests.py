"""What a phone may send, and what it is told. Every part has a bound, and none is a command."""

from typing import Annotated

import msgspec
from msgspec import Meta

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value
from gmdesk.commands.plan import Reply

_Key = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
_Face = Annotated[int, Meta(ge=-1, le=1_000)]
_Total = Annotated[int, Meta(ge=-999, le=9_999)]


class _Request(Value, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: _Key
    """Made by the phone. A request that comes again with the same one counts once."""
    options: Annotated[tuple[_Key, ...], Meta(max_length=100)] = ()
    """The keys of those that were chosen."""
    faces: Annotated[tuple[_Face, ...], Meta(max_length=60)] = ()
    """What real dice showed, in the order written. A Fudge die shows -1, 0 or 1."""
    total: _Total | None = None
    """In place of faces. With neither, the desk rolls."""
    which_dice: bool = False
    """It only asks what they would throw, and plays nothing."""


class AnswerRequest(_Request, frozen=True, kw_only=True, tag="answer"):
    ask: _Key


class OfferRequest(_Request, frozen=True, kw_only=True, tag="offer"):
    offer: _Key


Request = AnswerRequest | OfferRequest


class RequestReply(Value, frozen=True):
    ok: bool
    message: str
    """Safe for the player."""
    reply: Reply | None = None
    """For the GM, if there is anything to show them."""
    dice: tuple[str, ...] = ()
    """Each that they would throw, such as `d20`, for a request that asked."""


class Declined(Exception):
    """Its message is for the player, so it is never one that was made from the true game."""


def decode_request(body: bytes) -> Request:
    """Its refusal is safe for the player."""
    try:
        request: Request = msgspec.json.decode(body, type=Request)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise Refusal("The desk could not read that. Check the numbers.") from error
    return request
