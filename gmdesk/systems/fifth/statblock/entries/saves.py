"""The saving throw that an action forces, in the wording of 2014 or of 2024."""

import re

from gmdesk.base.values import replace
from gmdesk.engine.sheets.steps import Until
from gmdesk.systems.fifth.sheet import ForcedSave
from gmdesk.systems.fifth.statblock.entries.damage import damage_at
from gmdesk.systems.fifth.statblock.wording import (
    ABILITY,
    CONDITION,
    HALF_DAMAGE,
    ability_named,
    plain,
)

_VICTIM = (
    r"(?:(?:the|an?|that|each|any) (?:\w+ )?(?:target|creature)|(?:the )?(?:targets|creatures)"
    r"|it|they|he or she)"
)
_ABILITY = rf"{ABILITY}\w{{0,9}}"
"""Its first letters tell it, however the rest is spelled."""
_SAVE = (
    r"(?=(?:\w+ (?:saving throw|save) \((?=DC ?[0-9]{1,2}\)))?DC ?(?P<dc>[0-9]{1,2}))"
    rf"(?:DC ?[0-9]{{1,2}} )?(?P<ability>{_ABILITY})(?: or (?P<or_ability>{_ABILITY}))?"
    r"(?: (?:sa\w+ throw|save|saving|throw)s?\b|(?= (?:for )?half\b))"
    r"(?: \((?:DC ?[0-9]{1,2}|[\w' ]{1,20} choice|(?P<aside>[^()]{1,100}))\))?"
)
_DEMAND = re.compile(
    r"(?:(?<=[,:] )(?=DC[^.,]{1,40}(?: or take|\.$))"
    r"|\b(?:(?:must (?:each |also |then )?)?(?:succeeds?|makes?|rolls?|attempts?|pass)"
    r"(?: on| at| in)?|(?:that|who) fails?|must) (?:an? )?(?:successful )?)"
    rf"{_SAVE}(?: against (?:this magic|disease|poison))?",
    re.IGNORECASE,
)
_DEMAND_2024 = re.compile(
    rf"\b(?P<ability>{ABILITY})(?: or (?P<or_ability>{ABILITY}))?"
    r" Saving Throw[:.] DC ?(?P<dc>[0-9]{1,2})\b",
    re.IGNORECASE,
)
_AN_AMOUNT = r"[0-9]{1,4}(?: ?\(|d[0-9]| \w+ damage)"
_HALVED_BY = re.compile(
    rf"(?:,? or |[,;] | \(|^)(?=.{{0,150}}?(?:{HALF_DAMAGE.pattern}))"
    rf"(?:(?!{_AN_AMOUNT})[^.;()]){{0,120}}?{_SAVE}(?!.{{0,200}}?\b{_AN_AMOUNT})",
    re.IGNORECASE,
)
"""Some authors give the damage first, and the save after it."""
_TAKEN = re.compile(rf"(?:\b(?:takes?|taking|suffers?|deals?|dealing|plus) |^|: )(?={_AN_AMOUNT})")
_WHOEVER_IS_HIT = re.compile(
    r"(?:(?:in addition|additionally),? )?(?:if the target is a creature,? )?"
    r"(?:(?:the )?(?:target|creature):?|it|)(?: also| then)? ?",
    re.IGNORECASE,
)
_AND_OTHERS = re.compile(
    r"(?i)(?:\w+, )?(?:hit or miss, )?the target,? and (?:each|all|any|every)\b[^,.]{1,60}"
)
"""The target's save is played, and the GM is shown the words about the rest."""
_SETS_NO_CONDITION = re.compile(r"(?i)or [0-9]|the target is grappled|until th\w+ grapple ends")
_ANYONE = re.compile(
    rf"(?:{_VICTIM}(?: there| in (?:that|the) (?:area|line|cone|cube|sphere))? )?", re.IGNORECASE
)
# The GM chooses whom an action is aimed at, and so has judged any condition on who they are.
_ON_SOMETHING_ELSE = re.compile(
    r"\b(?:if|when|whenever|while|at the (?:start|end) of)\b"
    r"(?! (?:the|a|that) (?:target|creature) (?:can (?:see|hear)|is(?:n't| not)? an? ))",
    re.IGNORECASE,
)
_LATER = re.compile(r",? (?:at the (?:start|end)|each|every|if|when|whenever)\b", re.IGNORECASE)
_FOLLOWING = re.compile(
    r"if the target is a creature, it is subjected to the following effect\.", re.IGNORECASE
)
_ON_FAILURE = re.compile(
    r"(?:(?:on (?:a )?(?:failed (?:save|saving throw)|failure|fail)"
    rf"|if (?:the (?:save|saving throw)|{_VICTIM}) fails?(?: the (?:save|saving throw))?),?(?! by)"
    rf"|(?:first )?fail(?:ure)?:|failure(?= [0-9]))"
    rf" (?:(?:{_VICTIM}|target|the \w+(?: or \w+)?(?= takes)) )?"
    rf"|(?:{_VICTIM}|those) (?:that|who) fails?(?: (?:the|this|its|their) (?:saving throw|save))?"
    r" (?=takes? |is |are )"
    rf"|{_VICTIM} (?=takes? [^.]{{1,160}} on a fail)",
    re.IGNORECASE,
)
_OR = re.compile(r",? or (?:else )?|,? (?=taking )|: |,? and (?=takes? )| (?=is |takes? )", re.I)
_TAKES = re.compile(r"(?:(?:takes?|taking|suffers?) )?", re.IGNORECASE)
_IF_FAILED = re.compile(
    r" (?:o[nf] (?:a )?fail(?:ed save|ed saving throw|ure)?|if (?:it|they) fails?)\b", re.I
)
_AND = re.compile(rf",? and (?:{_VICTIM} )?", re.IGNORECASE)
_CONDITIONS = re.compile(
    r"(?:be|is|are|being|becom(?:es?|ing)|fall(?:s|ing)?|has the|have the)"
    r" (?:also )?(?:magically |knocked )?"
    rf"(?P<names>{CONDITION}(?:(?:,? and |, )(?:knocked )?{CONDITION}){{0,5}})\b(?: conditions?)?",
    re.IGNORECASE,
)
_ONLY_IF = re.compile(
    rf",? \(?(?:if|unless|when|only|after|at the|or {CONDITION}|on a fail\w*(?: save)? by)\b",
    re.IGNORECASE,
)
_PUSHED = re.compile(
    r"(?:be|is|are|being) (?:pushed|pulled) [^.,]{1,80}?,? and (?:is )?knocked prone", re.IGNORECASE
)
_THEN_HURT = re.compile(
    r"(?:(?!\b(?:if|unless|when|whenever|while|each|at the|or|that|which)\b)[^.:]){0,120}?"
    rf"(?:,? and|[,;]|(?= taking)) (?:{_VICTIM} )?(?=(?:takes?|taking|suffers?) {_AN_AMOUNT})",
    re.IGNORECASE,
)
"""Something that is not played, and then damage that is as sure as it."""
_DURATION = re.compile(r" for (?P<count>[0-9]{1,2}|one|an?) (?P<unit>round|minute)s?\b", re.I)
_THE_VICTIMS = re.compile(r"(?i)its|their|his or her|(?:the|that) (?:target|creature)'?s")
_NEXT_TURN = re.compile(
    r" until the (?P<edge>start|end) of (?P<whose>[^.,]{1,50}?) next turn", re.IGNORECASE
)
_NEXT_COUNT = re.compile(r"(?i) until initiative count [0-9]+ (?:on|of) the next round")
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
_SOME_SUCCESS = re.compile(
    r"\bsuccess|\bsucceed(?:s|ed|ing)?\b(?! on an? DC)|\bsaves\b|\bsave for\b"
    r"|\b(?:on a|makes? the) sav|\bif made\b",
    re.IGNORECASE,
)
_SAVES_AGAIN = (
    r"(?:saves again|re-?saves?)"
    r" (?:as each of its turns ends|at (?:the )?end of each (?:of its )?turns?)"
)
_REPEAT = (
    r"repeats? (?:the|this|its) (?:saving throw|save) at the end of each of (?:its|their) turns"
    rf"|{_SAVES_AGAIN}"
)
_ONLY_REPEATS = re.compile(
    rf"(?:{_VICTIM} |,? and )(?:can )?(?:{_REPEAT})"
    rf", ending the \w+(?: on itself)? on a success\.?|{_VICTIM} {_SAVES_AGAIN}\.?",
    re.IGNORECASE,
)
_ROUNDS_IN_A_MINUTE = 10


