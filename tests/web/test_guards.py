import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from gmdesk.desk.players.requests import RequestReply
from gmdesk.web import limits, pages
from tests.engine.table import play
from tests.web.phones import JSON, PATIENCE, attended, is_closed, share, until

REQUEST = {"type": "offer", "id": "a", "offer": "none"}


@pytest.fixture
def phones(desk, capfd, caplog):
    yield share(desk)
    desk.run("share off")
    assert capfd.readouterr() == ("", "") and not caplog.records


@pytest.fixture
def mira(phones, fault_log):
    yield phones["Mira"]
    assert not fault_log.exists()


@pytest.fixture
def taken(desk, monkeypatch):
    """The seat and the thread of each request that reaches the desk."""
    taken = []

    def take(seat, request):
        taken.append((seat, threading.current_thread()))
        return RequestReply(True, "Done.")

    monkeypatch.setattr(desk, "take_request", take)
    return taken


def knocking(desk):
    knocked = threading.Event()
    desk.knock = knocked.set
    return knocked


def test_an_unknown_secret_and_an_unknown_path_look_alike(mira):
    paths = ["/", "/nothing", f"/{mira.secret[:-1]}/", f"/{mira.secret}x/events", "/%ff%00/"]
    paths += ["nothing", "events/", "request", "static/none", "static/..%2fserver.py", "static/.."]
    paths += ["handout/1", "handout/..%2f..%2flinks.secret", "recap/99", "recap/" + "9" * 5000]
    answers = [mira.get(path) for path in paths] + [mira.send("DELETE", "")]
    assert len({(each.status, str(each.getheaders()), each.text) for each in answers}) == 1
    assert answers[0].status == 404


def test_every_answer_carries_the_policy(mira):
    answers = [mira.get(), mira.get("static/page.js"), mira.get("/"), mira.get(Host="other.test")]
    with mira.stream() as stream:
        answers.append(stream.response)
    for answer in answers:
        policy = answer.getheader("content-security-policy")
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy and not answer.getheader("server")
        names = ("referrer-policy", "cache-control", "x-content-type-options", "x-frame-options")
        assert [*map(answer.getheader, names)] == ["no-referrer", "no-store", "nosniff", "DENY"]


def test_a_link_typed_without_its_last_slash_is_led_to_it(mira):
    assert mira.get(f"/{mira.secret}").getheader("location") == f"{mira.secret}/"


def test_host_and_origin_are_checked(desk, mira, taken):
    own = f"127.0.0.1:{mira.port}"
    for host in ("other.test", f"other.test:{mira.port}", "127.0.0.1:1", ""):
        assert mira.get(Host=host).status == mira.get("/", Host=host).status == 403
    assert mira.get(Host=f"localhost:{mira.port}").status == 200
    for origin in ("null", "http://other.test", f"https://{own}", f"http://{own}.other.test"):
        assert mira.get("events", Origin=origin).status == 403
        assert mira.post(REQUEST, JSON | {"Origin": origin}).status == 403
    assert not taken
    answer = attended(desk, lambda: mira.post(REQUEST, JSON | {"Origin": f"http://{own}"}))
    assert json.loads(answer.text) == {"ok": True, "message": "Done."}
    assert taken == [(desk.game.party[0].id, threading.current_thread())]


def test_bad_requests_never_reach_the_desk(desk, phones, mira):
    knocked = knocking(desk)
    assert phones["TV"].post(REQUEST).status == 403
    assert mira.post(REQUEST, {"Content-Type": "text/plain"}).status == 415
    for body in (b"", b"roll d6", b"\xff", b"[" * 4000, {"line": "undo"}, REQUEST | {"who": "1.1"}):
        answer = mira.post(body)
        assert answer.status == 400 and not json.loads(answer.text)["ok"]
    assert not knocked.is_set()


def test_what_is_too_large_is_refused_before_it_has_all_come(mira):
    post = "POST", "request", "Content-Type: application/json"
    for text, status in [
        (mira.head(*post, "Content-Length: 1000000000"), b"413"),
        (mira.head(*post, "Transfer-Encoding: chunked") + "ffff\r\n" + "x" * 5000, b"413"),
        (mira.head("GET", "", "Cookie: " + "x" * 17_000), b"431"),
        ("GET /" + "x" * 17_000, b"400"),
        ("\x16\x03\x01 not HTTP\r\n\r\n", b"400"),
    ]:
        with mira.connect(text) as connection:
            assert connection.recv(99).split()[1] == status and is_closed(connection)


def test_too_many_taps_stop_neither_the_page_nor_another_seat(desk, phones, mira, monkeypatch):
    monkeypatch.setattr(limits, "POSTS_A_SECOND", 0)
    statuses = [mira.post(b"").status for _ in range(limits.POSTS_AT_ONCE + 1)]
    assert statuses == [400] * limits.POSTS_AT_ONCE + [429]
    assert mira.get().status == 200
    assert attended(desk, lambda: phones["Bram"].post(REQUEST)).status == 200


def test_reading_has_a_rate_too(phones, mira, monkeypatch):
    monkeypatch.setattr(limits, "READS_A_SECOND", 0)
    monkeypatch.setattr(limits, "READS_AT_ONCE", 2)
    assert [mira.get().status for _ in range(3)] == [200, 200, 429]
    assert phones["Bram"].get().status == 200


