"""An item's description as prose, with figures where Foundry would show buttons and links."""

import html
import re

from gmdesk.base.errors import Refusal
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.statblock.block import total
from gmdesk.systems.fifth.statblock.files.foundry.activities import (
    Activity,
    activities_of,
    formula_of,
)
from gmdesk.systems.fifth.statblock.files.foundry.actor import KEYS, SKILL_KEYS, Actor
from gmdesk.systems.fifth.statblock.files.foundry.effects import system_of
from gmdesk.systems.fifth.statblock.files.foundry.formulas import sum_of
from gmdesk.systems.fifth.statblock.files.records import (
    Record,
    at,
    number,
    paragraphs,
    record,
    words,
)
from gmdesk.systems.fifth.words import DAMAGE_TYPES

_BUTTON = re.compile(
    r"\[\[(/\w+|lookup)? ?((?:[^\[\]]|\[\w{0,20}\]){0,300})\]\](?:\{([^{}]{0,200})\})?"
)
_LINK = re.compile(r"(?:@|&(?:amp;)?)(\w{1,20})\[([^\[\]]{0,300})\](?:\{([^{}]{0,200})\})?")
_OPTION = re.compile(r"(\w+)=(\"[^\"]*\"|\S+)")
_FLAGS = ("average", "extended", "lowercase", "capitalize", "uppercase", "long", "short", "temp")
_FOR_FOUNDRY = re.compile(r'(?s)<section class="secret".{0,120}?Foundry Note.{0,3000}?</section>')
UNKNOWN = "(a figure that only Foundry has)"


def description(actor: Actor, item: Record) -> str:
    text = at(system_of(item), "description.value")
    if not isinstance(text, str):
        return ""
    if "[[" in text:
        activities = activities_of(actor, item) or [Activity(actor, item, {})]
        text = _BUTTON.sub(lambda button: _Button(button, activities).said(), text)
    return without_links(_FOR_FOUNDRY.sub("", text))


def without_links(text: object) -> str:
    return paragraphs(_LINK.sub(_linked, text) if isinstance(text, str) else "")


def _linked(link: re.Match[str]) -> str:
    kind, target, label = link.groups("")
    if label or kind in ("UUID", "Compendium", "Embed"):
        return label
    parts = _OPTION.sub("", target).strip().split("|")
    return (
        "".join(parts[2:3])
        or parts[0]
        or "".join(value for _, value in _OPTION.findall(target)[:1])
    )


