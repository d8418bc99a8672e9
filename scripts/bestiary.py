"""Writes fifth edition's bestiary: python -m scripts.bestiary 5e-SRD-Monsters.json SRD.txt

The first file is that of 5e-bits/5e-database. Only its figures and names are kept, never its prose.
The second is the text of the SRD as printed, which every figure must agree with.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from gmdesk.base.text import clean
from gmdesk.base.values import replace
from gmdesk.engine.state.installed import folder_of
from gmdesk.library.library import BESTIARY
from gmdesk.library.shelf import encoded
from gmdesk.systems.fifth.sheet import FifthSheet, ForcedSave, SheetAction, Trait
from gmdesk.systems.fifth.statblock.entries.figures import figures_of, is_figures
from gmdesk.systems.fifth.statblock.files.records import Record
from gmdesk.systems.fifth.statblock.format import FORMAT
from gmdesk.systems.fifth.traits import meaning
from scripts.errata import IN_THE_RECORD, TYPED
from scripts.printed_srd import differences
from scripts.terse import MORE, facts_in, joined

RUN = 6
"""So many words in a row are the source's wording, and no longer just a fact."""
_SPELL_LIST = r"(?:Cantrips \(at will\)|At will|\d/day(?: each)?|\d\w\w level \(\d slots?\)):"
_OUR_WORDS = (
    (r"understands (?:all|the) languages it \w+ in life", "knows those it had when alive"),
    (r"understands the languages of its creator", "knows its maker’s"),
    (r"understands commands given in any language", "obeys orders in any tongue"),
    (r"\(works only with creatures that understand (\w+)\)", r"(\1 speakers only)"),
    (r"understands", "knows"),
    (r",? but (?:can't|doesn't) speak(?: it| them)?", " (unspoken)"),
    (r"damage from spells", "spell damage"),
    (r"bludgeoning, .* \(from stoneskin\)", "plain weapons while under stoneskin"),
    (r"from magic weapons wielded by good creatures", "by a good creature’s magic weapon"),
)


def figures_only(sheet: FifthSheet) -> FifthSheet:
    return replace(
        sheet,
        notes=_distances(sheet),
        languages=_reworded(sheet.languages),
        unplayed_resiliences=_reworded(sheet.unplayed_resiliences),
        traits=tuple(_trait(each, sheet.name) for each in sheet.traits),
        actions=tuple(_action(each, sheet.name) for each in sheet.actions),
    )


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


def _action(action: SheetAction, creature: str) -> SheetAction:
    facts = facts_in(action.unplayed, creature)
    if action.save:
        facts = _beyond(action.save, facts)
    if (creature, action.name) == ("Hydra", "Multiattack"):
        action = replace(action, routines=(("Bite",) * 5,))  # Its number of heads is in a trait.
    said = joined(facts)
    if not figures_of(action) and is_figures(said):
        said = f"Calls for a {said}"  # Or it would be read back as a save to play.
    # With no figures to write, our words are its text.
    has_figures = figures_of(action) or is_figures(said)
    return replace(action, text="" if has_figures else said, unplayed=said)


def _beyond(save: ForcedSave, facts: list[str]) -> list[str]:
    """Without what the desk plays, which a GM who read it with the result might apply again."""
    played = {f"{part.dice} {part.type}" for part in save.damage} | set(save.conditions)
    if save.rounds:
        played |= {fact for fact in facts if fact.startswith(save.conditions)}
    if save.half:
        played.add("half on a save")
    if save.repeats:
        played.add("save repeats")
    roll = f"DC {save.dc} {' or '.join(each[:3] for each in save.abilities.split(' or '))} save"
    left = [fact for fact in facts if fact not in played]
    if save.damage or save.conditions or left[-2:] == [roll, MORE] or left[-1:] == [roll]:
        return [fact for fact in left if fact != roll]
    return ["if failed:" if fact == roll else fact for fact in left]


def _trait(trait: Trait, creature: str) -> Trait:
    if "Spellcasting" in trait.name:
        return replace(trait, text=_spells(trait.text))
    facts = facts_in(trait.text, creature)
    if not (ours := meaning(trait.name)):
        return replace(trait, text=joined(facts))
    facts = [fact for fact in facts if fact != MORE]
    # The meaning says all the rest, and a distance alone is seldom worth a sentence.
    has_figures = any(re.search(r"\d", fact) and not fact.startswith("within") for fact in facts)
    return replace(trait, text=f"{ours} {joined(facts)}" if has_figures else ours)


def _spells(prose: str) -> str:
    opening, *lists = re.split(rf"(?:- )?({_SPELL_LIST})", prose)
    figures = (
        (r"(\d+)\w\w-level spellcaster", r"level \1"),
        (r"ability is (\w+)", r"\1"),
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


def borrowed(source: str, written: bytes) -> set[str]:
    """The runs of the source's prose that are in what was written. A list of spells is no prose."""
    theirs: set[str] = set()
    for key, text in _strings(json.loads(source)):
        if key == "desc" or (key == "languages" and "understand" in text):
            theirs |= _runs(re.sub(rf"{_SPELL_LIST}.*", "", text))
    ours = (text for line in written.splitlines() for _, text in _strings(json.loads(line)))
    return {run for text in ours for run in _runs(text) & theirs}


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


def main(path: str, printed_path: str) -> None:
    source = Path(path).read_text(encoding="utf-8-sig")
    parsed = FORMAT.parse(clean(json.dumps(list(_corrected(json.loads(source))))))
    if errors := [each.message for each in parsed.problems if each.error]:
        sys.exit("\n".join(errors))
    sheets = [figures_only(each) for each in parsed.sheets if isinstance(each, FifthSheet)]
    sheets = [FORMAT.amend(each, TYPED.get(each.name, ""))[0] for each in sheets]
    printed = clean(Path(printed_path).read_text(encoding="utf-8-sig"))
    if found := list(differences(sheets, printed)):
        sys.exit("\n".join(["Nothing was written. These are not as printed:", *found]))
    written = encoded(sheets, FifthSheet)
    if runs := borrowed(source, written):
        sys.exit("\n".join(["Nothing was written. This wording is the source’s:", *sorted(runs)]))
    (target := folder_of("5e") / BESTIARY).write_bytes(written)
    print(f"Wrote {len(sheets)} creatures to {target}.")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
