import errno
import socket
import stat
import sys
import threading

import ifaddr
import pytest

from gmdesk.base.errors import Refusal
from gmdesk.desk.opening import open_desk, scratch_desk
from gmdesk.desk.players import addresses
from gmdesk.desk.saves import Saves
from gmdesk.storage.links import LINKS
from tests.engine.table import play
from tests.web.phones import share, until


def secrets_of(phones):
    return {name: phone.secret for name, phone in phones.items()}


def interfaces(monkeypatch, **hosts):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(host, 24, name)]) for name, host in hosts.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def is_free(port):
    with socket.create_server(("127.0.0.1", port)):
        return True


def test_each_pc_and_the_tv_have_a_link_and_it_is_no_entry(desk):
    last = desk.save.last
    reply = desk.run("share 127.0.0.1:0")
    assert list(reply.facts["seats"]) == [one.name for one in desk.game.party]
    phones = share(desk, "share")
    assert phones["TV"].url == reply.facts["table"]
    assert len({phone.secret for phone in phones.values()}) == 3
    assert all(len(each.secret) >= 22 and each.get().status == 200 for each in phones.values())
    play(desk, "share new mira", "share off")
    assert desk.save.last == last


@pytest.mark.parametrize("stop", [lambda desk: desk.run("share off"), lambda desk: desk.close()])
def test_stopping_ends_the_streams_the_thread_and_the_listening(desk, stop, fault_log, capfd):
    mira = share(desk)["Mira"]
    with mira.stream() as stream, mira.connect("GET /half"):
        stream.next()
        stop(desk)
        assert "share" not in [thread.name for thread in threading.enumerate()]
        assert stream.ends() == []
    assert is_free(mira.port) and not desk.is_shared and not desk.listeners
    assert not fault_log.exists() and capfd.readouterr() == ("", "")


def test_it_can_stop_the_moment_that_it_starts(desk, fault_log):
    for _ in range(5):
        port = share(desk)["TV"].port
        play(desk, "share off")
        assert is_free(port)
    assert not fault_log.exists()


def test_a_bookmark_works_after_resuming(desk, tmp_path):
    before = share(desk)
    desk.close()
    with open_desk(Saves(tmp_path / "saves"), "game") as again:
        assert not again.is_shared
        assert share(again, "share")["Mira"].url == before["Mira"].url
        assert before["Mira"].get().status == 200


def test_bare_share_says_when_the_old_address_is_taken(desk, monkeypatch):
    before = share(desk)["Mira"]
    play(desk, "share off")
    monkeypatch.setattr(addresses, "lan_host", lambda: "127.0.0.1")
    monkeypatch.setattr(addresses, "USUAL_PORT", before.port)
    with socket.create_server(("127.0.0.1", before.port)):
        reply = desk.run("share")
    assert "every link has changed" in reply.warnings[0]
    after = share(desk, "share")["Mira"]
    assert after.port != before.port and after.secret == before.secret


def test_the_default_address_is_private_and_not_a_containers(monkeypatch):
    interfaces(monkeypatch, lo="127.0.0.1", docker0="192.168.9.1", a="8.8.8.8", wlan0="10.0.0.7")
    assert addresses.lan_host() == addresses.link_host("0.0.0.0") == "10.0.0.7"
    interfaces(monkeypatch, lo="127.0.0.1", eth0="8.8.8.8", v6=("2001:db8::1", 0, 0))
    with pytest.raises(Refusal, match="no address on a private network"):
        addresses.lan_host()


def test_a_port_in_use_is_refused_and_the_sharing_goes_on(desk):
    mira = share(desk)["Mira"]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in desk.run(f"share 127.0.0.1:{port}").text
    assert mira.get().status == 200


def test_an_address_that_is_not_this_machines(desk, monkeypatch):
    asked = []

    def refuse(address, family, **options):
        asked.append((address, family))
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", refuse)
    assert "fd00::5 is not an address of this computer" in desk.run("share [FD00::5]:80").text
    assert asked == [(("fd00::5", 80), socket.AF_INET6)]
    assert addresses.authority("fd00::5", 80) == "[fd00::5]:80"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("share", "no address on a private network"),
        ("share mira", "is not HOST:PORT"),
        ("share ::1:80", "is not HOST:PORT"),
        ("share 127.0.0.1:70000", "A port is from"),
        ("share 127.0.0.1:0 now", "has no place here"),
        ("share off now", "has no place here"),
        ("share off new mira", "Choose either"),
        ("share new", "Give a PC"),
        ("share new warden", "not a PC"),
        ("share new mira bram", "has no place here"),
    ],
)
def test_slips_are_refused(desk, line, why):
    reply = desk.run(line)
    assert not reply.ok and why in reply.text
    assert not desk.is_shared and not (desk.save.folder / LINKS).exists()


def test_a_game_with_no_save_cannot_be_shared():
    assert "saved" in scratch_desk().run("share 127.0.0.1:0").text


def test_completion_offers_only_seats(desk):
    assert [each.text for each in desk.complete("share new ").choices][:3] == [
        "mira",
        "bram",
        "table",
    ]


@pytest.mark.parametrize(("typed", "name"), [("mira", "Mira"), ("table", "TV")])
def test_a_replaced_link_dies_with_its_streams(desk, typed, name):
    old = share(desk)
    with old[name].stream() as stream, old["Bram"].stream() as other:
        stream.next()
        new = share(desk, f"share new {typed}")
        play(desk, "say The bell tolls")
        assert old[name].get().status == 404
        assert stream.ends() == []
        other.until("The bell tolls")
    assert new[name].get().status == 200
    assert [each for each in old if old[each].url != new[each].url] == [name]
    assert old[name].secret not in (desk.save.folder / LINKS).read_text()


