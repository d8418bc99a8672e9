"""A whole turn from a phone, and what comes to it to answer."""

from random import Random

import pytest

from gmdesk.base.values import replace
from gmdesk.desk.players import request_taker as said
from gmdesk.systems.fifth.powers.books import book
from tests.commands.phones import Phone, any_choice
from tests.engine.table import attempt, play, refusal, seated
from tests.systems.fifth.test_powers import players_read


@pytest.fixture
def fifth():
    desk = seated("5e")
    play(desk, "remove all", "new pc Ilya wizard 7 ac 12 hp 44 int 18")
    play(desk, "new pc Sera paladin 7 ac 18 hp 60 str 18 attack Longsword +7 1d8+4 slashing")
    play(desk, "fight sera=20 ilya=15 ogre x2=10")
    return desk


def hurt(desk, name):
    return next(it for it in desk.game.characters.values() if it.name == name).damage.total


@pytest.mark.parametrize("rules", ["cortex", "target-number", "5e"])
def test_an_attack_takes_one_choice_and_one_undo(rules):
    desk = seated(rules)
    hero, foe = desk.game.party[0], desk.game.npcs[0]
    play(desk, f'fight "{hero.name}"=30 "{foe.name}"=1')
    before, phone = desk.game, Phone(desk, hero.name)
    assert [each.title for each in phone.offers if each.is_open] == ["Attack"]
    reply = phone.take("Attack", foe.name)
    assert f"attacks {foe.name}" in reply.text and reply.entry.author == hero.id
    play(desk, "undo")
    assert desk.game == before
    phone.end_turn()
    assert desk.game.active.id != hero.id and not phone.of_kind("end")


def test_real_dice_come_first_to_hit_and_then_for_damage(fifth):
    sera, before = Phone(fifth, "Sera"), fifth.game
    assert sera.dice_for("Attack", "Ogre 2") == "d20"
    assert sera.dice_for("Attack", "Ogre 2", "Advantage") == "d20 d20"
    assert "Die 1 is a d20" in sera.send(sera.taking("Attack", "Ogre 2", faces=(21,))).message
    assert "Sera is to roll the damage" in sera.take("Attack", "Ogre 2", faces=(20,)).text
    assert hurt(fifth, "Ogre 2") == 0 and not sera.of_kind("end") and not sera.of_kind("action")
    sera.take("Add Divine Smite", "Level 2")
    assert sera.dice_for("Roll the damage") == " ".join(["d8"] * 8)
    assert not sera.take("Roll the damage", faces=(1, 2, 3, 4, 5, 6, 7, 8)).warnings
    assert hurt(fifth, "Ogre 2") == 40 and sera.of_kind("answer") == []
    assert [each.title for each in sera.offers if each.is_open] == ["Attack again"]
    play(fifth, "undo")
    assert fifth.game == before


def test_a_miss_asks_for_no_damage_and_a_prone_foe_for_two_dice(fifth):
    sera = Phone(fifth, "Sera")
    play(fifth, "effect ogre1 prone")
    assert sera.dice_for("Attack", "Ogre 1") == "d20 d20"
    assert "Die 2 is missing" in sera.send(sera.taking("Attack", "Ogre 1", faces=(3,))).message
    sera.take("Attack", "Ogre 1", faces=(1, 2))
    assert sera.of_kind("answer") == []


def test_the_gm_need_not_wait_for_the_damage(fifth):
    sera = Phone(fifth, "Sera")
    sera.take("Attack", "Ogre 1", faces=(15,))
    (hint,) = [it for it in play(fifth, "next").hints if "yet to roll" in it.text]
    play(fifth, "hurt ogre2 3")
    sera.take("Roll the damage", total=9)
    assert (hurt(fifth, "Ogre 1"), hurt(fifth, "Ogre 2")) == (9, 3)
    play(fifth, "undo", hint.line)
    assert hurt(fifth, "Ogre 1") >= 5 and "Roll the damage" not in " ".join(sera.titles)


