"""From a block to its sheet. A part that cannot be read is reported, and never costs the rest."""

import re
from collections.abc import Callable, Iterable
from functools import reduce

from gmdesk.base.errors import Refusal
from gmdesk.base.progress import counted_off
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.engine.sheets.sheet import Card, ParsedSheets, Reading
from gmdesk.statblock.findings import Problem
from gmdesk.statblock.spelling import tidy_name
from gmdesk.systems.fifth.powers.checking import unreadable
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction
from gmdesk.systems.fifth.statblock.blanks import ASKED_FOR, unfinished
from gmdesk.systems.fifth.statblock.block import BLANK, Block, BlockEntry, BlockStat
from gmdesk.systems.fifth.statblock.draft import Draft
from gmdesk.systems.fifth.statblock.entries.actions import parted
from gmdesk.systems.fifth.statblock.entries.defences import LEVELS
from gmdesk.systems.fifth.statblock.entries.headings import fitted, is_multiattack, read_heading
from gmdesk.systems.fifth.statblock.entries.lair import with_lair_actions
from gmdesk.systems.fifth.statblock.entries.prose import ATTACK
from gmdesk.systems.fifth.statblock.final_figures import without_what_follows
from gmdesk.systems.fifth.statblock.wording import HALF_DAMAGE, plain
from gmdesk.systems.fifth.words import ABILITIES

Lookup = Callable[[str], FifthSheet | None]
"""Gives the known creature of a name."""

_STATED_ONCE = ("Armor Class", "Hit Points", "Challenge", *ABILITIES)
_NEVER_ROLLED = ("Gear", "Uses", "Challenge", "Hit Dice")
_ATTACKS = re.compile(
    r"(?i)(?:[0-9]|modifier|bonus) to hit\b(?! with spell)|\bAttack Roll ?:|\bWeapon Attack ?:"
)
_AMOUNT = r"[0-9]{1,4}(?: ?\([0-9]|d[0-9]| \w+ damage)"
_HURTS = re.compile(rf"(?i)\bHit ?: ?\(?[0-9]|{_AMOUNT}[^.]{{0,40}} damage")
_MORE_DAMAGE = re.compile(
    rf"(?:plus|and|\+),? {_AMOUNT}(?![^.]*\b(?:if|when|while|against|each|on)\b)"
)
_SAVES = re.compile(r"(?i)\bsav(?:e|ing throw)\b")


def sheets_of(found: Iterable[Block | Card | Problem], known: Lookup) -> ParsedSheets:
    """A block may start from one that stands above it, as well as from a known creature."""
    sheets: list[FifthSheet] = []
    problems: list[Problem] = []
    lines: list[int] = []
    readings: list[Reading] = []
    cards: list[Card] = []
    above: dict[str, FifthSheet] = {}
    for block in counted_off(list(found), 1, 2):
        if isinstance(block, Problem):
            problems.append(block)
            continue
        if isinstance(block, Card):
            cards.append(block)
            continue
        builder = _Builder(block)
        try:
            sheet = builder.sheet(lambda name: above.get(fold(name)) or known(name))
        except Refusal as refusal:
            problems.append(Problem(builder.line, f"{builder.name} is left out. {refusal}", True))
            continue
        if block.starts_from and above.get(fold(sheet.name)) == sheet:
            continue  # A note may show in a fence the creature that its front matter defines.
        problems += builder.problems
        cards += block.cards
        if builder.blanks:
            readings.append(unfinished(sheet, block, builder.blanks))
            problems.append(Problem(block.line, readings[-1].question, error=True))
            continue
        if block.is_hero or block.worked_out:
            readings.append(Reading(sheet, tuple(block.worked_out)))
        above[fold(sheet.name)] = sheet
        sheets.append(sheet)
        lines.append(block.line)
    problems.sort(key=lambda problem: problem.line)
    return ParsedSheets(tuple(sheets), tuple(problems), tuple(lines), tuple(readings), tuple(cards))


