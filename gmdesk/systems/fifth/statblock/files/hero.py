"""A player's character as any other tool's file gives it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, listed, shortened
from gmdesk.engine.sheets.things import pile_key
from gmdesk.statblock.kit import Kit, entries_in
from gmdesk.statblock.spelling import LONGEST_NAME
from gmdesk.statblock.tokens import scan
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.classes import CLASSES
from gmdesk.systems.fifth.powers.books import book, spell_named
from gmdesk.systems.fifth.statblock.block import Block, Section
from gmdesk.systems.fifth.statblock.draft import PLAYS
from gmdesk.systems.fifth.statblock.entries.figures import is_figures
from gmdesk.systems.fifth.statblock.files.records import add_entry, add_stat
from gmdesk.systems.fifth.statblock.wording import sentences
from gmdesk.systems.fifth.weapons import SIGN_OF_MAGIC
from gmdesk.systems.fifth.words import ADVANTAGE_ON_INITIATIVE, EDITIONS

COINS = {"pp": "platinum", "gp": "gold", "ep": "electrum", "sp": "silver", "cp": "copper"}
_IN_THE_FIGURES = re.compile(
    r"(?i)(?:[0-9]+: )?(?:.*ability score.*|.*proficienc.*|core \w+ traits|hit points|equipment"
    r"|languages?|age|size|speed|alignment|creature type|skills?|feat|expertise|darkvision"
    r"|.*spellcasting.*|pact magic|.* subclass|.* spells|fighting style(?: feat)?|cantrips?"
    r"|unarmored (?:defense|movement)|remarkable athlete|weapon mastery|damage resistance"
    r"|increase .*scores.*|intelligence|wisdom|charisma|attack|dash|disengage|dodge|help|hide"
    r"|influence|magic|ready|search|study|utilize|ready (?:action|spell)|check cover|underwater"
    r"|stabilize|grapple|shove|squeeze|fall|jump|suffocation|knock out|mount|activate .*)"
)
"""Features that say nothing which the sheet's figures and the common rules do not."""
_BESIDE_A_CLASS = re.compile(
    r"(?i)[(\[][^0-9()\[\]]{0,60}[)\]]|(?<=[0-9])(?:st|nd|rd|th)\b|\b(?:level|lvl?)\b\.?"
)
_COUNT_OF_COINS = re.compile(r"[0-9]{1,3}(?:[,'’ ][0-9]{3}){1,2}|[0-9]{1,9}")
_ATTACK = re.compile(r"(.{1,60}?):? ((?:[+-][0-9]|DC ?[0-9]).*)")
_LONGEST_GIST = 300
_LONGEST_LIST = 3_000


class Levels(NamedTuple):
    name: str
    level: int
    hit_die: int = 0


