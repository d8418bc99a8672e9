"""A typed word is understood or refused. It is never dropped, and never taken into a name."""

import re
import sys
from functools import cache
from random import Random

import pytest

from gmdesk.desk.desk import Desk
from gmdesk.desk.memory_save import MemorySave
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.state.installed import rules_named
from gmdesk.views.players import table as players
from tests.commands.test_any_line import word_for
from tests.engine.table import attempt, play, refusal, seated, shown

# On these tables every word has something to bite on: nobody is unhurt, unarmored or at a limit.
SETTING = {
    "cortex": (
        "add guard x2",
        "set all lp 400 armor 1",
        "hurt all 120",
        "set all pp 6",
        "task lock vs 1",
        "effect all blinded",
    ),
    "target-number": ("add goblin x2", "set all health 400", "hurt all 120", "effect all blinded"),
    "5e": ("new npc Thug x2", "set all hp 400", "hurt all 120", "effect all deafened"),
    "any": ("add guard x2", "set all hp 400", "hurt all 120", "effect all blinded"),
}
FIGHTS = {
    "cortex": ("fight mira=9 guard=7 bram=5", "act bram", "attack mira guard total 12 / 2"),
    "target-number": ("fight darius=9 goblin=7", "attack darius goblin total 19"),
    "5e": ("fight tamsin=9 foes=7 wick=5", "attack tamsin hound total 19"),
    "any": ("fight mira=9 guard=7 bram=5", "rule bands miss 7 hit", "roll mira spot"),
}
STRAYS = ("2", "+2", "-1", "d8", "x2", "2 rounds", "#2", "secret", "public", "blind", "hidden")
"""Put anywhere in a line, as a GM does who guesses at the grammar."""
FLAGS = {
    word
    for rules in SETTING
    for each in rules_named(rules).commands()
    for word, takes in each.keywords.items()
    if not takes
}
PROSE = ("note", "say", "jot", "annotate", "scene", "help", "log", "stats", "task", "fix", "view")
"""Their numbers are a part of the GM's own text."""


@cache
def table(rules, fighting):
    desk = seated(rules)
    play(desk, *SETTING[rules], *(FIGHTS[rules] if fighting else ()))
    return desk.game


def outcome(game, line):
    """All that a line did, apart from the keeping of its own words."""
    desk = Desk(MemorySave(game), seed=1)
    reply = attempt(desk, line)
    if not reply.ok:
        return None
    done = (reply.entry.events, reply.entry.visibility) if reply.entry else reply.text
    return done, reply.warnings, desk


def any_line(rules, random):
    skipped = (*PROSE, "forecast", "odds")
    command = random.choice(
        [c for c in rules_named(rules).commands() if not c.files and c.name not in skipped]
    )
    words = [command.name, *(word_for(place, rules, random) for place in command.takes)]
    for keyword, places in command.keywords.items():
        names_a_task = (command.name, keyword) == ("roll", "for")
        if random.random() < (0.6 if keyword == "vs" else 0.07) and not names_a_task:
            words += [keyword, *(word_for(place, rules, random) for place in places[:1])]
    if random.random() < 0.5:
        words.insert(
            random.choice((len(words), random.randint(1, len(words)))), random.choice(STRAYS)
        )
    return " ".join(words)


def true_anyway(line, rules):
    """`force` is leave that may not be needed. A kind of damage may be the one that it would be."""
    one_kind = (
        rules == "target-number" or line.startswith("heal") or re.search(r" (0|d4-9)\b", line)
    )
    leave = {"force", "extra"} if line.startswith("act") and "force" in line else {"force"}
    if line.startswith("fight"):
        leave.add("others")  # There may be none.
    if line.startswith("counter"):
        leave.add("private")  # A new one is, until told otherwise.
    if line.startswith("add"):
        leave.add("foe")  # A fresh copy is one until told otherwise.
    if rules == "5e":
        # They say what is so, which may be what the desk assumed or matter to nobody here.
        leave |= {"near", "far", "magical", "silvered", "adamantine", "public", "now"}
        if line.startswith("hurt"):
            leave |= {"critical", "crit"}  # With a plain number, it matters only to the dying.
    return leave | {"stun", "wound", "wounds", "armor", "armour", "drain"} if one_kind else leave


