"""Creating a new adventure from a game's template."""

import json
from pathlib import Path
from string import Template

from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause, read_text, write_text
from gmdesk.base.text import clean_line
from gmdesk.engine.state.installed import folder_of

_NEUTRAL_TEMPLATE = Path(__file__).parent / "template"
"""For a game that has no template of its own."""


def create(folder: Path, rules: str) -> None:
    """Fills a new or empty folder with a small adventure, titled after the folder."""
    pages = list(folder_of(rules).glob("template/*.md")) or _NEUTRAL_TEMPLATE.glob("*.md")
    name = clean_line(str(folder))
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
            raise Refusal(f"{name} already exists. Choose another name, or an empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot create {name}: {cause(error)}.") from error
    words = clean_line(folder.resolve().name).replace("-", " ").replace("_", " ").replace('"', "'")
    title = json.dumps(words.title() if words.islower() else words, ensure_ascii=False)
    for file in pages:
        text = Template(read_text(file)).safe_substitute(title=title, rules=rules)
        write_text(folder / file.name, [text])
