"""A GM's own words are played if they have one reading, and otherwise change nothing."""

import re
from random import Random

import pytest

from gmdesk.commands.speech.vocabulary import phrases, vocabulary_of
from gmdesk.commands.words import MAX_CHARACTERS
from gmdesk.desk.opening import scratch_desk
from tests.commands.speech import MEANINGS, NOTHING, TABLES, outcome, table
from tests.engine.table import attempt, play, refusal, seated

MEANT = [each for each in MEANINGS if each[1] != NOTHING]
TAKES_TEXT = ("tell", "note", "thread", "remind", "say")
BEFORE = ("don't", "never", "no", "not", "if", "maybe", "unless", "what if", "should", "did")
AFTER = ("if he fails", "unless they run", "or not", "maybe")


def told(reply):
    return re.sub(r"\W", "", reply.text.partition("  #")[0]).casefold()


@pytest.mark.parametrize(("name", "command"), MEANT)
def test_first_try_lines_do_what_they_mean(name, command):
    wanted, (game, _) = outcome(name, command)
    assert wanted.ok
    for line in MEANINGS[name, command]:
        reply, (after, _) = outcome(name, line)
        assert reply.ok, f"{line}: {reply.text}"
        # Otherwise it may differ in a name's letter case, or in `uses` for `loses`.
        assert told(reply) == told(wanted) or (after == game and reply.entry), line


@pytest.mark.parametrize("name", [name for name, command in MEANINGS if command == NOTHING])
def test_what_is_no_order_changes_nothing(name):
    desk = table(name)
    assert [line for line in MEANINGS[name, NOTHING] if attempt(desk, line).entry] == []


def babble(desk, random):
    """A line made of one meaning's own words and of what the table knows, in any order."""
    known = desk.known
    meaning = random.choice(known.vocabulary.meanings)
    words = [" ".join(random.choice(sorted(cue))) for cue in meaning.cues if cue]
    people = [*map(known.handle, known.seated.values()), "party"]
    values = {
        "NUMBER": ["1", "3", "-2", "+2", "12"],
        "AMOUNT": ["4", "-3", "2d6"],
        "THING": ["silver", "torches", "rope"],
        "DURATION": ["2 hours", "10m"],
        "CAST": ["wolf", "arbalists"],
        "NAME": ["Brass Key"],
        "TEXT": ["It is warm"],
    }
    for part in meaning.parts:
        if part.optional and random.random() < 0.75:
            continue
        if isinstance(part.takes, dict):
            choices = [" ".join(it) for listed in part.takes.values() for it in phrases(listed)]
        elif part.takes.name in ("POOL", "LEVEL", "WEAPON", "EFFECT", "HELD_EFFECT", "CLOCK"):
            choices = known.names(part.takes) or people
        else:
            choices = values.get(part.takes.name, people)
        leads = sorted(phrases(part.led_by)) if part.marked or random.random() < 0.2 else []
        lead = random.choice(leads) if leads else ()
        words.append(" ".join([*lead, random.choice(sorted(choices)).lower()]))
    random.shuffle(words)
    return " ".join(words)


def accepted(name):
    """Lines of table talk that change something at this table: first tries, and babble."""
    desk, random = table(name), Random(name)
    tries = [random.choice(MEANINGS[each]) for each in MEANT if each[0] == name]
    lines = [*tries, *(babble(desk, random) for _ in range(250))]
    previews = ((line, desk.preview(line)) for line in lines)
    found = [line for line, it in previews if it.read_as and not it.problem]
    assert len(found) > 30
    return found


@pytest.mark.parametrize("name", TABLES)
def test_an_accepted_line_does_exactly_what_its_reading_does(name):
    for line in accepted(name)[:90]:
        reply, done = outcome(name, line)
        again, done_again = outcome(name, reply.read_as)
        assert (reply.text, reply.facts, done) == (again.text, again.facts, done_again), line
        assert not again.read_as, line
        assert not reply.entry or reply.entry.line == reply.read_as


@pytest.mark.parametrize("name", TABLES)
def test_a_denial_or_a_condition_stops_any_accepted_line(name):
    desk, random = table(name), Random(name)
    for line in accepted(name):
        words = line.rstrip(".!").split()
        hedged = [f"{random.choice(BEFORE)} {line}"]
        if {words[0], desk.preview(line).read_as.split()[0]}.isdisjoint(TAKES_TEXT):
            hedged.append(f"{' '.join(words)} {random.choice(AFTER)}")
            at = random.randint(0, len(words))
            within_quotes = " ".join(words[:at]).count('"') % 2
            hedged += [] if within_quotes else [" ".join([*words[:at], "never", *words[at:]])]
        for each in hedged:
            assert not attempt(desk, each).entry, each


