import shutil
from random import Random

import pytest

from gmdesk.desk.lines.fixing import MAX_COMMANDS_BACK
from gmdesk.engine.history.events import TurnBegan
from gmdesk.engine.history.log import commands_back, cursor_of, game_at
from gmdesk.views.words.arithmetic import arithmetic
from tests.engine.table import CASES, attempt, play, refusal, seated, shown


def test_a_fix_of_a_fix_and_of_an_earlier_command(desk):
    play(desk, "hurt bram 2 stun", "attack mira guard rolled 5 5 / 3 / 2", "pp bram +1")
    play(desk, "fix -2 attack mira warden", "fix -1 pp bram +3", "fix -3 hurt bram 4 stun")
    play(desk, "fix -2 attack mira bram")
    assert [shown(desk, who, "stun") for who in ("guard", "warden", "bram")] == [0, 0, 8]
    assert shown(desk, "bram", "plot_points") == 9
    play(desk, "undo")
    assert [shown(desk, who, "stun") for who in ("guard", "warden", "bram")] == [0, 4, 4]
    assert game_at(desk.save, cursor_of(desk.save).tip) == desk.game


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
    play(desk, *["d6"] * (MAX_COMMANDS_BACK + 1), f"fix -{MAX_COMMANDS_BACK} d8")
    assert "Too much" in refusal(desk, f"fix -{MAX_COMMANDS_BACK + 1} d8")


KNOCKOUT = ("fight mira=15 guard=12 bram=10 warden=5", "attack guard total 18 / 2 / 8", "next")


def test_someone_who_was_skipped_and_is_up_after_all_still_gets_their_turn(desk):
    play(desk, *KNOCKOUT, "attack warden rolled 3 1 5 / 2 / 3")
    reply = play(desk, "fix -3 attack mira guard total 5 / 4 / 1")
    assert reply.facts["active"] == "Bram Oake"
    assert reply.warnings == ("Guard still has a turn to come this round.",)
    assert [play(desk, "next").facts["active"] for _ in range(3)] == [
        "Guard",
        "Warden",
        "Mira Vale",
    ]


def test_a_turn_that_can_no_longer_be_had_is_named(desk):
    play(desk, *KNOCKOUT, "next", "next")
    reply = play(desk, "fix -4 attack mira guard total 5 / 4 / 1")
    assert (reply.facts["active"], reply.facts["round"]) == ("Mira Vale", 2)
    assert "Guard has missed a turn in round 1" in reply.warnings[0]


def test_it_is_refused_rather_than_move_the_turn(desk):
    play(desk, "fight mira=15 guard=12", "pp bram +1")
    assert "no longer be Mira Vale’s turn" in refusal(desk, "fix -2 fight mira=5 guard=12")
    play(desk, "next")
    assert "could not go to Guard" in refusal(desk, "fix -3 fight mira=5 guard=12")


@pytest.mark.parametrize(
    ("earlier", "last", "later", "instead"),
    [
        ("roll mira d8", "roll mira d6", "reroll mira", "roll bram d6"),
        ("roll mira d8", "roll bram d6", "boost mira 1", "roll mira d6"),
        ("hurt mira 3", "hurt mira 4", "soak mira 1", "hurt bram 4"),
        ("attack mira guard", "attack bram guard", "damage 2", "pp mira +1"),
    ],
)
def test_an_amendment_never_moves_to_another_roll(desk, earlier, last, later, instead):
    play(desk, earlier, last, later)
    assert "another" in refusal(desk, f"fix -2 {instead}")


def test_a_later_command_stays_with_its_person_when_the_seating_changes(desk):
    play(desk, "add guard x2 warden", "hurt warden2 2 stun", "fix -2 add warden guard x3")
    assert [shown(desk, who, "stun") for who in ("warden2", "g2", "g3", "g4")] == [2, 0, 0, 0]
    assert "Warden 2 would not be at the table" in refusal(desk, "fix -2 add guard x4")


def test_a_later_roll_takes_the_new_rating_and_keeps_the_tables_faces(desk):
    play(desk, "set mira agi d12", "roll mira agi+swords rolled 7 9", "set mira lp +2")
    later = play(desk, "fix -3 set mira agi d8").entry.revisions[1]
    assert arithmetic(later.results[0].roll).text == "Agility d8[7] + Swords d10[9] = 16"
    assert shown(desk, "mira", "attributes")["Agility"] == "d8"
    assert "cannot show 7" in refusal(desk, "fix -3 set mira agi d6")


def test_a_short_name_keeps_its_meaning(desk):
    play(desk, "pp mira +1", "roll mira agi+sw rolled 7 3", "set mira sw +1")
    assert "something else" in refusal(desk, "fix -3 set mira drop swords skill Swimming d4")
    play(desk, "undo", "fix -2 set mira skill Swimming d4")
    assert "Swords d10[3]" in play(desk, "log kind:roll").text


def test_it_reads_no_page_or_sheet_again(desk, tmp_path):
    folder = tmp_path / "mill"
    folder.mkdir()
    (folder / "mill.md").write_text(
        "# Mill\n\n## Finds\n\n| d2 | Finds |\n| - | - |\n| 1 | Flour |\n| 2 | Rats |\n"
    )
    (folder / "cast.md").write_text("## Miller\nAgi d6 Str d8 Vit d6 Ale d6 Int d6 Wil d6\n")
    play(desk, f"adventure {folder}", "pp mira +1", "add miller", "table finds", "scene finds")
    before = desk.game
    shutil.rmtree(folder)
    assert desk.notice_edits()
    assert len(play(desk, "fix -4 pp mira +1").entry.revisions) == 1
    assert desk.game == before


