"""The resolution core that both games share, and the two rulesets built on it."""

from gmdesk.rules.cortex import Cortex
from gmdesk.rules.ruleset import Ruleset
from gmdesk.rules.target_number import TargetNumber
from gmdesk.sheets.sheet import RulesName

RULESETS: dict[RulesName, type[Ruleset]] = {"cortex": Cortex, "target-number": TargetNumber}
