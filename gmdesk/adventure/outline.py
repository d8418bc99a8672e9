"""One file's comments, headings and scenes, found by a quick scan of its lines."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from gmdesk.adventure.adventure import Finding, Scene
from gmdesk.adventure.front_matter import FrontMatter, front_matter
from gmdesk.adventure.markup import DIE, HEADING, fence_at, plain_title, quote_marks
from gmdesk.base.text import clean_line, fold
from gmdesk.base.values import Value

_COMMENT = re.compile(r"`(?:%%|<!--)`|(%%|<!--)")
_COMMENT_END = {"%%": "%%", "<!--": "-->"}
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
    problems: list[Finding]


class _Heading(Value, frozen=True):
    title: str
    rank: int
    start: int
    end: int


def page_of(file: Path, text: str) -> Page:
    lines = text.split("\n")
    front = front_matter(file, lines)
    lines[: front.length] = [""] * front.length
    problems = [Finding(file, line, why, error=False) for line, why in _blank_comments(lines)]
    return Page(file, front, lines, problems)


def scenes_of(page: Page, folder: Path) -> list[Scene]:
    """The page's scenes. Namesakes still share a name and a key."""
    headings = list(_markdown_headings(page.lines))
    pasted = not headings
    headings = headings or _capital_headings(page.lines)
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
        if end or _COMMENT.search(line):
            lines[index], end, opened = _uncommented(line, end)
            if index and line.strip() and not lines[index].strip():
                # A blank line would end a callout, and make the rest of it read-aloud text.
                lines[index] = quote_marks(lines[index - 1])
            if end and opened and last[end] <= index:
                endless = True
                yield index + 1, f"This comment has no closing {end}, so it hides what follows."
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


def _markdown_headings(lines: list[str]) -> Iterator[_Heading]:
    # Only a line that stands alone is a title when underlined: under more, dashes are a rule.
    alone = -2
    fresh = True
    for index, line in _unfenced(lines):
        if marks := HEADING.match(line):
            title = line[marks.end() :].rstrip()
            unclosed = title.rstrip("#")
            title = unclosed if unclosed.endswith(" ") else title
            yield _Heading(plain_title(title), len(marks[1]), index, index + 1)
            fresh = True
        elif alone == index - 1 and (under := _UNDERLINE.match(line)):
            yield _Heading(plain_title(lines[alone]), 1 if under[1] else 2, alone, index + 1)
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
