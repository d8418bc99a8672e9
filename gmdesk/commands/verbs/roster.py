"""Seating, hiding and removing characters."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, anyone, ask_number, ask_text
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import require_plain_name, require_plain_thing
from gmdesk.commands.phrases.fighters import take_fighters, without_initiative
from gmdesk.commands.phrases.improvising import Improvised, take_improvised
from gmdesk.commands.phrases.making_up import make_up
from gmdesk.commands.phrases.subjects import new_subject, place_called
from gmdesk.commands.plan import Change, Hint, Plan, Reply
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import roster as talk
from gmdesk.commands.verbs.pages import has_pages, new_scene
from gmdesk.commands.verbs.people import SIDES
from gmdesk.commands.words import Words
from gmdesk.engine.moves.fights import JoinFight
from gmdesk.engine.moves.roster import Add, Hide, Newcomers, Prepare, Remove, Reveal
from gmdesk.world.dossier import quoted

_ASK_COUNT = ask_number("How many?", 8, " x")


@Command(
    "The roster",
    "add NAME [xN | xDICE] [mob] [ally | neutral | foe] [hidden]",
    ("add guard x3", "add warden hidden", "add guard x1d4 ally"),
    takes=(Slot.CAST,),
    clauses={"hidden": (), "ally": (), "neutral": (), "foe": (), "rolled": (Slot.FACES,)},
    menu=(
        MenuEntry(
            30,
            "Seat from the cast",
            "add",
            (Question("Whom?"), _ASK_COUNT),
            when=lambda game: has_pages(game) or game.npcs,
            leads="peace",
        ),
    ),
    talk=talk.ADD_TALK,
    talk_options=talk.ADD_OPTIONS,
)
def add(words: Words, host: Host) -> Plan:
    """Seat a known sheet: one of the cast or the library, or anyone who has been seated. A removed
    PC, or an NPC who had no numbered copy, comes back as they left; `x1` asks for a fresh one. A
    number is never reused. In a fight, `mob` brings them into it as `join` does."""
    if not words.head:
        raise words.head.missing("a name")
    fighters = take_fighters(words, host, always_new=True)
    side = SIDES.get(words.one_of("ally", "neutral", "foe"))
    if side and any(isinstance(each.entrant, Newcomers) and each.entrant.pc for each in fighters):
        words.refuse([side], "a PC is in the party")
    if any(each.mob for each in fighters):
        if not words.game.fight:
            raise Refusal("A mob is for a fight. Start one with it: fight guard x12 mob")
        return Change(JoinFight(tuple(replace(each, side=side) for each in fighters)))
    return Change(Add(without_initiative(fighters), words.has("hidden"), side))


@Command(
    "The roster",
    "new pc|npc [NAME] [xN] [ally | neutral] [hidden] [STATS] [at PLACE] [: NOTE]"
    " | new place|faction|item NAME [as NAME] [at PLACE] [: TEXT] | new clue [at PLACE:] TEXT"
    " | new scene TITLE [: TEXT]",
    (
        "new npc Thug x2",
        "new pc Old Tom",
        "new npc Mara: owes Tom money",
        "new place Saltmere: a marsh town",
        "new npc Widow Sefa neutral at saltmere",
        "new clue at saltmere: The well was dug from below",
        "new scene The Toll Bridge",
    ),
    takes=(("pc", "npc", "place", "faction", "item", "clue", "scene"), Slot.NAME, Slot.STATS),
    free_text=True,
    menu=(
        MenuEntry(
            40,
            "Improvise foes",
            "new npc",
            (ask_text("Improvise", "A name, such as Thug"), _ASK_COUNT),
        ),
        MenuEntry(45, "Make up an NPC", "new npc neutral"),
        MenuEntry(50, "Improvise a hero", "new pc", (ask_text("Improvise", "A name"),)),
        MenuEntry(113, "Make a place", "new place", (ask_text("New place", "Its name"),)),
        MenuEntry(
            114, "Write a clue", "new clue", (ask_text("New clue", "As its finder will read it"),)
        ),
        MenuEntry(115, "Write a scene", "new scene", (ask_text("New scene", "Its title"),)),
        MenuEntry(55, "Make a character", "view character", at_once=True),
    ),
    talk=talk.NEW_TALK,
)
def new(words: Words, host: Host) -> Plan:
    """Make a character, a place, a faction, a thing, a clue or a scene. What follows a colon is for
    you alone. An NPC who is `at` a place, or `at nowhere`, is off stage and not yet met, as is one
    whom you make between sessions. An NPC with no name gets one, and a quirk, from the adventure's
    tables of names and quirks or from the desk's. A scene's page is Markdown in the save, and
    `undo` never touches it."""
    if other := new_scene(words, host) or new_subject(words, host):
        return other
    made = take_improvised(words, lambda: make_up(words, host))
    name = made.sheet.name
    require_plain_name(words, name)
    for pile in made.sheet.gear if made.pc else ():
        require_plain_thing(words, pile.name)
    if not made.count and (gone := words.campaign.off_stage(name)) and made.pc:
        raise Refusal(f"{gone.character.name} has been removed. Bring them back with add.")
    for character in words.game.characters.values() if made.pc and not made.count else ():
        if fold(character.name) == fold(name):
            raise Refusal(f"{character.name} is at the table already. Change them with set.")
    move = Add((Newcomers(made.sheet, made.count or 1, made.pc),), made.hidden, made.side)
    warnings = words.game.rules.sheet_format().warnings(made.sheet)
    is_between_sessions = words.game.session and not words.game.in_session
    if made.at or (is_between_sessions and not (made.pc or made.count or made.made_up)):
        return replace(_prepared(words, host, made), warnings=tuple(warnings))
    if not made.count and words.campaign.off_stage(name):
        warnings.append(f"This is a new {name}. For the one who was removed, undo and use add.")
    change = Change(move, warnings=tuple(warnings))
    if not made.made_up:
        return change
    return replace(change, by_chance=True, facts={"name": name}, remark=made.sheet.notes)


def _prepared(words: Words, host: Host, made: Improvised) -> Change:
    if made.pc or made.count:
        raise Refusal(
            "“at” is for one NPC. If it is a part of the name, put that in double quotes."
        )
    name, place = made.sheet.name, ""
    if made.at and made.at.text.lower() != "nowhere":
        place = place_called(words, host, made.at).name
    hint = Hint("To bring them on:", f"add {quoted(name)}{' hidden' * made.hidden}")
    is_wanted = not made.at or (place and place == words.game.place)
    reply = Reply(made.sheet.notes * made.made_up, hints=(hint,) * bool(is_wanted))
    return Change(
        Prepare(made.sheet, place, made.side),
        by_chance=made.made_up,
        facts={"name": name},
        afterword=lambda: reply,
    )


@Command(
    "The roster",
    "remove WHO…",
    ("remove guard", "remove foes"),
    takes=(Slot.GROUP,),
    menu=(MenuEntry(230, "Remove", "remove {}", who=anyone),),
    talk=talk.REMOVE_TALK,
)
def remove(words: Words, host: Host) -> Plan:
    """Take characters off the table. `add` brings them back, or seats copies of their sheets."""
    return Change(Remove(who.ids(who.take_everyone(words.head, words.game))))


@Command(
    "The roster",
    "hide WHO…",
    ("hide warden",),
    takes=(Slot.GROUP,),
    menu=(MenuEntry(220, "Hide", "hide {}", who=lambda game, character: not character.hidden),),
    talk=talk.HIDE_TALK,
)
def hide(words: Words, host: Host) -> Plan:
    """Keep characters out of the players' view."""
    return Change(Hide(who.ids(who.take_everyone(words.head, words.game))))


@Command(
    "The roster",
    "reveal WHO…",
    ("hide warden", "reveal warden"),
    takes=(Slot.GROUP,),
    menu=(
        MenuEntry(
            210,
            "Reveal",
            "reveal {}",
            who=lambda game, character: character.hidden or character.has_unseen_changes,
        ),
    ),
    talk=talk.REVEAL_TALK,
)
def reveal(words: Words, host: Host) -> Plan:
    """Show characters to the players as they now are, with any secret damage. What they did
    while hidden stays secret."""
    return Change(Reveal(who.ids(who.take_unseen(words.head, words.game))))