def forced_save(said: list[str], *, after_hit: bool) -> tuple[ForcedSave | None, list[str]]:
    """The first save that the sentences call for, and those of them that say more than it holds."""
    for index, sentence in enumerate(said):
        text = plain(sentence)
        before = [each for each in said[:index] if not _FOLLOWING.fullmatch(each)]
        if (halved := _HALVED_BY.search(text)) and (
            found := _damage_first(halved, said, index, after_hit)
        ):
            return found
        if demand := _demand_in(text):
            save, left = _read(demand, said[index:])
            if save.damage and not save.half and any(map(_may_halve, left)):
                save, left = replace(save, damage=()), said[index:]
            # The GM names whom it catches, so a blast is played whatever sets it off.
            if _is_always_made(demand, before, after_hit) or (save.half and not after_hit):
                return save, before + left
            break
    return None, said


def halved_part_at(first: str) -> int | None:
    """In a hit's `this plus that, or half with a save`, where the part that it halves starts."""
    if not (halved := _HALVED_BY.search(plain(first))):
        return None
    parts = list(re.finditer(rf"(,? plus )?(?<![(d0-9]){_AN_AMOUNT}", first[: halved.start()]))
    if parts and parts[-1][1]:
        return parts[-1].start()
    return 0 if len(parts) == 1 else None


