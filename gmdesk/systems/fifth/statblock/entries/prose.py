"""What an action does, read from its prose. Whatever is not surely understood is left unplayed."""

import re

from gmdesk.base.values import replace
from gmdesk.systems.fifth.sheet import Reach, SheetAction, usual_reach
from gmdesk.systems.fifth.statblock.entries.damage import damage_at
from gmdesk.systems.fifth.statblock.entries.headings import is_multiattack
from gmdesk.systems.fifth.statblock.entries.saves import forced_save, halved_part_at
from gmdesk.systems.fifth.statblock.wording import plain, sentences

ATTACK = re.compile(
    r"(?:(?P<kind>(?:(?:melee|ranged?|or|and|weapon|spell|magic(?:al)?)[ /]){1,5}(?:attack|damage)"
    r"(?: rolls?| weapon)?"
    r"|^attack(?: roll)?|^(?:melee|ranged)(?: weapon| spell)?)(?: \([^()]{1,40}\))? ?[:.,]? ?"
    r"|^(?=[+-] ?[0-9]{1,2} to hit))"
    r"(?P<bonus>[+-] ?[0-9]{1,2}|[0-9]{1,2}(?= to hit))"
    r"(?![0-9d]| ?\+| plus )(?: to hit)?",
    re.IGNORECASE,
)
_HIT = re.compile(
    r"\b(?:On (?:an? )?)?(?<!to )(?:Hit|(?<![0-9] )(?-i:Damage)) ?: ?"
    r"(?:the (?:target|creature) takes (?=[0-9]))?"
    r"|(?<!to )\b(?:On (?:an? )?)?Hit[.,;]? (?:the target takes )?(?=[0-9])",
    re.IGNORECASE,
)
_BARE_DAMAGE = re.compile(
    r"(?<=[,.;:t'] )(?=(?:[0-9]{0,4} ?\()?[0-9]{1,4}d[0-9]|[0-9]{1,2} \w+ damage)"
)
_USUAL_AIM = re.compile(
    r"\b(?:reach|ranged?|or|and|(?:one|1) (?:target|tgt|creature))\b|[0-9/]+|ft\b|feet\b|[ ,.;:']",
    re.IGNORECASE,
)


def read_prose(action: SheetAction) -> list[SheetAction]:
    """The action with what its `text` says. A versatile weapon is followed by its other grip."""
    text = action.text
    attack = ATTACK.search(plain(text))
    if not attack and is_multiattack(action):
        return [replace(action, unplayed=text)]  # A save in it hangs on how its attacks go.
    if not attack:
        save, left = forced_save(sentences(text), after_hit=False)
        return [replace(action, save=save, unplayed=_joined(left))]
    action = replace(
        action,
        to_hit=int(attack["bonus"].replace(" ", "")),
        reach=_reach(kind := (attack["kind"] or "").lower(), text[attack.end() :][:60].lower())
        or usual_reach(action.name),
        is_spell="spell" in kind,
    )
    hit = _HIT.search(text, attack.end())
    if not hit and (bare := _BARE_DAMAGE.search(text, attack.end())):
        between = re.sub(r"\([^()]*\)", "", text[attack.end() : bare.start()])
        hit = None if re.search(r"(?i)\b(?:if|DC|saves?|takes?|is|must)\b", between) else bare
    aim = text[attack.end() : hit.start() if hit else None]
    shown = [text[: attack.start()], aim.lstrip(", ") if _USUAL_AIM.sub("", aim) else ""]
    first, *others = sentences(text[hit.end() :] if hit else "") or [""]
    damage = damage_at(first[: halved_part_at(first)], 0)
    rest = re.sub(r"^[ ,;.–—-]*(?:and (?![0-9]))?", "", first[damage.end :])
    save, left = forced_save([rest, *others] if rest else others, after_hit=True)
    unplayed = _joined([*shown, damage.passed_over, *left])
    action = replace(action, damage=damage.parts, save=save, unplayed=unplayed)
    if not damage.two_handed:
        return [action]
    other_grip = replace(
        action,
        name=f"Two-handed {action.name}",
        reach="melee",
        damage=damage.two_handed,
        pool=action.pool or (action.name if action.uses or action.recharge else ""),
        unplayed=_joined([*shown, *(each for each in left if not _is_grip(each))]),
    )
    return [action, other_grip]


def _reach(kind: str, aim: str) -> Reach | None:
    """Where the attack's kind does not say, its reach or range does."""
    melee, ranged = "melee" in kind, "range" in kind
    if not (melee or ranged):
        melee, ranged = "reach" in aim, "range" in aim
    return (
        "melee or ranged"
        if melee and ranged
        else "ranged"
        if ranged
        else "melee"
        if melee
        else None
    )


def _is_grip(sentence: str) -> bool:
    return bool(
        re.fullmatch(r"(?i)or [^,]{1,80} two hands(?: to make a melee attack)?\.?", sentence)
    )


def _joined(pieces: list[str]) -> str:
    kept = [piece.strip() for piece in pieces if piece.strip()]
    return " ".join(piece if piece[-1] in ".!?:" else f"{piece}." for piece in kept)
