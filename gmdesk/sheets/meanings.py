"""Which thing on a sheet, or which known Skill, a typed name stands for."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import ambiguous, matching, suggestion, unknown
from gmdesk.base.text import fold, shortened
from gmdesk.sheets.draft import Draft
from gmdesk.sheets.labels import STATS
from gmdesk.sheets.sheet import ATTRIBUTES, Skill, Trait, Weapon
from gmdesk.sheets.skills import GENERAL_SKILLS
from gmdesk.sheets.spelling import skill_key, text_of, titled
from gmdesk.sheets.tokens import Tokens, pieces


def new_name(tokens: Tokens) -> str:
    """Nobody types capitals in a hurry, so they are added unless quotes say otherwise."""
    name = text_of(tokens)
    return titled(name) if name.islower() and tokens[0].kind != "quoted" else name


class Meanings:
    def __init__(self, draft: Draft) -> None:
        traits = (*draft.complications.values(), *draft.assets.values())
        self.owned: dict[str, Skill | Trait | Weapon] = {
            **{weapon.name: weapon for weapon in draft.weapons.values()},
            **{trait.name: trait for trait in traits},
            **{skill.full_name: skill for skill in draft.skills.values()},
        }
        known = GENERAL_SKILLS if draft.rules == "cortex" else ()
        own = [skill.general or skill.name for skill in draft.skills.values()]
        self.generals = list({draft.key(name): name for name in (*known, *own)}.values())
        """The known General Skills and the sheet's own, as the sheet spells them."""

    def _short(self, name: str) -> str:
        return self.owned[name].name if name in self.owned else name

    def among(self, typed: str, names: list[str]) -> str:
        """The one name meant, or none. `melee` is the General Skill, not a Specialty under it."""
        short = {name: self._short(name) for name in names}
        general, slash, specialty = typed.partition("/")
        starts = matching(typed, short.values())
        found = (
            [name for name in short if skill_key(typed) == skill_key(name)]
            or [name for name in short if short[name] in starts]
            or [
                name
                for name in short
                if slash and name != short[name]
                if matching(general, [name.removesuffix(short[name])])
                and matching(specialty, [short[name]])
            ]
        )
        if len(found) > 1:
            raise ambiguous(typed, found)
        return found[0] if found else ""

    def suggestion(self, typed: str, names: list[str]) -> str:
        return suggestion(typed, map(self._short, names))

    def specialty(self, tokens: Tokens, introduced: bool = False) -> tuple[str, str] | None:
        """The General Skill and Specialty of `melee/axes`."""
        parts = pieces(tokens, "/")
        if len(parts) != 2:
            return None
        general = self.among(text_of(parts[0]), self.generals)
        if not general and not introduced:
            raise unknown(text_of(parts[0]), self.generals, "General Skill")
        return general or new_name(parts[0]), new_name(parts[1])

    def pool_term(self, tokens: Tokens) -> str:
        typed = text_of(tokens)
        if (attribute := STATS.get(fold(typed))) in ATTRIBUTES:
            return attribute
        things = [name for name, thing in self.owned.items() if not isinstance(thing, Weapon)]
        names = [*ATTRIBUTES, *self.generals, *things]
        if name := self.among(typed, names):
            shared = list(map(self._short, things)).count(self._short(name)) > 1
            return name if shared or "/" in typed else self._short(name)
        if specialty := self.specialty(tokens):
            return "/".join(specialty)
        hint = self.suggestion(typed, names)
        raise Refusal(f"There is no Attribute or Skill “{shortened(typed)}”.{hint}")
