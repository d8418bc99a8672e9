"""Things, money and limited uses."""

import re
from itertools import zip_longest

from gmdesk.base.errors import Refusal, Suggestion
from gmdesk.base.names import ambiguous, matching, nearest, pick, unknown
from gmdesk.base.text import Phrase, fold, listed
from gmdesk.base.values import replace
from gmdesk.commands.host import Host
from gmdesk.commands.menu import MenuEntry, Question, anyone, ask_number, ask_text
from gmdesk.commands.phrases import who
from gmdesk.commands.phrases.asides import require_plain_name, require_plain_thing, without_aside
from gmdesk.commands.phrases.points import points_move
from gmdesk.commands.phrases.subjects import atlas_of
from gmdesk.commands.phrases.things import (
    COUNT_OF_THINGS,
    holder_ids,
    pile_meant,
    piles_meant,
    require_a_name,
    take_count_and_name,
    take_holders,
    take_thing_name,
)
from gmdesk.commands.plan import Change, Plan
from gmdesk.commands.slots import Slot
from gmdesk.commands.table import Command
from gmdesk.commands.talk import things as talk
from gmdesk.commands.words import Run, Words
from gmdesk.engine.moves.move import Move
from gmdesk.engine.moves.things import (
    MAX_COUNTED,
    ChangeOwnCounter,
    Give,
    GiveSeveral,
    SetOwnCounter,
    ShowOwnCounter,
    Take,
)
from gmdesk.engine.rolls.parse import dice_terms, number_in
from gmdesk.engine.rolls.pool import Pool
from gmdesk.engine.sheets.sheet import OwnCounter, Period
from gmdesk.engine.sheets.things import STASH, pile_key
from gmdesk.engine.state.character import Character

_MAX_GIFTS = 20
_DICE = re.compile(r"[0-9]{0,3}d[0-9]{1,3}(?:[+x×*][0-9]{1,5})?")
_PERIODS: tuple[Period, ...] = ("fight", "scene", "session", "day", "rest")
_ASK_WHOSE = Question("Who sees it?", (("Only you", ""), ("Their player too", "public")))
_ASK_THING = Question("Which thing?")


@Command(
    "Things",
    "give WHO [N] THING[, [N] THING]… [from WHO] [: NOTE]",
    (
        "give mira 40 gold",
        "give bram 15 gold from mira",
        "give stash rope, 2d6 torches",
        "give mira ring: it is cursed",
    ),
    takes=(Slot.HOLDER, Slot.THING),
    clauses={"from": (Slot.HOLDER,), "rolled": (Slot.FACES,)},
    seldom=("rolled",),
    takes_a_remark=True,
    menu=(
        MenuEntry(182, "Give a thing", "give {}", (ask_text("Give", "Such as 40 gold"),), anyone),
    ),
    talk=talk.GIVE_TALK,
)
def give(words: Words, host: Host) -> Plan:
    """Give someone things, each of a group that many. A number or `a` after a comma begins another.
    `stash` is the party's shared pile. Singular and plural are one pile. The players see the
    party's things and the stash, so what only you may know of a thing goes after a colon, and is
    kept on its page. XP and other points are awarded, not carried."""
    if not any(_DICE.fullmatch(each.word) for each in words.head.tokens):
        words.give_back("rolled")
    takers = take_holders(words, words.head, STASH)
    _refuse_a_second_taker(words)
    if len(words.head.tokens) > 1 and words.head.tokens[-1].word in ("each", "apiece"):
        words.head.tokens.pop()
    givers = None
    if (source := words.clause("from")) is not None:
        givers = take_holders(words, source, STASH, keep=0)
        if len(givers) > 1:
            raise Refusal("Things come from one character, or from the stash.")
    moves = [_gift(words, host, run, takers, givers) for run in _take_list(words)]
    if words.remark:
        if not isinstance(last := moves[-1], Give):
            raise Refusal("A note is for a thing. For a label, use #.", words.remark.at)
        moves[-1] = replace(last, note="; ".join(filter(None, (last.note, words.remark.text))))
    if len(moves) == 1:
        return Change(moves[0])
    gifts = tuple(move for move in moves if isinstance(move, Give))
    if len(gifts) < len(moves):
        raise Refusal("Points are awarded, not carried. Give them a line of their own.")
    return Change(GiveSeveral(gifts))


def _take_list(words: Words) -> list[Run]:
    """A comma or `and` parts two things if a number or `a` follows.

    Anything else may be an aside, as in `ring, cursed`, or one name, as in `hammer and tongs`.
    """
    run = words.head
    tokens, run.tokens = run.tokens, []
    runs, in_brackets = [run.of([])], False
    for token, following in zip_longest(tokens, tokens[1:]):
        in_brackets = ("(" in token.word or in_brackets) and ")" not in token.word
        word = following.word if following and not in_brackets else ""
        if word == "and" and token.raw.endswith(","):
            runs[-1].tokens.append(replace(token, raw=token.raw[:-1]))
        elif (COUNT_OF_THINGS.fullmatch(word) or _DICE.fullmatch(word) or word in ("a", "an")) and (
            token.word == "and" or token.raw.endswith(",")
        ):
            last = "" if token.word == "and" else token.raw[:-1]
            runs[-1].tokens += [replace(token, raw=last)] if last else []
            runs.append(run.of([]))
        else:
            runs[-1].tokens.append(token)
            # A hoard needs no commas: `10 gp 5 sp`.
            if words.game.coinage.named(token.word) and runs[-1].tokens[1:] and word.isdigit():
                runs.append(run.of([]))
    if len(runs) > _MAX_GIFTS:
        raise Refusal(f"A line gives at most {_MAX_GIFTS} kinds of thing.")
    return runs


