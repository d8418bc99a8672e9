"""The pages of the world, on the screen."""

from gmdesk.desk.opening import open_desk


async def test_a_note_is_on_the_page_of_whomever_it_names(launch, saves):
    desk = open_desk(saves, "night", adventure="blackoon")
    async with launch(desk) as gm:
        await gm.run("new place Saltmere: a marsh town")
        await gm.run("new npc Widow Sefa neutral at saltmere")
        await gm.run("new clue at saltmere: The cellar was dug from below")
        await gm.run("note sefa owes them a room")
        await gm.run("show saltmere")
        for text in ("a marsh town", "Widow Sefa", "not yet met", "The cellar was dug"):
            await gm.sees(text)
        await gm.run("show sefa")
        await gm.sees("Where: Saltmere")
        await gm.run("view search owes room")
        await gm.sees("Widow Sefa")
        assert desk.save.entry(desk.save.last).line == "note sefa owes them a room"
