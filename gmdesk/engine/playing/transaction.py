"""One command being played. It gathers events; nothing is kept until the desk saves them."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

from gmdesk.base.errors import Objection, Refusal
from gmdesk.base.text import listed
from gmdesk.base.values import Value, replace
from gmdesk.dice import Effort, TooCostly
from gmdesk.engine.history import events as ev
from gmdesk.engine.history import filing
from gmdesk.engine.history.apply import apply
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Cursor, Entry, Identity
from gmdesk.engine.playing.ask_following import AskFollower
from gmdesk.engine.playing.secrecy import given_away
from gmdesk.engine.rolls.check import Check
from gmdesk.engine.rolls.dice_source import DiceSource
from gmdesk.engine.rolls.odds import check_odds
from gmdesk.engine.rolls.pool import Pool, Roll
from gmdesk.engine.rolls.result import SECRECY, Chances, Result, Visibility
from gmdesk.engine.sheets.damage import Damage, in_words
from gmdesk.engine.sheets.steps import Effect, Steps
from gmdesk.engine.state.character import Character, KnownState
from gmdesk.engine.state.game import Game

_EFFORT_OF_AN_EVENT = 400
_EFFORT_OF_A_LETTER = 5
"""The length of a roll, written out, measures its dice and its terms alike."""
_EFFORT_OF_ODDS = 5 * Effort.QUICK


def effort_for_a_command() -> Effort:
    """Enough for some thousands of events, which keeps any command well under a second."""
    return Effort(refusal="That is too much for one command. Do it in smaller parts.")


class NotSeated(Refusal):
    """Only `fix` meets this: a typed name always means someone who is at the table."""

    def __init__(self, who: str) -> None:
        super().__init__("Someone that it names would not be at the table.")
        self.who = who


def seated(game: Game, who: str) -> Character:
    if who not in game.characters:
        raise NotSeated(who)
    return game.characters[who]


def _identity(character: Character) -> Identity:
    known_as = "" if character.hidden else character.known_as
    return Identity(
        character.name, character.pc, known_as, "foe" if character.pc else character.stance
    )


def _is_on_the_table(state: KnownState | None) -> bool:
    return bool(state and state.is_on_the_table)


class Precedent(Value, frozen=True):
    """What a command that `fix` plays again must keep from its first playing."""

    seated: Mapping[str, tuple[str, ...]] = {}
    """The ids that it gave, by family, since later commands know people by them."""
    turn: tuple[str, int] | None = None
    """Whom it gave the turn to, and in which round."""
    seated_hidden: bool = False
    """It brought someone to the table hidden, so whoever it now brings is hidden too."""
    hid: tuple[str, ...] = ()
    """Those at the table whom it hid."""
    targets: tuple[str, ...] = ()
    """Those among whom it shared its attacks."""
    aims: Mapping[str, tuple[str, ...]] = {}
    """By attacker, the target of each of their attacks in turn."""
    replaying: bool = False
    """It is a later command, and not the one being fixed, so it makes no attack that is new."""


class LandedBlow(Value, frozen=True):
    """A blow that has landed, for the rules that follow from one."""

    before: Character
    damage: Damage
    by_type: Mapping[str, tuple[int, int]]
    """The points that were aimed at them, and those that got through."""
    critical: bool


class Due(Value, frozen=True):
    """Steps that an effect has set off, which wait until the present step is done."""

    bearer: str
    effect: Effect
    steps: Steps


class Transaction:
    def __init__(
        self,
        game: Game,
        campaign: Campaign,
        number: int,
        dice: DiceSource,
        visibility: Visibility = "public",
        *,
        force: bool = False,
    ) -> None:
        self.game = self._before = game
        self.campaign = campaign.draft()
        self.number = number
        self.dice = dice
        self.visibility = self._asked_for = visibility
        self.force = force
        self.precedent = Precedent()
        self.author = self.request = ""
        """As an entry has them."""
        self.answers_ask = False
        self.awaits_damage = False
        """A hit's damage is left for its player to roll, unless those dice have fallen."""
        self.warnings: list[str] = []
        self.cautions: list[str] = []
        """What it may show the players of a secret. The preview tells the GM beforehand."""
        self.blows: list[LandedBlow] = []
        self.due: deque[LandedBlow | Due] = deque()
        """What `runner.play_what_is_due` has yet to follow up."""
        self.effort = effort_for_a_command()
        self.odds_effort = Effort(_EFFORT_OF_ODDS)
        """When this runs out, rolls are logged without their odds."""
        self._chances: dict[Check, Chances | None] = {}
        self._amends = 0
        self._events: list[ev.Event] = []
        self._people: dict[str, Identity] = {}
        self._concealed: set[str] = set()
        self._unseen: list[int] = []
        self._rolls = self._tip = 0

    def begin_session(self, tip: int) -> None:
        """Unless one is under way. `tip` is the latest entry that counts."""
        self._tip = tip
        if not self.game.in_session:
            self.emit(ev.SessionBegan(self.game.session + 1))

    def __getitem__(self, who: str) -> Character:
        """A character as they are now, part-way through the command."""
        return seated(self.game, who)

    def named(self, name: str) -> Character | None:
        return self.campaign.named(self.game, name)

    def emit(self, event: ev.Event) -> None:
        self.effort.spend(_EFFORT_OF_AN_EVENT)
        before = self.game
        self.game = apply(before, event)
        if self.visibility != "public" and not isinstance(event, ev.Concealed):
            self._keep_from_the_players(before)
        filing.file(self.campaign, event, before, self.game, self.number, self._tip)
        self._events.append(event)
        for who in ev.involved(event):
            self._people[who] = _identity(self.game.characters.get(who) or before.characters[who])
        if isinstance(event, ev.Renumbered):
            for each in event.names:
                if each.who in self._people:
                    self._people[each.who] = replace(self._people[each.who], name=each.now)
        if isinstance(event, ev.Rolled):
            self._use_up_effects(event.result)

    def emit_for(self, who: str, make: Callable[[Character], ev.Twinned]) -> None:
        """For a change that depends on their figures, and so may seem another to the players."""
        self.emit(ev.twinned(make(self[who]), make(self[who].known)))

    def _keep_from_the_players(self, before: Game) -> None:
        """Of a blind roll they see all but what it does to someone's health."""
        characters = dict(self.game.characters)
        for who, character in self.game.characters.items():
            if (was := before.characters.get(who)) and was is not character:
                known = was.known
                if self.visibility == "blind":
                    known = replace(
                        character.known.with_health(known.health), shown_status=known.status
                    )
                characters[who] = character.with_known(known)
                self._concealed.add(who)
        self.game = replace(self.game, characters=characters)

    def _use_up_effects(self, result: Result) -> None:
        hit = result.strike.roll if result.strike and result.succeeded else None
        for roll in filter(None, (result.roll, result.opposition, hit)):
            for who, name in roll.pool.uses_up:
                for effect in self[who].effects_named(name):
                    if self.may_end(who, effect):
                        self.emit(ev.EffectEnded(who, effect.name, effect.public))

    def may_end(self, who: str, effect: Effect) -> bool:
        """A command that the players do not follow cannot end an effect that they see."""
        if self.visibility == "public" or self[who].hidden or not effect.public:
            return True
        name = self[who].name
        self.warnings.append(f"{name} only seems to be {effect.name}, until you clear that.")
        return False

    @contextmanager
    def in_secret(self) -> Iterator[None]:
        """For a part of a command that the players must not learn of, though they follow the
        rest."""
        visibility, self.visibility = self.visibility, "secret"
        start = len(self._events)
        yield
        self.visibility = visibility
        self._unseen += range(start, len(self._events))

    def refuse_unless_forced(self, reason: str) -> None:
        """The rules say no, unless the GM has said `force`.

        A player is offered only what they know to be allowed, so a no would tell them a secret.
        """
        if self.author:
            self.warnings.append(f"{reason} Their player does not know that.")
        elif not self.force:
            raise Objection(reason)

    def reopen(self, result: Result) -> None:
        """This command amends an earlier roll, and is no more public than that was."""
        self._amends = result.entry
        self.keep_as_secret_as(result.visibility)

    def keep_as_secret_as(self, visibility: Visibility) -> None:
        self.visibility = max(self.visibility, visibility, key=SECRECY.index)

    def warn_beforehand(self, message: str) -> None:
        """In the preview, and again in the reply for a GM who has none."""
        self.cautions.append(message)
        self.warnings.append(message)

    def may_hurt(self, who: str) -> None:
        """Cautions the GM if damage in the open could show that there was secret damage."""
        character = self[who]
        if (
            self.visibility == "public"
            and not character.hidden
            and character.damage - character.known.damage
        ):
            self.cautions.append(
                f"{character.name} has secret damage, and the players would see a fall."
            )

    def result(self, purpose: str, who: str, roll: Roll) -> Result:
        self._rolls += 1
        self.effort.spend(_EFFORT_OF_A_LETTER * sum(map(len, roll.shown)))
        ask = self.game.ask.began if self.answers_ask and self.game.ask else 0
        result = Result(self.number, self._rolls, purpose, roll, who, visibility=self.visibility)
        return replace(result, ask=ask) if ask else result

    def chances(self, check: Check) -> Chances | None:
        """None for a roll with no target, or one whose odds would keep the table waiting."""
        if check.target is not None and check not in self._chances:
            self._chances[check] = None
            with suppress(TooCostly):
                odds = check_odds(check, self.odds_effort)
                exact = (odds.success, odds.great, odds.botch, odds.tie)
                self._chances[check] = Chances(*(float(f"{float(each):.6g}") for each in exact))
        return self._chances.get(check)

    def roll(self, purpose: str, who: str, pool: Pool, key: str = "") -> int:
        """Rolls and records dice that have no target."""
        result = self.result(purpose, who, self.dice.roll(key or purpose, pool))
        self.emit(ev.Rolled(result))
        return result.roll.total

    def finish(
        self, line: str, label: str, move: dict[str, Any], before: Cursor, time: datetime
    ) -> Entry:
        self.dice.require_empty()
        self._require_keepable_secret()
        self._follow_ask()
        self._record_known_states()
        if self.author:
            self._people.setdefault(self.author, _identity(self[self.author]))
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
            throws=tuple(self.dice.throws),
            amends=self._amends,
            move=move,
            inherits_secrecy=self._asked_for == "public" and self.visibility != "public",
            filed=self.campaign.changes(),
            author=self.author,
            request=self.request,
            unseen=tuple(self._unseen),
            game_time=self.game.calendar.time(self.game.clock),
        )

    def _follow_ask(self) -> None:
        if not (was := self._before.ask):
            return
        if (ask := self.game.ask) and ask.began == was.began:
            played = () if self.visibility == "secret" else tuple(self._events)
            follower = AskFollower(ask, self._before, self.game, played, is_answer=self.answers_ask)
            self.warnings += follower.warnings()
            for event in follower.events():
                self.emit(event)
        elif not any(isinstance(event, ev.AskEnded) for event in self._events):
            names = listed(self._before.characters[who].name for who in was.waiting)
            self.warnings.append(f"The ask for {was.title} ends with no answer from {names}.")

    def _require_keepable_secret(self) -> None:
        """`secret` and `blind` are promises, so they are refused where they could not be kept."""
        if self.visibility == "public":
            return
        for event in self._events:
            # The players know that a blind attack was made, and so that it used an arrow.
            if self.visibility == "blind" and isinstance(event, ev.ThingsChanged):
                continue
            if shown := given_away(event, self._before, self.game):
                raise Refusal(
                    f"This cannot be {self.visibility}: the players would see {shown}."
                    " Use “hidden” for a character, or “public” in a fix."
                )

    def _record_known_states(self) -> None:
        """A life bar that moved would tell the players what a secret or blind roll did."""
        touched = dict.fromkeys((*self._people, *sorted(self._concealed)))
        for who in filter(self.game.characters.__contains__, touched):
            character, was = self[who], self._before.characters.get(who) or self[who]
            before, now = was.known_state, character.known_state
            if character.has_unseen_changes and not character.hidden:
                self._warn_of_known_state(character, was)
            # Said again even if it is the same, so that the entry alone tells what was on view.
            if (now or before) and ev.Concealed(who, now) not in self._events:
                self.emit(ev.Concealed(who, now))

    def _warn_of_known_state(self, character: Character, was: Character) -> None:
        known, before = character.known, was.known_state
        newly_on_the_table = _is_on_the_table(character.known_state) and not _is_on_the_table(
            before
        )
        if not was.has_unseen_changes or newly_on_the_table:
            self.warnings.append(
                f"The players’ view keeps {character.name} as they were, until you reveal them."
            )
        elif _is_on_the_table(character.known_state) and known.status != was.known.status:
            shown = (
                "back up" if known.status == "ok" else self.game.rules.say(in_words(known.status))
            )
            self.warnings.append(f"The players see {character.name} {shown}, but no secret figure.")
