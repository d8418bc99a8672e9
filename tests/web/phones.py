"""A plain client for a shared table on 127.0.0.1."""

import json
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

PATIENCE = 30
"""Seconds after which a wait has failed. Nothing waits this long when all is well."""
JSON = {"Content-Type": "application/json"}


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def share(desk, line="share 127.0.0.1:0"):
    """A phone for each seat by its first name, and the `TV`."""
    reply = desk.run(line)
    assert reply.ok, reply.text
    return phones_of(reply.facts)


def phones_of(facts):
    seats = {name.split()[0]: Phone(url) for name, url in facts["seats"].items()}
    return seats | {"TV": Phone(facts["table"])}


def attended(desk, send):
    """Sends from another thread, while this one is the desk's."""
    with ThreadPoolExecutor(1) as pool:
        sending = pool.submit(send)
        until(lambda: (desk.sharing.attend(), sending.done())[1])
        return sending.result()


def is_closed(connection):
    """Waits for the server to close it."""
    try:
        while connection.recv(65_536):
            pass
    except ConnectionError:
        pass
    return True


class Phone:
    def __init__(self, url):
        parts = urlsplit(url)
        assert parts.hostname == "127.0.0.1"
        self.url, self.port, self.secret = url, parts.port, parts.path.strip("/")

    def open(self, method, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        path = path if path.startswith("/") else f"/{self.secret}/{path}"
        connection.request(method, path, body, {"Connection": "close"} | (headers or {}))
        return connection.getresponse()

    def send(self, method, path, body=None, headers=None):
        with self.open(method, path, body, headers) as response:
            response.text = response.read().decode(errors="replace")
        return response

    def get(self, path="", **headers):
        return self.send("GET", path, headers=headers)

    def post(self, request, headers=JSON):
        body = request if isinstance(request, bytes) else json.dumps(request)
        return self.send("POST", "request", body, headers)

    def answer(self, request_id="a"):
        """Taps the roll that the GM has asked for."""
        ask = re.search(r'data-ask="([^"]+)"', self.get().text)[1]
        return json.loads(self.post({"type": "answer", "id": request_id, "ask": ask}).text)

    def connect(self, text=""):
        connection = socket.create_connection(("127.0.0.1", self.port), PATIENCE)
        connection.sendall(text.encode())
        return connection

    def head(self, method, path, *more):
        lines = [f"{method} /{self.secret}/{path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}", *more]
        return "\r\n".join([*lines, "", ""])

    def stream(self):
        return Stream(self.open("GET", "events"))


class Stream:
    def __init__(self, response):
        self.response, self._deadline = response, time.monotonic() + PATIENCE

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.response.close()

    def next(self):
        """The next event's name and data; None once the stream has ended."""
        assert time.monotonic() < self._deadline
        fields = {}
        try:
            while line := self.response.readline().decode():
                name, _, value = line.strip().partition(": ")
                fields[name] = value
                if not name and "data" in fields:
                    return fields["event"], json.loads(fields["data"])
        except ConnectionError:
            pass
        return None

    def until(self, text):
        """The parts of the first event that holds the text."""
        while text not in "".join((parts := self.next()[1]).values()):
            pass
        return parts

    def ends(self):
        """All the parts that came first."""
        return [data for _, data in iter(self.next, None)]
