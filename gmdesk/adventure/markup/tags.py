"""HTML tags and Homebrewery's layout marks."""

import re

_KNOWN = (
    "a|abbr|article|aside|b|big|blockquote|body|br|caption|center|cite|code|col|colgroup|dd|del"
    "|details|div|dl|dt|em|figcaption|figure|font|footer|h[1-6]|header|hr|html|i|iframe|img|ins"
    "|kbd|li|main|mark|nav|noscript|ol|p|pre|q|s|section|small|span|strike|strong|sub|summary|sup"
    "|table|tbody|td|template|tfoot|th|thead|tr|tt|u|ul|gm|dm|secret|spoiler|hidden|note"
)
_ATTRIBUTES = r"""(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+"""
# An unknown name makes a tag only with an attribute or a slash: `<the duke>` is the author's text.
TAG = re.compile(
    rf"<(?=(?:{_KNOWN})[\s/>]|/|[\w-]++\s[^<>=]*+=)"
    rf"(?P<closes>/?)(?P<name>[a-z][\w-]*+)(?=[\s/>])(?P<attributes>{_ATTRIBUTES})>",
    re.IGNORECASE,
)
BRACES = re.compile(r"""\{\{(?P<classes>(?:[^\s"{}]|"[^"\n]*+")*+)[ \t]*+|\}\}""")
"""Homebrewery's `{{note,wide` and the `}}` that ends it."""
STYLES = re.compile(r"\{(?:[\w-]++,)*+[\w-]++:[^\s{}][^{}\n]*+\}")
"""Homebrewery's `{width:100px}`, which follows what it styles."""

_LAYOUT_LINE = re.compile(
    r"\s*+(?:\\(?:page|column)(?:break)?|:++|:{3,}+[^:]*+|\{[\w,-]++\}|\^[a-z0-9-]++"
    rf"|\{{\{{pageNumber[^{{}}]*+\}}\}}|(?:(?:{TAG.pattern}|{BRACES.pattern})\s*+)++)?"
    rf"\s*+(?:{STYLES.pattern})?\s*+",
    re.IGNORECASE,
)


def is_layout(line: str) -> bool:
    """Whether a line holds no words: only marks such as `\\page`, `</div>` or a block's `^id`."""
    return bool(_LAYOUT_LINE.fullmatch(line))
