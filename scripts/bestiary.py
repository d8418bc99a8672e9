"""Writes one of fifth edition's two bestiaries.

    python -m scripts.bestiary 2014 5e-SRD-Monsters.json SRD.txt
    python -m scripts.bestiary 2024 monsters-A-Z.md animals.md

Only the sources' figures and names are kept, never their prose. What a creature does besides is in
`scripts/creatures`, in gmdesk's own notation. For 2014 the first file is that of
5e-bits/5e-database, and the second is the SRD as printed, which every figure must agree with.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from gmdesk.base.text import clean
from gmdesk.base.values import replace
from gmdesk.engine.state.installed import folder_of, rules_named
from gmdesk.library.library import BESTIARY
from gmdesk.library.shelf import encoded
from gmdesk.systems.fifth.powers.books import Book
from gmdesk.systems.fifth.powers.checking import unreadable
from gmdesk.systems.fifth.powers.power import Power
from gmdesk.systems.fifth.sheet import FifthSheet, SheetAction, Trait
from gmdesk.systems.fifth.statblock.entries.actions import linked, read_action
from gmdesk.systems.fifth.statblock.entries.headings import heading_of
from gmdesk.systems.fifth.statblock.files.records import Record
from gmdesk.systems.fifth.statblock.format import FORMAT
from gmdesk.systems.fifth.traits import meaning
from scripts.errata import GARBLED_SCORES, IN_THE_RECORD, PARTS_OF_A_TRAIT, TYPED
from scripts.printed_srd import differences

RUN = 6
"""So many words in a row are the source's wording, and no longer just a fact."""
_SPELL_LIST = r"(?i:Cantrips \(at will\)|At will|\d/day(?: each)?|\d\w\w level \(\d slots?\)):"
_ONE_ATTACK = re.compile(r"then attacks once with ([\w ]+)\.")
_OUR_WORDS = (
    (r"understands (?:all|the) languages it \w+ in life", "knows those it had when alive"),
    (r"understands the languages of its creator", "knows its maker’s"),
    (r"[Uu]nderstands commands given in any language", "obeys orders in any tongue"),
    (r"\(works only with creatures that understand (\w+)\)", r"(\1 speakers only)"),
    (r"[Uu]nderstands", "knows"),
    (r"plus (\w+) other languages?", r"and \1 more"),
    (r"\(doesn't allow the receiving creature to respond telepathically\)", "(one way)"),
    (r",? but (?:can't|doesn't) speak(?: it| them)?", " (unspoken)"),
    (r"\(can't speak in (\w+) form\)", r"(mute as a \1)"),
    (r"Damage type chosen for the Draconic Origin trait below", "the damage of its origin"),
    (r"damage from spells", "spell damage"),
    (r"bludgeoning, .* \(from stoneskin\)", "plain weapons while under stoneskin"),
    (r"from magic weapons wielded by good creatures", "by a good creature’s magic weapon"),
)


def figures_only(sheet: FifthSheet, powers: Book) -> FifthSheet:
    actions = tuple(_action(each, sheet, powers) for each in sheet.actions)
    return replace(
        sheet,
        notes=_distances(sheet),
        languages=_reworded(sheet.languages),
        unplayed_resiliences=_reworded(sheet.unplayed_resiliences),
        traits=tuple(
            _trait(each, sheet.name, powers)
            for each in sheet.traits
            if each.name not in PARTS_OF_A_TRAIT
        ),
        actions=tuple(_with_text(each, actions) for each in actions),
    )


def joined(facts: Iterable[str]) -> str:
    text = "; ".join(facts)
    return text and f"{text[0].upper()}{text[1:]}."


def power_for(powers: Book, creature: str, entry: Trait | SheetAction) -> Power | None:
    name = entry.name.removeprefix("Two-handed ").partition(" (")[0]
    is_legendary = isinstance(entry, SheetAction) and entry.timing == "legendary action"
    return powers[f"{creature}: {name}{' (legendary)' * is_legendary}"]


def _reworded(text: str) -> str:
    for theirs, ours in _OUR_WORDS:
        text = re.sub(theirs, ours, text)
    return text


