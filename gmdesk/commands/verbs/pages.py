"""Playing from an adventure: its scenes, read-aloud text and random tables."""

import re
from typing import TYPE_CHECKING

from gmdesk.adventure.adventure import NOTEBOOK, Adventure, Scene, scene_index
from gmdesk.adventure.sources import locate
from gmdesk.base.errors import Refusal
from gmdesk.base.names import matching, nearest, pick
from gmdesk.base.text import Phrase, counted, fold
from gmdesk.commands.host import NO_SCENES, Host
from gmdesk.commands.menu import MenuEntry, Question
from gmdesk.commands.phrases.asides import require_plain_title
from gmdesk.commands.plan import Change, Hint, Job, Opening, Plan, Reply
from gmdesk.commands.slots import REAL_DICE, Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import pages as talk
from gmdesk.commands.words import LEADS_TO_A_NOUN, Words, split_label
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves import roster
from gmdesk.engine.moves.move import Announce, Move
from gmdesk.engine.moves.story import ChooseAdventure
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.parse import dice_terms
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.state.game import Game

if TYPE_CHECKING:
    from gmdesk.adventure.random_tables import RandomTable

_MAX_TITLE_LETTERS = 80
_OWN_PAGES = "own"
_NEW_SCENE = re.compile(r'(?i)scene\b\s*((?:"[^"]*"|“[^”]*”|[^:])*)(?::(.*))?')
_MARKUP = re.compile(r"[\\`*_\[\]<>%#~=|{}^]")


def has_pages(game: Game) -> bool:
    """As far as the game can tell, with no file read."""
    return bool(game.adventure or game.scene_key or game.scenes_done)


@Command(
    "The story",
    "scene NAME [public] | scene next [public]",
    ("scene next", "scene A Word in the Alley public"),
    takes=(Slot.SCENE,),
    menu=(
        MenuEntry(
            110,
            "Begin a scene",
            "scene",
            (Question("Which scene?", free="Or type a title of your own"),),
            leads="peace",
        ),
    ),
    free_text=True,
    talk=talk.SCENE_TALK,
)
def scene(words: Words, host: Host) -> Plan:
    """Begin a scene of the adventure, or one of your own. The players know it only by a number,
    unless you add `public` or its adventure has public titles, which `secret` overrules."""
    whole = words.required_text("a scene")
    typed, words.label, _ = split_label(whole, words.line.rfind(whole))
    index = scene_index(host.pages.whole(words.game.adventure)).names
    typed, option = _with_option(typed, index.starting(typed))
    if not (title := typed.replace('"', "").strip()):
        raise words.head.missing("a scene")
    names = index.near(title)
    warnings: tuple[str, ...] = ("The players see this title.",) if option == "public" else ()
    if fold(typed) == "next" or matching(title, names):
        adventure = host.adventure()
        found = (
            _next_scene(words.game, adventure) if fold(typed) == "next" else adventure.scene(title)
        )
        usually = adventure.public_titles and not found.own
        public = option == "public" or (usually and option != "secret")
        return Change(Announce((ev.SceneBegan(found.title, found.key, public),)), warnings=warnings)
    if option == "secret":
        raise Refusal(
            "The players never see this title unless you add “public”."
            " If “secret” is a part of it, put it in double quotes."
        )
    if len(title) > _MAX_TITLE_LETTERS:
        raise Refusal(f"A scene’s title stops at {_MAX_TITLE_LETTERS} letters.")
    if option == "public":
        require_plain_title(words, title)
    if close := nearest(title, names):
        warnings += (f"The adventure has no such scene, so it is a new one. Did you mean {close}?",)
    return Change(Announce((ev.SceneBegan(title, public=option == "public"),)), warnings=warnings)


def _with_option(typed: str, names: list[str]) -> tuple[str, str]:
    """In `Going Public`, and in a scene's own name, the last word belongs to the title."""
    first, _, title = typed.partition(" ")
    if first == "public" and title[:1].isupper():
        return title, first
    title, _, last = typed.rpartition(" ")
    is_option = title and last.lower() in ("public", "secret") and not last.istitle()
    is_option = is_option and (last != "public" or title.split()[-1].lower() not in LEADS_TO_A_NOUN)
    return (
        (title.strip(), last.lower()) if is_option and not matching(typed, names) else (typed, "")
    )


def _next_scene(game: Game, adventure: Adventure) -> Scene:
    """The adventure and the GM's own pages each keep their place, and each leads to the other."""
    if not adventure.story:
        raise Refusal(NO_SCENES)
    index, scenes = scene_index(adventure), adventure.story
    keys = (*game.scenes_done, game.scene_key)
    played = [index.places[key] for key in keys if key in index.places]
    in_own = bool(game.scene and played and played[-1] >= index.first_own)
    for own in (in_own, not in_own):
        places = range(index.first_own, len(scenes)) if own else range(index.first_own)
        if visited := [each for each in played if each in places]:
            places = range(visited[-1] + 1, places.stop)
        elif not own:
            places = places[1:] or places  # An adventure opens with its introduction.
        if places:
            return scenes[places[0]]
    raise Refusal("That was the adventure’s last scene. Write another: new scene TITLE")


