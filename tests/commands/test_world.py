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
    play(desk, "wait 1d", "clock plot every never", "wait 9d")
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
