"""Sheets from other tools, as the screen shows them before anyone is seated."""

import pytest

from gmdesk.desk.opening import open_desk
from tests.formats.files import beyond, official, pdf, saved


@pytest.fixture
def fifth(saves):
    with open_desk(saves, "game", rules="5e", seed=1) as desk:
        yield desk


async def test_dragged_files_are_shown_with_their_sums_and_seated_on_a_key(launch, fifth, tmp_path):
    files = saved(tmp_path / "ottilie 3.json", beyond()), pdf(tmp_path / "wren.pdf", official())
    async with launch(fifth) as gm:
        await gm.paste(" ".join(f"'{each}'" for each in files))
        await gm.sees("Hit Points 28 = 22 from Hit Dice")
        assert not gm.game.characters
        await gm.press("f2")
        assert [each.name for each in gm.game.party] == ["Ottilie", "Wren"]


async def test_the_gm_types_what_a_file_lacks(launch, fifth, tmp_path):
    file = pdf(
        tmp_path / "wren.pdf",
        official(AC=None, HPMax="31/43", STR=None, STRmod=None, ClassLevel="Cleric"),
    )
    async with launch(fifth) as gm:
        await gm.run(f"import pc {file}")
        await gm.sees("Wren needs Armor Class")
        for figure in ("17", "43", "15", "3"):
            assert not gm.game.characters
            await gm.type(figure)
            await gm.press("f2")
        sheet = gm.character("Wren").sheet
        assert (sheet.armor_class, sheet.hit_points, sheet.scores["Strength"], sheet.level) == (
            17,
            43,
            15,
            3,
        )


async def test_a_second_file_joins_the_review_and_a_path_may_be_typed(launch, fifth, tmp_path):
    first = pdf(tmp_path / "wren.pdf", official(HPMax="31/43"))
    async with launch(fifth) as gm:
        await gm.run(str(first))
        await gm.sees("the form says “31/43”")
        await gm.paste(str(saved(tmp_path / "ottilie.json", beyond())))
        await gm.type("43")
        await gm.press("f2")
        assert [(it.name, it.sheet.hit_points) for it in gm.game.party] == [
            ("Wren", 43),
            ("Ottilie", 28),
        ]
