"""The files that sheets come in, as the text that a game reads."""

import json
from pathlib import Path

from gmdesk.base.files import as_text, read_bytes
from gmdesk.base.text import clean_line

EXPORTS = (".pdf", ".json", ".xml", ".csv", ".tsv")
"""The endings of other tools' files. Only a folder is searched by them: content tells a format."""
SUFFIXES = (".md", ".markdown", ".txt", ".yaml", ".yml", *EXPORTS)
MAX_BYTES = 50_000_000
FORM_FIELDS = "form fields"
"""A PDF comes to a game as JSON with this one key."""


def sheet_text(path: Path) -> str:
    data = read_bytes(path, MAX_BYTES)
    if not data[:1024].lstrip().startswith(b"%PDF-"):
        return as_text(data, path)
    from gmdesk.statblock.pdf_forms import fields_in  # pypdf is slow to load.

    return json.dumps({FORM_FIELDS: fields_in(data, clean_line(path.name))}, ensure_ascii=False)
