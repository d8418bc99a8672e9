"""Building a Cortex pool: ratings, then steps, then the Plot Point die."""

import re
from typing import cast

from gmdesk.base.errors import Objection, Refusal
from gmdesk.base.text import Phrase, fold
from gmdesk.base.values import Value, replace
from gmdesk.engine.rolls.parse import Name, parse_terms, with_whole_names, within_limits
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.sheets.steps import Effect, Modifier, Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.effect_rolls import term_of
from gmdesk.systems.cortex.ladder import stepped
from gmdesk.systems.cortex.plot_points import with_plot_die
from gmdesk.systems.cortex.ratings import DERIVED, Known, Rating, own_ratings, rating_named
from gmdesk.systems.cortex.sheet import CortexSheet
from gmdesk.systems.cortex.skills import TRAINED_ONLY

WOUND_PENALTY = -2
_LADDER_DIE = re.compile(r"1?d(0|2|4|6|8|10|12)")


def sheet_of(character: Character) -> CortexSheet:
    return cast(CortexSheet, character.sheet)


class RatedTerm(Value, frozen=True):
    """A term before steps, with the rating that it came from, if any."""

    term: Term
    rating: Rating | None = None

    def is_a(self, kind: str) -> bool:
        return self.rating is not None and self.rating.kind == kind

    def answers_to(self, name: str) -> bool:
        names = (self.rating.name, self.rating.general) if self.rating else (self.term.notation,)
        return fold(name) in map(fold, names)


def rated(rating: Rating, sheet: CortexSheet, sign: int = 1) -> list[RatedTerm]:
    if rating.kind == "derived":
        return [part for name in DERIVED[rating.name] for part in attribute(name, sheet, sign)]
    sign = -1 if rating.kind == "complication" else sign
    # A Trait may be a secret that its player keeps from the others.
    public = rating.name if rating.kind in ("attribute", "skill") else ""
    return [RatedTerm(Term(rating.dice, rating.name, sign, public_label=public), rating)]


def attribute(name: str, sheet: CortexSheet, sign: int = 1) -> list[RatedTerm]:
    return rated(Rating("attribute", name, sheet.attributes[name]), sheet, sign)


class PoolBuilder(Value, frozen=True):
    one: Character | None
    known: Known
    penalised: bool = False
    """The wound penalty applies."""

    def parse(self, phrase: Phrase | None) -> list[RatedTerm]:
        parts = []
        for term in self._terms(phrase) if phrase else ():
            parts += self.named(term) if isinstance(term, Name) else [RatedTerm(term)]
        return parts

    def in_full(self, phrase: Phrase) -> Phrase:
        return with_whole_names(self._terms(phrase), lambda name: self._rating(name)[0].full_name)

    def _terms(self, phrase: Phrase) -> list[Term | Name]:
        names = [each.name for each in own_ratings(sheet_of(self.one))] if self.one else []
        return parse_terms(phrase, names)

    def named(self, name: Name) -> list[RatedTerm]:
        return rated(*self._rating(name), name.sign)

    def _rating(self, name: Name) -> tuple[Rating, CortexSheet]:
        if self.one is None:
            raise Refusal(
                f"“{name.text}” is not dice, and no character is rolling."
                " Name one first (roll mira agi+athletics), or put a label after #.",
                name.at,
            )
        return rating_named(name.text, sheet_of(self.one), self.known, name.at), sheet_of(self.one)

    def build(
        self, parts: list[RatedTerm], options: Options = Options(), botches: bool = True
    ) -> Pool:
        if not options.force:
            self._require_training(parts)
        terms = []
        for part, steps in zip(parts, self._steps(parts, options.modifiers), strict=True):
            term = replace(part.term, botches=botches and part.term.sign > 0)
            if steps:
                notation = stepped(term.notation.removeprefix("1"), steps)
                term = replace(
                    term, notation=notation, label=f"{term.label or term.notation}({steps:+})"
                )
            terms.append(term)
        terms += (
            replace(term_of(each, effect), botches=botches and each.amount > 0)
            for each, effect in self._lasting(parts)
            if each.dice and _landings(parts, each.term)
        )
        pool = Pool(tuple(terms))
        if points := options.numbers.get("pp"):
            pool = with_plot_die(pool, points, botches=botches)
        return within_limits(pool)

    def _lasting(self, parts: list[RatedTerm]) -> list[tuple[Modifier, Effect]]:
        """An effect on a character leaves plain dice that they roll alone."""
        effects = self.one.effects if self.one and any(part.rating for part in parts) else ()
        return [(each, effect) for effect in effects for each in effect.modifiers]

    def _require_training(self, parts: list[RatedTerm]) -> None:
        for rating in (part.rating for part in parts):
            if self.one and rating and rating.general in TRAINED_ONLY and rating.dice == "d0":
                raise Objection(f"{rating.general} needs training, and {self.one.name} has none.")

    def _steps(self, parts: list[RatedTerm], typed: tuple[Modifier, ...]) -> list[int]:
        """The steps on each part, summed before any is applied."""
        sums = [WOUND_PENALTY if self.penalised and part.is_a("attribute") else 0 for part in parts]
        for step in typed:
            if not (landings := _landings(parts, self._full_name(step.term, parts))):
                raise Refusal(
                    f"“{step.term}” is not in this pool, so it cannot take a step."
                    if step.term
                    else "Nothing here can take a step. Steps move a rating, or one die up to d12."
                )
            for index in landings:
                sums[index] += step.amount
        for each, _ in self._lasting(parts):
            for index in () if each.dice else _landings(parts, each.term):
                sums[index] += each.amount
        return sums

    def _full_name(self, typed: str, parts: list[RatedTerm]) -> str:
        if not typed or not self.one or any(part.answers_to(typed) for part in parts):
            return typed
        return rating_named(typed, sheet_of(self.one), self.known, None).name


def _landings(parts: list[RatedTerm], name: str) -> list[int]:
    """Where a step lands: on what it names, else the Skill, else the last Attribute or die."""
    movable = [
        (index, part)
        for index, part in enumerate(parts)
        if part.rating or _LADDER_DIE.fullmatch(part.term.notation)
    ]
    if name:
        return [index for index, part in movable if part.answers_to(name)]
    skills = [i for i, part in movable if part.is_a("skill") and part.term.notation != "d0"]
    attributes = [index for index, part in movable if part.is_a("attribute")]
    plain = [index for index, part in movable if not part.rating and part.term.sign > 0]
    return (skills or attributes or plain)[-1:]
