"""Saves of each format, as GMs have them. A change that fails here would break theirs too."""

import json
import re
import shutil
from hashlib import sha256
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from gmdesk.desk.opening import open_desk
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry, Mark
from gmdesk.engine.moves.move import Move, restored
from gmdesk.engine.sheets.damage import Damage
from gmdesk.engine.state.calendar import DAY, HOUR
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import decode_hook, rules_named
from gmdesk.storage import Save, format2
from gmdesk.storage.chapter_log import ChapterLog
from gmdesk.storage.upgrade import upgrade
from gmdesk.views.exports.log import written
from gmdesk.views.players import table as players
from tests.engine.table import play, refusal, shown
from tests.storage.scribe import entries
from tests.storage.undo_trail import undo_trail

GOLDEN = Path(__file__).parent / "golden" / "format-1"
TARGET_NUMBER = GOLDEN.with_name("format-1-target-number")
RELEASED = sorted(each for each in GOLDEN.parent.glob("format-[12]*") if each.is_dir())
CHECKSUMMED = sorted(GOLDEN.parent.glob("format-[23]*"))


@pytest.fixture(params=["as it was", "upgraded"])
def opened(request, saves):
    def open_(golden, name):
        folder = shutil.copytree(golden, saves.path(name))
        if request.param == "upgraded":
            upgrade(ChapterLog(folder))
        return open_desk(saves, name)

    return open_


@pytest.fixture
def desk(opened):
    with opened(GOLDEN, "blackoon") as desk:
        yield desk


def test_the_latest_hold_every_kind_of_event_and_move():
    held = [entry for golden in CHECKSUMMED for entry in entries(Save(golden))]
    assert set(get_args(ev.Event)) == {type(event) for entry in held for event in entry.events}
    for name in {entry.rules for entry in held}:
        rules_named(name).commands()  # A game's moves are loaded with its commands.
    moves = {type(restored(entry.move, Game(entry.rules).rules)) for entry in held if entry.move}
    ours = [kind for kind in Move.__subclasses__() if kind.__module__.startswith("gmdesk.")]
    assert moves == {kind for kind in ours if kind.kept}


def test_those_of_released_formats_are_frozen():
    files = sorted(GOLDEN.parent.glob("format-[12]*/*.json"), key=Path.as_posix)
    digest = sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    assert digest == "35fe0416aac3162e07bffd961155913f45d04e081f46594a06f7394f453463fa"


@pytest.mark.parametrize("golden", RELEASED, ids=lambda golden: golden.name)
def test_each_undo_leads_where_it_did_in_its_release(opened, golden):
    """The trails were printed by gmdesk 0.2.0. Keys that the JSON has gained since do not count."""
    lines = golden.with_name(f"undone-{golden.name}.jsonl").read_text(encoding="utf-8")
    wanted = [json.loads(line) for line in lines.splitlines()]
    keys = {key for step in wanted for key in step}
    with opened(golden, "old") as desk:
        trail = json.loads(json.dumps(list(undo_trail(desk))))
    assert [{key: step[key] for key in step if key in keys} for step in trail] == wanted


@pytest.mark.parametrize("golden", CHECKSUMMED, ids=lambda golden: golden.name)
def test_it_verifies_and_can_be_undone_to_its_start(saves, golden):
    shutil.copytree(golden, saves.path("old"))
    assert saves.verify("old") == []
    with open_desk(saves, "old") as desk:
        while (reply := desk.run("undo")).ok:
            pass
        assert (reply.text, desk.game.characters) == ("There is nothing to undo.", {})


def test_someone_removed_under_format_1_comes_back(opened):
    with opened(TARGET_NUMBER, "ford") as desk:
        play(desk, "add ilse")
        assert shown(desk, "ilse", "name", "pc", "wounds") == ("Ilse", True, 4)
        assert players.party(desk.game)[1].health.text == "unhurt"


def test_fix_passes_a_command_of_format_1_only_if_nothing_that_it_touched_changes(opened):
    with opened(TARGET_NUMBER, "ford") as desk:
        assert "older gmdesk" in refusal(desk, "fix -3 wield darius fists")
        play(desk, "fix -1 attack darius g2 plus +1")
        play(desk, "fix -4 hurt darius 2 # a nettle")


