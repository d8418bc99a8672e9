"""Invented files of other tools."""

import json

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

from gmdesk.engine.state.installed import parse_sheets

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
CINDERS = (
    "Each creature in a 10-foot sphere must make a Dexterity saving throw. A creature takes 3d6"
    " fire damage on a failed save, or half as much damage on a successful one."
)
HIGHER = "With a higher slot, the damage increases by 1d6 for each slot level above 2nd."


def pdf(path, fields, password=None):
    """As in real sheets, the fields are on the page and not in the form's own list."""
    writer = PdfWriter()
    page = writer.add_blank_page(600, 800)
    widgets = (
        {"/Subtype": NameObject("/Widget"), "/T": TextStringObject(k), "/V": TextStringObject(v)}
        for k, v in fields.items()
    )
    page[NameObject("/Annots")] = ArrayObject(
        DictionaryObject({NameObject(key): value for key, value in each.items()})
        for each in widgets
    )
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    writer.write(path)
    return path


def official(**changes):
    """With the stray spaces and capitals of the real one."""
    fields = {
        **{"CharacterName": "Wren", "ClassLevel": "Cleric 3", "Race ": "Hill Dwarf"},
        **{"AC": "18", "HPMax": "27", "Initiative": "0", "Speed": "25"},
        **{"STR": "14", "STRmod": "+2", "DEX": "10", "DEXmod ": "0", "CON": "15", "CONmod": "+2"},
        **{"INT": "8", "INTmod": "-1", "WIS": "16", "WISmod": "+3", "CHA": "12", "CHamod": "+1"},
        **{"ST Wisdom": "+5", "ST Charisma": "+3", "Medicine": "+5", "Stealth ": "--"},
        **{"Wpn Name": "Warhammer", "Wpn1 AtkBonus": "+4", "Wpn1 Damage": "1d8/10 + 2 bldg"},
        **{"Spells 1014": "guiding bolt", "Spells 1015": "Cure wounds", "SlotsTotal 19": "4"},
        **{"SlotsTotal 20": "2", "GP": "1,200", "Equipment": "- 2 torches\nrope"},
    }
    return {key: value for key, value in (fields | changes).items() if value is not None}


def modifier(type_, subtype, value=None, **more):
    return {"type": type_, "subType": subtype, "value": value, "isGranted": False, **more}


def thing(name, *, equipped=True, attuned=False, **definition):
    kind = {"name": name, "canEquip": True, **definition}
    return {"id": len(name), "equipped": equipped, "isAttuned": attuned, "definition": kind}


def armor(name, kind, points, **more):
    return thing(name, armorTypeId=kind, armorClass=points, **more)


def class_(name, level, features=(), **definition):
    found = [{"definition": {"id": key, "name": it, "requiredLevel": 1}} for key, it in features]
    return {"level": level, "definition": {"name": name, **definition}, "classFeatures": found}


def beyond(scores=(15, 14, 14, 10, 12, 8), **changes):
    stats = [{"id": key, "value": value} for key, value in enumerate(scores, 1)]
    axe = thing(
        "Greataxe",
        filterType="Weapon",
        type="Greataxe",
        categoryId=2,
        damage={"diceString": "1d12"},
        damageType="Slashing",
    )
    character = {
        "name": "Ottilie",
        "baseHitPoints": 22,
        "stats": stats,
        "classes": [class_("Fighter", 3)],
        "inventory": [axe],
        "modifiers": {"class": [modifier("proficiency", "martial-weapons")]},
        "currencies": {"gp": 12, "sp": 3},
    }
    return {"data": character | changes}


def item(name, type_, text="", effects=(), **system):
    system |= {"description": {"value": text}}
    return {"_id": name[:4], "name": name, "type": type_, "system": system, "effects": [*effects]}


def effect(key, mode, value, **more):
    changes = [{"key": f"system.{key}", "mode": mode, "value": value}]
    return {"name": "Charm", "transfer": True, "changes": changes, **more}


def weapon(name, count, sides, type_, text="", **system):
    attack = {"_id": "a", "type": "attack", "activation": {"type": "action"}}
    return item(
        name,
        "weapon",
        text,
        activities={"a": attack | {"damage": {"includeBase": True}}},
        damage={"base": {"number": count, "denomination": sides, "types": [type_]}},
        **system,
    )


ROPE = item("Rope", "loot")


def foundry(items=(), type_="npc", ac=None, hp=26, name="Toll Keeper", **system):
    scores = dict(zip(ABILITIES, (14, 16, 14, 10, 12, 10), strict=True))
    abilities = {key: {"value": it, "proficient": int(key == "dex")} for key, it in scores.items()}
    attributes = {"ac": ac or {"calc": "default"}, "hp": {"max": hp}}
    system = {"abilities": abilities, "attributes": attributes, "details": {"cr": 5}, **system}
    return {"name": name, "type": type_, "system": system, "items": [*items, ROPE]}


def foundry_rogue(level=3):
    gains = {str(each): "avg" if each > 1 else "max" for each in range(1, level + 1)}
    advancement = [{"type": "HitPoints", "value": gains}]
    held = [
        item("Rogue", "class", levels=level, hd={"denomination": "d8"}, advancement=advancement),
        weapon(
            "Rapier", 1, 8, "piercing", properties=["fin"], type={"value": "martialM"}, proficient=1
        ),
        item("Leather", "equipment", equipped=True, armor={"value": 11}, type={"value": "light"}),
    ]
    return foundry(held, "character", hp=None, name="Pike", currency={"gp": 7})


def fivetools(**changes):
    lick = (
        "{@atk mw} {@hit 4} to hit, reach 5 ft., one target. {@h}5 ({@damage 1d6 + 2}) acid damage."
    )
    return {
        "name": "Lamp Eater",
        "source": "Ours",
        "ac": [{"ac": 12, "from": ["{@item leather armor|phb}"]}],
        "hp": {"average": 26, "formula": "4d8 + 8"},
        **dict(zip(ABILITIES, (14, 8, 15, 2, 10, 3), strict=True)),
        "cr": {"cr": "1", "lair": "2"},
        "action": [{"name": "Lick", "entries": [lick]}],
    } | changes


def fivetools_spell(**changes):
    return {
        "name": "Cinder Bloom",
        "level": 2,
        "school": "V",
        "time": [{"number": 1, "unit": "action"}],
        "duration": [{"type": "instant"}],
        "entries": [CINDERS.replace("3d6", "{@damage 3d6}"), "The embers smell of cloves."],
        "entriesHigherLevel": [{"name": "At Higher Levels", "entries": [HIGHER]}],
    } | changes


def monster_xml(name="Gutter Crab", more=""):
    return f"<monster><name>{name}</name><ac>15 (shell)</ac><hp>13 (3d6+3)</hp>{more}</monster>"


def compendium(*records):
    return "\n".join(['<?xml version="1.0"?>', "<compendium>", *records, "</compendium>"])


def saved(path, value):
    path.write_text(value if isinstance(value, str) else json.dumps(value), encoding="utf-8")
    return path


def read(value):
    return parse_sheets(value if isinstance(value, str) else json.dumps(value, indent=1), "5e")


def read_form(fields):
    return read({"form fields": fields})


def only(parsed):
    assert not parsed.problems
    (sheet,) = parsed.sheets
    return sheet


def attacks(sheet):
    return {
        each.name: (each.to_hit, " + ".join(f"{it.dice} {it.type}" for it in each.damage))
        for each in sheet.actions
    }
