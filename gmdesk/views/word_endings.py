"""Finding words whatever their English endings: `botched` finds `botch`."""

import re

_WORD = re.compile(r"[a-z]+(?:'s\b)?")
_OTHER_LETTERS = re.compile(r"[^\x00-\x7f\W\d]+")
_VOWEL = re.compile("[aeiouy]")
_SHORT_SYLLABLE = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")
_SHORTEST_STEM = 3


def any_ending(words: str) -> re.Pattern[str]:
    """Finds folded words as they were typed, or with other endings."""
    loose, at = "", 0
    for word in _WORD.finditer(words):
        starts = "|".join(sorted(_starts(word[0].removesuffix("'s"))))
        loose += rf"{re.escape(words[at : word.start()])}(?<![a-z])(?:{starts})[a-z']*"
        at = word.end()
    return re.compile(f"{re.escape(words)}|{loose}{re.escape(words[at:])}")


def needed_letters(words: str) -> list[set[str]]:
    """Whatever `any_ending` finds holds one run of letters from each of these sets."""
    english = [_starts(word.removesuffix("'s")) for word in _WORD.findall(words)]
    return english + [{run} for run in _OTHER_LETTERS.findall(words)]


def _starts(word: str) -> set[str]:
    """Every form of the word starts with one of these."""
    stems = {stem for stem in _stems(word) if len(stem) >= _SHORTEST_STEM and _VOWEL.search(stem)}
    starts = {word, *stems}
    for stem in stems:
        if stem.endswith("e"):
            starts.add(f"{stem[:-1]}ing")
        elif stem.endswith("y"):
            starts |= {f"{stem[:-1]}ies", f"{stem[:-1]}ied"}
        if stem.endswith(("f", "fe")):
            starts.add(f"{stem.removesuffix('e')[:-1]}ves")
    return starts


def _stems(word: str) -> list[str]:
    """What the word may be without its ending. Spelling alone cannot always tell."""
    if word.endswith(("ies", "ied")):
        return [word[:-1], f"{word[:-3]}y"]
    if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        return [word[:-1], word[:-2]]
    if word.endswith("ves"):
        return [word[:-1], f"{word[:-3]}f", f"{word[:-3]}fe"]
    if word.endswith("s") and not word.endswith("ss"):
        return [word[:-1]]
    root = word.removesuffix("ed") if word.endswith("ed") else word.removesuffix("ing")
    if root == word or not _VOWEL.search(root):
        return [word]
    if root[-2:] == root[-1] * 2 and root[-1] not in "lsfz":
        return [root, root[:-1]]
    # `noted` is from `note`: from `not` it would have been `notted`.
    return [f"{root}e"] if _SHORT_SYLLABLE.fullmatch(root) else [root, f"{root}e"]
