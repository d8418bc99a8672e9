"""The facts in a piece of the SRD's prose, in a few words of our own, for scripts/bestiary.py."""

import re

from gmdesk.systems.fifth.statblock.wording import CONDITION, DAMAGE_TYPE, plain, sentences

MORE = "more in the SRD"

_FEET = r"(?:feet|ft\.?|foot)"
_DICE = r"(?:\d+ \()?(\d+d\d+(?: ?[+-] ?\d+)?)\)?"
_HARM = rf"{_DICE} ({DAMAGE_TYPE}) damage"
_ABILITY = r"(Str|Dex|Con|Int|Wis|Cha)\w+"
_SIZE = r"(Tiny|Small|Medium|Large|Huge)"
_TIME = r"(\d+ (?:round|minute|hour|day)s?|1d\d+ (?:hour|day)s)"
# Anywhere else, a condition may be a requirement, or something that cannot happen.
_OR_ELSE = (
    r"\b(?:or|and|failure,? (?:it|the \w+)) (?:is |be |become |fall )(?:knocked |magically )?"
)

# Where two would match the same words, the earlier one has them. A fact of None marks words that
# a later pattern would misread, and an empty fact those that the sheet's figures already hold.
_FACTS: tuple[tuple[str, str | None], ...] = (
    (r"one (?:target|creature) in the swarm's space", "only in its own space"),
    (rf"(?:reach|range) [\d/]+ {_FEET}", ""),
    (r"^(?:the invisibility ends|.{0,40}(?:turns?|becomes?) invisible).*",
     "unseen until it attacks"),
    (r"^.*(?:damage|more) on a single turn from.*?(DC \d+) Con.*",
     r"hurt badly from within: \1 Con save or it spits them out"),
    (r"^if .{0,20} dies, (?:a swallowed|swallowed).*", None),
    (r"^if the poison damage reduces the target to 0.*",
     "at 0 by poison: stable, paralyzed 1 hour"),
    (r"^if its saving throw result is (\d+) or lower.*", r"a save of \1 or less: asleep too"),
    (r"fails by (\d+) or more, the \w+ (?:is |falls )?(?:also )?(unconscious|paralyzed|ages)",
     r"failing by \1: \2"),
    (r"fails by (\d+) or more, the \w+ is instantly petrified", r"failing by \1: petrified"),
    (r"on a failure, (?:it|the \w+) is petrified", "a second failure petrifies"),
    (r"until this poison ends, the target is (\w+)|is (\w+) until this poison ends",
     r"\1\2 while poisoned"),
    (r"(?:is|are) blinded and restrained", "blinds and restrains"),
    (r"(?:and|is) restrained until th\w+ grapple ends", "restrains while it holds"),
    (r"is restrained, blinded", "blinds and restrains"),
    (r"be swallowed by", "swallows"),
    (r"a creature that is grappled by the vampire, incapacitated, or restrained",
     "only on the willing, held or helpless"),
    (r"not grappled by the \w+", "not on one it holds"),
    (r"critical hit, it rolls damage dice three times", "criticals triple the dice"),
    (r"is a flammable object.*catches fire", "lights loose objects"),
    (r"armor worn by the target is partly dissolved|its armor is partly corroded",
     "plain armor loses 1 AC for good"),
    (r"subjected to lightning or slashing damage, it splits", "lightning or slashing splits it"),
    (r"creates three illusory duplicates", "3 decoys"),
    (r"creates three bolts", "3 targets"),
    (r"can add a d4 to its roll", "allies add d4 to attacks and saves"),
    (r"increases in size", "grows: double Strength damage dice"),
    (r"calls (\d+d\d+) swarms of bats or rats", r"calls \1 swarms"),
    (r"spirit rises as a specter", "raises a specter"),
    (r"animates one or two trees", "wakes up to 2 trees"),
    (r"can use the breath in place of its bite or horns", "may swap Bite or Horns for its breath"),
    (r"make one (\w+) attack in place of its two (\w+) attacks", r"may swap both \2s for a \1"),
    (r"replace one of those attacks with a (\w+) attack", r"may swap an attack for a \1"),
    (r"if that attack hits, the \w+ can make one (\w+) attack", r"a hit allows a \1 attack"),
    (r"can use its (\w+) in place of one other attack", r"may swap an attack for \1"),
    (r"hit point maximum to be reduced|hit point maximum reduced", "lowers maximum Hit Points"),
    (r"one prone creature", "only on the prone"),
    (rf"{_SIZE} or smaller", r"up to \1"),
    (r"if the target is a humanoid", "humanoids only"),
    (r"other than an elf or undead", "not elves or undead"),
    (r"other than an undead or a construct", "not undead or constructs"),
    (r"other than an undead|non-undead", "not undead"),
    (r"instead of dealing damage, .{0,20}grapple the target \(escape (DC \d+)\)",
     r"may grapple instead, escape \1"),
    (r"grappled \(escape (DC \d+)\)", r"grapples, escape \1"),
    (r"until th\w+ grapple ends, the \w+ is restrained", "restrains while it holds"),
    (r"can't (?:\w+ ){1,5}(?:another target|other targets)", "one victim at a time"),
    (r"one creature grappled by|creatures? grappled by it", "on those it holds"),
    (r"\b(?:is|are) (?:also )?swallowed", "swallows"),
    (r"\bengulfs|is engulfed", "engulfs"),
    (r"attaches to", "latches on"),
    (r"is restrained by webbing", "webs: restrained"),
    (r"uses Multiattack", None),
    (r"(?:can use|uses) (?:its )?((?-i:[A-Z]\w+(?: [A-Z]\w+)?)) (?:in place|instead) of",
     r"may swap an attack for \1"),
    (r"(?:can (?:also )?use|uses) (?:its )?((?-i:[A-Z]\w+(?: [A-Z]\w+)?))", r"may use \1"),
    (r"as many (\w+) attacks as it has heads", r"one \1 a head"),
    (r"makes (\d+d\d+) ([\w ]+) attacks", r"\1 × \2"),
    (r"only one of which can be (?:a|with its) (\w+)", r"\1 once at most"),
    (rf"(\d+)-foot line(?: that is (\d+) {_FEET} wide)", r"line \1 × \2 ft."),
    (rf"line (?:of \w+ )?that is (\d+) {_FEET} long and (\d+) {_FEET} wide", r"line \1 × \2 ft."),
    (r"(\d+)-foot[ -](cone|radius|line|cube)", r"\2 \1 ft."),
    (rf"moves at least (\d+) {_FEET} straight", r"after \1 ft."),
    (rf"long jump is up to (\d+) {_FEET} and its high jump is up to (\d+) {_FEET}",
     r"\1 ft. long, \2 ft. high"),
    (rf"\b(push|pull)(?:ed|s)[\w ]{{0,40}}? (\d+) {_FEET}", r"\1ed \2 ft."),
    (rf"(?:thrown|flung) up to (\d+) {_FEET}", r"throws \1 ft."),
    (rf"teleports.{{0,120}}?up to (\d+) {_FEET}", r"teleports \1 ft."),
    (r"can then fly up to half its flying speed", "then flies half a move"),
    (r"moves up to its speed without provoking opportunity attacks", "a full move, unprovoking"),
    (r"moves up to half its speed", "half a move"),
    (rf"within (\d+) {_FEET}", r"within \1 ft."),
    (rf"or {_HARM} if the swarm has half of its hit points or fewer", r"\1 at half Hit Points"),
    (rf"or {_HARM} if (?:used|wielded) with two hands(?: to make a melee attack)?",
     r"\1 two-handed"),
    (rf"{_HARM} (?:with|if wielded with) shillelagh", r"\1 with shillelagh"),
    (r"\(([+-]\d+) to hit with shillelagh\)", r"\1 with shillelagh"),
    (rf"or {_HARM} while enlarged", r"\1 if enlarged"),
    (rf"in melee or {_HARM} at range", r"\1 if thrown"),
    (rf"or {_HARM} in Small or Medium form", r"\1 in a smaller form"),
    (rf"{_DICE} (\w+ or \w+) damage", r"plus \1 \2"),
    (rf"{_HARM} at the start of each of", r"\1 \2 each turn"),
    (rf"extra {_DICE}(?: ({DAMAGE_TYPE}))? damage", r"+\1 \2"),
    (_HARM, r"\1 \2"),
    (rf"loses? {_DICE} hit points", r"bleeds \1 a turn"),
    (rf"regains {_DICE} hit points", r"heals \1"),
    (r"regains (\d+) hit points at the start of its turn", r"regains \1 hit points"),
    (r"takes (\w+ or \w+|radiant) damage(?: or damage from holy water)?, this trait doesn't",
     r"\1 stops it for a turn"),
    (r"takes (\d+) damage or less", r"up to \1 damage"),
    (r"(\d+) hit points or fewer", r"at \1 Hit Points or under"),
    (r"has (five) heads", r"\1 heads"),
    (r"hit point maximum (?:is reduced|decreases)", "lowers maximum Hit Points"),
    (r"can't regain hit points", "stops healing"),
    (r"drop to 0 hit points", "drops the target to 0"),
    (r"(?<=saving throw )or die\b", "or dies"),
    (r"(\w+) score is reduced by (\d+d\d+)", r"drains \2 \1"),
    (r"adds (\d+) to its AC against one melee attack that would hit it", r"+\1 AC, one melee hit"),
    (r"\+(\d+) bonus to (?:its |the wearer's )?AC", r"+\1 AC"),
    (r"makes a Wisdom \(Perception\) check", "rolls Perception"),
    (r"casts a (cantrip|spell)", r"one \1"),
    (r"polymorphs", "changes shape"),
    (r"enters? the Ethereal Plane", "crosses to or from the Ethereal"),
    (r"(?:cursed with) (?:\w+ )?(lycanthropy|rot)", r"curse: \1"),
    (r"\b(?:is|be) (?:magically )?cursed", "curses"),
    (r"(?:become diseased|contract a disease|against disease)", "disease"),
    (r"be possessed", "possesses"),
    (r"it ignites", "sets alight"),
    (r"begins to turn to stone", "starts to petrify"),
    (r"speed is halved", "halves speed"),
    (r"can't (?:use|take) reactions", "no reactions"),
    (r"disadvantage on Strength-based", "disadvantage on Strength rolls"),
    (r"(?:is immune|are immune|immune) to .{0,50}?for (?:the next )?24 hours",
     "one success lasts a day"),
    (r"can repeat the saving throw", "save repeats"),
    (r"half as much damage|half the \w+ damage", "half on a save"),
    (rf"DC (\d+) {_ABILITY} or {_ABILITY} saving throw", r"DC \1 \2 or \3 save"),
    (rf"(?<=saving throw )is ({CONDITION}(?: and {CONDITION})?) for {_TIME}", r"\1 \2"),
    (rf"DC (\d+) {_ABILITY} saving throw", r"DC \1 \2 save"),
    (rf"DC (\d+) {_ABILITY} \(([\w ]+)\) check", r"DC \1 \3"),
    (rf"DC (\d+) {_ABILITY} check", r"DC \1 \2 check"),
    (r"hold its breath for (\d+ \w+)", r"\1"),
    (rf"{_OR_ELSE}({CONDITION}) for {_TIME}", r"\1 \2"),
    (rf"{_OR_ELSE}({CONDITION}) until the (?:start|end) of [\w' ]+ next turn", r"\1 for a turn"),
    (rf"{_OR_ELSE}({CONDITION})", r"\1"),
    (r"exhales [\w ]{0,40}·+(?: of [\w ]+)?|beats its wings", ""),
)  # fmt: skip
_PATTERNS = [(re.compile(pattern, re.IGNORECASE), fact) for pattern, fact in _FACTS]
_FILLER = """a an the it its of in on or and if is be that this to can must make makes succeed each
    one target creature creatures area by with take takes taking failed save successful magically"""


def facts_in(prose: str, creature: str) -> list[str]:
    """In the order of the prose. The last is `MORE` unless they are all that it says."""
    facts: list[str] = []
    filler, is_whole = set(re.findall(r"\w+", f"{_FILLER} {creature.lower()}")), True
    for sentence in sentences(plain(prose)):
        found = []
        for pattern, fact in _PATTERNS:
            for match in pattern.finditer(sentence):
                is_whole = is_whole and fact is not None
                found.append((match.start(), match.expand(fact or "").strip()))
            sentence = pattern.sub(lambda match: "·" * len(match[0]), sentence)
        facts += [
            re.sub(r"(?<=\d) ([+-]) (?=\d)", r"\1", fact) for _, fact in sorted(found) if fact
        ]
        is_whole = is_whole and filler.issuperset(re.findall(r"\w+", sentence.lower()))
    return list(dict.fromkeys(facts if is_whole else [*facts, MORE]))


def joined(facts: list[str]) -> str:
    text = "; ".join(facts).replace(":;", ":")
    return text and f"{text[0].upper()}{text[1:].removesuffix('.')}."
