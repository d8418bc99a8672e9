"""`show` and `help` for a card, and `library` for the GM's own spells."""

import re

from gmdesk.base.errors import Refusal
from gmdesk.base.files import read_text, user_path, write_text
from gmdesk.base.text import clean_line, counted, fold, listed
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.phrases import who
from gmdesk.commands.plan import Job, Plan, Reply
from gmdesk.commands.slots import SHOWN
from gmdesk.commands.system import commands_of
from gmdesk.commands.verbs import library as shared_library
from gmdesk.commands.verbs import showing
from gmdesk.commands.words import Words
from gmdesk.engine.state.game import Game
from gmdesk.systems.fifth import traits
from gmdesk.systems.fifth.commands.power_names import check_own, own_spells, spell_called
from gmdesk.systems.fifth.conditions import is_revised
from gmdesk.systems.fifth.powers.books import OWN_SPELLS, Book, book
from gmdesk.systems.fifth.powers.cards import card
from gmdesk.systems.fifth.powers.casting import figures_of, spell_list
from gmdesk.systems.fifth.powers.prose import power_of
from gmdesk.systems.fifth.reference import condition_meaning
from gmdesk.systems.fifth.sheet import FifthSheet, Trait, sheet_of
from gmdesk.systems.fifth.words import POINTER

_IN_OUR_NOTATION = re.compile(r"(?im)^[ \t]*(?:gist|does) *:")


def _card(game: Game, host: Host, name: str) -> list[str]:
    """What is played, and then the whole text of a spell or an item from the GM's own files."""
    played = _as_played(game, host, name)
    kept = host.library.card("spell", name) or host.library.card("item", name)
    if not kept or (played and kept.kind == "item"):
        return played
    lines = [each for each in played if POINTER not in each] or [kept.name]
    wielded = [f"As a weapon: {kept.plays}."] * bool(kept.kind == "item" and kept.plays)
    return list(filter(None, [*lines, *wielded, kept.facts, *kept.notes.split("\n")]))


def _as_played(game: Game, host: Host, name: str) -> list[str]:
    """With the figures of someone at the table who has it, the active character first."""
    people = sorted(game.characters.values(), key=lambda each: each != game.active)
    sheets = [sheet_of(each) for each in people]
    nobody = FifthSheet(name="", hit_points=1)
    casters = (one for one in people if (it := sheet_of(one)).slots or it.spells or spell_list(it))
    caster = next(casters, None)
    if spell := spell_called(game, host, name, caster):
        sheet = sheet_of(caster) if caster else nobody
        lines = card(spell, figures_of(sheet) | {"slot": spell.level or 0})
        figured = re.search(r"attack |save |check |mod|tier|dc", spell.in_one_line)
        return [
            *lines,
            *[
                f"The figures are {sheet.name}’s."
                if sheet.name
                else "The figures are for DC 10 and a modifier of 0."
            ]
            * bool(figured),
        ]
    for sheet in sheets:
        for entry in sheet.entries:
            if fold(entry.name) == fold(name) and (isinstance(entry, Trait) or entry.plays):
                gist = entry.text or getattr(entry, "unplayed", "") or traits.meaning(name)
                power = power_of(entry)
                own = {"gist": gist, **{k: v for k, v in power.lines.items() if v not in gist}}
                return card(
                    replace(power, lines=own), figures_of(sheet, getattr(entry, "granted_by", ""))
                )
    if feature := book(game.rules.setting("edition"), "features")[name]:
        hero = replace(nobody, classes=dict([feature.taught]) if feature.taught else {})
        return card(feature, figures_of(hero))
    meaning = condition_meaning(name, revised=is_revised(game.rules)) or traits.meaning(name)
    return [f"{name.capitalize()}: {meaning}"] if meaning else []


def _card_job(lines: list[str]) -> Job:
    text = "\n".join(map(clean_line, lines))
    return Job(lambda: Reply(text, {"card": lines}))


@replace(
    showing.show, help=f"{showing.show.help} A spell, a feature, a trait or a condition has a card."
)
def show(words: Words, host: Host) -> Plan:
    name = " ".join(each.text for each in words.head.tokens)
    is_other = fold(name) in SHOWN or who.candidates(words.game, name) or name in host.cast()
    if (
        name
        and not (is_other or host.library.whole_name(name))
        and (lines := _card(words.game, host, name))
    ):
        words.head.tokens = []
        return _card_job(lines)
    return showing.show.parse(words, host)


@replace(showing.help_with, help=f"{showing.help_with.help} A spell or a feature has a card.")
def help_with(words: Words, host: Host) -> Plan:
    name = words.text.strip('"')[:100]
    if (
        name
        and not commands_of(words.game).named(words.text)
        and (lines := _card(words.game, host, name))
    ):
        return _card_job(lines)
    return showing.help_with.parse(words, host)


@replace(
    shared_library.library,
    help=f"{shared_library.library.help} A file of your own spells is added too.",
)
def library(words: Words, host: Host) -> Plan:
    verb, _, rest = words.text.partition(" ")
    own, name = own_spells(host), rest.strip().strip('"“”')
    if fold(verb) == "remove" and own and own.has(name):
        return Job(lambda: _revise(host, Book("", ""), removing=name))
    path = user_path(rest.strip()) if fold(verb) == "add" and name else None
    if path and path.suffix.lower() in (".txt", ".md") and path.is_file():
        text = read_text(path)
        if _is_of_spells(text):
            return Job(lambda: _revise(host, _checked(Book(text, path.name))))
    return shared_library.library.parse(words, host)


def _is_of_spells(text: str) -> bool:
    return bool(_IN_OUR_NOTATION.search(text)) and not re.search(
        r"(?im)^\W*(hit points|hp)\b", text
    )


def _checked(new: Book) -> Book:
    if not new.entries:
        raise Refusal(
            f"{new.source} names no spell. Each opens with a line such as: ## Cinder Storm"
        )
    for power in new.powers():
        check_own(new, power)
    return new


def _revise(host: Host, new: Book, removing: str = "") -> Reply:
    """What is replaced or removed is in the reply, since `undo` never touches the library."""
    if (creatures := host.library.own_file) is None:
        raise Refusal("This desk has no library of its own.")
    path, old = creatures.with_name(OWN_SPELLS), own_spells(host) or Book("", "")
    gone = [it for it in old.entries if new.has(it[0]) or fold(it[0]) == fold(removing)]
    kept = [each for each in old.entries if each not in gone] + new.entries
    path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, (f"## {name}\n{body.strip()}\n\n" for name, _, body in kept), overwrite=True)
    said = [f"Added {counted(len(new.names), 'spell')}: {listed(new.names)}."] if new.names else []
    said += [
        f"{name} was:\n{body.strip()}"
        for name, _, body in gone
        if removing or (name, body.strip()) not in ((it[0], it[2].strip()) for it in new.entries)
    ]
    return Reply("\n".join([*said, f"Your spells are in {path}."]), {"spells": list(new.names)})


COMMANDS = (show, help_with, library)
