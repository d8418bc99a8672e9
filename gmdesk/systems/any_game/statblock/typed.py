"""Stats in words, such as `hp 10 roll Sword d8+2, Spot d100 under 45`, typed or on a sheet."""

import re
from collections.abc import Iterator
from typing import Any

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, nearest, pick
from gmdesk.base.text import Phrase, fold, shortened
from gmdesk.base.values import replace
from gmdesk.engine.rolls.parse import dice_terms, looks_like_dice, number_in, within_limits
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.kit import kit_of, with_kit
from gmdesk.statblock.editor import Droppable, StatsEditor, droppables
from gmdesk.statblock.limits import put, whole_number
from gmdesk.statblock.spelling import tidy_text, titled
from gmdesk.statblock.tokens import scan
from gmdesk.statblock.vocabulary import spellings
from gmdesk.systems.any_game.sheet import HIT_POINTS, INITIATIVE, AnySheet, NamedRoll

EXAMPLE = "hp 10 init d20+2 roll Sword d8+2"
ROLLS = "Rolls"
LABELS = spellings(
    {
        HIT_POINTS: "hp, health, hitpoints, hit_points",
        INITIATIVE: "init",
        ROLLS: "roll",
        "Gear": "equipment, inventory",
        "Uses": "counter, counters",
        "Notes": "note",
        "Drop": "",
    }
)
_WORD = re.compile(
    r'"[^"]*"|[,;:|]|(?:\{[^{}]{0,200}\}|\([^()]{0,200}\)|\[[^\[\]]{0,200}\]|[^\s,;:|"])+|"'
)
_BETWEEN = (",", ";", "|")
_OPERATORS = tuple("+-−–*/×÷")
_AIMS = ("vs", "vs.", "under")
_PERCENTAGE = re.compile(r"\(?([0-9]{1,3})%\)?")
_MAX_NAME_WORDS = 5
_BLANK: dict[str, dict[str, Any]] = {
    HIT_POINTS: {"hit_points": 0},
    INITIATIVE: {"initiative": ""},
    "Notes": {"notes": ""},
}
"""What `drop` leaves of each."""
_KINDS = {ROLLS: "roll", "Gear": "gear", "Uses": "uses"}


def words_of(text: str) -> list[str]:
    """Brackets hold their words together, and `hp=10` is `hp: 10`."""
    return _WORD.findall(re.sub(r"(?<=[^\W\d_]{2}) ?= ?", ": ", text))


def label_at(words: list[str]) -> tuple[str, int]:
    """The label that the words open with, if any, and how many of them it takes."""
    for count in (2, 1):
        if len(words) >= count and (label := LABELS.get(fold(" ".join(words[:count])))):
            return label, count
    return "", 0


def is_rating(word: str) -> bool:
    return looks_like_dice(word) and not re.match(r"[(\[/]\s*(?!d[0-9%])[^\W\d]|/$", word)


