"""Subjects and their pages, places, clues and journeys."""

import pytest

from tests.engine.table import play, refusal, seated, shown


@pytest.fixture
def desk():
    made = seated()
    play(made, "new place Saltmere", "new place The Mill", "new npc Widow Sefa neutral at saltmere")
    return made


def vault(tmp_path, pages):
    for name, text in pages.items():
        (file := tmp_path / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    return f"adventure {tmp_path / 'vault'}"


@pytest.mark.parametrize(
    ("note", "pages"),
    [
        ("sefa’s brother drowned", {"sefa"}),
        ("WIDOW SEFA went to the mill", {"sefa", "mill"}),
        ("Widow Marsh lied", {"marsh"}),
        ("the widow lied", {"sefa", "marsh"}),
        ("they will pay in saltmere", {"saltmere"}),
        ("Will has two signet rings", {"will", "ring"}),
        ("a miller, and some salt", set()),
    ],
)
def test_a_note_is_on_the_pages_that_it_names(desk, note, pages):
    play(desk, f"note {note}", "new npc Widow Marsh", "new npc Will", "give mira signet ring")
    every = ("sefa", "mill", "marsh", "saltmere", "will", "ring")
    assert {each for each in every if note in shown(desk, each, "notes")} == pages


def test_a_fixed_note_moves_to_the_right_page(desk):
    play(desk, "note Sefa lied", "roll d6", "fix -2 note Guard lied")
    assert "lied" in shown(desk, "guard", "notes") and "lied" not in shown(desk, "sefa", "notes")


def test_arriving_shows_who_is_there_what_was_promised_and_what_is_unfound(desk):
    play(desk, "go saltmere", "thread Pay for the room", "new clue at saltmere: A wet boot")
    play(desk, "new clue at saltmere: A dry hat", "found hat", "go mill")
    reply = play(desk, "the party heads back to saltmere")
    assert all(each in reply.text for each in ("Widow Sefa", "Pay for the room", "A wet boot"))
    assert "dry hat" not in reply.text
    play(desk, reply.hints[0].line)
    assert shown(desk, "sefa", "presence", "hidden") == ("here", False)
    assert desk.campaign.named(desk.game, "Widow Sefa").first_met.place == "Saltmere"


def test_allies_come_along_unless_they_are_left(desk):
    play(desk, "side guard ally", "go saltmere with warden", "go mill")
    assert [shown(desk, each, "place") for each in ("guard", "warden")] == ["The Mill", "Saltmere"]
    play(desk, "go saltmere without guard", "put guard at saltmere", "undo")
    assert shown(desk, "mill", "people") == ["Guard"]


def test_between_sessions_nothing_that_is_written_begins_one(desk):
    play(
        desk,
        "session end",
        "new npc Reeve: corrupt",
        "note The reeve is bought",
        "new faction Hand",
    )
    play(desk, "describe hand: thieves", "put reeve at mill", "new clue A ledger", "forget hand")
    assert not desk.game.in_session and shown(desk, "mill", "people") == ["Reeve"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("go saltmeer", "Did you mean Saltmere?"),
        ("go m", "could be"),
        ("show saltmeer", "Did you mean Saltmere?"),
        ("new place saltmere", "already"),
        ("new npc Hob at atlantis", "no place"),
        ("new npc Hob x2 at mill", "one NPC"),
        ("new clue The reeve did it (he lies)", "would read"),
        ("found nothing", "no clue"),
        ("put guard at mill", "with the party"),
        ("forget saltmere", "Widow Sefa"),
        ("go mill secret", "cannot be secret"),
        ("travel 61d", "at most 60"),
        ("travel 2d use ration", "Nobody in the party has"),
    ],
)
def test_what_cannot_be_done_says_why(desk, line, reason):
    play(desk, "new place Moor End")
    assert reason in refusal(desk, line)


def test_a_thing_is_found_whoever_holds_it(desk):
    play(desk, "give warden brass whistle", "remove warden", "give stash 2 brass whistles")
    assert shown(desk, "whistle", "holders") == ["stash", "Warden"]


def test_a_journey_is_told_day_by_day(desk, tmp_path):
    table = "# Road\n\n| d2 | Road |\n| --- | --- |\n| 1 | Rain |\n| 2 | Wolves |\n"
    play(desk, vault(tmp_path, {"road.md": table}), "give mira ration", "give stash 4 rations")
    reply = play(desk, "remind 2d The fair", "travel 3d use ration table road rolled 1 / 2 / 1")
    days = [each for each in reply.text.split("\n") if each.startswith("Day")]
    assert days == ["Day 1: Road: Rain", "Day 2: Road: Wolves · Due: The fair", "Day 3: Road: Rain"]
    assert reply.warnings == ("There are too few rations. Without any: Bram Oake for 1 day.",)
    play(desk, "roll d6", "fix -2 travel 2d use ration table road")
    assert shown(desk, "stash", "items") == {"rations": 1}


def test_what_comes_again_counts_every_time_that_was_passed(desk):
    play(desk, "clock Plot 6 every 2d", "remind every day Feed the mule", "wait 1d")
    assert "Feed the mule (4 times)" in play(desk, "wait 4d").text
    assert desk.game.tasks["Plot"].progress == 2
    play(desk, "wait 1d", "clock plot every off", "wait 9d")
    assert desk.game.tasks["Plot"].progress == 3


@pytest.mark.parametrize(("date", "due"), [("20 Thaw", "20 Thaw 1"), ("thaw 3rd", "3 Thaw 2")])
def test_a_reminder_on_a_date(desk, tmp_path, date, due):
    front = "---\nmonths: [Thaw 30, Sun 30]\nstart: 14 Thaw 1\n---\n# Start\n"
    play(desk, vault(tmp_path, {"README.md": front}))
    assert f"{due} 00:00" in play(desk, f"remind {date} The fair").text


