"""The calendar in an adventure's front matter."""

import pytest

from gmdesk.adventure.load import load
from gmdesk.desk.opening import scratch_desk
from gmdesk.engine.state.calendar import DAY
from tests.engine.table import play

MONTHS = "months: [Thaw, High Sun 31]\n"
BOTH = f"{MONTHS}weekdays: [Moonday, Tideday]\n"


def loaded(tmp_path, front):
    (book := tmp_path / "book.md").write_text(f"---\n{front}\n---\n# Gate\n", encoding="utf-8")
    return load(str(book))


@pytest.mark.parametrize(
    ("front", "tomorrow"),
    [
        (f"{BOTH}start: Tideday 14 Thaw 412", "Moonday 15 Thaw 412"),
        (f"{BOTH}start: tideday, 31st of high sun, 412", "Moonday 1 Thaw 413"),
        (f"{MONTHS}start: Thaw 30", "1 High Sun"),
        ("Months: Thaw (1 day), Frost", "1 Frost"),
        ("weekdays:\n  - Moonday\n  - Tideday\nstart: Tideday", "Moonday Day 2"),
    ],
)
def test_dates_run_on_from_the_start(tmp_path, front, tomorrow):
    adventure = loaded(tmp_path, front)
    assert not adventure.problems and adventure.calendar.date(DAY) == tomorrow


@pytest.mark.parametrize(
    ("front", "line", "reason"),
    [
        ("months: [Thaw 0]", 2, "from 1 to 1,000 days"),
        ("months: [30 Thaw]", 2, "not a month’s name"),
        ("months: [Thaw 30 Frost 31]", 2, "not a month’s name"),
        ("months: [Thaw, thaw]", 2, "given twice"),
        ("months:\n  - Thaw: 30", 2, "no colon"),
        (f"{BOTH}start: 31 Thaw", 4, "no day 31"),
        (f"{BOTH}start: 3 Thow", 4, "Did you mean Thaw?"),
        (f"{BOTH}start: Sunday 3 Thaw", 4, "its weekday"),
        ("start: 2024-01-01", 2, "passed over"),
    ],
)
def test_a_slip_is_found_and_leaves_no_calendar(tmp_path, front, line, reason):
    adventure = loaded(tmp_path, front)
    (problem,) = adventure.problems
    assert reason in problem.message and problem.line == line and adventure.calendar is None


def test_a_game_takes_it_and_keeps_it_through_an_adventure_with_none(tmp_path, desk):
    adventure = loaded(tmp_path, f"{BOTH}start: Tideday 14 Thaw 412")
    assert scratch_desk(adventure).game.calendar == adventure.calendar
    (other := tmp_path / "other.md").write_text("# Moor\n")
    play(desk, f"adventure {adventure.source}", f"adventure {other}")
    assert "Moonday 15 Thaw 412" in play(desk, "wait 1d").text
