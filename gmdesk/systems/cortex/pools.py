"""Building a Cortex pool: ratings, then steps, then the Plot Point die."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.base.values import Value, replace
from gmdesk.engine.rolls.parse import Name, Phrase, read_terms, with_whole_names, within_limits
from gmdesk.engine.rolls.pool import Pool, Term
from gmdesk.engine.rules import Actor, Lasting, Modifier, Options
from gmdesk.sheets.ladder import stepped
from gmdesk.sheets.sheet import Sheet
from gmdesk.sheets.skills import TRAINED_ONLY
from gmdesk.systems.cortex.plot_points import with_plot_die
from gmdesk.systems.cortex.ratings import DERIVED, Known, Rating, own_ratings, rating_named

WOUND_PENALTY = -2
_LADDER_DIE = re.compile(r"1?d(0|2|4|6|8|10|12)")


class Slot(Value, frozen=True):
    """A term before steps, with the rating that it came from, if any."""

    term: Term
    rating: Rating | None = None

    def is_a(self, kind: str) -> bool:
        return self.rating is not None and self.rating.kind == kind

    def answers_to(self, name: str) -> bool:
        names = (self.rating.name, self.rating.general) if self.rating else (self.term.notation,)
        return fold(name) in map(fold, names)


def rated(rating: Rating, sheet: Sheet, sign: int = 1) -> list[Slot]:
    if rating.kind == "derived":
        return [slot for name in DERIVED[rating.name] for slot in attribute(name, sheet, sign)]
    sign = -1 if rating.kind == "complication" else sign
    # A Trait may be a secret that its player keeps from the others.
    public = rating.name if rating.kind in ("attribute", "skill") else ""
    return [Slot(Term(rating.dice, rating.name, sign, public_label=public), rating)]


def attribute(name: str, sheet: Sheet, sign: int = 1) -> list[Slot]:
    return rated(Rating("attribute", name, sheet.attributes[name]), sheet, sign)


class PoolBuilder(Value, frozen=True):
    actor: Actor | None
    known: Known
    penalised: bool = False
    """The wound penalty applies."""
    seems_penalised: bool = False
    """It would apply to the damage that the players know of."""

    def read(self, phrase: Phrase | None) -> list[Slot]:
        slots = []
        for term in self._terms(phrase) if phrase else ():
            slots += self.named(term) if isinstance(term, Name) else [Slot(term)]
        return slots

    def in_full(self, phrase: Phrase) -> Phrase:
        return with_whole_names(self._terms(phrase), lambda name: self._rating(name)[0].full_name)

    def _terms(self, phrase: Phrase) -> list[Term | Name]:
        names = [each.name for each in own_ratings(self.actor.sheet)] if self.actor else []
        return read_terms(phrase, names)

    def named(self, name: Name) -> list[Slot]:
        return rated(*self._rating(name), name.sign)

    def _rating(self, name: Name) -> tuple[Rating, Sheet]:
        if self.actor is None:
            raise Refusal(
                f"“{name.text}” is not dice, and no character is rolling."
                " Name one first (roll mira agi+athletics), or put a label after #.",
                name.at,
            )
        return rating_named(name.text, self.actor.sheet, self.known, name.at), self.actor.sheet

    def build(self, slots: list[Slot], options: Options = Options(), botches: bool = True) -> Pool:
        if options.again is not None:
            raise Refusal("Roll Again belongs to the target-number rules, not to Cortex.")
        if not options.force:
            self._require_training(slots)
        terms = []
        for slot, steps in zip(slots, self._steps(slots, options.steps), strict=True):
            term = replace(slot.term, botches=botches and slot.term.sign > 0)
            if steps:
                notation = stepped(term.notation.removeprefix("1"), steps)
                term = replace(
                    term, notation=notation, label=f"{term.label or term.notation}({steps:+})"
                )
            terms.append(term)
        pool = with_plot_die(Pool(tuple(terms)), options.plot_points, botches=botches)
        return within_limits(replace(pool, private=self._is_private(slots)))

    def _is_private(self, slots: list[Slot]) -> bool:
        if self.penalised != self.seems_penalised and any(s.is_a("attribute") for s in slots):
            return True
        unseen = (each.modifier.term for each in self._lasting(slots) if not each.public)
        return any(_landings(slots, term) for term in unseen)

    def _lasting(self, slots: list[Slot]) -> tuple[Lasting, ...]:
        """An effect on a character leaves plain dice that they roll alone."""
        return self.actor.lasting if self.actor and any(slot.rating for slot in slots) else ()

    def _require_training(self, slots: list[Slot]) -> None:
        for rating in (slot.rating for slot in slots):
            if self.actor and rating and rating.general in TRAINED_ONLY and rating.dice == "d0":
                raise Refusal(
                    f"{rating.general} needs training, and {self.actor.name} has none."
                    " Add “force” to allow it."
                )

    def _steps(self, slots: list[Slot], typed: tuple[Modifier, ...]) -> list[int]:
        """The steps on each slot, summed before any is applied."""
        sums = [WOUND_PENALTY * (self.penalised and slot.is_a("attribute")) for slot in slots]
        for step in typed:
            if not (landings := _landings(slots, self._full_name(step.term, slots))):
                raise Refusal(
                    f"“{step.term}” is not in this pool, so it cannot take a step."
                    if step.term
                    else "Nothing here can take a step. Steps move a rating, or one die up to d12."
                )
            for index in landings:
                sums[index] += step.amount
        for each in self._lasting(slots):
            for index in _landings(slots, each.modifier.term):
                sums[index] += each.modifier.amount
        return sums

    def _full_name(self, typed: str, slots: list[Slot]) -> str:
        if not typed or not self.actor or any(slot.answers_to(typed) for slot in slots):
            return typed
        return rating_named(typed, self.actor.sheet, self.known, None).name


def _landings(slots: list[Slot], name: str) -> list[int]:
    """Where a step lands: on what it names, else the Skill, else the last Attribute or die."""
    movable = [
        (index, slot)
        for index, slot in enumerate(slots)
        if slot.rating or _LADDER_DIE.fullmatch(slot.term.notation)
    ]
    if name:
        return [index for index, slot in movable if slot.answers_to(name)]
    skills = [i for i, slot in movable if slot.is_a("skill") and slot.term.notation != "d0"]
    attributes = [index for index, slot in movable if slot.is_a("attribute")]
    plain = [index for index, slot in movable if not slot.rating and slot.term.sign > 0]
    return (skills or attributes or plain)[-1:]