@dataclass
class Hero(Block):
    is_hero: bool = True
    _things: Counter[str] = field(default_factory=Counter)
    _entries: set[str] = field(default_factory=set)

    def take_classes(self, classes: Sequence[Levels]) -> None:
        """The starting class comes first."""
        known = [each for each in classes if fold(each.name) in CLASSES]
        add_stat(self, "Class Levels", ", ".join(f"{it.name} {it.level}" for it in known))
        if others := [each for each in classes if each not in known]:
            self.note("Class", ", ".join(f"{each.name} {each.level}" for each in others))
            names = listed([shortened(each.name) for each in others])
            self.warn(f"{names} is no class of the SRD, so its features are shown and not played.")
            dice = [(it.level, it.hit_die or _hit_die(it.name)) for it in classes]
            if all(sides for _, sides in dice):
                add_stat(self, "Hit Dice", "+".join(f"{count}d{sides}" for count, sides in dice))

    def take_written_classes(self, said: str, level: str = "", hit_dice: str = "") -> None:
        """As players write them: `Rogue 3 / Warlock 2`, `Level 6 Druid`, or with the `level`
        apart."""
        classes: list[Levels] = []
        dice = [int(each) for each in re.findall("[dD]([0-9]{1,2})", hit_dice)]
        parts = re.split("[/,;&]", _BESIDE_A_CLASS.sub("", said))
        for part in parts:
            name = " ".join(re.findall(r"[^\W\d]+", part)).lower()
            name = next((each for each in CLASSES if each in name.split()), name)
            count = re.search(r"\b[0-9]{1,2}\b", part) or re.fullmatch(
                "[0-9]{1,2}", level * (not parts[1:])
            )
            if name and count:
                sides = 0 if name in CLASSES else sum(dice[len(classes) :][:1])
                classes.append(Levels(name.title(), int(count[0]), sides))
            elif name in CLASSES:
                self.ask("Class Levels", f"“{shortened(said)}” gives no level.", name.title())
            else:
                self.note("Class", part.strip())
        self.take_classes(classes)

    def take_feature(self, name: str, text: str = "", uses: str = "") -> None:
        """One of the SRD's is played by its name. `uses` is such as `2/Long Rest`."""
        if _IN_THE_FIGURES.fullmatch(name) or not self._is_new(f"feature {name}"):
            return
        if not self.take_known_feature(name) and name:
            gist = _gist(text) or "See the character’s own sheet."
            add_entry(self, "trait", spaced(name, uses and f"({uses})"), gist)

    def take_known_feature(self, name: str) -> bool:
        """Also of `Fighting Style: Archery`, or `Cleave (Halberd)`."""
        last = name.rpartition(": ")[2]
        ways = name, last, name.partition(" (")[0], last.partition(" (")[0]
        known = next(filter(None, (srd_name(each, "features") for each in ways)), "")
        if known and not _IN_THE_FIGURES.fullmatch(known):
            add_stat(self, "Class Features", known)
        return bool(known)

    def take_advantage(self, roll: str, source: str, *, is_against: bool = False) -> None:
        """On Initiative, or on a Skill."""
        said = f"{'Disadvantage' if is_against else 'Advantage'} on {roll}"
        effect = f"effect lent {roll.lower()} {'dis' if is_against else 'adv'}"
        name, text = f"{thing_name(source)} on {roll}", f"{said}. {PLAYS} always: {effect}"
        if said == ADVANTAGE_ON_INITIATIVE:
            name, text = said, f"From {source}."
        if self._is_new(f"feature {said}"):
            add_entry(self, "trait", name[:1].upper() + name[1:], text)

    def take_attack_in_words(self, said: str) -> bool:
        """Such as `Axe +5 1d8+3 slashing`, if that is all that it says."""
        if not ((found := _ATTACK.fullmatch(said)) and is_figures(found[2])):
            return False
        spell = spell_named(srd_name(found[1], "spells"), EDITIONS[0])
        how = spell and re.search("attack (melee|ranged)", spell.in_one_line)
        is_unsaid = how and not re.search("melee|ranged|spell", found[2])
        self.take_weapon(found[1], f"{how[1]} spell {found[2]}" if how and is_unsaid else found[2])
        return True

    def take_spells(self, names: Iterable[str]) -> None:
        for name in names:
            bare = re.sub(r" ?\[\w\]|[,;]| \(?[0-9]*d[0-9].*", "", name).strip()
            known = srd_name(bare, "spells") or srd_name(re.sub(r" ?[(*].*", "", bare), "spells")
            add_stat(self, "Spells Known", known or bare)

    def take_weapon(
        self, name: str, figures: str, section: Section = "action", *, is_magic: bool = False
    ) -> None:
        name = thing_name(name)
        if is_magic and not re.search(SIGN_OF_MAGIC, name.lower()):
            name += " (magical)"
        if self._is_new(f"weapon {name}"):
            add_entry(self, section, name, figures)

    def take_thing(self, name: str, count: int = 1) -> None:
        if (name := thing_name(name)) not in ("", "Unarmed Strike") and count > 0:
            self._things[pile_key(name)] += count
            add_stat(self, "Gear", f'{self._things[pile_key(name)]} "{name}"')

    def take_written_gear(self, line: str) -> None:
        """A line of a player's own list. What is no plain thing goes in the notes, and so does the
        whole of a line that is mostly prose."""
        kit, unread = Kit(), []
        entries = entries_in(scan(line)) if len(line) <= _LONGEST_LIST else []
        for entry in entries:
            try:
                kit.read("Gear", scan(entry), adding=True)
            except Refusal:
                unread.append(entry)
        if len(kit.gear) <= len(unread):
            self.note("Carries", line)
            return
        for thing in kit.gear.values():
            self.take_thing(thing.name, thing.count)
        self.note("Carries", ", ".join(unread))

    def take_written_coins(self, coin: str, said: str) -> None:
        """What stands in the box or column of one coin."""
        if _COUNT_OF_COINS.fullmatch(count := said.lower().removesuffix(f"{coin[0]}p").strip()):
            self.take_thing(coin, int(re.sub("[^0-9]", "", count)))
        elif said.strip("-–—"):
            self.note("Carries", f"{said} {coin}")
            self.warn(f"“{shortened(said)}” is no whole count of {coin}, and is kept in the notes.")

    def take_coins(self, counts: Mapping[str, int]) -> None:
        for coin, name in COINS.items():
            self.take_thing(name, counts.get(coin, 0))

    def note(self, label: str, text: str) -> None:
        if text:
            self.notes.append(f"{label}: {text}")

    def _is_new(self, key: str) -> bool:
        is_new = fold(key) not in self._entries
        self._entries.add(fold(key))
        return is_new


def srd_name(name: str, kind: Literal["spells", "features"]) -> str:
    """Empty if neither edition has it. Spaces, marks and a wizard's name before it do not count."""
    names = _names(kind)
    ownerless = re.sub(r"^[A-Z]\w+['’]s ", "", name) if kind == "spells" else name
    return names.get(_letters(name)) or names.get(_letters(ownerless), "")


@cache
def _names(kind: Literal["spells", "features"]) -> dict[str, str]:
    return {_letters(name): name for each in EDITIONS for name in book(each, kind).names}


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def thing_name(name: str) -> str:
    """`Crossbow, light` is a Light Crossbow. In a list of gear a colon would begin a secret."""
    name = re.sub(
        r"(?i)^(crossbow), (light|heavy|hand)\b", lambda it: f"{it[2]} {it[1]}".title(), name
    )
    name = re.sub(r',? (?=\+[0-9])|["“”*]', lambda it: " " * it[0].endswith(" "), name)
    return name.replace(":", ",")[:LONGEST_NAME].strip(" .,")


def _hit_die(name: str) -> int:
    return CLASSES[fold(name)].hit_die if fold(name) in CLASSES else 0


def _gist(text: str) -> str:
    kept = ""
    for sentence in sentences(text):
        if kept and len(kept) + len(sentence) > _LONGEST_GIST:
            return f"{kept} …"
        kept = spaced(kept, sentence)
    return kept
