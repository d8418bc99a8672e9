import pytest

from tests.engine.table import play, refusal, seated, shown


@pytest.mark.parametrize(
    ("who", "rating", "says", "cost"),
    [
        ("mira", "covert", "Covert d4 → d6", 6),
        ("mira", "swords", "Swords d10 → d12", 12),
        ("mira", "melee/sw", "Swords d10 → d12", 12),
        ("mira", "melee/long axes", "new Melee Weapons/Long Axes d8", 8),
        ("mira", "lore", "new Lore d2", 2),
        ("mira", "skill sailing", "new Sailing d2", 2),
        ("mira", "vit", "Vitality d8 → d10, Life Points 14 → 16", 40),
        ("mira", "athletics force", "Athletics d6 → d8", 8),
        ("bram", "str", "Strength d12+d2 → d12+d4", 64),
        ("bram", "swords", "new Melee Weapons/Swords d8", 8),
    ],
)
def test_a_step_is_paid_for(who, rating, says, cost):
    desk = seated()
    play(desk, f"xp {who} +{cost - 1}")
    assert f"costs {cost} XP" in refusal(desk, f"advance {who} {rating}")
    assert says in play(desk, f"xp {who} +1", f"advance {who} {rating}").text
    assert shown(desk, who, "xp") == 0
    assert "costs" in refusal(desk, "fix -2 xp warden +1")
    play(desk, "undo")
    assert shown(desk, who, "xp") == cost


@pytest.mark.parametrize(
    ("rating", "why"),
    [
        ("athletics", "stop at d6"),
        ("covert/locks", "Covert is d4"),
        ("covrt", "Did you mean Covert"),
        ("melee/axes d10", "no die"),
        ("s", "could be"),
    ],
)
def test_what_cannot_be_advanced(rating, why):
    desk = seated()
    play(desk, "xp mira +99")
    assert why in refusal(desk, f"advance mira {rating}")


def test_completion_offers_each_step_with_its_price():
    desk = seated()
    play(desk, "xp mira +9999")
    choices = desk.complete("advance mira ").choices
    assert (choices[0].name, choices[0].note) == ("Covert", "d6 for 6 XP")
    assert not any(desk.preview(f"advance mira {each.text}").problem for each in choices)


def test_a_budget_only_guides():
    desk = seated()
    reply = play(desk, "new pc Ogre d12 melee d6 (Clubs d10) lore/law d8", "budget ogre")
    assert reply.facts["attributes"] == {"spent": 72, "budgets": [42, 48, 54]}
    assert "Skills cost 12: 50 left of 62" in reply.text
    assert "30 over 42" in reply.text and "raise Lore" in reply.text
