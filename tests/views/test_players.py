from gmdesk.desk.reviewing.review import Follower
from gmdesk.storage import Save


def told(table, *filters):
    return [line for each in table.log("--players", *filters) for line in each["text"].split("\n")]


def test_a_blind_roll_is_a_total_and_no_filter_or_figure_knows_more(table):
    table.play(
        "attack bram mira total 19 / 1 / 6 blind", "star", "roll mira d8 vs 3 rolled 1 blind"
    )
    assert told(table) == ["Bram Oake rolls 19.", "Mira Vale rolls 1."]
    for term in ("is:botch", "is:success", "is:blind", "is:starred", "kind:attack", "knocked"):
        assert told(table, term) == []
    mira = table.tally("Mira Vale", "--players")
    assert (mira["rolls"], mira["botches"], mira["taken"], mira["with_odds"]) == (1, 0, 0, 0)
    assert "Mira Vale unhurt" in " ".join(table.gmdesk("watch", "--once").split())
    assert "**Mira Vale**: unhurt" in table.gmdesk("recap", "--players")


def test_a_hidden_attacker_is_someone_even_once_revealed(table):
    table.play("hide warden", "attack warden mira total 6 / 4 / 1", "roll warden d8")
    table.play("roll mira d8 vs warden d8 rolled 5 / 2", "attack bram warden total 9")
    before = told(table)
    assert before[0] == "Someone attacks Mira Vale: 6 vs 4 → hit"
    assert before[2:] == ["Mira Vale rolls 5.", "Bram Oake rolls 9."]
    assert "Warden" not in table.refusal("log", "--players", "who:wardne")
    table.play("reveal warden")
    assert told(table) == before


def test_players_see_the_dice_but_no_label(table):
    table.play(
        "roll mira {d8,d6}kh1+2d10>=8 rolled 3 6 9 2",
        "roll mira {d8[venom],d6}kh1 rolled 3 6",
        "2x d6!p rolled 6 2 / 4",
    )
    seen = " ".join(each["text"] for each in table.log("--players"))
    assert "{(d8[3]),d6[6]}kh1" in seen
    assert "2d10>=8[9✓,2]" in seen
    assert "venom" not in seen


def test_copies_are_numbered_as_the_players_met_them(table):
    table.play("add guard hidden", "add guard", "roll g2 d8 rolled 4", "roll g3 d8")
    assert told(table) == ["Guard 2: 4"]


def test_an_npcs_numbers_stay_on_its_sheet(target_number):
    target_number.play("attack darius goblin total 19 / 3", "attack goblin darius total 2")
    attack, counter = target_number.log("--players")
    assert attack["text"].startswith("Darius attacks Goblin: to-Hit = 19 → hit")
    assert (attack["target"], attack["margin"], attack.get("wounds")) == (None, None, None)
    assert (counter["text"], counter["target"]) == ("Goblin attacks Darius: 2 → miss", None)


def test_a_public_blow_does_not_tell_of_a_secret_knockout(table):
    table.play("hurt mira 14 stun secret", "hurt mira 1 stun")
    assert told(table) == ["Mira Vale takes 1 Stun."]


def test_a_fight_exists_once_someone_in_it_is_on_view(table):
    table.play("hide warden", "fight warden", "next", "roll d6")
    assert [each["round"] for each in table.log("--players")] == [None]
    assert "Round" not in table.gmdesk("watch", "--once")
    table.play("join mira", "fight end")
    assert told(table)[1:] == ["A fight begins: Mira Vale.", "The fight ends."]


def test_a_fix_that_hides_someone_hides_them_from_the_start(table):
    table.play("new npc Spy", "fight spy=9 mira=3", "roll spy d6", "fix 3 new npc Spy hidden")
    assert told(table) == ["A fight begins: Mira Vale."]


def test_the_follower_keeps_its_view_while_the_save_cannot_be_read(table):
    follower = Follower(Save(table.folder))
    table.play("say One")
    head = table.folder / "head.json"
    sound = head.read_bytes()
    head.write_bytes(b"{")
    follower.catch_up()
    assert (follower.stale, follower.table.aloud) == (True, "")
    head.write_bytes(sound)
    follower.catch_up()
    assert (follower.stale, follower.table.aloud) == (False, "One")


def test_the_gm_is_told_before_a_blow_can_show_a_secret(table):
    assert not table.desk.preview("attack guard mira").caution
    table.play("hurt mira 12 wound secret")
    for line in ("attack guard mira", "hurt mira 2", "hurt party d6"):
        assert "Mira Vale has secret damage" in table.desk.preview(line).caution
    assert not table.desk.preview("hurt mira 2 secret").caution
    assert "players see Mira Vale knocked out" in table.play("hurt mira 2 stun").warnings[0]


