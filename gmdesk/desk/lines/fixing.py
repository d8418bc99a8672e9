"""`fix`: replacing an earlier command, and playing the later ones again with their own dice."""

from collections.abc import Iterator

from gmdesk.base.errors import Objection, Refusal
from gmdesk.base.spans import Span, span
from gmdesk.base.text import counted, shortened
from gmdesk.base.values import Value, replace
from gmdesk.commands.host import Host
from gmdesk.commands.parse import Intent, parse_line
from gmdesk.commands.plan import Change
from gmdesk.commands.speech.known import Known
from gmdesk.desk.lines.playing import Played, now, play, transaction_for
from gmdesk.desk.lines.understanding import Interpreter
from gmdesk.dice import Effort, TooCostly
from gmdesk.engine.history import events as ev
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.history.entry import Cursor, Entry
from gmdesk.engine.history.log import Log, commands_back, game_at, replay
from gmdesk.engine.moves import replay_moves
from gmdesk.engine.moves.amendments import LandDamage
from gmdesk.engine.moves.move import stored
from gmdesk.engine.moves.whole import play_whole
from gmdesk.engine.playing.transaction import Transaction, effort_for_a_command
from gmdesk.engine.rolls.dice_source import DiceSource
from gmdesk.engine.rolls.result import Throw
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.records import inverse
from gmdesk.views.gm.entries import narrate
from gmdesk.views.words.status import character_line

MAX_COMMANDS_BACK = 500
_TOO_FAR_BACK = "Too much has been played since then. Put it right with hurt, heal or set."


class Sender(Value, frozen=True):
    """A player whose answer to a roll is a fix of it."""

    seat: str
    throws: tuple[Throw, ...]
    """Their real dice, which take the place of any that were rolled for the same."""
    awaits_damage: bool


def fix(
    log: Log,
    host: Host,
    game: Game,
    cursor: Cursor,
    which: int,
    line: str,
    start: int,
    sender: Sender | None = None,
) -> Played:
    untouched, (target, *later) = _commands_from(log, which, game.session)
    was = game_at(log, (untouched or [target])[0].before.tip)
    for entry in untouched:
        was = replay(was, entry)
    campaign = host.campaign.draft()
    for entry in reversed([target, *later]):
        campaign.absorb(inverse(entry.filed))
    player = _Player(host, campaign)
    try:
        played = player.instead(target, line[start:], was, sender)
    except Refusal as refusal:
        at = None if refusal.at is None else start + refusal.at
        lines = [each._replace(line=line[:start] + each.line) for each in refusal.suggestions]
        raise Refusal(f"In place of {_cited(target)}: {refusal}", at, lines) from refusal
    is_the_same = played.entry.move == target.move
    revisions, warnings, was = [played.entry], played.warnings, replay(was, target)
    for entry in later:
        try:
            played = player.again(entry, was, played.game)
        except TooCostly as error:
            raise Refusal(_TOO_FAR_BACK) from error
        except Refusal as refusal:
            if target.awaits_damage and not revisions[0].awaits_damage and is_the_same:
                return _landed_now(log, host, game, cursor, target, sender)
            why = str(refusal)
            if isinstance(refusal, Objection):
                why = f"{refusal.reason} First fix #{entry.number} with “force” {refusal.when}."
            raise Refusal(
                f"Nothing was fixed, because {_cited(entry)} would no longer work: {why}"
            ) from refusal
        was = replay(was, entry)
        if played.entry != entry:
            revisions.append(played.entry)
            warnings += tuple(f"#{entry.number} {each}" for each in played.warnings)
    if later:
        _require_same_turn(game, played.game)
        warnings += tuple(_turns_owed(game, played.game))
    olds = {entry.number: entry for entry in later}
    told = _differences(revisions, olds, game, played.game)
    differences = tuple(tuple(each.pieces()) for each in told)
    entry = Entry(
        log.last + 1,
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
        filed=campaign.changes(),
    )
    return Played(entry, played.game, warnings)


def _landed_now(
    log: Log, host: Host, game: Game, cursor: Cursor, hit: Entry, sender: Sender | None
) -> Played:
    """The table has gone on while it waited for a player's damage, in a way that the damage would
    have prevented. Neither's dice may be lost."""
    dice = DiceSource(host.random(), earlier=sender.throws if sender else (), trusting=True)
    tx, move = (
        Transaction(game, host.campaign, log.last + 1, dice, "public"),
        LandDamage(hit.number),
    )
    tx.author = sender.seat if sender else ""
    play_whole(move, tx, cursor.tip)
    entry = tx.finish(f"fix {hit.number} {hit.line}", "", stored(move), cursor, now())
    late = f"The damage of #{hit.number} lands only now, and what was played since stands."
    return Played(entry, tx.game, (*tx.warnings, late))


