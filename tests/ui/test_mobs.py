from tests.engine.table import play, seated


async def test_twelve_mooks_attack_in_at_most_eight_keystrokes(launch):
    desk = seated()
    play(desk, "new npc Cultist x12", "effect cultists feeble step agi -1 step str -1")
    play(desk, "fight mira=12 cultists=8 mob bram=3", "next")
    async with launch(desk) as gm:
        await gm.type("a bra")
        await gm.sees("12 attacks on Bram Oake")
        await gm.type("\r")
        assert gm.keys <= 8
        assert sum(gm.game.fight.actions.values()) == 12