def _gift(
    words: Words,
    host: Host,
    run: Run,
    takers: list[Character | None],
    givers: list[Character | None] | None,
) -> Move:
    dice = run.take("dice") if run.tokens[1:] and _DICE.fullmatch(run.tokens[0].word) else None
    if dice and (givers or COUNT_OF_THINGS.fullmatch(run.tokens[-1].word)):
        raise Refusal("Dice give the number of things that come from nobody.", dice.at)
    count, typed = take_count_and_name(run, "a thing")
    on_view = any(each is None or each.pc for each in takers)
    if givers is None:
        if count is None:
            raise run.missing("a number, or whom it all comes from")
        if points := points_move(words, takers, typed, count):
            if dice:
                raise Refusal("Roll those dice first, and give the number.", dice.at)
            return points
        require_a_name(words, typed)
        if on_view:
            require_plain_thing(words, typed.text)
        _warn_of_a_namesake(words, host, takers[0], typed.text)
        notation = (
            Pool(
                dice_terms(Phrase(dice.word.replace("x", "*").replace("×", "*"), dice.at))
            ).notation
            if dice
            else ""
        )
        return Give(holder_ids(takers), typed.text, count, dice=notation)
    if points_move(words, givers, typed, -1):
        raise Refusal("Points do not change hands. Take them from one, and give them to the other.")
    pile = pile_meant(words, givers[0], typed)
    move = Give(holder_ids(takers), pile.name, count or pile.count, holder_ids(givers)[0])
    if not (on_view and givers[0] and not givers[0].pc):
        return move
    # An NPC's `ring (cursed)` has been the GM's to know until now.
    require_plain_thing(words, typed.text)
    if (plain := without_aside(pile.name)) == pile.name or fold(typed.text) == fold(pile.name):
        return move
    words.warnings.append(
        f"“{pile.name}” goes to the party as “{plain}”. For all its name, quote that."
    )
    return replace(move, new_name=plain, note=pile.name)


def _warn_of_a_namesake(words: Words, host: Host, taker: Character | None, name: str) -> None:
    """`ring` is a new thing, though there be a Cursed Ring: that name is not the players' to
    see."""
    atlas = atlas_of(words, host)
    if words.campaign.pile(taker, name) or atlas.get("item", name):
        return
    items = [it for it in atlas.meant(name, ("item",)) if f" {pile_key(name)} " in f" {it.key} "]
    if len(items) == 1 and not (items[0].figures or atlas.holders(items[0])):
        words.warnings.append(f"This is not {items[0].name}. For that, give its whole name.")


def _refuse_a_second_taker(words: Words) -> None:
    """`give ilse 20 gp to pip` means that Ilse gives it, and `a letter to pip` is one thing."""
    tokens = words.head.tokens
    if len(tokens) < 3 or tokens[-2].word != "to":
        return
    if tokens[-1].word == STASH or who.candidates(words.game, tokens[-1].text):
        giver = words.line[words.start : tokens[0].at].strip()
        thing = words.line[tokens[0].at : tokens[-3].end]
        raise Refusal(
            "Who is to have it? If “to” is a part of its name, put that in double quotes.",
            tokens[-2].at,
            (Suggestion("It changes hands:", f"give {tokens[-1].raw} {thing} from {giver}"),),
        )


@Command(
    "Things",
    "take WHO [N | all] THING",
    ("give mira 40 gold", "take mira 5 gold", "take mira all gold"),
    takes=(Slot.HOLDER, Slot.THING),
    menu=(MenuEntry(184, "Take a thing", "take {}", (_ASK_THING,), anyone),),
    talk=talk.TAKE_TALK,
)
def take(words: Words, host: Host) -> Plan:
    """Take things away. Taking more than there is, is refused."""
    holders = take_holders(words, words.head, STASH)
    count, typed = take_count_and_name(words.head, "a thing")
    if count is None and len(holders) > 1:
        raise Refusal("“all” takes from one character, or from the stash.")
    if count and (move := points_move(words, holders, typed, -count)):
        return Change(move)
    pile = pile_meant(words, holders[0], typed)
    return Change(Take(holder_ids(holders), pile.name, count or pile.count))


