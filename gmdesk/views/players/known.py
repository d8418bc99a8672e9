"""A PC as their own player knows them.

The game's open rolls and blows follow the truth, so the known ones are read from the history.
"""

from collections.abc import Iterable, Iterator, Sequence

from gmdesk.base.values import Value, replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.history.log import Log, game_at, newest_first
from gmdesk.engine.rolls.pool import Roll
from gmdesk.engine.rolls.result import Result
from gmdesk.engine.sheets.damage import NO_DAMAGE
from gmdesk.engine.state.calendar import MINUTE
from gmdesk.engine.state.character import Blow, Character
from gmdesk.engine.state.game import Game
from gmdesk.views.players.sheet import as_their_player_knows
from gmdesk.views.players.turns import known_turn

_ROLLS_LOOKED_BACK = 30
"""Only those that the players saw count, so that no secret can push another out of reach."""


class KnownSelf(Value, frozen=True):
    """An offer that is made from this alone can leak nothing."""

    character: Character
    """With the last blow that was seen to land, if it still seems to be open."""
    latest_roll: Result | None = None
    """The latest that they were seen to have a part in, if it can be changed in the open."""
    owes_roll_against_death: bool = False
    """They are dying, and in a fight it is their turn and they have not made one."""
    moments: dict[int, int] = {}
    """For the entries of that roll and that blow, the number that a phone may know each by."""

    @property
    def own_roll(self) -> Roll | None:
        """Their side of the `latest_roll`."""
        if not (result := self.latest_roll) or result.standard.automatic:
            return None
        return result.roll if result.who == self.character.id else result.opposition

    @property
    def short_by(self) -> int:
        """The least that would turn their side of the `latest_roll`, where they know the target."""
        result, roll = self.latest_roll, self.own_roll
        if not (result and roll) or result.work or (margin := result.margin) is None:
            return 0
        meets = result.standard.equal == "success"
        if roll is result.opposition:
            return margin + meets if result.succeeded else 0
        is_known = result.opposition or not result.rival
        return max(-margin + (not meets), 0) if is_known and not result.succeeded else 0


def known_self(log: Log, game: Game, character: Character) -> KnownSelf:
    return known_selves(log, game, [character])[0]


def known_selves(log: Log, game: Game, ones: Iterable[Character]) -> list[KnownSelf]:
    """The history is read once for them all."""
    lately = list(_lately(log))
    return [_known_self(log, lately, game, one) for one in ones]


def _known_self(log: Log, lately: Sequence[Entry], game: Game, character: Character) -> KnownSelf:
    blow, result = _blow(lately, character.id), _latest_roll(lately, game, character.id)
    return KnownSelf(
        replace(as_their_player_knows(character), blow=blow),
        result,
        character.known.status == "dying"
        and _may_roll_against_death(log, lately, game, character.id),
        {each.entry: log.entry(each.entry).open_moments for each in (blow, result) if each},
    )


def _lately(log: Log) -> Iterator[Entry]:
    """What was no secret, newest first, since the moment last passed."""
    rolls = 0
    for record in newest_first(log, secrets=False):
        entry = record.entry.without_unseen
        if record.standing != "counts" or entry.visibility == "secret":
            continue
        if any(map(_closes_rolls, entry.events)) or rolls == _ROLLS_LOOKED_BACK:
            return
        yield entry
        rolls += any(
            each.purpose in ("check", "attack") and _is_on_view(entry, each.who)
            for each in entry.results
        )


def _closes_rolls(event: ev.Event) -> bool:
    if isinstance(event, ev.TimePassed):
        return event.seconds >= MINUTE
    return isinstance(event, ev.SceneBegan | ev.SessionEnded | ev.AdventureChosen)


def _is_on_view(entry: Entry, who: str) -> bool:
    return not who or bool(entry.people[who].known_as)


def _latest_roll(lately: Sequence[Entry], game: Game, who: str) -> Result | None:
    for entry in lately:
        for result in reversed(entry.results if who in entry.people else ()):
            if who not in result.rollers or game.rules.roll_kind(result.purpose).aside:
                continue
            public = entry.visibility == "public"
            if result.who == who:
                kind = game.rules.roll_kind(result.purpose)
                judged_openly = public and _is_on_view(entry, result.rival) and not kind.heals
                return result if judged_openly and kind.amendable and kind.is_attempt else None
            if public and (result.strike or _is_on_view(entry, result.who)):
                # Which of several defences an amendment would reach is not theirs to work out.
                return None if result.group and result.strike else result
    return None


def _blow(lately: Sequence[Entry], who: str) -> Blow | None:
    absorbed = NO_DAMAGE
    for entry in (each for each in lately if each.visibility == "public" and who in each.people):
        for event in reversed(entry.events):
            if not isinstance(event, ev.Personal) or event.who != who:
                continue
            match event:
                case ev.Healed():
                    return None
                case ev.Absorbed():
                    absorbed += event.damage
                case ev.Hurt(damage=damage) if damage:
                    return Blow(damage - absorbed, entry=entry.number)
                case ev.Struck():
                    if (seen := event.seen or event).damage or seen.instead_of:
                        return Blow(seen.damage - absorbed, entry=entry.number)
    return None


def _may_roll_against_death(log: Log, lately: Sequence[Entry], game: Game, who: str) -> bool:
    if not game.fight or not game.fighting(who):
        return True
    if who not in (turn := known_turn(game)).members:
        return False
    for entry in (each for each in lately if each.number > game.fight.began):
        kinds = (game.rules.roll_kind(each.purpose) for each in entry.results if each.who == who)
        if any(kind.against_death for kind in kinds):
            return known_turn(game_at(log, entry.number)).round != turn.round
    return True
