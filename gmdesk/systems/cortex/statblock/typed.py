"""Cortex stats typed on one line: `agi d8 melee d4 armor 2W`. A signed change is in steps."""

from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, suggestion, unknown
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import replace
from gmdesk.statblock.spelling import text_of
from gmdesk.statblock.tokens import Tokens, is_signed, pieces, spelled
from gmdesk.statblock.typed import TypedStats, new_name
from gmdesk.statblock.weapons import Details
from gmdesk.systems.cortex.ladder import stepped
from gmdesk.systems.cortex.sheet import (
    ATTRIBUTES,
    PLOT_POINTS,
    CortexSheet,
    Skill,
    Spell,
    Trait,
    Weapon,
)
from gmdesk.systems.cortex.skills import GENERAL_SKILLS
from gmdesk.systems.cortex.statblock.draft import CortexDraft
from gmdesk.systems.cortex.statblock.spells import parse_spell
from gmdesk.systems.cortex.statblock.vocabulary import VOCAB, skill_key
from gmdesk.systems.cortex.statblock.weapons import parse_detail


class CortexStats(TypedStats[CortexSheet]):
    vocab = VOCAB
    example = "agi d8 melee d4 armor 2"
    weapon_example = "Knife d4 W (str+melee)"
    draft: CortexDraft

    def skill_names(self) -> list[str]:
        """The known General Skills and the sheet's own, as the sheet spells them."""
        own = [skill.general or skill.name for skill in self.draft.skills.values()]
        return list({skill_key(name): name for name in (*GENERAL_SKILLS, *own)}.values())

    def matches(self, typed: str, names: list[str]) -> list[str]:
        """`melee` is the General Skill and not a Specialty under it; `mel/sw` is a Specialty."""
        short = dict(zip(names, self.short_names(names), strict=True))
        general, slash, specialty = typed.partition("/")
        starts = matching(typed, short.values())
        return (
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

    def changed_stat(self, label: str, by: int) -> str:
        sheet = self.draft.sheet()
        if label in ATTRIBUTES:
            return stepped(sheet.attributes[label], by)
        if label == "Life Points":
            return str(sheet.full_life + by)
        if label == "Plot Points":
            return str(sheet.counters.get(PLOT_POINTS, 0) + by)
        return f"{sheet.armor.points + by} {sheet.armor.kind}"

    def rate(self, name: str) -> None:
        entry = self.draft.entries().get(name)
        if isinstance(entry, Skill):
            self._rate_skill(entry.name, entry.general)
        elif entry is None:
            self._rate_skill(name)
        elif self.next.kind in ("die", "group") or is_signed(self.tokens, self.index):
            is_asset = fold(name) in self.draft.traits["Assets"]
            self._rate_trait("Assets" if is_asset else "Complications", name)
        else:
            raise Refusal(f"{name} needs a die after it, such as d4.")

    def is_new_skill(self, name: Tokens) -> bool:
        return len(pieces(name, "/")) == 2

    def add(self, section: str, name: Tokens) -> None:
        if section in VOCAB.trait_lists:
            self._rate_trait(section, new_name(name))
        elif self.is_new_skill(name):
            general, specialty = self._specialty(name, any_general=section == "Skills")
            self._rate_skill(specialty, general)
        else:
            self._rate_skill(new_name(name))

    def _specialty(self, tokens: Tokens, any_general: bool = False) -> tuple[str, str]:
        """The General Skill and Specialty of `melee/axes`."""
        first, second = pieces(tokens, "/")
        general = self.find(text_of(first), self.skill_names())
        if not general and not any_general:
            raise unknown(text_of(first), self.skill_names(), "General Skill")
        return general or new_name(first), new_name(second)

    def _rate_skill(self, name: str, general: str = "") -> None:
        held = self.draft.skill(name, general)
        if (by := self.take_change()) is None:
            rating = spelled(self.take_value(name))
        elif general and not held:
            raise Refusal(f"The sheet has no {name} to change. Give its die, with no sign.")
        else:
            rating = stepped(held.rating if held else "d0", by)
        skill = self.draft.set_skill(name, rating, general)
        self.mention(skill.full_name)
        if general or self.next.kind != "group":
            return
        for piece in pieces(self.next.inner, ",;"):
            if piece[-1].kind != "die" or len(piece) == 1:
                raise Refusal(f"Specialties go like this: {skill.name} d6 (Knives d8, Axes d10).")
            specialty = self.draft.set_skill(new_name(piece[:-1]), piece[-1].text, skill.name)
            self.mention(specialty.full_name)
        self.index += 1

    def _rate_trait(self, section: str, name: str) -> None:
        trait = self.draft.traits[section].get(fold(name), Trait(name))
        self.mention(f"{section.removesuffix('s')} {trait.name}")
        if trait.rating and (by := self.take_change()) is not None:
            trait = replace(trait, rating=stepped(trait.rating, by))
        # A die and a bracketed note may follow, in either order.
        awaited = {"die", "group"}
        while (token := self.next).kind in awaited:
            if token.kind == "die":
                trait = replace(trait, rating=token.text)
            else:
                trait = replace(trait, note=text_of(token.inner))
            awaited.remove(token.kind)
            self.index += 1
        self.draft.set_trait(section, trait)

    def parse_weapon_detail(self, details: Details, tokens: Tokens, index: int) -> int:
        return parse_detail(details, tokens, index, self._pool_term)

    def parse_spell(self, name: str, tokens: Tokens) -> Spell:
        return parse_spell(name, tokens, self._pool_term)

    def _pool_term(self, tokens: Tokens) -> str:
        typed = text_of(tokens)
        if (attribute := VOCAB.stats.get(fold(typed))) in ATTRIBUTES:
            return attribute
        held = [name for name, each in self.draft.entries().items() if not isinstance(each, Weapon)]
        names = [*ATTRIBUTES, *self.skill_names(), *held]
        if name := self.find(typed, names):
            (short,) = self.short_names([name])
            return name if "/" in typed or self.short_names(held).count(short) > 1 else short
        if self.is_new_skill(tokens):
            return "/".join(self._specialty(tokens))
        hint = suggestion(typed, self.short_names(names))
        raise Refusal(f"There is no Attribute or Skill “{shortened(typed)}”.{hint}")