class _Builder:
    def __init__(self, block: Block) -> None:
        self._block = block
        self._notes: list[str] = []
        self._stated: dict[str, str] = {}
        said = block.name or "".join(block.starts_from[:1])
        self.name = shortened(tidy_name(said)) or "A stat block"
        self.line = block.line
        """The line that is being read."""
        self.problems = list(block.problems)
        self.blanks: list[BlockStat] = []

    def sheet(self, known: Lookup) -> FifthSheet:
        """It is refused only for want of a name or of Hit Points."""
        block, draft = self._block, Draft(self._start(known))
        for stat in block.stats:
            self.line = stat.line
            if stat.value.endswith(BLANK) and stat.label in ASKED_FOR:
                self.blanks.append(stat)
            else:
                self._set(draft, stat)
        self.line = block.line
        if any(stat.label == "Hit Points" for stat in self.blanks):
            draft.change(hit_points=1)
        if not draft.sheet.name:
            raise Refusal("It needs a name.")
        if not draft.sheet.hit_points:
            raise Refusal("It needs Hit Points.")
        if not (block.starts_from or any(stat.label == "Armor Class" for stat in block.stats)):
            self._report(f"{self.name} has no Armor Class, and is given {draft.sheet.armor_class}.")
        sheet = self._with_entries(draft)
        if block.is_hero:
            sheet = without_what_follows(sheet, may_have_aura=block.may_have_aura)
        notes = filter(None, [sheet.notes, *self._notes, *block.notes])
        return with_lair_actions(replace(sheet, notes="\n".join(notes)))

    def _start(self, known: Lookup) -> FifthSheet:
        block, name = self._block, tidy_name(self._block.name)
        if not block.starts_from:
            return FifthSheet(name=name, hit_points=0)
        found = {each: known(each) for each in block.starts_from}
        bases = [sheet for sheet in found.values() if sheet]
        for unknown in (each for each, sheet in found.items() if not sheet):
            message = f"No creature called “{shortened(unknown)}” is known."
            if not bases and all(stat.label != "Hit Points" for stat in block.stats):
                raise Refusal(message)
            self._report(f"{message} {self.name} has nothing of it.", error=True)
        sheet = reduce(_filled_from, bases) if bases else FifthSheet(name=self.name, hit_points=0)
        anew = block.replaces
        levels = [level for label, level in LEVELS.items() if label in anew]
        immunities = () if "Condition Immunities" in anew else sheet.condition_immunities
        return replace(
            sheet,
            name=name or sheet.name,
            resiliences=tuple(each for each in sheet.resiliences if each.level not in levels),
            condition_immunities=immunities,
            saves={} if "Saving Throws" in anew else sheet.saves,
            skills={} if "Skills" in anew else sheet.skills,
            # A copy's spells stand apart from its traits and actions.
            traits=tuple(it for it in sheet.traits if "trait" not in anew or _casts(it.name)),
            actions=tuple(it for it in sheet.actions if it.timing not in anew or _casts(it.name)),
        )

    def _set(self, draft: Draft, stat: BlockStat) -> None:
        label, value, said = stat.label, stat.value, f"{stat.label}: {stat.value}"
        first = self._stated.setdefault(label, value) if label in _STATED_ONCE else value
        if first != value:
            if first.split()[:1] != value.split()[:1]:
                self._keep(said, f"“{shortened(said)}” gives {label} a second time")
            return
        try:
            rest = draft.set(label, value)
        except Refusal as refusal:
            if label == "Hit Points":
                raise
            self._keep(said, str(refusal), error=label not in _NEVER_ROLLED)
            return
        if rest:
            self._keep(said if label else value, f"“{shortened(rest)}” was not understood")

    def _with_entries(self, draft: Draft) -> FifthSheet:
        block = self._block
        entries = [
            BlockEntry(entry.section, *fitted(*each), entry.line)
            for entry in block.entries
            for each in parted(entry.heading, entry.text)
        ]
        for name in block.drops:
            if not draft.remove(name):
                self._report(f"{self.name} has no “{shortened(name)}” to take away.")
        for entry in entries if block.starts_from else ():
            draft.remove(entry.heading.partition(" (")[0], entry.section)
            draft.remove(read_heading(entry.heading).name, entry.section)
        lines: dict[str, int] = {}
        for entry in entries:
            self.line, before = entry.line, draft.sheet
            self._add(draft, entry)
            lines |= {each.name: entry.line for each in draft.sheet.actions[len(before.actions) :]}
        for action in draft.unmake():
            self.line = lines.get(action.name, block.line)
            self._report(f"{self.name}’s {action.name} needs an action that it has not.", True)
        sheet = draft.finished()
        for name, why in unreadable(sheet):
            self.line = next((it.line for it in entries if it.heading.startswith(name)), block.line)
            raise Refusal(why)
        for action in sheet.actions:
            if action.name in lines and (doubt := doubt_about(action)):
                self.line = lines[action.name]
                self._report(f"{self.name}’s {action.name} {doubt}. Its words are shown.")
        if block.actions_line and all(each.timing != "action" for each in sheet.actions):
            self.line = block.actions_line
            self._report(f"{self.name} has a heading of actions, and none was read.")
        return sheet

    def _add(self, draft: Draft, entry: BlockEntry) -> None:
        before = draft.sheet
        try:
            draft.add(entry.section, entry.heading, entry.text)
        except Refusal as refusal:
            draft.sheet = before
            self._keep(f"{entry.heading}. {entry.text}", f"{entry.heading}: {refusal}", error=True)

    def _keep(self, words: str, why: str, *, error: bool = False) -> None:
        self._notes.append(words)
        self._report(f"{why.removesuffix('.')}; it is kept in the notes.", error)

    def _report(self, message: str, error: bool = False) -> None:
        self.problems.append(Problem(self.line, message, error))


