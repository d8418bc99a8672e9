from gmdesk.desk.fixing import MOST_COMMANDS_BACK
from gmdesk.game.history import cursor_of, game_at
from tests.game.table import CASES, play, refusal, seated, shown


def test_a_fix_of_a_fix_and_of_an_earlier_command(desk):
    play(desk, "hurt bram 2 stun", "attack mira guard rolled 5 5 / 3 / 2", "pp bram +1")
    play(desk, "fix -2 attack mira warden", "fix -1 pp bram +3", "fix -3 hurt bram 4 stun")
    play(desk, "fix -2 attack mira bram")
    assert [shown(desk, who, "stun") for who in ("guard", "warden", "bram")] == [0, 0, 8]
    assert shown(desk, "bram", "plot_points") == 9
    play(desk, "undo")
    assert [shown(desk, who, "stun") for who in ("guard", "warden", "bram")] == [0, 4, 4]
    assert game_at(desk.book, cursor_of(desk.book).tip) == desk.game


def test_the_desks_dice_stay_as_they_fell(desk):
    first = play(desk, "roll 9d20 vs 1").facts["total"]
    later = play(desk, "hurt bram 9d6 stun").facts["total"]
    facts = play(desk, "fix -2 roll 9d20+1 vs 999").facts
    assert (facts["total"], facts["outcome"]) == (first + 1, "failure")
    assert shown(desk, "bram", "stun") == later


def test_a_later_boost_is_played_against_the_new_roll(desk):
    play(desk, "attack mira guard rolled 2 1 / 5 / 4", "boost mira 3", "fix -2 attack mira warden")
    assert shown(desk, "warden", "stun", "wounds") == (1, 1)
    assert shown(desk, "mira", "plot_points") == 3


def test_it_is_refused_whole_if_a_later_command_would_fail(desk):
    play(desk, "pp mira +4", "pp mira -9")
    assert "#4 (pp mira -9) would no longer work" in refusal(desk, "fix -2 pp mira +1")


def test_only_a_command_of_this_session_that_counts_can_be_fixed(desk):
    play(desk, "pp mira +1", "session end", "pp mira +2", "pp mira +3", "undo")
    assert "not a command of this session" in refusal(desk, "fix 3 pp bram +1")
    assert "still counts" in refusal(desk, "fix 6 pp bram +1")
    assert "has 1 command" in refusal(desk, "fix -2 pp bram +1")
    assert "In place of #5" in refusal(desk, "fix -1 undo")
    play(desk, "fix -1 pp bram +2")
    assert (shown(desk, "bram", "plot_points"), desk.game.session) == (8, 2)


def test_a_secret_stays_one_until_it_is_made_public(desk):
    play(desk, "roll mira agi vs hard secret")
    assert play(desk, "fix -1 roll mira agi vs easy").entry.revisions[0].visibility == "secret"
    assert play(desk, "fix -1 roll mira agi public").entry.revisions[0].visibility == "public"


def test_a_later_import_needs_no_file(desk, tmp_path):
    file = tmp_path / "late.txt"
    file.write_bytes((CASES / "layouts/prose.txt").read_bytes())
    play(desk, "pp mira +1", f"import pc {file}", "hurt tom 2 stun")
    file.unlink()
    play(desk, "fix -3 pp bram +1")
    assert shown(desk, "tom", "stun") == 2


def test_it_reaches_only_so_far_back():
    desk = seated()
    play(desk, *["d6"] * (MOST_COMMANDS_BACK + 1), f"fix -{MOST_COMMANDS_BACK} d8")
    assert "Too much" in refusal(desk, f"fix -{MOST_COMMANDS_BACK + 1} d8")
