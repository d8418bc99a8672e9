"""What every request must pass, and what every answer carries."""

import asyncio
from base64 import b64encode
from collections import defaultdict
from hashlib import sha256
from hmac import compare_digest

from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gmdesk.base.errors import report_fault
from gmdesk.desk.players.addresses import authority
from gmdesk.desk.players.links import Link
from gmdesk.desk.players.sharing import Sharing
from gmdesk.web import limits, pages
from gmdesk.web.connections import Connection

_STYLE_WHEN_GONE = pages.gone().partition("<style>")[2].partition("</style>")[0]
_OWN_STYLE = b64encode(sha256(_STYLE_WHEN_GONE.encode()).digest()).decode()
_POLICY = (
    f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{_OWN_STYLE}';"
    " img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


def refusal(status: int, message: str) -> Response:
    """In the shape of a request's answer. Closing spares reading the rest of what was sent."""
    return JSONResponse({"ok": False, "message": message}, status, {"connection": "close"})


def not_found() -> Response:
    """The same for an unknown secret as for an unknown path."""
    return HTMLResponse(pages.gone(), 404, {"connection": "close"})


def too_many() -> Response:
    response = refusal(429, "That is too much at once. Wait a moment.")
    response.headers["retry-after"] = "1"
    return response


class _Usage:
    """One link's. Reading has its own allowance, so that too many taps never stop the page."""

    def __init__(self) -> None:
        self.reads = limits.Allowance(limits.READS_AT_ONCE, limits.READS_A_SECOND)
        self.posts = limits.Allowance(limits.POSTS_AT_ONCE, limits.POSTS_A_SECOND)
        self.open: list[Connection] = []


class Guard:
    """The app behind it is given the path after the secret, and the link as `state.link`."""

    def __init__(self, app: ASGIApp, sharing: Sharing) -> None:
        self._app, self._sharing = app, sharing
        self._usage: defaultdict[str, _Usage] = defaultdict(_Usage)

    def drop_dead_links(self) -> None:
        live = {link.secret for link in self._sharing.links}
        for secret in self._usage.keys() - live:
            for connection in self._usage.pop(secret).open:
                connection.drop()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        try:
            if response := await self._admit(scope, receive, send_guarded):
                await asyncio.sleep(limits.REFUSAL_SECONDS)
                await response(scope, receive, send_guarded)
        except Exception as error:  # Starlette has answered with a bare 500.
            report_fault(error, "")

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> Response | None:
        """Passes the request on, or gives the answer that turns it away."""
        if refused := self._check_headers(scope):
            return refused
        secret, slash, path = scope["path"].removeprefix("/").partition("/")
        if not (link := self._link(secret)):
            return not_found()
        usage = self._usage[link.secret]
        allowance = usage.posts if scope["method"] == "POST" else usage.reads
        if len(usage.open) >= limits.MAX_OPEN_A_LINK or not allowance.spend():
            return too_many()
        if not slash:
            return RedirectResponse(f"{link.secret}/")
        connection = scope["state"]["connection"]
        usage.open.append(connection)
        try:
            with connection.serving():
                inner = {**scope, "path": f"/{path}", "state": {"link": link}}
                await self._app(inner, receive, send)
        finally:
            usage.open.remove(connection)
        return None

    def _link(self, secret: str) -> Link | None:
        """Every link is compared, and in constant time."""
        given = secret.encode(errors="replace")
        found = [
            link for link in self._sharing.links if compare_digest(link.secret.encode(), given)
        ]
        return found[0] if found else None

    def _check_headers(self, scope: Scope) -> Response | None:
        size = sum(len(name) + len(value) for name, value in scope["headers"])
        if size + len(scope["raw_path"]) + len(scope["query_string"]) > limits.MAX_HEADER_BYTES:
            return refusal(431, "The request’s headers are too large.")
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # Any other name may be another site's, pointed at this machine so as to read its answers.
        if host not in self._own_names(*scope["server"]):
            return refusal(403, "Use the address in your link.")
        if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
            return refusal(403, "Only the table’s own page may ask that.")
        return None

    def _own_names(self, host: str, port: int) -> set[str]:
        """`host` is the address at which this connection arrived."""
        host = host.removeprefix("::ffff:")
        names = {self._sharing.authority, authority(host, port)}
        if host in ("127.0.0.1", "::1"):
            names.add(authority("localhost", port))
        # A browser leaves out the usual port.
        return names | {name.removesuffix(":80") for name in names}
