"""All that a game in a package of its own may import. These names are stable: see docs/games.md."""

from gmdesk.api.fields import Number, Ratings
from gmdesk.api.game_system import GameSystem, buy_bonus, take_character
from gmdesk.base.errors import Refusal
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry
from gmdesk.commands.plan import Change
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import ONE, Talk
from gmdesk.commands.words import Words
from gmdesk.engine.actions.combat import Combat
from gmdesk.engine.moves.harm import absorb
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.runner import play_steps
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.check import Check, Standard
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheets.damage import DamagePart, DamageStep, HealStep, Health
from gmdesk.engine.sheets.declarations import Counter, HouseRule, Section, Stat, Track
from gmdesk.engine.sheets.money import Coin
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.sheets.steps import (
    Action,
    AttackStep,
    Effect,
    EffectStep,
    EndStep,
    Modifier,
    RemindStep,
    SaveStep,
    SpendStep,
)
from gmdesk.engine.state.character import Character

__all__ = [
    "ONE",
    "Action",
    "AttackStep",
    "Change",
    "Character",
    "Check",
    "Coin",
    "Combat",
    "Command",
    "Counter",
    "DamagePart",
    "DamageStep",
    "Effect",
    "EffectStep",
    "EndStep",
    "GameSystem",
    "HealStep",
    "Health",
    "Host",
    "HouseRule",
    "MenuEntry",
    "Modifier",
    "Move",
    "Number",
    "Pool",
    "Ratings",
    "Refusal",
    "RemindStep",
    "SaveStep",
    "Section",
    "Sheet",
    "Slot",
    "SpendStep",
    "Standard",
    "Stat",
    "Talk",
    "Term",
    "Track",
    "Transaction",
    "Words",
    "absorb",
    "buy_bonus",
    "play_steps",
    "take_character",
]
