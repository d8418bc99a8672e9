"""Loading an adventure from its files."""

from collections.abc import Iterator
from pathlib import Path

from gmdesk.adventure.adventure import Adventure, Finding, Scene, SubjectPage
from gmdesk.adventure.cast import (
    SheetText,
    agreed_rules,
    distinct_sheets,
    sheets_in_scene,
    standing_blocks,
)
from gmdesk.adventure.front_matter import stray_rules
from gmdesk.adventure.scenes import Page, parse_page, scenes_of, with_unique_names
from gmdesk.adventure.sources import (
    FRONT_PAGES,
    SHEET_PAGES,
    TextFile,
    bundled,
    path_of,
    side_of,
    text_files,
)
from gmdesk.adventure.subjects import with_subjects
from gmdesk.base.errors import Refusal
from gmdesk.base.files import read_text
from gmdesk.base.text import clean_line
from gmdesk.engine.state import installed
from gmdesk.statblock.files import EXPORTS, sheet_text


def load(source: str, rules: str | None = None) -> Adventure:
    """If the adventure states no rules, its stat blocks are first tried as sheets for `rules`."""
    path = path_of(source)
    if path.suffix.lower() == ".pdf":
        raise Refusal(f"{clean_line(str(path))} is a PDF. Paste its text into a .txt file.")
    folder = path if path.is_dir() else path.parent
    problems: list[Finding] = []
    files = text_files(path)
    exports = [it.path for it in files if isinstance(it, TextFile) and _is_export(it.path, path)]
    pages = list(_pages(path, files, problems))
    first = next((page for page in pages if not _holds_sheets(page.file, path)), None)
    sheet_rules = (first and first.front.rules) or rules or installed.DEFAULT
    scenes: list[Scene] = []
    texts = list(_exported(exports, problems))
    subjects: list[SubjectPage] = []
    for page in pages:
        if _holds_sheets(page.file, path):
            party = page.file.stem.lower() == "party"
            texts.append(SheetText(page.file, 1, "\n".join(page.lines), party=party))
        else:
            own, found = with_subjects(
                page, scenes_of(page, folder, standing_blocks(page, sheet_rules)), folder
            )
            scenes += own
            subjects += found
    if not (scenes and first):
        nothing = f"{clean_line(str(path))} has no scenes. Write them in a .md or .txt file."
        raise Refusal(problems[0].message if problems else nothing)

    front = first.front
    texts += [text for scene in scenes for text in sheets_in_scene(scene, sheet_rules)]
    sheets = list(distinct_sheets(texts, sheet_rules, problems))
    if not front.rules:
        problems += stray_rules(first.file, first.lines)
    agreed = agreed_rules(front.rules, sheets, problems)
    if sheets and not (front.rules or rules) and (told := sheets[0][0].rules) != sheet_rules:
        # Only the sheets have told which game it is, and that game may find more in the pages.
        prose = (page for page in pages if not _holds_sheets(page.file, path))
        if any(standing_blocks(page, told) for page in prose):
            return load(source, told)

    # In a folder, the `title` of an ordinary page is that page's and not the adventure's.
    speaks_for_all = front.rules or front.public_titles or _is_front_page(first.file, path)
    stated_title = front.title if speaks_for_all else ""
    return Adventure(
        source=source,
        title=stated_title or _fallback_title(path, scenes),
        rules=agreed,
        sheet_rules=sheet_rules,
        editable=not any(path.is_relative_to(each.folder) for each in bundled()),
        folder=folder,
        scenes=with_unique_names(scenes),
        party=tuple(sheet for sheet, text in sheets if text.party),
        cast=tuple(sheet for sheet, text in sheets if not text.party),
        problems=tuple(problems),
        aliases={alias: page.file for page in pages for alias in page.front.aliases},
        public_titles=front.public_titles,
        title_is_public=bool(stated_title) or front.public_titles,
        calendar=front.calendar,
        subjects=tuple(subjects),
        coins=front.coins,
    )


def _is_export(file: Path, path: Path) -> bool:
    return file != path and file.suffix.lower() in EXPORTS


def _exported(files: list[Path], problems: list[Finding]) -> Iterator[SheetText]:
    for file in files:
        try:
            yield SheetText(file, 1, sheet_text(file), side_of(file) == "party", file.stem)
        except Refusal as refusal:
            problems.append(Finding(file, 1, str(refusal)))


def _pages(path: Path, files: list[TextFile | Finding], problems: list[Finding]) -> Iterator[Page]:
    first = True
    for file in files:
        if isinstance(file, Finding):
            problems.append(file)
            continue
        if _is_export(file.path, path):
            continue
        try:
            text = read_text(file.path)
        except Refusal as refusal:
            problems.append(Finding(file.path, 1, str(refusal)))
            continue
        has_scenes = not _holds_sheets(file.path, path)
        page = parse_page(file.path, text, problems, first=first and has_scenes)
        first = first and not has_scenes
        # A subject's page may be empty as yet.
        if (
            page.front.length
            or any(map(str.strip, page.lines))
            or (path.is_dir() and with_subjects(page, [], path)[1])
        ):
            yield page
        else:
            empty = f"{clean_line(str(file.path))} is empty."
            problems.append(Finding(file.path, 1, empty, "warning"))


def _holds_sheets(file: Path, path: Path) -> bool:
    return file.stem.lower() in SHEET_PAGES and file != path


def _is_front_page(file: Path, path: Path) -> bool:
    return file == path or (file.parent == path and file.stem.lower() in FRONT_PAGES)


def _fallback_title(path: Path, scenes: list[Scene]) -> str:
    """The front page's one top heading, or else the name of the folder or file."""
    first = scenes[0]
    tops = sum(scene.file == first.file and not scene.level for scene in scenes)
    if _is_front_page(first.file, path) and tops == 1 and first.text_line > 1:
        return first.title
    return clean_line(path.name if path.is_dir() else path.stem)
