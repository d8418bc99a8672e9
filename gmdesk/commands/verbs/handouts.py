"""Handing the players a picture or a passage, and taking one back."""

from contextlib import suppress
from pathlib import Path

from gmdesk.adventure.adventure import Adventure
from gmdesk.base.errors import Refusal, Suggestion
from gmdesk.base.files import user_path
from gmdesk.base.names import matching, pick
from gmdesk.base.text import clean_line, fold, listed
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import in_quotes, require_plain_title
from gmdesk.commands.phrases.listeners import pcs_named_last
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.words import Run, Words
from gmdesk.engine.moves.story import HandOut, TakeBack
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.records import Handout

_MAX_TITLE_LETTERS = 80
_MAX_WORDS = 30
_WHICH = Question("Which page or picture?", free="Or type the path of a picture")
_ABRIDGED = "Some of the page is yours, and is left out."


@Command(
    "The story",
    "handout FILE|PAGE [WHO] [passage N|whole] [titled TITLE] | handout off [NAME] [from WHO]",
    ("handout cell nine mira passage 1 titled What you remember", "handout off"),
    takes=(Slot.HANDOUT, Slot.PLAYER),
    clauses={
        "passage": (Slot.NUMBER,),
        "whole": (),
        "titled": (Slot.TEXT,),
        "off": (Slot.HANDED_OUT,),
    },
    menu=(
        MenuEntry(132, "Hand out a page or a picture", "handout", (_WHICH,)),
        MenuEntry(133, "Take back a handout", "handout off", (Question("Which handout?"),)),
    ),
    files=True,
    previews_files=True,
)
def handout(words: Words, host: Host) -> Plan:
    """Give everyone, or some PCs, a picture or a page's read-aloud passage to keep on their phones.
    `whole` is for a page such as a letter, which marks no passage. The players never see a file's
    name or a private title: give them one with `titled`. `off` takes back the latest, or the one
    that you name by its name or its title, from everyone or `from` some."""
    if (named := words.clause("off")) is not None:
        return _taken_back(words, named)
    if run := words.clause("passage"):
        # The PCs may be named after its number.
        words.head.tokens += run.tokens[1:]
        del run.tokens[1:]
    adventure = host.pages.whole(words.game.adventure)
    typed, listeners = _source_and_listeners(words, adventure)
    title = _take_title(words)
    if len(title) > _MAX_TITLE_LETTERS:
        raise Refusal(f"A handout’s title stops at {_MAX_TITLE_LETTERS} letters.")
    given = Handout("", who.ids(listeners), title)
    if not _is_page(typed, adventure) and (path := _file(typed, adventure)):
        words.refuse(["passage", "whole"], "it is for a page")
        picture = host.pictures.name_for(path)
        return Change(HandOut(replace(given, name=clean_line(path.name), picture=picture)))
    return _of_page(words, host.adventure(), typed.replace('"', ""), given)


def _take_title(words: Words) -> str:
    if (run := words.clause("titled")) is None:
        return ""
    tokens, line = run.tokens[:], words.line
    if count := pcs_named_last(words.game, tokens):
        keyword = line.lower().rindex("titled", 0, tokens[0].at)
        lead, tail = line[:keyword], line[tokens[-1].end :]
        title = line[tokens[0].at : tokens[-count].at].strip()
        named = line[tokens[-count].at : tokens[-1].end].removesuffix(" only")
        whole = in_quotes(line[tokens[0].at : tokens[-1].end])
        raise Refusal(
            f"Is “{named}” whom it is for, or the end of its title?",
            tokens[-count].at,
            (
                Suggestion("It is for them:", f"{lead}{named} titled {in_quotes(title)}{tail}"),
                Suggestion("That is its title:", f"{lead}titled {whole}{tail}"),
            ),
        )
    title = run.name("a title").text
    require_plain_title(words, title)
    return title


def _of_page(words: Words, adventure: Adventure, name: str, given: Handout) -> Change:
    from gmdesk.adventure.handouts import passage_of, whole_of

    page = adventure.scene(name)
    if words.one_of("passage", "whole") == "whole":
        excerpt = whole_of(page, adventure)
    else:
        run = words.clause("passage")
        number = None if run is None else run.number("a passage’s number", 1)
        excerpt = passage_of(page, adventure, number)
    title = given.title or (page.title if adventure.public_titles and not page.own else "")
    move = HandOut(replace(given, name=page.name, title=title, text=excerpt.text))
    notes = (_ABRIDGED,) if excerpt.abridged else ()
    return Change(move, warnings=notes, cautions=notes, facts={"passage": excerpt.text})