def _casts(name: str) -> bool:
    return "spellcasting" in fold(name)


def _filled_from(sheet: FifthSheet, other: FifthSheet) -> FifthSheet:
    """The first, with whatever only the other has."""
    blank = FifthSheet(name="", hit_points=0)
    unstated = (
        name for name in sheet.__struct_fields__ if getattr(sheet, name) == getattr(blank, name)
    )
    filled = replace(sheet, **{name: getattr(other, name) for name in unstated})
    own = {fold(each.name) for each in sheet.traits} | {fold(each.name) for each in sheet.actions}
    return replace(
        filled,
        traits=(*sheet.traits, *(each for each in other.traits if fold(each.name) not in own)),
        actions=(*sheet.actions, *(each for each in other.actions if fold(each.name) not in own)),
    )


def doubt_about(action: SheetAction) -> str:
    """Words that follow its name, or none. One that was given in figures is as the GM meant."""
    text = "" if action.plays else action.text
    if text and is_multiattack(action) and action.to_hit is None:
        most = max(map(len, action.routines), default=0)
        return "" if most > 1 else "plays only one attack" if most else "plays no attack"
    if len(ATTACK.findall(plain(text))) > 1:
        return "has more than one attack, and only the first is played"
    if action.to_hit is None and not action.routines and _ATTACKS.search(text):
        return "has no bonus to hit that can be read"
    hurts = action.damage or (action.save and action.save.damage)
    if action.to_hit is not None and not hurts and _HURTS.search(text):
        return "has no damage that can be read"
    if text and action.damage and _MORE_DAMAGE.match(action.unplayed):
        return "has a part of its damage that cannot be read"
    if HALF_DAMAGE.search(text) and _SAVES.search(text) and not (action.save and action.save.half):
        return "has a save for half damage that is not played"
    return ""
