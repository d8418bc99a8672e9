"""Telling which words of a quotation are the GM's own. In doubt they are, and `check` says so."""

import re
from collections.abc import Container, Iterator

from gmdesk.adventure.markup.tags import BRACES, TAG
from gmdesk.adventure.read_aloud.stat_blocks import is_stat_block
from gmdesk.base.text import fold, shortened
from gmdesk.base.values import Value

_GM = r"(?:[gd]\.?m\b\.?|[gd]ms|(?:game|dungeon)s?[\s-]?masters?)"
_WHO = (
    rf"(?:the\s+)?(?:{_GM}|(?:keeper|referee|ref|judge|warden|storyteller|director|handler|mc)s?)"
    r"(?:['’]s?)?"
)
_NOTE = (
    r"(?:(?:note|tip|hint|aside|secret|reminder|comment)s?|info|information|advice|guidance"
    r"|background|knowledge|eyes(?:\s+only)?|only)"
)
_FOR_THE_GM = (
    rf"{_WHO}[\s-]+{_NOTE}|(?:an?\s+)?{_NOTE}\s+(?:to|for)\s+(?:{_WHO}|self)"
    rf"|for\s+{_WHO}\s+{_NOTE}|(?:do\s+not|don['’]t|never)\s+read\s+(?:\w+\s+)?(?:aloud|out)"
    r"|not\s+for\s+(?:the\s+)?players|behind\s+the\s+screen|spoilers?"
)
_SECRET = r"(?:secrets?(?:\s(?:&|and)\s\w+)?|hidden|private|ooc|todo|do\s+not\s+read)"
_REMARK = (
    r"(?:(?:side|foot)?notes?|(?:design|designer|author|editor)(?:['’]s)?\s+notes?|n\.?b|tips?"
    r"|hints?|info|important|warning|caution|reminder|remember|sidebar|aside|tactics|developments?"
    r"|treasure|traps?|clues?|solution|answer|truth|background|variant|optional"
    r"|on\s+a\s+(?:success|failure))"
)
_CONDITION = (
    r"(?:if|when|once|unless)\s+(?:they|asked|anyone|someone|the\s+(?:party|characters|heroes))\b"
    r"[^:.\n]{0,80}(?=:)"
)
_COLON = r"(?:\s?\([^()\n]{0,40}\))?(?:[*)\]]|[^\S\n]){0,20}(?:[:：—–]|--|(?<=\s)-\s)"
_STOP = r"(?:[*.)\]]|[ \t]*+$)"
# A label with a colon is `inline`: it counts at the start of any sentence, and the others only at
# the start of a line. A `remark` is one that does not name the GM, such as `Note` or `Tactics`.
# This pattern and the next two are slow to compile, so `re` is left to do it when used.
_LABEL = (
    r"(?im)"
    rf"\b(?:(?P<inline>(?:{_FOR_THE_GM}|(?:for\s+|to\s+)?{_WHO}|{_SECRET}(?:\s[\w-]++){{0,2}}"
    rf"|(?P<remark>{_REMARK}|{_CONDITION})){_COLON})"
    rf"|(?!the\s)(?:{_FOR_THE_GM})(?!\w)"
    rf"|(?:{_FOR_THE_GM}|(?:for\s+)?{_WHO}|{_SECRET}|(?P<bare_remark>{_REMARK})){_STOP}"
    rf"|{_SECRET}(?:\s[\w-]++){{1,2}}\.?\*)"
)
_LEAD_IN = rf"(?i)^[\W_]*+(?:{_FOR_THE_GM}|{_WHO}){_COLON}(?!.*\bread)|\[!(?!\[)|^\[\^[^\]]++\]:"
_NOTES_TITLE = rf"(?i)\W*(?!the\s)(?:{_FOR_THE_GM}|(?:for\s+the\s+)?{_GM}|secrets?)\W*"
_MENTION = re.compile(
    rf"\b(?:{_GM}(?!\w))|[(\[#]\**(?:{_SECRET}|{_FOR_THE_GM})\**(?:[)\]]|(?=\s|$))",
    re.IGNORECASE,
)
"""The GM is named, or a tag such as `(secret)` is hung on a sentence."""
_TABLE_TALK = re.compile(
    r"\b(?:DC\s?\d+|N?PCs?\b|(?i:the\s+players?\b|saving\s+throw|passive\s+(?:perception|\d+)))"
)
_GM_MARK = re.compile(r"\[ ?!(?!\[)|^[ \t]*+(?:\[[^\]\n]++\]:\s?\S|!(?![\[!]))", re.MULTILINE)
"""A callout, a spoiler, or the line that defines a footnote or a link."""

