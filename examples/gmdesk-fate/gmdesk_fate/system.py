"""Four Fudge dice and a Skill against the ladder, with fate points, conflicts and consequences."""

from gmdesk.api import (
    ONE,
    Action,
    AttackStep,
    Change,
    Character,
    Check,
    Combat,
    Command,
    Counter,
    DamagePart,
    DamageStep,
    Effect,
    EffectStep,
    GameSystem,
    Health,
    Host,
    MenuEntry,
    Modifier,
    Move,
    Number,
    Pool,
    Ratings,
    Refusal,
    Sheet,
    Slot,
    Standard,
    Stat,
    Talk,
    Term,
    Track,
    Transaction,
    Words,
    absorb,
    buy_bonus,
    play_steps,
    take_character,
)

SKILLS = Ratings(
    "Skills",
    "skills",
    (
        *("Athletics", "Burglary", "Contacts", "Crafts", "Deceive", "Drive", "Empathy", "Fight"),
        *("Investigate", "Lore", "Notice", "Physique", "Provoke", "Rapport", "Resources", "Shoot"),
        *("Stealth", "Will"),
    ),
)
FATE_POINTS = Counter(
    "fate_points", "fate point", "FP", "fp", 99, pc_starts_with=3, spendings={"invoke": "to invoke"}
)
_RUNGS = "Terrible Poor Mediocre Average Fair Good Great Superb Fantastic Epic Legendary"
_DEFENDS = {"Fight": "Athletics", "Shoot": "Athletics", "Provoke": "Will", "Deceive": "Empathy"}
_SHIFTS = {"mild": 2, "moderate": 4, "severe": 6}
# The shifts by which an attack hits are its damage. A feint deals none, and spoils one roll.
_HIT = DamageStep((DamagePart("0"),), by_margin=True)
_FEINT = EffectStep(Effect("off balance", (Modifier(-2),), public=True, once=True))


class FateSheet(Sheet, frozen=True, tag="fate"):
    stands_at_full_damage = True

    stress: int = 3
    skills: dict[str, int] = {}

    @property
    def full_life(self) -> int:
        return self.stress


@Command(
    "Rolls",
    "invoke WHO",
    ("roll mira fight vs good", "invoke mira # Last of the lamplighters"),
    takes=(Slot.WHO,),
    clauses={"force": ()},
    follows_a_roll=True,
    menu=(
        MenuEntry(
            80, "Invoke", "invoke {}", who=lambda game, character: game.latest_roll(character.id)
        ),
    ),
    talk=(Talk("invoke", ("invoke, tag",), (ONE,), also="aspect"),),
)
def invoke(words: Words, host: Host) -> Change:
    """Spend a fate point on an aspect, for +2 on a character's latest roll."""
    return buy_bonus(words, take_character(words), FATE_POINTS, "invoke", 2, "invoked")


class TakeConsequence(Move, frozen=True):
    who: str
    slot: str

    def play(self, tx: Transaction) -> None:
        character, effect = (
            tx[self.who],
            Effect(f"left with a {self.slot} consequence", public=True),
        )
        if character.effects_named(effect.name):
            raise Refusal(
                f"{character.name} has a {self.slot} consequence already. End it with clear."
            )
        absorb(tx, character.id, _SHIFTS[self.slot])
        play_steps(tx, character.id, Action("Consequence", (EffectStep(effect),)), [character.id])


@Command(
    "Damage and healing",
    "consequence WHO mild|moderate|severe",
    ("hurt mira 5", "consequence mira mild # Twisted ankle"),
    takes=(Slot.WHO, tuple(_SHIFTS)),
    follows_a_roll=True,
)
def consequence(words: Words, host: Host) -> Change:
    """Absorb 2, 4 or 6 shifts of the latest hit with a consequence."""
    character = take_character(words, keep=1)
    return Change(TakeConsequence(character.id, words.head.choice(_SHIFTS, "consequence")))


class Fate(GameSystem, Combat):
    name = "fate"
    title = "Fate"
    sheet_type = FateSheet
    fields = (Number("Stress", "stress", "boxes", key="stress_boxes"), SKILLS)
    life_word = "Stress"
    tracks = (Track("stress", "stress", "stress", "Taken"),)
    counters = (FATE_POINTS,)
    usual_dice = "4dF"
    targets = {rung: number for number, rung in enumerate(_RUNGS.split(), start=-2)}
    standard = Standard(equal="tie", great_from=3)
    own_commands = (invoke, consequence)
    wording = {
        "great": "style",
        "Great": "Style",
        "great success": "success with style",
        "great hit": "hit with style",
        "knocked out": "taken out",
        "knock out": "take out",
    }

    def terms(self, sheet: Sheet | None, *, first: bool = True) -> list[Stat]:
        return list(SKILLS.stats(sheet, every=True)) if sheet else []

    def initiative(self, character: Character) -> Pool:
        return Pool((Term.number(SKILLS.held(character.sheet).get("Notice", 0), "Notice"),))

    def weapons(self, sheet: Sheet) -> list[str]:
        held = SKILLS.held(sheet)
        return sorted(_DEFENDS, key=lambda skill: (skill == "Deceive", -held.get(skill, 0)))

    def action(self, character: Character, name: str) -> Action:
        return Action(name, (AttackStep(name, on_hit=(_FEINT if name == "Deceive" else _HIT,)),))

    def attack_check(self, attacker: Character, target: Character, attack: AttackStep) -> Check:
        own = self.roll(attacker, attack.name, attack.words.plus)
        if target.helpless:
            return Check(
                own, 0, Standard(target.helpless, "tie", great_from=3, name_is_reason=True)
            )
        return Check(own, self.roll(target, _DEFENDS[attack.name]), self.standard)

    def after_a_fight(self, character: Character) -> Health:
        """The end of a conflict clears the stress of all who are still up."""
        return Health() if character.status == "ok" else character.health
