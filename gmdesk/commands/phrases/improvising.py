"""Parsing `new npc Old Hob x2 hidden d8 axes d4: nervous`, where only the name has no fixed form.

Anything that could be meant as a stat or an option is refused rather than taken into the name.
"""

import re
from collections.abc import Callable
from difflib import get_close_matches
from string import digits

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase, shortened
from gmdesk.base.values import Value, replace
from gmdesk.commands.phrases.fighters import take_count
from gmdesk.commands.words import Run, Token, Words, tokens_of
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.state.character import Side
from gmdesk.engine.state.game import Game
from gmdesk.statblock.spelling import LONGEST_NAME, tidy_text

_DIE = re.compile(r"d[0-9]+(\+d[0-9]+)*,?")
_COUNT_OR_DICE = re.compile(r"[-+x×]?[0-9]+|[0-9]*d[0-9]+")
_COLON = re.compile(r'"[^"]*"|\([^()]*\)|(:)')
_HIDDEN = re.compile(r"(?i)(?:^|[\s,;]+)hidden\.?$|(?:^|[,;]\s*)hidden(?=[,;])")
"""In a note, it is the option where it stands alone or last."""
_WEAPONS = ("Axe", "Bite", "Bow", "Claws", "Club", "Dagger", "Knife", "Spear", "Staff", "Sword")
_OPTIONS = ("secret", "public", "force", "blind", "hidden")
_SIDES: dict[str, Side] = {"ally": "ally", "neutral": "neutral", "foe": "foe"}
_MAX_STAT_WORDS = 6


class Improvised(Value, frozen=True):
    sheet: Sheet
    pc: bool
    count: int | None
    hidden: bool
    side: Side | None = None
    made_up: bool = False
    at: Phrase | None = None
    """The place where they are, if that is not at the table."""


def take_side(run: Run) -> bool:
    """True for a PC."""
    side = run.take_word("pc", "pcs", "npc", "npcs")
    if not side:
        raise run.missing("“pc” or “npc”")
    return side.startswith("pc")


def take_improvised(words: Words, make_up: Callable[[], tuple[str, str]]) -> Improvised:
    """`make_up` gives a name and a quirk, for an NPC who is given no name."""
    colon = _note_colon(words)
    run = words.free_tokens(colon)
    note, hidden = _note(words, colon)
    pc = take_side(run)
    # `hidden` must hold wherever it is typed: missing it would show the players a secret.
    kept = [
        token
        for index, token in enumerate(run.tokens)
        if token.word.rstrip(",") != "hidden" or (not index and token.raw.istitle())
    ]
    hidden, run.tokens = hidden or kept != run.tokens, kept
    sides = [token for token in run.tokens if token.raw.rstrip(",") in _SIDES and not pc]
    if len(sides) > 1:
        raise Refusal("Choose one side.", sides[1].at)
    run.tokens = [token for token in run.tokens if token not in sides]
    at = None
    if (
        index := next((n for n, it in enumerate(run.tokens[:-1]) if it.raw == "at"), None)
    ) is not None:
        at, run.tokens = run.of(run.tokens[index + 1 :]).name("a place"), run.tokens[:index]
    if made_up := not pc and not run:
        name, quirk = make_up()
        note = note or quirk
    else:
        name = _take_name(run, words.game)
    count = _take_count(run)
    die = run.take("a die").word.rstrip(",") if run and _DIE.fullmatch(run.tokens[0].word) else ""
    sheets = words.game.rules.sheet_format()
    if not count and run and not sheets.takes_a_last_count(" ".join(it.raw for it in run.tokens)):
        last = Run(run.tokens[-1:], 0, "")
        count = _take_count(last)
        run.tokens = run.tokens[:-1] + last.tokens
    stats = run.phrase("stats").text if run else ""
    sheet = sheets.improvise(name, stats, die)
    side = _SIDES[sides[0].raw.rstrip(",")] if sides else None
    return Improvised(replace(sheet, notes=note), pc, count, hidden, side, made_up, at)


