import re

import pytest
from PIL import Image

from gmdesk.desk.reviewing.review import Review
from gmdesk.storage import Save


def both(table, *arguments):
    return table.gmdesk("recap", *arguments), table.gmdesk("recap", "--players", *arguments)


def test_a_recap_tells_one_session_and_how_that_ended(table):
    table.play("scene The Stair", "note Wet steps", "fight mira=9 guard=3", "next", "next")
    table.play("attack mira guard rolled 10 10 / 1 / 8", "star", "hurt bram 3 wound", "fight end")
    table.play("session end", "heal bram 3", "scene The Road")
    recap = table.gmdesk("recap", "--session", "1")
    for told in (
        "## The Stair",
        "Wet steps",
        "won in 2 rounds",
        "★ Mira Vale landed a mighty blow",
    ):
        assert told in recap
    assert "Mira Vale killed Guard." in recap
    assert "**Bram Oake**: hurt (3 Wounds)" in recap
    assert "turn" not in recap
    latest = table.gmdesk("recap")
    assert "**Bram Oake**: unhurt" in latest
    assert "Wet steps" not in latest
    assert "Try 1 to 2" in table.refusal("recap", "--session", "3")


def test_allies_fight_with_the_party_and_a_neutral_with_nobody(table):
    table.play("new npc Clerk", "side clerk neutral", "add guard", "fight party foes clerk")
    table.play("side warden ally", "hurt guard,g2 40 wound", "fight end")
    for recap in both(table):
        fight = next(line for line in recap.splitlines() if "Fight" in line)
        ours, theirs = fight.split(" fought ")
        assert ours.endswith("and Warden")
        assert theirs == "Guard ×2, and won in 1 round. Clerk was caught up in it."


def test_a_scene_has_who_was_met_and_what_came_and_went(table):
    table.play("remove guard,warden", "scene Gate", "say Halt.", "scene Yard public", "new npc Pim")
    table.play("side pim ally", "new npc Spy hidden", "give spy knife", "give pim key")
    table.play("give mira key from pim", "give stash 30 gold", "give stash 10 gold")
    table.play("give bram 5 gold from stash", "take bram 2 gold", "pp mira -1")
    for recap in both(table):
        assert (
            "## Yard\n\n"
            "- **Met:** Pim (an ally)\n"
            "- **Found:** key (Mira Vale, from Pim), 40 gold (the stash)\n"
            "- **Handed on:** 5 gold (Bram Oake, from the stash)\n"
            "- **Spent:** 2 gold (Bram Oake), 1 Plot Point (Mira Vale)\n"
        ) in recap
    table.play("session next", "add warden")
    assert "## Yard, continued\n\n- **Met again:** Warden\n" in table.gmdesk("recap", "--players")


def test_the_stakes_are_the_gms_and_the_roll_is_everyones(table):
    table.play("roll mira agi+covert vs hard rolled 10 4 # Slip past the dogs")
    table.play("thread Who paid?", "thread done paid", "tell bram Duck")
    gms, players = both(table)
    roll = "Mira Vale passed a hard test of Covert, with odds of only 15%."
    assert f"**Slip past the dogs:** {roll}" in gms
    assert "\nMira Vale passed a hard test of Covert, against the odds.\n" in players
    for secret in ("dogs", "opened:** Who paid?", "closed:** Who paid?", "Bram Oake:** Duck"):
        assert secret in gms
        assert secret not in players


def test_a_task_or_a_clock_is_told_once_as_the_scene_left_it(table):
    table.play("task Lock vs easy", *["roll mira agi+covert for lock rolled 5 4"] * 2)
    table.play("clock Alarm 6", "clock alarm show", "clock alarm +1", "clock alarm +2")
    gms, players = both(table)
    assert "Mira Vale finished “Lock” in 2 rolls of Covert." in gms
    assert "Lock" not in players
    assert players.count("Alarm") == 1
    assert "“Alarm” stood at 3 of 6" in players


def test_nothing_is_empty_or_said_twice(table):
    table.play("scene Gate", "say A bell.", "say A bell.", "scene Void", "wait 1h")
    table.play("scene Yard", *["roll mira agi+covert vs hard rolled 10 4"] * 9)
    for recap in both(table):
        lines = list(filter(None, recap.splitlines()))
        assert len(lines) == len(set(lines))
        assert "Void" not in recap
        assert recap.count("passed") == 1
    assert "Botches" not in table.gmdesk("recap", "--format", "html")
    table.play("roll mira agi+covert vs easy rolled 1 1")
    assert "Botches" in table.gmdesk("recap", "--format", "html")


def test_the_latest_summary_counts_whenever_it_was_written(table):
    table.play("scene Gate", "summary First.", "session end", "scene Yard", "summary #3 Second.")
    table.play("summary #3 Third.", "undo")
    for recap in both(table, "--session", "1"):
        assert "Second." in recap
        assert "First." not in recap
    assert "Second." not in table.gmdesk("recap", "--session", "2")