def rewordings(line, rules):
    """For each number and each option, the lines in which only that is different."""
    for found in re.finditer(r"(?<!g1-)[0-9]+", line):
        others = (int(found[0]) + by for by in (2, -1, 7))
        yield found[0], [f"{line[: found.start()]}{each}{line[found.end() :]}" for each in others]
    for found in re.finditer(r" ([a-z]+)(?= |$)", line):
        if found[1] in FLAGS - true_anyway(line, rules):
            yield found[1], [line[: found.start()] + line[found.end() :]]


@pytest.mark.parametrize("rules", SETTING)
@pytest.mark.parametrize("seed", range(4))
def test_no_accepted_line_has_a_number_or_an_option_that_made_no_difference(rules, seed):
    random, accepted = Random(seed), 0
    for _ in range(500):
        game, line = table(rules, random.random() < 0.6), any_line(rules, random)
        if (found := outcome(game, line)) is None:
            continue
        accepted += 1
        done, warnings, desk = found
        # No number can matter past a stated limit, in a Trivial action, or among no dice at all.
        moot = re.search("stops at|trivial| 0 .*(d8|x2)", " ".join((line, *warnings)))
        for word, lines in () if moot else rewordings(line, rules):
            others = [outcome(game, each) for each in lines]
            same = [each is not None and each[:2] == (done, warnings) for each in others]
            assert not all(same), f"“{word}” made no difference in: {line}"
        names = [e.effect.name for e in done[0] if isinstance(e, ev.EffectBegan)]
        assert not any(re.search("(?<!exhaustion )[0-9]", name) for name in names), line
        for one in desk.game.characters.values():
            assert not re.search(r" (d8|x2|[-+#]|rounds|secret|public|blind|hidden)", one.name), (
                line
            )
        if "secret" in line.split():
            assert players.table_view(desk.save, desk.game, desk.campaign) == players.table_view(
                MemorySave(game), game, Campaign()
            ), line
    assert accepted > 50


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("next secret", "cannot be secret"),
        ("next blind", "cannot be blind"),
        ("init mira 4 secret", "cannot be secret"),
        ("leave guard secret", "cannot be secret"),
        ("remove warden secret", "cannot be secret"),
        ("hide warden secret", "cannot be secret"),
        ("fight end secret", "cannot be secret"),
        ("session end secret", "cannot be secret"),
        ("aloud off secret", "cannot be secret"),
        ("fight end hidden", "does nothing"),
        ("roll mira agi public", "does nothing"),
        ("wield mira fists force", "does nothing"),
        ("rule secret", "does nothing"),
        ("attack mira guard extra", "first action"),
        ("attack mira guard #2", "guard2"),
        ("odds d6 rolled 3", "rolls no dice"),
        ("odds party ale mira=4", "rolls no dice"),
        ("roll mira agi vs trivial pp 2", "needs no dice"),
        ("roll mira agi vs trivial total 2", "needs no dice"),
        ("roll mira agi step 0", "from 1"),
        ("rest 3h step -1", "Nobody rolls"),
        ("damage +2", "use hurt"),
        ("task lock vs +5", "whole Threshold"),
        ("add guard=5", "does nothing"),
        ("forecast guard=5", "does nothing"),
        ("init mira=3 5", "left over"),
        ("init mira=3 mira=5", "two Initiatives"),
        ("init mira=3 guard +2", "A change"),
        ("join mira=5 warden", "in the fight already"),
        ("effect guard burning d6", "not understood"),
        ("effect guard limping agx -1", "no Attribute"),
        ("effect guard agi -1", "Name the effect first"),
        ("effect guard slow 1 round for 2", "two durations"),
        ("new npc Spy secret", "not understood"),
        ("reroll #12", "only be a label"),
        ("new npc 3 thugs", "not understood"),
        ("add mira", "at the table already"),
        ("new npc Thug Knife d4", "no stat"),
        ("new npc Thug LP12", "not understood"),
        ("new npc Hob: nervous x2", "before the colon"),
        ("new npc Rat x1d4", "not understood"),
        ("new npc Rat, nervous", "colon"),
        ("new npc Sir Hal Swords d8", "no stat"),
        ("new npc Hob: nervous, agi d8", "before the colon"),
        ("new npc " + "x" * 61, "stops at 60"),
        ("scene " + "x" * 81, "stops at 80"),
        ("scene Ambush secret", "never see"),
        ("set mira agi d8 agi d10", "twice"),
        ("set mira asset Keen d4 d6", "name is missing"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(line, says):
    desk = seated()
    play(desk, "fight mira=9 guard=4")
    assert says in refusal(desk, line)


@pytest.mark.parametrize(
    "stats", ["power Lesser Fireball 4d6+6", "power Bolt 2", "gold 4", "club 1d6", "ac 12"]
)
def test_what_is_no_skill_does_not_become_one(stats):
    assert "no stat" in refusal(seated("target-number"), f"set darius {stats}")


@pytest.mark.parametrize(
    ("rules", "line", "reply"),
    [
        ("cortex", "set guard perception d6", "Guard: Perception d4 → d6."),
        ("cortex", "set mira agi +1 lp -2", "Mira Vale: Agility d10 → d12, Life Points 14 → 12."),
        ("cortex", "set mira lp=4 pp +2", "Mira Vale: Life Points 14 → 4, Plot Points 6 → 8."),
        ("cortex", "set mira drop brave # lost", "Mira Vale: Asset Brave is dropped.  # lost"),
        ("cortex", "set mira agi d10", "Mira Vale’s sheet is as it was."),
        ("target-number", "set darius tracking +1", "Darius: Tracking 2d6+1 → 2d6+2."),
        ("target-number", "set darius skill Sea Lore 2", "Darius: new Sea Lore 2d6."),
    ],
)
def test_set_says_what_changed(rules, line, reply):
    assert play(seated(rules), line).text == reply


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("limping agi -1", "is limping (Agility -1)."),
        ("bad leg melee weapons -1 3 rounds", "has bad leg (Melee Weapons -1) for 3 rounds."),
        ("slow for 2 agi -1, str-2", "is slow (Agility -1, Strength -2) for 2 rounds."),
        ('"level 2 chill" -1', "has level 2 chill (-1)."),
        ("blind", "is blind."),
        ("is asleep", "is asleep."),
        ("war cry", "has war cry."),
    ],
)
def test_an_effects_words(words, told):
    assert play(seated(), "fight", f"effect guard {words}").text == f"Guard {told}"


