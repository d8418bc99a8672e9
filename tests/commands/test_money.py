"""Buying, selling, paying, splitting and looting, in which nothing is ever made or lost."""

from collections import Counter
from random import Random

import pytest

from gmdesk.engine.sheets.money import USUAL_COINS, Coin, Coinage
from tests.commands.test_world import vault
from tests.engine.table import attempt, play, refusal, seated, shown

ODD = (Coin("crown", 240), Coin("florin", 24), Coin("groat", 4, in_change=False), Coin("penny", 1))


@pytest.mark.parametrize("coins", [USUAL_COINS, ODD])
def test_a_payment_costs_exactly_its_price_and_spends_no_coin_that_is_lacking(coins):
    random, coinage = Random(1), Coinage(coins)
    for _ in range(3_000):
        purse, price = (
            {it.name: random.choice((0, 0, 1, 2, 13)) for it in coins} for _ in range(2)
        )
        if coinage.worth(purse) >= coinage.worth(price):
            change = coinage.paying(purse, price)
            assert coinage.worth(change) == -coinage.worth(price)
            assert all(purse[name] + count >= 0 for name, count in change.items())


def holdings(desk):
    """Of everyone together: their money's worth, and how many they have of each other thing."""
    held, coinage = Counter(), desk.game.coinage
    for pile in (
        it for one in (None, *desk.game.characters.values()) for it in desk.campaign.things(one)
    ):
        coin = coinage.named(pile.name)
        held["money" if coin else pile.key] += pile.count * (coin.worth if coin else 1)
    return held


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_made_or_lost(seed):
    random, desk = Random(seed), seated()
    play(
        desk,
        "loot guard warden",
        "give all 3 gp",
        "give stash 7 silver pieces, 20 pelts",
        "give warden 9 gold",
    )
    worked = 0
    for _ in range(60):
        one, other = random.sample(("mira", "bram", "stash"), 2)
        price = f"{random.randint(1, 14)} {random.choice(('sp', 'silver', 'copper', 'gold coins'))}"
        line = random.choice(
            (
                f"buy {one} 2 pelts for {price} each from {other}",
                f"sell {one} pelt for {price} to {other}",
                f"pay {one} {price} to {random.choice((other, 'guard'))}",
                f"split {random.choice(('money', 'gold', 'pelts'))} from {one}",
                f"loot {random.choice(('guard', 'warden'))} to {one}",
                f"fix -2 pay {one} {price} to {other}" if worked > 2 else "show money",
            )
        )
        before = holdings(desk)
        worked += attempt(desk, line).ok
        assert holdings(desk) == before, line
    assert worked > 15


def test_a_coin_is_one_pile_under_any_of_its_names():
    desk = seated()
    play(desk, "new pc Ivo gear 2 gp, 3 gold", "give ivo 4 gold pieces", "take ivo 8 gp")
    assert list(shown(desk, "ivo", "items").values()) == [1]


def test_an_adventure_may_have_its_own_coins(tmp_path):
    desk = seated()
    play(
        desk, vault(tmp_path, {"a.md": "---\ncoins: [crown 240, shilling 12 s, penny 1]\n---\n# A"})
    )
    play(desk, "give mira a crown", "mira buys a hat for 3 shillings", "pay mira 1s 5 pennies")
    assert "15 shilling, 7 penny" in play(desk, "show money").text
    assert "no coin" in refusal(desk, "pay mira 1 gold")


@pytest.mark.parametrize(
    ("rules", "foe", "hero", "weapon", "dice"),
    [
        ("cortex", "warden", "mira", "mace", "Mace d"),
        (
            "target-number",
            "new npc Thug weapon Maul 2d4 (to-hit +1) weapon Bite 1d4",
            "darius",
            "maul",
            "2d4",
        ),
        ("5e", "add ogre", "wick", "greatclub", "2d8"),
    ],
)
def test_a_looted_weapon_works_for_whoever_holds_it_and_nobody_else(rules, foe, hero, weapon, dice):
    desk = seated(rules)
    foe = play(desk, foe) and desk.game.npcs[-1].name if " " in foe else foe
    play(desk, f"loot {foe} to {hero}", f"wield {hero} {weapon}", f"effect {foe} asleep")
    assert "Bite" not in shown(desk, hero, "items") and "nothing" in refusal(desk, f"loot {foe}")
    assert dice in play(desk, f"show {hero}").text
    play(desk, f"attack {hero} {foe}", "undo")
    play(desk, f"give stash {weapon} from {hero}", f"clear {foe} asleep")
    assert "no longer has" in refusal(desk, f"attack {hero} {foe}")
    assert "no longer has" in refusal(desk, f"attack {foe} {hero} with {weapon}")


def test_a_hero_has_their_own_bonuses_with_a_looted_weapon():
    desk = seated("5e")
    play(
        desk,
        "new pc Korg barbarian 5 str 16",
        "add ogre",
        "loot ogre to korg",
        "wield korg greatclub",
    )
    assert "d20[10]+6" in (text := play(desk, "attack korg ogre rolled 10 / 1 1").text)
    assert "2d8[1,1]+3" in text


def test_two_unlike_weapons_of_one_name_keep_their_own_figures():
    desk = seated()
    play(desk, "new npc Ogre weapon Mace d12 B (str+melee)", "loot warden ogre")
    assert {"Mace", "ogre’s Mace"} <= shown(desk, "stash", "items").keys()


def test_an_aside_in_a_things_name_stays_on_its_page():
    desk = seated()
    play(desk, 'give guard "locket (cursed)"', "loot guard")
    assert "locket" in shown(desk, "stash", "items") and "cursed" in shown(desk, "locket", "notes")


def test_a_bought_weapon_can_be_wielded_in_fifth_edition():
    desk = seated("5e")
    play(desk, "new pc Korg barbarian 5 str 16", "give korg 10 gp 5 sp", "add ogre")
    play(desk, "buy korg maul for 10 gp", "wield korg maul")
    assert "2d6[1,1]+3" in play(desk, "attack korg ogre rolled 10 / 1 1").text


def test_an_npc_pays_with_what_is_written_down_before_what_is_not():
    desk = seated()
    play(desk, "give warden 15 gp", "give mira gem")
    assert "15 gold" in play(desk, "sell mira gem for 16 gp to warden").warnings[0]
    assert not desk.campaign.pile(desk.game.npcs[-1], "gp")
    assert play(desk, "pay warden 1 gp to mira").text == "Warden pays 1 gold to Mira Vale."


def test_paying_the_party_has_to_say_whether_it_is_each():
    desk = seated()
    play(desk, "give stash 9 gp")
    each = desk.run("pay stash 4 gp to party").suggestions[0].line
    assert play(desk, each, "show stash").text == "1 gp"