def _distances(sheet: FifthSheet) -> str:
    """They are for the sheet, and would be noise in each attack's result."""
    found = {
        f"{action.name} {kind} {feet} ft": None
        for action in sheet.actions
        if action.to_hit is not None and not action.name.startswith("Two-handed")
        for kind, feet in re.findall(r"\b(reach|range) (\d+(?:/\d+)?) ?f", action.text)
        if (kind, feet) != ("reach", "5")
    }
    return joined(list(found))


def _action(action: SheetAction, sheet: FifthSheet, powers: Book) -> SheetAction:
    if (sheet.name, action.name) == ("Hydra", "Multiattack"):
        action = replace(action, routines=(("Bite",) * 5,))  # Its number of heads is in a trait.
    if action.name == "Spellcasting":
        return replace(action, text="", unplayed=_spells(action.text), save=None)
    if not (power := power_for(powers, sheet.name, action)):
        return replace(action, text="", unplayed="")
    if "take this action again until" in action.text:
        power = replace(power, facts=", ".join(filter(None, (power.facts, "uses 1 per round"))))
    if not action.routines and (made := _ONE_ATTACK.search(power["gist"])):
        named = (
            it.name for it in sheet.actions if it.name.partition(" (")[0] in made[1].split(" or ")
        )
        action = replace(action, routines=tuple((each,) for each in named))
    if action.to_hit is None and not action.routines and power["on hit"] and not power["does"]:
        action = replace(action, save=None)
    # A save that the steps make is kept in the figures only for the sheet's short form.
    save = action.save if power["does"] or not power["rider"] else None
    routines = () if power["does"] or power["casts"] else action.routines
    return replace(
        action,
        text="",
        unplayed=power["gist"],
        plays=_steps_of(power),
        save=save,
        routines=routines,
    )


def _steps_of(power: Power) -> str:
    return power.in_one_line if power.lines.keys() - {"gist"} or "per round" in power.facts else ""


def _with_text(action: SheetAction, actions: Sequence[SheetAction]) -> SheetAction:
    """With no figures to write, our words are its text, unless they would be read as figures."""
    worded = replace(action, text=action.unplayed)
    read = [
        replace(it, plays=action.plays)
        for it in read_action(heading_of(action), worded.text, action.timing)
    ]
    return worded if linked([*actions, *read])[len(actions) :] == (worded,) else action


def _trait(trait: Trait, creature: str, powers: Book) -> Trait:
    if "Spellcasting" in trait.name:
        return replace(trait, text=_spells(trait.text))
    if power := power_for(powers, creature, trait):
        return replace(trait, text=power["gist"], plays=_steps_of(power))
    if not (ours := meaning(trait.name)):
        print(f"{creature}: {trait.name} has no words of ours.")
    return replace(trait, text=ours)


def _spells(prose: str) -> str:
    opening, *lists = re.split(rf"(?:- )?({_SPELL_LIST})", prose)
    figures = (
        (r"(\d+)\w\w-level spellcaster", r"level \1"),
        (r"ability is (\w+)", r"\1"),
        (r"using (\w+) as the spellcasting", r"\1"),
        (r"save DC (\d+)", r"DC \1"),
        (r"([+-]\d+) to hit", r"\1 to hit"),
        (r"can cast ([\w ]+) and (\w+) at will", r"at will: \1, \2"),
        (r"innately cast (?!the following)([\w ]+\w)", r"casts \1"),
    )
    facts = [
        found.expand(ours) for theirs, ours in figures if (found := re.search(theirs, opening))
    ]
    for label, spells in zip(lists[::2], lists[1::2], strict=True):
        # A spell's limits are in brackets, and a footnote follows the last list.
        spells = re.sub(
            r"\(self only\)", "[self]", re.sub(r"\*? ?The \w+ casts these.*", "", spells)
        )
        spells = re.sub(r"\(level (\d) version\)", r"[level \1]", spells)
        spells = re.sub(r" ?\(included in AC\)", "", spells)
        spells = re.sub(r" ?\([^()]*\)", " [limited]", spells).replace("*", "")
        short = re.sub(r" \(.*\)|:| level", "", label).lower()
        facts.append(f"{short}: {spells.strip(' -').replace('[', '(').replace(']', ')')}")
    return joined(facts)


