"""Who is at the table, and whom the players know of."""

from collections.abc import Sequence
from difflib import get_close_matches
from itertools import chain, count

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase, fold, listed
from gmdesk.base.values import Value, replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.apply_character import with_refills
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.moves import effects, sheets, turn_order
from gmdesk.engine.moves.game_parts import RestsOffStage
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.numbering import appear
from gmdesk.engine.playing.transaction import NotSeated, Transaction
from gmdesk.engine.rolls.parse import dice_terms
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.sheet import SavedSheet, Sheet
from gmdesk.engine.state.calendar import DAY
from gmdesk.engine.state.character import Character, Side, copy_number, family
from gmdesk.engine.state.records import OffStage

MAX_SEATED = 100


class Present(Value, frozen=True, tag=True):
    """Someone who is at the table already."""

    who: str
    sheet: SavedSheet | None = None
    """In place of the one that they have."""
    is_read: bool = False
    """It is a file's, and not an edit."""


class Returning(Value, frozen=True, tag=True):
    """Someone who is off stage."""

    who: str
    name: str
    sheet: SavedSheet | None = None


class Newcomers(Value, frozen=True, tag=True):
    sheet: SavedSheet
    count: int = 1
    pc: bool = False
    dice: str = ""
    """For a number that is rolled, in place of `count`."""
    side: Side | None = None
    """Theirs, unless the command names one."""


Entrant = Present | Returning | Newcomers


class Add(Move, frozen=True):
    entrants: tuple[Entrant, ...]
    hidden: bool = False
    side: Side | None = None

    def play(self, tx: Transaction) -> None:
        for entrant in self.entrants:
            enter(tx, entrant, hidden=self.hidden, side=self.side)


class Prepare(Move, frozen=True):
    """An NPC who is somewhere else, and has not been met."""

    begins_session = False
    sheet: SavedSheet
    place: str = ""
    side: Side | None = None

    def play(self, tx: Transaction) -> None:
        if tx.named(name := self.sheet.name):
            raise Refusal(f"There is someone called {name} already.")
        sheet = tx.game.rules.prepared(self.sheet)
        one = _unseen(tx, f"{tx.number}.0", name, sheet, pc=False, side=self.side)
        record = OffStage(
            replace(one, recurring=True), tx.game.here_and_now, tx.number, self.place, prepared=True
        )
        tx.emit(ev.Prepared(record))


class Remove(Move, frozen=True):
    targets: tuple[str, ...]

    def play(self, tx: Transaction) -> None:
        for who in self.targets:
            effects.end(tx, who, [each for each in tx[who].effects if each.ends])
            for character in tx.game.characters.values():
                held = (each for each in character.effects if each.source == who and each.parent)
                effects.end_unless_on_view(tx, character.id, held)
        if fighting := [who for who in self.targets if tx.game.fighting(who)]:
            turn_order.leave(tx, fighting)
        for character in map(tx.__getitem__, self.targets):
            given = [
                each for each in tx.campaign.things(character) if each not in character.sheet.gear
            ]
            if given and not tx.game.is_kept(character):
                tx.refuse_unless_forced(
                    f"{character.name} is only a copy, and would be gone"
                    f" with {listed(map(str, given))}."
                    " Take that first, or keep them with rename."
                )
            tx.emit(ev.Removed(character.id))


class Hide(Move, frozen=True):
    targets: tuple[str, ...]

    def play(self, tx: Transaction) -> None:
        ones = [tx[who] for who in self.targets]
        _pass_over(tx, ones, [each for each in ones if each.hidden], "Hidden already")
        for character in ones:
            if not character.hidden:
                tx.emit(ev.Hid(character.id))


class Reveal(Move, frozen=True):
    """Shows the hidden, and lets the players' view catch up with secret damage."""

    targets: tuple[str, ...]

    def play(self, tx: Transaction) -> None:
        ones = [tx[who] for who in self.targets]
        on_view = [each for each in ones if not each.hidden and not each.has_unseen_changes]
        _pass_over(tx, ones, on_view, "On view already")
        families = [family(each.name) for each in ones if each.hidden and not each.known_as]
        for character in sorted(ones, key=lambda each: copy_number(each.name)):
            if character.hidden:
                appear(tx, tx[character.id], several=families.count(family(character.name)) > 1)
            if character.has_unseen_changes:
                tx.emit(ev.Concealed(character.id, None))
                effects.end_lapsed(tx, character.id)


def _pass_over(
    tx: Transaction, named: Sequence[Character], passed: Sequence[Character], why: str
) -> None:
    """Says whom the command leaves as they are, and refuses it if that is everyone."""
    message = f"{why}: {listed(each.name for each in passed)}."
    if len(passed) == len(named):
        raise Refusal(message)
    if passed:
        tx.warnings.append(message)


def arrival(campaign: Campaign, sheet: Sheet, *, pc: bool) -> Entrant:
    """Whoever is off stage under this name comes back with the sheet, or else someone new."""
    if (found := campaign.off_stage(sheet.name)) and (character := found.character).pc == pc:
        return Returning(character.id, character.name, sheets.renewed(character, sheet))
    return Newcomers(sheet, pc=pc)


