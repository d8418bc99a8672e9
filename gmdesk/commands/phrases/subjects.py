"""Naming a subject in a line, and making one."""

import re
from collections.abc import Sequence
from itertools import islice
from string import capwords
from typing import cast

from gmdesk.base.errors import Refusal, Suggestion
from gmdesk.base.names import starting, with_words
from gmdesk.base.text import Phrase, fold, shortened
from gmdesk.commands.host import Host
from gmdesk.commands.phrases.asides import labelled, require_plain_name, take_prose
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.words import Run, Token, Words, split_label
from gmdesk.engine.moves.world import ChangeSubject
from gmdesk.engine.state.records import Kind, Subject
from gmdesk.world.atlas import NAMED, Atlas
from gmdesk.world.dossier import quoted

_MAX_LETTERS, _MAX_CLUE = 60, 500
_NEW = re.compile(r'(?i)(place|faction|item|thing|clue)\b\s*((?:"[^"]*"|“[^”]*”|[^:])*)(?::(.*))?')
_AS = re.compile(r'\sas\s+("[^"]+"|[^"]+?)((?:\sat\s[^"]+)?)$')
_AT = re.compile(r'(?:^|\s)at\s+([^"]+|"[^"]+")$')


def atlas_of(words: Words, host: Host) -> Atlas:
    """As the line finds it, which in a `fix` is not as it is now."""
    return Atlas(words.game, words.campaign, host.pages.whole(words.game.adventure))


def take_subject(words: Words, host: Host, run: Run, kinds: Sequence[Kind] = NAMED) -> Subject:
    typed = run.name(f"a {kinds[0]}" if len(kinds) == 1 else "a name")
    return atlas_of(words, host).find(typed.text, kinds, typed.at)


def place_called(words: Words, host: Host, typed: Phrase) -> Subject:
    atlas, name = atlas_of(words, host), typed.text.strip('"')
    try:
        return atlas.find(name, ("place",), typed.at)
    except Refusal as refusal:
        if atlas.meant(name, ("place",)) or atlas.advice(name, ("place",)):
            raise
        made = Suggestion(
            "To make it first:", f"new place {capwords(name) if name.islower() else name}"
        )
        raise Refusal(str(refusal), typed.at, [made] * name[:1].isalpha()) from refusal


def clue_called(words: Words, host: Host, typed: str) -> Subject:
    """By some of its words. One that is still to be found comes first."""
    atlas, wanted = atlas_of(words, host), re.findall(r"\w+", fold(typed))
    near = atlas.clues_with([tuple(wanted)], "") if wanted else []
    fitting = [it for it in near if all(starting(word, [it.name]) for word in wanted)]
    choices = [it for it in fitting if not it.met or fold(it.name) == fold(typed)] or fitting
    choices = choices or list(islice((each for each in atlas.every("clue") if not each.met), 20))
    if whole := [it for it in fitting if re.findall(r"\w+", fold(it.name)) == wanted][:1]:
        return whole[0]
    try:
        return with_words(typed, {each.name: each for each in choices}, "clue")
    except Refusal as refusal:
        made = Suggestion("To write it first:", f"new clue {typed}")
        raise Refusal(str(refusal), None, [made] * (len(wanted) > 2 and not fitting)) from refusal


def new_subject(words: Words, host: Host) -> Plan | None:
    """For `new place|faction|item NAME [at PLACE] [: TEXT]` and `new clue [at PLACE:] TEXT`. None
    if the words are for some other `new`."""
    if not (found := _NEW.fullmatch(words.text)):
        return None
    kind, start = (
        cast(Kind, found[1].lower().replace("thing", "item")),
        words.line.rfind(words.text),
    )
    if kind == "clue":
        subject = _new_clue(words, host, found, start)
    else:
        name, words.label, _ = split_label(found[2].strip(), start + found.start(2))
        place = known_as = ""
        if kind == "place" and (cover := _AS.search(name)):
            name, known_as = name[: cover.start()] + cover[2], cover[1].strip('"')
            require_plain_name(words, known_as)
        if (at := _AT.search(name)) and at.start():
            place = place_called(
                words, host, Phrase(at[1], start + found.start(2) + at.start(1))
            ).name
            name = name[: at.start()]
        if not (name := " ".join(re.sub('["“”]', "", name).split())) or len(name) > _MAX_LETTERS:
            raise Refusal(
                f"Give a name of up to {_MAX_LETTERS} letters: new {kind} NAME [: TEXT]",
                len(words.line),
            )
        if kind == "place" and not known_as:
            require_plain_name(words, name)
        subject = Subject(
            kind,
            capwords(name) if name.islower() and kind != "item" else name,
            (found[3] or "").strip(),
            place,
            known_as=known_as,
        )
    if earlier := atlas_of(words, host).get(kind, subject.name):
        more = Suggestion(
            "To change its text:", f"describe {kind} {quoted(earlier.name)}: {subject.text}"
        )
        raise Refusal(
            f"There is a {kind} “{shortened(earlier.name)}” already.",
            None,
            [more] * bool(subject.text and kind != "clue"),
        )
    return Change(ChangeSubject("made", subject))


def _new_clue(words: Words, host: Host, found: re.Match[str], start: int) -> Subject:
    """The players will read its words, so the GM's own go after a `#`."""
    run, place = words.leading_tokens(), ""
    run.take("clue")
    if found[3] is not None and (at := re.fullmatch(r"(?i)at\s+(.+)", found[2].strip())):
        place = place_called(words, host, Phrase(at[1], start + found.start(2) + at.start(1))).name
    if found[3] is not None and (place or not found[2].strip()):
        after = start + found.start(3)
        run = run.of(
            [Token(found[3].strip(), after + len(found[3]) - len(found[3].lstrip()))]
            * bool(found[3].strip())
        )
    text = take_prose(words, run, "the clue")
    first = re.match(r"at ((?:the )?\S+) (.+)", text)
    if first and not place and atlas_of(words, host).meant(first[1], ("place",)):
        line = labelled(f"new clue at {first[1]}: {first[2]}", words)
        raise Refusal("Put a colon after the place.", None, [Suggestion("Like this:", line)])
    if len(text) > _MAX_CLUE:
        raise Refusal(f"A clue stops at {_MAX_CLUE} letters. What is yours alone goes after a #.")
    if (
        not place
        and (at := _AT.search(text))
        and at[1].islower()
        and atlas_of(words, host).meant(at[1], ("place",))
    ):
        raise Refusal(
            f"Is it to be found at {at[1]}, or are those among its words?",
            suggestions=(
                Suggestion(
                    "It is to be found there:",
                    labelled(f"new clue at {at[1]}: {text[: at.start()]}", words),
                ),
                Suggestion("The players read it all:", labelled(f"new clue {text}.", words)),
            ),
        )
    return Subject("clue", text, words.label, place)
