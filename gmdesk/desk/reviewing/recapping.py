"""Recaps of a save. Each session is read from its own stretch of the log, and from no other."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from gmdesk.base.errors import Refusal
from gmdesk.base.progress import Progress
from gmdesk.base.text import clean_line, date_text
from gmdesk.base.values import replace
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Mark
from gmdesk.engine.history.log import Log, Stretch, cursor_of, game_at
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import rules_named
from gmdesk.views.exports.recap import Recap, SessionRecap
from gmdesk.views.figures import Figures
from gmdesk.views.gm import happenings as gm
from gmdesk.views.item import Item
from gmdesk.views.players import log as players_log
from gmdesk.views.players import table as players
from gmdesk.views.players.acquaintances import known_lists
from gmdesk.views.recap.scenes import scenes_of

_MAX_KNOWN = 30


class Recapper:
    """To the players, a session in which they saw nothing is one that was never played."""

    def __init__(
        self,
        name: str,
        log: Log,
        game: Game,
        campaign: Campaign,
        marks: Mapping[int, Mark],
        progress: Progress,
        *,
        for_players: bool,
        seat: str,
        whose: str,
        admits: Callable[[Item], bool] | None,
        picture: Callable[[str], str],
    ) -> None:
        """`game` is the latest. With `admits`, only those entries are told.

        `seat` is the id of the PC whose copy it is, if any, and `whose` says so at its top.
        """
        self._name, self._log, self._game, self._campaign = name, log, game, campaign
        self._marks, self._progress, self._admits = marks, progress, admits
        self._for_players, self._seat, self._whose = for_players, seat, whose
        self._picture = picture
        self._rules = rules_named(game.rules_name)
        self._numbers = range(1, game.session + 1)

    def latest(self) -> Recap:
        for number in reversed(self._numbers):
            if session := self._session(number):
                return self._recap(session.heading, number, [session], is_chronicle=False)
        raise Refusal("There is nothing to recap yet.")

    def one(self, number: int) -> Recap:
        """One session's recap. It has no scenes if there is nothing to tell."""
        session = self._session(number) or SessionRecap(f"Session {number}", [], [])
        return self._recap(session.heading, number, [session], is_chronicle=False)

    def of(self, spans: Sequence[range]) -> Recap:
        """One session, or else a chronicle."""
        numbers = [number for number in self._numbers if any(number in span for span in spans)]
        if len(spans) == 1 == len(spans[0]):
            if not (numbers and (session := self._session(numbers[0]))):
                raise self._no_session(spans[0].start)
            return self._recap(session.heading, numbers[0], [session], is_chronicle=False)
        for span in spans:
            if not any(self._session(number) for number in numbers if number in span):
                raise self._no_session(span.start)
        return self._recap("A chronicle", numbers[-1], self._sessions(numbers), is_chronicle=True)

    def _sessions(self, numbers: Sequence[int]) -> Iterator[SessionRecap]:
        for done, number in enumerate(numbers):
            self._progress(done, len(numbers))
            if (session := self._session(number)) and session.scenes:
                yield session

    def _no_session(self, number: int) -> Refusal:
        first = next(filter(self._session, self._numbers), 0)
        last = next(filter(self._session, reversed(self._numbers)), 0)
        if not first:
            return Refusal("There is nothing to recap yet.")
        known = first if first == last else f"{first} to {last}"
        return Refusal(f"There is no session {number}. Try {known}.")

    def _recap(
        self, subtitle: str, last: int, sessions: Iterable[SessionRecap], *, is_chronicle: bool
    ) -> Recap:
        game = self._game if last == self._game.session else game_at(self._log, self._end(last))
        if self._for_players:
            party, title = players.party(game), players.title(game) or "The story so far"
            whose = self._whose
        else:
            true = (
                replace(one, known_state=None, known_as=self._called(one)) for one in game.party
            )
            party = tuple(map(players.character_view, true))
            title, whose = clean_line(game.title or self._name), "The GM’s copy, secrets included"
        # A filter's recap has only what the filter admits.
        known = (
            known_lists(self._campaign, self._seat, _MAX_KNOWN, last)
            if self._for_players and not self._admits
            else ()
        )
        return Recap(
            self._rules,
            title,
            subtitle,
            whose,
            is_chronicle,
            sessions,
            party,
            known,
            not self._for_players,
            self._picture,
        )

    @cached_property
    def _renamed(self) -> dict[str, str]:
        return self._campaign.renamed()

    def _called(self, character: Character) -> str:
        return self._renamed.get(character.id, character.name)

    def _end(self, number: int) -> int:
        """A session's latest entry that counts."""
        following = self._campaign.session(number + 1)
        return following.after if following else cursor_of(self._log).tip

    def _session(self, number: int) -> SessionRecap | None:
        if not (played := self._campaign.session(number)):
            return None
        stretch = Stretch(self._log, played.after, self._end(number), secrets=not self._for_players)
        opening = stretch.opening
        if self._for_players:
            handouts = self._campaign.handouts()
            happenings = list(players_log.happenings(stretch, self._marks, handouts, self._seat))
            scene = players_log.public_title(opening)
        else:
            happenings = list(gm.happenings(stretch, self._marks, self._renamed))
            scene = clean_line(opening.scene)
        played_scenes = {each.number: each for each in self._campaign.scenes(number)}
        if admits := self._admits:
            happenings = [each for each in happenings if each.item and admits(each.item)]
            told = {each.scene_number for each in happenings}
            played_scenes = {n: each for n, each in played_scenes.items() if n in told}
        if not (happenings or any(each.summary for each in played_scenes.values())):
            return None
        scenes = scenes_of(
            self._rules,
            happenings,
            (opening.scene_number, scene),
            played_scenes,
            for_players=self._for_players,
            is_filtered=bool(admits),
        )
        figures = Figures(self._rules, (each.item for each in happenings if each.item))
        return SessionRecap(
            f"Session {number}" + (f" · {date_text(happenings[0].time)}" if happenings else ""),
            list(scenes),
            [
                (character.name, tally)
                for character, tally in figures.characters()
                if character.pc and tally.rolls
            ],
        )
