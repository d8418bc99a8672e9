"""How each event is told: its form for the GM and its form for the players, side by side.

The log, the short result, the TV, the figures and the recap are all folds over these.
"""

from typing import Any

from gmdesk.views.events import fights, life, rolls, roster, story, things, world
from gmdesk.views.events.telling import Telling

TELLINGS: dict[type, Telling[Any]] = {
    each.event: each
    for module in (fights, life, rolls, roster, story, things, world)
    for each in module.TELLINGS
}
"""By the type of event. A test fails if one is missing."""