def test_an_old_secret_blow_is_soaked_in_secret(desk):
    while desk.game.party[0].damage.total != 4:
        play(desk, "undo")
    assert play(desk, "soak mira 1").entry.visibility == "secret"


def test_a_bundled_adventures_title_stays_on_the_players_screen(desk):
    assert players.title(desk.game) == "Escape from Blackoon"


def test_it_is_sound(saves, desk):
    assert saves.verify("blackoon") == []


@pytest.mark.parametrize("golden", CHECKSUMMED, ids=lambda golden: golden.name)
def test_its_entries_decode_with_nothing_added_or_dropped(golden):
    for path in golden.glob("chapter-*.json"):
        stored = format2.translated(json.loads(path.read_text())["entries"])
        decoded = msgspec.convert(stored, dict[str, Entry], dec_hook=decode_hook, str_keys=True)
        assert json.loads(msgspec.json.encode(decoded)) == stored


@pytest.mark.parametrize("golden", [GOLDEN, TARGET_NUMBER], ids=lambda golden: golden.name)
def test_the_log_of_format_1_reads_as_it_did(opened, golden):
    """The lines were printed from these saves before their values took today's shapes."""
    with opened(golden, "old") as desk:
        items = desk.review.reader().items("", everything=True)
        printed = "".join(written("jsonl", type(desk.system), items))
    assert printed == golden.with_suffix(".jsonl").read_text(encoding="utf-8")


def test_the_target_number_game_resumes_and_can_be_redone_and_undone(saves, opened):
    with opened(TARGET_NUMBER, "ford") as desk:
        assert saves.verify("ford") == []
        assert [(one.name, one.damage["wounds"]) for one in desk.game.characters.values()] == [
            ("Darius", 4),
            ("Goblin", 5),
            ("Goblin 2", 3),
        ]
        assert (desk.game.active.name, desk.game.active.weapon) == ("Darius", "Rapier")
        assert desk.notebook() == "The ford floods at dusk."
        assert desk.save.marks() == {6: Mark(starred=True, note="The trail that mattered")}
        assert desk.run("redo").ok
        assert desk.game.active.damage["wounds"] == 10
        while (reply := desk.run("undo")).ok:
            pass
        assert (reply.text, desk.game.characters) == ("There is nothing to undo.", {})


def test_it_resumes_where_it_was_left(desk):
    game = desk.game
    assert (game.session, game.scene) == (2, "Cell Nine")
    assert game.clock == 2 * DAY + 11 * HOUR + 6  # The rests, and two rounds of fighting.
    assert game.house == {"difficulty": "meet"}
    assert [(task.name, task.progress, task.threshold) for task in game.tasks.values()] == [
        ("lock", 9, 55)
    ]
    assert [
        (one.name, one.damage, one.count("plot_points"), one.hidden)
        for one in game.characters.values()
    ] == [
        ("Mira Vale", Damage(wounds=1), 7, False),
        ("Bram Oake", Damage(), 7, False),
        ("Turnkey 2", Damage(), 0, False),
        ("Sergeant Crake", Damage(), 4, True),
    ]
    order = [game.characters[who].name for who in game.fight.order]
    assert (game.fight.round, order) == (1, ["Bram Oake", "Mira Vale", "Turnkey 2"])
    mira = game.active
    assert (mira.name, mira.weapon, mira.effects[0].name) == ("Mira Vale", "Shortbow", "winded")

    assert desk.notebook() == "Ask who paid the ferryman."
    assert desk.save.marks() == {10: Mark(starred=True, note="The turning point")}
    assert desk.save.reading_position() == (game.scene_key, 7)
    assert "Governor Vetch" in desk.save.cast()


def test_its_history_can_still_be_redone_and_undone(desk):
    assert desk.run("redo").ok
    assert desk.run("show bram").facts["wounds"] == 3
    while (reply := desk.run("undo")).ok:
        pass
    assert (reply.text, desk.game.characters) == ("There is nothing to undo.", {})


def test_the_manuals_query_finds_its_note(saves, desk, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "saves.md").read_text(encoding="utf-8")
    monkeypatch.chdir(saves.folder.parent)
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], names)
    assert [note["line"] for note in names["notes"]] == ["note The café’s ledger is 🔥"]
