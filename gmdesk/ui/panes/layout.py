"""Where each pane goes. This is arithmetic alone: no widget is touched."""

from typing import Literal

from textual.geometry import Region, Size

from gmdesk.base.values import Value

PaneName = Literal["characters", "sheet", "scene", "threads", "results", "log", "notes"]
Regions = dict[PaneName, Region]

WIDE = 132
"""From this many columns, panes stand side by side."""
_TALL_ENOUGH = 14
"""With fewer rows than this for the panes, a second column would show nothing useful."""
_LEAST_SHEET = 3
"""A name, and two rows of attacks."""
_USEFUL_SHEET = 9
_WHOLE_SHEET = 26
_WIDE_SHEET = 16
"""The same, across a wide screen."""
_USUAL_PARTY = 7
"""A header and six PCs."""
_USUAL_FIGHT = 13
"""A header and twelve fighters."""
_LEAST_SCENE = 18
_LEAST_LIST = 62
_THREE_COLUMNS = 190


class Wants(Value, frozen=True):
    """How many rows each pane could fill, its heading included."""

    characters: int
    """0 if there is nobody to list, and so no sheet either."""
    results: int
    """The latest alone, under the divider."""
    clocks: int = 0
    """With the stash, where that is shown."""
    stash: int = 0
    threads: int = 0
    """With the clocks."""
    scene: bool = False
    """There is one to read."""
    ask: int = 0
    """It is among the clocks, and always has one row of these."""


def is_wide(size: Size) -> bool:
    return size.width >= WIDE and size.height >= _TALL_ENOUGH


def arrange(size: Size, largest: PaneName, wants: Wants, *, zoomed: bool) -> Regions:
    """A pane that is given no region is out of view."""
    whole = size.region
    if largest == "results":
        return {"results": whole}
    body, results = _foot(whole, _results_rows(size, largest, wants))
    if largest != "characters" and (zoomed or not is_wide(size)):
        regions: Regions = {largest: body}
    elif not is_wide(size):
        regions = _stacked(body, wants)
    elif largest == "log" and wants.scene and size.width >= _THREE_COLUMNS:
        rest, scene = _columns(body, body.width * 3 // 4)
        regions = _beside_the_table(rest, largest, wants) | {"scene": scene}
    elif largest != "characters":
        regions = _beside_the_table(body, largest, wants)
    elif wants.scene and not zoomed:
        regions = _beside_the_table(body, "scene", wants)
    else:
        regions = _table_alone(body, wants)
    regions["results"] = results
    return {name: region for name, region in regions.items() if region.area}


def _results_rows(size: Size, largest: PaneName, wants: Wants) -> int:
    """Earlier results get a few rows, and beyond those only what nothing else could fill."""
    least = 4 if size.height < 26 else 5 if size.height < 40 else 7
    if largest == "characters" and not is_wide(size):
        spare = size.height - wants.characters - wants.clocks
        least = max(least, spare - _WHOLE_SHEET) if spare >= least + _LEAST_SHEET else 3
    elif (
        largest == "characters"
        and not wants.scene
        and (used := _one_column(wants)) + least <= size.height
    ):
        least = size.height - used
    elif largest == "characters" and not wants.scene:
        least = max(least, size.height - max(wants.characters + wants.threads + 1, _WHOLE_SHEET))
    return max(least, wants.results)


def _stacked(body: Region, wants: Wants) -> Regions:
    """The party comes first, then the attacks, twelve fighters, the clocks and the rest."""
    party = min(wants.characters, _USUAL_PARTY)
    sheet = min(_LEAST_SHEET, max(body.height - party, 0)) if wants.characters else 0
    room = body.height - sheet
    fighters = min(wants.characters, _USUAL_FIGHT)
    clocks = min(wants.clocks, max(room - wants.characters, 1)) if room > max(fighters, 1) else 0
    clocks = max(clocks, min(wants.clocks, wants.stash + 1)) if wants.stash else clocks
    clocks = max(clocks, min(wants.ask, 1))
    listed = min(wants.characters or room, max(room - clocks, room // 2, party - min(wants.ask, 1)))
    characters, rest = _head(body, listed)
    threads, rest = _head(rest, clocks)
    return {"characters": characters, "threads": threads, "sheet": rest}


def _one_column(wants: Wants) -> int:
    """The rows for a list with the threads beside it, and a sheet across the screen below."""
    return max(wants.characters or _WHOLE_SHEET, min(wants.threads, _USUAL_FIGHT)) + _WIDE_SHEET


def _table_alone(body: Region, wants: Wants) -> Regions:
    """A short list leaves no empty column: the sheet goes under it, and the results below."""
    if wants.characters and not wants.scene and body.height >= _one_column(wants):
        top, sheet = _head(body, _one_column(wants) - _WIDE_SHEET)
        left, right = _columns(top, top.width * 58 // 100)
        listed: Regions = (
            {"characters": left, "threads": right} if wants.threads else {"characters": top}
        )
        return listed | {"sheet": sheet}
    left, right = _columns(body, max(body.width * 58 // 100, body.width - 81))
    if not wants.characters:
        return {"characters": left, "threads": right} if wants.threads else {"characters": body}
    threads = min(wants.threads, max(left.height - wants.characters - 1, left.height // 5))
    characters, rest = _head(left, min(wants.characters + 1, left.height - threads))
    if not threads:
        return {"characters": left, "sheet": right}
    return {"characters": characters, "threads": rest, "sheet": right}


def _beside_the_table(body: Region, reading: PaneName, wants: Wants) -> Regions:
    """The characters are always on the left, so that a change of tab moves nothing far."""
    if not wants.characters and reading != "scene":
        return {reading: body}
    width = body.width * 56 // 100 if reading == "scene" else max(body.width * 2 // 5, _LEAST_LIST)
    left, right = _columns(body, width)
    if not wants.characters:
        characters, threads = _foot(left, min(wants.threads, left.height // 2))
        return {"characters": characters, "threads": threads, reading: right}
    characters, under = _head(left, wants.characters)
    if under.height < _USEFUL_SHEET:
        # A long queue has its column, and the sheet goes under the page.
        right, sheet = _foot(right, min(max(right.height // 3, _LEAST_SHEET), _WHOLE_SHEET))
        characters, threads = _foot(left, max(under.height, min(wants.clocks, 1)))
    elif under.height - _WHOLE_SHEET >= min(wants.threads, 4):
        sheet, threads = _foot(under, min(wants.threads, under.height - _WHOLE_SHEET))
    else:
        sheet = under
        room = max(min(right.height - _LEAST_SCENE, right.height // 4), min(wants.clocks, 1))
        right, threads = _foot(right, min(wants.threads, room))
    return {"characters": characters, "sheet": sheet, "threads": threads, reading: right}


def _head(region: Region, rows: int) -> tuple[Region, Region]:
    """So many rows, and those under them."""
    return region.split_horizontal(max(min(rows, region.height), 0))


def _foot(region: Region, rows: int) -> tuple[Region, Region]:
    """The rows above, and so many at the foot."""
    return _head(region, region.height - rows)


def _columns(region: Region, width: int) -> tuple[Region, Region]:
    """A column so wide, a gap, and the rest."""
    left, rest = region.split_vertical(width)
    return left, rest.split_vertical(1)[1]
