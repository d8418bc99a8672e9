"""How fast the dice and their odds are: python -m benchmarks.dice

Figures are medians, and the things compared take turns, so that a busy machine slows all alike.
"""

import subprocess
import sys
import venv
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from operator import itemgetter
from pathlib import Path
from random import Random

import icepool

from benchmarks.timing import in_turns, seconds
from gmdesk import dice
from gmdesk.adventure.load import load
from gmdesk.adventure.sources import locate
from gmdesk.base.text import Phrase
from gmdesk.base.values import replace
from gmdesk.desk import Desk
from gmdesk.desk.opening import scratch_desk
from gmdesk.dice import Effort
from gmdesk.engine.actions.odds import Outlook
from gmdesk.engine.rolls import odds
from gmdesk.engine.sheets.damage import Damage
from gmdesk.engine.sheets.steps import AttackWords, Effect, Modifier, Options
from gmdesk.systems.fifth import actions
from gmdesk.systems.fifth.fights.steps import AttackOptions, as_action

WORK = Path(__file__).parent / ".work"
CASES = Path(__file__).parents[1] / "tests" / "cases"
ROLLS = 500
D20_TIMER = f"""
import sys, time, d20
roller = d20.Roller()
for text in sys.stdin:
    start = time.perf_counter()
    for _ in range({ROLLS}):
        roller._parse_cache.clear()
        roller.roll(text.strip()).total
    print(time.perf_counter() - start, flush=True)
"""
ORDINARY = "attack mira guard"
AWKWARD = (
    "1000d10000 vs 5",
    "1000d2! vs 3000",
    "1000d10000kh500 vs 9",
    "d240*d240 vs d2",
    "d2! vs 999999999",
    "d6!+" * 240 + "d6 vs 900",
    "roll mira " + "lore/x+" * 140 + "agi vs hard",
    "roll all agi+ale vs hard",
    "roll all " + "gun+" * 6 + "agi vs hard",
    "attack mira guard block " + "1+" * 480 + "1",
    "attack mira guard " + "step +60 " * 12,
    "show " + ",".join(f"g{number}" for number in range(2, 41)),
    "init all",
    "hurt all 99 wound",
    "new npc " + "a " * 9000,
    "odds d1000*d1000",
    "odds {" + "d10000," * 100 + "d4}kh50",
    "odds {d97!,d89!,d83!}kh2",
    "odds 9d100!>=50k4",
    "100x 10d10000r<=9000 vs 5",
    "1000d10!>=2 vs 1000d10!>=2",
    "a" * 1_000_000,
)

Measure = Callable[[], float]


def compare(what: str, ours: Measure, theirs: Measure, least: float, rounds: int) -> None:
    mine, other = in_turns([ours, theirs], rounds)
    verdict = "met" if other / mine >= least else "MISSED"
    print(
        f"  {what:<12}{mine * 1e3:8.2f} ms against {other * 1e3:7.2f} ms:"
        f" {other / mine:5.1f}× as fast (target {least}×, {verdict})"
    )


def seated(rules: str) -> Desk:
    desk = scratch_desk(rules=rules, seed=1)
    stem = "" if rules == "cortex" else f"{rules}-"
    desk.run(f"import pc {CASES / f'{stem}party.md'}")
    desk.run(f"import npc {CASES / f'{stem}cast.md'}")
    return desk


def d(sides: int) -> icepool.Die:
    """Never icepool's own `d`, whose dice remember their sums."""
    return icepool.Die(range(1, sides + 1))