def _damage_first(
    halved: re.Match[str], said: list[str], index: int, after_hit: bool
) -> tuple[ForcedSave, list[str]] | None:
    """The damage stands before the save in its sentence, or in the sentence before."""
    at = index if halved.start() else index - 1
    hurting = said[at][: halved.start() or None] if at >= 0 else ""
    taken = _TAKEN.search(plain(hurting))
    if not taken or _DEMAND.search(plain(hurting)):
        return None
    if after_hit and not _is_whoever_is_hit(hurting[: taken.start()], said[:at]):
        return None
    save = replace(_called_for(halved), half=True)
    save, _ = _failure(save, hurting, taken.end())
    if not re.search(rf"(?:not|n't|avoid\w*) (?:\w+ ){{0,4}}{CONDITION}", halved.string):
        save = replace(save, conditions=(), rounds=0, until="")  # A success may bring them too.
    repeats = bool(save.conditions and re.search(_REPEAT, " ".join(said[index:])))
    return (replace(save, repeats=repeats), said) if save.damage else None


def _demand_in(text: str) -> re.Match[str] | None:
    return _DEMAND.search(text) or _DEMAND_2024.search(text)


def _called_for(found: re.Match[str]) -> ForcedSave:
    other = ability_named(found["or_ability"]) if found["or_ability"] else ""
    return ForcedSave(ability_named(found["ability"]), int(found["dc"]), or_ability=other)


def _may_halve(sentence: str) -> bool:
    """Damage that is played without its half would let a success off."""
    return bool(_SOME_HALF.search(sentence) and _SOME_SUCCESS.search(sentence))


def _halves(words: str) -> bool:
    return bool(HALF_DAMAGE.search(words) and _SOME_SUCCESS.search(words))


def _is_always_made(demand: re.Match[str], before: list[str], after_hit: bool) -> bool:
    who = demand.string[: demand.start()]
    if _LATER.match(demand.string, demand.end()) and demand.re is _DEMAND:
        return False
    return _is_whoever_is_hit(who, before) if after_hit else not _ON_SOMETHING_ELSE.search(who)


def _is_whoever_is_hit(who: str, before: list[str]) -> bool:
    # A sentence in between may set a condition, or bring in someone else for `it` to mean.
    sure = not before or ("the target" in who.lower() and not _sets_condition(before))
    return sure and bool(_WHOEVER_IS_HIT.fullmatch(who) or _AND_OTHERS.fullmatch(who))


def _sets_condition(before: list[str]) -> bool:
    return any(not _SETS_NO_CONDITION.match(each) for each in before)


