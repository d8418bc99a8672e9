"""What an effect adds to a character's rolls and scores, for as long as it lasts."""

from typing import cast

from gmdesk.engine.state.character import Character
from gmdesk.systems.target_number.sheet import TargetNumberSheet

EVADE = "Evade"
CHECKS = "Checks"
"""Every Skill, Resistance and Knockout Check."""
EVERY_ROLL = ""
"""What a modifier that names nothing lands on: to-Hit and all the Checks."""


def sheet_of(character: Character) -> TargetNumberSheet:
    return cast(TargetNumberSheet, character.sheet)
