"""The bundled adventure's heroes, fights and secrets."""

import re

import pytest

from gmdesk.adventure.load import load
from gmdesk.desk.opening import scratch_desk
from tests.commands.test_adventures import play_through
from tests.engine.table import play


@pytest.fixture
def desk():
    return scratch_desk(load("notice-to-quit"), seed=1)


def test_every_forecast_is_as_its_page_says(desk):
    pages = "\n".join(scene.file.read_text("utf-8") for scene in desk.adventure().scenes)
    quoted = re.findall(r"`(forecast [^`]+)`[^`%]*?([0-9]+)%", pages)
    assert len(quoted) == pages.count("`forecast ") == 4
    for line, percent in quoted:
        forecast = play(desk, line).facts["forecast"]
        assert forecast["party_wins"] == pytest.approx(int(percent) / 100, abs=0.035), line
        assert not forecast.get("no_attack")


@pytest.mark.parametrize(("foes", "chance"), [("wolf x8", 0.14), ("parky draught", 0.57)])
def test_a_hero_drops_as_often_as_the_pages_say(desk, foes, chance):
    forecast = play(desk, f"forecast {foes}").facts["forecast"]
    assert forecast["pc_knockout"] == pytest.approx(chance, abs=0.05)


def test_every_action_of_every_sheet_can_be_played(desk):
    adventure = desk.adventure()
    assert len(adventure.party) == 5
    play(desk, "add winter", "add parky", "add draught")
    for sheet in (*adventure.party, *adventure.cast):
        for action in sheet.actions:
            reply = play(desk, f'attack "{sheet.name}" winter with {action.name}')
            assert "d20" in reply.text, action.name
            play(desk, "undo")


def test_no_passage_gives_away_a_secret_before_the_ending(desk):
    for _ in desk.adventure().scenes[1:]:
        read = play(desk, "scene next", "aloud").text
        assert not re.search(r"(?i)apron|heart|blizzard|shed|the spring|denny", read)


def test_the_story_ends_in_june(desk):
    play_through(desk)
    assert "1 June" in play(desk, "wait 1m").text