_SHORT_LABEL = re.compile(
    r"""(?mx) ^ [^\w\n"“«'‘]{0,12}+
    (?P<label> [^\W\d_] (?:[^\n:：.,;!?"“”«»] | \.(?!\s)){0,40}+ ) (?: :(?![0-9/]) | ： )"""
)
_MAX_LABEL_WORDS = 4
_LEADS_TO_SPEECH = re.compile(
    r"(?i)\b(?:says?|said|reads|asks|calls|cries|shouts|whispers|sings)$|^(?:you|she|they) "
)
"""`The sign says:` is a part of the story."""
_NO_WORDS = re.compile(r"[\W_]*+")
_LOOK_BACK = 500


class Withheld(Value, frozen=True):
    """A part of a text that players must not see, by its offsets."""

    start: int
    end: int
    why: str


def gm_words_in(
    text: str, inserts: list[Withheld], rules: str, speakers: Container[str], *, is_marked: bool
) -> Withheld | None:
    """The GM's part of a quotation, from where it begins to the quotation's end.

    One that `is_marked` for reading aloud may have any label that is not known to be the GM's.
    """
    words = _bare(_without_inserts(text, inserts))
    if is_stat_block(words, rules):
        return Withheld(0, len(text), "it is a stat block")
    label = None if is_marked else _unknown_label(words, speakers)
    return min(filter(None, [*_signs(words), label]), key=lambda sign: sign.start, default=None)


def _unknown_label(words: str, speakers: Container[str]) -> Withheld | None:
    """From a line that opens with a short label, in any language, to the quotation's end.

    Nothing tells `Nota del DJ:` from a heading for the players, so only a speaker is let through.
    """
    for label in _SHORT_LABEL.finditer(words):
        name = " ".join(label["label"].replace("*", " ").split())
        last_line = words[max(label.start() - _LOOK_BACK, 0) : label.start()][:-1].rstrip("* ")
        runs_on = last_line[-1:].isalnum() or last_line.endswith(",")
        if (runs_on and name[0].islower()) or len(name.split()) > _MAX_LABEL_WORDS:
            continue
        if fold(name).removeprefix("the ") not in speakers and not _LEADS_TO_SPEECH.search(name):
            why = (
                f"it opens with a label, “{shortened(name)}”, that names no character."
                " If it is for the players, put “> [!readaloud]” above it"
            )
            return Withheld(label.start(), len(words), why)
    return None


def is_gm_label(text: str) -> bool:
    """Whether the text says no more than that what follows is for the GM, as `GM note:` does."""
    if len(text) > _LOOK_BACK:
        return False
    words = _bare(text)
    label = re.search(_LABEL, words)
    if not label or _is_remark(label):
        return False
    return bool(_NO_WORDS.fullmatch(words[: label.start()] + words[label.end() :]))


def is_gm_title(title: str) -> bool:
    """Whether a heading is one such as `GM Notes` or `Secrets`. `The Keeper` is a person."""
    return bool(re.fullmatch(_NOTES_TITLE, title))


def begins_gm_note(line: str) -> bool:
    """Whether an unquoted line begins a note for the GM, which a quotation under it continues."""
    return is_gm_label(line) or bool(re.search(_LEAD_IN, line.replace("_", "*")))