def _taken_back(words: Words, named: Run) -> Change:
    words.refuse(["passage", "whole", "titled"], "this takes a handout back")
    run = named or words.head
    losers = _take_losers(words, run)
    given = {
        entry: each
        for entry, each in words.campaign.handouts().items()
        if not losers or any(map(each.is_for, losers))
    }
    if not given:
        raise Refusal(f"{'They' if losers else 'The players'} have no handouts.")
    if not run:
        return Change(TakeBack((max(given),), losers))
    typed = run.name("a handout")
    names = {it: each.name for each in given.values() for it in (each.name, each.title) if it}
    meant = {names[each] for each in matching(typed.text, names)}
    name = meant.pop() if len(meant) == 1 else pick(typed.text, names, "handout", typed.at)
    entries = tuple(entry for entry, each in given.items() if each.name == name)
    return Change(TakeBack(entries, losers))


def _take_losers(words: Words, run: Run) -> tuple[str, ...]:
    """Those after a last `from`. It is no keyword, since a title may be `A letter from home`."""
    for at in reversed(range(len(run.tokens) - 1)):
        first = run.tokens[at + 1].text.split(",")[0]
        if run.tokens[at].word == "from" and who.candidates(words.game, first):
            rest, run.tokens = run.of(run.tokens[at + 1 :]), run.tokens[:at]
            return who.ids(_listeners(rest, words))
    return ()


def _source_and_listeners(words: Words, adventure: Adventure) -> tuple[str, list[Character]]:
    """Nothing marks where the name ends. A wrong guess would show someone else, so none is made."""
    head = words.head
    tokens, everything = head.tokens, head.phrase("a page or a picture").text
    readings: dict[tuple[str, ...], tuple[str, list[Character]]] = {}
    slip: Refusal | None = None
    for count in range(1, min(len(tokens), _MAX_WORDS) + 1):
        typed, rest = head.of(tokens[:count]).phrase("").text, head.of(tokens[count:])
        if not _names_something(typed, adventure):
            continue
        try:
            listeners = _listeners(rest, words) if rest else []
        except Refusal as refusal:
            slip = refusal
        else:
            readings.setdefault(who.ids(listeners), (typed, listeners))
    if len(readings) > 1:
        meanings = (
            f"“{typed}” for {listed(each.name for each in listeners) or 'everyone'}"
            for typed, listeners in readings.values()
        )
        raise Refusal(f"That could be {listed(meanings, 'or')}. Put its name in double quotes.")
    if slip and not readings:
        raise slip
    return next(iter(readings.values()), (everything, []))


def _listeners(run: Run, words: Words) -> list[Character]:
    run.take_word("to", "for")
    if len(run.tokens) == 1 and run.take_word("party", "everyone", "all", "table"):
        return []  # That is the TV too, and whoever is away.
    listeners = who.take_everyone(run, words.game)
    if npc := next((each for each in listeners if not each.pc), None):
        raise Refusal(f"{npc.name} has no player to hand it to.")
    return listeners


def _names_something(typed: str, adventure: Adventure) -> bool:
    names = (each.name for each in adventure.scenes)
    return bool(matching(typed.replace('"', ""), names) or _file(typed, adventure))


def _is_page(typed: str, adventure: Adventure) -> bool:
    return any(fold(each.name) == fold(typed.replace('"', "")) for each in adventure.scenes)


def _file(typed: str, adventure: Adventure) -> Path | None:
    """What is spelled like a picture is one, so that the refusal speaks of a missing file."""
    from gmdesk.adventure.pictures import ENDINGS

    if found := _found(typed, adventure):
        return found
    path = user_path(typed)
    return path if path.suffix.lower() in ENDINGS else None


def _found(typed: str, adventure: Adventure) -> Path | None:
    """From the adventure's folder, or the working one, or by its name alone in the adventure."""
    from gmdesk.adventure.pictures import folders_of, pictures_of

    path = user_path(typed)
    for folder in (*folders_of(adventure), Path()):
        with suppress(OSError):
            if (folder / path).is_file():
                return folder / path
    pictures = pictures_of(adventure)
    named = [name for name in pictures if fold(str(path)) in (fold(name), fold(Path(name).name))]
    if len(named) > 1:
        raise Refusal(f"“{path}” could be {listed(named[:8], 'or')}. Give its folder too.")
    return pictures[named[0]] if named else None
