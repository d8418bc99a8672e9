"""The campaign comes from the entries. Its cache only saves time."""

import shutil

import pytest

from gmdesk.desk import Desk
from gmdesk.desk.opening import new_game, open_desk
from gmdesk.storage import SaveWriter
from gmdesk.storage.campaign_cache import CACHE
from tests.engine.table import play, shown


def campaign(saves, name, coins):
    desk = Desk(SaveWriter.create(saves.path(name), new_game(None, None), (), chapter_size=3), 1)
    play(desk, "new pc Mira", "new npc Hob", f"give mira {coins} gold", "give hob 2 gold from mira")
    play(desk, "remove hob", "thread Who lied?", "take mira gold", "undo", "give mira rope")
    play(desk, "give mira 1 gold", "note The end")
    desk.close()
    return saves.path(name)


def state(saves, name):
    desk = open_desk(saves, name)
    try:
        held = [shown(desk, who, "items") for who in ("mira", "hob")]
        return held, play(desk, "show threads").facts["threads"]
    finally:
        desk.close()


WHOLE = ([{"gold": 39, "rope": 1}, {"gold": 2}], ["Who lied?"])


@pytest.mark.parametrize("harm", ["none", "gone", "empty", "cut", "edited", "foreign", "folder"])
def test_whatever_happens_to_the_cache_the_campaign_is_whole(saves, harm):
    cache = campaign(saves, "keep", 40) / CACHE
    data = cache.read_bytes()
    assert b'"count":39' in data
    spoilt = {"empty": b"", "cut": data[:90], "edited": data.replace(b'"count":2', b'"count":7')}
    if harm in spoilt:
        assert spoilt[harm] != data
        cache.write_bytes(spoilt[harm])
    elif harm == "foreign":
        shutil.copy(campaign(saves, "other", 90) / CACHE, cache)
    elif harm != "none":
        cache.unlink()
        if harm == "folder":
            cache.mkdir()
    assert state(saves, "keep") == WHOLE
    assert state(saves, "keep") == WHOLE


def test_a_copy_a_branch_and_a_repair_have_the_campaign_of_their_entries(saves):
    campaign(saves, "keep", 40)
    saves.copy("keep", "twin")
    saves.copy("keep", "early", as_of=4)
    saves.repair("keep", "mended")
    assert state(saves, "twin") == state(saves, "mended") == WHOLE
    assert state(saves, "early") == ([{"gold": 38}, {"gold": 2}], [])
