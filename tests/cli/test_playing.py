"""`gmdesk roll`, `odds` and `exec`, as real processes."""

import json

import pytest

from tests.engine.table import CASES


def objects(out):
    return [json.loads(line) for line in out.splitlines()]


def test_roll_takes_a_negative_modifier_and_makes_no_save(gmdesk, tmp_path):
    words = ["skill", "2", "-1", "vs", "8", "rolled", "4", "5"]
    code, out, _ = gmdesk("roll", *words, "--rules", "target-number", "--json")
    (reply,) = objects(out)
    assert (code, reply["total"], reply["outcome"]) == (0, 8, "success")
    assert not list(tmp_path.iterdir())


def test_a_refused_roll_points_at_the_place(gmdesk):
    assert gmdesk("roll", "2d6+10/0") == (
        1,
        "",
        "> roll 2d6+10/0\n             ^\nThis would divide by zero.\nFor more: help roll\n",
    )


def test_odds_draw_a_histogram_in_any_locale(gmdesk):
    code, out, _ = gmdesk("odds", "d8+d6 vs hard", PYTHONIOENCODING="ascii")
    assert code == 0
    assert "success 12%" in out and "██" in out and "To succeed: 26% for 1 PP" in out


def test_exec_resumes_in_a_new_process(gmdesk, tmp_path):
    lines = ["# Setting up", f"import pc {CASES / 'party.md'}", "", " fight mira=9 bram=3", "next"]
    (tmp_path / "script.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    assert gmdesk("exec", "game", "script.txt")[0] == 0
    code, out, _ = gmdesk("exec", "game", "--json", typed=b"show fight\nundo\n")
    assert (code, [reply["active"] for reply in objects(out)]) == (0, ["Bram Oake", "Mira Vale"])


@pytest.mark.parametrize(
    ("flags", "oks"), [((), [True, False]), (("--keep-going",), [True, False, True])]
)
def test_exec_exits_1_after_a_refusal(gmdesk, flags, oks):
    code, out, _ = gmdesk("exec", "game", "--json", *flags, typed=b"d6\nrol d1!\nd8\n")
    assert (code, [reply["ok"] for reply in objects(out)]) == (1, oks)
    assert "never end" in objects(out)[1]["error"]


def test_a_seed_repeats_the_dice(gmdesk):
    first, second = (gmdesk("exec", name, "--seed", 7, typed=b"9d%\n9d%") for name in "ab")
    assert first == second
    assert len(set(first[1].splitlines())) == 2


def test_exec_answers_each_line_as_it_comes_and_is_quiet_when_the_reader_goes(start):
    with start("exec", "game", "--json") as process:
        process.stdin.write(b"d6 rolled 4\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["total"] == 4
        process.stdout.close()
        process.stdin.write(b"d6\n")
        process.stdin.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("arguments", "typed", "reason"),
    [(["missing.txt"], b"", "missing.txt"), ([], "d6".encode("utf-16"), "not UTF-8")],
)
def test_a_script_that_cannot_be_read(gmdesk, arguments, typed, reason):
    code, out, err = gmdesk("exec", "game", *arguments, typed=typed)
    assert (code, out) == (1, "")
    assert reason in err


@pytest.mark.parametrize("arguments", [("roll", "d6"), ("exec", "game", "--adventure", "blackoon")])
def test_textual_is_never_imported(gmdesk, arguments):
    code, _, imports = gmdesk(*arguments, typed=b"fight\nhelp\n", PYTHONPROFILEIMPORTTIME="1")
    assert code == 0
    assert "gmdesk.desk.desk" in imports and "textual" not in imports


def test_a_boost_is_not_offered_once_it_would_go_to_a_later_roll(gmdesk):
    lines = b"""new pc Ann
    new pc Bo
    new npc Spy pp 3
    roll party ale vs spy agi rolled 5 / 5 / 4
    roll ann str
    boost spy 2"""
    code, out, _ = gmdesk("exec", "night", typed=lines)
    assert code == 0 and "boost bo 2" in out and "boost ann" not in out


def test_quit_ends_a_script_and_says_what_is_left(gmdesk, tmp_path):
    (tmp_path / "script.txt").write_text("d6\nexit\n# Later\nnote one\n\nnote two\n")
    code, out, err = gmdesk("exec", "game", "script.txt", "--keep-going")
    assert code == 0 and "No later line is run." in out and "2 more commands" in err
    assert "one" not in gmdesk("log", "game")[1]


def test_quit_does_not_wait_for_the_end_of_standard_input(start):
    with start("exec", "game") as process:
        process.stdin.write(b"quit\nd6\n")
        process.stdin.flush()
        assert process.wait(60) == 0
        assert process.stdout.read().strip() == b"The desk is closed. No later line is run."


def test_a_view_is_refused_where_there_is_no_screen(gmdesk):
    code, _, err = gmdesk("exec", "game", typed=b"view notes\n")
    assert code == 1 and "needs the screen" in err