def test_dice_that_tell_of_the_target_are_left_to_the_desk(fifth):
    play(fifth, "join zombie=1", "set zombie hp 90")
    sera = Phone(fifth, "Sera")
    sera.take("Attack", "Zombie", faces=(15,))
    sera.take("Add Divine Smite")
    assert sera.dice_for("Roll the damage") == "d8 d8 d8"
    assert "other dice" in sera.take("Roll the damage", faces=(8, 8, 8)).warnings[0]
    assert hurt(fifth, "Zombie") > 28


def test_a_spell_spends_one_slot_and_no_slot_can_be_spent_by_hand(fifth):
    ilya = Phone(fifth, "Ilya")
    play(fifth, "next")
    assert not any("Slots" in each for each in ilya.titles)
    assert ilya.dice_for("Cast", "Fireball", "Ogre 1", "Ogre 2", "Level 4") == " ".join(["d6"] * 9)
    reply = ilya.take("Cast", "Fireball", "Ogre 1", "Ogre 2", "Level 4", faces=(6,) * 9)
    assert reply.entry.line == 'cast ilya "Fireball" ogre1 ogre2 level 4'
    assert hurt(fifth, "Ogre 1") in (27, 54)
    spent = [it.full - it.held for it in fifth.game.party[0].own_counters if it.held < it.full]
    assert spent == [1]


def test_shield_answers_a_hit_though_the_gm_has_gone_on(fifth):
    ilya = Phone(fifth, "Ilya")
    play(fifth, "attack ogre1 ilya with greatclub rolled 8 / 4 4", "hurt ogre2 1", "next")
    assert ilya.of_kind("answer") == ["Shield: AC 17 against that 14"]
    ilya.take("Shield")
    assert hurt(fifth, "Ilya") == 0 and ilya.of_kind("answer") == []
    play(fifth, "undo")
    assert hurt(fifth, "Ilya") == 12


def test_a_reaction_is_not_offered_twice_in_a_round(fifth):
    ilya = Phone(fifth, "Ilya")
    play(fifth, "attack ogre1 ilya with greatclub rolled 8 / 4 4")
    ilya.take("Shield")
    play(fifth, "attack ogre2 ilya with greatclub rolled 13 / 1 1")
    assert ilya.of_kind("answer") == []


def test_each_blow_brings_a_save_for_concentration(fifth):
    ilya = Phone(fifth, "Ilya")
    play(fifth, "hurt ilya 1", "cast ilya fly", "hurt ilya 24", "hurt ilya 2")
    assert ilya.of_kind("answer") == [
        "Keep concentrating on fly: Constitution save, DC 12, and 1 more"
    ]
    ilya.take("Keep", faces=(19,))
    ilya.take("Keep concentrating on fly: Constitution save, DC 10", faces=(1,))
    assert ilya.of_kind("answer") == [] and not fifth.game.party[0].effects_named("flying")


def test_a_save_that_ends_a_condition_comes_before_the_end_of_the_turn(fifth):
    sera = Phone(fifth, "Sera")
    play(fifth, "add ghoul", "attack ghoul sera with claws sera=1 rolled 19")
    assert sera.of_kind("answer") == ["As your turn ends: a save against being paralyzed"]
    assert not sera.of_kind("action") and not sera.of_kind("end")
    sera.take("As your turn ends", faces=(20,))
    assert not sera.of_kind("action")
    sera.end_turn()


def test_a_potion_is_handed_over_drunk_and_rolled(fifth):
    sera, ilya = Phone(fifth, "Sera"), Phone(fifth, "Ilya")
    play(fifth, "give sera 3 potions of healing", "hurt ilya 20")
    assert "Ilya gets 2" in sera.take("Hand", "3 potions", "2", "Ilya").text
    ilya.take("Use something", "2 potions")
    ilya.take("Roll the potion", faces=(4, 3))
    assert hurt(fifth, "Ilya") == 11 and ilya.of_kind("answer") == []


def test_an_inspiration_die_is_added_to_an_asked_roll(fifth):
    ilya = Phone(fifth, "Ilya")
    play(fifth, "new pc Lark bard 7 cha 18", "use lark bardic inspiration ilya", "ask ilya arcana")
    assert "d8[5]" in ilya.answer("Inspiration", faces=(10, 5)).text
    assert "no Inspiration Die" in refusal(fifth, "roll ilya arcana inspired")


