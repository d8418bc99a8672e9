"""The fields of a fillable PDF."""

import logging
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError
from pypdf.generic import DictionaryObject

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean

MAX_PAGES = 100
MAX_FIELDS = 20_000
_MAX_NESTING = 10

# pypdf logs each flaw that it reads past, which would be printed over the screen.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def fields_in(data: bytes, name: str) -> dict[str, str]:
    """Those that are filled in. `name` is the file's, for a refusal."""
    again = "Export or save it again"
    try:
        fields = list(_fields(PdfReader(BytesIO(data)), name))
    except Refusal:
        raise
    except (FileNotDecryptedError, DependencyError) as error:
        raise Refusal(f"{name} is locked. Save a copy with no password, and use that.") from error
    except Exception as error:  # A damaged file makes pypdf raise all kinds.
        raise Refusal(f"{name} is a damaged PDF. {again}.") from error
    if not fields:
        raise Refusal(
            f"{name} has no form fields, as when a sheet is printed to PDF or scanned. {again} as"
            " a form, or copy its text and paste that."
        )
    # Of two fields with one name, the first that is filled in counts.
    filled = {key: value for key, value in reversed(fields) if value not in ("", "/", "/Off")}
    if not filled:
        raise Refusal(f"{name} is a form with nothing filled in. Save it again once it is.")
    return dict(reversed(filled.items()))


def _fields(reader: PdfReader, name: str) -> Iterator[tuple[str, str]]:
    """Real sheets often leave their fields out of the form's own list, so the pages are walked."""
    if len(reader.pages) > MAX_PAGES:
        raise Refusal(f"{name} has over {MAX_PAGES} pages. Save the character’s pages alone.")
    count = 0
    for page in reader.pages:
        for each in page.annotations or ():
            if (count := count + 1) > MAX_FIELDS:
                raise Refusal(f"{name} has more than the limit of {MAX_FIELDS:,} fields.")
            widget = each.get_object()
            if isinstance(widget, DictionaryObject) and widget.get("/Subtype") == "/Widget":
                family = list(_with_parents(widget))
                names = (str(it["/T"]) for it in reversed(family) if "/T" in it)
                value = next((it["/V"] for it in family if "/V" in it), "")
                yield ".".join(names), clean(value).strip() if isinstance(value, str) else ""


def _with_parents(widget: Any) -> Iterator[Any]:
    for _ in range(_MAX_NESTING):
        yield widget
        if "/Parent" not in widget:
            return
        widget = widget["/Parent"]
