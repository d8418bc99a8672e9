"""Whatever is played, the live game, the resumed game and a replay of the history agree."""

import tempfile
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from gmdesk.desk import Desk
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.apply import apply_all
from gmdesk.engine.state.game import Game
from gmdesk.storage import Save, SaveWriter
from tests.storage.scribe import entries, on_disk, to_format_1

SETUP = ("new pc Mira agi d10 pp 9", "new pc Bram str d12 pp 9", "new npc Thug x2 pp 3")
LINES = st.builds(
    str.format,
    st.sampled_from(
        [
            "roll {0} agi+str vs average",
            "roll {0} agi vs {1} ale secret",
            "roll {0} agi for lock vs easy",
            "attack {0} {1} force",
            "attack {0} {1} dodge blind force",
            "hurt {0} 2d6",
            "heal {0} 3",
            "soak {0} 1",
            "pp {0} +2",
            "effect {0} dazed until end {1}",
            "fight",
            "fight end",
            "next",
            "leave {0}",
            "remove {0}",
            "hide {0}",
            "add thug",
            "rest 2d",
            "note Ünïcode 🎲",
            "session end",
        ]
    ),
    *[st.sampled_from(["mira", "bram", "t1", "t2"])] * 2,
)


def replayed(save):
    """From the first entry, with no snapshot and no cursor: undo and redo only move a stack."""
    games, undone = [save.snapshot(0).game], []
    for entry in entries(save):
        match entry.events:
            case [ev.Undone()]:
                undone.append(games.pop())
            case [ev.Redone()]:
                games.append(undone.pop())
            case events:
                games.append(apply_all(games[-1], events))
    return games[-1]


class Campaign(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary = tempfile.TemporaryDirectory()
        self.saves = Saves(Path(self.temporary.name))
        self.folder = self.saves.path("game")
        self.desk = Desk(SaveWriter.create(self.folder, Game("cortex"), chapter_size=3), seed=1)
        for line in SETUP:
            assert self.run(line)

    def run(self, line):
        before = self.desk.game, self.desk.save.last
        reply = self.desk.run(line)
        assert "has a fault" not in reply.text, line
        assert reply.ok or (self.desk.game, self.desk.save.last) == before
        return reply.ok

    @rule(lines=st.lists(LINES, min_size=1, max_size=4))
    def play(self, lines):
        for line in lines:
            self.run(line)

    @rule(line=st.sampled_from(["boost mira 1", "boost bram 2", "reroll mira", "damage 1"]))
    def amend(self, line):
        self.run(line)

    @rule(back=st.integers(1, 5), line=LINES)
    def fix(self, back, line):
        self.run(f"fix -{back} {line}")

    @rule(verb=st.sampled_from(["undo", "redo"]), times=st.integers(1, 3))
    def rewind(self, verb, times):
        for _ in range(times):
            self.run(verb)

    @rule(times=st.integers(1, 7))
    def undo_restart_and_redo(self, times):
        game = self.desk.game
        undone = sum(self.run("undo") for _ in range(times))
        self.restart()
        assert all(self.run("redo") for _ in range(undone))
        assert self.desk.game == game

    @rule()
    def restart(self):
        game = self.desk.game
        self.desk.close()
        self.desk = open_desk(self.saves, "game", seed=1)
        assert self.desk.game == game

    @rule()
    def restart_in_format_1(self):
        history = entries(self.desk.save)
        self.desk.close()
        to_format_1(self.folder)
        self.restart()
        assert entries(self.desk.save) == history

    @invariant()
    def live_resumed_and_replayed_agree(self):
        save = Save(self.folder)
        assert self.desk.game == save.game() == replayed(save)
        assert list(self.desk.game.characters) == list(save.game().characters)

    def teardown(self):
        self.desk.close()
        with self.temporary:
            assert self.saves.verify("game") == []


TestCampaign = Campaign.TestCase
TestCampaign.settings = settings(
    max_examples=20,
    stateful_step_count=25,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.too_slow],
)


def test_an_unexpected_error_leaves_the_desk_running_and_the_game_unchanged(
    saves, keep, monkeypatch
):
    with open_desk(saves, "keep") as desk:
        before = desk.game, on_disk(keep)
        with monkeypatch.context() as patch:
            patch.setattr("msgspec.json.encode", lambda data: {}["the butler did it"])
            reply = desk.run("pp mira +1")
        assert not reply.ok and "butler" not in reply.text
        assert (desk.game, on_disk(keep)) == before
        assert desk.run("pp mira +1").entry.number == 12
        assert Save(keep).game() == desk.game
