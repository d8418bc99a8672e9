"""Keeping users' text as text in Markdown."""

import re

# Only what could be markup is escaped, since a viewer keeps a backslash that is in a web address.
_MARKUP = re.compile(
    r"""[\\`*<>|~$] | %(?=%) | =(?==)
    | (?<![^\W_])_ | _(?![^\W_])      # Between letters, an underscore is no emphasis.
    | (?<![\w/])\#
    | &(?=\#?\w+;)
    | \[(?![0-9,+→]{1,200}\](?![(\[:]))  # The faces in `d10[5]`, unless they would be a link.
    """,
    re.VERBOSE,
)
_ADDRESS = r"""https?://(?:[^\s<>()]|\([^\s<>()]*+\))+(?<![.,;:!?'"”’])"""
_ADDRESS_OR_MARKUP = re.compile(rf"({_ADDRESS})|{_MARKUP.pattern}", re.VERBOSE)
_BLOCK_START = re.compile(r"^[0-9]{1,9}(?=[.)](?:\s|$))|^(?=[-+=])")


def escaped(line: str) -> str:
    return _BLOCK_START.sub(r"\g<0>\\", _ADDRESS_OR_MARKUP.sub(_kept, line.strip()), count=1)


def _kept(found: re.Match[str]) -> str:
    if not (address := found[1]):
        return f"\\{found[0]}"
    # Nothing is markup between angle brackets, and they are not shown.
    return f"<{address}>" if _MARKUP.search(address) else address
