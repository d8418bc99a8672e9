"""Telling typed stats from the names and notes that stand beside them."""

from collections.abc import Callable

from gmdesk.base.text import clean_line, fold
from gmdesk.statblock.spelling import text_of
from gmdesk.statblock.tokens import Tokens, at, is_signed, past_links, pieces, scan
from gmdesk.statblock.vocabulary import BEFORE_WEAPONS, KIT_SECTIONS, Vocabulary

LONGEST_STATS = 1000


def scan_typed(text: str) -> Tokens:
    return scan(clean_line(text[:LONGEST_STATS]))


def stat_within(text: str, vocab: Vocabulary) -> str:
    """The first stat that the text gives a value for, if any."""
    tokens = scan_typed(text)
    for index in range(len(tokens)):
        label, value = vocab.stat_at(tokens, index)
        if label and (label not in vocab.dice_stats or tokens[value].kind == "die"):
            return label
    return ""


def starts_stats(
    tokens: Tokens, vocab: Vocabulary, rates_skill: Callable[[str, int, bool], bool]
) -> bool:
    """Whether the tokens begin with a stat, so that a name before them has ended.

    For a rated name that is no label, `rates_skill` decides. It is given the name, the number of
    its tokens, and whether the rating is a die.
    """
    if keyword := keyword_at(tokens, 0, vocab):
        if keyword == "Uses":  # In `Hob: uses a knife` it opens a note.
            start = past_links(tokens, 1)
            end = typed_name_end(tokens, start, vocab)
            return end > start and any(each.kind in ("number", "group") for each in tokens[end:])
        # In `Old Weapon Master speed 4` the keyword is part of a name.
        stop = typed_name_end(tokens, 1, vocab)
        stat_follows = any(is_stat_at(tokens, index, vocab) for index in range(1, stop))
        return len(tokens) > 1 and not (tokens[0].text.istitle() and stat_follows)
    end = typed_name_end(tokens, 0, vocab)
    value = at(tokens, past_links(tokens, end))
    if not end or not (value.is_value or is_signed(tokens, end)):
        return False
    name = text_of(pieces(tokens[:end], "/")[0]) if tokens[0].text != "/" else ""
    return fold(name) in vocab.stats or rates_skill(name, end, value.kind == "die")


def keyword_at(tokens: Tokens, index: int, vocab: Vocabulary) -> str:
    """`drop`, or the label of a list, where one introduces a name."""
    key = at(tokens, index).key
    section = vocab.all_sections.get(key, "")
    if section in KIT_SECTIONS.values():
        # With a capital and no colon, it is part of a name: `Old Gear Grinder`.
        labels = tokens[index].text.islower() or at(tokens, index + 1).text == ":"
        return section if labels and at(tokens, index + 1).kind != "die" else ""
    if at(tokens, index + 1).is_value or key.startswith("attack"):
        return ""
    return "drop" if key == "drop" else section if section in vocab.main_lists else ""


def typed_name_end(tokens: Tokens, index: int, vocab: Vocabulary) -> int:
    """A name runs up to a value, a bracket, a comma or the next keyword."""
    for end in range(index, len(tokens)):
        token = tokens[end]
        if (
            token.is_value
            or token.kind == "group"
            or token.text in ",;:="
            or is_signed(tokens, end)
        ):
            return end
        in_skill = token.key == "weapons" and at(tokens, end - 1).key in BEFORE_WEAPONS
        if end > index and keyword_at(tokens, end, vocab) and not in_skill:
            return end
    return len(tokens)


def is_stat_at(tokens: Tokens, index: int, vocab: Vocabulary) -> bool:
    """Whether a stat surely starts here. A full label before a die may end a Trait's name."""
    label, value = vocab.stat_at(tokens, index)
    abbreviated = label in vocab.dice_stats and len(tokens[index].text) == 3
    return bool(label) and (abbreviated or tokens[value].kind == "number")
