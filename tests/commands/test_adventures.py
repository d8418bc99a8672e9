"""The bundled adventures, played from cover to cover through the commands on their pages."""

import pytest

from gmdesk.adventure.check import inline_code
from gmdesk.adventure.sources import bundled
from gmdesk.desk.opening import open_desk
from gmdesk.desk.page_commands import is_live
from gmdesk.desk.saves import Saves
from tests.engine.table import attempt, play


def choose(desk, code):
    """As a GM would: when the dice have put someone down or spent their action, make way first."""
    for _ in range(len(desk.game.characters) + 1):
        if (reply := attempt(desk, code)).ok:
            return
        if "knocked out" in reply.text or "dead" in reply.text:
            play(desk, "heal all 99")
        else:
            assert "action" in reply.text or "surprised" in reply.text, f"{code}: {reply.text}"
            play(desk, "next")
    pytest.fail(f"{code}: {reply.text}")


@pytest.mark.parametrize("name", [each.name for each in bundled()])
def test_it_plays_from_the_first_scene_to_the_last(name, tmp_path):
    with open_desk(Saves(tmp_path), "game", adventure=name, seed=1) as desk:
        adventure = desk.adventure()
        offers = [
            (scene, code)
            for scene, _, code in inline_code(adventure)
            if is_live(desk.system.commands(), code)
        ]
        for scene in adventure.scenes[1:]:
            play(desk, "scene next")
            assert desk.game.scene_key == scene.key
            for code in (code for page, code in offers if page.key == scene.key):
                choose(desk, code)
        assert desk.save.last > len(adventure.scenes) + 25
        assert not desk.game.fight
        assert not desk.game.in_session
