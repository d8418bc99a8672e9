"""A proxy on loopback that delays, drops and repeats what a phone sends, and cuts its stream."""

import time
from collections import Counter
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from threading import Thread
from urllib.parse import urlsplit

MISHAPS = ("reply lost", "repeated", "dropped", "delayed")
_EVENTS_BEFORE_A_CUT = 7


@contextmanager
def poor_wifi(url):
    """Gives the same link by way of the proxy, and a count of what it has done."""
    desk, mishaps, done = urlsplit(url), cycle(MISHAPS), Counter()
    assert desk.hostname == "127.0.0.1"

    class Proxy(BaseHTTPRequestHandler):
        def log_message(self, *ignored):
            pass

        def pass_on(self, body=None):
            connection = HTTPConnection(desk.hostname, desk.port)
            headers = {"Content-Type": self.headers.get("Content-Type", ""), "Connection": "close"}
            connection.request(self.command, self.path, body, headers)
            return connection.getresponse()

        def pass_back(self, response):
            self.send_response(response.status)
            for name, value in response.getheaders():
                if name.lower() not in ("transfer-encoding", "connection"):
                    self.send_header(name, value)
            self.end_headers()
            events = 0
            while events < _EVENTS_BEFORE_A_CUT and (more := response.read1()):
                self.wfile.write(more)
                events += more.count(b"event: parts")
            done["stream cut"] += events >= _EVENTS_BEFORE_A_CUT

        def do_GET(self):
            with suppress(OSError, HTTPException), self.pass_on() as response:
                self.pass_back(response)

        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            mishap = "delayed" if b"which_dice" in body else next(mishaps)
            done[mishap] += 1
            time.sleep(0.2 * (mishap == "delayed"))
            with suppress(OSError, HTTPException):
                if mishap in ("reply lost", "repeated"):
                    self.pass_on(body).close()
                if mishap in ("repeated", "delayed"):
                    with self.pass_on(body) as response:
                        self.pass_back(response)

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        server.block_on_close = False
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{desk.path}", done
        finally:
            server.shutdown()
