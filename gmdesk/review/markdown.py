"""Keeping users' text as text in Markdown."""

import re

# The faces in `d10[5]` are left alone unless what follows would make a link of them.
_MARKUP = re.compile(r"[\\`*_<>#|~&$]|%(?=%)|=(?==)|\[(?![0-9,+→]{1,200}\](?![(\[:]))")
_BLOCK_START = re.compile(r"^[0-9]{1,9}(?=[.)](?:\s|$))|^(?=[-+=])")


def escaped(line: str) -> str:
    return _BLOCK_START.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", line.strip()), count=1)
