"""The pages of a vault that are people, places, factions or things, and the clues on any page."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gmdesk.adventure.adventure import Scene, SubjectPage
from gmdesk.adventure.scenes import Page, without_gm_parts
from gmdesk.adventure.sources import FRONT_PAGES
from gmdesk.base.text import clean_line, fold
from gmdesk.base.values import replace
from gmdesk.engine.state.records import Kind

_WORDS: dict[Kind | None, str] = {
    "person": "npc person people character persona pc deity god villain",
    "place": "place location locale landmark settlement town city cities village region territory"
    " territories province building shop tavern atlas geography",
    "faction": "faction organisation organization group guild",
    "item": "item thing object artifact artefact treasure loot",
    None: "scene session quest sidequest encounter event chapter adventure template index",
}
"""For a `type:` or a folder. Those of None say that a page is no subject, wherever it lies."""
_KINDS = {
    form: kind for kind, words in _WORDS.items() for it in words.split() for form in (it, f"{it}s")
}
_PROPERTY = r"(?im)^(?:{}) *: *(?:\n *- *)?(\S.*)"
_TYPE = re.compile(_PROPERTY.format("type|note-?type|category"))
_PLACE = re.compile(_PROPERTY.format("location|locations|place"))
_OF_CLUES = re.compile(r"(?i)\b(?:clues?|secrets?)\b")
_BOX = re.compile(r"[ \t>]*(?:[-*+]|[0-9]{1,3}[.)]) +\[([^\]])\] +(\S.*)")
_A_LABEL = re.compile(r"[ \t>]*(?:(?:\*\*|__)[^*_]+(?:\*\*|__):?|\[!\w+\].*|[\w ]{1,30}:) *$")
_LAST_LINK = re.compile(r"(?:\[\[[^\]]{1,200}\]\]|\[[^\]]{1,200}\]\([^)]{1,200}\))(?: +#\S+)* *$")
_A_TEMPLATE = re.compile(r"<%|\{\{")


def with_subjects(
    page: Page, scenes: list[Scene], folder: Path
) -> tuple[list[Scene], list[SubjectPage]]:
    """The page's scenes, with those that are a subject's marked so, and its subjects and clues."""
    folders = page.file.relative_to(folder).parts[:-1]
    if any("template" in each.lower() for each in folders) or _A_TEMPLATE.search(page.front.text):
        return scenes, []
    stated = _value(_TYPE, page).lower()
    kind, subjects = _kind(page, stated, folders), list[SubjectPage]()
    if kind and stated in _KINDS and (stated.endswith("s") or stated == "people"):
        # A plural says that each heading is one. A lone first heading is only the page's title.
        depth, name = int(sum(not each.level for each in scenes) == 1), ""
        for index, scene in enumerate(scenes):
            if scene.level == depth:
                subjects.append(SubjectPage(kind, name := scene.title, page.file))
            scenes[index] = replace(scene, subject=name or scene.title)
    elif kind:
        name = _name(page.file, scenes)
        place = _value(_PLACE, page) or next(
            (it for it in reversed(folders) if not _of_folder(it) and it != name), ""
        )
        subjects.append(SubjectPage(kind, name, page.file, place, page.front.aliases))
        scenes = scenes or [
            Scene(
                page.file.relative_to(folder).as_posix(),
                name,
                name,
                0,
                page.file,
                page.file.relative_to(folder).as_posix(),
                1,
                "",
                1,
            )
        ]
        scenes = [replace(each, subject=name) for each in scenes]
    return scenes, [*subjects, *_clues(scenes, kind, _value(_PLACE, page))]


def _value(name: re.Pattern[str], page: Page) -> str:
    """Of a property, or the first of a list. It is found without YAML, which is slow."""
    found = name.search(page.front.text)
    first = re.match(r"[^|#\],]*", found[1].lstrip("[\"' ")) if found else None
    return clean_line(first[0].rpartition("/")[2].strip("\"' ")) if first else ""


def _of_folder(name: str) -> list[Kind | None]:
    return [_KINDS[word] for word in re.findall("[a-z]+", name.lower()) if word in _KINDS]


def _kind(page: Page, stated: str, folders: Sequence[str]) -> Kind | None:
    if said := _of_folder(stated):
        return said[-1]
    # A folder's own note only lists what is in it.
    stem = page.file.stem
    if stem.lower() in (*FRONT_PAGES, *_KINDS) or (stem in folders and _is_a_plural_kind(stem)):
        return None
    return next(
        (
            said[0] if None not in said else None
            for it in reversed(folders)
            if (said := _of_folder(it))
        ),
        None,
    )


def _is_a_plural_kind(name: str) -> bool:
    """`Minor NPCs` is one, and `Thieves Guild` is not."""
    last = name.lower().rpartition(" ")[2]
    return last in _KINDS and (last.endswith("s") or last == "people")


def _name(file: Path, scenes: Sequence[Scene]) -> str:
    """The file's, as a vault has it, unless that is only the first heading without its spaces."""
    stem = clean_line(file.stem)
    bare = re.sub(r"^[0-9]+|[\W_]+", "", fold(stem))
    titles = (each.title for each in scenes[:2] if each.title != stem)
    return next((it for it in titles if re.sub(r"[\W_]+", "", fold(it)) == bare), stem)


def _clues(scenes: Sequence[Scene], kind: Kind | None, place: str) -> Iterator[SubjectPage]:
    above: list[str] = []
    for scene in scenes:
        above[scene.level :] = [scene.title]
        if "] " not in scene.text:
            continue
        is_under = is_headed = any(_OF_CLUES.search(it) for it in above[bool(scene.level) :])
        for line in scene.text.split("\n"):
            if _A_LABEL.match(line):
                is_under = is_headed or bool(_OF_CLUES.search(line))
            elif is_under and (box := _BOX.match(line)) and (words := without_gm_parts(box[2])):
                rest = (
                    without_gm_parts(box[2][: it.start()])
                    if (it := _LAST_LINK.search(box[2]))
                    else ""
                )
                at = scene.subject if kind == "place" else place
                yield SubjectPage(
                    "clue", words, scene.file, at, ticked=box[1] in "xX", before_link=rest
                )
