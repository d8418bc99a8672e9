"""Starting a new adventure from the template."""

import json
from pathlib import Path
from string import Template

from gmdesk.base.errors import Refusal
from gmdesk.base.files import cause, read_text, write_text
from gmdesk.base.text import clean_line
from gmdesk.sheets.sheet import RulesName

_TEMPLATES = Path(__file__).parent / "templates"


def create(folder: Path, rules: RulesName) -> None:
    """Fills a new or empty folder with a small adventure, titled after the folder."""
    name = clean_line(str(folder))
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
            raise Refusal(f"{name} already exists. Choose another name, or an empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot create {name}: {cause(error)}.") from error
    words = clean_line(folder.resolve().name).replace("-", " ").replace("_", " ").replace('"', "'")
    title = json.dumps(words.title() if words.islower() else words, ensure_ascii=False)
    for file in (_TEMPLATES / "README.md", *(_TEMPLATES / rules).glob("*.md")):
        text = Template(read_text(file)).substitute(title=title, rules=rules)
        write_text(folder / file.name, [text])
