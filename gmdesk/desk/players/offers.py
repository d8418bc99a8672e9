"""What a player is asked for and offered, worked out from no more than they know."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256

from gmdesk.base.errors import Refusal
from gmdesk.base.text import clean_line
from gmdesk.base.values import replace
from gmdesk.commands.offers import Offer, OfferRow
from gmdesk.commands.system import System, system_of
from gmdesk.commands.usual_offers import damage_offers, thing_offers
from gmdesk.engine.moves.asks import asked_check, check_in
from gmdesk.engine.moves.move import restored
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.damage import NO_DAMAGE
from gmdesk.engine.state.ask import INITIATIVE, Ask
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.views.players.known import KnownSelf
from gmdesk.views.players.offers import AskView, OfferView, Option, OptionRow
from gmdesk.views.players.sheet import as_their_player_knows

END_OF_TURN = "next"
Maker = Callable[[System, KnownSelf], Iterable[Offer]]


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
    dice = check.pool.bare_notation
    target = _rival(game, ask) if isinstance(check.target, Pool) else check.target_text
    target = "" if ask.blind else clean_line(target).strip()
    key = _key(str(game.times_asked.get(seat)), roll, target)
    return AskView(key, roll or dice, dice, target, _row_views(answer_rows(game, one)))


def _rival(game: Game, ask: Ask) -> str:
    """Their dice are on their sheet, and their total is told with the result."""
    rival = game.characters.get(check_in(restored(ask.move, game.rules)).rival(game))
    return f"vs {rival.known_as}" if rival and not rival.hidden else ""


def answer_rows(game: Game, character: Character) -> tuple[OfferRow, ...]:
    if game.ask and game.ask.purpose == INITIATIVE:
        return ()
    system = system_of(game)
    return _seldom((*system.traits_to_add(character), *system.before_a_roll(character)))


def _seldom(rows: Iterable[OfferRow]) -> tuple[OfferRow, ...]:
    return tuple(replace(each, is_seldom=True) for each in rows)


class Offers:
    """Most commands leave most of a seat's offers as they were, and those are not made again."""

    def __init__(self) -> None:
        self._made: dict[tuple[str, Maker], tuple[object, list[tuple[Offer, OfferView]]]] = {}

    def views(self, game: Game, known: KnownSelf) -> tuple[OfferView, ...]:
        return tuple(view for _, view in self._all(game, known))

    def under(self, key: str, game: Game, known: KnownSelf) -> Offer | None:
        return next((offer for offer, view in self._all(game, known) if view.key == key), None)

    def _all(self, game: Game, known: KnownSelf) -> list[tuple[Offer, OfferView]]:
        """Between sessions there are none, since any entry would begin the next."""
        one = known.character
        if not one.pc or one.hidden or one.away or (game.session and not game.in_session):
            return []
        # What a sheet offers does not depend on their damage, or on what has just happened.
        plain = KnownSelf(replace(one, blow=None, damage=NO_DAMAGE), on_view=known.on_view)

        def made(maker: Maker, source: KnownSelf) -> list[tuple[Offer, OfferView]]:
            earlier = self._made.get((one.id, maker))
            if not earlier or earlier[0] != (source, game.house):
                possible = filter(_is_possible, maker(system_of(game), source))
                found = [(each, _offer_view(each, source)) for each in possible]
                earlier = self._made[one.id, maker] = (source, game.house), found
            return earlier[1]

        found = [*made(_of_the_moment, known)]
        # Someone who is asked must not try the same roll out first.
        is_asked = game.ask and one.id in game.ask.waiting
        is_busy = is_asked or known.has_finished or any(it.gives_damage for it, _ in found)
        if one.status == "ok" and not is_asked:
            found += made(_sheet_roll, replace(plain, on_view=()))
        if not (one.helpless or is_busy or (game.ask and game.ask.purpose == INITIATIVE)):
            actions = made(_actions, replace(plain, round=int(bool(known.round))))
            found += (_as_the_turn_stands(system_of(game), known, *each) for each in actions)
        if one.status != "dead":
            found += made(_things, replace(plain, things=known.things))
        return found


def _is_possible(offer: Offer) -> bool:
    return all(row.answers for row in offer.rows if row.required and row.only_with is None)


