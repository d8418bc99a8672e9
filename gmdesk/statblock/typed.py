"""Stats typed on one line, to make up a character or change one: `might d8 speed +1 drop axe`."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from gmdesk.base.errors import Refusal
from gmdesk.base.names import suggestion
from gmdesk.base.text import fold, listed, shortened
from gmdesk.statblock.draft import Draft, S
from gmdesk.statblock.editor import Droppable, StatsEditor, droppables
from gmdesk.statblock.limits import ListEntry, put, whole_number
from gmdesk.statblock.spelling import text_of, tidy_name, titled
from gmdesk.statblock.stat_words import (
    is_stat_at,
    keyword_at,
    scan_typed,
    typed_name_end,
)
from gmdesk.statblock.tokens import Token, Tokens, at, is_link, is_signed, past_links, scan, spelled
from gmdesk.statblock.vocabulary import Vocabulary
from gmdesk.statblock.weapons import Details, weapon_details


def character_name(typed: str) -> str:
    if not (name := tidy_name(typed)):
        raise Refusal("A character needs a name.")
    return name


def new_name(tokens: Tokens) -> str:
    """Nobody types capitals in a hurry, so they are added unless quotes say otherwise."""
    name = text_of(tokens)
    return titled(name) if name.islower() and tokens[0].kind != "quoted" else name


class TypedStats(StatsEditor[S]):
    """For sheets of rated lists. A game's subclass rates Skills and Traits."""

    vocab: ClassVar[Vocabulary]
    weapon_example: ClassVar[str]

    def __init__(self, draft: Draft[S], stats: str) -> None:
        super().__init__(stats)
        self.draft = draft
        self.tokens = scan_typed(stats)
        self.index = 0

    @abstractmethod
    def skill_names(self) -> list[str]:
        """The Skills that may be rated with no keyword before them."""

    @abstractmethod
    def changed_stat(self, label: str, by: int) -> str:
        """A stat's value after a change such as `+2`, as it would be typed."""

    @abstractmethod
    def rate(self, name: str) -> None:
        """Takes the rating of a Skill or Trait that was found by its full name."""

    @abstractmethod
    def is_new_skill(self, name: Tokens) -> bool:
        """Whether an unknown name with no keyword before it is surely a Skill."""

    @abstractmethod
    def add(self, section: str, name: Tokens) -> None:
        """Takes a Skill or Trait for a list. The section is empty if no keyword was typed."""

    @abstractmethod
    def parse_weapon_detail(self, details: Details, tokens: Tokens, index: int) -> int: ...

    @abstractmethod
    def parse_spell(self, name: str, tokens: Tokens) -> ListEntry:
        """The spell that the tokens after its name describe. It refuses any that do not."""

    def sheet(self) -> S:
        if all(map(is_link, self.tokens)):
            raise Refusal(f"Say what to change, as in “{self.example}”.")
        return self.draft.sheet()

    def has_more(self) -> bool:
        while self.next.text in (",", ";", "."):
            self.index += 1
        return self.index < len(self.tokens) and not all(map(is_link, self.tokens))

    def read_stat(self) -> None:
        if keyword := keyword_at(self.tokens, self.index, self.vocab):
            self.index = past_links(self.tokens, self.index + 1)
        if keyword in ("Gear", "Uses"):
            self._set_kit(keyword)
            return
        name = self._take_name(keyword)
        if keyword == "drop":
            self.drop(text_of(name))
        elif keyword == "Weapons":
            self._set_weapon(new_name(name))
        elif keyword == "Spells":
            self._set_spell(new_name(name))
        elif keyword:
            self.add(keyword, name)
        else:
            self._change(name)

    def droppable(self) -> Iterator[Droppable]:
        draft = self.draft
        for entries in reversed(draft.lists):
            kind = "weapon" if entries is draft.weapons else ""
            for key, entry in entries.items():
                yield Droppable(draft.full_name(entry), kind, partial(entries.pop, key))
        yield from droppables("spell", draft.spells)
        yield from droppables("gear", draft.kit.gear)
        yield from droppables("uses", draft.kit.uses)

    @property
    def next(self) -> Token:
        return at(self.tokens, self.index)

    def short_names(self, names: list[str]) -> list[str]:
        entries = self.draft.entries()
        return [entries[name].name if name in entries else name for name in names]

    def take_change(self) -> int | None:
        """Takes a signed number, which is a change unless it follows `=`."""
        tokens, start = self.tokens, self.index
        if not is_signed(tokens, start) or at(tokens, start - 1).text == "=":
            return None
        self.index += 2
        if not (by := whole_number(spelled(tokens[start : start + 2]), "A change", -999, 999)):
            raise Refusal("A change of 0 does nothing.")
        return by

    def take_value(self, name: str, stat: str = "") -> Tokens:
        start = self.index
        if not (self.next.is_value or is_signed(self.tokens, start)):
            raise self.refusal(f"“{shortened(name)}” needs a value after it.")
        self.index = self.draft.stat_end(stat, self.tokens, start)
        return self.tokens[start : self.index]

    def _take_name(self, keyword: str) -> Tokens:
        tokens, start, vocab = self.tokens, self.index, self.vocab
        end = typed_name_end(tokens, start, vocab)
        # What is dropped has no value and a Trait needs none, so a stat may follow the name.
        if keyword == "drop":
            end = next((i for i in range(start + 1, end) if vocab.stat_at(tokens, i)[0]), end)
        elif keyword in vocab.trait_lists:
            end = next((i for i in range(start + 1, end) if is_stat_at(tokens, i, vocab)), end)
        if keyword and at(tokens, end).kind == "number" and at(tokens, end + 1).kind == "die":
            end += 1  # The number in `weapon Colt 45 d6` is part of the name.
        if not text_of(tokens[start:end]):
            rest = shortened(spelled(tokens[start:]))
            where = f"before “{rest}”" if rest else "at the end"
            raise self.refusal(f"A name is missing {where}.")
        self.index = end + 1 if at(tokens, end).text in (":", "=") else end
        return tokens[start:end]

    def _change(self, tokens: Tokens) -> None:
        """Changes whatever a name with no keyword before it stands for."""
        typed, stats, entries = text_of(tokens), self.draft.stats, self.draft.entries()
        names = [*stats, *self.skill_names(), *entries]
        stat = self.draft.own_label(self.vocab.stats.get(spelled(tokens).lower(), ""))
        if stat and stat not in stats and not self.find(typed, list(entries)):
            raise Refusal(f"{stat} cannot be set under these rules. Try {listed(stats, 'or')}.")
        name = stat if stat in stats else self.find(typed, names)
        if name in stats:
            self.mention(name)
            by = self.take_change()
            value = self.take_value(name, name) if by is None else scan(self.changed_stat(name, by))
            self.draft.set_stat(name, value)
        elif entries.get(name) in self.draft.weapons.values():
            self._set_weapon(name)
        elif name:
            self.rate(name)
        elif self.is_new_skill(tokens):
            self.add("", tokens)
        else:
            hint = suggestion(typed, self.short_names(names))
            singular = [each.lower()[:-1] for each in self.vocab.main_lists]
            keywords = listed([*singular, "spell", "gear", "uses"], "or")
            raise Refusal(
                f"There is no stat “{shortened(typed)}”.{hint} "
                f"To add something new, put {keywords} before it."
            )

    def _set_weapon(self, name: str) -> None:
        held = self.draft.weapons.get(fold(name))
        name, start, example = held.name if held else name, self.index, self.weapon_example
        self.mention(f"The weapon {name}")
        details, self.index, unread = weapon_details(self.tokens, start, self.parse_weapon_detail)
        if unread:
            detail = shortened(spelled(unread[0]))
            raise Refusal(f"“{detail}” is not understood. A weapon goes like this: {example}.")
        if self.index == start or not (held or "damage" in details):
            raise Refusal(f"{shortened(name)} needs its damage, like this: {example}.")
        self.draft.set_weapon(name, details)

    def _set_spell(self, name: str) -> None:
        held, start = self.draft.spells.get(fold(name)), self.index
        name = held.name if held else name
        self.mention(f"The spell {name}")
        while self.next.kind in ("die", "group"):
            self.index += 1
        put(self.draft.spells, fold(name), self.parse_spell(name, self.tokens[start : self.index]))

    def _set_kit(self, section: str) -> None:
        """The list runs up to a semicolon, a keyword or a stat."""
        tokens, start, vocab = self.tokens, self.index, self.vocab
        ends = (
            index
            for index in range(start + 1, len(tokens))
            if tokens[index].text == ";"
            or keyword_at(tokens, index, vocab)
            or vocab.stat_at(tokens, index)[0]
        )
        self.index = next(ends, len(tokens))
        names = self.draft.kit.read(section, tokens[start : self.index], adding=False)
        if not names:
            raise Refusal(f"Name something after “{section.lower()}”. To remove one: drop NAME")
        for name in names:
            self.mention(f"{section} {name}")