class AnyStats(StatsEditor[AnySheet]):
    example = EXAMPLE

    def __init__(self, sheet: AnySheet, text: str, *, written: bool = False) -> None:
        """`written` stats are a stat block's, where a name is whole and nothing is a change."""
        super().__init__(text)
        self._sheet, self._words, self._written = sheet, words_of(text), written
        self._rolls = {fold(roll.name): roll for roll in sheet.rolls}
        self._kit = kit_of(sheet)
        self._listing_rolls = False

    def sheet(self) -> AnySheet:
        return with_kit(replace(self._sheet, rolls=tuple(self._rolls.values())), self._kit)

    def has_more(self) -> bool:
        while self._take(*_BETWEEN):
            pass
        return bool(self._words)

    def read_stat(self) -> None:
        label, count = label_at(self._words)
        del self._words[:count]
        self._take(":")
        self._listing_rolls = label == ROLLS or (self._listing_rolls and not label)
        if label == HIT_POINTS:
            self._read_hit_points()
        elif label == INITIATIVE:
            self._read_initiative()
        elif label in ("Gear", "Uses"):
            self._read_kit(label)
        elif label == "Notes":
            self._read_notes()
        elif label == "Drop":
            self._read_drop()
        else:
            self._read_roll(announced=self._listing_rolls)

    def droppable(self) -> Iterator[Droppable]:
        yield from droppables("roll", self._rolls)
        yield from droppables("gear", self._kit.gear)
        yield from droppables("uses", self._kit.uses)

    @property
    def _next(self) -> str:
        return self._words[0] if self._words else ""

    def _take(self, *words: str) -> str:
        return fold(self._words.pop(0)) if fold(self._next) in words else ""

    def _take_value(self, what: str) -> str:
        """A number or dice, with whatever is added to them."""
        if not is_rating(self._next):
            raise self.refusal(f"Give {what}.")
        text = self._words.pop(0)
        while self._words and (text.endswith(_OPERATORS) or self._next.startswith(_OPERATORS)):
            text += self._words.pop(0)
        return text

    def _take_until_label(self, *stops: str) -> list[str]:
        taken = self._words[:1]
        del self._words[:1]
        while self._words and self._next not in stops and not self._at_label():
            taken.append(self._words.pop(0))
        return taken

    def _at_label(self) -> bool:
        """Within a list, `health potion` and `sealed note` are things."""
        label, count = label_at(self._words)
        after = self._words[count : count + 1]
        if not label or not after or after[0] in _BETWEEN:
            return False
        if after == [":"] or label not in (HIT_POINTS, INITIATIVE):
            return after == [":"] or not self._written
        return is_rating(after[0])

    def _read_hit_points(self) -> None:
        text = self._take_value("a number of Hit Points")
        if text.startswith(_OPERATORS):
            if not self._sheet.hit_points:
                raise Refusal("The sheet has no Hit Points to change. Give them with no sign.")
            text = str(self._sheet.hit_points + whole_number(text, "The change", -9999))
        self._sheet = replace(self._sheet, hit_points=whole_number(text, HIT_POINTS, least=1))
        self.mention(HIT_POINTS)

    def _read_initiative(self) -> None:
        text = self._take_value("dice or a number for Initiative")
        if text.startswith(_OPERATORS):
            if not self._sheet.initiative:
                raise Refusal(f"Say what the {text} is added to: init d20{text}")
            text = self._sheet.initiative + text
        self._sheet = replace(self._sheet, initiative=_notation(text))
        self.mention(INITIATIVE)

    def _read_kit(self, label: str) -> None:
        if not self._words:
            raise Refusal(f"Give the {label.lower()}: gear rope, 3 torches uses Luck 3")
        text = re.sub(r"(?<=[0-9]) , (?=[0-9]{3}\b)", ",", " ".join(self._take_until_label()))
        names = self._kit.read(label, scan(text.replace(" :", ":")), adding=self._written)
        self._parts += (f"{label.lower()} {name}" for name in names)

    def _read_notes(self) -> None:
        text, self._words = re.sub(r" ([,;:])", r"\1", " ".join(self._words)), []
        if not text:
            raise Refusal("Give the note’s text. To remove the notes: drop notes")
        notes = "\n".join(filter(None, (self._sheet.notes, tidy_text(text))))
        self._sheet = replace(self._sheet, notes=notes)
        self.mention("Notes")

    def _read_drop(self) -> None:
        if self._written or not self._words:
            raise Refusal("Say what to drop: a roll, a thing, a counter, hp, init or notes.")
        label, count = label_at(self._words)
        del self._words[:count]
        if label in _BLANK:
            self._sheet = replace(self._sheet, **_BLANK[label])
            self.mention(label)
        else:
            name = " ".join(self._take_until_label(*_BETWEEN)).strip('"')
            self.drop(f"{_KINDS.get(label, '')} {name}".strip())

    def _read_roll(self, *, announced: bool) -> None:
        typed = self._take_name()
        known = self._known(typed, announced=announced)
        name = known.name if known else titled(typed) if typed.islower() else typed
        if known and fold(self._next) in _AIMS:
            roll = known
        elif percentage := _PERCENTAGE.fullmatch(self._next):
            del self._words[0]
            roll = NamedRoll(name, "d100", int(percentage[1]), under=True)
        else:
            roll = NamedRoll(name, self._take_dice(typed, known))
        if aim := self._take(*_AIMS):
            target = number_in(self._words.pop(0)) if self._words else None
            if target is None:
                raise Refusal(f"Give the number that {name} is rolled against: {aim} 45")
            roll = replace(roll, target=target, under=aim == "under")
        if self._written and known:
            raise Refusal(f"{name} is given twice.")
        put(self._rolls, fold(name), roll)
        self.mention(f"roll {name}")

    def _known(self, typed: str, *, announced: bool) -> NamedRoll | None:
        """After `roll` a name is whole, so that Sword can be added beside Sword Dance."""
        if announced or self._written:
            return self._rolls.get(fold(typed))
        rolls = {roll.name: roll for roll in self._rolls.values()}
        if not matching(typed, rolls):
            close = nearest(typed, [*rolls, *LABELS])
            advice = f"Did you mean {close}? " if close else ""
            raise Refusal(
                f"“{shortened(typed)}” is no stat. {advice}A new roll goes after the word roll,"
                f" and a count after uses: {EXAMPLE} uses Luck 3"
            )
        return pick(typed, rolls, "roll")

    def _take_name(self) -> str:
        words: list[str] = []
        while self._words and not (is_rating(self._next) or self._next in (*_BETWEEN, ":")):
            if words and fold(self._next) in _AIMS:
                break
            words.append(self._words.pop(0))
        self._take(":", "|")
        text = " ".join(words).rstrip(" -–—")
        if not any(map(str.isalnum, text)):
            raise Refusal("A roll needs a name, and then its dice: roll Sword d8+2")
        if len(words) > _MAX_NAME_WORDS:
            raise Refusal(f"“{shortened(text)}” is too long for the name of a roll.")
        return tidy_text(text.replace('"', ""))

    def _take_dice(self, name: str, known: NamedRoll | None) -> str:
        if not is_rating(self._next):
            raise Refusal(f"Give the dice for {shortened(name)}: roll Sword d8+2")
        text = self._take_value("dice")
        if text.startswith(_OPERATORS) or "d" not in text.lower():
            shown = f"{known.name} {known.rating}" if known else "Sword d8+2, Spot d100 under 45"
            raise Refusal(
                f"“{shortened(name)} {text}” has no dice. Give them whole: roll {shown}."
                " A count goes after uses."
            )
        return _notation(text)


def _notation(text: str) -> str:
    """In one spelling. A label is refused, since it could not be told from the roll's name."""
    if "[" in text:
        raise Refusal(f"“{shortened(text)}” has a label. On a sheet, give only the dice.")
    try:
        return within_limits(Pool(dice_terms(Phrase(text)))).notation
    except Refusal as refusal:
        raise Refusal(f"“{shortened(text)}” cannot be rolled. {refusal}") from refusal
