"""How a command declares the table talk that means it. `commands/speech` does the reading.

The longer declarations for a module of `verbs` are in the module of the same name here.

Words are listed as one string, with commas between them: `"end, stop, wrap up"`. Each also stands
for its forms in -s and -ing, so `attack` covers `attacks` and `attacking`.
"""

from collections.abc import Callable, Mapping
from string import capwords

from gmdesk.base.values import Value, replace
from gmdesk.commands.slots import Slot
from gmdesk.engine.state.game import Game

CUE = "cue"
"""In `follows` or `precedes`, the word that met a talk's first set of cues."""


class Part(Value, frozen=True):
    """One thing that a line may name, anywhere in it."""

    name: str
    takes: Slot | Mapping[str, str]
    """What the table knows, or a choice: the command's word, with the words that mean it."""
    written: str = "{}"
    """How it goes into the command."""
    led_by: str = ""
    trailed_by: str = ""
    """These two are words that may stand just before it, and just after it."""
    marked: bool = False
    """It needs one of those words, since its value alone could be another part."""
    optional: bool = False
    trailed: bool = False
    """It needs a word after it, such as its unit."""
    signs: tuple[str, ...] = ("",)
    """Those that it may be typed with. `a` among them lets `a` and `another` stand for 1."""
    follows: str = ""
    precedes: str = ""
    """These two name another part, or `CUE`, where order tells who does what to whom."""
    several: bool = False
    """Neighbours are joined with commas, as in `g2 g3 prone`."""
    titled: bool = False
    """It is a proper name, which gets its capitals if it was typed with none."""

    def write(self, value: str) -> str:
        is_lower = self.titled and value.islower() and '"' not in value
        return self.written.replace("{}", capwords(value) if is_lower else value)


class Talk(Value, frozen=True):
    """One meaning of a command. It fits a line only if it accounts for every word."""

    verb: str
    """How the command starts. Its parts follow, in their order here."""
    cues: tuple[str, ...] = ()
    """A line needs a word from each. `<kind>` is met by the part of that name."""
    parts: tuple[Part, ...] = ()
    also: str = ""
    """Words that may stand anywhere, and add nothing."""
    when: Callable[[Game], object] | None = None
    guess: bool = False
    """It is one likely meaning among others, so it is only ever offered."""
    grave: bool = False
    """It is not even offered for a line that has other words too: `mira plays dead`."""
    outranks: bool = False
    """It makes up a name, and still wins over a grammar that would put its cues into that name."""
    borrows: str = ""
    """A command whose talk it takes, under its own verb and with its own cues."""
    plain: bool = False
    """It takes none of its command's `talk_options`."""


def maybe(part: Part) -> Part:
    return replace(part, optional=True)


def needed(part: Part) -> Part:
    return replace(part, optional=False)


def option(name: str, choices: Mapping[str, str], led_by: str = "", trailed_by: str = "") -> Part:
    return Part(name, choices, led_by=led_by, trailed_by=trailed_by, optional=True)


# Words and parts that several commands share.

IS = "become, get, go, has, have, set, mark, make, as, to, be, turn, keep, him, them, he, she, they"
GAINS = "get, gain, earn, receive, give, award, grant, add, reward, hand out, that earns"
LOSES = (
    "lose, spend, deduct, subtract, sub, remove, rm, take away, take off, dock, minus,"
    " cross off, mark off, knock off, shell out"
)
STARTS = "start, begin, new, create, make, add, open, set up, setup, init"
ENDS = "end, stop, over, finish, finished, done, close, wrap, wrap up, ended, exit"
SHOWS = "show, display, view, list, ls, see, print, pull up, bring up"
FIGHT = "fight, combat, battle, cbt, encounter, initiative, init"
LIFE = "hp, hit point, hitpoint, health, life, life point, lp"

WHO = Part(
    "who",
    Slot.GROUP,
    led_by="to, on, for, t, target, who, name, player, pc, npc, character, char, c, creature,"
    " actor, both, token",
    trailed_by="each, ea, both, all, apiece",
    several=True,
)
ONE = replace(WHO, takes=Slot.WHO, several=False)
HEROES = replace(WHO, takes=Slot.PLAYER)
"""For an award or a rest, where `all` can only be the party."""
SUBJECT = replace(WHO, precedes=CUE)
OBJECT = replace(WHO, follows=CUE)
COUNT = Part(
    "count", Slot.NUMBER, led_by="amount, amt, n, num, number, count, qty, quantity, value, by, x"
)
_SECRECY = {
    "secret": "secret, secretly, private, privately, gm, gm only, gmroll, gr, hidden, h,"
    " behind the screen, behind my screen, from the players, from players, blindroll, hide,"
    " quietly,"
    " without letting them see, without letting the players see, without the players seeing,"
    " but don't let the players see it, but don't let them see, but don't show the players,"
    " without telling them, without telling the players, for my eyes only",
}
SECRET = option("secret", _SECRECY, led_by="in")
SECRET_OR_BLIND = replace(SECRET, takes={**_SECRECY, "blind": "blind, blindly"})
TOTAL = Part(
    "total",
    Slot.NUMBER,
    "total {}",
    led_by="total, result, got, rolled, roll, scored, manual, physical, real, value, gets, get,"
    " attackroll, attack roll, to hit, tohit, r, comes to, comes up with, player, with a total,"
    " with a, with an",
    trailed_by="total, in total, to hit, tohit, hit, on, on real dice, with real dice, real dice,"
    " on the dice, on dice, on the table, at the table, rolled, in all, on his own dice, on her own"
    " dice, on their own dice, on physical dice, irl",
    marked=True,
    optional=True,
)
FACES = Part(
    "total", Slot.FACES, "rolled {}", "rolled, faces, dice, nat, natural", "", True, optional=True
)
CAST = Part("creature", Slot.CAST, led_by="monster, npc, creature, name", signs=("", "+"))
HOW_MANY = replace(COUNT, written="x{}", trailed_by="x", signs=("", "+", "a"))
HOW_MANY_FIRST = replace(HOW_MANY, precedes="creature")
"""`goblin 2 appears` brings no two goblins."""
ARRIVES = (
    "show up, arrive, appear, enter, turn up, come in, walk in, burst in, rush in, run in, emerge,"
    " charge in, step in, wander in, come on, come onto, come into, come out, come along,"
    " stroll in, sneak in, drop in"
)
HIDDEN = option("secret", {"hidden": "hidden, h, secret, secretly, unseen, in hiding, hiding"})
REASON = Part("reason", Slot.REASON, "# {}", optional=True)
"""What an award or a payment is for, which is kept as its label."""