def _take_count(run: Run) -> int | None:
    count, initiative = take_count(run)
    if initiative:
        raise Refusal("An Initiative does nothing here: it is for fight, join and init.")
    return count


def _note_colon(words: Words) -> int | None:
    """The place of the first colon that is no part of the stats, as the one in `might: d8` is."""
    line, sheets = words.line, words.game.rules.sheet_format()
    for found in _COLON.finditer(line, words.start, tokens_of(line, words.start)[1]):
        before, after = line[words.start : found.start()].split(), line[found.end() :]
        if not found[1] or sheets.starts_stats(after):
            continue
        if len(before) <= 2 or not sheets.is_labelled_stat(f"{before[-1]}: {after}"):
            return found.start()
    return None


def _note(words: Words, colon: int | None) -> tuple[str, bool]:
    """With whether it says `hidden`."""
    if colon is None:
        return "", False
    note, hidden = _HIDDEN.subn("", words.line[colon + 1 :].strip())
    count = re.search(r"(?<!\S)[x×][0-9]+$", note)
    if stat := words.game.rules.sheet_format().stat_within(note) or (count and count[0]):
        raise Refusal(f"{stat} would be lost in the note. Put it before the colon.", colon)
    return tidy_text(note.lstrip(",; ")), bool(hidden)


def take_whole_name(run: Run, game: Game) -> str:
    """For a run that must be a name and nothing else."""
    name = _take_name(run, game)
    run.require_done()
    return name


def _take_name(run: Run, game: Game) -> str:
    parts = [run.take("a name")]
    while run and '"' not in parts[0].raw and not _name_has_ended(run.tokens, game):
        parts.append(run.take("a name"))
    for index, token in enumerate(parts):
        if token.word and _is_stray(token, parts[:index], parts[index + 1 :], game):
            raise Refusal(
                f"“{shortened(token.raw)}” is not understood."
                f" Stats go like this: {game.rules.sheet_format().example}."
                " A remark follows a colon, and an odd name goes in double quotes.",
                token.at,
            )
    name = tidy_text(" ".join(token.text for token in parts)).rstrip(",:")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name stops at {LONGEST_NAME} letters. A remark follows a colon.")
    if not name:
        raise run.missing("a name")
    return name


def _name_has_ended(tokens: list[Token], game: Game) -> bool:
    first = tokens[0]
    if _DIE.fullmatch(first.word) or take_count(Run([first], 0, ""))[0]:
        return True
    text = " ".join(token.raw for token in tokens[:_MAX_STAT_WORDS])
    # In `Old Mara d8` the capital says that Mara is no mistyped stat, unless it looks like one.
    slips = not first.raw.istitle() or _looks_like_a_stat(first.raw, game)
    return game.rules.sheet_format().starts_stats(text, slips=slips)


def _looks_like_a_stat(word: str, game: Game) -> bool:
    stats = [
        *game.rules.sheet_format().stat_names([each.sheet for each in game.characters.values()]),
        *_WEAPONS,
    ]
    return bool(get_close_matches(word, stats, cutoff=0.8))


def _is_stray(token: Token, before: list[Token], after: list[Token], game: Game) -> bool:
    """A name may end in a number, as Unit 7 does, but `Hob tracking 2` is a Skill half typed."""
    if token.raw in _OPTIONS and (before or token.raw == "secret"):
        return True
    if re.search(r"[=;(\[]|^[-+−–]", token.raw) and before:
        return True
    if before and before[-1].raw.endswith(",") and token.raw.islower():
        return True
    if not before:
        return bool(_COUNT_OR_DICE.fullmatch(token.word))
    if not any(map(str.isdigit, token.raw)):
        return False
    if not token.raw.rstrip(",:").isdigit():
        label = token.word.rstrip(digits)
        return not token.raw[0].isupper() or game.rules.sheet_format().is_stat_label(label)
    rated = before[-1].raw.islower() or _looks_like_a_stat(before[-1].raw, game)
    return bool(after) or (len(before) > 1 and rated)
