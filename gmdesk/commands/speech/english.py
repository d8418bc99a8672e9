"""The words that mean the same whatever the command."""

from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FILLER = _words(
    "the a an 's his her its their our of and is are please ok okay alright so now just let i we"
)
PUNCTUATION = _words(", . : ; ! - ' ( ) [ ]")
DENIALS = _words(
    "not no never nobody none nothing neither nor without cannot can't cant don't dont doesn't"
    " doesnt didn't didnt isn't isnt aren't arent wasn't wasnt weren't won't wont shouldn't"
    " wouldn't couldn't hasn't haven't hadn't"
)
CONDITIONS = _words("if unless whether suppose supposing assuming maybe perhaps probably")
HEDGES = (
    DENIALS
    | CONDITIONS
    | _words(
        "or either when whenever once will 'll 'd would could should might may can shall must"
        " gonna going want wants plan plans planning intends about almost nearly later tomorrow"
        " soon eventually yet was were had been did already earlier yesterday ago previously"
        " still ?"
    )
)
"""They make a line a denial, a condition, a plan or a report, and so are never passed over."""
QUESTION_OPENERS = _words(
    "is are am was were does did has can could should would will shall may might who whose whom"
    " what which when where why how isn't aren't doesn't didn't"
)
SECRECY = _words("secret secretly blind hidden private privately quietly covertly discreetly")
NEVER_PASSED = DENIALS | _words(
    "by from but except others half double twice only nearly almost off has"
)
"""Without one of these, a line may come to mean someone else, or some other amount."""
REASONS = _words("for because")
_DONE_TO_ANOTHER = _words("give hand award grant reward put stow store deposit apply inflict")
"""`give mira gold` and `mira gives gold` are opposites, so a talk must list each form it takes."""
OTHER_EFFECTS = {"blind": "blinded", "deaf": "deafened"}
ARTICLES = _words("a an another")
PRONOUNS = _words("he she it they him them me us you my your this that these those there here")
PREPOSITIONS = _words("to from for with on in at by as off up out into onto over be")
SMALL_WORDS = FILLER | HEDGES | PRONOUNS | PREPOSITIONS
"""None is the start of a name, or a word of a new one."""

NUMBERS = {
    word: number
    for number, word in enumerate(
        [
            "zero",
            "one",
            "two",
            "three",
            "four",
            "five",
            "six",
            "seven",
            "eight",
            "nine",
            "ten",
            "eleven",
            "twelve",
            "thirteen",
            "fourteen",
            "fifteen",
            "sixteen",
            "seventeen",
            "eighteen",
            "nineteen",
            "twenty",
        ]
    )
} | {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
ORDINALS = {
    word: number
    for number, word in enumerate(
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"], 1
    )
}
GROUPS = {
    "party": "party, everyone, everybody, pcs, players, heroes, group, whole party, entire party,"
    " whole group, all pcs, all players, all the players, all the pcs, each player, each pc,"
    " every pc, every player, each character, each party member, we, us, you all, everyone in the"
    " party, everybody in the party, every character in the party, each of the pcs, each of the"
    " players, all of you, all the party, all of the pcs, all of the players, party members, per"
    " player, per pc, all party",
    "foes": "foes, enemies, monsters, all foes, all enemies, all monsters, bad guys",
    "allies": "allies",
}
STASH_NAMES = (
    "stash, party stash, shared stash, group stash, party's stash, party's shared stash,"
    " party loot, party pool, party"
    " bag, party inventory, shared inventory, party fund, kitty"
)
COINS = {
    "gp": "gold",
    "sp": "silver",
    "cp": "copper",
}
"""Each is one pile, under either name."""
TIMES = {
    "m": "m, min, minute",
    "h": "h, hr, hour",
    "d": "d, day",
    "w": "week, wk",
}
EACH = _words("each ea apiece per every everyone everybody all")
WITHIN_MENTIONS = EACH | _words("add minus plus skill die dice next got rolled get coin piece half")
"""The finders take these between or after the values that they look for."""
HEADINGS = _words("init combat g game npc creature char character pc dice party")
"""Dice bots and shells group their commands under these, as in `!init next` and `npc add`."""


@lru_cache(maxsize=4096)
def singulars(word: str) -> tuple[str, ...]:
    """The word, and whatever it may be the form in -s of."""
    if len(word) < 3 or word in HEDGES or word in FILLER or word in ("has", "this", "dis"):
        return (word,)
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
    return (word, *(word[: -len(old)] + new for old, new in endings if word.endswith(old)))


@lru_cache(maxsize=4096)
def stems(word: str) -> tuple[str, ...]:
    """The same, with whatever it may be the form in -ing of. For finding a command's words."""
    forms = singulars(word)
    if len(word) > 4 and word not in HEDGES and word.endswith("ing"):
        forms = word, word[:-3], word[:-3] + "e", *([word[:-4]] if word[-4] == word[-5] else [])
    return forms if _DONE_TO_ANOTHER.isdisjoint(forms) else (word,)