def _read(demand: re.Match[str], said: list[str]) -> tuple[ForcedSave, list[str]]:
    save = _called_for(demand)
    text, end, held = demand.string, demand.end(), True
    has_outcome = demand.re is _DEMAND and _OR.match(text, end)
    if has_outcome:
        save, held = _failure(save, said[0], has_outcome.end())
    else:
        held = _is_spent(text, end)
    who, held = text[: demand.start()], held and not demand.groupdict().get("aside")
    left = []
    if not held or not (_ANYONE.fullmatch(who) or _WHOEVER_IS_HIT.fullmatch(who)):
        area = demand.re is _DEMAND_2024 and not who
        left.append(said[0][end:].lstrip(", ") if area else said[0])
    for index, sentence in enumerate(said[1:], 1):
        text, held = plain(sentence), False
        other = _demand_in(text)
        if other and not has_outcome and (has_outcome := _ON_FAILURE.match(text)):
            first = re.sub(r",? and (?:it )?$", ".", sentence[: other.start()])
            save, _ = _failure(save, first, has_outcome.end())
            if not re.search(_AN_AMOUNT, text[other.end() :]):
                left.append(sentence)  # A second save that does no harm is halved by nothing.
                continue
        if other:
            # What follows is about another save, unless that one is a mere aside.
            aside = _ON_SOMETHING_ELSE.match(text) and _OR.match(text, other.end())
            if aside and save.damage and any(map(_HALF.match, said[index + 1 :])):
                save = replace(save, half=True)
            return save, left + said[index:]
        if not has_outcome and (has_outcome := _ON_FAILURE.match(text)):
            save, held = _failure(save, sentence, has_outcome.end())
        elif save.damage and not save.conditions and (more := _ON_FAILURE.match(text)):
            also, _ = _failure(replace(save, damage=()), sentence, more.end())
            save = replace(also, damage=save.damage, half=save.half or _halves(text))
        elif save.damage and (half := _HALF.match(text)):
            save, held = replace(save, half=True), _is_spent(text, half.end())
        elif save.damage and not save.half and _halves(text):
            save = replace(save, half=True)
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
                exact = False
                break
            names = tuple(re.findall(CONDITION, conditions["names"].lower()))
            save = replace(save, conditions=names, rounds=rounds, until=_until(text, at))
        elif not save.damage and (hurt := _THEN_HURT.match(text, at)):
            if _PUSHED.match(text, at):
                save = replace(save, conditions=save.conditions or ("prone",))
            at, exact = hurt.end(), False
            continue
        elif (pushed := _PUSHED.match(text, at)) and not _ONLY_IF.match(text, pushed.end()):
            save, exact = replace(save, conditions=save.conditions or ("prone",)), False
            break
        else:
            exact = False
            break
        if failed := _IF_FAILED.match(text, at):
            at = failed.end()
        if _HALF.match(text, at) or _ONLY_REPEATS.match(text, at):
            break
        if not (joined := _AND.match(text, at)):
            if save.damage or not _THEN_HURT.match(text, at):
                break
            continue
        at = joined.end()
    if save.damage and (half := _HALF.search(text, at)):
        exact = exact and half.start() == at
        save, at = replace(save, half=True), half.end()
    elif save.damage and _halves(text[at:]):
        save, exact = replace(save, half=True), False
    if save.conditions and re.search(_REPEAT, text[at:], re.IGNORECASE):
        return replace(save, repeats=True), exact and bool(_ONLY_REPEATS.fullmatch(text, at))
    return save, exact and _is_spent(text, at)


def _duration(text: str, at: int) -> tuple[int, int]:
    """Where the words that are held exactly end, and the rounds."""
    if found := _DURATION.match(text, at):
        count = int(found["count"]) if found["count"].isdigit() else 1
        in_minutes = found["unit"].lower() == "minute"
        return found.end(), count * _ROUNDS_IN_A_MINUTE if in_minutes else count
    # `Its next turn` may be either's, so those words are shown too.
    return at, 1 if _NEXT_TURN.match(text, at) or _NEXT_COUNT.match(text, at) else 0


def _until(text: str, at: int) -> Until:
    if not (found := _NEXT_TURN.match(text, at)):
        return ""
    if _THE_VICTIMS.fullmatch(found["whose"]):
        return "victim end" if found["edge"] == "end" else "victim start"
    return "end" if found["edge"] == "end" else ""


def _is_spent(text: str, at: int) -> bool:
    return not text[at:].strip(" .")