def _strings(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """All the text in a piece of JSON, each with its key."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        yield from (pair for name, each in value.items() for pair in _strings(each, name))
    elif isinstance(value, list):
        yield from (pair for each in value for pair in _strings(each, key))


def _runs(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower())
    return {" ".join(words[start : start + RUN]) for start in range(len(words) - RUN + 1)}


def borrowed(prose: Iterable[str], written: bytes) -> set[str]:
    """The runs of the source's prose that are in what was written. A list of spells is no prose."""
    theirs = {run for text in prose for run in _runs(re.sub(rf"{_SPELL_LIST}.*", "", text))}
    ours = (it for line in written.splitlines() for it in _strings(json.loads(line)))
    return {run for key, text in ours if key != "plays" for run in _runs(text) & theirs}


def _corrected(records: list[Record]) -> Iterator[Record]:
    """The transcription has a record for each form of a shapechanger, and the SRD one for all."""
    forms: dict[str, list[Record]] = {}
    for record in records:
        forms.setdefault(re.sub(r", \w+ Form$", "", record["name"]), []).append(record)
    for name, own in forms.items():
        fighting = max(own, key=lambda it: ("Hybrid" in it["name"], len(it.get("actions", ()))))
        actions: dict[str, Record] = {}
        for action in (it for form in (fighting, *own) for it in form.get("actions", ())):
            actions.setdefault(action["name"], action)
        text = json.dumps(fighting | {"name": name, "actions": list(actions.values())})
        if name in IN_THE_RECORD:
            wrong, right = IN_THE_RECORD[name]
            if wrong not in text:
                sys.exit(f"{name} has no {wrong} to correct.")
            text = text.replace(wrong, right)
        yield json.loads(text)


def _parsed(text: str) -> list[FifthSheet]:
    parsed = FORMAT.parse(clean(text))
    known = tuple(f"{name}’s ability scores" for name in GARBLED_SCORES)
    if errors := [
        it.message for it in parsed.problems if it.error and not it.message.startswith(known)
    ]:
        sys.exit("\n".join(errors))
    return [each for each in parsed.sheets if isinstance(each, FifthSheet)]


def as_printed(edition: str, texts: Sequence[str]) -> list[FifthSheet]:
    """With the source's own words."""
    if edition == "2024":
        sheets = [sheet for text in texts for sheet in _parsed(text)]
        return [FORMAT.amend(each, GARBLED_SCORES.get(each.name, ""))[0] for each in sheets]
    sheets = _parsed(json.dumps(list(_corrected(json.loads(texts[0])))))
    return [FORMAT.amend(each, TYPED.get(each.name, ""))[0] for each in sheets]


def powers_of(edition: str) -> Book:
    path = Path(__file__).with_name("creatures") / f"{edition}.txt"
    return Book(path.read_text(encoding="utf-8"), path.name)


def main(edition: str, *paths: str) -> None:
    texts = [Path(each).read_text(encoding="utf-8-sig") for each in paths]
    sources, powers = as_printed(edition, texts), powers_of(edition)
    sheets = [figures_only(each, powers) for each in sources]
    wrong = list(differences(sources, clean(texts[1]))) if edition == "2014" else []
    wrong += (why for sheet in sheets for _, why in unreadable(sheet))
    taken = {
        power.name
        for it in sources
        for entry in it.entries
        if (power := power_for(powers, it.name, entry))
    }
    wrong += (f"{name} is on no sheet." for name in powers.names if name not in taken)
    written = encoded(sheets, FifthSheet)
    prose = (entry.text for it in sources for entry in it.entries)
    wrong += (f"This wording is the source’s: {it}" for it in sorted(borrowed(prose, written)))
    if wrong:
        sys.exit("\n".join(["Nothing was written.", *wrong]))
    name = rules_named("5e")({"edition": edition}).bestiaries[0]
    (target := folder_of("5e") / BESTIARY / name).write_bytes(written)
    print(f"Wrote {len(sheets)} creatures to {target}.")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
