"""Stats as they are typed after `new` and `set`. A word that is not understood is refused."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import partial
from itertools import product
from typing import Any

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.engine.sheets.kit import kit_of, with_kit
from gmdesk.statblock.editor import Droppable, StatsEditor, droppables
from gmdesk.statblock.kit import Kit
from gmdesk.statblock.spelling import titled
from gmdesk.statblock.stat_words import LONGEST_STATS
from gmdesk.systems.fifth.powers.checking import unreadable
from gmdesk.systems.fifth.sheet import FifthSheet
from gmdesk.systems.fifth.statblock.block import Section
from gmdesk.systems.fifth.statblock.draft import WORDS, Draft
from gmdesk.systems.fifth.statblock.entries.defences import LEVELS, read_defences
from gmdesk.systems.fifth.statblock.entries.figures import is_figures
from gmdesk.systems.fifth.statblock.entries.headings import LIMIT, read_heading
from gmdesk.systems.fifth.statblock.labels import LISTS, NUMBERS, label_named, split_stats
from gmdesk.systems.fifth.statblock.page.line_kinds import kind_in
from gmdesk.systems.fifth.statblock.wording import plain, words_in
from gmdesk.systems.fifth.statblock.write import parts_of
from gmdesk.systems.fifth.words import QUALITIES

EXAMPLE = "ac 12 hp 14 dex +2 stealth +4 attack Dagger +4 1d4+2 piercing"
_SECTIONS: dict[str, Section] = {
    "Trait": "trait",
    "Action": "action",
    "Bonus Action": "bonus action",
    "Reaction": "reaction",
    "Legendary Action": "legendary action",
}
_FIGURES_START = re.compile(
    r"(?i)(?:^| )(?=(?:(?:melee|or|ranged|spell) ){0,4}[+-][0-9]|dc ?[0-9]|= )"
)
_QUALITY = re.compile(rf",? ({'|'.join(QUALITIES)})\b")
_TYPED_LIMIT = re.compile(rf",? \(?({LIMIT.pattern})\)?(?![^ ,])", re.IGNORECASE)


class FifthStats(StatsEditor[FifthSheet]):
    example = EXAMPLE

    def __init__(self, sheet: FifthSheet, stats: str) -> None:
        super().__init__(stats)
        self._draft = Draft(sheet)
        self._left = split_stats(words_in(stats[:LONGEST_STATS]), typed=True)

    def sheet(self) -> FifthSheet:
        for _, why in unreadable(sheet := self._draft.finished()):
            raise Refusal(why)
        return sheet

    def has_more(self) -> bool:
        return bool(self._left)

    def read_stat(self) -> None:
        (label, value), draft = self._left.pop(0), self._draft
        if not label:
            raise _not_understood(value)
        if not value and label != "Skills":
            raise self.refusal(f"{label} needs something after it.")
        before = parts_of(draft.sheet)
        if label == "Drop":
            for name in (each.strip(' "') for each in value.split(",")):
                self.drop(label_named(name) or name)
            return
        if label == "Multiattack":
            _add_multiattack(draft, value)
        elif label in _SECTIONS:
            _add_entry(draft, _SECTIONS[label], value)
        else:
            _set(draft, label, value)
        # One stat may move several parts, and several stats one: a score moves its Skills.
        after = parts_of(draft.sheet)
        changed = [part for part in before | after if before.get(part) != after.get(part)]
        self._parts += (part for part in changed or [label] if part not in self._parts)

    def droppable(self) -> Iterator[Droppable]:
        draft, sheet = self._draft, self._draft.sheet

        def leaving(name: str, kind: str, **fields: Any) -> Droppable:
            return Droppable(name, kind, partial(draft.change, **fields))

        for name in sheet.skills:
            yield leaving(name, "skill", skills=_without(sheet.skills, name))
        for name in sheet.saves:
            yield leaving(f"{name} save", "", saves=_without(sheet.saves, name))
        if sheet.initiative is not None:
            yield leaving("Initiative", "", initiative=None)
        for action, kind in product(sheet.actions, ("action", "attack")):
            yield Droppable(action.name, kind, partial(draft.remove, action.name))
        for trait in sheet.traits:
            yield Droppable(trait.name, "trait", partial(draft.remove, trait.name))
        for name in sheet.spells:
            yield leaving(
                name, "spell", spells=tuple(each for each in sheet.spells if each != name)
            )
        kit = kit_of(sheet)
        for each in (*droppables("gear", kit.gear), *droppables("uses", kit.uses)):
            yield each._replace(remove=partial(self._remove_from_kit, each, kit))
        for name in (*(each.type for each in sheet.resiliences), *sheet.condition_immunities):
            resiliences = tuple(each for each in sheet.resiliences if each.type != name)
            conditions = tuple(each for each in sheet.condition_immunities if each != name)
            yield leaving(name, "", resiliences=resiliences, condition_immunities=conditions)

    def _remove_from_kit(self, entry: Droppable, kit: Kit) -> None:
        entry.remove()
        self._draft.sheet = with_kit(self._draft.sheet, kit)


def _without(bonuses: dict[str, int], name: str) -> dict[str, int]:
    return {each: bonus for each, bonus in bonuses.items() if each != name}


def _set(draft: Draft, label: str, value: str) -> None:
    # A bonus is always written with its sign, but on these two a sign can only mean a change.
    held = {"Hit Points": draft.sheet.hit_points, "Armor Class": draft.sheet.armor_class}
    if label in held and (change := re.match(r"[+-] ?[0-9]{1,5}\b", plain(value))):
        changed = held[label] + int(change[0].replace(" ", ""))
        if changed < 1:
            raise Refusal(f"That would leave {label} at {changed}.")
        value = f"{changed}{plain(value)[change.end() :]}"
    if label in LEVELS or label == "Condition Immunities":
        found = read_defences(value, label)
        if found.unplayed:
            what = "types of damage, such as fire, cold (or conditions, after immune)"
            raise Refusal(f"“{shortened(found.unplayed[0])}” is not understood. Name {what}.")
        # They take the place of what the sheet had before this line, and not of one another.
        types = {each.type for each in found.resiliences}
        outdated = [each for each in draft.sheet.resiliences if each.type in types - draft.defended]
        kept = tuple(each for each in draft.sheet.resiliences if each not in outdated)
        draft.sheet = replace(draft.sheet, resiliences=kept)
    # These take any words in a stat block, but here a stray word is likelier a slip.
    if label == "Armor Class" and (stray := re.fullmatch(r"[0-9]+,? ([^(].*)", value)):
        raise _not_understood(stray[1])
    if label in WORDS and (stray := re.search(r"\S+ [+-][0-9].*", plain(value))):
        raise _not_understood(stray[0])
    if label == "Size" and kind_in(value).get("Size") != value:
        raise Refusal(f"“{shortened(value)}” is no size. They go from Tiny to Gargantuan.")
    if rest := draft.set(label, value):
        raise _not_understood(rest)


def _add_entry(draft: Draft, section: Section, value: str) -> None:
    value, mark, words = value.partition(";")
    limits = [found[1] for found in _TYPED_LIMIT.finditer(plain(value))]
    value = _TYPED_LIMIT.sub("", plain(value)) if limits else value
    start = (
        None if section == "trait" else _FIGURES_START.search(plain(value), value.rfind('"') + 1)
    )
    name, figures = (value[: start.start()], value[start.end() :]) if start else (value, "")
    name, qualities = name.strip(' ,:"'), _QUALITY.findall(figures)
    figures = _QUALITY.sub("", figures)
    has_dice = re.search(r"\b[0-9]*d[0-9]", name)
    if not name or has_dice or not (is_figures(figures) if figures else section == "trait" or mark):
        raise Refusal(
            f"“{shortened(value)}” is not understood. An attack goes like this: attack Dagger +4"
            " 1d4+2 piercing. A save goes like this: action Cinders dc 12 dex 3d6 fire half."
        )
    name = titled(name) if name.islower() else name
    name += f" ({', '.join(qualities)})" if qualities else ""
    heading = f"{name} ({', '.join(limits)})" if limits else name
    text = words.strip() if section == "trait" else figures + mark + words
    order = [(each.timing, fold(each.name)) for each in draft.sheet.actions]
    draft.remove(read_heading(heading).name, section)
    draft.add(section, heading, text)
    if (section, fold(name)) in order:
        # It keeps its place, since the first attack is made unless another is named.
        *others, new = draft.sheet.actions
        others.insert(order.index((new.timing, fold(name))), new)
        draft.sheet = replace(draft.sheet, actions=tuple(others))


def _add_multiattack(draft: Draft, value: str) -> None:
    """`multiattack bite, claw x2 or bow x2`."""
    routines = []
    for choice in value.lstrip("= ").split(" or "):
        names = []
        for step in re.split(r" ?[,+] ?| and ", choice):
            counted = re.fullmatch(r"(.+) [x×]([1-9])", step)
            names += [counted[1]] * int(counted[2]) if counted else [step]
        routines.append(" + ".join(names))
    draft.remove("Multiattack", "action")
    draft.add("action", "Multiattack", f"= {' or '.join(routines)}")
    *others, new = draft.sheet.actions
    draft.sheet = replace(draft.sheet, actions=(new, *others))


def _not_understood(words: str) -> Refusal:
    word = words.split()[0].lower()
    if label := label_named(word):
        return Refusal(f"{label} needs a number. Stats go like this: {EXAMPLE}.")
    close = get_close_matches(word, [*NUMBERS, *LISTS, "attack"], n=1, cutoff=0.7)
    advice = f"Did you mean {close[0]}?" if close else f"Stats go like this: {EXAMPLE}."
    return Refusal(f"“{shortened(words)}” is not understood. {advice}")
