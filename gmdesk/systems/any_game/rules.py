"""What the engine asks of a game, answered with as little as possible."""

from typing import Any

from gmdesk.base.errors import Refusal
from gmdesk.base.names import pick
from gmdesk.base.text import Phrase, shortened
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.parse import dice_terms, number_in
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.damage import Damage, Health
from gmdesk.engine.sheets.declarations import HouseRule, Section, Stat, Track
from gmdesk.engine.sheets.sheet import Sheet, SheetFormat
from gmdesk.engine.sheets.steps import Options
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.effect_rolls import with_effects
from gmdesk.engine.state.rules import Rules
from gmdesk.systems.any_game import bands, pools
from gmdesk.systems.any_game.sheet import HIT_POINTS, INITIATIVE, AnySheet, as_any

NO_ATTACKS = (
    "these rules do not know how a hit is scored. Type roll zed sword vs 6, and then hurt thug d8"
)


class AnyRules(Rules):
    name = "any"
    title = "Any other game’s"
    sheet_type = AnySheet
    life_word = HIT_POINTS
    tracks = (Track("damage", "damage", "damage", "Dmg"),)
    house_rules = {
        bands.BANDS: HouseRule(
            (bands.OFF, bands.EXAMPLE),
            "Names for the totals of a roll with no target, each after its least total.",
        ),
        "initiative": HouseRule(
            ("once", "each-round"), "Whether Initiative is rolled afresh for every round."
        ),
    }
    has_bands = True
    settles_ties = False
    wording = {"knocked out": "down"}

    @classmethod
    def sheet_format(cls) -> SheetFormat[Any]:
        from gmdesk.systems.any_game.statblock.format import FORMAT

        return FORMAT

    def terms(self, sheet: Sheet | None, *, first: bool = True) -> list[Stat]:
        return [Stat(each.name, each.rating) for each in as_any(sheet).rolls] if sheet else []

    def sections(self, character: Character, *, fighting: bool) -> list[Section]:
        return [Section("Rolls", tuple(self.terms(character.sheet)))]

    def headline(self, sheet: Sheet) -> list[str]:
        initiative = as_any(sheet).initiative
        return [f"{INITIATIVE} {initiative}"] if initiative else []

    def wounded(self, character: Character, damage: Damage, *, critical: bool) -> Health | None:
        """Hit Points stop at 0, so that any healing gets someone up."""
        total = character.damage + damage
        excess = max(total.total - character.life.points, 0)
        return Health(total.less(excess, [track.key for track in self.tracks]), character.survival)

    def character_facts(self, character: Character) -> dict[str, Any]:
        sheet = as_any(character.sheet)
        return {
            "hp": max(sheet.hit_points - character.damage.total, 0) if sheet.has_life else None,
            "max_hp": sheet.hit_points or None,
            "initiative": sheet.initiative or None,
            "rolls": {each.name: each.rating for each in sheet.rolls},
        }

    def pool(
        self, character: Character | None, phrase: Phrase, options: Options, *, aimed: bool
    ) -> Pool:
        return pools.pool_of(character, phrase)

    def in_full(self, character: Character | None, phrase: Phrase) -> Phrase:
        return pools.in_full(character, phrase)

    def target_in_full(self, target: Phrase) -> str:
        if (number := number_in(target.text)) is None:
            advice = "Give a number, or a rival and their roll."
            raise Refusal(f"“{shortened(target.text)}” is no target. {advice}", target.at)
        return str(number)

    def against(self, pool: Pool, target: Phrase | Pool) -> Check:
        return Check(pool, target if isinstance(target, Pool) else int(self.target_in_full(target)))

    def modified_term(self, sheet: Sheet, typed: str) -> str:
        names = (INITIATIVE, *(each.name for each in as_any(sheet).rolls))
        return typed and pick(typed, {name: name for name in names}, "roll")

    def initiative(self, character: Character) -> Pool:
        dice = as_any(character.sheet).initiative
        pool = Pool(dice_terms(Phrase(dice)) if dice else ())
        return with_effects(pool, character, INITIATIVE)

    @property
    def initiative_each_round(self) -> bool:
        return self.setting("initiative") == "each-round"
