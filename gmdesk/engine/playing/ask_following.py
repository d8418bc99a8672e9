"""What any command does to the open ask. A secret one changes nothing that a phone shows."""

from collections.abc import Iterator, Sequence

from gmdesk.base.text import listed
from gmdesk.engine.history import events as ev
from gmdesk.engine.rolls.result import Result
from gmdesk.engine.state.ask import INITIATIVE, Answer, Ask, ratings
from gmdesk.engine.state.game import Game


class AskFollower:
    def __init__(
        self, ask: Ask, before: Game, after: Game, played: Sequence[ev.Event], *, is_answer: bool
    ) -> None:
        """`before` and `after` are the game on either side of what was `played` in the open.

        A command that `is_answer` need not look like the ask: its dice may have been changed.
        """
        self._ask, self._before, self._after = ask, before, after
        self._played, self._is_answer = played, is_answer

    def events(self) -> Iterator[ev.Event]:
        ask, people = self._ask, self._before.characters
        results = self._answering()
        answers = tuple(Answer.of(people[who].name, each) for who, each in results.items())
        excused = [who for who in ask.waiting if who not in results and self._is_excused(who)]
        done = (*results, *excused)
        waiting = tuple(people[who].name for who in ask.waiting if who not in done)
        if not waiting or self._has_lapsed():
            unanswered = (*(people[who].name for who in excused), *waiting)
            yield ev.AskEnded(ask.title, ask.answers + answers, unanswered)
        elif done:
            yield ev.AskAnswered(done, answers, waiting)

    def warnings(self) -> Iterator[str]:
        """A roll that lacks the ask's consequences cannot stand for it."""
        alike = {each.who for each in self._alike() if each.purpose == "check"}
        if self._ask.purpose != INITIATIVE and (still := alike - self._answering().keys()):
            names = listed(each.name for each in self._after.party if each.id in still)
            yield f"That roll has none of the ask’s consequences. Still asked: {names}."

    def _alike(self) -> Iterator[Result]:
        waiting = self._ask.waiting
        for result in (each.result for each in self._played if isinstance(each, ev.Rolled)):
            # A roll that someone's action forces is another matter, however like it is.
            forced = result.rival and not result.opposition
            if result.who not in waiting or forced:
                continue
            if self._is_answer or set(waiting[result.who]) <= set(ratings(result.roll.pool)):
                yield result

    def _answering(self) -> dict[str, Result]:
        return {each.who: each for each in self._alike() if each.purpose == self._ask.purpose}

    def _is_excused(self, who: str) -> bool:
        character = self._after.characters.get(who)
        if character is None or character.away or not character.pc:
            return True
        if self._ask.purpose == INITIATIVE:
            return not self._after.fighting(who)
        was, now = self._before.characters[who].known.status, character.known.status
        # What a roll is made to avoid still reaches those who are down.
        return was != now and (
            now == "dead" or (now != "ok" and self._ask.purpose in ("check", "task"))
        )

    def _has_lapsed(self) -> bool:
        """Initiative is called until someone on view has acted, or has passed their turn."""
        if self._ask.purpose != INITIATIVE:
            return False
        people, active = self._before.characters, self._before.active
        for event in self._played:
            match event:
                case ev.RoundBegan():
                    return True
                case ev.ActionSpent(who) if who in people and not people[who].hidden:
                    return True
                case ev.TurnBegan(settled=True) if active and not active.hidden:
                    return True
        return False
