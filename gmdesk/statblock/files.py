"""The files that sheets come in, as the text that a game reads."""

import json
from pathlib import Path

from gmdesk.base.files import as_text, read_bytes
from gmdesk.base.text import clean_line

EXPORTS = (".pdf", ".json", ".xml", ".csv", ".tsv", ".db")
"""The endings of other tools' files. Only a folder is searched by them: content tells a format."""
SUFFIXES = (".md", ".markdown", ".txt", ".yaml", ".yml", *EXPORTS)
MAX_BYTES = 50_000_000
FORM_FIELDS = "form fields"
"""A PDF comes to a game as JSON with this one key."""
_EXPECTED = {
    **dict.fromkeys(
        (".csv", ".tsv"), "A spreadsheet needs headings, with Name among them, and a row below."
    ),
    ".json": "It does not begin as JSON does. Export it again.",
    ".xml": "It does not begin as XML does. Export it again.",
    ".pdf": "It does not begin as a PDF does. Export it again.",
}


def expected_in(path: Path) -> str:
    """What a file with this ending should have had, for when nothing at all was found in it."""
    return _EXPECTED.get(path.suffix.lower(), "")


def sheet_text(path: Path) -> str:
    data = read_bytes(path, MAX_BYTES)
    if not data[:1024].lstrip().startswith(b"%PDF-"):
        return as_text(data, path)
    from gmdesk.statblock.pdf_forms import fields_in  # pypdf is slow to load.

    return json.dumps({FORM_FIELDS: fields_in(data, clean_line(path.name))}, ensure_ascii=False)
