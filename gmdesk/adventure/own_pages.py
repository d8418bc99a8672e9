"""The GM's own pages and notebook, which are read as a part of whatever adventure is in play."""

from pathlib import Path

from gmdesk.adventure.adventure import NOTEBOOK, Adventure, Finding, Scene, no_adventure
from gmdesk.adventure.cast import distinct_sheets, sheets_in_scene
from gmdesk.adventure.load import load
from gmdesk.adventure.markup.comments import blank_comments
from gmdesk.adventure.scenes import with_unique_names
from gmdesk.adventure.sources import TextFile, text_files
from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.engine.state.game import OWN_PAGE


def load_own_pages(folder: Path, rules: str) -> Adventure:
    """Never refuses, since a fault in these must not shut the adventure."""
    try:
        files = text_files(folder) if folder.is_dir() else []
        if all(isinstance(file, TextFile) and not file.size for file in files):
            return no_adventure(rules)
        pages = load(str(folder), rules)
    except Refusal as refusal:
        return no_adventure(rules, (Finding(folder, 1, str(refusal)),))
    scenes = (
        replace(scene, key=OWN_PAGE + scene.key, place=f"{folder.name}/{scene.place}")
        for scene in pages.scenes
    )
    title = pages.title if pages.title_is_public and pages.title != folder.name else ""
    return replace(pages, source="", title=title, title_is_public=bool(title), scenes=tuple(scenes))


def joined(adventure: Adventure, own: Adventure, notebook: str) -> Adventure:
    """The GM's scenes come last, and their sheets take the place of the adventure's namesakes."""
    problems = [*adventure.problems, *own.problems]
    page, rules = notebook_page(notebook), adventure.sheet_rules
    jotted = [
        sheet for sheet, _ in distinct_sheets([*sheets_in_scene(page, rules)], rules, problems)
    ]
    cast = {fold(s.name): s for s in (*adventure.cast, *own.cast, *jotted)}
    return replace(
        adventure,
        scenes=with_unique_names([*adventure.scenes, *own.scenes]),
        party=(*adventure.party, *own.party),
        cast=tuple(cast.values()),
        problems=tuple(problems),
        aliases=own.aliases | adventure.aliases,
        notebook=page,
        subjects=(*adventure.subjects, *own.subjects),
    )


def notebook_page(text: str) -> Scene:
    """It is one page whatever its headings, and each jotted line keeps a line of its own."""
    lines = text.split("\n")
    blank_comments(lines)
    text = "\n".join(f"{line}  " if line.strip() else "" for line in lines).rstrip()
    return Scene(NOTEBOOK, "Notebook", "Notebook", 0, Path(NOTEBOOK), NOTEBOOK, 0, text, 1)
