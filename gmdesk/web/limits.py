"""How much a phone may ask. The manual states each of these."""

from time import monotonic

MAX_BODY_BYTES = 4_096
MAX_HEADER_BYTES = 16_384
MAX_CONNECTIONS = 128
"""macOS allows a process 256 open files, and the desk must still be able to save."""
MAX_STREAMS_A_LINK = 8
MAX_OPEN_A_LINK = 24
"""Requests that are being answered, streams included."""
READS_AT_ONCE, READS_A_SECOND = 200, 20
POSTS_AT_ONCE, POSTS_A_SECOND = 40, 5
IDLE_SECONDS = 10.0
"""For a request to arrive whole."""
STALLED_SECONDS = 30.0
"""For a phone to take what is sent to it."""
DESK_SECONDS = 5.0
"""For the desk to begin on a request."""
REFUSAL_SECONDS = 0.02
"""A client that asks again at once would otherwise take the processor from the desk."""
HEARTBEAT_SECONDS = 15.0


class Allowance:
    """It refills steadily, up to what may be spent at once."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._most, self._rate = at_once, a_second
        self._left, self._when = float(at_once), monotonic()

    def spend(self) -> bool:
        now = monotonic()
        self._left = min(self._left + (now - self._when) * self._rate, self._most)
        self._when = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
