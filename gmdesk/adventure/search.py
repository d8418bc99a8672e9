"""Finding words anywhere in an adventure."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from gmdesk.adventure.adventure import Adventure, Scene
from gmdesk.adventure.markup.markdown import plain_title
from gmdesk.base.text import fold
from gmdesk.base.values import Value

MAX_HITS = 100
_MAX_WORDS = 12
_EXCERPT = 100
_LEAD = 30

# The uncached function is used, since whole scenes would crowd the names out of its cache.
_fold = fold.__wrapped__


class SearchHit(Value, frozen=True):
    scene: Scene
    line: int
    excerpt: str


def search(adventure: Adventure, words: str) -> list[SearchHit]:
    """Scenes with all the words in their title, then the lines of scenes that have them all."""
    wanted = list(dict.fromkeys(_fold(words).split()))[:_MAX_WORDS]
    if not wanted:
        return []
    scenes = _folded(adventure)
    in_titles = (
        SearchHit(scene, scene.line, scene.title)
        for scene, title, _ in scenes
        if all(word in title for word in wanted)
    )
    in_texts = (
        hit
        for scene, title, text in scenes
        if all(word in text or word in title for word in wanted)
        for hit in _hits(scene, text, wanted)
    )
    return list(islice(chain(in_titles, in_texts), MAX_HITS))


@lru_cache(maxsize=2)
def _folded(adventure: Adventure) -> list[tuple[Scene, str, str]]:
    # Lines are folded one at a time, since most are ASCII and those are quick.
    return [
        (scene, fold(scene.title), "\n".join(map(_fold, scene.text.split("\n"))))
        for scene in adventure.pages
    ]


def _hits(scene: Scene, folded: str, wanted: list[str]) -> Iterator[SearchHit]:
    """The lines with all the words or, if there is none, the first that has the most."""
    lines = folded.split("\n")
    scores = [sum(word in line for word in wanted) for line in lines]
    best = max(scores)
    written = scene.text.split("\n")
    for index, score in enumerate(scores):
        if score == best > 0:
            at = min(lines[index].find(word) for word in wanted if word in lines[index])
            yield SearchHit(scene, scene.text_line + index, _excerpt(written[index], at))
            if best < len(wanted):
                return


def _excerpt(line: str, at: int) -> str:
    start = line.find(" ", at - _LEAD, at) + 1 or at if at > _LEAD else 0
    end = start + _EXCERPT
    words = plain_title(line[start:end].lstrip("> \t"))
    return f"{'…' if start else ''}{words}{'…' if end < len(line) else ''}"
