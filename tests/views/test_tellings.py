from typing import get_args

from gmdesk.engine.history import events as ev
from gmdesk.views.events import TELLINGS
from gmdesk.views.events.telling import KINDS


def test_every_event_has_its_telling():
    assert set(TELLINGS) == set(get_args(ev.Event))


def test_every_kind_can_be_filtered_by():
    assert {each.kind for each in TELLINGS.values()} <= {"", *KINDS}
