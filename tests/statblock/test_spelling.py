"""How names are spelled."""

from gmdesk.statblock.spelling import tidy_name


def test_tidy_name():
    assert tidy_name(' Owen\t"Sparks"  \x1bG ') == "Owen “Sparks” G"
    assert tidy_name("[b]x") == "[b]x"
    assert len(tidy_name("x" * 99)) == 60