def enter(
    tx: Transaction, entrant: Entrant, *, hidden: bool, side: Side | None = None
) -> list[str]:
    """Gives the ids of those whom it brings to the table, or finds there."""
    earlier = tx.precedent
    was_hidden = (
        entrant.who in earlier.hid if isinstance(entrant, Present) else earlier.seated_hidden
    )
    if was_hidden and not hidden:
        hidden = True
        tx.warnings.append("It stays hidden, as it was. Use reveal, or add “public” to the fix.")
    if isinstance(entrant, Newcomers):
        copies = entrant.count
        if entrant.dice:
            copies = tx.roll(
                "count", "", Pool(dice_terms(Phrase(entrant.dice))), f"count {entrant.sheet.name}"
            )
        return seat(
            tx,
            entrant.sheet,
            pc=entrant.pc,
            copies=copies,
            hidden=hidden,
            side=side or entrant.side,
        )
    away_for = 0
    if isinstance(entrant, Returning) and entrant.who not in tx.game.characters:
        is_new = (found := tx.campaign.off_stage(entrant.name)) and found.prepared
        away_for = _bring_back(tx, entrant)
        if is_new and not hidden:
            appear(tx, tx[entrant.who], several=False)
    if hidden and not tx[entrant.who].hidden:
        tx.emit(ev.Hid(entrant.who))
    rules = tx.game.rules
    if away_for and tx[entrant.who].status != "dead" and isinstance(rules, RestsOffStage):
        rules.rest_off_stage(tx, entrant.who, away_for)
    if side and side != tx[entrant.who].side:
        tx.emit(ev.SideChosen(entrant.who, side))
    if entrant.sheet:
        is_read = isinstance(entrant, Returning) or entrant.is_read
        sheets.change_sheet(tx, entrant.who, entrant.sheet, is_read=is_read)
    return [tx[entrant.who].id]


def _bring_back(tx: Transaction, entrant: Returning) -> int:
    """Gives the seconds for which they have been off stage."""
    found = tx.campaign.off_stage(entrant.name)
    if found is None or found.character.id != entrant.who:
        raise NotSeated(entrant.who)
    _require_room(tx, 1)
    character, then, now = found.character, found.last_met, tx.game.here_and_now
    # Time has passed for them too.
    passed = {
        "fight": then != now,
        "scene": then.scene_number != now.scene_number,
        "session": then.session != now.session,
        "day": then.clock // DAY != now.clock // DAY,
        "rest": then.clock // DAY != now.clock // DAY,
        "long rest": then.clock // DAY != now.clock // DAY,
        "turn": then != now,
    }
    character = with_refills(character, *(period for period, over in passed.items() if over))
    lasting = tuple(each for each in character.effects if not 0 < each.until <= now.clock)
    back = replace(character, effects=lasting, away=False, recurring=True)
    tx.emit(ev.Returned(character.id, back))
    return now.clock - then.clock


def _require_room(tx: Transaction, more: int) -> None:
    if len(tx.game.characters) + more > MAX_SEATED:
        raise Refusal(f"The table seats at most {MAX_SEATED}. Make room with remove.")


def seat(
    tx: Transaction,
    sheet: Sheet,
    *,
    pc: bool,
    copies: int = 1,
    hidden: bool = False,
    side: Side | None = None,
) -> list[str]:
    """Seats copies of a sheet and gives their ids. A lone first copy goes unnumbered."""
    _require_room(tx, copies)
    seated, kin, sheet = [], fold(family(sheet.name)), tx.game.rules.prepared(sheet)
    for _ in range(copies):
        name, copy = _next_name(tx, sheet, pc=pc, several=copies > 1)
        who = _next_id(tx, kin)
        own = sheet if name == sheet.name else _copied(tx, who, sheet)
        one = _unseen(tx, who, name, own, pc=pc, side=side)
        tx.emit(ev.Seated(who, one, kin, copy))
        if not hidden:
            appear(tx, one, several=copies > 1)
        seated.append(who)
    return seated


def _unseen(
    tx: Transaction, who: str, name: str, sheet: Sheet, *, pc: bool, side: Side | None
) -> Character:
    held = {each.key: each.starting(sheet, pc=pc) for each in tx.game.rules.counters}
    one = Character(who, name, sheet, pc, hidden=True, counters=held, stance=side or "foe")
    return replace(one, own_counters=sheet.own_counters())


def _copied(tx: Transaction, who: str, sheet: Sheet) -> Sheet:
    """Its dice are the desk's: those that were typed are for Initiative."""
    return tx.game.rules.copied(sheet, lambda pool: tx.dice.roll_aside(f"copy {who}", pool).total)


def _next_id(tx: Transaction, kin: str) -> str:
    """When `fix` seats people again, each gets back their own id, and never another's."""
    earlier = tx.precedent.seated
    if kin not in earlier and len(earlier) == 1:
        # A name that was mistyped is still the same person.
        kin = next(iter(get_close_matches(kin, earlier, cutoff=0.7)), kin)
    reserved = set(chain.from_iterable(earlier.values()))
    fresh = (who for index in count() if (who := f"{tx.number}.{index}") not in reserved)
    return next(who for who in chain(earlier.get(kin, ()), fresh) if who not in tx.game.characters)


def _next_name(tx: Transaction, sheet: Sheet, *, pc: bool, several: bool) -> tuple[str, int]:
    stem = family(sheet.name)
    used = tx.game.copies.get(fold(stem), 0) or int(bool(tx.named(stem)))
    own = copy_number(sheet.name)
    if not several and (pc or own > used) and not tx.named(sheet.name):
        return sheet.name, own
    number = used + 1
    while tx.named(f"{stem} {number}"):
        number += 1
    return f"{stem} {number}", number
