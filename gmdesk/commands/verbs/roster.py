"""Seating, hiding and removing characters."""

from gmdesk import sheets as stat_blocks
from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.commands import who
from gmdesk.commands.encounter import take_count, take_encounter
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.table import Command, Slot
from gmdesk.commands.words import Run, Words
from gmdesk.game.act import Act
from gmdesk.game.moves import roster


def take_side(run: Run) -> bool:
    """True for a PC."""
    side = run.take_word("pc", "pcs", "npc", "npcs")
    if not side:
        raise run.missing("“pc” or “npc”")
    return side.startswith("pc")


@Command(
    "The roster",
    "add NAME [xN] [hidden]",
    ("add guard x3", "add warden hidden"),
    takes=(Slot.CAST,),
    clauses={"hidden": ()},
)
def add(words: Words, host: Host) -> Plan:
    """Seat numbered copies of a known sheet: one of the cast, or anyone who has been seated. A
    number is never reused."""
    if not words.head:
        raise words.head.missing("a name")
    return Change(take_encounter(words, host, always_new=True).seat)


@Command(
    "The roster",
    "new pc|npc NAME [xN] [hidden] [STATS]",
    ("new npc Thug x2 agi d8 melee d4", "new pc Old Tom vit d10 armor 1"),
    takes=(("pc", "npc"), Slot.NAME, Slot.STATS),
    free_text=True,
)
def new(words: Words, host: Host) -> Plan:
    """Improvise a character. Unnamed Attributes are d6; under the target-number rules, Health
    and Evade are 10."""
    game, run = words.game, words.free_tokens()
    pc = take_side(run)
    # `hidden` must hold wherever it is typed: missing it would show the players a secret.
    hidden = any(token.word == "hidden" for token in run.tokens[1:])
    run.tokens = run.tokens[:1] + [token for token in run.tokens[1:] if token.word != "hidden"]
    first = run.take("a name")
    parts, count = [first.text], None
    while run and not (count := take_count(run)[0]):
        if '"' in first.raw or stat_blocks.starts_stats(
            " ".join(t.raw for t in run.tokens[:6]), game.rules_name
        ):
            break
        parts.append(run.take("a name").text)
    if not count and run:
        last = Run(run.tokens[-1:], 0, "")
        count = take_count(last)[0]
        run.tokens = run.tokens[:-1] + last.tokens
    if not (name := stat_blocks.tidy_name(" ".join(parts))):
        raise run.missing("a name")
    if pc and not count and fold(name) in (fold(one.name) for one in game.characters.values()):
        raise Refusal(f"{name} is at the table already. Change them with set.", first.at)
    sheet = stat_blocks.improvise(name, game.rules_name, run.phrase("stats").text if run else "")

    def play(act: Act) -> None:
        act.warnings += stat_blocks.sheet_warnings(sheet)
        roster.seat(act, sheet, pc=pc, count=count or 1, hidden=hidden)

    return Change(play)


@Command("The roster", "remove WHO…", ("remove guard", "remove foes"), takes=(Slot.GROUP,))
def remove(words: Words, host: Host) -> Plan:
    """Take characters off the table. `add` can still seat copies of their sheets."""
    leaving = [one.id for one in who.take_everyone(words.head, words.game)]
    return Change(lambda act: roster.remove(act, leaving))


@Command("The roster", "hide WHO…", ("hide warden",), takes=(Slot.GROUP,))
def hide(words: Words, host: Host) -> Plan:
    """Keep characters out of the players' view."""
    hiding = [one.id for one in who.take_everyone(words.head, words.game)]
    return Change(lambda act: roster.hide(act, hiding))


@Command("The roster", "reveal WHO…", ("hide warden", "reveal warden"), takes=(Slot.GROUP,))
def reveal(words: Words, host: Host) -> Plan:
    """Show characters to the players as they now are, with any secret damage. What they did
    while hidden stays secret."""
    revealed = [one.id for one in who.take_everyone(words.head, words.game)]
    return Change(lambda act: roster.reveal(act, revealed))