def test_in_cortex_a_hit_may_be_dodged_and_soaked(desk):
    mira = Phone(desk, "Mira")
    play(desk, "fight guard=9 mira=1", "attack guard mira rolled 4 4 / 1 / 3")
    assert [each.split()[0] for each in mira.of_kind("answer")] == ["Dodge", "Block", "Soak"]
    mira.take("Dodge", faces=(8, 6))
    assert hurt(desk, "Mira Vale") == 0 and mira.of_kind("answer") == []
    play(desk, "next")
    assert "extra" in mira.take("Attack, at a step", "Guard").entry.line


def test_a_boost_that_would_succeed_comes_to_them(desk):
    mira = Phone(desk, "Mira")
    play(desk, "roll mira agi vs hard rolled 1")
    assert mira.of_kind("answer") == []
    play(desk, "roll mira agi vs hard rolled 9")
    assert "success" in mira.take("Boost your 9: 3 PP is enough").text


def test_an_opposed_roll_may_be_asked_for_and_given_a_trait(desk):
    mira, bram = Phone(desk, "Mira"), Phone(desk, "Bram")
    assert "came to 7" in play(desk, "ask party agi+covert vs guard d12 rolled 7").text
    assert mira.ask.target == "vs Guard"
    trait = mira.ask.rows[0].options[0].label
    told = mira.answer(trait).text
    assert trait.split()[0] in told and "d12[7]" in told
    play(desk, "remove guard")
    assert "d12[7]" in bram.answer().text and not desk.game.ask


def test_a_task_may_be_asked_for_and_a_late_answer_does_not_begin_it_again(desk):
    mira, bram = Phone(desk, "Mira"), Phone(desk, "Bram")
    play(desk, "ask party str+athletics for gate vs 5")
    mira.answer(total=6)
    bram.answer(total=4)
    assert desk.game.tasks["gate"].progress == 10 and not desk.game.ask


def test_ending_a_turn_does_not_show_that_someone_hidden_had_it(desk):
    mira = Phone(desk, "Mira")
    play(desk, "hide warden", "fight warden=20 mira=10 guard=5")
    assert "Warden’s turn was passed over" in mira.end_turn().warnings[0]
    assert desk.game.active.name != "Mira Vale"
    play(desk, "undo")
    assert desk.game.active.name == "Warden"


def test_under_a_house_rule_the_gm_allows_or_denies_each_action(fifth):
    sera, last = Phone(fifth, "Sera"), play(fifth, "rule phones confirm").entry.number
    request = sera.taking("Attack", "Ogre 1", faces=(15,))
    outcome = sera.send(request)
    assert outcome.message == sera.send(request).message == said.HELD
    assert "Sera wants: attack sera ogre1 with longsword rolled 15" in outcome.reply.text
    assert sera.send(sera.taking("Attack", "Ogre 2")).message == said.STILL_HELD
    assert fifth.save.last == last and "d20[15]" in play(fifth, "allow").text
    sera.take("Roll the damage")
    sera.send(sera.taking("Attack again", "Ogre 2"))
    assert "turned it down" in play(fifth, "deny").text
    assert "No player" in refusal(fifth, "allow")


CLASSES = "barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard"


@pytest.mark.parametrize("edition", ["2014", "2024"])
@pytest.mark.parametrize("class_", CLASSES.split())
def test_every_feature_on_offer_is_played(edition, class_):
    play_all_that_is_offered(edition, f"{class_} 20")


@pytest.mark.parametrize("edition", ["2014", "2024"])
@pytest.mark.parametrize("part", range(10))
def test_every_spell_on_offer_is_played(edition, part):
    play_all_that_is_offered(edition, "wizard 20", book(edition, "spells").names[part::10])


