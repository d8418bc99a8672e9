"""A character on a fillable PDF. Its figures are final, and typed by hand as often as not."""

import re
from collections.abc import Mapping

from gmdesk.base.text import listed, shortened
from gmdesk.statblock.findings import Problem
from gmdesk.statblock.write import spaced
from gmdesk.systems.fifth.statblock.files.form_fields import Form
from gmdesk.systems.fifth.statblock.files.hero import COINS, Hero, srd_name
from gmdesk.systems.fifth.statblock.files.records import add_stat, words
from gmdesk.systems.fifth.statblock.wording import ABILITY, ability_named, plain
from gmdesk.systems.fifth.weapons import usual_figures
from gmdesk.systems.fifth.words import ABILITIES, DAMAGE_TYPES, SKILLS

_VITALS = {"Armor Class": "ac|armou?rclass", "Hit Points": "maxhp|hpmax"}
_WORDS = {"Race": "race|species", "Size": "size", "Alignment": "alignment"}
_WORDS |= {"Senses": "additionalsenses"}
_BONUSES = {
    "Initiative": "init|initiative",
    "Passive Perception": "passive1?|passiveperception",
    "Spell DC": "spell(?:save)?dc[0-2]?",
    "Spell Attack Bonus": "spell(?:atk|attack)(?:bonus)?[0-2]?",
    **{f"{it} save": f"st{it}|{it[:3]}save(?:throw)?" for it in ABILITIES},
    **{it: f"(?:skill)?{it}" for it in SKILLS},
    "Animal Handling": "(?:skill)?animal(?:handling)?",
}
_NOTES = {
    "Player": "playername",
    "Background": "background",
    "Subclass": "archetype",
    "Saves": "savemodifiers",
    "Personality": "personalitytraits",
    "Ideals": "ideals",
    "Bonds": "bonds",
    "Flaws": "flaws",
    "Treasure": "treasure",
}
_FEATURES = "features[0-9]|(?:additional)?feat(?:ures)?(?:and)?traits[0-9]*|racialtraits"
_FEATURES += "|fightingstyle|eldritchinvocations"
_FIRST_SLOTS = 19
"""The number in the name of the official sheet's field for first-level slots."""
_DAMAGE = re.compile(
    r"(?i)(?P<dice>[0-9]{0,2}d[0-9]{1,3}|[0-9]{1,3})(?: ?/ ?(?:1?d)?(?P<other>[0-9]{1,2}))?"
    rf"(?P<more>(?: ?[+-] ?(?:[0-9]{{0,2}}d[0-9]{{1,3}}|[0-9]{{1,2}}|{ABILITY})\b)*)"
    r"[ /,(]*(?P<type>[a-z]*)\.?\)?(?: damage)?"
)


def from_form(fields: Mapping[str, object], nameless: str) -> Hero | Problem:
    form = Form(fields)
    if not form[f"{'|'.join(_VITALS.values())}|(?:str|dex)(?:score|mod)?"]:
        some = listed([f"“{shortened(each)}”" for each in list(fields)[:3]])
        return Problem(
            0,
            "This form has no Armor Class, Hit Points or scores under a name that gmdesk knows."
            f" Its fields include {some}. Fill in the official sheet, or type the stats.",
            error=True,
        )
    hero = Hero(words(form["charactername2?"]) or nameless, 0)
    for label, names in _VITALS.items():
        if re.fullmatch(r"0*[1-9][0-9]{0,3}(?: ?\([^0-9]*\))?", said := words(form[names])):
            add_stat(hero, label, said)
        else:
            hero.ask(label, said and f"For {label} the form says “{shortened(said)}”.")
    modifiers = {each: _take_score(hero, form, each) for each in ABILITIES}
    _take_classes(hero, form)
    for label, names in _WORDS.items():
        add_stat(hero, label, words(form[names]))
    speed = re.sub(r" \(Walking\)|(?<=[0-9]) ?ft$", "", words(form["speed"]))
    add_stat(
        hero, "Speed", re.sub(r"([0-9]+ ft\.) \((Fly|Swim|Climb|Burrow)m?ing\)", _way_first, speed)
    )
    for label, names in _BONUSES.items():
        # Beyond gives a figure for each class: `14 / 14`.
        add_stat(hero, label, re.sub(r"^(\S+)(?: / \1)+$", r"\1", words(form[names])))
    _take_lists(hero, form)
    _take_weapons(hero, form, modifiers)
    _take_written_attacks(hero, form)
    _take_spells(hero, form)
    _take_gear(hero, form)
    _take_features(hero, form)
    for label, names in _NOTES.items():
        hero.note(label, _one_line(form[names]))
    return hero


