"""Stats typed on one line, to make up a character or change one: `agi d8 melee d4 armor 2W`."""

import difflib

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean_line, fold, listed, shortened
from gmdesk.base.values import replace
from gmdesk.sheets.draft import STATS_OF, Draft, ordinary, stat_end, stat_under
from gmdesk.sheets.labels import STATS, past_links
from gmdesk.sheets.meanings import Meanings, new_name
from gmdesk.sheets.ratings import dice_rating, is_signed, ladder_rating, value_end, whole
from gmdesk.sheets.sheet import ATTRIBUTES, RulesName, Sheet, Trait, Weapon
from gmdesk.sheets.signs import changed_rating, changed_stat
from gmdesk.sheets.spelling import text_of, tidy_name
from gmdesk.sheets.stat_words import LONGEST_STATS, is_stat_at, keyword_at, name_end
from gmdesk.sheets.tokens import Tokens, at, is_link, pieces, scan, spelled
from gmdesk.sheets.weapons import with_details

_EXAMPLES: dict[RulesName, str] = {
    "cortex": "agi d8 melee d4 armor 2",
    "target-number": "health 8 evade 14 tracking 2 +1",
}
_NO_SKILLS = frozenset(
    {"spell", "spells", "gear", "item", "gold", "money", "xp", "level", "name", "note", "notes"}
    | {"damage", "wound", "wounds", "stun", "to-hit", "hit", "again", "speed"}
)
"""Words that a GM may well type with a number, and never mean as a Skill."""


def improvise(name: str, rules: RulesName, stats: str, die: str = "") -> Sheet:
    """An ordinary character, but for the stats given. `die` rates all their Attributes."""
    if not (name := tidy_name(name)):
        raise Refusal("A character needs a name.")
    sheet = ordinary(name, rules)
    if rules == "target-number":
        sheet = replace(sheet, checks={"Resistance": "1d6", "Knockout": "2d6"})
    if die and not sheet.attributes:
        raise Refusal(f"Say what the {die} is for. Stats go like this: {_EXAMPLES[rules]}.")
    if die:
        sheet = replace(sheet, attributes=dict.fromkeys(ATTRIBUTES, ladder_rating(die)))
    return amend(sheet, stats) if stats.strip() else sheet


def amend(sheet: Sheet, stats: str) -> Sheet:
    return amendment(sheet, stats)[0]


def amendment(sheet: Sheet, stats: str) -> tuple[Sheet, tuple[str, ...]]:
    """The changed sheet, and the full names of the parts that the stats speak of."""
    if len(stats) > LONGEST_STATS:
        raise Refusal(f"The stats are longer than the limit of {LONGEST_STATS:,} characters.")
    tokens = scan(clean_line(stats))
    if all(map(is_link, tokens)):
        raise Refusal(f"Say what to change, as in “{_EXAMPLES[sheet.rules]}”.")
    typed = _Amendment(sheet, tokens)
    return typed.sheet(), tuple(typed.parts)


