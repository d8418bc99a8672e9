"""Cortex as its entry point gives it: the rules, with their commands, help and dialogs."""

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from gmdesk.base.names import matching
from gmdesk.base.values import replace
from gmdesk.commands.character_form import CharacterForm
from gmdesk.commands.menu import NONE, Answer, FormRow
from gmdesk.commands.offers import Aim, Offer, OfferRow
from gmdesk.commands.phrases.spell_steps import steps_of
from gmdesk.commands.phrases.who import handle
from gmdesk.commands.plan import Hint
from gmdesk.commands.slots import Slot
from gmdesk.commands.system import ReferenceTable, System
from gmdesk.commands.table import CommandTable
from gmdesk.commands.words import Words
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.declarations import Stat
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.sheets.steps import Modifier, Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.systems.cortex import plot_points, sheet_view
from gmdesk.systems.cortex.combat import HELPLESS_DEFENCE
from gmdesk.systems.cortex.commands.options import take_options, take_steps
from gmdesk.systems.cortex.difficulty import EXTRAORDINARY_MARGIN, LEVELS
from gmdesk.systems.cortex.form import FORM
from gmdesk.systems.cortex.growth import steps
from gmdesk.systems.cortex.ladder import rating_at
from gmdesk.systems.cortex.offers import defences, plot_die, sheet_roll, spends, traits
from gmdesk.systems.cortex.pools import sheet_of
from gmdesk.systems.cortex.prompts import prompts
from gmdesk.systems.cortex.ratings import DERIVED, known_skills
from gmdesk.systems.cortex.recovery import Rest
from gmdesk.systems.cortex.rules import CortexRules
from gmdesk.systems.cortex.sheet import ATTRIBUTES, MAX_PLOT_POINTS, CortexSheet
from gmdesk.systems.cortex.skills import LIKELY_ATTRIBUTES
from gmdesk.views.players.known import KnownSelf