def test_a_link_has_only_so_many_streams(phones, mira):
    with ExitStack() as stack:
        for _ in range(limits.MAX_STREAMS_A_LINK):
            last = stack.enter_context(mira.stream())
        assert last.next() and mira.get("events").status == 429
        assert stack.enter_context(phones["Bram"].stream()).next()
        last.response.close()
        until(lambda: stack.enter_context(mira.stream()).response.status == 200)


def test_a_link_has_only_so_many_requests_under_way(phones, mira):
    head = mira.head("POST", "request", "Content-Type: application/json", "Content-Length: 9")
    with ExitStack() as stack:
        for _ in range(limits.MAX_OPEN_A_LINK):
            stack.enter_context(mira.connect(head))
        until(lambda: mira.get().status == 429)
        assert phones["Bram"].get().status == 200


def test_silent_connections_make_way_for_a_real_one(desk, mira, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 5)
    monkeypatch.setattr(limits, "IDLE_SECONDS", 2 * PATIENCE)
    with mira.stream() as stream, ExitStack() as stack:
        silent = [stack.enter_context(mira.connect()) for _ in range(10)]
        assert mira.get().status == 200 and all(map(is_closed, silent[:6]))
        play(desk, "say The bell tolls")
        stream.until("The bell tolls")


def test_an_unfinished_request_is_dropped_but_a_quiet_stream_is_not(desk, mira, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.5)
    post = mira.head("POST", "request", "Content-Type: application/json", "Content-Length: 9")
    with mira.stream() as stream, ExitStack() as stack:
        slow = [stack.enter_context(mira.connect(text)) for text in ("", "GET /", post + "{")]
        assert all(map(is_closed, slow))
        play(desk, "say The bell tolls")
        stream.until("The bell tolls")


def test_a_phone_that_stops_reading_holds_nobody_up_and_is_dropped(desk, phones, mira, monkeypatch):
    monkeypatch.setattr(limits, "STALLED_SECONDS", 1)
    parts = pages.parts
    monkeypatch.setattr(pages, "parts", lambda view: parts(view) | padding(view))

    def padding(view):
        return {} if view.table.aloud == "" or view.sheet is None else {"pad": "x" * 20_000_000}

    with mira.stream(), phones["TV"].stream() as tv:
        for number in range(3):
            play(desk, f"say Bell {number} tolls")
            tv.until(f"Bell {number} tolls")
        until(lambda: [link.name for link in desk.sharing.connected] == ["TV"])


def test_a_secret_sends_nothing_and_heartbeats_go_on(desk, mira, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0.2)
    play(desk, "say Hush")
    with mira.stream() as stream:
        assert stream.next()[0] == "parts"
        play(desk, "note The duke did it", "roll d20 secret")
        assert [stream.next() for _ in range(3)] == [("heartbeat", {})] * 3


def test_a_page_that_comes_back_is_sent_everything_as_it_now_is(desk, mira):
    with mira.stream() as stream:
        whole = stream.next()[1]
    play(desk, "say The bell tolls")
    with mira.stream() as stream:
        again = stream.next()[1]
    assert again.keys() == whole.keys() and "The bell tolls" in str(again)


def test_a_request_that_timed_out_is_never_played(desk, mira, taken, monkeypatch):
    monkeypatch.setattr(limits, "DESK_SECONDS", 0.05)
    answer = mira.post(REQUEST)
    assert answer.status == 503 and "nothing was done" in answer.text
    assert desk.sharing.attend() == taken == []


def test_a_request_that_the_desk_has_begun_is_answered_however_late(desk, mira, monkeypatch):
    monkeypatch.setattr(limits, "DESK_SECONDS", 1)

    def slowly(seat, request):
        threading.Event().wait(1.2)
        return RequestReply(True, "Done.")

    monkeypatch.setattr(desk, "take_request", slowly)
    assert "Done." in attended(desk, lambda: mira.post(REQUEST)).text


def test_nor_is_one_whose_phone_has_hung_up(desk, mira, taken):
    knocked, body = knocking(desk), json.dumps(REQUEST)
    more = "Content-Type: application/json", f"Content-Length: {len(body)}"
    with mira.connect(mira.head("POST", "request", *more) + body):
        assert knocked.wait(PATIENCE)
    assert mira.get().status == mira.get().status == 200
    assert desk.sharing.attend() == taken == []


@pytest.mark.parametrize("line", ["share new mira", "share off", "remove mira"])
def test_nor_is_one_whose_link_died_while_it_waited(desk, mira, taken, line):
    knocked = knocking(desk)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(mira.post, REQUEST)
        assert knocked.wait(PATIENCE)
        play(desk, line)
        assert desk.sharing.attend() == taken == []


def test_a_fault_shows_nobody_a_traceback_or_a_secret(desk, phones, fault_log, monkeypatch):
    mira = phones["Mira"]

    def fail(view):
        raise ValueError(mira.url)

    with mira.stream() as stream:
        stream.next()
        with monkeypatch.context() as patch:
            patch.setattr(pages, "parts", fail)
            patch.setattr(pages, "document", fail)
            play(desk, "say Hush")
            until(fault_log.exists)
            answer = mira.get()
        assert (answer.status, answer.text) == (500, "Internal Server Error")
        play(desk, "say The bell tolls")
        stream.until("The bell tolls")
    assert mira.secret not in fault_log.read_text()