def any_step(random):
    who, other = random.sample(("mira", "bram", "guard", "warden", "g2"), 2)
    return random.choice(
        [
            *("next", "next", "next", "fight", "fight end", "add guard", "rest 3h", "damage 2"),
            *(f"attack {other} force", f"attack {who} {other} force total 9 / 2 / 2"),
            *(f"{verb} {who} 1" for verb in ("boost", "soak", "init")),
            *(f"{verb} {who}" for verb in ("reroll", "join", "leave", "remove", "add", "clear")),
            *(f"hurt {who} {random.choice((3, 20))}", f"heal {who} 30", f"set {who} agi +1"),
            *(f"effect {who} asleep for 1", f"roll {who} agi for lock vs hard", "note hm"),
            *("roll agi+athletics vs 5", f"roll party ale vs {who}", f"hurt {who} 2 secret"),
        ]
    )


def step_of_any_game(random):
    who, other = random.sample(("mira", "bram", "guard", "warden", "g2"), 2)
    return random.choice(
        [
            *("next", "next", f"next {who}", "fight", "fight end", "add guard", f"init {who} 1"),
            *(f"{verb} {who}" for verb in ("reroll", "leave", "remove", "add", "clear")),
            *(f"hurt {who} {random.choice((3, 20))}", f"heal {who} 30", f"hurt {who} 2 secret"),
            *(f"set {who} {stats}" for stats in ("hp 5", "drop hp", "spot under 70", "sword d4")),
            *(f"roll {who} spot", f"roll {who} spot under /2 rolled 20", "roll party sword"),
            *(f"roll {who} spot vs {other}", f"roll {who} {{sword,sneak}}kh1 under {other} sword"),
            *("rule bands miss 7 mixed 10 hit", "rule bands off", f"effect {who} dazed -2"),
        ]
    )


GAMES = pytest.mark.parametrize(
    ("rules", "any_step"), [("cortex", any_step), ("any", step_of_any_game)], ids=["cortex", "any"]
)


def parties(desk):
    """For each command: who rolled against whom, what it amended, its real dice and its turns."""
    return {
        entry.number: (
            entry.amends or [(r.who, r.rival) for r in entry.results if r.purpose != "tie-break"],
            [throw for throw in entry.throws if throw.source == "table" and throw.key == "roll"],
            [e.who for e in entry.events if isinstance(e, TurnBegan) and entry.line == "next"],
        )
        for entry, _ in commands_back(desk.save)
        # Who rolls to recover follows from who is hurt.
        if not entry.line.startswith("rest")
    }


@GAMES
@pytest.mark.parametrize("seed", range(20))
def test_any_fix_keeps_who_did_what_or_is_refused(rules, any_step, seed):
    desk, random, fixed = seated(rules, seed), Random(seed), 0
    play(desk, "add guard", "fight")
    for _ in range(25):
        for _ in range(3):
            attempt(desk, any_step(random))
        commands = [entry for entry, _ in commands_back(desk.save)]
        target, game = random.choice(commands[1:7]), desk.game
        before = parties(desk)
        if attempt(desk, f"fix {target.number} {any_step(random)}").ok:
            fixed += 1
            after = parties(desk)
            for number in before.keys() - {target.number}:
                assert after[number] == before[number]
            if game.active:
                assert (desk.game.active.id, desk.game.round) == (game.active.id, game.round)
            assert game_at(desk.save, cursor_of(desk.save).tip) == desk.game
    assert fixed


@GAMES
@pytest.mark.parametrize("seed", range(10))
def test_playing_everything_again_changes_nothing(rules, any_step, seed):
    desk, random = seated(rules, seed), Random(seed)
    play(desk, "note first")
    for _ in range(80):
        attempt(desk, any_step(random))
    before = desk.game
    assert len(play(desk, "fix 3 note again").entry.revisions) == 1
    assert desk.game == before


@pytest.mark.parametrize(
    ("pool", "shows"),
    [
        ("str+swords", "Strength d6[3] + Swords d10[8]"),
        ("agi+swords step agi -1", "Agility(-1) d8[3] + Swords d10[8]"),
    ],
)
def test_a_real_die_stays_with_its_term(desk, pool, shows):
    play(desk, "roll mira agi+swords rolled 3 8")
    assert shows in play(desk, f"fix -1 roll mira {pool}").text


def test_the_hidden_stay_hidden_unless_the_fix_is_public(desk):
    play(desk, "new npc Asassin hidden", "hurt asassin 2", "fix -2 new npc Assassin agi d10")
    assert shown(desk, "assassin", "hidden", "stun") == (True, 1)
    play(desk, "add guard hidden", "fix -1 add guard x2")
    assert shown(desk, "g3", "hidden")
    play(desk, "fix -1 add guard x2 public")
    assert not shown(desk, "g3", "hidden")


def test_an_amendment_is_as_secret_as_the_fixed_roll(desk):
    play(desk, "attack guard mira rolled 6 4 / 2 / 2 secret", "boost mira 2")
    play(desk, "fix -2 attack guard mira public")
    assert desk.game.party[0].known_state is None


def test_someone_who_was_seated_already_stays_hidden_too(desk):
    play(desk, "fight mira warden hidden", "fix -1 fight mira warden guard")
    assert [shown(desk, who, "hidden") for who in ("mira", "warden", "guard")] == [
        False,
        True,
        False,
    ]
    play(desk, "fix -1 fight mira warden public")
    assert not shown(desk, "warden", "hidden")
