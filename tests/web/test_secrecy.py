"""Every byte that a seat or the TV is sent, over random games with and without secrets."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from hashlib import sha256
from random import Random
from threading import Condition, Event

import pytest
from PIL import Image

from gmdesk.desk import Desk
from gmdesk.desk.players import offers, seats
from gmdesk.engine.state.game import Game
from gmdesk.storage import SaveWriter
from gmdesk.views.players import sheet
from gmdesk.web import limits, server
from gmdesk.web.feeds import Feeds
from tests.commands.phones import any_choice, offers_to
from tests.commands.test_handouts import drawn as encoded
from tests.engine.table import CASES, attempt, play
from tests.views.test_random_games import stopped_clock
from tests.web.phones import PATIENCE, attended, share

__all__ = ["stopped_clock"]

# For each game: its sheets, its word for life, two of its PCs' rolls and a modifier.
GAMES = {
    "cortex": ("", "lp", ("agi+athletics", "ale+perception"), "agi -2"),
    "target-number": ("target-number-", "health", ("resistance", "knockout"), "-2"),
    "5e": ("fifth/", "hp", ("stealth", "dex save"), "-2"),
    "any": ("any-", "hp", ("sword", "sneak"), "-2"),
}
OWN_SKILL = {
    "cortex": "skill Xyzzylore d4",
    "target-number": "skill Xyzzylore 2",
    "5e": "attack Xyzzyblade +4 1d4",
    "any": "roll Xyzzylore d6",
}
"""A game may gather the names on everyone's sheets."""
WATCHED = ("Ann", "Ben", "TV")
"""Odo has the third seat, and is told things only where there are secrets."""
PICTURES = {
    name: encoded(Image.new("L", (width, 1)), "gif")
    for width, name in enumerate(("everyone", "annsown", "bensown", "xyzzy"), 1)
}
PAGES = """\
# Xyzzy Hall

## Xyzzy Note

Xyzzy wrote it.

> Meet at [[Xyzzy Hall|the mill]]. <!-- xyzzy --> (GM: xyzzy)

## Xyzzy Plan

> The xyzzy is for Odo alone.
"""


@pytest.fixture
def drawn(monkeypatch):
    """Waits for the pages to be drawn, so that each command has an event of its own or none."""
    for limit in ("READS_AT_ONCE", "POSTS_AT_ONCE", "HEARTBEAT_SECONDS"):
        monkeypatch.setattr(limits, limit, 10_000)
    monkeypatch.setattr(server, "_SECONDS_FOR_THE_DESK", 0)
    reached, moved, refresh = {}, Condition(), Feeds.refresh

    def noting(feeds):
        save = feeds._sharing._desk.save
        last = save.last
        refresh(feeds)
        with moved:
            reached[save] = last
            moved.notify_all()

    def wait(desk):
        with moved:
            assert moved.wait_for(lambda: reached.get(desk.save) == desk.save.last, PATIENCE)

    monkeypatch.setattr(Feeds, "refresh", noting)
    return wait


def received(connection, begun=None):
    data = b""
    with connection:
        try:
            while more := connection.recv(65_536):
                data += more
                if begun and b"event: parts" in data:
                    begun.set()
        except ConnectionError:
            pass
    return data


