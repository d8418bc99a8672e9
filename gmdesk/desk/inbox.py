"""Phones' requests, on their way from the server's thread to the desk's."""

from collections.abc import Iterator
from concurrent.futures import Future
from threading import Lock

from gmdesk.desk.requests import Request, RequestReply
from gmdesk.storage.links import Link

Answer = Future[RequestReply]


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