def test_a_seat_whose_link_is_replaced_is_not_said_to_be_connected(desk):
    with share(desk)["Mira"].stream() as stream:
        stream.next()
        until(lambda: desk.sharing.connected)
        assert desk.run("share new mira").facts["connected"] == []


def test_a_link_can_be_replaced_before_sharing(desk):
    old = share(desk)
    play(desk, "share off", "share new mira")
    assert not desk.is_shared
    assert share(desk)["Mira"].secret != old["Mira"].secret


def test_a_latecomer_has_a_link_that_follows_a_rename_and_outlasts_an_absence(desk):
    share(desk)
    play(desk, "new pc Odo")
    odo = share(desk, "share")["Odo"]
    with odo.stream() as stream:
        play(desk, "rename odo Pell")
        stream.until("Pell")
        play(desk, "remove pell")
        stream.ends()
    assert odo.get().status == 404
    play(desk, "undo", "undo", "share off", "rename odo Quill")
    assert share(desk, "share")["Quill"].url == odo.url


@pytest.mark.parametrize("meanwhile", [(), ("share off",)])
@pytest.mark.parametrize("fixes", [("Odon",), ("Pell", "Zed")])
def test_a_link_never_opens_whoever_a_fix_gives_its_id_to(desk, meanwhile, fixes):
    number = play(desk, "new pc Odo").entry.number
    seat, odo = desk.game.party[-1].id, share(desk)["Odo"]
    with odo.stream() as stream:
        stream.next()
        for line in (*meanwhile, *(f"fix {number} new pc {name}" for name in fixes)):
            play(desk, line)
        assert desk.game.party[-1].id == seat
        assert fixes[-1] not in str(stream.ends())
    play(desk, f"rename {fixes[-1]} Quill")
    quill = share(desk, "share")["Quill"]
    assert (odo.get().status, quill.get().status) == (404, 200)
    play(desk, "undo", *["undo"] * len(fixes))
    assert (odo.get().status, quill.get().status) == (200, 404)


def test_secrets_are_in_one_private_file_that_no_copy_takes(desk, tmp_path):
    secrets = secrets_of(share(desk))
    play(desk, "roll d6", f'export log "{tmp_path}/log.jsonl"', f'export recap "{tmp_path}/r.html"')
    assert not any(secret in desk.run("share").text for secret in secrets.values())
    desk.close()
    saves = Saves(tmp_path / "saves")
    saves.copy("game", "copy")
    saves.copy("game", "branch", 2)
    saves.repair("game", "mended")
    assert saves.verify("game") == []
    saves.rename("game", "renamed")
    files = [each for each in tmp_path.rglob("*") if each.is_file()]
    holding = [f for f in files if any(s.encode() in f.read_bytes() for s in secrets.values())]
    assert holding == [saves.path("renamed") / LINKS]
    assert sys.platform == "win32" or stat.S_IMODE(holding[0].stat().st_mode) == 0o600
    with open_desk(saves, "renamed") as renamed:
        assert secrets_of(share(renamed)) == secrets


def test_a_damaged_file_of_links_is_replaced_with_a_warning(desk):
    (desk.save.folder / LINKS).write_bytes(b"\xff{")
    assert "every link is new" in desk.run("share 127.0.0.1:0").warnings[0]


def test_a_link_dies_even_if_the_file_cannot_be_written(desk):
    mira = share(desk)["Mira"]
    (desk.save.folder / ".links.tmp").mkdir()
    play(desk, "remove mira")
    assert mira.get().status == 404
    assert "not up to date" in desk.sharing.attend()[0].text


def test_the_desk_knows_who_is_connected(desk):
    phones = share(desk)
    with phones["Bram"].stream(), phones["TV"].stream():
        assert desk.run("share").facts["connected"] == ["TV", desk.game.party[1].name]
    until(lambda: not desk.sharing.connected)


@pytest.mark.parametrize(
    ("description", "name"),
    [
        ("WireGuard Tunnel", "home"),
        ("NordLynx Tunnel", "NordLynx"),
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)"),
        ("Some Adapter", "podman0"),
        ("podman0", "podman0"),
    ],
)
def test_windows_adapters_are_known_by_description_or_name(monkeypatch, description, name):
    virtual = ifaddr.Adapter("{1}", description, [ifaddr.IP("192.168.0.2", 24, name)])
    wifi = ifaddr.Adapter("{2}", "Intel(R) Wi-Fi 6 AX201", [ifaddr.IP("10.0.0.7", 24, "Wi-Fi")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [virtual, wifi])
    assert addresses.lan_host() == "10.0.0.7"


def test_a_containers_address_is_not_taken_without_a_word(desk, monkeypatch):
    interfaces(monkeypatch, docker0="127.0.0.1")
    monkeypatch.setattr(addresses, "lan_host", lambda: "127.0.0.1")
    assert "“docker0”, which looks like a VPN or a container" in desk.run("share :0").warnings[-1]


def test_a_conflicted_copy_is_told_at_once_and_the_pages_go_on(desk):
    mira = share(desk)["Mira"]
    assert mira.get().status == 200
    (desk.save.folder / "chapter-00001 (conflicted copy).json").write_text("{}")
    told = []
    until(lambda: told.extend(desk.sharing.attend()) or told)
    assert "second version of chapter-00001.json" in told[0].text
    play(desk, *["note On"] * desk.save.chapter_size, "say Still here")
    assert "Still here" in mira.get().text
    assert desk.sharing.attend() == []