class _Amendment:
    def __init__(self, sheet: Sheet, tokens: Tokens) -> None:
        self._draft = Draft(sheet)
        self._rules = sheet.rules
        self._tokens = tokens
        self._index = 0
        self.parts: list[str] = []

    def _speak_of(self, part: str) -> None:
        if part in self.parts:
            raise Refusal(f"{part} is given twice. Keep one.")
        self.parts.append(part)

    def _take_change(self) -> int | None:
        """A value that is only a signed number. After `=` it is no change, but the value itself."""
        tokens, start = self._tokens, self._index
        if not is_signed(tokens, start) or at(tokens, start - 1).text == "=":
            return None
        self._index += 2
        if not (by := whole(spelled(tokens[start : start + 2]), "A change", -999, 999)):
            raise Refusal("A change of 0 does nothing.")
        return by

    def sheet(self) -> Sheet:
        tokens = self._tokens
        while self._index < len(tokens):
            if tokens[self._index].text in (",", ";", "."):
                self._index += 1
                continue
            if keyword := keyword_at(tokens, self._index):
                self._index = past_links(tokens, self._index + 1)
            name = self._name(keyword)
            if keyword == "drop":
                self._drop(text_of(name))
            elif keyword == "Weapons":
                self._weapon(Weapon(new_name(name), ""))
            elif keyword == "Skills":
                self._skill(name, introduced=True)
            elif keyword:
                self._trait(keyword, new_name(name))
            else:
                self._change(name)
        return self._draft.sheet()

    def _name(self, keyword: str) -> Tokens:
        tokens, start = self._tokens, self._index
        end = name_end(tokens, start)
        if keyword in ("drop", "Assets", "Complications"):
            # These need no value, so a stat may come straight after the name.
            end = next((i for i in range(start + 1, end) if is_stat_at(tokens, i, keyword)), end)
        if keyword and at(tokens, end).kind == "number" and at(tokens, end + 1).kind == "die":
            end += 1  # As in `weapon Colt 45 d6`.
        if not text_of(tokens[start:end]):
            rest = shortened(spelled(tokens[start:]))
            where = f"before “{rest}”" if rest else "at the end"
            raise Refusal(
                f"A name is missing {where}. Stats go like this: {_EXAMPLES[self._rules]}."
            )
        self._index = end + (at(tokens, end).text in (":", "="))
        return tokens[start:end]

    def _value(self, name: str, label: str = "") -> Tokens:
        tokens, start = self._tokens, self._index
        if not (at(tokens, start).is_value or is_signed(tokens, start)):
            example = _EXAMPLES[self._rules]
            raise Refusal(
                f"“{shortened(name)}” needs a value after it. Stats go like this: {example}."
            )
        self._index = (
            stat_end(label, tokens, start)
            if label or tokens[start].kind == "mark"
            else value_end(tokens, start)
        )
        return tokens[start : self._index]

    def _change(self, tokens: Tokens) -> None:
        """A name with no keyword before it."""
        typed, stats, meanings = text_of(tokens), STATS_OF[self._rules], Meanings(self._draft)
        names = [*stats, *meanings.generals, *meanings.owned]
        stat = stat_under(self._rules, STATS.get(spelled(tokens).lower(), ""))
        if stat and stat not in stats and not meanings.among(typed, list(meanings.owned)):
            raise Refusal(f"{stat} cannot be set under these rules. Try {listed(stats, 'or')}.")
        name = stat if stat in stats else meanings.among(typed, names)
        thing = meanings.owned.get(name)
        if name in stats:
            self._speak_of(name)
            by = self._take_change()
            sheet = self._draft.sheet()
            value = self._value(name, name) if by is None else scan(changed_stat(sheet, name, by))
            self._draft.set_stat(name, value)
        elif isinstance(thing, Weapon):
            self._weapon(thing)
        elif isinstance(thing, Trait):
            following = at(self._tokens, self._index)
            if following.kind not in ("die", "group") and not is_signed(self._tokens, self._index):
                raise Refusal(f"{name} needs a die after it, such as d4.")
            self._trait("Assets" if fold(name) in self._draft.assets else "Complications", name)
        elif thing:
            self._rate(thing.name, thing.general)
        elif name:
            self._rate(name)
        elif self._is_new_skill(tokens):
            self._skill(tokens, introduced=False)
        else:
            raise Refusal(
                f"There is no stat “{shortened(typed)}”.{meanings.suggestion(typed, names)} "
                "To add something new, put skill, asset, complication or weapon before it."
            )

    def _is_new_skill(self, tokens: Tokens) -> bool:
        if self._rules == "cortex":
            return len(pieces(tokens, "/")) == 2
        # Target-number Skills have any name, but `helth 8` is a slip and `spell Bolt 2` no Skill.
        if (len(tokens) > 1 and tokens[0].kind != "quoted") or tokens[0].key in _NO_SKILLS:
            return False
        # Dice could be a weapon's, and `defense 14` is a score that these rules do not have.
        value = at(self._tokens, self._index)
        if value.kind == "die" or (value.kind == "number" and len(value.text) > 1):
            return False
        stats = map(fold, STATS_OF[self._rules])
        return not difflib.get_close_matches(fold(text_of(tokens)), list(stats), cutoff=0.8)

    def _skill(self, tokens: Tokens, introduced: bool) -> None:
        parts = self._rules == "cortex" and Meanings(self._draft).specialty(tokens, introduced)
        general, name = parts or ("", new_name(tokens))
        self._rate(name, general)

    def _rate(self, name: str, general: str = "") -> None:
        draft = self._draft
        if (by := self._take_change()) is None:
            rating = spelled(self._value(name))
        else:
            held = draft.skills.get(draft.key(name, general))
            if general and not held:
                raise Refusal(f"The sheet has no {name} to change. Give its die, with no sign.")
            rating = changed_rating(draft.sheet(), name, held.rating if held else "", by)
            rating = rating if self._rules == "cortex" else dice_rating(rating)
        skill = draft.set_skill(name, rating, general)
        self._speak_of(skill.full_name)
        group = at(self._tokens, self._index)
        if group.kind == "group" and self._rules == "cortex" and not general:
            self._index += 1
            for piece in pieces(group.inner, ",;"):
                if piece[-1].kind != "die" or len(piece) == 1:
                    raise Refusal(
                        f"Specialties go like this: {skill.name} d6 (Knives d8, Axes d10)."
                    )
                specialty = draft.set_skill(new_name(piece[:-1]), piece[-1].text, skill.name)
                self._speak_of(specialty.full_name)

    def _trait(self, side: str, name: str) -> None:
        if self._rules != "cortex":
            raise Refusal("Only Cortex characters have Assets and Complications.")
        traits = self._draft.assets if side == "Assets" else self._draft.complications
        trait = traits.get(fold(name), Trait(name))
        self._speak_of(f"{side.removesuffix('s')} {trait.name}")
        if trait.rating and (by := self._take_change()) is not None:
            trait = replace(
                trait, rating=changed_rating(self._draft.sheet(), name, trait.rating, by)
            )
        taken: list[str] = []
        while (token := at(self._tokens, self._index)).kind not in taken:
            if token.kind == "die":
                trait = replace(trait, rating=token.text)
            elif token.kind == "group":
                trait = replace(trait, note=text_of(token.inner))
            else:
                break
            taken.append(token.kind)
            self._index += 1
        self._draft.set_trait(traits, trait)

    def _weapon(self, named: Weapon) -> None:
        old = self._draft.weapons.get(fold(named.name), named)
        self._speak_of(f"The weapon {old.name}")
        start = self._index
        blank = replace(old, damage="", pool=())
        weapon, self._index, unread = with_details(
            blank, self._rules, self._tokens, start, Meanings(self._draft).pool_term
        )
        example = "Knife d4 W (str+melee)" if self._rules == "cortex" else "Knife 1d4 (to-hit +1)"
        if unread:
            detail = shortened(spelled(unread[0]))
            raise Refusal(f"“{detail}” is not understood. A weapon goes like this: {example}.")
        if self._index == start or not (weapon.damage or old.damage):
            raise Refusal(f"{shortened(old.name)} needs its damage, like this: {example}.")
        self._draft.set_weapon(
            replace(weapon, damage=weapon.damage or old.damage, pool=weapon.pool or old.pool)
        )

    def _drop(self, typed: str) -> None:
        draft, meanings = self._draft, Meanings(self._draft)
        owned = meanings.owned
        if not (name := meanings.among(typed, list(owned))):
            hint = meanings.suggestion(typed, list(owned))
            raise Refusal(f"The sheet has no Skill, Trait or weapon “{shortened(typed)}”.{hint}")
        self.parts.append(f"no {name}")
        for entries in (draft.skills, draft.assets, draft.complications, draft.weapons):
            for key in [key for key, thing in entries.items() if thing is owned[name]]:
                del entries[key]
