"""What a player is asked for and offered, worked out from no more than they know."""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean_line
from gmdesk.base.values import replace
from gmdesk.commands.offers import Offer, OfferRow
from gmdesk.commands.system import System, system_of
from gmdesk.engine.moves.asks import asked_check
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.state.ask import INITIATIVE
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.views.players.known import KnownSelf
from gmdesk.views.players.offers import AskView, OfferView, Option, OptionRow
from gmdesk.views.players.sheet import as_their_player_knows

_LABEL = re.compile(r"\[[^\]]*\]")


def ask_view(game: Game, seat: str) -> AskView | None:
    """None unless the GM is waiting for this PC."""
    if not (ask := game.ask) or seat not in ask.waiting:
        return None
    if (one := as_their_player_knows(game.characters[seat])).hidden:
        return None
    system_of(game).commands()  # That loads the game's own moves, of which the ask holds one.
    try:
        check = asked_check(with_character(game, one), ask, seat)
    except Refusal:
        return None  # Their sheet has lost the roll since. `ask rest` tells the GM so.
    roll = "Initiative" if ask.purpose == INITIATIVE else _names(check.pool)
    dice = bare_dice(check.pool)
    target = "" if ask.blind else clean_line(check.target_text).strip()
    key = _key(str(game.times_asked.get(seat)), roll, target)
    return AskView(key, roll or dice, dice, target, _row_views(answer_rows(game, one)))


def bare_dice(pool: Pool) -> str:
    """Without the labels, which are the GM's."""
    return _LABEL.sub("", pool.notation)


def answer_rows(game: Game, character: Character) -> tuple[OfferRow, ...]:
    if game.ask and game.ask.purpose == INITIATIVE:
        return ()
    return system_of(game).before_a_roll(character)


class OfferViews:
    """Most commands leave most seats' offers as they were, and those are not made again."""

    def __init__(self) -> None:
        self._made: dict[str, tuple[object, tuple[OfferView, ...]]] = {}

    def of(self, game: Game, known: KnownSelf) -> tuple[OfferView, ...]:
        seat, sources = known.character.id, (known, game.ask, game.in_session, game.house)
        if (made := self._made.get(seat)) and made[0] == sources:
            return made[1]
        views = tuple(_offer_view(game, *each) for each in offers(game, known).items())
        self._made[seat] = sources, views
        return views


def offers(game: Game, known: KnownSelf) -> dict[str, Offer]:
    """What a player may do, by key. Between sessions nothing, since any entry would begin the
    next."""
    system, character = system_of(game), known.character
    if (
        not character.pc
        or character.hidden
        or character.away
        or (game.session and not game.in_session)
    ):
        return {}
    found = []
    is_up = character.known.status == "ok"
    # Someone who is asked must not try the same roll out first.
    if is_up and not (game.ask and character.id in game.ask.waiting):
        rows = (*system.sheet_roll(character), *system.before_a_roll(character))
        found.append(Offer("roll", "Roll from your sheet", "roll {}", rows, has_dice=True))
    found += system.offers(known)
    if character.known.status != "dead":
        found += _uses(known, system, is_able=is_up and not character.disabled_by)
    possible = (each for each in found if all(r.answers for r in each.rows if r.required))
    # A form that was opened for one roll must not spend on the next, however alike they are.
    return {
        _key(each.title, str(known.moments.get(each.amends or each.blow, ""))): each
        for each in possible
    }


def _uses(known: KnownSelf, system: System, *, is_able: bool) -> Iterator[Offer]:
    result, commands = known.latest_roll, system.commands()
    held = (each for each in known.character.own_counters if each.held)
    for counter in (each for each in held if each.name not in system.gms_counters):
        use = f"Use {counter.name} ({counter.held} left)"
        if not counter.rerolls and is_able:
            yield Offer("spend", use, f"counter {{}} {commands.quoted(counter.name)} -1")
        elif counter.rerolls and result and (roll := known.own_roll):
            title = f"{use} to reroll your {roll.total}"
            yield Offer("spend", title, "reroll {}", amends=result.entry)


def chosen_words(rows: Sequence[OfferRow], keys: Iterable[str]) -> str | None:
    """Our own words for the options with these keys. None unless they make a whole choice."""
    left, words = set(keys), ""
    for row in rows:
        own = {_key(row.title, text): text for _, text in row.answers}
        picked = [text for key, text in own.items() if key in left]
        if (row.required and not picked) or (picked[1:] and not row.several):
            return None
        left -= own.keys()
        words += "".join(picked)
    return None if left else words


def with_character(game: Game, character: Character) -> Game:
    return replace(game, characters=game.characters | {character.id: character})


def _offer_view(game: Game, key: str, offer: Offer) -> OfferView:
    die = system_of(game).usual_die if offer.kind == "roll" else ""
    title, rows = clean_line(offer.title), _row_views(offer.rows)
    return OfferView(key, offer.kind, title, rows, offer.has_dice, die)


def _row_views(rows: Sequence[OfferRow]) -> tuple[OptionRow, ...]:
    return tuple(
        OptionRow(
            row.title,
            tuple(Option(_key(row.title, text), clean_line(label)) for label, text in row.answers),
            row.required,
            row.several,
        )
        for row in rows
        if row.answers
    )


def _names(pool: Pool) -> str:
    named = (term for term in pool.terms if term.public_label and not term.notation.isdigit())
    return " + ".join(clean_line(term.public_label) for term in named)


def _key(*seen: str) -> str:
    """A form's key: a hash of what the player is shown, so it leaks nothing and changes with
    that."""
    return sha256("\n".join(seen).encode(errors="replace")).hexdigest()[:16]
