"""A handful of pictures. docs/architecture.md says how to accept a change."""

import pytest

from gmdesk.desk.opening import open_desk
from gmdesk.ui.app import GmDesk
from gmdesk.ui.settings import Settings
from tests.ui.conftest import Gm

FIGHT = (
    "new npc 影の暗殺者 hidden",
    "new npc Étienne de la Très-Longue Maison x2",
    "fight dunna=12 nim=9 影=8 e1=7 e2=2",
    "hurt nim 9",
    "hurt e2 20 stun",
    "effect e1 blinded for 2",
    "attack e1 rolled 2 3 / 4 / 1",
)


@pytest.mark.parametrize(
    ("size", "keys"),
    [
        pytest.param((80, 24), list("a nim"), id="fight"),
        pytest.param((160, 48), ["f2", "shift+down"], id="party-wide"),
        pytest.param((80, 24), ["ctrl+t", "f5", "shift+down"], id="notes-light"),
        pytest.param((80, 24), ["f7", "down", "right"], id="roll-dialog"),
    ],
)
def test_the_desk_looks_as_it_did(snap_compare, saves, tmp_path, monkeypatch, size, keys):
    monkeypatch.delenv("NO_COLOR", raising=False)
    app = GmDesk(saves, open_desk(saves, "night", adventure="blackoon"), Settings(tmp_path))

    async def play(pilot):
        gm = Gm(pilot)
        await app.settle()
        for line in FIGHT:
            assert app.desk_screen.run(line).ok, line
        await app.settle()
        await gm.press(*keys)

    assert snap_compare(app, terminal_size=size, run_before=play)
