"""The saving throw that an action forces, in the wording of 2014 or of 2024."""

import re

from gmdesk.base.values import replace
from gmdesk.systems.fifth.sheet import ForcedSave
from gmdesk.systems.fifth.statblock.damage import damage_at
from gmdesk.systems.fifth.statblock.wording import ABILITY, CONDITION, ability_named, plain

_VICTIM = r"(?:(?:the|a|an|that|each) (?:\w+ )?(?:target|creature)|it|they)"
_DEMAND = re.compile(
    r"\b(?:must (?:succeed|make|roll|attempt)(?: on)?|makes?|succeeds? on|that fails) an? "
    r"(?=(?:\w+ (?:saving throw|save) \((?=DC ?[0-9]{1,2}\)))?DC ?(?P<dc>[0-9]{1,2}))"
    rf"(?:DC ?[0-9]{{1,2}} )?(?P<ability>{ABILITY}) (?:saving throw|save)\b"
    r"(?: \(DC ?[0-9]{1,2}\))?(?: against (?:this magic|disease|poison))?",
    re.IGNORECASE,
)
_DEMAND_2024 = re.compile(
    rf"\b(?P<ability>{ABILITY}) Saving Throw: DC ?(?P<dc>[0-9]{{1,2}})\b", re.IGNORECASE
)
_WHOEVER_IS_HIT = re.compile(
    r"(?:in addition, )?(?:if the target is a creature, )?"
    r"(?:the target|the creature|it|)(?: also| then)? ?",
    re.IGNORECASE,
)
_ANYONE = re.compile(
    rf"(?:{_VICTIM}(?: there| in (?:that|the) (?:area|line|cone|cube|sphere))? )?", re.IGNORECASE
)
# The GM chooses whom an action is aimed at, and so has judged any condition on who they are.
_ON_SOMETHING_ELSE = re.compile(
    r"\b(?:if|when|whenever|while|at the (?:start|end) of)\b"
    r"(?! (?:the|a|that) (?:target|creature) (?:can (?:see|hear)|is an? ))",
    re.IGNORECASE,
)
_LATER = re.compile(r",? (?:at the (?:start|end)|each|every|if|when|whenever)\b", re.IGNORECASE)
_FOLLOWING = re.compile(
    r"if the target is a creature, it is subjected to the following effect\.", re.IGNORECASE
)
_ON_FAILURE = re.compile(
    rf"(?:on a (?:failed save|failure|fail),|(?:first )?failure:) (?:{_VICTIM} )?"
    rf"|{_VICTIM} that fails(?: (?:the|this|its) (?:saving throw|save))? (?=takes |is )"
    rf"|{_VICTIM} (?=takes [^,.]{{1,120}} damage on a fail)",
    re.IGNORECASE,
)
_OR = re.compile(r",? or |, (?=taking )| and (?=takes? )| (?=is |takes )", re.IGNORECASE)
_TAKES = re.compile(r"(?:(?:takes?|taking|suffers?) )?", re.IGNORECASE)
_IF_FAILED = re.compile(r" (?:on a fail(?:ed save|ed saving throw|ure)?|if it fails)\b", re.I)
_AND = re.compile(rf",? and (?:{_VICTIM} )?", re.IGNORECASE)
_CONDITIONS = re.compile(
    r"(?:be|is|are|becomes?|falls?|has the|have the) (?:magically |knocked )?"
    rf"(?P<names>{CONDITION}(?:(?:,? and |, )(?:knocked )?{CONDITION}){{0,5}})\b(?: conditions?)?",
    re.IGNORECASE,
)
_ONLY_IF = re.compile(
    rf",? \(?(?:if|unless|when|only|after|at the|or {CONDITION}|on a fail\w*(?: save)? by)\b",
    re.IGNORECASE,
)
_PUSHED = re.compile(r"(?:be|is) (?:pushed|pulled) [^.,]{1,80}? and (?:is )?knocked prone", re.I)
_DURATION = re.compile(r" for (?P<count>[0-9]{1,2}|one|an?) (?P<unit>round|minute)s?\b", re.I)
_NEXT_TURN = re.compile(r" until the (?:start|end) of [^.,]{1,50}? next turn", re.IGNORECASE)
_HALF = re.compile(
    r"(?:(?:,? (?:or|and) |[,;] | \((?:or )?)(?:tak(?:es?|ing) )?(?:only )?"
    r"half(?: as much| that| the)?(?: \w+)?(?: damage)?"
    r" (?:on a (?:success(?:ful (?:one|save|saving throw))?|save)|if it succeeds)\)?"
    r"|(?:on a success(?:ful (?:one|save))?,"
    r"|if the (?:saving throw|save) (?:is successful|succeeds),"
    rf"|(?:{_VICTIM}|creatures|those) (?:that|who) succeeds? takes?"
    rf"|success:) (?:{_VICTIM} takes? )?"
    r"(?:only )?half(?: as much| the)?(?: \w+)? damage(?: only)?)",
    re.IGNORECASE,
)
_SOME_HALF = re.compile(r"\bhal(?:f|ved|ves)\b", re.IGNORECASE)
_SOME_SUCCESS = re.compile(r"\bsuccess|\bsucceeds?\b(?! on)|\bsaves\b|\bsave for\b", re.IGNORECASE)
_REPEAT = (
    r"repeats? (?:the|this|its) (?:saving throw|save) at the end of each of (?:its|their) turns"
)
_ONLY_REPEATS = re.compile(
    rf"(?:{_VICTIM} |,? and )(?:can )?{_REPEAT}, ending the \w+(?: on itself)? on a success\.?",
    re.IGNORECASE,
)
_ROUNDS_IN_A_MINUTE = 10


