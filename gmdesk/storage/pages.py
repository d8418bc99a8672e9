"""Markdown pages on the disk. Other editors write them too, so they have no lock or checksum."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from gmdesk.base.errors import Refusal
from gmdesk.base.files import MAX_BYTES, read_text
from gmdesk.base.merging import merge
from gmdesk.storage.disk import read_bytes, rename, write_bytes
from gmdesk.storage.errors import trying_to

_NUMBER = re.compile(r"[0-9]{1,4}(?= )")
_UNSAFE = re.compile(r'[<>:"/\\|?*#^\[\].\s]+')
"""What Windows forbids in a file's name, and what Obsidian cannot link to."""
_MAX_LETTERS = 50


def create_page(folder: Path, title: str, text: str) -> Path:
    """Its name starts with the next number, which keeps pages in order and apart."""
    with trying_to("create", folder):
        folder.mkdir(exist_ok=True)
        numbers = (_NUMBER.match(each.name) for each in folder.iterdir())
        number = max((int(found[0]) for found in numbers if found), default=0) + 1
        name = _UNSAFE.sub(" ", title).strip()[:_MAX_LETTERS].strip() or "Scene"
        file = folder / f"{number:02} {name}.md"
        file.touch(exist_ok=False)
    try:
        write_bytes(file, text.encode())
    except Refusal:
        with suppress(OSError):
            file.unlink()
        raise
    return file


def write_page(file: Path, text: str, base: str) -> str:
    """Keeps any change made on disk since `base`, and returns the page as it now stands."""
    file = Path(os.path.realpath(file))
    with trying_to("read", file):  # A page that is only out of reach must not be taken for none.
        exists = file.exists()
    merged = merge(base, text, read_text(file)) if exists else text
    line_end = "\r\n" if exists and b"\r\n" in read_bytes(file) else "\n"
    data = merged.replace("\n", line_end).encode()
    if len(data) > MAX_BYTES:
        raise Refusal(f"A page stops at {MAX_BYTES // 1_000_000} MB.")
    if exists and not os.access(file, os.W_OK):
        raise Refusal(f"{file} is read-only.")
    write_bytes(file, data, keep_mode=exists)
    return merged


def copy_adventure(source: Path, folder: Path) -> None:
    """The copy appears whole or not at all, and can be written even if the original cannot."""
    draft = folder.with_name(f".{folder.name}.draft")
    with trying_to("create", folder):
        folder.parent.mkdir(exist_ok=True)
        shutil.rmtree(draft, ignore_errors=True)
        for file in filter(Path.is_file, source.rglob("*")):
            copy = draft / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_bytes(copy, file.read_bytes())
        rename(draft, folder)