def test_a_sign_changes_initiative_and_an_equals_sign_sets_it():
    desk = seated()
    play(desk, "fight party=8 mira=6 guard=7", "init party -3", "init guard=-1")
    assert [place.initiative for place in desk.game.fight.places] == [5, 3, -1]


def test_an_improvised_name_ends_where_it_should():
    desk = seated()
    play(desk, "new npc Old Mara d8 agi: d10 x2: 40 years old, has a hidden knife hidden")
    name, attributes, notes, hidden = shown(desk, "mara2", "name", "attributes", "notes", "hidden")
    assert (name, notes, hidden) == ("Old Mara 2", "40 years old, has a hidden knife", True)
    assert list(attributes.values()) == ["d10", *["d8"] * 5]


def test_a_file_may_have_a_hash_in_its_name(tmp_path):
    desk = seated()
    play(desk, f"write mira {tmp_path}/take#2.md")
    assert play(desk, f"update {tmp_path}/take#2.md # again").entry.label == "again"


@pytest.mark.skipif(sys.platform == "win32", reason="There a backslash parts folders.")
def test_an_export_may_go_to_a_dragged_path(tmp_path):
    play(seated(), rf"export log {tmp_path}/Old\ Mill.md")
    assert (tmp_path / "Old Mill.md").exists()


@pytest.mark.parametrize("note", ["hidden, nervous", "nervous, Hidden", "nervous hidden"])
def test_hidden_holds_in_a_note(note):
    desk = seated()
    play(desk, f"new npc Thug: {note}")
    assert shown(desk, "thug", "hidden", "notes") == (True, "nervous")
