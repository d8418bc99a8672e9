"""Dice notation, rolling and exact odds. Knows no game."""

from gmdesk.dice.bounds import bounds
from gmdesk.dice.expression import (
    FUDGE,
    Dice,
    Expression,
    Group,
    Labelled,
    Number,
    Range,
    Sum,
    dice_in,
    die_name,
    face_text,
    faces,
    written_dice,
)
from gmdesk.dice.notation import MAX_CHARACTERS, MAX_DICE, MAX_SIDES, parse
from gmdesk.dice.odds import all_ones, exact_bounds, folded, mean, spread_of, tail_of
from gmdesk.dice.rolling import Draw, Roller
from gmdesk.dice.spread import Effort, Spread, TooCostly

__all__ = [
    "FUDGE",
    "MAX_CHARACTERS",
    "MAX_DICE",
    "MAX_SIDES",
    "Dice",
    "Draw",
    "Effort",
    "Expression",
    "Group",
    "Labelled",
    "Number",
    "Range",
    "Roller",
    "Spread",
    "Sum",
    "TooCostly",
    "all_ones",
    "bounds",
    "dice_in",
    "die_name",
    "exact_bounds",
    "face_text",
    "faces",
    "folded",
    "mean",
    "parse",
    "spread_of",
    "tail_of",
    "written_dice",
]
