"""Reading an adventure's files into scenes, a party and a cast."""

import re
from collections.abc import Iterator
from pathlib import Path

from gmdesk.adventure.adventure import Adventure, Finding, Scene
from gmdesk.adventure.layout import Fenced, pieces
from gmdesk.adventure.markup import numbered, told_apart
from gmdesk.adventure.outline import Page, page_of, scenes_of
from gmdesk.adventure.sources import BUNDLED, FRONT_PAGES, SHEET_PAGES, contents, place
from gmdesk.base.errors import Refusal
from gmdesk.base.files import read_text
from gmdesk.base.text import clean_line, fold
from gmdesk.base.values import Value, replace
from gmdesk.sheets import Problem, read_sheets
from gmdesk.sheets.sheet import RulesName, Sheet

_STRAY_RULES = re.compile(r"\s*+rules:\s*+[\"']?(?:cortex|target.number)", re.IGNORECASE)


class _SheetText(Value, frozen=True):
    file: Path
    line: int
    text: str
    party: bool = False
    scene: str = ""
    """The title above a fenced block, which names a sheet that has no name of its own."""


class _Entry(Value, frozen=True):
    sheet: Sheet
    origin: _SheetText


def load(source: str) -> Adventure:
    path = place(source)
    if path.suffix.lower() == ".pdf":
        raise Refusal(f"{clean_line(str(path))} is a PDF. Paste its text into a .txt file.")
    folder = path if path.is_dir() else path.parent
    problems: list[Finding] = []
    pages = list(_pages(path, problems))
    scenes: list[Scene] = []
    texts: list[_SheetText] = []
    for page in pages:
        if _holds_sheets(page.file, path):
            party = page.file.stem.lower() == "party"
            texts.append(_SheetText(page.file, 1, "\n".join(page.lines), party=party))
        else:
            scenes += scenes_of(page, folder)
    if not scenes:
        nothing = f"{clean_line(str(path))} has no scenes. Write them in a .md or .txt file."
        raise Refusal(problems[0].message if problems else nothing)
    entries = list(_entries([*texts, *_stat_blocks(scenes)], problems))
    first = next(page for page in pages if not _holds_sheets(page.file, path))
    rules = _rules(first, entries, problems)
    stated_title = _stated_title(path, first)
    return Adventure(
        source=source,
        title=stated_title or _found_title(path, scenes),
        rules=rules,
        editable=not path.is_relative_to(BUNDLED),
        folder=folder,
        scenes=_named(scenes),
        party=tuple(entry.sheet for entry in entries if entry.origin.party),
        cast=tuple(entry.sheet for entry in entries if not entry.origin.party),
        problems=tuple(problems),
        aliases={alias: page.file for page in pages for alias in page.front.aliases},
        public_titles=first.front.public_titles,
        title_is_public=bool(stated_title) or first.front.public_titles,
    )


def finding_of(problem: Problem, file: Path, first_line: int = 1) -> Finding:
    """A problem with a stat block, placed in the file whose `first_line` its text starts on."""
    line = first_line + problem.line - 1
    return Finding(file, line, problem.message, "error" if problem.error else "warning")


def _holds_sheets(file: Path, path: Path) -> bool:
    return file.stem.lower() in SHEET_PAGES and file != path


def _pages(path: Path, problems: list[Finding]) -> Iterator[Page]:
    first = True
    for file in contents(path):
        if isinstance(file, Finding):
            problems.append(file)
            continue
        try:
            text = read_text(file.path)
        except Refusal as refusal:
            problems.append(Finding(file.path, 1, str(refusal)))
            continue
        has_scenes = not _holds_sheets(file.path, path)
        page = page_of(file.path, text, first=first and has_scenes)
        first = first and not has_scenes
        problems += page.problems
        if not (page.front.length or any(map(str.strip, page.lines))):
            empty = f"{clean_line(str(file.path))} is empty."
            problems.append(Finding(file.path, 1, empty, "warning"))
        else:
            yield page


def _stat_blocks(scenes: list[Scene]) -> Iterator[_SheetText]:
    for scene in scenes:
        if "statblock" in scene.text.lower():
            for piece in pieces(scene):
                if isinstance(piece, Fenced) and piece.is_stat_block:
                    yield _SheetText(scene.file, piece.line + 1, piece.text, scene=scene.title)


def _entries(texts: list[_SheetText], problems: list[Finding]) -> Iterator[_Entry]:
    known: dict[str, Sheet] = {}
    for text in texts:
        reading = read_sheets(text.text, text.scene)
        problems += [finding_of(problem, text.file, text.line) for problem in reading.problems]
        if not (reading.sheets or reading.problems):
            problems.append(Finding(text.file, text.line, "There is no sheet here.", "warning"))
        for sheet in reading.sheets:
            first = known.setdefault(fold(sheet.name), sheet)
            if first is sheet:
                yield _Entry(sheet, text)
            elif first != sheet:
                why = f"{sheet.name} already has a different sheet. Give this one another name."
                problems.append(_about(_Entry(sheet, text), why))


def _rules(first: Page, entries: list[_Entry], problems: list[Finding]) -> RulesName | None:
    stated = first.front.rules
    if not stated:
        why = "“rules:” counts only in front matter, between two --- lines at the very top."
        problems += [
            Finding(first.file, number, why, "warning")
            for number, line in enumerate(first.lines, 1)
            if _STRAY_RULES.match(line)
        ]
    rules = stated or (entries[0].sheet.rules if entries else None)
    others = [entry for entry in entries if entry.sheet.rules != rules]
    whose = "the adventure" if stated else "the first sheet"
    for entry in others:
        why = (
            f"{entry.sheet.name} is for the {entry.sheet.rules} rules, but {whose} is for {rules}."
        )
        problems.append(_about(entry, why))
    return stated if others else rules


def _about(entry: _Entry, message: str) -> Finding:
    """A finding on the first line that names the character."""
    origin = entry.origin
    before, name, _ = origin.text.lower().partition(entry.sheet.name.lower())
    return Finding(origin.file, origin.line + (before.count("\n") if name else 0), message)


def _is_front(file: Path, path: Path) -> bool:
    return file == path or (file.parent == path and file.stem.lower() in FRONT_PAGES)


def _stated_title(path: Path, first: Page) -> str:
    """In a folder, the `title` of an ordinary page is that page's and not the adventure's."""
    front = first.front
    return front.title if front.rules or front.public_titles or _is_front(first.file, path) else ""


def _found_title(path: Path, scenes: list[Scene]) -> str:
    first = scenes[0]
    tops = sum(scene.file == first.file and not scene.level for scene in scenes)
    if _is_front(first.file, path) and tops == 1 and first.text_line > 1:
        return first.title
    return clean_line(path.name if path.is_dir() else path.stem)


def _named(scenes: list[Scene]) -> tuple[Scene, ...]:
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
