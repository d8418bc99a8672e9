"""Spending XP, and counting what a character cost to make."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, pick
from gmdesk.base.text import Phrase, fold
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Change, Job, Plan, Reply
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Words
from gmdesk.engine.state.game import Game
from gmdesk.statblock.spelling import titled
from gmdesk.systems.cortex.growth import (
    BUDGETS,
    Advance,
    Advancement,
    budget_lines,
    points_spent,
    steps,
)
from gmdesk.systems.cortex.pools import sheet_of
from gmdesk.systems.cortex.sheet import ATTRIBUTES, CortexSheet
from gmdesk.systems.cortex.skills import usual_name

_NEW_NAME = r"[^\W\d_]+(?:[ '’&-]+[^\W\d_]+){0,3}"


@Command(
    "The roster",
    "advance WHO RATING | advance WHO SKILL/SPECIALTY | advance WHO skill NAME",
    (
        "xp mira +60",
        "advance mira covert",
        "advance mira covert/locks",
        "advance mira str",
        "advance mira skill Sailing",
    ),
    takes=(Slot.WHO, Slot.ADVANCE),
    clauses={"force": ()},
    menu=(
        MenuEntry(
            195,
            "Advance a rating",
            "advance {}",
            (Question("Which rating?", free="Or type a new Specialty: covert/locks"),),
            lambda game, character: character.xp,
        ),
    ),
)
def advance(words: Words, host: Host) -> Plan:
    """Spend XP on one step of an Attribute or a Skill. A Skill costs the faces of its new rating,
    and an Attribute four times that. General Skills stop at d6, and Specialties go on from there.
    `skill` goes before a new General Skill of your own."""
    character = who.take_one(words.head, words.game, keep=1)
    own_skill = words.head.take_word("skill")
    typed, sheet = words.head.name("an Attribute or a Skill"), sheet_of(character)
    if own_skill:
        known = (each for each in steps(sheet) if _is_called(each, typed.text))
        return Change(Advance(character.id, next(known, None) or Advancement(_new_name(typed))))
    return Change(Advance(character.id, _step_named(typed, sheet, words.game)))


def _is_called(step: Advancement, name: str) -> bool:
    return not step.general and fold(usual_name(step.name)) == fold(usual_name(name))


def _step_named(typed: Phrase, sheet: CortexSheet, game: Game) -> Advancement:
    own = steps(sheet)
    for each in own:
        short = each.name in ATTRIBUTES and fold(each.name[:3]) == fold(typed.text)
        if short or _is_called(each, typed.text):
            return each
    first, slash, second = (part.strip() for part in typed.text.partition("/"))
    if slash:
        generals = {
            name: name for each in own if (name := each.general or each.name) not in ATTRIBUTES
        }
        general = pick(first, generals, "General Skill", typed.at)
        held = {each.name: each for each in own if each.general == general}
        if matching(second, held):
            return pick(second, held, "Specialty", typed.at)
        return Advancement(_new_name(Phrase(second, typed.at)), general)
    names = [each.name for each in own]
    choices = {each.full_name if names.count(each.name) > 1 else each.name: each for each in own}
    if not matching(typed.text, choices):
        # As in a pool, a Skill is known if anyone at the table has it.
        spelled = {usual_name(each.name): each.name for each in own if not each.general}
        for skill in (s for one in game.characters.values() for s in sheet_of(one).skills):
            general = spelled.get(usual_name(skill.general), skill.general)
            choices.setdefault(skill.name, Advancement(skill.name, general))
    return pick(typed.text, choices, "Attribute or Skill", typed.at)


def _new_name(typed: Phrase) -> str:
    if not re.fullmatch(_NEW_NAME, typed.text):
        raise Refusal(
            "Name the new Skill in a few words, and give no die: it is one step.", typed.at
        )
    return titled(typed.text) if typed.text.islower() else typed.text


@Command(
    "The roster",
    "budget WHO",
    ("budget mira",),
    takes=(Slot.WHO,),
    changes=False,
    menu=(
        MenuEntry(
            198, "Count the sheet’s points", "budget {}", who=lambda game, character: character.pc
        ),
    ),
)
def budget(words: Words, host: Host) -> Plan:
    """Count the points that a sheet would cost to make, against the three budgets. An Attribute
    costs its faces, and a Skill 2 a step. It only guides, and nothing is refused for it."""
    sheet = sheet_of(who.take_one(words.head, words.game))
    facts = {
        part.lower(): {"spent": spent, "budgets": list(BUDGETS[part])}
        for part, spent in points_spent(sheet).items()
    }
    lines = [*budget_lines(sheet), *words.game.rules.sheet_format().warnings(sheet)]
    return Job(lambda: Reply("\n".join(lines), facts))


COMMANDS = (advance, budget)