@pytest.mark.parametrize("name", TABLES)
def test_every_refusal_offers_lines_that_work(name):
    desk, random = table(name), Random(name)
    lines = [" ".join(babble(desk, random).split()[1:] + ["frob"][: n % 2]) for n in range(60)]
    refused = [line for line in lines if line and desk.preview(line).problem]
    assert len(refused) > 20
    for line in refused:
        offers = attempt(desk, line).suggestions
        assert 1 <= len(offers) <= 3, line
        assert [it.line for it in offers if desk.preview(it.line).problem] == [], line


@pytest.mark.parametrize(
    ("name", "line", "reading"),
    [
        ("calm", "clock new Alarm 4", "clock Alarm 4"),
        ("calm", "dunna agi athletics", "roll dunna agi+athletics"),
        ("calm", "add turnkey 3", "add turnkey x3"),
        ("calm", "crake is dead", "kill crake"),
        ("calm", "heal nim to full", "heal nim"),
        ("calm", "nim gets 5 gold # from the ferryman", "give nim 5 gold # from the ferryman"),
        ("calm", "everyone gets 5 gold", "give party 5 gold"),
        ("calm", "/clock pursuit show.", "clock pursuit show"),
        (
            "brawl",
            "dunna hits t1 with her paddle",
            'attack dunna turnkey1 with "Vat Paddle"',
        ),
        ("brawl", "t1 attacks nim, nim dodges", "attack turnkey1 nim dodge"),
        ("brawl", "init dunna 3 nim 12", "init dunna=3 nim=12"),
        ("brawl", "t2 takes 5", "hurt turnkey2 5"),
        ("brawl", "crake dazed one round", "effect crake dazed for 1"),
        ("brawl", "two arbalists show up", "join arbalist x2"),
        ("ambush", "party perception dc 15", "roll party perception vs 15"),
        ("ambush", "initiative bruna 14, cosmo 9", "fight bruna=14 cosmo=9 others"),
        ("calm", "give jory a plot point for that speech", "pp jory +1 # for that speech"),
        ("calm", "give nim 10 silver for the rescue", "give nim 10 silver # for the rescue"),
        ("calm", "give nim dunna's whistle", "give nim whistle from dunna"),
        ("calm", "whisper to nim's player The ring is cursed", "tell nim The ring is cursed"),
        ("calm", "dunna gives nim 2 silver", "give nim 2 silver from dunna"),
        ("melee", "bruna is blind", "effect bruna blinded"),
        ("melee", "bruna gets hit for 5", "hurt bruna 5"),
        ("calm", "take 2 stun off nim", "heal nim 2 stun"),
        ("calm", "add a hidden arbalist", "add arbalist hidden"),
        ("calm", "w jory 5 damage", "tell jory 5 damage"),
        ("ambush", "a wolf shows up", "add wolf"),
        ("calm", "give nim a wound", "hurt nim 1 wound"),
        ("brawl", "dunna hits turnkey 1 with a 6", "attack dunna turnkey1 total 6"),
        ("melee", "bruna is hit by the ogre for 9", "hurt bruna 9 # from ogre"),
        ("melee", "cosmo is healed by idris for 8", "heal cosmo 8 # from idris"),
        ("melee", "junia is grappled by the ogre", "effect junia grappled by ogre"),
        ("melee", "give bruna a level of exhaustion", "effect bruna exhaustion +1"),
        ("melee", "bruna readies a javelin", "wield bruna javelin"),
        ("ambush", "give bruna 5 temp hp", "temp bruna 5"),
        ("melee", "bruna takes 9 from the ogre", "hurt bruna 9 # from ogre"),
        ("melee", "junia heals cosmo for 6", "heal cosmo 6 # from junia"),
        ("tor", "the party rests for 8 hours and heals 4", "rest party 8h heal 4"),
    ],
)
def test_what_a_line_is_read_as(name, line, reading):
    desk = table(name)
    assert desk.preview(line).read_as == play(desk, line).read_as == reading