def test_the_next_session_is_on_one_page(desk):
    play(desk, "thread Who paid?", "new clue A wet boot", "remind 2d The ship", "remove guard")
    text = play(desk, "roll mira agi vs 5", "roll party ale vs 5", "session end", "show prep").text
    assert all(each in text for each in ("Who paid?", "A wet boot", "The ship", "Guard"))
    assert "Sefa" not in text and text.endswith("Bram Oake  0 moments\n• Mira Vale  1 moment")


VAULT = {
    "README.md": "# Start\n\nAsk [[Hob|the miller]].",
    "Session 1.md": "# One\n\n**Secrets and clues**\n\n- [ ] Hob lied (he is the killer) #key\n"
    "- [x] Old news\n\n**To do**\n\n- [ ] Buy dice",
    "World/Minor NPCs/Hob.md": '---\nlocation: "[[Oxford]]"\naliases: [The Miller]\n---\nFloury.',
    "World/Minor NPCs/Minor NPCs.md": "A list.",
    "World/Locations/Oxford/Oxford.md": "A ford.\n\n## Clues\n* [ ] A [[Hob|floury]] print %%his%%",
    "World/Locations/Oxford/Quests/Rats.md": "Kill them.",
    "World/Locations/Oxford/Bridge.md": "",
    "Lore/grey-hand.md": "---\nType: Organization\n---\n# Grey Hand\n",
    "Templates/NPC.md": "---\ntype: npc\n---\n",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_vault_has_its_subjects_already(desk, tmp_path, line_end):
    play(desk, vault(tmp_path, {name: it.replace("\n", line_end) for name, it in VAULT.items()}))
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.md")}
    assert [shown(desk, each, "kind") for each in ("hob", "the miller", "bridge", "grey hand")] == [
        *("person", "person", "place", "faction")
    ]
    assert shown(desk, "oxford", "people") == ["Hob"] and shown(desk, "bridge", "place") == "Oxford"
    assert shown(desk, "clues", "found", "unfound") == (
        ["Old news"],
        ["Hob lied (he is the killer) #key", "A floury print"],
    )
    assert "A floury print" in play(desk, "go oxford").text
    assert (
        "Linked from\nStart" in play(desk, "add hob neutral", "note hob is tired", "show hob").text
    )
    assert play(desk, "found lied").text == "Clue found: Hob lied"
    assert {each.title for each in desk.adventure().story} == {"Start", "One", "Minor NPCs", "Rats"}
    assert before == {file: file.read_bytes() for file in tmp_path.rglob("*.md")}


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        ("Mud (from SECRET) is wet", "Mud"),
        ("Mud is wet — really SECRET", "Mud is wet"),
        ("Mud is wet -> SECRET", "Mud is wet"),
        ("Mud is wet. SECRET did it", "Mud is wet"),
        ("Mud is wet; SECRET", "Mud is wet"),
        ("Mud is wet [[SECRET]]", "Mud is wet"),
        ("Mud is wet (see [[SECRET]]) [[SECRET 2]]", "Mud is wet"),
        ("Mud is wet 📅 2024-05-01", "Mud is wet"),
        ("DC 14 Insight: Mud is SECRET", None),
    ],
)
def test_a_pages_clue_with_an_aside_is_asked_about(desk, tmp_path, line, plain):
    play(desk, vault(tmp_path, {"One.md": f"# One\n\n## Clues\n\n- [/] {line}"}))
    reply = desk.run("found mud")
    assert not reply.ok and "What do the players read" in reply.text
    if plain:
        assert play(desk, reply.suggestions[0].line).text == f"Clue found: {plain}"


def test_one_finders_words_do_not_pass_to_the_rest(desk):
    play(desk, "new clue The letter is odd", "found letter by mira: It is in Bram’s hand")
    offers = [each.line for each in desk.run("found letter").suggestions]
    assert offers[:2] == ["found letter: The letter is odd", "found letter: It is in Bram’s hand"]
    assert play(desk, offers[0]).text == "Clue found: The letter is odd"


def test_a_clue_is_found_in_table_talk(desk):
    play(desk, "new clue The rope was cut # warden did it")
    assert play(desk, "mira finds the rope clue").read_as == "found rope by mira"
    assert "The rope was cut" in play(desk, "show warden").text


def test_a_place_may_be_given_its_cover_name_beforehand(desk):
    play(desk, "new place Cult Den as A barn: foul")
    assert "They know it as A barn" in play(desk, "go den").text


def test_a_thing_that_is_held_is_no_longer_where_it_lay(desk):
    play(desk, "new place Chapel", "new item Silver Key at chapel: cursed")
    assert "This is not Silver Key" in play(desk, "give mira key").warnings[0]
    assert "Silver Key" in play(desk, "show chapel").text
    assert "Silver Key" not in play(desk, "give bram silver key", "show chapel").text


def test_a_part_of_a_name_is_not_someone_elses_whole_name(desk):
    play(desk, "new npc Hunter at nowhere", "new npc Hunter Brown at nowhere")
    play(desk, "new faction The Tide Choir", "new faction F.I.Z.")
    said = play(desk, "note Hunter left the choir for F.I.Z. today").text
    assert "pages of Hunter, The Tide Choir and F.I.Z." in said


def test_a_person_with_only_a_page_is_no_foe(desk, tmp_path):
    play(desk, vault(tmp_path, VAULT))
    assert play(desk, "add hob").text == "Now at the table: Hob, neutral."