class _Button:
    def __init__(self, found: re.Match[str], activities: list[Activity]) -> None:
        self._verb, inside, self._label = (html.unescape(each) for each in found.groups(""))
        self._options = dict(_OPTION.findall(inside))
        self._bare = _OPTION.sub("", inside.partition("#")[0]).split()
        self._rest = [each for each in self._bare if each not in _FLAGS]
        self._activities = activities
        self._named = [
            it for it in activities if it.own.get("_id") == self._options.get("activity", "")
        ]

    def said(self) -> str:
        ways = {"lookup": self._lookup, "/attack": self._attack, "/item": self._item}
        ways |= dict.fromkeys(("/damage", "/heal", "/healing"), self._damage)
        ways |= dict.fromkeys(("/save", "/check", "/skill", "/concentration"), self._roll)
        try:
            # After a lookup the braces hold what to show if it fails.
            if self._label and self._verb != "lookup":
                return self._label
            return ways.get(self._verb, self._formula)()
        except Refusal:
            return self._label or UNKNOWN

    def _activity(self, type_: str = "") -> Activity:
        return next(
            (
                it
                for it in (*self._named, *self._activities)
                if it.type == type_ or it in self._named
            ),
            self._activities[0],
        )

    def _lookup(self) -> str:
        path, activity = "".join(self._rest[:1]).removeprefix("@"), self._activity("save")
        if path == "resources.legact.label":
            return f"Legendary Action Uses: {activity.actor.lookup('resources.legact.max')}."
        found = activity.lookup(path.replace("labels.statblock", "type"))
        found = found or 5 if path == "item.range.reach" else found
        said = (
            self._label or ("" if path.startswith(("target", "activation")) else UNKNOWN)
            if found in (None, "")
            else words(found)
        )
        return (
            said.lower()
            if "lowercase" in self._bare
            else said.capitalize()
            if "capitalize" in self._bare
            else said
        )

    def _item(self) -> str:
        named, _, activity = " ".join(self._bare).strip('"').partition(".Activity.")
        held = self._activities[0].actor.items
        if activity:  # That is a spell, which the actor holds a copy of.
            held = [it for it in held if words(at(it, "flags.dnd5e.cachedFor")).endswith(activity)]
            return words([each.get("name") for each in held[:1]]) or "a spell"
        return next(
            (words(it.get("name")) for it in held if named.rpartition(".")[2] == it.get("_id")),
            named,
        )

    def _attack(self) -> str:
        activity = self._activity("attack")
        stated = self._options.get("formula") or "".join(self._rest)
        bonus = sum_of(stated, activity.lookup) if stated else total(activity.to_hit())
        if "extended" not in (*self._bare, self._options.get("format")):
            return f"{bonus:+}"
        reach = activity.lookup("item.range.reach") or ("melee" in activity.reach and 5)
        near, far = (number(activity.lookup(f"item.range.{each}")) for each in ("value", "long"))
        ranges = [f"reach {reach} ft."] * bool(reach and "melee" in activity.reach)
        ranges += [f"range {near}{f'/{far}' * bool(far)} ft."] * bool(
            near and "ranged" in activity.reach
        )
        kind = spaced(
            activity.reach.title().replace("Or", "or"), "Spell" if activity.is_spell else "Weapon"
        )
        return f"{kind} Attack: {bonus:+} to hit, {' or '.join(ranges)}".rstrip(" ,.")

    def _damage(self) -> str:
        hurting = [
            it for it in (*self._named, *self._activities) if it.type != "utility" and it.damage()
        ]
        activity = next(iter(self._named or hurting), self._activities[0])
        types = [
            each
            for each in (*self._rest, *re.split("[/|]", self._options.get("type", "")))
            if each in DAMAGE_TYPES
        ]
        stated = self._options.get("formula") or "".join(
            it for it in self._rest if it not in (*types, "healing")
        )
        if stated:
            parts = [(activity.rolled(stated.strip('"')), " or ".join(types))]
        elif healing := formula_of(record(activity.own.get("healing"))):
            parts = [(activity.rolled(healing), "")]
        else:
            parts = activity.damage(two_handed=self._options.get("attackMode") == "twoHanded")
        is_extended = "extended" in (*self._bare, self._options.get("format"))
        said = " damage plus ".join(spaced(*each) for each in parts)
        return (f"Hit: {said} damage" if is_extended else said) if parts else ""

    def _roll(self) -> str:
        given = [*self._rest, *(self._options.get(each, "") for each in ("ability", "skill"))]
        keys = [it.lower() for each in given for it in re.split("[/|]", each)]
        abilities = " or ".join(
            KEYS[it[:3]] for it in keys if it[:3] in KEYS and KEYS[it[:3]].lower().startswith(it)
        )
        skills = " or ".join(
            name for key, name in SKILL_KEYS.items() if key in keys or name.lower() in keys
        )
        activity = self._activity("save")
        stated = self._options.get("dc") or next(
            (each for each in self._rest if each.isdigit()), ""
        )
        dc = sum_of(stated.strip('"'), activity.lookup) if stated else 0
        if self._verb == "/save" and activity.type == "save" and not abilities:
            abilities, dc = activity.saves(), activity.dc()
        elif self._verb == "/check" and not any(given):
            dc = self._activity("check").dc()
        kind = "saving throw" if self._verb == "/save" else "check"
        is_long = "long" in (*self._bare, self._options.get("format"))
        return spaced(
            f"DC {dc}" * bool(dc),
            abilities,
            f"({skills})" if abilities and skills else skills,
            kind * is_long,
        )

    def _formula(self) -> str:
        stated = " ".join(self._rest)
        return self._activities[0].rolled(stated) if "@" in stated else stated
