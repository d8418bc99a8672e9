"""Changing the sheet of someone who is at the table."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold, listed, shortened
from gmdesk.base.values import Value, replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.harm import change_health
from gmdesk.engine.moves.move import Move
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.sheets.declarations import Counter
from gmdesk.engine.sheets.merging import merged
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.rules import Rules


class Restat(Value, frozen=True):
    who: str
    parts: tuple[str, ...]
    """The parts of their sheet that the stats name, in full."""
    stats: str = ""
    """Their own, where each has others."""


class SetStats(Move, frozen=True):
    """It keeps the change rather than the new sheet, which would bring back what a `fix` undid."""

    targets: tuple[Restat, ...]
    stats: str

    def play(self, tx: Transaction) -> None:
        rules = tx.game.rules
        for target in self.targets:
            character = tx[target.who]
            sheet, parts = amended(rules, character, target.stats or self.stats)
            if parts != target.parts:
                raise Refusal(f"It would change something else on {character.name}’s sheet.")
            for counter in rules.counters:
                if counter.plural in parts:
                    self._set_counter(tx, character.id, counter)
            heard, doubts = map(rules.sheet_format().warnings, (character.sheet, sheet))
            tx.warnings += [each for each in doubts if each not in heard]
            change_sheet(tx, character.id, sheet)

    def _set_counter(self, tx: Transaction, who: str, counter: Counter) -> None:
        def changed(character: Character) -> ev.CounterChanged:
            try:
                count = amended(tx.game.rules, character, self.stats)[0].counters[counter.key]
            except Refusal:  # It would take the count that the players know of below 0.
                count = 0
            held = min(count, counter.most)
            return ev.CounterChanged(
                who, counter.key, held - character.count(counter.key), held, "sheet"
            )

        tx.emit_for(who, changed)


class Rename(Move, frozen=True):
    who: str
    name: str

    def play(self, tx: Transaction) -> None:
        character = tx[self.who]
        if self.name == character.name:
            raise Refusal(f"That is {character.name}’s name already.")
        change_sheet(tx, character.id, replace(character.sheet, name=self.name), rename=True)


def amended(rules: Rules, character: Character, stats: str) -> tuple[Sheet, tuple[str, ...]]:
    """A change to a counter counts from what they hold, not from what they started with."""
    sheet, parts = rules.sheet_format().amend(
        replace(character.sheet, counters=character.counters), stats
    )
    named = {each.key: sheet.counters[each.key] for each in rules.counters if each.plural in parts}
    return replace(sheet, counters=character.sheet.counters | named), parts


def renewed(character: Character, sheet: Sheet) -> Sheet:
    """A copy that was written out under its number is still a copy of the same sheet."""
    return replace(sheet, name=character.sheet.name)


def change_sheet(
    tx: Transaction, who: str, sheet: Sheet, *, rename: bool = False, is_read: bool = False
) -> None:
    """Damage, counters and effects stay as they are. A copy keeps its number. A sheet that
    `is_read` from a file leaves what the desk has changed since the last."""
    character, sheet, as_read = tx[who], tx.game.rules.prepared(sheet), None
    if is_read and character.as_read:
        as_read = replace(sheet, name=character.as_read.name)
        _warn_of_conflicts(tx, character, character.as_read, as_read)
        sheet = tx.game.rules.prepared(merged(character.as_read, character.sheet, as_read))
    name, known_as = character.name, character.known_as
    if rename or sheet.name != character.sheet.name:
        name = sheet.name
        if (namesake := tx.named(name)) and namesake.id != who:
            raise Refusal(f"There is someone called {name} already.")
        known_as = "" if character.hidden else name
    old, new = map(tx.game.rules.sheet_format().parts, (character.sheet, sheet))
    if name != character.name:
        old, new = old | {"Name": character.name}, new | {"Name": name}
    differences = tuple(
        ev.Difference(part, *_apart(old.get(part, ""), new.get(part, "")))
        for part in old | new
        if old.get(part, "") != new.get(part, "")
    )
    _follow_gear(tx, character, sheet)
    tx.emit(ev.SheetChanged(who, name, known_as, sheet, differences, not is_read, as_read))
    if sheet.full_life != character.sheet.full_life:
        change_health(tx, who, lambda each: tx.game.rules.resized(each, character.sheet))
    _follow_uses(tx, character, sheet, keeps_spent=is_read)


def _apart(was: str, now: str) -> tuple[str, str]:
    """Shortened. Of two long lists, only the entries that differ."""
    old, new = was.split(", "), now.split(", ")
    if (shortened(was), shortened(now)) != (was, now) and (same := set(old) & set(new)):
        was, now = (", ".join(["…", *(it for it in each if it not in same)]) for each in (old, new))
    return shortened(was), shortened(now)


def _warn_of_conflicts(tx: Transaction, character: Character, before: Sheet, now: Sheet) -> None:
    parts = tx.game.rules.sheet_format().parts
    old, ours, theirs = map(parts, (before, character.sheet, now))
    kept = parts(merged(before, character.sheet, now))
    lost = [
        f"{part} {shortened(value)}"
        for part, value in ours.items()
        if value != old.get(part) != theirs.get(part) == kept.get(part) != value
    ]
    if lost:
        tx.warnings.append(f"{character.name}’s file overrules what was set here: {listed(lost)}.")


def _follow_gear(tx: Transaction, character: Character, sheet: Sheet) -> None:
    """A pile follows the sheet only until play changes it, so no sheet can take what was won."""
    old, new = ({pile.key: pile.count for pile in each.gear} for each in (character.sheet, sheet))
    for pile in {each.key: each for each in (*character.sheet.gear, *sheet.gear)}.values():
        carried = tx.campaign.pile(character, pile.name)
        held, was, wanted = (
            carried.count if carried else 0,
            old.get(pile.key, 0),
            new.get(pile.key, 0),
        )
        if wanted in (was, held):
            continue
        if held == was:
            tx.emit(
                ev.ThingsChanged(character.id, replace(pile, count=wanted), wanted - held, "sheet")
            )
        else:
            has = carried.numbered if carried else f"no {pile.name}"
            tx.warnings.append(f"{character.name} still has {has}. Change that with give or take.")


def _follow_uses(tx: Transaction, character: Character, sheet: Sheet, *, keeps_spent: bool) -> None:
    """Likewise for own counters."""
    old, new = ({fold(c.name): c for c in each.own_counters()} for each in (character.sheet, sheet))
    for key, counter in (old | new).items():
        if old.get(key) != new.get(key):
            had = character.own_counter(counter.name)
            spent = max(had.full - had.held, 0) if keeps_spent and had and counter.full else 0
            left = replace(counter, held=max(counter.held - spent, 0))
            tx.emit(ev.OwnCounterChanged(character.id, left, dropped=key not in new))
