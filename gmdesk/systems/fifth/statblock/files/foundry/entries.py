"""An actor's items as its traits and actions."""

import re
from contextlib import suppress

from gmdesk.base.errors import Refusal
from gmdesk.base.text import shortened
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.statblock.block import Block, Section, as_mythic, total
from gmdesk.systems.fifth.statblock.entries.prose import ATTACK
from gmdesk.systems.fifth.statblock.files.foundry.activities import (
    Activity,
    activities_of,
    is_of_dice,
)
from gmdesk.systems.fifth.statblock.files.foundry.actor import Actor
from gmdesk.systems.fifth.statblock.files.foundry.descriptions import UNKNOWN, description
from gmdesk.systems.fifth.statblock.files.foundry.effects import enchantments, system_of
from gmdesk.systems.fifth.statblock.files.foundry.formulas import sum_of
from gmdesk.systems.fifth.statblock.files.hero import Hero
from gmdesk.systems.fifth.statblock.files.records import (
    Record,
    add_entry,
    at,
    items,
    number,
    records,
    words,
)
from gmdesk.systems.fifth.statblock.wording import plain
from gmdesk.systems.fifth.words import LEGENDARY_RESISTANCE

_SECTIONS: dict[str, Section] = {
    "action": "action",
    "bonus": "bonus action",
    "reaction": "reaction",
    "legendary": "legendary action",
    "mythic": "legendary action",
}
_PERIODS = {"sr": "Short Rest", "lr": "Long Rest", "day": "Day", "dawn": "Day", "dusk": "Day"}


def name_of(item: Record) -> str:
    name = words(item.get("name"))
    for change in (each for each in enchantments(item) if each.path == "name"):
        name = words(change.value.replace("{}", name))
    return name


def take_creatures(block: Block, actor: Actor) -> None:
    for item in actor.of_type("weapon", "feat"):
        activities = activities_of(actor, item)
        timing = words(at(activities[0].own, "activation.type") or "") if activities else ""
        is_trait = "trait" in items(system_of(item).get("properties"))
        heading = _heading(actor, item, activities, timing)
        text = description(actor, _without_chat(item))
        if timing == "lair" or heading.startswith(("Lair Actions", "Regional Effects")):
            block.notes += (
                [f"Lair action: {text}"]
                if timing == "lair" and "\n" not in text
                else [heading, *text.split("\n")]
            )
            continue
        usual: Section = "legendary action" if "(Costs " in heading else "trait"
        section = "trait" if is_trait else _SECTIONS.get(timing, usual)
        text = re.sub(r"(?<=\w)\n(?=Failure:|Success:)", ". ", text).replace("\n", " ")
        if heading.partition(" (")[0] == "Legendary Actions":
            if not at(actor.system, "resources.legact.max"):
                block.count_legendary_actions(text, block.line)
            block.notes.append(text)
            continue
        try:
            text = text if section == "trait" else _with_figures(block, heading, text, activities)
        except Refusal as refusal:
            block.warn(f"{shortened(heading)} is shown and not rolled. {refusal}")
        if UNKNOWN in text:
            block.warn(f"{shortened(heading)} has a figure that only Foundry can work out.")
        add_entry(block, section, as_mythic(heading) if timing == "mythic" else heading, text)


def take_heros(hero: Hero, actor: Actor) -> None:
    held = sorted(actor.of_type("weapon", "feat"), key=lambda it: not system_of(it).get("equipped"))
    held.sort(key=lambda each: each.get("name") == "Unarmed Strike")
    mastered = actor.said("traits.weaponProf.mastery.value")
    for item in held:
        if at(system_of(item), "type.baseItem") in mastered:
            hero.take_known_feature(words(system_of(item).get("mastery")))
        attack = next((each for each in activities_of(actor, item) if each.type == "attack"), None)
        name = name_of(item)
        if attack and not (item["type"] == "feat" and hero.take_known_feature(name)):
            try:
                _take_weapon(hero, name, attack)
            except Refusal as refusal:
                hero.warn(f"{shortened(name)} is no attack on the sheet. {refusal}")
        elif item["type"] == "feat":
            hero.take_feature(name, description(actor, item).replace("\n", " "), _uses(actor, item))


