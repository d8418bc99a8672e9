"""All that the rest of gmdesk uses of this package."""

from gmdesk.sheets.differences import differences_between
from gmdesk.sheets.limits import sheet_warnings
from gmdesk.sheets.reading.findings import Problem
from gmdesk.sheets.reading.reader import Reading, read_sheets
from gmdesk.sheets.sheet import (
    ATTRIBUTES,
    Armor,
    DamageKind,
    RulesName,
    Sheet,
    Skill,
    Trait,
    Weapon,
)
from gmdesk.sheets.spelling import tidy_name
from gmdesk.sheets.stat_words import is_labelled_stat, starts_stats, stat_within
from gmdesk.sheets.typed import amend, amendment, improvise
from gmdesk.sheets.writer import write_sheet

__all__ = [
    "ATTRIBUTES",
    "Armor",
    "DamageKind",
    "Problem",
    "Reading",
    "RulesName",
    "Sheet",
    "Skill",
    "Trait",
    "Weapon",
    "amend",
    "amendment",
    "differences_between",
    "improvise",
    "is_labelled_stat",
    "read_sheets",
    "sheet_warnings",
    "starts_stats",
    "stat_within",
    "tidy_name",
    "write_sheet",
]
