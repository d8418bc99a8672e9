"""Every bundled spell, feature and action can be played, fixed and undone, and has true odds."""

import re
from fractions import Fraction
from math import sqrt
from random import Random
from statistics import fmean, pstdev

import pytest

from gmdesk.commands.parse import parse_line
from gmdesk.desk.opening import scratch_desk
from gmdesk.dice import Effort
from gmdesk.engine.moves.whole import play_whole
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.dice_source import DiceSource
from gmdesk.systems.fifth import actions
from gmdesk.systems.fifth.classes import CLASSES
from gmdesk.systems.fifth.commands.uses import takes_a_number
from gmdesk.systems.fifth.powers.books import book
from gmdesk.systems.fifth.powers.checking import check
from gmdesk.systems.fifth.powers.features import usable
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.words import EDITIONS
from scripts import powers
from tests.engine.table import attempt, play

SAMPLES = 150
pytestmark = pytest.mark.parametrize("edition", EDITIONS)


def table(edition, hero="wizard 20"):
    desk = scratch_desk(rules="5e", seed=1)
    desk.run(f"rule edition {edition}")
    scores = "str 16 dex 14 con 14 int 18 wis 18 cha 18"
    play(desk, f"new pc Zed {hero} hp 900 {scores} attack Pike +30 1d10+3 piercing")
    play(desk, "new npc Quintain ac 14 hp 900 dex +2 con +3", "fight zed=20 quintain=10")
    return desk


def lines_of(verb, user, power):
    """For each way to play it, a line that names a target and one that does not."""
    for name, key in {"": "does", **power.variants}.items():
        creature = "wolf" if re.search(r"(summons|becomes)[^;]* any", power[key]) else ""
        rest = f"as {name} {creature}" if name or creature else ""
        start = f'{verb} {user} "{power.name}" {"3" if takes_a_number(power, key) else ""}'
        yield f"{start} quintain {rest} force", f"{start} {rest} force"


def play_fix_and_undo(desk, *choices):
    before = desk.game
    refusals = []
    for line in choices:
        if (reply := attempt(desk, line)).ok:
            break
        refusals.append(f"{line}: {reply.text}")
    else:
        pytest.fail("\n".join(refusals))
    after = desk.game
    if not reply.entry.revisions:
        play(desk, f"fix -1 {reply.entry.line}")
        assert desk.game.characters == after.characters, line
        play(desk, "undo")
    # Whatever it has left behind must do its work without a fault.
    passes = sum(attempt(desk, "next").ok for _ in range(2))
    play(desk, *["undo"] * (passes + 1))
    assert desk.game == before, line
    return reply.entry.line


def odds_are_true(desk, line):
    """Against a sample of the real runner. Says whether the line has odds of damage."""
    plan = parse_line(line, desk.game, desk.campaign, desk).plan
    if not plan.odds or not list(plan.move.plan(desk.game).rolls(desk.game)):
        return False
    if "damage" not in (facts := plan.odds(Effort(), True).facts):
        return False
    victim, random, dealt = desk.game.npcs[0].id, Random(line), []
    for _ in range(SAMPLES):
        tx = Transaction(desk.game, desk.campaign, 99, DiceSource(random), force=True)
        tx.odds_effort = Effort(0)
        play_whole(plan.move, tx, 0)
        dealt.append(sum(each.damage.total for each in tx.blows if each.before.id == victim))
    mean = float(Fraction(facts["damage"]))
    assert fmean(dealt) == pytest.approx(mean, abs=4.5 * pstdev(dealt) / sqrt(SAMPLES) + 0.01), line
    return True


def shape(text):
    """Powers that differ only in their figures and types share their way through the code."""
    return re.sub(r"[0-9]+|acid|cold|fire|lightning|poison|[a-z]+ing\b|necrotic|radiant", "", text)


@pytest.mark.parametrize("half", [0, 1])
def test_every_spell(edition, half):
    desk, shapes, sampled = table(edition), set(), 0
    for power in book(edition, "spells").powers()[half::2]:
        check(power)
        assert power["gist"] in play(desk, f'help "{power.name}"').text
        if power["on hit"]:
            play_fix_and_undo(desk, f'attack zed quintain using "{power.name}"')
            continue
        played = [
            play_fix_and_undo(desk, *each)
            for each in lines_of("cast", "zed", power)
            if "higher slot" not in desk.preview(each[1]).problem
        ]
        if shape(power["does"]) not in shapes and "quintain" in played[0]:
            shapes.add(shape(power["does"]))
            sampled += odds_are_true(desk, played[0])
    assert sampled > 20


def test_every_spell_spends_its_slot_and_holds_its_concentration(edition):
    desk = table(edition)
    for power in book(edition, "spells").powers():
        if not power["on hit"]:
            line = next(
                it for it in next(lines_of("cast", "zed", power)) if not desk.preview(it).problem
            )
            play(desk, line)
            (zed,) = desk.game.party
            spent = [
                it.name[0] for it in zed.own_counters if it.held < it.full and "Slots" in it.name
            ]
            assert spent == [str(power.level)] * bool(power.level), line
            holds = any(each.name.startswith("concentrating") for each in zed.effects)
            assert holds == ("concentration" in power.flags), line
            play(desk, "undo")


def test_every_feature_of_every_class(edition):
    named = [each.name for each in book(edition, "features").powers() if not each.taught]
    for hero in (*(f"{each} 20" for each in CLASSES), "wizard 9"):
        desk = table(edition, hero)
        for start in range(0, len(named) if hero == "wizard 9" else 0, 20):
            play(desk, f"set zed features {', '.join(named[start : start + 20])}")
            use_all(desk, "zed", named[start : start + 20])
            play(desk, "undo")
        use_all(desk, "zed", list(usable(desk.game.party[0])))


def use_all(desk, user, names):
    (character,) = (
        each for each in desk.game.characters.values() if each.name.lower().startswith(user)
    )
    for name, entry in usable(character).items():
        power = power_of(entry)
        if name in names and power["on hit"]:
            play_fix_and_undo(desk, f'attack {user} quintain using "{name}" force')
        elif name in names and "Smite" in power["casts"]:
            play(desk, f"attack {user} quintain rolled 19")
            play_fix_and_undo(desk, f'use {user} "{name}"')
            play(desk, "undo")
        elif name in names:
            for each in lines_of("use", user, power):
                if power["does"] or " as " in each[0] or getattr(entry, "to_hit", None) is None:
                    play_fix_and_undo(desk, *each)


@pytest.mark.parametrize("part", range(3))
def test_every_action_and_trait_of_every_creature(edition, part):
    desk, shapes = table(edition), set()
    for sheet in powers.creatures(edition)[part::3]:
        play(desk, f'join "{sheet.name}"', f'rename "{sheet.name}" Ogg')
        for name, action in actions.by_name(sheet).items():
            start = "attack ogg"
            line = play_fix_and_undo(
                desk, f'{start} quintain with "{name}" force', f'{start} with "{name}" force'
            )
            key = shape(f"{action.plays} {action.save} {action.damage} {len(action.routines)}")
            if key not in shapes and "quintain" in line:
                shapes.add(key)
                odds_are_true(desk, line)
        varied = (
            each.name
            for each in sheet.entries
            if each.plays and (power_of(each).variants or each in sheet.traits)
        )
        use_all(desk, "ogg", list(varied))
        play(desk, "undo", "undo")
    assert len(shapes) > 20


def test_the_manual_gives_the_count(edition, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/fifth-powers.md").read_text(encoding="utf-8")
    assert all(each in manual for each in powers.table().split("\n") if edition in each)