@Command(
    "Things",
    "use WHO THING|COUNTER [N]",
    ("give mira 3 torches", "use mira torch", "counter mira Lucky 2", "use mira lucky"),
    takes=(Slot.HOLDER, Slot.THING),
    clauses={"force": ()},
    menu=(MenuEntry(186, "Use a thing or a counter", "use {}", (_ASK_THING,), anyone),),
    talk=talk.USE_TALK,
)
def use(words: Words, host: Host) -> Plan:
    """Spend a thing, or a use of a counter."""
    at_the_table = bool(words.head.take_word("table"))
    holders: list[Character | None] = (
        [None] if at_the_table else take_holders(words, words.head, STASH)
    )
    count, typed = take_count_and_name(words.head, "a thing or a counter")
    first = holders[0]
    counters = (first or words.game).own_counters if first or at_the_table else ()
    piles = {} if at_the_table else piles_meant(words, first, typed.text)
    by_name = {each.name: each for each in counters}
    named = [name for name in by_name if pile_key(name) == pile_key(typed.text)]
    exact_pile = any(pile.key == pile_key(typed.text) for pile in piles.values())
    if not named and not exact_pile:
        named = matching(typed.text, by_name)
        if len(named) + len(piles) > 1:
            raise ambiguous(typed.text, [*named, *piles], typed.at)
    if named:
        spent = count or max(by_name[named[0]].held, 1)
        return Change(ChangeOwnCounter(holder_ids(holders, ""), named[0], -spent))
    if count and (move := points_move(words, holders, typed, -count)):
        return Change(move)
    if not piles and (at_the_table or nearest(typed.text, by_name)):
        raise unknown(typed.text, by_name, "counter", typed.at)
    words.refuse(["force"], "nobody can use a thing that they do not have")
    pile = pile_meant(words, first, typed)
    return Change(Take(holder_ids(holders), pile.name, count or pile.count, used=True))


@Command(
    "Things",
    "counter WHO NAME N [per fight|scene|session|day|rest] [public]"
    " | counter WHO NAME +N|-N|public|private|drop",
    (
        "counter mira Lucky 1 per session public",
        "counter mira lucky -1",
        "counter mira Corruption 2",
        "counter mira corruption public",
        "counter table Doom 3",
    ),
    takes=(Slot.GROUP, Slot.OWN_COUNTER, Slot.NUMBER),
    clauses={"per": (_PERIODS,), "public": (), "private": (), "drop": (), "force": ()},
    menu=(
        MenuEntry(
            188,
            "Add a counter",
            "counter {}",
            (ask_text("Counter", "Its name"), ask_number("How many?", 6), _ASK_WHOSE),
            anyone,
        ),
    ),
)
def counter(words: Words, host: Host) -> Plan:
    """Keep count of luck, stress, slots or charges. With `per`, it is full again after each of
    those. `table` holds the counters that are nobody's. One that you make is yours alone until it
    is `public`, which puts it on that PC's own phone. One from their sheet is there already."""
    head, what = words.head, words.one_of("per", "drop")
    holders = take_holders(words, head, "table")
    private = _take_privacy(words, holders)
    needs_number = what == "per" or (not what and private is None)
    may_have_number = what != "drop" and len(head.tokens) > 1
    has_number = may_have_number and (needs_number or number_in(head.tokens[-1].raw) is not None)
    last = Run([head.tokens.pop()] if has_number else [], 0, "")
    typed = take_thing_name(head, "the counter’s name")
    if needs_number and not last:
        raise head.missing("a number")
    if last and last.tokens[0].raw[0].isdigit():
        words.refuse(["force"], "the rules never refuse a new counter")
        if private is False:
            require_plain_name(words, typed.text)
        held, per = last.number("a count", 0, MAX_COUNTED), _period(words)
        made = OwnCounter(typed.text, held, held if per else 0, per, private=True)
        return Change(SetOwnCounter(holder_ids(holders, ""), made, private))
    words.refuse(["per"], "it goes with a whole number, which has no sign")
    names = {each.name: each.name for each in (holders[0] or words.game).own_counters}
    name = pick(typed.text, names, "counter", typed.at)
    if private is not None:
        if last or what:
            words.refuse(["public", "private"], "give it a line of its own")
        if not private:
            require_plain_name(words, name)
        return Change(ShowOwnCounter(holder_ids(holders, ""), name, private))
    by = last.number("a change", -MAX_COUNTED, MAX_COUNTED, signed=True) if last else 0
    if not by and what != "drop":
        raise Refusal("Change it by +1, or by -1.")
    return Change(ChangeOwnCounter(holder_ids(holders, ""), name, by))


def _take_privacy(words: Words, holders: list[Character | None]) -> bool | None:
    """None if the line leaves it as it is."""
    word = words.one_of("public", "private")
    if word and not all(each and each.pc for each in holders):
        if words.replaces:  # There `public` lifts the secrecy of the command.
            return None
        words.refuse([word], "only a PC’s counter can be on a phone")
    return word == "private" if word else None


def _period(words: Words) -> Period:
    if (run := words.clause("per")) is None:
        return ""
    token = run.take(listed(_PERIODS, "or"))
    return pick(token.text, {each: each for each in _PERIODS}, "period", token.at)
