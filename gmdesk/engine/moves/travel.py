"""Going from one place to another, at once or over days."""

from collections import Counter

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase, counted, listed
from gmdesk.base.values import Value, replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.moves.clock import pass_time, refresh
from gmdesk.engine.moves.game_parts import RestsOffStage
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.roster import Remove
from gmdesk.engine.moves.things import change_things
from gmdesk.engine.moves.world import as_it_stands
from gmdesk.engine.playing.transaction import Transaction
from gmdesk.engine.rolls.parse import dice_terms
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.things import STASH, plural
from gmdesk.engine.state.calendar import DAY, HOUR
from gmdesk.engine.state.records import Subject

_A_NIGHT = 8 * HOUR


class Encounters(Value, frozen=True):
    """A random table, as a journey keeps it."""

    name: str
    dice: str
    rows: tuple[tuple[int, int, str], ...]
    """The least and the greatest total of each."""


class Go(Move, frozen=True):
    place: Subject | None
    known_as: str = ""
    staying: tuple[str, ...] = ()
    """The NPCs who do not come along."""
    seconds: int = 0
    ration: str = ""
    """The thing of which each PC uses one a day."""
    encounters: Encounters | None = None

    def play(self, tx: Transaction) -> None:
        if tx.game.fight:
            raise Refusal("A fight is still under way. End it with: fight end")
        Remove(self.staying).play(tx)
        self._journey(tx)
        if self.place and not (place := as_it_stands(tx, self.place)).met:
            place = replace(place, met=replace(tx.game.here_and_now, place=""))
        if self.place:
            tx.emit(ev.SubjectChanged(replace(place, known_as=self.known_as), "noted"))
        tx.emit(ev.Arrived(self.place.name if self.place else "", self.known_as, self.seconds))

    def _journey(self, tx: Transaction) -> None:
        days, rest = divmod(self.seconds, DAY)
        for character in tx.game.present if days else ():
            if character.known_status == "dying":
                tx.refuse_unless_forced(f"{character.name} is dying. See to that first.")
        for day in range(1, days + bool(rest) + 1):
            tx.emit(ev.DayTravelled(day, tx.game.calendar.date(tx.game.clock)))
            if table := self.encounters:
                total = tx.roll("table", "", Pool(dice_terms(Phrase(table.dice))), f"day {day}")
                rows = (text for least, most, text in table.rows if least <= total <= most)
                tx.emit(ev.TableRead(table.name, next(rows, f"no row for {total}")))
            pass_time(tx, DAY if day <= days else rest)
            if day <= days:
                _sleep(tx)
        if self.ration:
            _eat(tx, self.ration, days)


def _sleep(tx: Transaction) -> None:
    sleepers = [each.id for each in tx.game.characters.values() if each.status != "dead"]
    for who in sleepers:
        if isinstance(rules := tx.game.rules, RestsOffStage):
            rules.rest_off_stage(tx, who, _A_NIGHT)
    refresh(tx, sleepers)


def _eat(tx: Transaction, ration: str, days: int) -> None:
    """Each has their own first. The stash is shared out a day at a time."""
    eaters = [each for each in tx.game.present if each.pc and each.known_status != "dead"]
    own = {
        it.id: min(days, pile.count) if (pile := tx.campaign.pile(it, ration)) else 0
        for it in eaters
    }
    shared = pile.count if (pile := tx.campaign.pile(None, ration)) else 0
    wanted = [each.name for day in range(days) for each in eaters if own[each.id] <= day]
    for holder, count in (own | {STASH: min(shared, len(wanted))}).items():
        if count:
            change_things(tx, holder, ration, -count, "used")
    if hungry := Counter(wanted[shared:]):
        each_one = listed(f"{name} for {counted(n, 'day')}" for name, n in hungry.items())
        tx.warnings.append(f"There are too few {plural(ration)}. Without any: {each_one}.")