def new_scene(words: Words, host: Host) -> Plan | None:
    """For `new scene TITLE [: TEXT]`. None if the words are for some other `new`."""
    if not _NEW_SCENE.fullmatch(words.text):
        return None
    unlabelled, label, _ = split_label(words.text, words.line.rfind(words.text))
    found = _NEW_SCENE.fullmatch(unlabelled)
    assert found
    typed, option = _with_option(found[1].strip(), [])
    title = " ".join(re.sub('["“”]', "", typed).split())
    if not title:
        raise Refusal("Give a title: new scene TITLE [: TEXT]", len(words.line))
    if option:
        raise Refusal(
            f"“{option}” does nothing here: the title is private until “scene {title} public”."
            " If it is a part of the title, put that in double quotes."
        )
    if len(title) > _MAX_TITLE_LETTERS:
        raise Refusal(f"A scene’s title stops at {_MAX_TITLE_LETTERS} letters.")
    source = words.game.adventure
    for each in host.pages.whole(source).pages:
        if fold(each.title) == fold(title):
            raise Refusal(f"{each.title} has a page already. Edit that, or choose another title.")
    heading = _MARKUP.sub(r"\\\g<0>", title)
    # No entry will keep the label, so the page does, as an aside that is never read aloud.
    parts = (found[2] or "").strip(), label and f"> [!note]\n> {label}"
    text = "\n\n".join(filter(None, parts))

    def run() -> Reply:
        file = host.pages.create(title, f"# {heading}\n\n{text}\n" if text else f"# {heading}\n\n")
        made = next((each for each in host.pages.whole(source).scenes if each.file == file), None)
        return Reply(
            f"{title} has a page: {file}",
            {"title": title, "file": str(file)},
            hints=(Hint("To play it:", f"scene {made.name}"),) if made else (),
            opens=Opening("page", made.key) if made else None,
        )

    return Job(run)


@Command(
    "The story",
    "aloud [N] [from SCENE] | aloud off",
    ("aloud 1 from cell nine", "aloud off"),
    takes=(Slot.NUMBER,),
    clauses={"from": (Slot.SCENE,), "off": ()},
    menu=(MenuEntry(130, "Show the read-aloud text", "aloud", when=has_pages, leads="peace"),),
    talk=talk.ALOUD_TALK,
)
def aloud(words: Words, host: Host) -> Plan:
    """Show the players a read-aloud passage of the current scene: its first, or its Nth."""
    if words.has("off"):
        return Change.of(ev.ReadAloud(""))
    number = words.head.number("a passage’s number", 1) if words.head else 1
    source = words.clause("from")
    page = (
        _current_scene(words.game, host)
        if source is None
        else _page_named(source.name("a scene").text, host.adventure())
    )
    from gmdesk.adventure import parse

    passages = parse.passages(page, host.adventure())
    if number > len(passages):
        held = counted(len(passages), "passage") if passages else "nothing"
        raise Refusal(f"{page.title} has {held} to read aloud. For your own words: say TEXT")
    return Change.of(ev.ReadAloud(passages[number - 1]))


def _page_named(name: str, adventure: Adventure) -> Scene:
    if adventure.notebook and fold(name) == NOTEBOOK:
        return adventure.notebook
    return adventure.scene(name)


def _current_scene(game: Game, host: Host) -> Scene:
    if scene := scene_index(host.adventure()).by_key.get(game.scene_key):
        return scene
    raise Refusal("No scene of the adventure is in play. Begin one with scene, or add: from SCENE")


class RollOnTable(Move, frozen=True):
    """It is not kept, so that `fix` repeats the row that came up, whatever becomes of the page."""

    kept = False
    table: "RandomTable"

    def play(self, tx: Transaction) -> None:
        table = self.table
        total = tx.roll("table", "", Pool(dice_terms(Phrase(table.dice))))
        tx.emit(ev.TableRead(table.name, table.row_for(total) or f"no row for {total}"))


@Command(
    "The story",
    "table NAME",
    ("table dregs", "table finds rolled 3"),
    takes=(Slot.TABLE,),
    clauses=REAL_DICE,
    menu=(
        MenuEntry(
            120,
            "Roll on a table",
            "table",
            (Question("Which table?"),),
            when=has_pages,
        ),
    ),
    talk=talk.TABLE_TALK,
)
def table(words: Words, host: Host) -> Plan:
    """Roll on one of the adventure's random tables. The players see nothing of it."""
    return Change(RollOnTable(random_table_called(host, words.head.name("a table"))))


def random_table_called(host: Host, typed: Phrase) -> "RandomTable":
    from gmdesk.adventure.random_tables import tables_near

    return pick(typed.text, tables_near(host.adventure(), typed.text), "random table", typed.at)


@Command(
    "The story",
    "adventure NAME|PATH | adventure own",
    ("adventure blackoon",),
    takes=(Slot.ADVENTURE,),
    menu=(
        MenuEntry(
            140,
            "Open an adventure",
            "adventure",
            (Question("Which adventure?", free="Or type the path of your own"),),
            when=lambda game: not game.adventure,
        ),
    ),
    free_text=True,
    files=True,
)
def adventure(words: Words, host: Host) -> Plan:
    """Change adventure and keep the party. An empty table gets the adventure's own. With `own`
    only your own pages are left, and their front matter gives the title and the calendar."""
    rules = words.game.rules_name
    typed = words.required_text("an adventure")
    found = host.pages.load("" if fold(typed) == _OWN_PAGES else locate(typed))
    if not found.scenes:
        raise Refusal("You have no pages of your own yet. Write one: new scene TITLE")
    if found.rules not in (None, rules):
        raise Refusal(
            f"{found.title or 'Your first page'} is for the {found.rules} rules,"
            f" and this game plays {rules}."
        )
    sheets = [] if words.game.party else [each for each in found.party if each.rules == rules]
    calendar = found.calendar or words.game.calendar
    move = ChooseAdventure(
        ev.AdventureChosen(
            found.source,
            found.title,
            found.title_is_public,
            calendar,
            coins=found.coins or words.game.coins,
        ),
        tuple(roster.arrival(words.campaign, sheet, pc=True) for sheet in sheets),
    )
    return Change(move, warnings=tuple(map(str, found.problems)))
