"""What adding creatures from other tools' files costs: python -m benchmarks.imports

Every file holds the same creatures, made from the bundled ones, and each goes into an empty
library. The baseline is those creatures as Markdown.
"""

import itertools
import json
import tempfile
from functools import partial
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.library import KINDS
from benchmarks.timing import in_turns, report, seconds
from gmdesk.desk.opening import open_desk, scratch_desk
from gmdesk.desk.saves import Saves
from gmdesk.library.search import search
from gmdesk.systems.fifth.words import ABILITIES

CREATURES, FEWER, ROUNDS = 5_000, 1_000, 3
LORE = "It keeps to old cellars and comes out after rain, when the gutters run. " * 3


def creatures(count):
    """Each has its name, a sheet, its traits, and its attacks in parts."""
    library = scratch_desk(rules="5e").library
    sheets = [library.sheet(each.name) for each in search(library, "")]
    for kind, sheet in itertools.islice(itertools.product(KINDS.split(), sheets), count):
        traits = [(each.name.partition(" (")[0], LORE) for each in sheet.traits]
        hits = (it for it in sheet.actions if it.to_hit is not None and it.damage)
        attacks = [(it.name, it.to_hit, it.damage[0].dice, it.damage[0].type) for it in hits]
        yield f"{kind} {sheet.name}", sheet, traits, attacks


def scores(sheet):
    return {each[:3].lower(): sheet.scores[each] for each in ABILITIES}


def prose(bonus, dice, type_, opening="Melee Weapon Attack:", hit="Hit: "):
    return f"{opening} {bonus} to hit, reach 5 ft., one target. {hit}7 ({dice}) {type_} damage."


def entries(traits, attacks):
    return traits, [(name, prose(f"{bonus:+}", *rest)) for name, bonus, *rest in attacks]


def markdown(found):
    lines = []
    for name, sheet, *rest in found:
        traits, actions = ([f"***{a}.*** {b}\n" for a, b in each] for each in entries(*rest))
        lines += [f"## {name}", f"- **Armor Class** {sheet.armor_class}"]
        lines += [f"- **Hit Points** {sheet.hit_points}", f"- **Challenge** {sheet.challenge}\n"]
        lines += ["|STR|DEX|CON|INT|WIS|CHA|", "|-|-|-|-|-|-|"]
        lines += [f"|{'|'.join(map(str, scores(sheet).values()))}|\n", *traits]
        lines += ["### Actions", *actions] if actions else []
    return "\n".join(lines)


def fivetools(found):
    def tagged(bonus, dice, type_):
        return prose(f"{{@hit {bonus}}}", f"{{@damage {dice}}}", type_, "{@atk mw}", "{@h}")

    monsters = [
        {"name": name, "ac": [sheet.armor_class], "hp": {"average": sheet.hit_points}}
        | {"cr": sheet.challenge, **scores(sheet)}
        | {"trait": [{"name": each, "entries": [text]} for each, text in traits]}
        | {"action": [{"name": each, "entries": [tagged(*rest)]} for each, *rest in attacks]}
        for name, sheet, traits, attacks in found
    ]
    return json.dumps({"monster": monsters}, indent=1)


def fight_club(found):
    lines = ["<compendium>"]
    for name, sheet, *rest in found:
        stats = {"name": name, "ac": sheet.armor_class, "hp": sheet.hit_points}
        stats |= {"cr": sheet.challenge, **scores(sheet)}
        lines += ["<monster>", *(f"<{k}>{escape(str(v))}</{k}>" for k, v in stats.items())]
        for tag, each in zip(("trait", "action"), entries(*rest), strict=True):
            lines += [f"<{tag}><name>{a}</name><text>{b}</text></{tag}>" for a, b in each]
        lines.append("</monster>")
    return "\n".join([*lines, "</compendium>"])


def foundry(found):
    def item(name, text, **system):
        return {"name": name, "type": "feat", "system": {"description": {"value": text}, **system}}

    def attack(name, bonus, dice, type_):
        parts = [{"custom": {"enabled": True, "formula": dice}, "types": [type_]}]
        own = {"type": "attack", "activation": {"type": "action"}, "damage": {"parts": parts}}
        own["attack"] = {"flat": True, "bonus": str(bonus)}
        text = "<p>[[/attack extended]]. [[/damage extended]].</p>"
        return item(name, text, activities={"a": own})

    def actor(name, sheet, traits, attacks):
        armor = {"calc": "natural", "flat": sheet.armor_class}
        system = {"attributes": {"ac": armor, "hp": {"max": sheet.hit_points}}}
        system["abilities"] = {key: {"value": value} for key, value in scores(sheet).items()}
        system["details"] = {"cr": sheet.challenge}
        held = [*(item(*each) for each in traits), *(attack(*each) for each in attacks)]
        return {"name": name, "type": "npc", "system": system, "items": held}

    return "\n".join(json.dumps(actor(*each)) for each in found)


def open5e(found):
    results = []
    for name, sheet, *rest in found:
        traits, actions = ([{"name": a, "desc": b} for a, b in each] for each in entries(*rest))
        stats = {"name": name, "armor_class": sheet.armor_class, "hit_points": sheet.hit_points}
        stats |= {each.lower(): sheet.scores[each] for each in ABILITIES}
        stats |= {"challenge_rating": sheet.challenge}
        results.append(stats | {"special_abilities": traits, "actions": actions})
    return json.dumps({"results": results})


def adding(path, count):
    with (
        tempfile.TemporaryDirectory() as name,
        open_desk(Saves(Path(name)), "game", rules="5e") as desk,
    ):
        taken = seconds(desk.run, f"library add {path}")
        assert len(desk.library.own_shelf().names) == count
    return taken


def main():
    writers = markdown, fivetools, fight_club, foundry, open5e
    with tempfile.TemporaryDirectory() as name:
        measures = []
        for count, write in itertools.product((CREATURES, FEWER), writers):
            (path := Path(name, f"{write.__name__}-{count}")).mkdir()
            found = list(creatures(count))
            # So much Markdown is past the limit for one text.
            size, suffix = (FEWER, "md") if write is markdown else (count, "json")
            for at in range(0, count, size):
                (path / f"{at}.{suffix}").write_text(write(found[at : at + size]), encoding="utf-8")
            measures.append(partial(adding, path, count))
        times = in_turns(measures, ROUNDS)
    for write, many, few in zip(writers, times, times[len(writers) :], strict=False):
        report(f"{write.__name__}, against Markdown", [many], times[:1], "(target 1.5)")
        report("  a creature, against one of a fifth as many", [many / CREATURES], [few / FEWER])


if __name__ == "__main__":
    main()
