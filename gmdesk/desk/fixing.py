"""`fix`: replacing an earlier command, and playing the later ones again with their own dice."""

from collections.abc import Iterator
from functools import partial

from gmdesk.base.errors import Refusal
from gmdesk.base.text import counted, fold, shortened
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.plan import Change
from gmdesk.commands.reading import read
from gmdesk.commands.words import Words, verb_of
from gmdesk.desk.playing import Played, now, play
from gmdesk.dice import Effort, TooCostly
from gmdesk.game import events as ev
from gmdesk.game.act import patience
from gmdesk.game.entry import Cursor, Entry
from gmdesk.game.history import Journal, commands_back, game_at, replay
from gmdesk.game.narration import narrate
from gmdesk.game.standing import character_line
from gmdesk.game.state import Game

MOST_COMMANDS_BACK = 500
_TOO_FAR_BACK = "Too much has been played since then. Put it right with hurt, heal, pp or set."


def fix(
    journal: Journal, host: Host, game: Game, cursor: Cursor, which: int, line: str, start: int
) -> Played:
    untouched, (target, *later) = _commands_from(journal, which, game.session)
    state = game_at(journal, (untouched or [target])[0].before.tip)
    for entry in untouched:
        state = replay(state, entry)
    replaying = _Replaying(host)
    try:
        played = replaying.again(target, line[start:], state)
    except Refusal as refusal:
        at = None if refusal.at is None else start + refusal.at
        raise Refusal(f"In place of {_cited(target)}: {refusal}", at) from refusal
    revisions, warnings = [played.entry], played.warnings
    for entry in later:
        try:
            played = replaying.later(entry, played.game)
        except TooCostly as error:
            raise Refusal(_TOO_FAR_BACK) from error
        except Refusal as refusal:
            raise Refusal(
                f"Nothing was fixed, because {_cited(entry)} would no longer work: {refusal}"
            ) from refusal
        revisions += [played.entry] if played.entry != entry else []
    olds = {entry.number: entry for entry in later}
    differences = tuple(_differences(revisions, olds, game, played.game))
    entry = Entry(
        journal.last + 1,
        now(),
        game.session,
        game.rules_name,
        line.strip(),
        cursor,
        (ev.Fixed(target.number, target.line, differences, played.game),),
        scene=played.game.scene,
        round=played.game.round,
        amends=target.number,
        revisions=tuple(revisions),
    )
    return Played(entry, played.game, warnings)


def _cited(entry: Entry) -> str:
    return f"#{entry.number} ({shortened(entry.line)})"


def _commands_from(journal: Journal, which: int, session: int) -> tuple[list[Entry], list[Entry]]:
    """The command to fix with all that follow it, after any that must be gone through to reach it.

    The stored chain still holds the commands that an earlier `fix` replaced, so the game before
    this one is rebuilt from a point that no `fix` has touched.
    """
    walked: list[Entry] = []
    count = 0
    for entry, earliest_fixed in commands_back(journal):
        if entry.session != session or (not count and entry.number < which):
            break
        if not count and len(walked) == MOST_COMMANDS_BACK:
            raise Refusal(_TOO_FAR_BACK)
        walked.append(entry)
        if not count and (entry.number == which or len(walked) == -which):
            count = len(walked)
        if count and not 0 < earliest_fixed < entry.number:
            break
    if not count and which < 0:
        raise Refusal(f"This session has {counted(len(walked), 'command')} to fix, not {-which}.")
    if not count:
        raise Refusal(
            f"#{which} is not a command of this session that still counts. See the log’s numbers."
        )
    return walked[count:][::-1], walked[:count][::-1]


class _Replaying:
    def __init__(self, host: Host) -> None:
        self._host, self._random = host, host.random()
        self._play = partial(play, effort=patience(), odds_effort=Effort())

    def again(self, old: Entry, line: str, game: Game) -> Played:
        intent = read(Words(line, game), self._host)
        if not isinstance(plan := intent.plan, Change):
            raise Refusal(f"“{intent.command.name}” plays nothing. Give a command that does.")
        # Retyping a secret roll without the word must not show it to the players.
        intent = replace(intent, visibility=intent.visibility or old.visibility)
        played = self._play(
            intent, plan, game, old.number, old.before, self._random, earlier=old.throws
        )
        if played.game.session != old.session:
            raise Refusal("It would fall in another session.")
        return replace(played, entry=replace(played.entry, time=old.time))

    def later(self, old: Entry, game: Game) -> Played:
        if not verb_of(old.line, 0, game)[0].outside:
            return self.again(old, old.line, game)
        # Its file may have changed or gone since, so what it did then is done again.
        try:
            after = replay(game, old)
        except Refusal as refusal:
            raise Refusal("Someone that it names would not be at the table.") from refusal
        if len({fold(one.name) for one in after.characters.values()}) < len(after.characters):
            raise Refusal("Two characters would have the same name.")
        if not after.in_session:
            raise Refusal("The session would have ended by then.")
        return Played(replace(old, scene=after.scene), after)


def _differences(
    revisions: list[Entry], olds: dict[int, Entry], was: Game, now_: Game
) -> Iterator[str]:
    for revision in revisions:
        old = olds.get(revision.number)
        first, *rest = lines = narrate(revision)
        if old is None or narrate(old) != lines:
            yield from (f"#{revision.number} {first}", *rest)
    for one in now_.characters.values():
        before = was.characters.get(one.id)
        if before and character_line(was, before) != character_line(now_, one):
            yield f"Now {character_line(now_, one)}"
