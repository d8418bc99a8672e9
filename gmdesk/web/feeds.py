"""Each open page's stream of events. A stream keeps no queue: only the latest parts are sent."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress

import msgspec

from gmdesk.desk.players.links import Link
from gmdesk.desk.players.seats import Seats
from gmdesk.desk.players.sharing import Sharing
from gmdesk.views.players.seat import SeatView
from gmdesk.web import limits, pages

Parts = dict[str, str]
_HEARTBEAT = b"event: heartbeat\ndata: {}\n\n"


class Feed:
    """One link's parts, which all its pages share."""

    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.streams: set[asyncio.Event] = set()
        self._view: SeatView | None = None
        self._parts: Parts = {}

    def show(self, view: SeatView) -> None:
        if view != self._view:
            self._view, self._parts = view, pages.parts(view)
            for changed in self.streams:
                changed.set()

    async def events(self, changed: asyncio.Event) -> AsyncIterator[bytes]:
        """Heartbeats keep their own time, so that they say nothing of what is played."""
        clock = asyncio.get_running_loop().time
        sent: Parts = {}
        beat_due = clock() + limits.HEARTBEAT_SECONDS
        while True:
            changed.clear()
            if new := {key: html for key, html in self._parts.items() if sent.get(key) != html}:
                sent = self._parts
                yield b"event: parts\ndata: %b\n\n" % msgspec.json.encode(new)
            if clock() >= beat_due:
                beat_due = clock() + limits.HEARTBEAT_SECONDS
                yield _HEARTBEAT
            with suppress(TimeoutError):
                async with asyncio.timeout_at(beat_due):
                    await changed.wait()


class Feeds:
    def __init__(self, sharing: Sharing) -> None:
        self._sharing = sharing
        self._seats: Seats | None = None
        self._feeds: dict[str, Feed] = {}
        """By secret, for the links that have a page open."""
        self._behind: set[str] = set()
        """The secrets of those whose parts are older than the save."""

    def seats(self) -> Seats:
        """As the save now stands."""
        self._seats = self._seats or Seats(self._sharing.folder)
        if self._seats.catch_up():
            self._behind = set(self._feeds)
        self._sharing.note_unreadable(self._seats.trouble)
        return self._seats

    def streams_of(self, link: Link) -> int:
        return len(feed.streams) if (feed := self._feeds.get(link.secret)) else 0

    @contextmanager
    def stream(self, link: Link, view: SeatView) -> Iterator[AsyncIterator[bytes]]:
        feed = self._feeds.get(link.secret) or Feed(link.seat)
        feed.show(view)
        changed = asyncio.Event()
        feed.streams.add(changed)
        self._feeds[link.secret] = feed
        self._count_heads()
        try:
            yield feed.events(changed)
        finally:
            feed.streams.remove(changed)
            if not feed.streams:
                del self._feeds[link.secret]
                self._behind.discard(link.secret)
            self._count_heads()

    def _count_heads(self) -> None:
        self._sharing.note_connected(frozenset(feed.seat for feed in self._feeds.values()))

    def refresh(self) -> None:
        if not self._feeds:
            return
        seats = self.seats()
        links = [
            link
            for link in self._sharing.links
            if link.secret in self._behind and is_theirs(seats, link)
        ]
        views = seats.views([link.seat for link in links]) if links else {}
        for link in links:
            self._behind.remove(link.secret)
            self._feeds[link.secret].show(views[link.seat])


def is_theirs(seats: Seats, link: Link) -> bool:
    """False for the moment between a change to the party and the desk's change to the links."""
    return seats.names().get(link.seat) == link.name