def _cited(entry: Entry) -> str:
    return f"#{entry.number} ({shortened(entry.line)})"


def _commands_from(log: Log, which: int, session: int) -> tuple[list[Entry], list[Entry]]:
    """The command to fix with all that follow it, after any that must be gone through to reach it.

    The stored chain still holds the commands that an earlier `fix` replaced, so the game before
    this one is rebuilt from a point that no `fix` has touched.
    """
    walked: list[Entry] = []
    count = 0
    for entry, earliest_fixed in commands_back(log):
        if entry.session != session or (not count and entry.number < which):
            break
        if not count and len(walked) == MAX_COMMANDS_BACK:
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


class _Player:
    """Plays the commands of one `fix`, which share the effort that a line is allowed."""

    def __init__(self, host: Host, campaign: Campaign) -> None:
        """`campaign` is as it was before the first of them, and follows them as they are played."""
        self._host, self._random, self._campaign = host, host.random(), campaign
        self._effort, self._odds_effort = effort_for_a_command(), Effort()

    def instead(self, old: Entry, line: str, game: Game, sender: Sender | None) -> Played:
        def parse(line: str) -> Intent:
            return parse_line(line, game, self._campaign, self._host, replaces=old)

        intent = Interpreter(line, Known(game, self._host), parse, lambda intent: intent).run()
        if not isinstance(plan := intent.plan, Change):
            raise Refusal(f"“{intent.command.name}” plays nothing. Give a command that does.")
        # Retyping a secret without the word for it must not show it to the players.
        inherited = replace(intent, visibility=intent.visibility or old.visibility)
        tx = transaction_for(inherited, old.number, self._random, old.throws)
        if sender:
            keys = [each.key for each in sender.throws]
            earlier = (*sender.throws, *(each for each in old.throws if each.key not in keys))
            tx.dice = DiceSource(
                self._random, intent.given, earlier, force=intent.force, trusting=True
            )
            tx.author, tx.awaits_damage = sender.seat, sender.awaits_damage
        else:
            # The same attack again is how the desk rolls a player's damage for them.
            tx.awaits_damage = old.awaits_damage and stored(plan.move) != old.move
        tx.effort, tx.odds_effort = self._effort, self._odds_effort
        tx.precedent = replay_moves.precedent_of(old)
        if intent.visibility != "public":
            tx.precedent = replay_moves.with_hiding(tx.precedent, old)
        played = play(tx, intent, plan, old.before)
        if played.game.session != old.session:
            raise Refusal("It would fall in another session.")
        self._campaign.absorb(played.entry.filed)
        author = old.author if old.author in played.entry.people else ""
        return replace(played, entry=replace(played.entry, time=old.time, author=author))

    def again(self, old: Entry, was: Game, game: Game) -> Played:
        """`was` is the game that it was played on, and `game` the one that stands there now."""
        if old.move:
            tx = replay_moves.transaction_again(old, game, self._campaign, self._random)
            tx.effort, tx.odds_effort = self._effort, self._odds_effort
            entry = replace(replay_moves.play(tx, old), open_moments=old.open_moments)
            played = Played(entry, tx.game, tuple(tx.warnings))
        else:
            played = Played(*replay_moves.repeat(old, was, game, self._campaign))
        self._campaign.absorb(played.entry.filed)
        return played


def _require_same_turn(was: Game, fixed: Game) -> None:
    acting = set(fixed.fight.acting if fixed.fight else ())
    if (
        was.fight
        and was.active
        and (acting.isdisjoint(was.fight.acting) or was.round != fixed.round)
    ):
        raise Refusal(
            f"Nothing was fixed, because it would no longer be {was.active.name}’s turn in round"
            f" {was.round}. Change the order with init, join or leave."
        )


def _turns_owed(was: Game, fixed: Game) -> Iterator[str]:
    if was.fight and fixed.fight:
        for who in fixed.fight.order:
            if not was.fight.is_due(who) and fixed.fight.is_due(who):
                yield f"{fixed.characters[who].name} still has a turn to come this round."


def _differences(
    revisions: list[Entry], olds: dict[int, Entry], was: Game, fixed: Game
) -> Iterator[Span]:
    for revision in revisions:
        old = olds.get(revision.number)
        first, *rest = lines = narrate(revision)
        if old is None or narrate(old) != lines:
            yield from (span(f"#{revision.number} ", first), *rest)
    for character in fixed.characters.values():
        before = was.characters.get(character.id)
        if before and character_line(was, before) != character_line(fixed, character):
            yield span("Now ", character_line(fixed, character))