@pytest.mark.parametrize(
    ("name", "line", "offer"),
    [
        ("calm", "isket picks the lock", "roll isket agi+lock"),
        ("calm", "add guard", "new npc Guard"),
        ("calm", "duna takes 3", "hurt dunna 3"),
        ("calm", "kill pin", "kill pim"),
        ("calm", "add turnkye x2", "add turnkey x2"),
        ("calm", "the party finds 40 gold", "give party 40 gold"),
        ("calm", "is nim hurt?", "show nim"),
        ("brawl", "dunna attacks", "attack dunna turnkey1"),
        ("brawl", "the turnkey takes 2", "hurt turnkey1 2"),
        ("ambush", "perception dc 15", "roll party perception vs 15"),
        ("ambush", "bruna athletics 17", "roll bruna athletics vs 17"),
        ("brawl", "nim takes 3 stun and 2 wounds", "together hurt nim 3 stun && hurt nim 2 wound"),
        ("melee", "junia takes 5 and is prone", "together hurt junia 5 && effect junia prone"),
        ("melee", "bruna does 5 damage", "hurt goblin1 5 # from bruna"),
        ("melee", "the ogre hits bruna for 5 and she falls prone", "hurt bruna 5 # from ogre"),
        ("calm", "two turnkeys saunter in", "add turnkey x2"),
        ("melee", "attack lew ogre", "attack lew ogre force"),
    ],
)
def test_a_line_that_needs_a_guess_is_only_offered(name, line, offer):
    reply = attempt(table(name), line)
    assert not reply.ok and reply.suggestions[0].line == offer


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("calm", "no long rest"),
        ("calm", "give nim 5 gold if pim survives"),
        ("calm", "scene boiling house if they escape"),
        ("calm", "whisper party w/o jory He lies"),
        ("calm", "whisper jory nim You hear it"),
        ("calm", "nim gets a ring (cursed)"),
        ("calm", "heal nim to 15"),
        ("calm", "jory, give me alertness and covert, this one's formidable"),
        ("calm", "add turnkey=5"),
        ("brawl", "dunna and nim attack"),
        ("brawl", "dunna dodges turnkey 1's attack"),
        ("brawl", "dunna attacks crake, crake rolled 4"),
        ("brawl", "turnkey 2 appears"),
        ("melee", "the ogre does 5 damage"),
        ("melee", "the ogre takes a hit"),
        ("melee", "goblin 1 shoots cosmo"),
        ("melee", "bruna is hit by the ogre"),
        ("calm", "say quietly to nim that pim is a spy"),
        ("calm", "say only to nim the ring is cursed"),
        ("calm", "say nim only: there are wolves"),
        ("calm", "say there are wolves to nim quietly"),
        ("calm", "reveal crake to nim"),
        ("calm", "give nim a ring, it is cursed"),
        ("calm", "give nim ring, cursed, and 3 gold"),
        ("calm", "give nim a ring without the others knowing"),
        ("calm", "give nim the key quietly"),
        ("calm", "give nim the key behind jory's back"),
        ("calm", "give nim a sword and jory a shield"),
        ("calm", "give nim 10 gold tomorrow"),
        ("brawl", "dunna attacks turnkey 1 and turnkey 2"),
        ("melee", "goblins 1 and 2 attack bruna, junia and cosmo"),
        ("melee", "give bruna advantage"),
        ("melee", "bruna hits for 5"),
        ("melee", "bruna's ogre dies"),
        ("melee", "goblin 1 hits bruna's ogre for 4"),
        ("melee", "bruna, the ogre attacks cosmo"),
        ("melee", "bruna, cosmo takes 3"),
        ("melee", "bruna, goblins attack cosmo"),
        ("melee", "bruna hits on the ogre"),
        ("calm", "dunna gives 5 silver"),
        ("calm", "nim gives a plot point"),
        ("calm", "nim gives chase"),
        ("calm", "nim leaves"),
        ("calm", "send nim 5 silver"),
        ("calm", "dunna pays 5 silver for nim"),
        ("calm", "dunna pays nim's 5 silver"),
        ("calm", "say Jory is the traitor, only to Nim"),
        ("calm", "say in Nim's ear that Jory lies"),
        ("calm", "say Jory lies to Nim only"),
        ("calm", "tell nim if she asks that the guard lies"),
        ("calm", "tell the party about the wolf later"),
        ("melee", "hurt 2 goblins 3"),
    ],
)
def test_a_line_that_could_be_misread_is_refused(name, line):
    assert refusal(table(name), line)