class World:
    """A shared table. Two play the same game in public, and one of them has `secrets`."""

    def __init__(self, stack, folder, rules, secrets, drawn):
        self.secrets, self.drawn = secrets, drawn
        _, life, _, self.modifier = GAMES[rules]
        save = SaveWriter.create(folder, Game(rules), chapter_size=25)
        self.readers = stack.enter_context(ThreadPoolExecutor(len(WATCHED)))
        self.desk = desk = stack.enter_context(Desk(save, seed=1))
        if secrets:
            # From here on the two worlds give different ids and numbers to everything.
            play(desk, f"new npc Xyzzy hidden {OWN_SKILL[rules]}", "new pc Plugh hidden")
        play(desk, f"import pc {folder.parent}/party.md", f"adventure {folder.parent}/hall")
        for name, one in zip(("Ann", "Ben"), desk.game.party[bool(secrets) :], strict=False):
            play(desk, f'rename "{one.name}" {name}')
        if not desk.campaign.named(desk.game, "Ben"):
            play(desk, "new pc Ben")
        play(desk, "new pc Odo", "new npc Rat x2", f"set all {life} 900")
        play(desk, "counter ann,ben Charm 30 per scene public", "scene Xyzzy Hall")
        assert "Xyzzy" in repr([one.sheet.notes for one in desk.game.party])
        self.phones = share(desk)
        self.sent = {name: [] for name in WATCHED}
        self.streams, self.listening = {name: [] for name in WATCHED}, set()
        self.listen()

    def listen(self):
        """A stream ends when its PC leaves the party, and the page tries again."""
        seated = {"TV", *(one.name for one in self.desk.game.party)}.intersection(WATCHED)
        for name in seated - self.listening:
            phone, begun = self.phones[name], Event()
            connection = phone.connect(phone.head("GET", "events"))
            self.streams[name].append(self.readers.submit(received, connection, begun))
            assert begun.wait(PATIENCE)
        self.listening = seated

    def play(self, line, dice=0):
        self.desk.random = lambda: Random(dice)
        reply = attempt(self.desk, line)
        if reply.entry:
            self.drawn(self.desk)
            self.listen()
        return reply

    def get(self, name, path):
        phone = self.phones[name]
        head = phone.head("GET", path, "Connection: close")
        self.sent[name].append(received(phone.connect(head)))

    def post(self, name, request, dice):
        phone, body, last = self.phones[name], json.dumps(request), self.desk.save.last
        kind, length = "Content-Type: application/json", f"Content-Length: {len(body)}"
        text = phone.head("POST", "request", kind, length, "Connection: close") + body
        self.desk.random = lambda: Random(dice)
        self.sent[name].append(attended(self.desk, lambda: received(phone.connect(text))))
        if self.desk.save.last > last:
            self.drawn(self.desk)

    def look_everywhere(self):
        ids = (f"handout/{sha256(each).hexdigest()[:40]}.gif" for each in PICTURES.values())
        recaps = (f"recap/{number}" for number in range(self.desk.game.session + 2))
        paths = ["", *ids, "handout/xyzzy.gif", *recaps, "static/page.js", "xyzzy"]
        for name in WATCHED:
            for path in paths:
                self.get(name, path)

    def scheme(self):
        """What stays as it is while play goes on."""
        secrets = self.secrets
        who, number = secrets.choice(("ann", "ben", "rat1")), secrets.randint(1, 9)
        lines = [
            f"roll {who} d8+d6 vs {number} secret # xyzzy",
            f"roll xyzzy d8 vs {number}",
            f"hurt {who} {number} secret",
            f"heal {who} {number} secret",
            f"hurt xyzzy {number}",
            f"xp {who} +7777 secret",
            f"counter {who} Xyzzy 7777 secret",
            f"counter {who} Plugh 7777",
            f"counter {who} charm +{number} secret",
            "counter table Xyzzy 7777",
            f"effect {who} frotz",
            f"give rat1 {number} xyzzies",
            f"give plugh {number} xyzzies",
            f"clock Xyzzy{number} 8",
            *(f"{verb} xyzzy {number}" for verb in ("note", "thread", "tell odo", "tell plugh")),
            "handout xyzzy plan odo",
            "handout xyzzy.gif odo",
            "new npc Rat hidden",
        ]
        for line in secrets.sample(lines, 2):
            self.play(line, secrets.random())

    def scheme_for_a_moment(self):
        """What would change how the next roll went, and so must be undone before it."""
        secrets, rules = self.secrets, self.desk.game.rules
        who = secrets.choice(("ann", "ben"))
        weapon = secrets.choice(rules.weapons(self.pc(who).sheet))
        lines = [
            f"effect {who} frotz {self.modifier}",
            f"hurt {who} 600 secret",
            f"hurt {who} 999 secret",
            f"use {who} charm 9 secret",
            f"counter {who} charm drop secret",
            f'wield {who} "{weapon}" secret',
            *(f"{each.command} {who} -3 secret force" for each in rules.counters),
        ]
        return sum(bool(self.play(line).entry) for line in secrets.sample(lines, 3))

    def pc(self, name):
        return self.desk.campaign.named(self.desk.game, name)

    def everything_sent(self):
        self.look_everywhere()
        play(self.desk, "share off")
        return {
            name: [b"".join(each.result(PATIENCE) for each in self.streams[name]), *sent]
            for name, sent in self.sent.items()
        }


def public_lines(random, rules):
    (pc, other), number = random.sample(("ann", "ben"), 2), random.randint(2, 9)
    pool = random.choice(GAMES[rules][2])
    return random.choice(
        [
            [f"roll {pc} {pool} vs {number} # xyzzy"],
            [f"roll ann,ben {pool} vs TARGET blind"],
            [f"ask ann,ben {pool} vs {number}"],
            [f"ask ann,ben {pool} vs TARGET blind"],
            [f"attack rat1 {pc} force", f"hurt {other} d4", f"heal {pc} 2"],
            ["fight ann=15 rat1=11 ben=7 rat2=3 LURKER", "next"],
            ["next", "next"],
            [f"give {pc} {number} torches", f"xp {pc} +{number}", f"use {other} charm"],
            [f"effect {pc} blessed public", "clock Alarm 6", "clock alarm show"],
            [f"tell {pc} {pc}sown {number}", f"say A bell tolls {number}."],
            [f"handout {pc}sown.gif {pc}", "handout everyone.gif", "handout xyzzy note"],
            [f"handout {pc}sown.gif {pc}", random.choice(("undo", f"handout off {pc}sown"))],
            [f"roll {pc} d8 vs 4", f"fix -1 roll {other} d8 vs {number}"],
            ["fight end", f"scene Xyzzy {number}", f"summary We did {number}.", "session next"],
            [f"hide {pc}", f"say Where is {pc}?", "undo", "undo"],
            [f"away {pc}", f"back {pc}"],
            [f"side {pc} foe", f"side {pc} party"],
            [f"remove {pc}", f"add {pc}"],
        ]
    )