def forced_save(said: list[str], *, after_hit: bool) -> tuple[ForcedSave | None, list[str]]:
    """The first save that the sentences call for, and those of them that say more than it holds."""
    for index, sentence in enumerate(said):
        text = plain(sentence)
        if demand := _DEMAND.search(text) or _DEMAND_2024.search(text):
            before = [each for each in said[:index] if not _FOLLOWING.fullmatch(each)]
            if not _is_always_made(demand, before, after_hit):
                break
            save, left = _read(demand, said[index:])
            if save.damage and not save.half and any(map(_may_halve, left)):
                return replace(save, damage=()), said
            return save, before + left
    return None, said


def _may_halve(sentence: str) -> bool:
    """Damage that is played without its half would let a success off."""
    return bool(_SOME_HALF.search(sentence) and _SOME_SUCCESS.search(sentence))


def _is_always_made(demand: re.Match[str], before: list[str], after_hit: bool) -> bool:
    who = demand.string[: demand.start()]
    if _LATER.match(demand.string, demand.end()) and demand.re is _DEMAND:
        return False
    if not after_hit:
        return not _ON_SOMETHING_ELSE.search(who)
    # A sentence in between may set a condition, or bring in someone else for `it` to mean.
    sure = not before or (who.lower().startswith("the target") and not _sets_condition(before))
    return sure and bool(_WHOEVER_IS_HIT.fullmatch(who))


def _sets_condition(before: list[str]) -> bool:
    return any(not re.match(r"(?i)or [0-9]", each) for each in before)


def _read(demand: re.Match[str], said: list[str]) -> tuple[ForcedSave, list[str]]:
    save = ForcedSave(ability_named(demand["ability"]), int(demand["dc"]))
    text, end, held = demand.string, demand.end(), True
    has_outcome = demand.re is _DEMAND and _OR.match(text, end)
    if has_outcome:
        save, held = _failure(save, said[0], has_outcome.end())
    else:
        held = _is_spent(text, end)
    who = text[: demand.start()]
    left = []
    if not held or not (_ANYONE.fullmatch(who) or _WHOEVER_IS_HIT.fullmatch(who)):
        area = demand.re is _DEMAND_2024 and not who
        left.append(said[0][end:].lstrip(", ") if area else said[0])
    for index, sentence in enumerate(said[1:], 1):
        text, held = plain(sentence), False
        if other := _DEMAND.search(text) or _DEMAND_2024.search(text):
            # What follows is about another save, unless that one is a mere aside.
            aside = _ON_SOMETHING_ELSE.match(text) and _OR.match(text, other.end())
            if aside and save.damage and any(map(_HALF.match, said[index + 1 :])):
                save = replace(save, half=True)
            return save, left + said[index:]
        if not has_outcome and (has_outcome := _ON_FAILURE.match(text)):
            save, held = _failure(save, sentence, has_outcome.end())
        elif save.damage and (half := _HALF.match(text)):
            save, held = replace(save, half=True), _is_spent(text, half.end())
        elif save.conditions and re.search(_REPEAT, text, re.IGNORECASE):
            save, held = replace(save, repeats=True), bool(_ONLY_REPEATS.fullmatch(text))
        if not held:
            left.append(sentence)
    return save, left


def _failure(save: ForcedSave, sentence: str, at: int) -> tuple[ForcedSave, bool]:
    """With what a failure does, and whether that is all that the sentence says."""
    text, exact = plain(sentence), True
    while True:
        takes = _TAKES.match(text, at)
        damage = damage_at(sentence, takes.end() if takes else at)
        conditions = _CONDITIONS.match(text, at)
        if damage.parts and not save.damage:
            save, at = replace(save, damage=damage.parts), damage.end
            exact = exact and not damage.passed_over
        elif conditions and not save.conditions:
            at, rounds = _duration(text, conditions.end())
            if _ONLY_IF.match(text, at):
                return save, False
            names = tuple(re.findall(CONDITION, conditions["names"].lower()))
            save = replace(save, conditions=names, rounds=rounds)
        elif (pushed := _PUSHED.match(text, at)) and not _ONLY_IF.match(text, pushed.end()):
            return replace(save, conditions=save.conditions or ("prone",)), False
        else:
            exact = False
            break
        if failed := _IF_FAILED.match(text, at):
            at = failed.end()
        if _HALF.match(text, at) or _ONLY_REPEATS.match(text, at):
            break
        if not (joined := _AND.match(text, at)):
            break
        at = joined.end()
    if save.damage and (half := _HALF.search(text, at)):
        exact = exact and half.start() == at
        save, at = replace(save, half=True), half.end()
    if save.conditions and re.search(_REPEAT, text[at:], re.IGNORECASE):
        return replace(save, repeats=True), exact and bool(_ONLY_REPEATS.fullmatch(text, at))
    return save, exact and _is_spent(text, at)


def _duration(text: str, at: int) -> tuple[int, int]:
    """Where the words that are held exactly end, and the rounds."""
    if found := _DURATION.match(text, at):
        count = int(found["count"]) if found["count"].isdigit() else 1
        in_minutes = found["unit"].lower() == "minute"
        return found.end(), count * _ROUNDS_IN_A_MINUTE if in_minutes else count
    # Whose turn it ends on is more than a count of rounds can say, so those words are shown too.
    return at, 1 if _NEXT_TURN.match(text, at) else 0


def _is_spent(text: str, at: int) -> bool:
    return not text[at:].strip(" .")
