"""Who the keys are for: the chosen character, and whoever has just rolled."""

from itertools import islice

from gmdesk.desk import Desk
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.history.log import newest_first
from gmdesk.engine.state.character import Character
from gmdesk.views.json_data import main_results

_ENTRIES_LOOKED_BACK = 12


def _moves_on(entry: Entry) -> bool:
    """After this, an earlier roll is no longer one that was just made."""
    return any(
        isinstance(each, ev.SceneBegan | ev.FightBegan | ev.SessionEnded) for each in entry.events
    )


class ChosenCharacter:
    """The choice follows the turn until the GM moves it."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._npcs_earn = any(each.npcs_earn for each in desk.system.counters[:1])
        self._id = self._turn = ""
        self._chosen_after = 0
        """The last entry that there was when the GM last chose."""
        self._roller = self._latest_roller()

    @property
    def character(self) -> Character | None:
        game = self._desk.game
        if game.active and game.active.id != self._turn:
            self._id = game.active.id
        self.stay()
        return game.characters.get(self._id) or next(iter(game.party or game.npcs), None)

    @property
    def id(self) -> str:
        return character.id if (character := self.character) else ""

    @property
    def earner(self) -> Character | None:
        """Whoever has just rolled, unless the GM has chosen someone since, if they can earn."""
        one = self._desk.game.characters.get(self._roller) or self.character
        return one if one and self._can_earn(one) else None

    def _can_earn(self, character: Character) -> bool:
        return character.pc or self._npcs_earn

    def choose(self, who: str) -> None:
        self.stay()
        self._id, self._roller, self._chosen_after = who, "", self._desk.save.last

    def stay(self) -> None:
        """The choice stays where it is until the turn next moves."""
        self._turn = self._desk.game.active.id if self._desk.game.active else ""

    def follow(self, entry: Entry) -> None:
        if entry.is_correction:
            self._roller = self._latest_roller()
        elif (roller := self._roller_in(entry)) or _moves_on(entry):
            self._roller = roller

    def _latest_roller(self) -> str:
        records = islice(newest_first(self._desk.save), _ENTRIES_LOOKED_BACK)
        for entry in (each.entry for each in records if each.standing == "counts"):
            if entry.number <= self._chosen_after or _moves_on(entry):
                break
            if not entry.author and (roller := self._roller_in(entry)):
                return roller
        return ""

    def _roller_in(self, entry: Entry) -> str:
        """Where a hero rolled against someone else, it is the hero. A group has no one roller."""
        results, seated = main_results(entry), self._desk.game.characters
        rolling = {who for each in results for who in each.rollers if who in seated}
        rollers = {who for who in rolling if self._can_earn(seated[who])}
        heroes = {who for who in rollers if seated[who].pc}
        leading = {each.who for each in results} & rollers
        return next(
            (each.pop() for each in (leading & heroes, heroes, leading) if len(each) == 1), ""
        )
