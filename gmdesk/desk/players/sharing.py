"""The desk's side of `share`. All of it runs on the desk's thread, unless it says otherwise."""

import socket
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from threading import Lock
from typing import Protocol

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean_line, listed
from gmdesk.base.values import replace
from gmdesk.commands.plan import Opening, Reply
from gmdesk.desk.memory_save import OpenSave
from gmdesk.desk.players import addresses
from gmdesk.desk.players.links import links_for, seats_of
from gmdesk.desk.players.requests import Request, RequestReply
from gmdesk.engine.state.game import Game
from gmdesk.storage.folder import contents
from gmdesk.storage.links import LINKS, KeptLinks, Link, read_links, write_links
from gmdesk.views.players.seat import TV

Answer = Future[RequestReply]
_SERVER = "gmdesk.web.server"
"""It is above the desk, so it is loaded by name, as a game is."""


class Inbox:
    """Once an answer has been cancelled, its request is never played."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._waiting: dict[Answer, tuple[Link, Request]] = {}

    def put(self, link: Link, request: Request) -> Answer:
        answer = Answer()
        with self._lock:
            self._waiting[answer] = link, request
        answer.add_done_callback(self._forget)
        return answer

    def _forget(self, answer: Answer) -> None:
        with self._lock:
            del self._waiting[answer]

    def take(self) -> Iterator[tuple[Link, Request, Answer]]:
        """Those that have come so far, in order. Each must be given its answer."""
        with self._lock:
            waiting = list(self._waiting.items())
        for answer, (link, request) in waiting:
            if answer.set_running_or_notify_cancel():
                yield link, request, answer


class Server(Protocol):
    def wake(self) -> None:
        """The save or the links have changed. It returns at once."""

    def stop(self) -> None: ...


class SharedDesk(Protocol):
    save: OpenSave
    game: Game
    listeners: list[Callable[[], None]]
    knock: Callable[[], object]

    def take_request(self, seat_id: str, request: Request) -> RequestReply: ...


class Sharing:
    def __init__(self, desk: SharedDesk, folder: Path) -> None:
        self._desk, self.folder = desk, folder
        self.links: tuple[Link, ...] = ()
        """Those that open a seat now, the TV's first. The server's thread reads them."""
        self.authority = ""
        """The host and port that the links name; empty while nothing is shared."""
        self._connected: frozenset[str] = frozenset()
        self._kept = KeptLinks()
        self._server: Server | None = None
        self._inbox = Inbox()
        self._troubles: SimpleQueue[str] = SimpleQueue()
        """For the GM, from either thread."""
        self._told: set[str] = set()

    def url(self, link: Link) -> str:
        return f"http://{self.authority}/{link.secret}/"

    @property
    def connected(self) -> list[Link]:
        return [link for link in self.links if link.seat in self._connected]

    def start(self, address: tuple[str, int] | None) -> Reply:
        """An empty host is this machine's on the local network."""
        given = bool(address and address[0])
        if address and not given:
            address = addresses.lan_host(), address[1]
        if self._server and address in (None, self._kept.address):
            return self._shown(f"Sharing at {self.authority}.")
        warnings, last = self._read(), self._kept.authority
        if address:
            host, listener = address[0], addresses.listen(*address)
        else:
            host, listener = addresses.listen_as_before(self._kept.address)
        try:
            self._serve(host, listener)
        except BaseException:
            listener.close()
            raise
        if last and last != self.authority:
            warnings.append(
                f"It was last at {last}, so every link has changed. The players must scan again."
            )
        if self.authority.startswith(("127.", "[::1]:", "localhost:")):
            warnings.append("Only this computer can reach that address. For phones: share :0")
        if not given and (adapter := addresses.virtual_adapter_of(host)):
            warnings.append(
                f"That address is on “{adapter}”, which looks like a VPN or a container that no"
                " phone can reach. Join the players’ Wi-Fi, or choose an address: share HOST:PORT"
            )
        return self._shown(f"Sharing at {self.authority}.", warnings=warnings)

    def _read(self) -> list[str]:
        """Gives any warning."""
        if self._server:
            return []
        kept = read_links(self.folder)
        self._kept = kept or KeptLinks()
        return [] if kept else [f"The save’s {LINKS} was damaged, so every link is new."]

    def _serve(self, host: str, listener: socket.socket) -> None:
        port = listener.getsockname()[1]
        authority = addresses.authority(addresses.link_host(host), port)
        serve: Callable[[Sharing, socket.socket], Server] = import_module(_SERVER).WebServer
        links = self._write(replace(self._kept, address=(host, port), authority=authority))
        self.close()
        self.links, self.authority = links, authority
        try:
            self._server = serve(self, listener)
        except BaseException:
            self.close()
            raise
        self._desk.listeners.append(self._changed)

    def _write(self, kept: KeptLinks) -> tuple[Link, ...]:
        """Gives each seat's link, once it is on disk."""
        links = links_for(self._desk.game, self._desk.save, kept.links)
        in_use = {link.secret for link in links}
        unused = (link for link in kept.links if link.secret not in in_use)
        kept = replace(kept, links=(*links, *unused))
        write_links(self.folder, kept)
        self._kept = kept
        return links

    def renew(self, seat: str) -> Reply:
        warnings = self._read()
        others = tuple(link for link in self._kept.links if link.seat != seat)
        links = self._write(replace(self._kept, links=others))
        name = "The TV" if seat == TV else seats_of(self._desk.game)[seat]
        text = f"{name} has a new link, and the old one opens nothing."
        if not self._server:
            return Reply(f"{text} To see it: share", warnings=tuple(warnings))
        self.links = links
        self._connected -= {seat}  # The server says so too, but after this reply.
        self._server.wake()
        return self._shown(text, seat)

    def _shown(self, text: str, seat: str = TV, warnings: list[str] | None = None) -> Reply:
        """The text holds no link, since it stays on the screen."""
        table, *seats = self.links
        if self.connected:
            text += f" Connected: {listed(link.name for link in self.connected)}."
        facts = {
            "table": self.url(table),
            "seats": {link.name: self.url(link) for link in seats},
            "connected": [link.name for link in self.connected],
        }
        return Reply(text, facts, tuple(warnings or ()), opens=Opening("links", seat))

    def stop(self) -> Reply:
        if not self._server:
            return Reply("Nothing is being shared.")
        self.close()
        return Reply("Sharing has stopped. The same links will work when you next share.")

    def close(self) -> None:
        self.links, self.authority = (), ""
        if server := self._server:
            self._server = None
            self._desk.listeners.remove(self._changed)
            server.stop()
        self._connected = frozenset()

    def _changed(self) -> None:
        """The entry is on disk by now, so nothing that goes wrong here may look like a refusal."""
        seats = seats_of(self._desk.game)
        if seats != {link.seat: link.name for link in self.links}:
            try:
                self.links = self._write(self._kept)
            except Refusal as refusal:
                self.links = tuple(each for each in self.links if seats.get(each.seat) == each.name)
                self._troubles.put(f"The players’ links are not up to date. {refusal}")
            self._desk.knock()
        if self._server:
            self._server.wake()

    def attend(self) -> list[Reply]:
        """Plays the requests that are waiting, and gives what the GM is to be shown."""
        replies = [Reply(self._troubles.get(), ok=False) for _ in range(self._troubles.qsize())]
        for link, request, answer in self._inbox.take():
            outcome = self._play(link, request)
            answer.set_result(outcome)
            if outcome.reply:
                replies.append(outcome.reply)
        return replies

    def _play(self, link: Link, request: Request) -> RequestReply:
        # The link may have been replaced while its request waited.
        if link.secret not in {each.secret for each in self.links}:
            return RequestReply(False, "This link no longer works. Ask the GM for yours.")
        return self._desk.take_request(link.seat, request)

    def submit(self, link: Link, request: Request) -> Answer:
        """For the server's thread."""
        answer = self._inbox.put(link, request)
        self._desk.knock()
        return answer

    def look_for_copies(self) -> None:
        """For the server's thread. The save would not open again, so the GM must hear at once."""
        for copy, original in contents(self.folder)[1].items():
            self._tell_once(
                f"{copy.name} has appeared in the save, as a second version of {original}. Play"
                " goes on. Stop whatever syncs the folder, and move that file out of it."
            )

    def note_unreadable(self, why: str) -> None:
        """For the server's thread. It is empty once the save can be read."""
        if why:
            self._tell_once(f"The players’ pages have stopped. {why}")

    def _tell_once(self, trouble: str) -> None:
        if trouble not in self._told:
            self._told.add(trouble)
            self._troubles.put(clean_line(trouble))
            self._desk.knock()

    def note_connected(self, seats: frozenset[str]) -> None:
        """For the server's thread."""
        if seats != self._connected:
            self._connected = seats
            self._desk.knock()
