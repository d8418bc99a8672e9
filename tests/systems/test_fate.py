"""The example game, built and installed apart, plays with no change to gmdesk."""

import json
import os
import subprocess
import sys
import zipfile
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from gmdesk.desk.opening import open_desk, scratch_desk
from gmdesk.engine.state import installed
from tests.commands.phones import Phone
from tests.engine.table import play, refusal, shown
from tests.ui.conftest import launch, saves  # noqa: F401  (fixtures)

EXAMPLE = Path(__file__).parents[2] / "examples" / "gmdesk-fate"
ZED = """## Zed
Stress 4
Fate points 2
Skills: Fight +3, Athletics +2, Notice +1, Lamp Lore -1
He limps.
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with the example's wheel installed in it."""
    from hatchling.builders.wheel import WheelBuilder

    folder = tmp_path_factory.mktemp("site")
    (wheel,) = WheelBuilder(str(EXAMPLE)).build(directory=str(tmp_path_factory.mktemp("dist")))
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture
def fate(site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    installed._entry_points.cache_clear()
    yield
    installed._entry_points.cache_clear()


def seat(desk):
    assert desk.run("import pc (pasted)", ZED).ok
    play(desk, "new npc Thug fight +1 stress 2")
    return desk


@pytest.fixture
def desk(fate):
    return seat(scratch_desk(rules="fate", seed=1))


def test_it_is_small():
    files = [*EXAMPLE.glob("*.*"), *EXAMPLE.rglob("*.py")]
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in files) <= 400


@pytest.mark.parametrize(
    ("line", "total", "outcome"),
    [
        ("roll zed fight vs 2 rolled + 0 - +", 4, "success"),
        ("roll zed fight vs fair rolled ++00", 5, "style"),
        ("roll zed lamp vs mediocre rolled 0000", -1, "failure"),
        ("roll zed stealth vs 0 rolled +-+-", 0, "tie"),
        ("roll zed fight +2 vs -1 total 1", 1, "success"),
        ("roll zed fight vs thug fight rolled ---- / 0 0 0 0", -1, "failure"),
    ],
)
def test_a_roll(desk, line, total, outcome):
    facts = play(desk, line).facts
    assert (facts["total"], facts["outcome"]) == (total, outcome)


def test_slips_are_refused(desk):
    assert "Type +, 0 or -" in refusal(desk, "roll zed fight rolled +1 +1")
    assert "Did you mean Fight" in refusal(desk, "roll zed fihgt")
    assert "not understood" in refusal(desk, "set zed fight")
    assert "no command" in refusal(desk, "soak zed 1")


def test_the_odds_are_those_of_every_throw(desk):
    totals = [sum(faces) + 3 for faces in product((-1, 0, 1), repeat=4)]
    odds = play(desk, "odds zed fight vs 2").facts["odds"]
    for key, least, most in (("success", 3, 99), ("style", 5, 99), ("tie", 2, 2)):
        assert Fraction(odds[key]) == Fraction(sum(least <= t <= most for t in totals), 81)


def test_a_conflict(desk):
    play(desk, "fight", "attack thug zed rolled ++++ / 0000")
    assert shown(desk, "zed", "stress", "status") == (3, "ok")
    play(desk, "invoke thug force")
    assert shown(desk, "zed", "stress", "status") == (5, "knocked-out")
    play(desk, "consequence zed mild", "fix -3 attack thug zed rolled +++0 / 0000")
    assert shown(desk, "zed", "stress", "status") == (2, "ok")
    assert "taken out" in play(desk, "attack zed thug rolled 0000 / 0000").text
    play(desk, "fight end", "fp zed +1")
    assert shown(desk, "zed", "stress", "fate_points") == (0, 3)
    play(desk, "undo", "undo")
    assert shown(desk, "zed", "stress", "fate_points") == (2, 2)


def test_the_end_of_a_conflict_raises_nobody_who_fell_in_secret(desk):
    play(desk, "fight", "hurt thug 1", "hurt thug 5 secret", "fight end")
    thug = desk.game.npcs[0]
    assert (thug.status, thug.damage.total, thug.known.damage.total) == ("knocked-out", 6, 0)


def test_a_consequence_says_that_it_put_them_back_up(desk):
    play(desk, "hurt zed 5")
    assert "back up" in str(desk.run("consequence zed mild").text)


def test_a_called_total_may_have_a_plus(desk):
    assert desk.run("roll zed fight vs 2 zed=+3").facts["total"] == 3