def _without_inserts(text: str, inserts: list[Withheld]) -> str:
    kept, at = [], 0
    for part in inserts:
        # A label that is itself hidden or struck out still speaks for what follows it.
        if not is_gm_label(insert := text[part.start : part.end]):
            kept += [text[at : part.start], _stars(insert)]
            at = part.end
    return "".join(kept) + text[at:]


def _stars(text: str) -> str:
    """Stars to stand in for text that is to be passed over, with the same length and lines."""
    return "\n".join("*" * len(line) for line in text.split("\n"))


def _bare(text: str) -> str:
    """The text with each tag, link target and style mark as stars, so that offsets hold."""
    for marks in (TAG, BRACES):
        text = marks.sub(lambda mark: _stars(mark[0]), text)
    text = re.sub(r"(?<=\[\[)[^\[\]|]*+\||(?<=\])\([^()]*+\)", lambda mark: _stars(mark[0]), text)
    return re.sub(r"[_~`\\]|==|&nbsp;", lambda mark: _stars(mark[0]), text)


def _is_remark(label: re.Match[str]) -> bool:
    return bool(label["remark"] or label["bare_remark"])


def opens_gm_remark(text: str) -> bool:
    """Whether the text after an opening bracket starts with a label, as in `(GM: he lies)`."""
    label = re.match(_LABEL, _bare(text).lstrip("* "))
    if not label or not label["inline"]:
        return False
    # In `(GM): text` the bracket holds only the label.
    return not label[0].rstrip(":—–- *").endswith((")", "]"))


def _signs(words: str) -> Iterator[Withheld]:
    """The first of each kind of sign that the GM's own words begin."""
    end, labelled = len(words), len(words)
    for label in re.finditer(_LABEL, words):
        start = _label_start(words, label)
        if start is not None:
            if _signs_off(words, label, start):
                start = 0
            name = " ".join(label[0].replace("*", "").split()).rstrip(":：—–-.)] ")
            yield Withheld(start, end, f"it is labelled “{shortened(name)}”")
            labelled = label.start()
            break
    for mentions in (_MENTION, _TABLE_TALK):
        if (mention := mentions.search(words)) and mention.end() <= labelled:
            # Nothing tells where the remark began, so its whole paragraph goes.
            gaps = re.finditer(r"\n[ \t]*+\n", words[: mention.start()])
            paragraph = max((gap.end() for gap in gaps), default=0)
            name = " ".join(mention[0].strip("*([#)]").split())
            yield Withheld(paragraph, end, f"“{name}” speaks to the GM")
    if mark := _GM_MARK.search(words):
        line = words.rfind("\n", 0, mark.start()) + 1
        start = line if _NO_WORDS.fullmatch(words, line, mark.start()) else mark.start()
        yield Withheld(start, end, "it is a callout, a spoiler or a footnote")


def _signs_off(words: str, label: re.Match[str], start: int) -> bool:
    """Whether a label speaks for what came before it: it is last, or alone after a dash."""
    alone = not words[label.end() : label.end() + _LOOK_BACK].partition("\n")[0].strip("*.)] ")
    dashed = words[start : label.start()].lstrip("* ").startswith(("—", "–", "--"))
    return (alone and dashed) or bool(_NO_WORDS.fullmatch(words, label.end()))


def _label_start(words: str, label: re.Match[str]) -> int | None:
    """Where the label's own marks begin, or None if it is just a word in a sentence."""
    before = words[max(label.start() - _LOOK_BACK, 0) : label.start()]
    marks = re.split(r"[^\W_]", before)[-1]
    start = label.start() - len(marks)
    if marks.endswith(tuple("\"“'‘")) and (_is_remark(label) or not label["inline"]):
        return None  # These are someone's words, or a sign's: “Warning: keep out.”
    if "\n" in marks:
        return start + marks.rindex("\n") + 1
    if marks == before:
        return start
    if label["inline"] and re.search(r"[.!?…;(\[—–|]|\*{4}|\s-\s", marks):
        return start + marks.find(" ") + 1 if " " in marks else label.start()
    return None
