"""One command being played. It gathers events; nothing is kept until the desk saves them."""

from contextlib import suppress
from datetime import datetime

from gmdesk.base.errors import Refusal
from gmdesk.dice import Effort, TooCostly
from gmdesk.game import events as ev
from gmdesk.game.appearances import appearance
from gmdesk.game.apply import apply
from gmdesk.game.cup import Cup
from gmdesk.game.entry import Cursor, Entry, Person
from gmdesk.game.result import SECRECY, Chances, Purpose, Result, Visibility
from gmdesk.game.state import Character, Game
from gmdesk.rules.check import Check
from gmdesk.rules.odds import check_odds
from gmdesk.rules.pool import Pool, Roll

_EFFORT_OF_AN_EVENT = 400
_EFFORT_OF_A_LETTER = 5
"""Of a roll written out, which measures its dice and its terms alike."""
_EFFORT_OF_ODDS = 5 * Effort.QUICK


def patience() -> Effort:
    """What one line may take: some thousands of events, in well under a second."""
    return Effort(refusal="That is too much for one command. Do it in smaller parts.")


class Act:
    def __init__(
        self, game: Game, number: int, cup: Cup, visibility: Visibility, *, force: bool
    ) -> None:
        self.game = self._before = game
        self.number = number
        self.cup = cup
        self.visibility = visibility
        self.force = force
        self.warnings: list[str] = []
        self.effort = patience()
        self.odds_effort = Effort(_EFFORT_OF_ODDS)
        """When this runs out, rolls are logged without their odds."""
        self._chances: dict[Check, Chances | None] = {}
        self._amends = 0
        self._events: list[ev.Event] = []
        self._people: dict[str, Person] = {}
        self._rolls = 0
        if not game.in_session:
            self.emit(ev.SessionBegan(game.session + 1))

    def __getitem__(self, who: str) -> Character:
        """A character as they are now, part-way through the command."""
        return self.game.characters[who]

    def emit(self, event: ev.Event) -> None:
        self.effort.spend(_EFFORT_OF_AN_EVENT)
        before = self.game
        self.game = apply(before, event)
        self._events.append(event)
        for who in ev.involved(event):
            one = self.game.characters.get(who) or before.characters[who]
            self._people[who] = Person(one.name, one.pc, "" if one.hidden else one.known_as)

    def object(self, reason: str) -> None:
        """The rules say no, unless the GM has said `force`."""
        if not self.force:
            raise Refusal(f"{reason} Add “force” to allow it.")

    def reopen(self, result: Result) -> None:
        """This command amends an earlier roll, and is no more public than that was."""
        self._amends = result.entry
        self.visibility = max(self.visibility, result.visibility, key=SECRECY.index)

    def result(self, purpose: Purpose, who: str, roll: Roll) -> Result:
        self._rolls += 1
        self.effort.spend(_EFFORT_OF_A_LETTER * sum(map(len, roll.shown)))
        return Result(self.number, self._rolls, purpose, roll, who, visibility=self.visibility)

    def chances(self, check: Check) -> Chances | None:
        """None for a roll with no target, or one whose odds would keep the table waiting."""
        if check.target is not None and check not in self._chances:
            self._chances[check] = None
            with suppress(TooCostly):
                odds = check_odds(check, self.odds_effort)
                exact = (odds.success, odds.extraordinary, odds.botch, odds.tie)
                self._chances[check] = Chances(*(float(f"{float(each):.6g}") for each in exact))
        return self._chances.get(check)

    def roll(self, purpose: Purpose, who: str, pool: Pool, key: str = "") -> int:
        """Rolls and records dice that have no target."""
        result = self.result(purpose, who, self.cup.roll(key or purpose, pool))
        self.emit(ev.Rolled(result))
        return result.roll.total

    def finish(self, line: str, label: str, before: Cursor, time: datetime) -> Entry:
        self.cup.require_empty()
        self._require_keepable_secret()
        self._keep_up_appearances()
        return Entry(
            self.number,
            time,
            self.game.session,
            self.game.rules_name,
            line,
            before,
            tuple(self._events),
            scene=self.game.scene,
            round=self.game.round or self._before.round,
            label=label,
            visibility=self.visibility,
            forced=self.force,
            people=self._people,
            throws=tuple(self.cup.throws),
            amends=self._amends,
        )

    def _require_keepable_secret(self) -> None:
        """`secret` promises that the players see nothing, so it is refused where they would."""
        if self.visibility != "secret":
            return
        for event in self._events:
            if isinstance(event, ev.Appeared | ev.Joined) and not self[event.who].hidden:
                raise Refusal(
                    f"This cannot be secret: the players would see {self[event.who].name}."
                    " Use “hidden” for a character, or “public” in a fix."
                )
            if isinstance(event, ev.ReadAloud) and event.text:
                raise Refusal("This cannot be secret: it is shown to the players.")

    def _keep_up_appearances(self) -> None:
        """A Life bar that moved would tell the players what a secret or blind roll did."""
        for who in list(self._people):
            was, now = self._before.characters.get(who), self.game.characters.get(who)
            if not was or not now or now.appears != was.appears:
                continue
            appears = appearance(was, now, self.visibility)
            if appears != now.appears:
                self.emit(ev.Concealed(who, appears))
                if not was.appears and not now.hidden:
                    self.warnings.append(
                        f"The players’ view keeps {now.name} as they were, until you reveal them."
                    )