def play_all_that_is_offered(edition, hero, spells=()):
    desk, random = seated("5e"), Random(hero)
    play(desk, "remove all", f"rule edition {edition}", "new pc Odo hp 300")
    play(desk, f"new pc Zed {hero} hp 300 attack Club +4 1d4+2 bludgeoning")
    if spells:
        play(desk, f"set zed spells {', '.join(spells)}")
    play(desk, "fight zed=20 odo=15 ogre x2=10")
    zed, before = Phone(desk, "Zed"), desk.game
    for offer in (each for each in zed.offers if each.kind == "action"):
        for first in offer.rows[0].options:
            rows = [it for it in offer.rows[1:] if first.key in it.only_with]
            chosen = (
                it.options[0] if it.title == "How much" else random.choice(it.options)
                for it in rows
            )
            labels = [first.label, *(each.label for each in chosen)]
            outcome = zed.send(zed.taking(offer.title, *labels))
            assert outcome.ok and not outcome.reply.text.startswith("Note"), (labels, outcome)
            play(desk, "undo")
            assert desk.game == before


HEROES = {
    "cortex": "agi d10 str d8 melee d8 weapon Sword d6 W (agi+melee)"
    " spell Zap (wil+int, easy, deals 2d6 wound)",
    "target-number": "weapon Sword 2d6 spell Zap 2d6",
    "5e": "paladin 5 ranger 3 wizard 5 hp 900 attack Sword +7 1d8+4 slashing",
}
OTHER_FIGURES = {
    "cortex": ["set foe armor 9", "set foe lp 1", "effect foe cursed agi -2", "hurt foe 99 secret"],
    "target-number": ["set foe evade 2", "set foe health 1", "hurt foe 99 secret"],
    "5e": [
        *("set foe ac 3", "set foe hp 1", "set foe type undead", "set foe immune slashing, fire"),
        *("effect foe paralyzed secret", "effect foe invisible secret", "hurt foe 1 secret"),
        "hurt foe 99 secret",
    ],
}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("rules", HEROES)
def test_no_offer_dice_or_refusal_depends_on_an_npcs_figures_or_on_anyone_hidden(rules, seed):
    random, phones = Random(seed), []
    lurkers = ['new npc "Foe Chief" hidden', f'join "foe chief"={random.choice((1, 15, 30))}']
    secrets = [*random.sample(OTHER_FIGURES[rules], 2), *lurkers, "act zed secret"]
    for own in ([], secrets):
        desk = seated(rules)
        play(desk, "remove all", f"new pc Zed {HEROES[rules]}", "new npc Foe", "new npc Other")
        play(desk, "give zed 3 ropes", "fight zed=20 foe=10 other=5")
        assert sum(attempt(desk, each).ok for each in own) >= len(own) - 1
        phones.append(Phone(desk, "Zed"))
    plain, veiled = phones
    assert plain.offers == veiled.offers and plain.of_kind("action")
    for offer in plain.offers * 6:
        request = replace(plain.taking(offer.title), options=tuple(any_choice(random, offer)))
        asked = [each.send(replace(request, which_dice=True)) for each in phones]
        assert asked[0] == asked[1]
        faces = tuple(int(die[1:]) - random.choice((0, 0, 1, -1)) for die in asked[0].dice)
        outcomes = [each.send(replace(request, faces=faces)) for each in phones]
        assert len({(each.ok, each.message) for each in outcomes}) == 1
        if outcomes[0].ok:
            told = [
                [it.outcome for it in each.reply.entry.results if it.strike] for each in outcomes
            ]
            # How an attack went is public, and what follows may rightly depend on that.
            if told[0] == told[1] and outcomes[0].reply.entry.awaits_damage:
                assert plain.offers == veiled.offers
            for each in phones:
                play(each.desk, "undo")


def test_shield_is_offered_alike_for_a_critical_hit_which_players_are_not_told(fifth):
    ilya, offered = Phone(fifth, "Ilya"), []
    play(fifth, "set ilya ac 24")
    for line in ("rolled 20 / 1 1 1 1", "plus 1 rolled 19 / 1 1"):
        play(fifth, f"attack ogre1 ilya with greatclub {line}")
        offered.append(ilya.of_kind("answer"))
        play(fifth, "undo")
    assert offered == [["Shield: AC 29 against that 26"]] * 2


def test_late_damage_lands_though_its_victim_has_acted_since(fifth):
    sera = Phone(fifth, "Sera")
    play(fifth, "hurt ogre1 55")
    assert "damage to come" in str(sera.take("Attack", "Ogre 1", faces=(15,)).brief)
    play(fifth, "next", "next", "attack ogre1 ilya rolled 15 / 2 2")
    reply = sera.take("Roll the damage", faces=(8,))
    assert [it.status for it in fifth.game.npcs if it.name == "Ogre 1"] == ["dead"]
    assert hurt(fifth, "Ilya") == 8 and "lands only now" in reply.warnings[0]
    assert not sera.of_kind("answer")


