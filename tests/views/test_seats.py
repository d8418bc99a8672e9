"""What each seat is shown, from a real save that the desk goes on writing."""

import pytest

from gmdesk.desk.players.seats import Seats
from gmdesk.views.players.scene_history import MAX_MOMENTS
from gmdesk.views.players.seat import TV


class Phones:
    def __init__(self, table):
        self.seats = Seats(table.folder)
        self.ids = {one.name.split()[0].lower(): one.id for one in table.desk.game.party}
        self.ids["tv"] = TV

    def __getitem__(self, name):
        self.seats.catch_up()
        return self.seats.views([self.ids[name]])[self.ids[name]]

    def counters(self, name):
        return {each.name: each.held for each in self[name].sheet.own_counters}


@pytest.fixture
def phones(table):
    return Phones(table)


def test_a_seat_has_its_own_sheet_and_the_tv_has_none(table, phones):
    table.play(
        "give mira 3 torches", "counter mira Luck 2 public", "xp mira +4", "hurt mira 2 stun"
    )
    sheet = phones["mira"].sheet
    assert (sheet.character.name, sheet.character.vitals.damage) == ("Mira Vale", {"stun": 2})
    assert "3 torches" in sheet.character.vitals.things
    assert (phones.counters("mira"), sheet.xp) == ({"Luck": 2}, 4)
    assert {"Attributes", "Skills", "Weapons"} <= {each.title for each in sheet.sections}
    assert "Luck" not in repr(phones["bram"])
    assert phones["tv"].is_tv and phones["tv"].sheet is None


@pytest.mark.parametrize(
    "secret",
    [
        "effect mira cursed agi -2",
        "effect mira asleep",
        "hurt mira 10 wound secret",
        "hurt mira 99 wound secret",
        "pp mira +3 secret",
        "xp mira +9 secret",
        "use mira luck secret",
        "counter mira luck drop secret",
        "counter mira Doom 3 secret",
        "wield mira shortbow secret",
        "wait 2d secret",
    ],
)
def test_a_secret_leaves_the_seat_as_it_was(table, phones, secret):
    table.play("counter mira Luck 3 per day public", "use mira luck", "fight mira=9 guard=3")
    table.play("fight end")
    before = phones["mira"]
    table.play(secret)
    assert phones["mira"] == before


def test_a_sheets_notes_are_the_gms(table):
    table.play("new pc Odo agi d8: Xyzzy is his father")
    assert "Xyzzy" in table.play("show odo").text
    assert "Xyzzy" not in repr(Phones(table)["odo"])


def test_counters_go_on_as_if_there_were_no_secret_until_a_reveal(table, phones):
    table.play("counter mira Luck 5 per rest public", "use mira luck 2 secret", "use mira luck")
    table.play("counter mira Doom 1 secret", "counter mira doom +1")
    table.play("xp mira +9 secret", "xp mira +2")
    assert (phones.counters("mira"), phones["mira"].sheet.xp) == ({"Luck": 4}, 2)
    table.play("counter mira luck 5 secret", "rest 8h")
    assert phones.counters("mira") == {"Luck": 5}
    assert table.play("reveal mira").text == "The players now see Mira Vale as they are."
    assert (phones.counters("mira"), phones["mira"].sheet.xp) == ({"Luck": 5}, 11)
    table.play("counter mira doom public")
    assert phones.counters("mira") == {"Luck": 5, "Doom": 2}
    table.play("undo")
    assert phones.counters("mira") == {"Luck": 5}


def test_a_counter_made_at_the_desk_is_the_gms_and_one_from_the_sheet_is_hers(table, phones):
    table.play("counter mira Corruption 2", "set mira uses Luck 3", "counter mira luck 2")
    table.play("counter mira corruption +1", "counter mira Doom 1 secret")
    assert phones.counters("mira") == {"Luck": 2}
    table.play("counter mira corruption public", "counter mira doom public")
    assert phones.counters("mira") == {"Luck": 2, "Corruption": 3, "Doom": 1}
    table.play("counter mira corruption private", "counter mira luck 5 private")
    assert phones.counters("mira") == {"Doom": 1}


def test_a_fix_can_make_a_change_secret_or_public(table, phones):
    table.play("xp mira +9", "xp mira +2", "fix -2 xp mira +9 secret")
    assert phones["mira"].sheet.xp == 2
    table.play("fix -2 xp mira +9 public")
    assert phones["mira"].sheet.xp == 11


@pytest.mark.parametrize("leaving", ["hide mira", "remove mira", "side mira foe"])
def test_someone_who_is_no_pc_on_view_keeps_only_what_they_were_told(table, phones, leaving):
    table.play("tell mira Run", leaving)
    view = phones["mira"]
    assert (view.sheet, view.turn, view.offers, view.told) == (None, "", (), ("Run",))
    assert view.table == phones["tv"].table


def test_someone_who_is_away_keeps_their_sheet(table, phones):
    table.play("away mira")
    assert phones["mira"].sheet.character.away


def test_a_seat_knows_its_turn_and_the_one_before(table, phones):
    def turns():
        return phones["mira"].turn, phones["bram"].turn

    table.play("new npc Spy hidden", "fight mira=9 spy=7 bram=5 guard=2")
    assert turns() == ("now", "next")
    table.play("next")
    assert turns() == ("", "now")
    table.play("next", "next")
    assert turns() == ("next", "")


def test_the_history_has_the_scene_as_it_now_stands(table, phones):
    table.play("say Old news", "scene Mill", "say A bell.", *["roll mira d8 vs 3"] * 10)
    table.play("roll mira d8 vs 3 secret", "tell mira Hm")
    assert len(phones["tv"].history) == 11 and phones["tv"].history[-1] == "A bell."
    table.play("roll bram d8 vs 3 rolled 8", "roll mira d8", "fix -2 roll bram d8 vs 9 rolled 8")
    assert phones["tv"].history[1].lines[0].text == "Failure (8 vs 9, needed 10): Bram Oake"
    table.play(*["roll mira d8 vs 3"] * MAX_MOMENTS)
    assert len(phones["mira"].history) == MAX_MOMENTS


def test_a_seat_has_all_that_it_was_told(table, phones):
    table.play(*(f"tell mira Word {number}" for number in range(9)), "tell bram Hush")
    assert phones["mira"].told == tuple(f"Word {number}" for number in reversed(range(9)))
    assert phones["tv"].told == ()


def test_only_ended_sessions_have_recaps(table, phones):
    table.play("say Dusk.", "tell mira Run")
    assert phones["mira"].recaps == () and phones.seats.recap(phones.ids["mira"], 1) is None
    table.play("session next", "session next", "remove mira")
    assert [each.number for each in phones["mira"].recaps] == [2, 1]
    own, public = (repr(phones.seats.recap(phones.ids[name], 1)) for name in ("mira", "tv"))
    assert "Run" in own and "Run" not in public and "Dusk." in public
    assert phones.seats.recap(TV, 2) and phones.seats.recap(TV, 3) is None


def test_following_gives_what_opening_afresh_does(table, phones):
    lines = ("fight mira=9 bram=5", "attack mira bram", "next", "undo", "redo", "give mira rope")
    for line in (*lines, "fix -3 hurt bram 2", "undo", "boost mira 1", "next", "fight end"):
        table.desk.run(line)
        assert phones["mira"] == Phones(table)["mira"], line