def test_a_pcs_healing_has_a_number_and_an_npcs_has_none(table):
    table.play("hurt mira,guard 4 wound", "hurt mira 5 wound secret", "heal mira,guard 6")
    assert told(table)[-2:] == ["Mira Vale recovers 4 Wounds.", "Guard recovers."]


def test_a_public_effect_is_told_as_it_begins_and_ends(table):
    table.play("fight mira=9 guard=3", "effect guard blinded 1 round public", "effect guard hexed")
    assert "unhurt, blinded\n" in table.gmdesk("watch", "--once")
    table.play("next", "next")
    assert told(table)[1:] == ["Guard is blinded.", "Guard is no longer blinded."]


def test_rounds_are_counted_from_when_someone_is_on_view(table):
    table.play("hide warden", "fight warden", "next", "next", "join mira=0", "next")
    assert (table.desk.game.round, table.gmdesk("watch", "--once").split("\n")[0]) == (3, "Round 1")


def test_no_run_of_secrets_pushes_a_roll_out_of_view(table):
    table.play("roll mira d8 rolled 5", *["note hm"] * 301)
    assert "d8[5]" in table.gmdesk("watch", "--once")


def test_a_title_is_public_only_by_choice(table, tmp_path):
    (tmp_path / "plain.md").write_text("# Bram Lies\n\n## The Traitor\n")
    (tmp_path / "open.md").write_text("---\npublic-titles: true\n---\n# Mill\n## Loft\n## Trap\n")
    table.play(f"adventure {tmp_path}/plain.md", "scene traitor", "scene The Road public")
    assert "Lies" not in table.gmdesk("watch", "--once") + table.gmdesk("recap", "--players")
    table.play(f"adventure {tmp_path}/open.md", "scene loft", "scene trap secret", "scene My Own")
    scenes = [each["scene"] for each in table.log("--players")]
    assert scenes == ["Scene 1", "The Road", "Loft", "Scene 4", "Scene 5"]
    assert "Traitor" not in table.refusal("log", "--players", "scene:traiter")


def test_an_amendment_shows_nothing_of_a_secret_heal_or_soak(table):
    for secret in ("heal mira 6 wound secret", "soak mira 3 secret rolled 6"):
        table.play("attack guard mira rolled 6 4 / 2 / 2", secret, "reroll guard rolled 1 1")
        assert "Mira Vale unhurt" in " ".join(table.gmdesk("watch", "--once").split())


def test_setting_plot_points_sets_the_players_count_too(table):
    table.play("pp mira -4 secret", "set mira pp +1")
    assert "7 Plot Points" in table.gmdesk("watch", "--once")
    table.play("set mira pp 5")
    assert table.desk.game.party[0].known_state is None


def test_a_fall_that_is_taken_back_is_told(table):
    table.play("attack guard mira rolled 6 4 / 2 / 2", "hurt mira 5 wound")
    table.play("reroll guard rolled 1 1")
    assert told(table)[-1] == "Mira Vale is up after all."


def test_a_public_effect_stays_public_when_it_changes(table):
    table.play("effect mira poisoned public", "effect mira poisoned agi -2")
    assert "unhurt, poisoned" in table.gmdesk("watch", "--once")


def test_a_knockout_check_does_not_tell_of_a_secret_fall(target_number):
    target_number.play("hurt darius 20 secret")
    assert "in secret" in target_number.desk.preview("roll darius knockout vs 8").caution
    target_number.play("roll darius knockout vs 8 rolled 5 5")
    assert "stays up" not in target_number.gmdesk("watch", "--once")


def test_the_log_follows_only_a_renaming_that_the_players_saw(table):
    table.play("roll guard d8 rolled 3", "rename guard Wendel", "roll wendel d8 rolled 4")
    table.play("hide wendel", "rename wendel Duke")
    assert told(table, "who:wendel") == ["Wendel: 3", "Wendel: 4"]
    assert "Did you mean" not in table.refusal("log", "--players", "who:duke")
    table.play("reveal duke", "roll duke d8 rolled 5", "rename duke Osric")
    assert told(table) == ["Wendel: 3", "Wendel: 4", "Osric: 5"]
    assert told(table, "who:osric") == ["Osric: 5"]


def test_a_hidden_pc_has_a_view_of_their_own_and_is_never_suggested(table):
    table.play("new pc Mole hidden", "tell mole Dig")
    assert "Dig" in table.gmdesk("watch", "--once", "--as", "mole")
    assert "Mole" not in table.refusal("watch", "--once", "--as", "mloe")


def test_an_empty_name_does_not_give_the_gms_version(table):
    for verb in ("log", "recap"):
        assert "needs a PC’s name" in table.refusal(verb, "--as", "")
