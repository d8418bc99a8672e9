"""What the players are shown, as properties over random games."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from gmdesk.base.errors import Refusal
from gmdesk.desk.opening import scratch_desk
from gmdesk.desk.reviewing.review import ENDINGS, seat_of
from gmdesk.ui.players.layout import table_lines
from gmdesk.views import charts
from gmdesk.views.exports import log as logs
from gmdesk.views.exports import recap
from gmdesk.views.players import table as players
from gmdesk.views.players.text import table_text

CASES = Path(__file__).parents[1] / "cases"
SEEN = ("mira", "bram", "guard", "warden")
POOLS = ("agi+athletics", "str+melee", "ale+perception", "d8+d6")
PROBES = ("who:q", "who:wriath", "who:wendel", "scene:q", "session:99", "kind:told", "is:starred")


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    for module in ("lines.playing", "desk", "lines.fixing"):
        monkeypatch.setattr(f"gmdesk.desk.{module}.now", lambda: datetime(2020, 1, 1, tzinfo=UTC))


def seated():
    desk = scratch_desk(seed=1)
    for line in (f"import pc {CASES}/party.md", f"import npc {CASES}/cast.md", "scene Xyzzy"):
        assert desk.run(line).ok
    for line in ("new place Mill", "new place Ford", "give party 99 gold"):
        assert desk.run(line).ok
    return desk


def live(desk, seat=""):
    one = seat_of(desk.game, desk.campaign, seat)
    return players.table_view(desk.save, desk.game, desk.campaign, one.id if one else "")


def answer(ask, *arguments):
    """A refusal is shown too, and its suggestion could tell as much as an answer."""
    try:
        return "".join(ask(*arguments))
    except Refusal as refusal:
        return str(refusal)


def everything_shown(desk, seat=""):
    reader = desk.review.reader(for_players=True, seat=seat)
    figures = reader.figures("")

    def log(form, wanted):
        return logs.written(form, reader.rules, reader.items(wanted))

    def account(form, wanted):
        return recap.FORMATS[form](reader.recap(wanted))

    sessions = ("", "session:all", "session:1", "session:2", "session:2-9", "session:99")
    return "\n".join(
        [
            *(answer(log, form, "") for form in ENDINGS["log"].values()),
            *(answer(log, "jsonl", wanted) for wanted in PROBES),
            *(answer(account, "md", wanted) for wanted in (*sessions, "who:mira")),
            *(answer(account, "html", wanted) for wanted in sessions[:2]),
            *(
                answer(lambda typed: table_text(live(desk, typed)), typed)
                for typed in ("q", "mloe")
            ),
            str(charts.report(figures)),
            json.dumps(figures.facts()),
            table_text(live(desk, seat)),
        ]
    )


class World:
    """One of several tables that play the same game in public, and different ones in secret."""

    def __init__(self, secrets):
        self.desk, self.secrets = seated(), secrets
        self.lurker = secrets and secrets.choice(("Wraith", "Spy", "Horror"))
        if secrets:
            dice = (secrets.choice(("d4", "d8", "d12")) for _ in range(2))
            assert self.desk.run("new npc {} hidden agi {} vit {}".format(self.lurker, *dice)).ok

    def play(self, line, dice):
        self.desk.random = lambda: Random(dice)
        return self.desk.run(line)

    def scheme(self):
        secrets, lurker = self.secrets, self.lurker
        who, number = secrets.choice(SEEN), secrets.randint(2, 12)
        lines = secrets.choice(
            [
                [f"roll {who} d8+d6 vs {number} secret"],
                [f"roll {who} d8 vs {number} secret", f"fix -1 roll {who} d10 vs 3"],
                [f"roll {who} d8 vs {number}", "undo"],
                [f"note {number}", "star", f"annotate 3 {number}"],
                [f"roll {lurker} agi vs {who} ale"],
                [f"hurt {lurker} 1", f"heal {lurker} 1"],
                ["new npc Guard hidden"],
                [f"effect {who} cursed", f"task plot{number} vs hard"],
                [f"new place Lair{number} at mill: {who}", f"describe mill: {number}"],
                [f"new npc Spy{number} at ford: {who}", f"put spy{number} at mill"],
                [f"new clue at mill: Mark {number}", f"new faction Cult{number} at ford"],
                [f"new clue Boot {number}", f"found boot {number}", "undo"],
                [f"new clue Hat {number}", f"found hat {number} by bram"],
                [f"give {lurker} ring: {number}", f"remind every {number}h Bell"],
                [f"clock Plot{number} 4 every 1h", f"new item Key{number} at mill"],
            ]
        )
        for line in lines:
            if not self.play(line, secrets.random()).ok:
                break

    def step(self, line, dice):
        game = self.desk.game
        if game.active and game.active.hidden:
            self.play("next", dice)
        if self.secrets and self.secrets.random() < 0.6:
            self.scheme()
        if line.startswith("fight ") and "=" in line and self.secrets:
            line += f" {self.lurker}={self.secrets.choice((1, 5, 9, 13, 17))}"
        target = self.secrets.randint(1, 20) if self.secrets else 7
        self.play(line.replace("TARGET", str(target)).replace("LABEL", str(target)), dice)


def public_step(random):
    (who, other), pool = random.sample(SEEN, 2), random.choice(POOLS)
    check = f"roll {who} {pool} vs {random.randint(3, 11)}"
    order = zip(SEEN, random.sample((3, 7, 11, 15), 4), strict=True)
    return random.choice(
        [
            check,
            f"{check} pp 1 # LABEL",
            f"roll {who} {pool} vs TARGET blind",
            f"roll party {pool} vs TARGET blind",
            f"roll {who} {pool} vs {other} {pool}",
            f"attack {who} {other} force",
            f"hurt {who} d4",
            "heal mira,bram,guard,warden 20 force",
            f"pp {who} {random.choice(('+1', '-1'))}",
            "fight " + " ".join(f"{name}={total}" for name, total in order),
            *["next"] * 4,
            random.choice(("fight end", "say A bell tolls.", "scene The Road LABEL")),
            f"effect {who} blinded public",
            random.choice(("go mill with all", "travel 1d to ford with all")),
            random.choice(("buy mira rope for 3 silver: LABEL", "loot guard", "title The Road")),
        ]
    )


@pytest.mark.parametrize("seed", range(25))
def test_secrets_make_no_difference_to_what_the_players_see(seed):
    random = Random(seed)
    plain, *others = worlds = [World(None), World(Random(f"a{seed}")), World(Random(f"b{seed}"))]
    for step in range(45):
        line = public_step(random)
        for world in worlds:
            world.step(line, f"{seed} {step}")
        assert all(live(world.desk) == live(plain.desk) for world in others), line
    shown = everything_shown(plain.desk)
    assert "Mira Vale" in shown
    assert all(everything_shown(world.desk) == shown for world in others)


class MobWorld(World):
    """In the midst of a fight with a mob."""

    def __init__(self, secrets):
        super().__init__(secrets)
        self.play("new npc Rat x4", 0)
        lurker = f" {self.lurker}={secrets.choice((1, 5, 9, 13))}" if secrets else ""
        assert self.play(f"fight mira=11 bram=3 warden=15 rats=7 mob{lurker}", 0).ok

    def scheme(self):
        super().scheme()
        rat = f"rat{self.secrets.randint(1, 4)}"
        for line in (f"attack rats {self.lurker} plus -30 force", f"mob {rat} off", "delay"):
            if self.secrets.random() < 0.3 and not self.desk.game.active.hidden:
                self.play(f"{line} secret", 0)

    def step(self, line, dice):
        while self.desk.game.active and self.desk.game.active.hidden:
            assert self.play("next", dice).ok
        super().step(line, dice)


def mob_step(random):
    who, rat = random.choice(("mira", "bram", "warden", "rats")), f"rat{random.randint(1, 4)}"
    return random.choice(
        [
            *["next"] * 4,
            f"delay after {who}",
            f"attack rats mira,bram force {random.choice(('', 'blind'))}",
            "attack party rats force",
            "attack mira rats force",
            "heal mira,bram,warden,rat1-4 40",
            f"hurt {rat} 9",
            f"mob {rat} off",
            "mob rat1-4",
        ]
    )


@pytest.mark.parametrize("seed", range(10))
def test_secrets_make_no_difference_to_what_the_players_see_of_mobs_and_waiting(seed):
    random = Random(seed)
    plain, scheming = worlds = MobWorld(None), MobWorld(Random(-seed))
    for step in range(45):
        line, fight = mob_step(random), plain.desk.game.fight
        # With nobody left on view this round, only the hidden could be waited for.
        if (due := [who for who in fight.order if fight.is_due(who)]) and random.random() < 0.3:
            one = plain.desk.game.characters[random.choice(due)]
            line = line if one.helpless else random.choice(("delay", f'next "{one.name}"'))
        for world in worlds:
            world.step(line, f"{seed} {step}")
        assert live(scheming.desk) == live(plain.desk), line
    assert everything_shown(scheming.desk) == everything_shown(plain.desk)


@pytest.mark.parametrize("seed", range(10))
def test_a_mob_shows_no_hidden_member_and_no_secret_fall(seed):
    random, secrets = Random(seed), Random(-seed)
    plain, scheming = worlds = World(None), World(None)
    for world in worlds:
        for line in ("new npc Rat x4", "fight mira=11 bram=3 rats=7 mob"):
            assert world.play(line, 0).ok
    for line in ("new npc Xyzzy x9 hidden", "join xyzzies=7", "mob xyzzies,rat1-4"):
        assert scheming.play(line, 0).ok
    for step in range(40):
        rat = f"rat{secrets.randint(1, 4)}"
        secret = secrets.choice(
            (f"hurt {rat} 99 secret", f"heal {rat} 999 secret force", "hurt xyzzy1-3 9")
        )
        scheming.play(secret, secrets.random())
        line = random.choice(
            (
                *["next"] * 4,
                "roll rat1-4 agi vs 4",
                "roll party agi vs 4",
                "effect rat2 blinded 1 round public",
            )
        )
        replies = [world.play(line, f"{seed} {step}") for world in worlds]
        assert all(reply.ok for reply in replies), line
        assert live(scheming.desk) == live(plain.desk), (secret, line)
    assert everything_shown(scheming.desk) == everything_shown(plain.desk)


class CampaignWorld(World):
    """Its secrets include all that is told to anyone but the player in `seat`."""

    def __init__(self, secrets, seat):
        super().__init__(secrets)
        self.seat, self.others = seat, {"mira": "bram", "bram": "mira"}[seat]
        assert self.play("new npc Pim", 0).ok
        if secrets:
            assert self.play("new pc Mole hidden", 0).ok

    def scheme(self):
        secrets, lurker, seat, other = self.secrets, self.lurker, self.seat, self.others
        who, number = secrets.choice(SEEN), secrets.randint(2, 12)
        side, alias = secrets.choice(("ally", "neutral", "foe")), secrets.choice(("Imp", "Wraith"))
        lines = secrets.choice(
            [
                [f"tell {other} {number}"],
                [f"tell {other},mole {number}", "star"],
                [f"tell {seat} {number}", "undo"],
                [f"tell {seat} {number}", f"fix -1 tell {other} {number}"],
                [f"say {number}", f"fix -1 tell {other} {number}"],
                [f"summary {number}", "undo"],
                ["note Hm", f"summary {number}", f"fix -1 note {number}"],
                [f"scene Trap {number} public", "undo"],
                ["session next", "undo"],
                ["session end", f"tell {seat} {number}", "undo", "undo"],
                [f"thread Plot {number}", f"thread done {number}"][: secrets.randint(1, 2)],
                [f"remind {number}h Plot"],
                [f"effect {who} cursed for {number}h"],
                [f"counter {who} Luck {number} per scene", f"use {who} luck"],
                [f"counter table Doom {number}"],
                [f"xp {who} +{number}"],
                [f"clock Plot {number}", "clock plot +1"],
                [f"give warden {number} gold", "give warden Torches", "take warden gold"],
                [f"give {lurker} {number} gold", f"give warden gold from {lurker}"],
                [f"give mole {number} gold", "away mole", "back mole"],
                [f"side {lurker} {side}"],
                [f"rename {lurker} {alias}", f"rename {alias} {lurker}"],
                [f"new npc Shade{number} hidden", f"remove shade{number}", f"add shade{number}"],
                [f"roll {who} agi+covert vs hard secret # {number}"],
            ]
        )
        for line in lines:
            if not self.play(line, secrets.random()).ok:
                break

    def steps(self, lines, dice):
        """Nothing secret comes between them, since `undo` and `fix` mean the latest command."""
        first, *rest = lines
        self.step(first, dice)
        for line in rest:
            self.play(line, dice)


def campaign_steps(random, seat):
    pc, npc = random.choice(("mira", "bram")), random.choice(("warden", "pim"))
    number, thing = random.randint(1, 5), random.choice(("gold", "torch", "rope"))
    gift, check = f"give {pc} {number} {thing}", f"roll {pc} agi+covert vs hard # LABEL"
    return random.choice(
        [
            *([public_step(random)] for _ in range(10)),
            [check],
            [check, "star"],
            [check, f"boost {pc} 1"],
            [f"tell {seat} Whisper {number}"],
            [f"tell {seat} Whisper", f"fix -1 tell {seat} Whisper {number}"],
            [gift],
            [gift, "undo"],
            [gift, f"fix -1 give stash {number} {thing}"],
            [f"give {npc} rope", f"give {pc} rope from {npc}"],
            [random.choice((f"use {pc} {thing}", f"give {npc} {thing} from {pc}"))],
            [f"side {npc} {random.choice(('ally', 'neutral', 'foe'))}"],
            [f"{random.choice(('away', 'back', 'back'))} {pc}"],
            [f"{random.choice(('remove', 'add', 'hide', 'reveal'))} pim"],
            ["rename pim Wendel", check, "rename wendel Pim"],
            ["clock Alarm 6", f"clock alarm {random.choice(('show', 'hide'))}", "clock alarm +1"],
            [f"wait {number}h"],
            [f"scene The Mill {number} public"],
            # A secret starts a session as any change does, so none may come between sessions.
            [check, f"summary We did {number}."],
            [check, "session next"],
            [check, "session end", f"summary We rested {number}.", check],
        ]
    )


@pytest.mark.parametrize("seed", range(16))
def test_a_campaigns_secrets_make_no_difference_to_a_player_or_to_the_table(seed):
    random, seat = Random(seed), ("mira", "bram")[seed % 2]
    untold, plain, scheming = (CampaignWorld(each, seat) for each in (None, None, Random(-seed)))
    for step in range(70):
        lines = campaign_steps(random, seat) if step else [f"tell {seat} Whisper"]
        for world in (
            (plain, scheming) if lines[0].startswith("tell") else (plain, scheming, untold)
        ):
            world.steps(lines, f"{seed} {step}")
        assert live(scheming.desk, seat) == live(plain.desk, seat), lines
        assert live(scheming.desk) == live(untold.desk), lines
    # A session that is only secrets so far is not the latest.
    for world in (untold, plain, scheming):
        world.steps(["say Good night.", "session end"], 0)
    assert scheming.play(f"tell {plain.others} A dream", 0).ok
    own = everything_shown(plain.desk, seat)
    assert "Whisper" in own
    assert everything_shown(scheming.desk, seat) == own
    assert everything_shown(scheming.desk) == everything_shown(untold.desk)
    assert everything_shown(plain.desk, plain.others) == everything_shown(untold.desk, plain.others)


def wild_step(random):
    who, other = random.sample((*SEEN, "xyzzy", "shade", "g2"), 2)
    veil = random.choice(("", "", "", " secret", " blind"))
    return random.choice(
        [
            f"roll {who} d8[xyzzy]+2[xyzzy]+(d4+1)[xyzzy] vs 7{veil} # xyzzy",
            f"roll {who} agi+melee/xyzzy vs {other} ale{veil}",
            f"roll {who} d8 for xyzzy{veil}",
            f"roll mira agi+brave{veil}",
            f"scene The Xyzzy {who}",
            f"effect {who} xyzzy agi -1",
            f"roll foes agi vs easy{veil}",
            *[f"attack {who} {other} force{veil}"] * 3,
            f"roll {who} 7777 secret",
            f"fix -{random.randint(1, 4)} roll {who} d6 vs 3{veil}",
            *(f"{verb} {who} 1" for verb in ("boost", "soak", "hurt", "init")),
            *(f"{verb} {who}" for verb in ("reroll", "hide", "join", "leave", "wind")),
            *(f"heal {who} 9 force", f"effect {who} xyzzy", "rest foes 2d", "damage 2"),
            *(f"reveal {random.choice((*SEEN, 'shade'))}", "add guard hidden", "remove g2"),
            *("fight", f"fight {who}", "fight end", "next", "next", "undo", "redo"),
            *("note xyzzy", "annotate 3 xyzzy", "star", "session end", "session next"),
            *(
                "tell bram plugh",
                "tell mira frotz",
                "fix -1 tell bram plugh",
                "summary We went on.",
            ),
            *("thread xyzzy", "thread done xyzzy", "remind 1h xyzzy", "wait 2h", "xp party +7777"),
            *(f"counter {who} xyzzy 7777", "clock Xyzzyclock 8", "clock xyzzyclock +1"),
            *("give guard 7777 xyzzies", f"give {who} rope", f"give {who} rope from {other}"),
            *(f"side {who} ally", f"side {who} neutral", f"away {who}", f"back {who}"),
            *(f"remove {who}", f"add {random.choice(SEEN)}", "rename xyzzy Xyzzy the Bold"),
        ]
    )


@pytest.mark.parametrize("seed", range(25))
def test_no_game_shows_a_secret_word_or_a_gap(seed):
    random, desk = Random(seed), seated()
    for line in ("new npc Xyzzy hidden", "new npc Shade hidden", "task xyzzy vs hard"):
        assert desk.run(line).ok
    for _ in range(160):
        reply = desk.run(line := wild_step(random))
        assert "fault" not in reply.text, line
        view = live(desk)
        assert not re.search("xyzzy|7777", table_text(view) + repr(view), re.I)
        assert len(table_lines(view, 40, 10)) == 10
        assert sum(figure.active for figure in view.order) == bool(view.round)
        hidden = {one.known_as for one in desk.game.characters.values() if one.hidden}
        assert hidden.isdisjoint(each.name for each in (*view.order, *view.party))
    for seat, unheard in (("", "plugh|frotz"), ("mira", "plugh"), ("bram", "frotz")):
        secret = rf"xyzz|\b7,?777\b|longsword|brave|armor|initiative|{unheard}"
        assert not re.search(secret, answer(everything_shown, desk, seat), re.I)
    items = list(desk.review.reader(for_players=True).items(""))
    assert [item.number for item in items] == list(range(1, len(items) + 1))
    npcs_lines = [
        line.text for item in items for line in item.lines if line.text.startswith(("Gu", "Wa"))
    ]
    assert not any(re.search(r"\[|Stun|Wound|Plot|PP", line) for line in npcs_lines)
    # The GM's side reads every game too.
    assert "xyzzy" in "".join(
        logs.written("table", type(desk.system), desk.review.reader().items(""))
    )
    assert "xyzzy" in "".join(recap.as_html(desk.review.reader().recap("session:all"))).lower()
    for record, _ in filter(None, desk.review.reader().search("", everything=True)):
        label, typed = desk.review.opened(record)[0][0]
        assert (label, typed.text) == ("Typed", record.entry.line)


def secret_figure(secrets):
    who, number = secrets.choice(SEEN), secrets.randint(1, 9)
    return secrets.choice(
        [
            [f"hurt {who} {number} {secrets.choice(('stun', 'wound'))} secret"],
            [f"heal {who} {number} secret"],
            [f"pp {who} {secrets.choice('+-')}{number} secret force"],
            [f"attack {secrets.choice(SEEN)} {who} secret force"],
            [f"hurt {who} {number} secret", f"soak {who} 1 force"],
            [f"reroll {who} secret"],
            [f"boost {who} {number} secret force", f"reroll {who}"],
        ]
    )


def public_figure(random):
    who, other = random.sample(SEEN, 2)
    return random.choice(
        [
            f"hurt {who} d6 {random.choice(('', 'stun', 'wound'))}",
            f"heal {who} {random.choice((1, 4, 99))}",
            f"attack {who} {other} force",
            f"pp {who} {random.choice(('+1', '+5', '-2'))} force",
            f"roll {who} agi+athletics vs 7 pp 2 force",
            f"wind {who} force",
            f"set {who} pp {random.choice(('3', '+1'))}",
            "rest all 2h",
        ]
    )


@pytest.mark.parametrize("seed", range(15))
def test_secret_numbers_make_no_difference_to_what_the_players_see(seed):
    """Nobody here can fall: a fall in the open is the one thing that a secret figure may show."""
    random, secrets = Random(seed), Random(f"a{seed}")
    plain, scheming = World(None), World(None)
    for world in (plain, scheming):
        assert world.play("set all lp 900", 0).ok
    for step in range(40):
        for line in secret_figure(secrets):
            if not scheming.play(line, secrets.random()).ok:
                break
        line = public_figure(random)
        assert all(world.play(line, f"{seed} {step}").ok for world in (plain, scheming))
        assert live(scheming.desk) == live(plain.desk), line
    assert scheming.desk.game.party != plain.desk.game.party
    assert everything_shown(scheming.desk) == everything_shown(plain.desk)


def shown_after(*lines):
    world = World(None)
    for line in lines:
        assert (reply := world.play(line, 0)).ok, reply.text
    return everything_shown(world.desk)


def test_a_fall_shows_and_the_secret_figure_does_not():
    after = ("hurt mira 5 stun", "heal mira 1 stun", "hurt mira 1 stun")
    shown = shown_after("hurt mira 10 wound secret", *after)
    assert "Mira Vale takes 5 Stun → knocked out" in shown
    assert shown == shown_after("hurt mira 12 wound secret", *after)


@pytest.mark.parametrize("fate", ["hurt bram 30 wound secret", "hurt bram 30 stun blind"])
def test_someone_who_is_secretly_down_still_rolls_and_has_a_turn(fate):
    after = ("roll party ale vs 3", "fight mira=9 bram=5 guard=2", "next", "next", "rest 3d")
    assert shown_after(fate, *after) == shown_after(*after)


def test_a_private_effect_does_not_show_how_far_it_moved_the_dice():
    roll = "roll mira agi+covert vs 7 rolled 3 3"
    shown = shown_after("effect mira cursed agi -2", roll)
    assert "Agility + Covert = 6" in shown
    assert shown == shown_after("effect mira hexed covert +1", roll)
    assert "Agility d6[3]" in shown_after("effect mira cursed agi -2 public", roll)