def _of_the_moment(system: System, known: KnownSelf) -> Iterator[Offer]:
    found = [*system.offers(known), *damage_offers(known)]
    yield from found
    if known.character.status == "dead":
        return
    yield from _uses(known, system)
    if known.has_turn and not any(each.holds_the_turn for each in found):
        yield Offer("end", f"End my turn in round {known.round}", END_OF_TURN, button="End my turn")


def _sheet_roll(system: System, known: KnownSelf) -> Iterator[Offer]:
    rows = (*system.sheet_roll(known.character), *system.before_a_roll(known.character))
    yield Offer("roll", "Roll from your sheet", "roll {}", rows, has_dice=True)


def _actions(system: System, known: KnownSelf) -> Iterator[Offer]:
    more = _seldom(system.before_an_action(known.character))
    return (replace(each, rows=each.rows + more) for each in system.actions(known))


def _as_the_turn_stands(
    system: System, known: KnownSelf, offer: Offer, view: OfferView
) -> tuple[Offer, OfferView]:
    spent, title = known.actions_spent, offer.title
    is_an_attack = offer.start.startswith("attack")
    if spent and system.extra_action_cost:
        offer, title = replace(offer, end=" extra"), f"{title}, at {system.extra_action_cost}"
    elif is_an_attack and known.rolled_this_round("attack"):
        title += " again"
    is_open = is_an_attack and known.has_turn and spent < system.actions_a_turn(known.character)
    return offer, replace(view, key=_key(title, str(is_open)), title=title, is_open=is_open)


def _things(system: System, known: KnownSelf) -> Iterator[Offer]:
    return thing_offers(system.commands(), known, is_able=not known.character.helpless)


def _uses(known: KnownSelf, system: System) -> Iterator[Offer]:
    one, result = known.character, known.latest_roll
    for counter in (each for each in system.plain_counters(one) if each.held):
        use = f"Use {counter.name} ({counter.held} left)"
        if not counter.rerolls and not one.helpless:
            yield Offer("spend", use, f"counter {{}} {system.commands().quoted(counter.name)} -1")
        elif counter.rerolls and result and (roll := known.own_roll):
            title = f"{use} to reroll your {roll.total}"
            yield Offer("spend", title, "reroll {}", amends=result.entry)


def chosen_words(rows: Sequence[OfferRow], keys: Iterable[str]) -> str | None:
    """Our own words for the options with these keys. None unless they make a whole choice."""
    left, words, first = set(keys), "", list[str]()
    for index, row in enumerate(rows):
        if row.only_with is not None and row.only_with.isdisjoint(first):
            continue
        picked = {it: text for it, text in row.answers if _key(row.title, it) in left}
        if (row.required and not picked) or (len(picked) > 1 and not row.several):
            return None
        left -= {_key(row.title, label) for label in picked}
        first = first if index else list(picked)
        own = row.lead * bool(picked) + "".join(picked.values())
        words = own + words if row.opens_the_line else words + own
    return None if left else words


def with_character(game: Game, character: Character) -> Game:
    return replace(game, characters=game.characters | {character.id: character})


def _offer_view(offer: Offer, known: KnownSelf) -> OfferView:
    # A form that was opened for one roll must not spend on the next, however alike they are.
    moment = known.moments.get(offer.amends or offer.blow or offer.answers, "")
    return OfferView(
        _key(offer.title, str(moment)),
        offer.kind,
        clean_line(offer.title),
        offer.button or ("Roll" if offer.has_dice else "Spend"),
        _row_views(offer.rows),
        offer.has_dice,
        offer.is_open,
    )


def _row_views(rows: Sequence[OfferRow]) -> tuple[OptionRow, ...]:
    views = []
    for row in (each for each in rows if each.answers or each.required):
        options = tuple(
            Option(_key(row.title, label), clean_line(label), label == row.usual)
            for label, _ in row.answers
        )
        only_with = tuple(sorted(_key(rows[0].title, each) for each in row.only_with or ()))
        key = _key(row.title, *only_with)
        views.append(
            OptionRow(key, row.title, options, row.required, row.several, only_with, row.is_seldom)
        )
    return tuple(views)


def _names(pool: Pool) -> str:
    named = (term for term in pool.terms if term.public_label and not term.notation.isdigit())
    return " + ".join(clean_line(term.public_label) for term in named)


def _key(*seen: str) -> str:
    """A form's key: a hash of what the player is shown, so it leaks nothing and changes with
    that."""
    return sha256("\n".join(seen).encode(errors="replace")).hexdigest()[:16]
