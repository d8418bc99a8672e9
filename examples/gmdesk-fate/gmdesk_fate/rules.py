"""Four Fudge dice and a Skill, against the ladder or another roll."""

from typing import Any

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.values import replace
from gmdesk.engine.character import Character
from gmdesk.engine.declarations import Section, Stat, Track
from gmdesk.engine.rolls.check import Attack, Check, Standard
from gmdesk.engine.rolls.parse import (
    Name,
    Phrase,
    dice_terms,
    number_in,
    parse_terms,
    with_whole_names,
    within_limits,
)
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.rules import Options, Rules, Swing
from gmdesk.engine.sheet import Sheet
from gmdesk_fate.sheet import FATE_POINTS, SKILLS, FateFormat, FateSheet, skill_named, skills_of

_RUNGS = ("Terrible", "Poor", "Mediocre", "Average", "Fair", "Good", "Great", "Superb")
LADDER = dict(enumerate((*_RUNGS, "Fantastic", "Epic", "Legendary"), start=-2))
_DEFENDS = {"Fight": "Athletics", "Shoot": "Athletics", "Provoke": "Will"}
_JUDGED = Standard(equal="tie", great_from=3)


def _bonus(label: str, amount: int, *, public: bool = True) -> Term:
    return Term(
        str(abs(amount)), label, -1 if amount < 0 else 1, public_label=label if public else ""
    )


def _skill_pool(one: Character, skill: str, *more: Term) -> Pool:
    """A Skill that is not on the sheet is +0. A secret effect keeps the dice from the players."""
    lasting = [(each, effect) for each, effect in one.modifiers if each.term in ("", skill)]
    effects = (_bonus(effect.name, each.amount, public=effect.public) for each, effect in lasting)
    terms = (Term("4dF"), _bonus(skill, skills_of(one.sheet).get(skill, 0)), *effects, *more)
    return within_limits(Pool(terms, private=any(not effect.public for _, effect in lasting)))


class FateRules(Rules):
    name = "fate"
    title = "Fate"
    sheet_type = FateSheet
    life_word = "Stress"
    tracks = (Track("stress", "stress", "stress", "Taken"),)
    counters = (FATE_POINTS,)
    levels = tuple(LADDER.values())
    wording = {
        "great": "style",
        "Great": "Style",
        "great success": "success with style",
        "great hit": "hit with style",
        "knocked out": "taken out",
        "knock out": "take out",
    }

    @staticmethod
    def sheet_format() -> FateFormat:
        return FateFormat()

    def terms(self, sheet: Sheet | None, *, first: bool = True) -> list[Stat]:
        ratings = dict.fromkeys(SKILLS, 0) | skills_of(sheet) if sheet else {}
        return [Stat(s, f"{ratings[s]:+}") for s in sorted(ratings, key=lambda s: -ratings[s])]

    def sections(self, one: Character, *, fighting: bool) -> list[Section]:
        held = skills_of(one.sheet).items()
        return [Section("Skills", tuple(Stat(s, f"{n:+}", LADDER.get(n, "")) for s, n in held))]

    def character_facts(self, one: Character) -> dict[str, Any]:
        return {"stress_boxes": one.sheet.full_life, "skills": skills_of(one.sheet)}

    def pool(self, one: Character | None, phrase: Phrase, options: Options, *, aimed: bool) -> Pool:
        first, *rest = terms = parse_terms(phrase)
        if one is None or not isinstance(first, Name):
            plain = Pool(dice_terms(phrase))
            return within_limits(plain if plain.has_dice else Pool((Term("4dF"), *plain.terms)))
        modifiers = [term for term in terms if isinstance(term, Term)]
        if len(modifiers) < len(rest) or first.sign < 0:
            raise Refusal("A roll has one Skill, and then any modifiers: fight +2", phrase.at)
        return _skill_pool(one, skill_named(one.sheet, first.text, first.at), *modifiers)

    def in_full(self, one: Character | None, phrase: Phrase) -> Phrase:
        sheet = one.sheet if one else FateSheet("")
        return with_whole_names(parse_terms(phrase), lambda name: skill_named(sheet, name.text))

    def target_in_full(self, target: Phrase) -> str:
        if (number := number_in(target.text)) is not None:
            return str(number)
        return pick(target.text, {word: str(n) for n, word in LADDER.items()}, "rung", target.at)

    def against(self, pool: Pool, target: Phrase | Pool) -> Check:
        if isinstance(target, Pool):
            return Check(pool, target, _JUDGED)
        number = int(self.target_in_full(target))
        return Check(pool, number, replace(_JUDGED, name=LADDER.get(number, "")))

    def modified_term(self, sheet: Sheet, typed: str) -> str:
        return typed and skill_named(sheet, typed)

    def weapons(self, sheet: Sheet) -> list[str]:
        return sorted(_DEFENDS, key=lambda skill: -skills_of(sheet).get(skill, 0))

    def attack(
        self, attacker: Character, target: Character, swing: Swing, options: Options
    ) -> Attack:
        skill = self.weapon(attacker, swing.weapon)
        plus, damage = (dice_terms(each) if each else () for each in (swing.plus, swing.damage))
        defence = 0 if target.helpless else _skill_pool(target, _DEFENDS[skill])
        standard = replace(_JUDGED, name=target.helpless, name_is_reason=bool(target.helpless))
        check = Check(_skill_pool(attacker, skill, *plus), defence, standard)
        # The shifts by which it hits are the damage.
        impact = replace(self.impact(), margin_hurts=True)
        return Attack(check, skill, Pool(damage or (Term("0"),)), impact)

    def initiative(self, one: Character) -> Pool:
        return Pool((_bonus("Notice", skills_of(one.sheet).get("Notice", 0)),))
