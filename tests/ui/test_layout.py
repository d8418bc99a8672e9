"""The arithmetic that shares the screen among the panes."""

from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st
from textual.geometry import Size

from gmdesk.ui.panes.layout import WIDE, Wants, arrange

WANTS = st.builds(
    Wants,
    characters=st.sampled_from([0, 2, 7, 13, 31, 101]),
    results=st.integers(2, 5),
    clocks=st.integers(0, 5),
    stash=st.integers(0, 2),
    threads=st.integers(0, 12),
    scene=st.booleans(),
)
PANES = st.sampled_from(["characters", "sheet", "scene", "threads", "results", "log", "notes"])


@settings(max_examples=500, derandomize=True)
@given(st.integers(40, 300), st.integers(6, 90), PANES, WANTS, st.booleans())
def test_panes_never_overlap_and_the_largest_is_always_in_view(width, rows, largest, wants, zoomed):
    size = Size(width, rows)
    regions = arrange(size, largest, wants, zoomed=zoomed)
    assert {largest, "results"} <= set(regions)
    assert all(size.region.contains_region(each) for each in regions.values())
    assert not any(one.intersection(other).area for one, other in combinations(regions.values(), 2))


@settings(max_examples=200, derandomize=True)
@given(st.integers(WIDE, 300), st.integers(20, 90), WANTS)
def test_a_wide_screen_has_the_whole_table_and_only_what_has_content(width, rows, wants):
    regions = arrange(Size(width, rows), "characters", wants, zoomed=False)
    assert ("scene" in regions) == wants.scene
    assert ("sheet" in regions) == (wants.characters > 0)
    if wants.characters and wants.characters < rows - regions["results"].height - 4:
        assert regions["characters"].height >= wants.characters
