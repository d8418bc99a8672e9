"""Taking the comments out of a file."""

import re
from collections.abc import Iterator

from gmdesk.adventure.markup.markdown import HEADING, fence_at, quote_marks

# A page's styles and scripts are hidden as its comments are.
_COMMENT = re.compile(r"`[^`]*+`|(%%|<!--|<style\b|<script\b)")
_COMMENT_END = {"%%": "%%", "<!--": "-->", "<style": "</style>", "<script": "</script>"}


def blank_comments(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Blanks comments in place, and gives the line and a warning for all that is never closed."""
    last_line_with = {
        end: max((index for index, line in enumerate(lines) if end in line), default=-1)
        for end in _COMMENT_END.values()
    }
    end = ""
    endless = False
    depth = 0
    index = 0
    while index < len(lines):
        line = lines[index]
        # A comment that is never closed hides the rest of its scene, and no more.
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
            if end and opened and last_line_with[end] <= index:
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