def request_from(random, world, name):
    """One that its page offers, which may then be spoilt."""
    desk, seat = world.desk, world.pc(name).id
    if form := offers.ask_view(desk.game, seat):
        request = {"type": "answer", "ask": form.key}
    else:
        offered = offers_to(desk, seat)
        kind = random.choice(sorted({each.kind for each in offered}))
        form = random.choice([each for each in offered if each.kind == kind])
        request = {"type": "offer", "offer": form.key}
    options = any_choice(random, form)
    slips = [{"total": 9_999}, {"faces": [999]}, {"options": ["xyzzy"]}, {"line": "show xyzzy"}]
    slip = random.choice([{}] * 8 + [{"which_dice": True}, {"faces": [4]}, {"total": 9}] + slips)
    return request | {"id": str(random.getrandbits(64)), "options": options} | slip


def sent_with_and_without_secrets(folder, rules, seed, drawn, steps):
    (folder / "hall").mkdir()
    (folder / "hall" / "README.md").write_text(PAGES, encoding="utf-8")
    for name, content in PICTURES.items():
        (folder / "hall" / f"{name}.gif").write_bytes(content)
    party = (CASES / f"{GAMES[rules][0]}party.md").read_text(encoding="utf-8")
    (folder / "party.md").write_text(f"{party}Notes: Xyzzy is their father.\n", encoding="utf-8")
    random = Random(f"{rules} {seed}")
    with ExitStack() as stack:
        plain, scheming = worlds = [
            World(stack, folder / name, rules, secrets, drawn)
            for name, secrets in (("plain", None), ("scheming", Random(seed)))
        ]
        for step in range(steps):
            scheming.scheme()
            undone = scheming.scheme_for_a_moment()
            for world in worlds:
                world.get(WATCHED[step % len(WATCHED)], "")
            for _ in range(undone):
                scheming.play("undo")

            name, lines = random.choice(WATCHED[:2]), public_lines(random, rules)
            if not step:
                lines = [f"tell {pc} {pc}sown" for pc in ("ann", "ben")]
            # A spend goes to the latest roll or blow, which must then be no secret one.
            lines += [f"roll {name} d8 vs 5", f"hurt {name} 2"]
            if step % 3 == 1:
                lines[:0] = ["fight ann=15 rat1=11 ben=7 rat2=3 LURKER", f"next {name}"]
            for line in lines:
                play_in_both(plain, scheming, line, random.random())
            request = request_from(random, plain, name)
            for world in worlds:
                world.post(name, request, step)
                if step % 10 == 9:
                    world.post(name, request, step)
                    world.look_everywhere()
        return plain.everything_sent(), scheming.everything_sent()


def play_in_both(plain, scheming, line, dice):
    target = str(scheming.secrets.randint(2, 20))
    said = plain.play(line.replace("TARGET", "7").replace("LURKER", ""), dice)
    also = scheming.play(line.replace("TARGET", target).replace("LURKER", "xyzzy=9"), dice)
    assert said.ok == also.ok, (line, said.text, also.text)
    while (active := scheming.desk.game.active) and active.name == "Xyzzy":
        scheming.play("next", dice)


def differences(plain, scheming):
    """For each answer that is not the same in both, the pieces that only one of them has."""
    return [
        (name, sorted(set(re.split(rb"[<\n]", one)) ^ set(re.split(rb"[<\n]", other)))[:12])
        for name in WATCHED
        for one, other in zip(plain[name], scheming[name], strict=True)
        if one != other
    ]


def overheard(sent):
    secret = rb"(?i)xyzz|plugh|frotz|\b7,?777\b"
    others = {"Ann": b"|bensown", "Ben": b"|annsown", "TV": b"|annsown|bensown"}
    return [
        word for name in WATCHED for word in re.findall(secret + others[name], b"".join(sent[name]))
    ]


@pytest.mark.parametrize("rules", GAMES)
def test_no_byte_tells_of_a_secret(tmp_path, drawn, rules):
    plain, scheming = sent_with_and_without_secrets(tmp_path, rules, 0, drawn, steps=20)
    assert not differences(plain, scheming)
    assert not overheard(scheming)
    stream, *answers = scheming["Ann"]
    assert b"annsown" in stream and stream.count(b"event: parts") > 20
    assert any(b'"ok":true' in each for each in answers)
    assert not any(PICTURES["bensown"] in each for each in answers)


def test_it_would_notice_a_sheet_that_is_drawn_from_the_truth(tmp_path, drawn, monkeypatch):
    monkeypatch.setattr(sheet, "as_their_player_knows", lambda one: one)
    assert differences(*sent_with_and_without_secrets(tmp_path, "cortex", 0, drawn, steps=3))


def test_it_would_notice_a_confidence_that_reaches_everyone(tmp_path, drawn, monkeypatch):
    def told_to_anyone(campaign, seat):
        return tuple(each.text for each in campaign.shelves.get("told", {}).values())

    monkeypatch.setattr(seats, "told_to", told_to_anyone)
    assert overheard(sent_with_and_without_secrets(tmp_path, "any", 0, drawn, steps=1)[1])