def icepool_attack() -> object:
    def drops_the_warden(margin: int, weapon: int) -> bool:
        wounds = max(margin // 2 + weapon - 3, 0)
        return margin >= 0 and wounds + margin - margin // 2 >= 16

    margin = d(10) + d(10) - (d(8) + d(6))
    return icepool.map(drops_the_warden, margin, d(8)).probability(True)


def odds_against_icepool() -> None:
    game, other = seated("cortex").game, seated("target-number").game
    (mira, _), (_, warden) = game.party, game.npcs

    def pool(one, text, points=0, game=game):
        return game.rules.pool(one, Phrase(text), Options(numbers={"pp": points}), aimed=True)

    def success(check):
        return odds.check_odds(check, Effort()).success

    blow = replace(game.rules.action(mira, "Longsword").attack, words=AttackWords(defence="dodge"))
    dodged = game.rules.check_for_attack(mira, warden, blow)
    check = game.rules.against(pool(mira, "agi+swords", 3), Phrase("formidable"))
    opposed = game.rules.against(pool(mira, "agi+swords"), pool(warden, "agi+athletics"))
    again = other.rules.against(pool(other.party[0], "tracking", game=other), Phrase("30"))
    pairs = {
        "check": (
            partial(success, check),
            lambda: (d(10) + d(10) + d(6).clip(3)).probability(">", 15),
        ),
        "opposed": (
            partial(success, opposed),
            lambda: (d(10) + d(10) - (d(8) + d(6))).probability(">", 0),
        ),
        "attack": (
            lambda: (
                Outlook(game.rules, warden, Effort())
                .suffer_attack(mira, blow, dodged)
                .odds()
                .knockout
            ),
            icepool_attack,
        ),
        "Roll Again": (
            partial(success, again),
            lambda: ((2 @ d(6)).explode(depth=2) + 1).probability(">=", 30),
        ),
    }
    mixed = (4, 6, 8, 8, 10, 12)
    pairs["keep 2 of 6"] = (
        lambda: chance_of_reaching("{" + ",".join(f"d{sides}" for sides in mixed) + "}kh2", 15),
        lambda: icepool.highest(*map(d, mixed), keep=2).probability(">=", 15),
    )
    pairs["successes"] = (
        partial(chance_of_reaching, "8d10>=8f1", 3),
        lambda: (8 @ d(10).map(lambda face: (face >= 8) - (face == 1))).probability(">=", 3),
    )
    print("Exact odds against icepool, both from cold")
    for what, (ours, theirs) in pairs.items():
        assert ours() == theirs(), what
        compare(what, partial(from_cold, ours), partial(icepool_from_cold, theirs), 3, rounds=301)


def chance_of_reaching(notation: str, target: int) -> Fraction:
    return dice.spread_of(dice.parse(notation), Effort()).chance(lambda total: total >= target)


def fifth_odds_against_icepool() -> None:
    """Ours start from the sheets and the conditions. icepool is handed the finished dice."""
    desk = scratch_desk(rules="5e", seed=1)
    desk.run(f"import pc {CASES / 'fifth/party.md'}")
    desk.run("add troll")
    (tamsin, _), (troll,) = desk.game.party, desk.game.npcs
    bite, claw = (actions.by_name(troll.sheet)[name] for name in ("Bite", "Claw"))
    tamsin = replace(tamsin, damage=Damage({"damage": 16}))

    blessed = replace(troll, effects=(Effect("blessed", (Modifier(1, "attacks", "1d4"),)),))

    def ours(attacks, added, troll=troll):
        outlook = Outlook(desk.system, tamsin, Effort())
        for attack in attacks:
            outlook.suffer(troll, as_action(troll.sheet, attack, added))
        found = outlook.odds()
        return found.knockout, found.hit, found.great, found.mean

    def blow(d20, count):
        hit, critical = count @ d(6) + 4, 2 * count @ d(6) + 4
        return d20.map(lambda face: critical if face == 20 else hit if face + 7 >= 16 else 0)

    def advantage():
        d20 = d(20).highest(2, 1)
        damage = blow(d20, 2)
        chances = damage.probability(">=", 12), d20.probability(">=", 9), d20.probability(20)
        return *chances, damage.mean()

    def blessing():
        def outcome(face, bonus):
            return 2 if face == 20 else int(face > 1 and face + bonus + 7 >= 16)

        damage = icepool.map(outcome, d(20), d(4)).map({1: 2 @ d(6) + 4, 2: 4 @ d(6) + 4})
        return damage.probability(">=", 12), damage.probability(">", 0), damage.mean()

    def knockout():
        return (blow(d(20), 1) + 2 @ blow(d(20), 2)).probability(">=", 12)

    pairs = {
        "advantage": (partial(ours, [claw], AttackOptions(Options(numbers={"adv": 1}))), advantage),
        "a blessing": (
            lambda: itemgetter(0, 1, 3)(ours([claw], AttackOptions(), blessed)),
            blessing,
        ),
        "Multiattack": (lambda: ours([bite, claw, claw], AttackOptions())[0], knockout),
    }
    print("Fifth edition’s odds against icepool, both from cold")
    for what, (mine, theirs) in pairs.items():
        assert mine() == theirs(), what
        compare(what, partial(from_cold, mine), partial(icepool_from_cold, theirs), 3, rounds=301)


def from_cold(work: Callable[[], object]) -> float:
    dice.parse.cache_clear()
    return seconds(work)


def icepool_from_cold(work: Callable[[], object]) -> float:
    """It would remember the answer for a pool that it has seen."""
    icepool.Pool.clear_cache()
    vars(icepool.evaluator.sum_evaluator).pop("_cache", None)
    return seconds(work)


def d20_python() -> Path:
    """d20 replaces any installed lark with an old one, so it lives apart."""
    folder = WORK / "d20"
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        venv.create(folder, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "d20==1.1.2"], check=True)
    return python