def _take_weapon(hero: Hero, name: str, attack: Activity) -> None:
    changes = [each for each in enchantments(attack.item) if not is_of_dice(each)]
    if other := next(
        (it for it in changes if re.match(r"damage|activities(?!.*midi)|proficient", it.path)), None
    ):
        hero.warn(f"What {shortened(other.source)} does to {shortened(name)} is not counted.")
    is_magic = "magical" in attack.properties or any(each.value == "mgc" for each in changes)
    is_bonus = at(attack.own, "activation.type") == "bonus"
    none = "; Its file gives no damage." * (not attack.damage())
    hero.take_weapon(
        name, attack.figures() + none, "bonus action" if is_bonus else "action", is_magic=is_magic
    )
    hero.work_out(f"{name} to hit", attack.to_hit(), signed=True)
    if "versatile" in attack.properties and attack.damage(two_handed=True) != attack.damage():
        hero.take_weapon(f"Two-handed {name}", attack.figures(two_handed=True), is_magic=is_magic)


def _without_chat(item: Record) -> Record:
    """An older creature has its stat block's words in a secret, and then others for the players."""
    text = at(system_of(item), "description.value")
    if not isinstance(text, str) or not text.startswith('<section class="secret"'):
        return item
    return item | {
        "system": system_of(item) | {"description": {"value": text.partition("</section>")[0]}}
    }


def _with_figures(block: Block, heading: str, text: str, activities: list[Activity]) -> str:
    """Prose that has its own figures is read like any other."""
    attack = next((each for each in activities if each.type == "attack"), None)
    save = next((each for each in activities if each.type == "save" and each.saves()), None)
    stated = ATTACK.search(plain(text))
    if attack and stated and (bonus := total(attack.to_hit())) != number(stated["bonus"]):
        block.warn(
            f"{shortened(heading)} is played by its words, though Foundry would roll {bonus:+}."
        )
    if attack and not stated:
        return f"{attack.figures()}; {text}".rstrip("; ")
    is_terse = save and save.damage() and not re.search(r"(?i)\bsav(?:e|ing)\b", text)
    if save and not attack and (is_terse or not re.search(r"DC ?[0-9]", text)):
        return f"{save.figures()}; {text}".rstrip("; ")
    return text


def _heading(actor: Actor, item: Record, activities: list[Activity], timing: str) -> str:
    name, system = words(item.get("name")), system_of(item)
    returns = (it for it in records(at(system, "uses.recovery")) if it.get("period") == "recharge")
    face = number(at(system, "recharge.value")) or number(next(returns, {}).get("formula"))
    resists = number(at(actor.system, "resources.legres.max")) * (name == LEGENDARY_RESISTANCE)
    cost = (
        number(at(activities[0].own, "activation.value"))
        if timing in ("legendary", "mythic")
        else 0
    )
    limits = [f"Recharge {face}" if face else f"{resists}/Day" if resists else _uses(actor, item)]
    limits = [] if re.search(r"(?i)\(.*(?:recharge|/)", name) else limits
    limits += [f"Costs {cost} Actions"] * (cost > 1 and "Costs" not in name)
    return spaced(name, f"({words(limits)})" * any(limits))


def _uses(actor: Actor, item: Record) -> str:
    system = system_of(item)
    periods = [
        at(system, "uses.per") or at(system, "uses.type"),
        *(it.get("period") for it in records(at(system, "uses.recovery"))),
    ]
    period = next((name for key, name in _PERIODS.items() if key in periods), "")
    with suppress(Refusal):
        if period and (count := sum_of(at(system, "uses.max"), actor.lookup)) > 0:
            return f"{count}/{period}"
    return ""
