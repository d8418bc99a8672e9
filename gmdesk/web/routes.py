"""What a link may read and ask."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from gmdesk.base.errors import Refusal
from gmdesk.desk.players.links import Link
from gmdesk.desk.players.requests import Request, decode_request
from gmdesk.desk.players.seats import Seats
from gmdesk.desk.players.sharing import Sharing
from gmdesk.views.players.seat import TV, SeatView
from gmdesk.web import limits, pages
from gmdesk.web.feeds import Feeds, is_theirs
from gmdesk.web.guards import not_found, refusal, too_many

_CHUNK_BYTES = 65_536


class _EventStream(Response):
    """It counts as open for exactly as long as it is being sent."""

    def __init__(self, stream: AbstractContextManager[AsyncIterator[bytes]]) -> None:
        self._stream = stream

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._stream as events:
            await StreamingResponse(events, media_type="text/event-stream")(scope, receive, send)


class Routes:
    """Each is async, since Starlette would run any other in a thread that `Seats` is not for."""

    def __init__(self, sharing: Sharing, feeds: Feeds) -> None:
        self._sharing, self._feeds = sharing, feeds

    def app(self) -> Starlette:
        app = Starlette(
            routes=[
                Route("/", self._page),
                Route("/events", self._events),
                Route("/request", self._request, methods=["POST"]),
                Route("/static/{name}", self._static),
                Route("/handout/{id}", self._handout),
                Route("/recap/{number}", self._recap),
            ],
            exception_handlers={HTTPException: _nothing_here, Refusal: _not_now},
        )
        app.router.redirect_slashes = False
        return app

    def _seats(self, link: Link) -> Seats:
        seats = self._feeds.seats()
        if not is_theirs(seats, link):
            raise Refusal("The seat has just changed.")
        return seats

    def _view(self, link: Link) -> SeatView:
        return self._seats(link).views([link.seat])[link.seat]

    async def _page(self, http: HttpRequest) -> Response:
        return HTMLResponse(pages.document(self._view(http.state.link)))

    async def _events(self, http: HttpRequest) -> Response:
        link = http.state.link
        if http.method != "GET":
            return not_found()
        if self._feeds.streams_of(link) >= limits.MAX_STREAMS_A_LINK:
            return too_many()
        return _EventStream(self._feeds.stream(link, self._view(link)))

    async def _static(self, http: HttpRequest) -> Response:
        asset = pages.asset(http.path_params["name"])
        return Response(asset.content, media_type=asset.media_type) if asset else not_found()

    async def _handout(self, http: HttpRequest) -> Response:
        link = http.state.link
        picture = self._seats(link).picture(link.seat, http.path_params["id"])
        if picture is None:
            return not_found()
        length = {"content-length": str(len(picture.content))}
        return StreamingResponse(_chunks(picture.content), 200, length, picture.media_type)

    async def _recap(self, http: HttpRequest) -> Response:
        link, number = http.state.link, http.path_params["number"]
        if not (number.isascii() and number.isdigit() and len(number) < 10):
            return not_found()
        recap = self._seats(link).recap(link.seat, int(number))
        return HTMLResponse(pages.recap(recap)) if recap else not_found()

    async def _request(self, http: HttpRequest) -> Response:
        link = http.state.link
        if link.seat == TV:
            return refusal(403, "This link can only watch.")
        kind = http.headers.get("content-type", "").partition(";")[0]
        if kind.strip().lower() != "application/json":
            return refusal(415, "A request must be JSON.")
        try:
            async with asyncio.timeout(limits.IDLE_SECONDS):
                body = await _body(http)
            if body is None:
                return refusal(413, "That request is too large.")
            request = decode_request(body)
        except (TimeoutError, ClientDisconnect):
            return refusal(408, "The request never arrived whole.")
        except Refusal as unreadable:
            return refusal(400, str(unreadable))
        return await self._put_to_the_desk(http, request)

    async def _put_to_the_desk(self, http: HttpRequest, request: Request) -> Response:
        """A request is withdrawn if the desk is slow to begin on it, or the phone hangs up."""
        answer = self._sharing.submit(http.state.link, request)
        answered, hung_up = asyncio.wrap_future(answer), asyncio.ensure_future(http.receive())
        either: list[asyncio.Future[Any]] = [answered, hung_up]
        await asyncio.wait(either, timeout=limits.DESK_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        hung_up.cancel()
        # This fails once the desk has begun, and the phone is then told the true outcome.
        if answer.cancel():
            return refusal(503, "The desk is busy, so nothing was done. Try again.")
        outcome = await answered
        dice = {"dice": outcome.dice} if request.which_dice else {}
        return JSONResponse({"ok": outcome.ok, "message": outcome.message, **dice})


async def _body(http: HttpRequest) -> bytes | None:
    """None as soon as it is known to be too large."""
    if int(http.headers.get("content-length", 0)) > limits.MAX_BODY_BYTES:
        return None
    body = b""
    async for chunk in http.stream():
        body += chunk
        if len(body) > limits.MAX_BODY_BYTES:
            return None
    return body


async def _chunks(content: bytes) -> AsyncIterator[bytes]:
    """A slow phone then takes a picture at its own pace, and is not thought to have stalled."""
    for start in range(0, len(content), _CHUNK_BYTES):
        yield content[start : start + _CHUNK_BYTES]
        await asyncio.sleep(0)


async def _nothing_here(http: HttpRequest, error: Exception) -> Response:
    return not_found()


async def _not_now(http: HttpRequest, error: Exception) -> Response:
    """A refusal's own words are the GM's, and may name a file."""
    return refusal(503, "The table cannot be read just now. Try again.")