def rolls_against_d20() -> None:
    random = Random(1)

    def ours(text: str) -> None:
        for _ in range(ROLLS):
            dice.parse.cache_clear()
            dice.Roller(lambda sides: random.randrange(sides) + 1).roll(dice.parse(text))

    def theirs(text: str) -> float:
        print(text, file=timer.stdin, flush=True)
        return float(timer.stdout.readline())

    print(f"Parsing and rolling {ROLLS} times against d20, both uncached")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([d20_python(), "-c", D20_TIMER], **pipes) as timer:
        for text in ("d8+d6", "4d6+6"):
            compare(text, partial(seconds, ours, text), partial(theirs, text), 1, rounds=21)


def crowded() -> Desk:
    """A full table in a fight, half of it unlike the rest."""
    desk = seated("cortex")
    for number in range(46):
        stats = f"agi d12+d{2 + number % 6 * 2} ale d{2 + number // 6 % 6 * 2} pp 12"
        desk.run(f"new pc Hero{number} {stats}")
    desk.run("add guard x50")
    desk.run("fight")
    assert len(desk.game.fight.places) == 100
    return desk


def awkward_lines() -> None:
    desk = crowded()

    def keystroke(line: str) -> None:
        dice.parse.cache_clear()
        desk.preview(line)
        desk.complete(line)

    def entered(line: str) -> float:
        last = desk.save.last
        taken = seconds(desk.run, line)
        if desk.save.last > last:
            desk.run("undo")
        return taken

    lines = (ORDINARY, *AWKWARD)
    for title, measure in (("A keystroke", partial(seconds, keystroke)), ("Enter", entered)):
        ordinary, *times = in_turns([partial(measure, line) for line in lines], rounds=5)
        print(f"{title} with 100 in the fight: {ordinary * 1e3:.1f} ms for “{ORDINARY}”. At worst")
        for taken, line in sorted(zip(times, AWKWARD, strict=True), reverse=True)[:3]:
            print(f"  {taken * 1e3:6.1f} ms {taken / ordinary:6.1f}×  {line[:45]}")


def forecasts() -> None:
    blackoon = scratch_desk(load(locate("blackoon")), seed=1)
    print("A forecast")
    for desk, line in (
        (seated("cortex"), "forecast guard x4 warden"),
        (blackoon, "forecast turnkey x6 vetch"),
        (blackoon, "forecast turnkey x54"),
    ):
        fights = desk.run(line).facts["forecast"]["fights"]
        (taken,) = in_turns([partial(seconds, desk.run, line)], rounds=3)
        print(f"  {taken:.2f} s for {fights:,} fights: {line}")


if __name__ == "__main__":
    odds_against_icepool()
    fifth_odds_against_icepool()
    rolls_against_d20()
    awkward_lines()
    forecasts()