def test_a_session_is_told_as_undo_fix_and_amendments_left_it(table):
    table.play("scene Gate public", "roll mira d8 vs 5 rolled 5", "boost mira 1")
    table.play("session end", "say Undone", "undo", "undo", "say Kept", "say Slip", "session end")
    table.play("fix -2 say Mended", "fix 3 scene Gate", "say Later")
    first = table.gmdesk("recap", "--players", "--session", "1")
    for told in ("Mira Vale passed", "Kept", "Mended"):
        assert told in first
    for untold in ("Gate", "Undone", "Slip", "Later"):
        assert untold not in first
    assert "\n\n> Later" in table.gmdesk("recap", "--players")


def test_the_chronicle_has_every_session_and_one_ending(table, tmp_path):
    table.play("say One", "session next", "tell mira Two", "session next", "say Three")
    headings = [
        line[3:12]
        for line in table.gmdesk("recap", "--players", "--session", "all").splitlines()
        if line.startswith("## ")
    ]
    assert headings == ["Session 1", "Session 3", "Known so ", "How thing"]
    reply = table.play(f"export recap {tmp_path}/own.md as mira session:all")
    assert "Mira Vale’s own recap" in reply.text
    assert all(word in (tmp_path / "own.md").read_text("utf-8") for word in ("One", "Two", "Three"))
    assert "One" not in table.gmdesk("recap", "--session", "2-3")
    assert "no session 9" in table.refusal("recap", "--session", "1,9")


def test_a_filter_narrows_a_recap(table, tmp_path):
    table.play("roll mira d8 vs 3", "roll bram d8 vs 3", "star", "session next", "say Later")
    table.play(f"export recap {tmp_path}/mira.md who:mira kind:roll")
    account = (tmp_path / "mira.md").read_text("utf-8").split("## How")[0]
    assert "Mira Vale" in account
    assert "Bram" not in account


@pytest.mark.parametrize("for_players", [False, True])
def test_one_session_is_read_without_the_others(table, for_players):
    for _ in range(9):
        table.play(*["roll mira d8 vs 3"] * 9, "session end")
    read = set()

    class Watched(Save):
        def entry(self, number):
            read.add(number)
            return super().entry(number)

    save = Watched(table.folder)
    review = Review("night", save, save.campaign(), {}, for_players=for_players)
    read.clear()
    assert review.recap("session:5").subtitle.startswith("Session 5")
    assert read <= set(range(40, 54))


def test_the_other_game_has_a_recap_too(target_number):
    target_number.play("fight", "attack darius goblin total 19 / 30 force", "fight end")
    for recap in both(target_number):
        assert "Darius fought Goblin, and won" in recap


def test_the_players_recap_tells_where_they_went_and_what_they_learned_and_bought(table):
    table.play("new place Cult House", "new place Ford", "new clue A wet boot", "new clue A hat")
    table.play("scene The Betrayal", "go cult house as A farm", "found boot", "found hat by bram")
    table.play("give mira 2 gold", "buy mira coat for 8 silver", "new pc Ivo", "travel 2d to ford")
    table.play("task chase vs 20", "add guard", "roll mira agi for chase vs guard agi rolled 9 / 1")
    told = table.gmdesk("recap", "--as", "mira")
    assert re.findall("(?m)^## (.*)", told)[:2] == ["A farm", "Ford"]
    for each in (
        "A wet boot",
        "**Bought:** coat for 8 silver",
        "**Joined:** Ivo",
        "2 days",
        "A chase",
    ):
        assert each in told
    assert not any(each in told for each in ("Cult", "Betrayal", "A hat", "Scene", "%"))
    assert "A hat (only you)" in table.gmdesk("recap", "--as", "bram")


def test_a_title_is_offered_to_the_players_as_the_session_ends(table):
    hints = table.play("scene The Ambush (by Hob)", "say Arrows fly.", "session end").hints
    table.play(hints[-1].line)
    assert "## The Ambush\n" in table.gmdesk("recap", "--players")


def test_a_picture_that_was_handed_out_is_in_the_page_of_whoever_had_it(table, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "map.png")
    table.play(f"handout {tmp_path / 'map.png'} mira")
    assert 'src="data:image/png;base64,' in table.gmdesk(
        "recap", "--as", "mira", "--format", "html"
    )
    assert "<img" not in table.gmdesk("recap", "--as", "bram", "--format", "html")


def test_each_place_may_have_its_own_summary(table):
    table.play("new place Den as Barn", "new place Town", "new place Ford", "go den")
    table.play("summary A nice barn.", "go town", "summary Home.", "go ford", "session end")
    table.play("summary A quiet night.")
    told = " ".join(table.gmdesk("recap", "--players").split())
    assert told.index("A quiet night.") < told.index("## Barn A nice barn.")
    assert "## Town Home. ## Ford The party came to Ford." in told.replace("*", "")