@pytest.mark.parametrize(
    "line",
    [
        "everyone but junia takes 4",
        "tell the others that junia is cursed",
        "junia takes 10 gp",
        "junia saves against poison dc 12",
        "junia hides from the ogre",
        "junia loses 5 xp",
        "take junia 99 gold",
        "give junia a +1 dagger",
        "the ogre takes half of 15",
        "add 4 goblins and an ogre, hidden",
        "roll 6x4d6",
        "bruna's attacker takes 5",
        "bruna gains 5 max hp",
        "bruna plays dead",
        "bruna nearly dies",
        "bruna gives 5 gp to the beggar",
    ],
)
def test_an_offer_never_turns_a_line_into_something_else(line):
    reply = attempt(table("melee"), line)
    assert not reply.ok and {each.line.split()[0] for each in reply.suggestions} <= {"help", "note"}


@pytest.mark.parametrize(
    "line", ["edda will die", "will edda die", "hope the wolves die", "wolf 1 will attack edda"]
)
def test_a_name_that_is_also_a_word_makes_no_order_of_a_plan(line):
    desk = table("tor")
    play(desk, "new pc Will", "new pc Hope", "will takes 2")
    assert refusal(desk, line)


def test_a_whisper_in_brackets_is_not_offered_as_a_label():
    reply = attempt(table("calm"), "say Jory is the traitor (to Nim)")
    assert reply.suggestions[0].line == "tell nim: Jory is the traitor"


def test_calling_some_initiatives_leaves_nobody_out():
    desk = table("ambush")
    play(desk, "hide goblin3", "everyone roll initiative, bruna got 15")
    assert len(desk.game.fight.places) == 8


def test_a_potion_that_is_drunk_offers_its_healing():
    assert play(table("ambush"), "cosmo drinks his potion").hints[0].line == "heal cosmo 2d4+2"


def test_the_grammar_keeps_its_own_meanings():
    desk = table("melee")
    for line in ("roll bruna dex save rolled 10", "give bruna found footage", "view threads"):
        assert not play(desk, line).read_as
    assert not play(desk, 'give bruna "note, if found"', "clock Do Not Wake 4").read_as


def test_a_level_of_exhaustion_is_not_taken_for_a_known_effect():
    desk = table("melee")
    assert not play(desk, "effect bruna exhaustion 3", "effect cosmo exhaustion 3").read_as


def test_a_word_of_table_talk_is_not_the_start_of_a_name():
    desk = seated()
    play(desk, "new npc Turnkey", "fight mira=9 bram=6 turnkey=3")
    assert play(desk, "next turn").read_as == "next"
    assert desk.game.active.name == "Bram Oake"


def test_any_other_game_takes_table_talk():
    desk = scratch_desk(rules="any")
    play(desk, "new pc Ada hp 10 roll Spot d100")
    assert play(desk, "ada rolls spot under 45").read_as == "roll ada spot under 45"
    assert play(desk, "ada takes 3").text == "Ada takes 3 damage."


def test_fix_takes_table_talk():
    desk = seated()
    play(desk, "hurt mira 4", "fix -1 bram takes 4")
    assert [bool(one.damage) for one in desk.game.party] == [False, True]


@pytest.mark.parametrize("word", ["turnkey", "t1", "agi", "1", "the", "and", "dunna takes", "-t"])
def test_the_longest_line_is_refused(word):
    desk = table("brawl")
    for count in (38, MAX_CHARACTERS // (len(word) + 1)):
        assert refusal(desk, " ".join([word] * count) + " frob")


@pytest.mark.parametrize("rules", ["cortex", "target-number", "5e", "any"])
def test_declared_talk_names_only_parts_that_it_has(rules):
    for meaning in vocabulary_of(scratch_desk(rules=rules).system.commands()).meanings:
        names = {"", "cue", *(part.name for part in meaning.parts)}
        own = meaning.command.talk_options
        ordered = (
            it for part in meaning.parts if part not in own for it in (part.follows, part.precedes)
        )
        assert names.issuperset(ordered), meaning.talk


def test_table_talk_is_completed():
    desk = table("brawl")
    for line, word in (("dun", "dunna marl"), ("dunna att", "attack"), ("t1 is pro", "prone")):
        assert desk.complete(line).choices[0].text == word