def _way_first(speed: re.Match[str]) -> str:
    return f"{speed[2].lower()} {speed[1]}"


def _one_line(text: str) -> str:
    return words([each.strip(" .;") for each in text.split("\n")], "; ")


def _take_score(hero: Hero, form: Form, ability: str) -> int:
    """Players put the score in either of its two boxes, so it is told by its value."""
    boxes = [plain(it) for _, it in form.each(f"{ability[:3]}(?:score|mod|bonus)?|{ability}")]
    said = [each.replace(" ", "") for each in boxes if re.fullmatch(r"[+-]? ?[0-9]{1,2}", each)]
    signed = [int(each) for each in said if each[0] in "+-" or each == "0"]
    bare = sorted(int(each) for each in said if each[0] not in "+-" and each != "0")
    # A small number that stands alone could be either.
    score = bare.pop() if bare and (len(said) > 1 or bare[-1] > 5) else 0
    modifiers = {*signed, *bare, *[(score - 10) // 2] * bool(score)}
    if len(modifiers) != 1 or not (score or signed):
        given = listed([f"“{shortened(each)}”" for each in boxes])
        hero.ask(ability, given and f"For {ability} the form says {given}.")
        return 0
    add_stat(hero, ability, str(score) if score else f"{min(modifiers):+}")
    return min(modifiers)


def _take_classes(hero: Hero, form: Form) -> None:
    if said := words(form["class(?:and)?level|classname|class"]):
        hero.take_written_classes(
            said, form["level"], form["hdtype"] or form.all_of("total|hd|hdtotal")
        )
    else:
        hero.warn("The form gives no class, so no features are played.")
    if form.is_of_2024 or re.search(r"\* Core \w+ Traits", form.all_of(_FEATURES)):
        add_stat(hero, "Rules Edition", "2024")


def _take_lists(hero: Hero, form: Form) -> None:
    for kind, types in re.findall(r"(?m)^(\w+ies|\w+ces) - (.+)", form["defenses"]):
        # A star marks one that holds only at times, which is then shown and not played.
        add_stat(hero, f"Damage {kind}", words(types.replace("*", " (at times)").split(","), "; "))
    others = form["proficiencieslang|otherprofs"]
    spoken = re.search(r"=== LANGUAGES ===\s+(.+)", others)
    add_stat(hero, "Languages", _one_line(spoken[1] if spoken else form["languages"]))
    hero.note("Proficiencies", _one_line(re.sub("===.*===", "", others)))


def _take_weapons(hero: Hero, form: Form, modifiers: Mapping[str, int]) -> None:
    for found, written in form.each("(?:wpn|weapon)name([0-9]*)"):
        name, row = words(written), found[1] or "1"
        bonus, damage, remark = (
            words(form[f"wpn{row}{part}|(?:wpn|weapon){part}{row}"])
            for part in ("(?:atk|attack)bonus", "damage", "notes")
        )
        if spell := srd_name(name, "spells"):
            hero.take_spells([spell])
        elif not re.fullmatch(r"[+-]? ?[0-9]{1,2}", plain(bonus)):
            hero.note(name, spaced(bonus, damage, remark) or "no figures")
            hero.warn(f"{shortened(name)} has no bonus to hit, and is kept in the notes.")
        else:
            to_hit = f"{int(plain(bonus).replace(' ', '')):+}"
            _take_weapon(hero, name, to_hit, damage, remark, modifiers)


def _take_written_attacks(hero: Hero, form: Form) -> None:
    lines = map(words, form["attacks(?:and)?spellcasting"].split("\n"))
    hero.note(
        "Attacks", _one_line("\n".join(it for it in lines if not hero.take_attack_in_words(it)))
    )


def _take_weapon(
    hero: Hero, name: str, to_hit: str, damage: str, remark: str, modifiers: Mapping[str, int]
) -> None:
    usual = usual_figures(name).split(" ", 2)
    reach = "".join(usual[2:]) or ("ranged" if "Ammunition" in remark else "")
    found = _DAMAGE.fullmatch(plain(damage))
    said = found["type"].lower() if found else ""
    said = {"p": "piercing"}.get(said, said)
    types = [it for it in DAMAGE_TYPES if said and it.startswith(said[:3].replace("bld", "blu"))]
    is_magic = said[:3] in ("mag", "mgk")
    if not damage:
        hero.take_weapon(name, spaced(reach, to_hit))
        hero.warn(f"The form gives no damage for {shortened(name)}.")
        return
    if not found or (said and len(types) != 1 and not is_magic):
        hero.take_weapon(name, f"{spaced(reach, to_hit)}; Damage, as on the form: {damage}")
        hero.warn(f"{shortened(name)}’s damage, “{shortened(damage)}”, is shown and not rolled.")
        return
    more = re.sub(rf"(?i){ABILITY}", lambda it: str(modifiers[ability_named(it[0])]), found["more"])
    more = more.replace(" ", "").replace("+-", "-")
    tail = f"{more} {''.join(types or usual[1:2])}".rstrip()
    if re.search("[a-ce-z]", found["more"], re.IGNORECASE):
        hero.worked_out.append(f"{name}’s damage {found['dice']}{more}, from “{damage}”")
    hero.take_weapon(name, spaced(reach, to_hit, found["dice"]) + tail, is_magic=is_magic)
    if found["other"]:
        figures = f"melee {to_hit} 1d{found['other']}{tail}"
        hero.take_weapon(f"Two-handed {name}", figures, is_magic=is_magic)


def _take_spells(hero: Hero, form: Form) -> None:
    names = (
        "spell(?:s|name|attackname)[0-9]+|overflow[0-9]+spell[0-9]+name|spellsheet1spellname[0-9]+"
    )
    hero.take_spells(words(each) for _, each in form.each(names))
    slots = {}
    for found, header in form.each("spellheader([0-9]+)"):
        level = re.search("[1-9]", header)
        count = re.search("([0-9]) Slot", form[f"spellslotheader{found[1]}"])
        if level and count:
            slots[int(level[0])] = count[1]
    for found, total in form.each("slotstotal([0-9]{2})|spellslots([1-9])1"):
        slots[int(found[2] or int(found[1]) - _FIRST_SLOTS + 1)] = words(total)
    # A warlock's come back at every rest, and follow from the level.
    is_warlock = any(it.label == "Class Levels" and "Warlock" in it.value for it in hero.stats)
    if slots and not (is_warlock and not form["spellheader[0-9]+"]):
        counts = (slots.get(level, "0") for level in range(1, min(max(slots), 9) + 1))
        add_stat(hero, "Spell Slots", ", ".join(counts))


def _take_gear(hero: Hero, form: Form) -> None:
    for coin, name in COINS.items():
        hero.take_written_coins(name, words(form[coin]))
    for found, name in form.each("eqname([0-9]+)"):
        count = form[f"eqqty{found[1]}"].replace(",", "")
        hero.take_thing(words(name), int(count) if re.fullmatch("[0-9]{1,9}", count) else 1)
    for line in re.split(r"\n| {4,}", form.all_of("equipment[0-9]?|backpack|itemname[0-9]+")):
        hero.take_written_gear(words(line).strip("-•. "))


def _take_features(hero: Hero, form: Form) -> None:
    text = form.all_of(_FEATURES)
    opening, *features = re.split(r"(?m)^\* (?=.* • )", re.sub("===.*===", "", text))
    for feature in features:
        heading, *lines = map(str.strip, feature.split("\n"))
        choices = [each[1:].partition(" •")[0].strip() for each in lines if each.startswith("|")]
        uses = re.search(r"([0-9]{1,3}) / (Short|Long) Rest", " ".join(choices))
        gist = words([each for each in lines if not each.startswith("|")], " ") or words(choices)
        hero.take_feature(
            words(heading.partition(" •")[0]), gist, f"{uses[1]}/{uses[2]} Rest" if uses else ""
        )
        for choice in choices:
            hero.take_known_feature(choice)
    for line in opening.split("\n"):
        hero.take_known_feature(words(re.split(r"[.:]| [-–—] ", line.strip("-•* "))[0]))
    hero.note("Features", _one_line(opening))
