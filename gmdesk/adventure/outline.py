"""One file's comments, headings and scenes, found by a quick scan of its lines."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from gmdesk.adventure.adventure import Finding, Scene
from gmdesk.adventure.front_matter import FrontMatter, front_matter
from gmdesk.adventure.lines import boxes_outside_code, covered, line_ranges
from gmdesk.adventure.markup import DIE, HEADING, fence_at, plain_title, quote_marks
from gmdesk.adventure.withholding import inserts, without
from gmdesk.base.text import clean_line, fold
from gmdesk.base.values import Value

# A page's styles and scripts are no more shown than its comments are.
_COMMENT = re.compile(r"`[^`]*+`|(%%|<!--|<style\b|<script\b)")
_COMMENT_END = {"%%": "%%", "<!--": "-->", "<style": "</style>", "<script": "</script>"}
_UNDERLINE = re.compile(r"\s*+(?:(={2,}+)|-{2,}+)\s*+$")
_NOT_TITLE = re.compile(r"\s*+(?:$|[>|]|[-*+•]\s|[-=*_\s]++$)")
_NOT_CAPITAL_TITLE = re.compile(rf"[.,;!\"”]$|\||\b{DIE}")
_MOST_CAPITALS = 60
_RUNNING_HEAD = 3
"""A line of capitals that comes this often is the head of a printed page, not a title."""


class Page(Value, frozen=True):
    file: Path
    front: FrontMatter
    lines: list[str]
    """With front matter and comments blanked, so that line numbers hold."""
    boxed: set[int]
    """The indexes of the lines in boxes, where a heading is the box's and starts no scene."""
    problems: list[Finding]


class _Heading(Value, frozen=True):
    title: str
    rank: int
    start: int
    end: int


def page_of(file: Path, text: str, *, first: bool) -> Page:
    """Only the `first` page's front matter speaks for the adventure."""
    lines = text.split("\n")
    front = front_matter(file, lines, first=first)
    lines[: front.length] = [""] * front.length
    warnings = list(_blank_comments(lines))
    text = "\n".join(lines)
    boxes = boxes_outside_code(text)
    places = list(zip(boxes, line_ranges(text, boxes), strict=True))
    why = "This box is never closed, so nothing more of its scene is read aloud."
    warnings += [(place.start + 1, why) for box, place in places if not box.closed]
    boxed = covered(place[1:] for box, place in places if box.closed)
    problems = [*front.problems, *(Finding(file, line, why, "warning") for line, why in warnings)]
    return Page(file, front, lines, boxed, problems)


def scenes_of(page: Page, folder: Path) -> list[Scene]:
    """The page's scenes. Namesakes still share a name and a key."""
    outside = [">" if index in page.boxed else line for index, line in enumerate(page.lines)]
    headings = list(_markdown_headings(outside))
    pasted = not headings
    headings = headings or _capital_headings(outside)
    where = clean_line(page.file.relative_to(folder).as_posix())
    slugs = [re.sub(r"[\W_]+", "-", fold(heading.title)).strip("-") for heading in headings]
    keys = [f"{where}:{slug}" for slug in slugs]
    if any(map(str.strip, page.lines[: headings[0].start if headings else None])):
        headings.insert(0, _Heading(clean_line(page.file.stem), 1, 0, 0))
        keys.insert(0, where)
    ends = [heading.start for heading in headings[1:]] + [len(page.lines)]
    scenes = []
    above: list[int] = []
    for key, heading, end in zip(keys, headings, ends, strict=False):
        above = [rank for rank in above if rank < heading.rank] + [heading.rank]
        title = heading.title or "Untitled"
        scenes.append(
            Scene(
                key=key,
                title=title,
                name=title,
                level=len(above) - 1,
                file=page.file,
                line=heading.start + 1,
                text="\n".join(page.lines[heading.end : end]).rstrip(),
                text_line=heading.end + 1,
                pasted=pasted,
            )
        )
    return scenes


def _blank_comments(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Blanks comments in place, and tells of each comment or fence that is never closed."""
    last = {
        end: max((index for index, line in enumerate(lines) if end in line), default=-1)
        for end in _COMMENT_END.values()
    }
    end = ""
    endless = False
    depth = 0
    index = 0
    while index < len(lines):
        line = lines[index]
        if endless and HEADING.match(line):
            end, endless = "", False
        if not end and (fence := fence_at(lines, index)):
            if not fence.closed:
                yield index + 1, "This fenced block is never closed, so it takes in what follows."
            index += fence.length
            continue
        if not end and not line.strip():
            depth = 0
        elif end or _COMMENT.search(line):
            lines[index], end, opened = _uncommented(line, end)
            if not lines[index].removeprefix(quote_marks(lines[index])).strip():
                # A blank line would end a callout, and make the rest of it read-aloud text.
                lines[index] = ">" * max(depth, quote_marks(line).count(">"))
            if end and opened and last[end] <= index:
                endless = True
                yield index + 1, f"This comment has no closing {end}, so it hides what follows."
        depth = quote_marks(lines[index]).count(">") or depth
        index += 1


def _uncommented(line: str, end: str) -> tuple[str, str, bool]:
    """What is left of a line, the mark still awaited, and whether a comment opened on it."""
    kept = [quote_marks(line)] if end else []
    at, opened = 0, False
    while True:
        if end:
            if (closing := line.find(end, at)) < 0:
                return "".join(kept), end, opened
            at, end = closing + len(end), ""
        elif mark := _COMMENT.search(line, at):
            kept.append(line[at : mark.start() if mark[1] else mark.end()])
            at, end, opened = mark.end(), _COMMENT_END.get(mark[1], ""), True
        else:
            return "".join(kept) + line[at:], "", opened


def _unfenced(lines: list[str]) -> Iterator[tuple[int, str]]:
    index = 0
    while index < len(lines):
        if fence := fence_at(lines, index):
            index += fence.length
        else:
            yield index, lines[index]
            index += 1


def _title(heading: str) -> str:
    """Players may be shown a title, so it loses its footnotes and all else that is the GM's."""
    return plain_title(without(heading, inserts(heading)))


def _markdown_headings(lines: list[str]) -> Iterator[_Heading]:
    # Only a line that stands alone is a title when underlined: under more, dashes are a rule.
    alone = -2
    fresh = True
    for index, line in _unfenced(lines):
        if marks := HEADING.match(line):
            title = line[marks.end() :].rstrip()
            unclosed = title.rstrip("#")
            title = unclosed if unclosed.endswith(" ") else title
            yield _Heading(_title(title), len(marks[1]), index, index + 1)
            fresh = True
        elif alone == index - 1 and (under := _UNDERLINE.match(line)):
            yield _Heading(_title(lines[alone]), 1 if under[1] else 2, alone, index + 1)
            fresh = True
        else:
            if fresh and not _NOT_TITLE.match(line):
                alone = index
            fresh = not line.strip()


def _capital_headings(lines: list[str]) -> list[_Heading]:
    found = [
        _Heading(plain_title(title), 1, index, index + 1)
        for index, line in _unfenced(lines)
        if len(title := line.strip()) <= _MOST_CAPITALS
        and title.isupper()
        and sum(map(str.isalpha, title)) > 3
        and not (_NOT_TITLE.match(title) or _NOT_CAPITAL_TITLE.search(title))
    ]
    times = Counter(heading.title for heading in found)
    first = {heading.title: heading for heading in reversed(found)}
    return [h for h in found if times[h.title] < _RUNNING_HEAD or first[h.title] is h]
