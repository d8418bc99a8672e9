"""Parting a file into scenes at its headings, by a quick scan of its lines."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from gmdesk.adventure.adventure import Finding, Scene, StandingBlock
from gmdesk.adventure.front_matter import FrontMatter, parse_front_matter
from gmdesk.adventure.markup.boxes import boxes_outside_code, covered
from gmdesk.adventure.markup.comments import blank_comments
from gmdesk.adventure.markup.markdown import DIE, HEADING, plain_title, with_fences
from gmdesk.adventure.namesakes import numbered, told_apart
from gmdesk.adventure.read_aloud.inserts import inserts, without
from gmdesk.base.text import clean_line, fold
from gmdesk.base.values import Value, replace

_UNDERLINE = re.compile(r"\s*+(?:(={2,}+)|-{2,}+)\s*+$")
_NOT_TITLE = re.compile(r"\s*+(?:$|[>|]|[-*+•]\s|[-=*_\s]++$)")
_NOT_CAPITAL_TITLE = re.compile(rf"[.,;!\"”]$|\||\b{DIE}")
_MAX_CAPITALS = 60
_RUNNING_HEAD = 3
"""A line of capitals that comes this often is the head of a printed page, not a title."""


class Page(Value, frozen=True):
    file: Path
    front: FrontMatter
    lines: list[str]
    """With front matter and comments blanked, so that line numbers hold."""
    boxed: set[int]
    """The indexes of the lines in boxes, where a heading is the box's and starts no scene."""


class _Heading(Value, frozen=True):
    title: str
    rank: int
    start: int
    end: int


def parse_page(file: Path, text: str, problems: list[Finding], *, first: bool) -> Page:
    """Only the `first` page's front matter speaks for the adventure."""
    lines = text.split("\n")
    front = parse_front_matter(file, lines, problems, first=first)
    lines[: front.length] = [""] * front.length
    problems += [Finding(file, line, why, "warning") for line, why in blank_comments(lines)]
    boxes = boxes_outside_code("\n".join(lines))
    why = "This box is never closed, so nothing more of its scene is read aloud."
    problems += [Finding(file, box.lines[0] + 1, why, "warning") for box in boxes if not box.closed]
    return Page(file, front, lines, covered(box.lines[1:] for box in boxes if box.closed))


def scenes_of(page: Page, folder: Path, blocks: Sequence[StandingBlock] = ()) -> list[Scene]:
    """The page's scenes. Namesakes still share a name and a key. The `blocks` come in order."""
    # A line in a box or a stat block is passed off as a quotation, which is never a heading.
    boxed = page.boxed | {line - 1 for block in blocks for line in block.lines}
    lines = [">" if index in boxed else line for index, line in enumerate(page.lines)]
    outside = {index: line for index, (line, fence) in enumerate(with_fences(lines)) if not fence}
    headings = list(_markdown_headings(outside))
    pasted = not headings
    headings = headings or _capital_headings(outside)
    where = clean_line(page.file.relative_to(folder).as_posix())
    slugs = [re.sub(r"[\W_]+", "-", fold(heading.title)).strip("-") for heading in headings]
    keys = [f"{where}:{slug}" for slug in slugs]
    opening = page.lines[: headings[0].start if headings else None]
    if any(map(str.strip, opening)) or (blocks and not headings):
        headings.insert(0, _Heading(clean_line(page.file.stem), 1, 0, 0))
        keys.insert(0, where)
    ends = [heading.start for heading in headings[1:]] + [len(page.lines)]
    scenes = []
    starts, placed = [block.line - 1 for block in blocks], 0
    above: list[int] = []
    for key, heading, end in zip(keys, headings, ends, strict=False):
        above = [rank for rank in above if rank < heading.rank] + [heading.rank]
        title = heading.title or "Untitled"
        first, placed = placed, bisect_left(starts, end)
        scenes.append(
            Scene(
                key=key,
                title=title,
                name=title,
                level=len(above) - 1,
                file=page.file,
                place=where,
                line=heading.start + 1,
                text="\n".join(page.lines[heading.end : end]).rstrip(),
                text_line=heading.end + 1,
                pasted=pasted,
                stat_blocks=tuple(blocks[first:placed]),
            )
        )
    return scenes


def with_unique_names(scenes: list[Scene]) -> tuple[Scene, ...]:
    """Namesakes are told apart by the scene above them, or else by their file."""
    places = []
    above: list[str] = []
    for scene in scenes:
        above[scene.level :] = [scene.title]
        places.append((scene.title, above[-2] if scene.level else clean_line(scene.file.stem)))
    keys = numbered([scene.key for scene in scenes], "-")
    return tuple(
        replace(scene, key=key, name=name)
        for scene, key, name in zip(scenes, keys, told_apart(places), strict=True)
    )


def without_gm_parts(heading: str) -> str:
    """Players may be shown a title or a clue, so it loses its footnotes and all else that is the
    GM's."""
    return plain_title(without(heading, inserts(heading)))


def _markdown_headings(lines: dict[int, str]) -> Iterator[_Heading]:
    # Only a line that stands alone is a title when underlined: dashes under more are a divider.
    alone = -2
    fresh = True
    for index, line in lines.items():
        if marks := HEADING.match(line):
            title = line[marks.end() :].rstrip()
            unclosed = title.rstrip("#")
            title = unclosed if unclosed.endswith(" ") else title
            yield _Heading(without_gm_parts(title), len(marks[1]), index, index + 1)
            fresh = True
        elif alone == index - 1 and (under := _UNDERLINE.match(line)):
            yield _Heading(without_gm_parts(lines[alone]), 1 if under[1] else 2, alone, index + 1)
            fresh = True
        else:
            if fresh and not _NOT_TITLE.match(line):
                alone = index
            fresh = not line.strip()


def _capital_headings(lines: dict[int, str]) -> list[_Heading]:
    found = [
        _Heading(without_gm_parts(title), 1, index, index + 1)
        for index, line in lines.items()
        if len(title := line.strip()) <= _MAX_CAPITALS
        and title.isupper()
        and sum(map(str.isalpha, title)) > 3
        and not (_NOT_TITLE.match(title) or _NOT_CAPITAL_TITLE.search(title))
    ]
    times = Counter(heading.title for heading in found)
    first = {heading.title: heading for heading in reversed(found)}
    return [h for h in found if times[h.title] < _RUNNING_HEAD or first[h.title] is h]