@pytest.mark.parametrize("faces", ["-1 0 0 0", "+1 0 0 0", "o + + +"])
def test_a_slip_with_fudge_dice_says_what_to_type(desk, faces):
    assert "+, 0 or -" in refusal(desk, f"roll zed fight rolled {faces}")


def test_the_forecast_has_no_deaths_where_nobody_can_die(desk):
    assert "dies" not in str(desk.run("forecast").text)


def test_a_sheet_reads_back_the_same(desk):
    sheet, sheets = desk.game.party[0].sheet, desk.system.sheet_format()
    assert (sheet.skills["Lamp Lore"], sheet.notes) == (-1, "He limps.")
    assert sheets.parse(sheets.write(sheet)).sheets == (sheet,)


def test_its_own_commands_examples_play(desk):
    play(desk, "new pc Mira")
    for name in ("invoke", "consequence", "fp"):
        play(desk, *desk.system.commands()[name].examples)


async def test_on_the_screen(fate, launch, saves):  # noqa: F811
    async with launch(seat(open_desk(saves, "night", rules="fate"))) as gm:
        await gm.sees("Fight +3 (Good)")
        assert all(words in gm.screen for words in ("Taken FP", "4/4", "+1 FP"))
        await gm.type("roll zed fi\t")
        await gm.type(" vs 2")
        await gm.sees("success 62% · style 19% · tie 20%")
        await gm.press("enter", "f8")
        await gm.sees("Zed gains 1 fate point, and has 3.")
        await gm.press("f7")
        await gm.sees("roll zed fight vs mediocre")
        await gm.press("escape", "f4")
        await gm.sees("+ Fight 3")


def test_on_the_command_line_and_without_it(site, tmp_path, monkeypatch):
    def gmdesk(*words, typed=""):
        command = [sys.executable, "-m", "gmdesk", "--saves", tmp_path, *words]
        return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")

    script = "new pc Zed fight 3\nroll zed fight vs 2 rolled ++0-\nhurt zed 2 secret\n"
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
        assert gmdesk("exec", "night", "--rules", "fate", typed=script).returncode == 0
        rolled = json.loads(gmdesk("log", "night", "kind:roll", "--format", "jsonl").stdout)
        assert rolled["text"] == "Zed: 4dF[+,+,0,-] + Fight 3 = 4 vs Fair 2 → success by 2"
        view = gmdesk("watch", "night", "--once").stdout
        assert "unhurt, 3 of 3 left, 3 fate points" in view and "= 4 vs Fair 2" in view
    for words in (("exec", "night"), ("saves", "verify", "night")):
        said = gmdesk(*words).stderr
        assert "Install gmdesk-fate" in said and "damaged" not in said


def test_a_player_can_be_asked_and_can_roll_with_nothing_declared(desk):
    zed = Phone(desk, "Zed")
    play(desk, "ask zed fight vs fair")
    assert zed.answer(faces=(1, 0, -1, 1)).facts["total"] == 4
    assert zed.take("Roll", "Notice", faces=(0, 0, 0, 0)).facts["total"] == 1


def test_a_feint_is_a_rider_that_spoils_one_roll(desk):
    play(desk, "attack zed thug with deceive rolled ++++ / 0000")
    totals = [play(desk, "roll thug fight rolled 0000").facts["total"] for _ in range(2)]
    assert (totals, shown(desk, "thug", "stress")) == ([-1, 1], 0)


def test_a_player_attacks_from_their_phone_with_nothing_declared(desk):
    zed = Phone(desk, "Zed")
    play(desk, "fight zed=9 thug=1")
    assert zed.dice_for("Attack", "Shoot") == "dF dF dF dF"
    reply = zed.take("Attack", "Fight", faces=(1, 1, 1, 1))
    assert reply.facts["total"] == 7 and "Thug takes" in reply.text


def test_its_party_comes_from_a_spreadsheet(fate, tmp_path):
    (path := tmp_path / "party.csv").write_text("Name;Stress;Fight;Notice\nZed;4;+3;1\nAda;3;;-1")
    desk = scratch_desk(rules="fate")
    assert not play(desk, f"import pc {path}").warnings
    assert [(it.name, it.sheet.stress, it.sheet.skills) for it in desk.game.party] == [
        ("Zed", 4, {"Fight": 3, "Notice": 1}),
        ("Ada", 3, {"Notice": -1}),
    ]
