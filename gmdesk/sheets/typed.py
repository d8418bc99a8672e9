"""Stats typed on one line, to make up a character or change one: `agi d8 melee d4 armor 2W`."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import ambiguous, matching, pick, suggestion
from gmdesk.base.text import clean_line, fold, shortened
from gmdesk.base.values import replace
from gmdesk.sheets.draft import STATS_OF, Draft, ordinary, stat_end, stat_under
from gmdesk.sheets.labels import SECTIONS, STATS, past_links
from gmdesk.sheets.ratings import is_signed, value_end
from gmdesk.sheets.sheet import ATTRIBUTES, RulesName, Sheet, Skill, Trait, Weapon
from gmdesk.sheets.skills import GENERAL_SKILLS
from gmdesk.sheets.spelling import is_general, skill_key, text_of, tidy_name, titled
from gmdesk.sheets.tokens import Tokens, at, is_link, pieces, scan, spelled
from gmdesk.sheets.weapons import with_details

LONGEST_STATS = 1000
_EXAMPLES: dict[RulesName, str] = {
    "cortex": "agi d8 melee d4 armor 2",
    "target-number": "health 8 evade 14 tracking 2 +1",
}
_INTRODUCERS = ("Skills", "Assets", "Complications", "Weapons")


def improvise(name: str, rules: RulesName, stats: str) -> Sheet:
    """An ordinary character, but for the stats given."""
    if not (name := tidy_name(name)):
        raise Refusal("A character needs a name.")
    sheet = ordinary(name, rules)
    if rules == "target-number":
        sheet = replace(sheet, checks={"Resistance": "1d6", "Knockout": "2d6"})
    return amend(sheet, stats) if stats.strip() else sheet


def amend(sheet: Sheet, stats: str) -> Sheet:
    if len(stats) > LONGEST_STATS:
        raise Refusal(f"The stats are longer than the limit of {LONGEST_STATS:,} characters.")
    tokens = scan(clean_line(stats))
    if all(map(is_link, tokens)):
        raise Refusal(f"Say what to change, as in “{_EXAMPLES[sheet.rules]}”.")
    return _Amendment(sheet, tokens).sheet()


def starts_stats(words: str, rules: RulesName) -> bool:
    """Whether the text begins with a stat, so that a name before it has ended."""
    tokens = scan(clean_line(words[:LONGEST_STATS]))
    if _keyword(tokens, 0):
        return at(tokens, 1).kind in ("word", "quoted") or at(tokens, 1).text == ":"
    end = _name_end(tokens, 0)
    value = at(tokens, past_links(tokens, end))
    if not end or not (value.is_value or is_signed(tokens, end)):
        return False
    name = text_of(pieces(tokens[:end], "/")[0]) if tokens[0].text != "/" else ""
    if fold(name) in STATS:
        return True
    if rules == "target-number":
        # Any word may be a Skill, but `Guard 2` is a name: only a modifier or dice tell them apart.
        return end == 1 and (value.kind == "die" or is_signed(tokens, end + 1))
    # One word before a die is a stat even if mistyped, so that it is refused and not made a name.
    known = is_general(name) or bool(matching(name, GENERAL_SKILLS))
    return value.kind == "die" and (known or end == 1)


def _keyword(tokens: Tokens, index: int) -> str:
    """`Skills`, `Assets`, `Complications`, `Weapons` or `drop`, where one introduces a name."""
    key = at(tokens, index).key
    section = SECTIONS.get(key, "")
    if at(tokens, index + 1).is_value or key.startswith("attack"):
        return ""
    return "drop" if key == "drop" else section if section in _INTRODUCERS else ""


def _name_end(tokens: Tokens, index: int) -> int:
    """A name runs up to a value, a bracket, a comma or the next keyword."""
    for end in range(index, len(tokens)):
        token = tokens[end]
        if (
            token.is_value
            or token.kind == "group"
            or token.text in ",;:="
            or is_signed(tokens, end)
        ):
            return end
        if (
            end > index
            and _keyword(tokens, end)
            and not is_general(spelled(tokens[end - 1 : end + 1]))
        ):
            return end
    return len(tokens)


def _new_name(tokens: Tokens) -> str:
    name = text_of(tokens)
    return titled(name) if name.islower() and tokens[0].kind != "quoted" else name


class _Amendment:
    def __init__(self, sheet: Sheet, tokens: Tokens) -> None:
        self._draft = Draft(sheet)
        self._rules = sheet.rules
        self._tokens = tokens
        self._index = 0

    def sheet(self) -> Sheet:
        tokens = self._tokens
        while self._index < len(tokens):
            if tokens[self._index].text in (",", ";", "."):
                self._index += 1
                continue
            if keyword := _keyword(tokens, self._index):
                self._index = past_links(tokens, self._index + 1)
            name = self._name(numbered=keyword in ("Weapons", "Assets", "Complications"))
            if keyword == "drop":
                self._drop(text_of(name))
            elif keyword == "Weapons":
                self._weapon(Weapon(_new_name(name), ""))
            elif keyword == "Skills":
                self._skill(name, introduced=True)
            elif keyword:
                self._trait(keyword, _new_name(name))
            else:
                self._change(name)
        return self._draft.sheet()

    def _name(self, numbered: bool) -> Tokens:
        tokens, start = self._tokens, self._index
        end = _name_end(tokens, start)
        if numbered and at(tokens, end).kind == "number" and at(tokens, end + 1).kind == "die":
            end += 1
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

    def _owned(self) -> dict[str, Skill | Trait | Weapon]:
        draft = self._draft
        return {
            **{weapon.name: weapon for weapon in draft.weapons.values()},
            **{
                trait.name: trait
                for trait in (*draft.complications.values(), *draft.assets.values())
            },
            **{skill.full_name: skill for skill in draft.skills.values()},
        }

    def _generals(self) -> list[str]:
        """The known General Skills and the sheet's own, as the sheet spells them."""
        own = [skill.general or skill.name for skill in self._draft.skills.values()]
        known = GENERAL_SKILLS if self._rules == "cortex" else ()
        return list({skill_key(name): name for name in (*known, *own)}.values())

    def _meant(self, typed: str, names: list[str]) -> str:
        """The one name meant, or none. `melee` is the General Skill, not a Specialty under it."""
        owned = self._owned()
        short = {name: owned[name].name if name in owned else name for name in names}
        found = [
            name for name in names if skill_key(typed) in (skill_key(name), skill_key(short[name]))
        ]
        found = [name for name in found if short[name] == name] or found
        if not found:
            starts = matching(typed, set(short.values()))
            found = [name for name in names if short[name] in starts]
        if not found and "/" in typed:
            general, _, specialty = typed.partition("/")
            found = [
                name
                for name in names
                if matching(general, [name])
                and matching(specialty, [short[name]])
                and short[name] != name
            ]
        if len(found) > 1:
            raise ambiguous(typed, found)
        return found[0] if found else ""

    def _change(self, tokens: Tokens) -> None:
        """A name with no keyword before it."""
        typed, stats, owned = text_of(tokens), STATS_OF[self._rules], self._owned()
        name = (
            stat_under(self._rules, STATS.get(fold(typed), ""))
            if tokens[0].kind != "quoted"
            else ""
        )
        if name and name not in stats:
            if not self._meant(typed, list(owned)):
                raise Refusal(f"{name} cannot be set under these rules. Try {', '.join(stats)}.")
            name = ""
        names = list(dict.fromkeys([*stats, *self._generals(), *owned]))
        name = name or self._meant(typed, names)
        thing = owned.get(name)
        if name in stats:
            self._draft.set_stat(name, self._value(name, name))
        elif isinstance(thing, Weapon):
            self._weapon(thing)
        elif isinstance(thing, Trait):
            side = "Assets" if fold(name) in self._draft.assets else "Complications"
            if at(self._tokens, self._index).kind not in ("die", "group"):
                raise Refusal(f"{name} needs a die after it, such as d4.")
            self._trait(side, name)
        elif thing:
            self._rate(thing.name, thing.general)
        elif name:
            self._rate(name)
        elif self._rules == "cortex" and len(pieces(tokens, "/")) != 2:
            raise Refusal(
                f"There is no stat “{shortened(typed)}”.{suggestion(typed, names)} To add "
                "something new, put skill, asset, complication or weapon before it."
            )
        else:
            self._skill(tokens, introduced=False)

    def _skill(self, tokens: Tokens, introduced: bool) -> None:
        parts = pieces(tokens, "/")
        if self._rules != "cortex" or len(parts) != 2:
            self._rate(_new_name(tokens))
            return
        typed, generals = text_of(parts[0]), self._generals()
        general = self._meant(typed, generals)
        if not general:
            general = (
                _new_name(parts[0])
                if introduced
                else pick(typed, dict(zip(generals, generals, strict=True)), "General Skill")
            )
        self._rate(_new_name(parts[1]), general)

    def _rate(self, name: str, general: str = "") -> None:
        skill = self._draft.set_skill(name, spelled(self._value(name)), general)
        group = at(self._tokens, self._index)
        if group.kind == "group" and self._rules == "cortex" and not general:
            self._index += 1
            for piece in pieces(group.inner, ",;"):
                if piece[-1].kind != "die" or len(piece) == 1:
                    raise Refusal(
                        f"Specialties go like this: {skill.name} d6 (Knives d8, Axes d10)."
                    )
                self._draft.set_skill(_new_name(piece[:-1]), piece[-1].text, skill.name)

    def _trait(self, side: str, name: str) -> None:
        if self._rules != "cortex":
            raise Refusal("Only Cortex characters have Assets and Complications.")
        traits = self._draft.assets if side == "Assets" else self._draft.complications
        trait = traits.get(fold(name), Trait(name))
        for _ in range(2):
            token = at(self._tokens, self._index)
            if token.is_value:
                trait = replace(trait, rating=token.text)
            elif token.kind == "group":
                trait = replace(trait, note=text_of(token.inner))
            else:
                break
            self._index += 1
        self._draft.set_trait(traits, trait)

    def _weapon(self, named: Weapon) -> None:
        old = self._draft.weapons.get(fold(named.name), named)
        start = self._index
        blank = replace(old, damage="", pool=())
        weapon, self._index, unread = with_details(
            blank, self._rules, self._tokens, start, self._pool_term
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

    def _pool_term(self, tokens: Tokens) -> str:
        typed, parts, owned = text_of(tokens), pieces(tokens, "/"), self._owned()
        if (attribute := STATS.get(fold(typed))) in ATTRIBUTES:
            return attribute
        things = [name for name, thing in owned.items() if not isinstance(thing, Weapon)]
        names = list(dict.fromkeys([*ATTRIBUTES, *self._generals(), *things]))
        if name := self._meant(typed, names):
            short = owned[name].name if name in owned else name
            shared = sum(thing.name == short for thing in owned.values()) > 1
            return name if shared or len(parts) == 2 else short
        if len(parts) == 2 and (general := self._meant(text_of(parts[0]), self._generals())):
            return f"{general}/{_new_name(parts[1])}"
        raise Refusal(
            f"There is no Attribute or Skill “{shortened(typed)}”.{suggestion(typed, names)}"
        )

    def _drop(self, typed: str) -> None:
        draft, owned = self._draft, self._owned()
        name = self._meant(typed, list(owned))
        if not name:
            raise Refusal(f"There is no “{shortened(typed)}” to drop.{suggestion(typed, owned)}")
        for entries in (draft.skills, draft.assets, draft.complications, draft.weapons):
            for key in [key for key, thing in entries.items() if thing is owned[name]]:
                del entries[key]