class Cortex(CortexRules, System):
    option_help = {
        "step -1": "Moves the Skill along the ladder, or what is named: `step agi -2`.",
        "pp 3": "Buys a Plot Point die before the roll. Its face comes last after `rolled`.",
    }
    slot_hints = {
        Slot.POOL: "a pool: agi+athletics, 2d6+1",
        Slot.TARGET: "a Difficulty or number, or a rival and their pool",
        Slot.LEVEL: "a Difficulty or number",
        Slot.MODIFIER: "steps: -1, or agi -2",
        Slot.ADVANCE: "an Attribute or Skill, or a new Specialty: covert/locks",
        Slot.STATS: "stats: agi d8 melee d4 armor 2",
    }
    modifier_example = "agi -1"
    answer_keywords = ("step", "pp")
    other_names = {
        Slot.LEVEL: {"avg": "average"},
        Slot.POOL: {"agl": "agi", "alrt": "ale", "wp": "wil"},
        Slot.WEAPON: {"unarmed": "fists", "bare hands": "fists", "barehanded": "fists"},
    }

    @classmethod
    def commands(cls) -> CommandTable:
        from gmdesk.systems.cortex.commands.table import TABLE  # The screen opens without them.

        return TABLE

    def prompts(self, entry: Entry, game: Game) -> list[Hint]:
        return prompts(entry, game)

    def character_form(self) -> CharacterForm:
        return FORM

    def traits(self, sheet: Sheet, pool: Pool) -> tuple[Stat, ...]:
        return sheet_view.traits_for(cast(CortexSheet, sheet), pool)

    def completed_pools(self, pool: str) -> list[str]:
        """The rules pair no Attribute with a Skill, so a lone Skill gets the likeliest."""
        skills = known_skills(cast(list[CortexSheet], self.sheets))
        typed = pool.strip('"')
        if "+" in pool or matching(typed, (*ATTRIBUTES, *DERIVED)):
            return []
        named = matching(typed, (each.name for each in skills))
        general = next((each.general for each in skills if each.name in named), None)
        attributes = () if general is None else LIKELY_ATTRIBUTES.get(general, ("int", "agi"))
        return [f"{each}+{pool}" for each in attributes]

    def rest_off_stage(self, tx: Transaction, who: str, seconds: int) -> None:
        Rest((who,), seconds, off_stage=True).mend(tx, who)

    def spells(self, sheet: Sheet) -> tuple[Stat, ...]:
        return sheet_view.spells(cast(CortexSheet, sheet))

    def advances(self, sheet: Sheet) -> tuple[Stat, ...]:
        own = cast(CortexSheet, sheet)
        return tuple(
            Stat(each.full_name, f"{each.rating(own)} for {each.cost(own)} XP")
            for each in steps(own)
            if not each.objection(own)
        )

    def roll_form(self, game: Game, character: Character) -> list[FormRow]:
        sheet, quoted = sheet_of(character), self.commands().quoted

        def added(stats: Iterable[Stat], sign: str = "") -> list[Answer]:
            return [
                (f"{sign}{each.name} {each.dice}".strip(), f"+{quoted(each.typed or each.name)}")
                for each in stats
            ]

        first = [
            (f"{name[:3]} {dice}", name[:3].lower()) for name, dice in sheet.attributes.items()
        ]
        second = [(label, f"+{word}") for label, word in first]
        traits = added(sheet_view.traits(sheet.assets))
        traits += added(sheet_view.traits(sheet.complications), "-")
        levels = [(name, f" vs {name.lower()}") for name in self.levels[1:]]
        tasks = [
            (name, f" for {quoted(name)}")
            for name, task in game.tasks.items()
            if not (task.done or task.clock)
        ]
        steps = [(f"{n:+}", f" step {n:+}") if n else NONE for n in range(-3, 4)]
        points = [(str(n), f" pp {n}") for n in range(1, plot_points.held(character) + 1)]
        return [
            FormRow("Attribute", first),
            FormRow("With", [NONE, *added(sheet_view.skills(sheet)), *second]),
            FormRow("Traits", traits, several=True),
            FormRow("Against", [NONE, *levels, *tasks], usual=2),
            FormRow("Steps", steps, usual=3),
            FormRow("Plot Points", [NONE, *points]),
        ]

    def answer_options(self, words: Words) -> Options:
        return take_options(words)

    def more_modifiers(self, words: Words) -> Sequence[Modifier]:
        return take_steps(words)

    def sheet_roll(self, character: Character) -> tuple[OfferRow, ...]:
        return sheet_roll(character, self.commands())

    def before_a_roll(self, character: Character) -> tuple[OfferRow, ...]:
        return plot_die(character)

    def offers(self, known: KnownSelf) -> list[Offer]:
        return [*defences(self, known), *spends(known)]

    def traits_to_add(self, character: Character) -> tuple[OfferRow, ...]:
        return (replace(traits(character, self.commands()), lead=" plus "),)

    def spell_aim(self, character: Character, spell: str) -> Aim:
        note = next(each.note for each in sheet_of(character).spells if each.name == spell)
        return "any" if steps_of(self.name, note).steps else "nobody"

    def tour(self, game: Game, key_for: Callable[[str], str]) -> list[Hint]:
        hero = handle(game, game.party[0]) if game.party else "party"
        active = game.active
        attacker = handle(game, active) if active else hero
        target = hero if active and not active.pc else "turnkey 2"
        return [
            Hint("Take this with Tab, then press Enter.", "next scene"),
            Hint("Say who rolls what.", f"{hero} rolls agility and athletics vs average"),
            Hint("Real dice work too.", f"{hero} got 9 on strength and athletics vs hard"),
            Hint("Lift a near miss.", f"{hero} spends 3 plot points on that roll"),
            Hint("Bring on some of the cast.", "add 2 turnkeys"),
            Hint("Start a fight.", "roll initiative"),
            Hint("One line is a whole attack.", f"{attacker} attacks {target}"),
            Hint(f"Take anything back. {key_for('undo')} does too.", "undo"),
            Hint(f"Pass the turn. {key_for('next')} does too.", "next turn"),
            Hint("End the fight.", "end fight"),
        ]

    def reference(self) -> list[ReferenceTable]:
        levels = [
            (
                level.name,
                str(level.difficulty or "automatic"),
                str(level.difficulty + EXTRAORDINARY_MARGIN if level.difficulty else "–"),
                str(level.threshold),
            )
            for level in LEVELS
        ]
        defences = [
            ("Helpless", str(HELPLESS_DEFENCE), "none"),
            ("Innate", "Agility", "none"),
            ("Dodge", "Agility + Athletics", "the action"),
            ("Block (not ranged)", "Agi or Str + Melee or Unarmed", "the action"),
        ]
        costs = [
            (str(points), f"{rating_at(points)}, at least {points}", f"+{points}")
            for points in range(1, MAX_PLOT_POINTS + 1)
        ]
        return [
            ("Difficulty", [("Level", "Difficulty", "Extraordinary", "Threshold"), *levels]),
            ("Defences", [("Defence", "Number to reach", "Cost"), *defences]),
            ("Plot Points", [("Points", "Before a roll, or to soak", "After a roll"), *costs]),
        ]