def test_damage_is_still_the_players_after_a_fix_and_is_missed_at_a_new_scene(fifth):
    sera = Phone(fifth, "Sera")
    number = sera.take("Attack", "Ogre 1", faces=(15,)).entry.number
    play(fifth, f"fix {number} attack sera ogre2")
    assert hurt(fifth, "Ogre 2") == 0 and sera.dice_for("Roll the damage") == "d8"
    assert any("never had its damage" in it for it in fifth.run("scene Later force").warnings)


def test_a_player_is_told_the_damage_that_they_rolled(fifth):
    sera = Phone(fifth, "Sera")
    sera.take("Attack", "Ogre 1", faces=(15,))
    sera.take("Roll the damage", faces=(5,))
    assert "Sera rolls 9 for damage." in players_read(fifth)


def test_a_turn_cannot_be_ended_while_its_attack_waits_for_the_gm(fifth):
    sera = Phone(fifth, "Sera")
    play(fifth, "rule phones confirm")
    sera.take("Attack", "Ogre 1", faces=(2,))
    assert sera.send(sera.taking("End my turn")).message == said.STILL_HELD
    assert "attacks Ogre 1" in fifth.run("allow").text


@pytest.mark.parametrize("by_the_gm", [False, True])
def test_a_potion_heals_one_friend_once(fifth, by_the_gm):
    sera = Phone(fifth, "Sera")
    play(fifth, "give sera potion of healing", "hurt ilya 20")
    sera.take("Use something", "potion")
    if by_the_gm:
        play(fifth, "heal ilya 7")
    else:
        sera.take("Roll the potion", "Ilya", faces=(2, 3))
    assert hurt(fifth, "Ilya") == 13 and sera.of_kind("answer") == []


def test_a_save_ends_the_turn_though_someone_hidden_truly_has_it(fifth):
    ilya = Phone(fifth, "Ilya")
    play(fifth, "add wolf hidden", "join wolf=17", "effect ilya paralyzed until wis 2", "next")
    ilya.take("As your turn ends", faces=(20,))
    assert not ilya.of_kind("action") and ilya.of_kind("end")


def test_shield_is_past_once_concentration_has_been_rolled(fifth):
    ilya = Phone(fifth, "Ilya")
    play(fifth, "cast ilya haste sera", "attack ogre1 ilya rolled 8 / 2 2")
    assert [it.split()[0] for it in ilya.of_kind("answer")] == ["Shield:", "Keep"]
    ilya.take("Keep", faces=(1,))
    assert ilya.of_kind("answer") == []


def test_each_target_of_a_mob_may_meet_the_blow_that_hit():
    desk = seated("cortex")
    play(desk, "new npc Thug x4", "fight thugs=20 mira=5 bram=4")
    hit, miss = "6 / 1", "2 / 6"
    play(desk, f"attack thugs mira,bram rolled {miss} / {hit} / {hit} / {miss}")
    mira, bram = Phone(desk, "Mira"), Phone(desk, "Bram")
    assert hurt(desk, "Mira Vale") and hurt(desk, "Bram Oake")
    for phone, title in ((mira, "Dodge Thug 3"), (bram, "Dodge Thug 2")):
        faces = tuple(int(each[1:]) for each in phone.dice_for(title).split())
        assert "(sent by" in str(phone.take(title, faces=faces).brief)
    assert not hurt(desk, "Mira Vale") and not hurt(desk, "Bram Oake")


def test_a_boost_of_the_opposition_is_against_every_answer():
    desk = seated("cortex")
    play(desk, "new pc Cade", "set guard pp 5", "ask party agi vs guard ale rolled 3")
    Phone(desk, "Mira").answer(faces=(4,))
    Phone(desk, "Bram").answer(faces=(4,))
    play(desk, "boost guard 2")
    Phone(desk, "Cade").answer(faces=(4,))
    assert [(it.target, it.outcome) for it in desk.game.open_rolls] == [(5, "failure")] * 3
