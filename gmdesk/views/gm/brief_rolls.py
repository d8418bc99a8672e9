"""Rolls and attacks with their outcome first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gmdesk.base.spans import AnyText, Span, in_a_list, joined, span
from gmdesk.engine.history.entry import Entry
from gmdesk.engine.rolls.result import Result
from gmdesk.engine.sheets.damage import NO_DAMAGE
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import rules_named
from gmdesk.views.words.arithmetic import (
    BAND_ROLE,
    OUTCOME_ROLES,
    band_headline,
    fall,
    outcome_words,
    thrown,
)
from gmdesk.views.words.groups import in_runs, name_of, short_name
from gmdesk.views.words.rolls import (
    asides,
    contest_text,
    damage_text,
    for_the_party,
    outcome_role,
    verdict,
)
from gmdesk.views.words.statements import DOT, Score, Statement
from gmdesk.views.words.status import life_left


def faces_of(result: Result) -> tuple[Span, ...]:
    rolls = [result.roll, *filter(None, [result.opposition])]
    full, short = (
        joined(" vs ", [thrown(roll, labels=labels) for roll in rolls]) for labels in (True, False)
    )
    why = asides(result)
    return (span(full, why), span(short, why), short) if why.text else (full, short)


def of_rolls(entry: Entry, results: Sequence[Result], game: Game | None) -> list[Statement]:
    """`game` is as the entry left it, if that is known."""
    attacks = [each for each in results if each.strike]
    checks = [each for each in results if not each.strike]
    told: list[Statement] = []
    if attacks[1:]:
        told += _attacks(entry, attacks, game)
    elif attacks:
        told.append(_attack(entry, attacks[0], game))
    if checks:
        told.append(_checks(entry, checks) if checks[1:] else _check(entry, checks[0]))
    return told


def _outcome(entry: Entry, result: Result) -> Span:
    words = verdict(rules_named(entry.rules), result)
    if result.band:
        return band_headline(result.band)
    if result.outcome is None:
        return span("Total ", Span(str(result.roll.total), "face"))
    return Span(words[:1].upper() + words[1:], outcome_role(entry, result))


def _against(entry: Entry, result: Result) -> AnyText:
    if result.target is None:
        return ""
    botch = " (botch)" if result.opposition and result.opposition.botch else ""
    target = f"{result.target}{result.standard.direction}{botch}"
    if result.rival:
        return span(" against ", name_of(entry, result.rival), f"’s {target}")
    return f" against {f'{result.standard.name} {target}'.strip()}"


def _progress(result: Result) -> str:
    work = result.work
    return f"{work.task}: {work.progress}/{work.threshold}" if work else ""


def _check(entry: Entry, result: Result) -> Statement:
    verb = rules_named(entry.rules).roll_kind(result.purpose).verb
    who = span(name_of(entry, result.who), f" {verb}" if verb else "") if result.who else ""
    total = span(Span(str(result.roll.total), "face"), _against(entry, result))
    parts = [
        "" if result.outcome == "progress" else _outcome(entry, result),
        _progress(result),
        joined(": ", filter(None, (who, total if result.outcome or result.band else ""))),
    ]
    return Statement(_dotted(parts), faces=faces_of(result))


def _dotted(parts: Sequence[AnyText]) -> Span:
    return span(*[each for part in parts if part for each in (DOT, part)][1:])


def _checks(entry: Entry, results: Sequence[Result]) -> Statement:
    rules, last = rules_named(entry.rules), results[-1]
    passed = sum(each.succeeded for each in results)
    tally: list[AnyText] = []
    if last.work:
        done = Span("Done", "good") if last.work.progress >= last.work.threshold else ""
        tally.append(_dotted([done, _progress(last)]))
    elif aimed := sum(each.target is not None for each in results):
        role = for_the_party(entry, last.who, "good" if passed else "bad")
        tally.append(Span(f"{passed} of {aimed} succeed", role))
    elif not last.band:
        totals = [each.roll.total for each in results]
        tally.append(f"Totals from {min(totals)} to {max(totals)}")
    bands = Counter(each.band for each in sorted(results, key=lambda each: -each.roll.total))
    tally += (Span(f"{count} {band}", BAND_ROLE) for band, count in bands.items() if band)
    for outcome in ("great", "botch"):
        if count := sum(each.outcome == outcome for each in results):
            tally.append(
                Span(
                    f"{count} {rules.say(outcome)}",
                    for_the_party(entry, last.who, OUTCOME_ROLES[outcome]),
                )
            )
    pools = {" + ".join(t.label for t in each.roll.pool.terms if t.label) for each in results}
    pool = pools.pop() if len(pools) == 1 else ""
    against = _against(entry, last) if len({each.target for each in results}) == 1 else ""
    text = _dotted([joined(", ", tally), span(pool, against) if pool else str(against).strip()])
    repeated = len({each.who for each in results}) == 1
    if repeated and last.who:
        text = _dotted([text, name_of(entry, last.who)])
    scores = (
        Score(
            each.outcome, each.roll.total, _scorer(entry, each, repeated), outcome_role(entry, each)
        )
        for each in results
    )
    return Statement(text, scores=tuple(scores))


def _scorer(entry: Entry, result: Result, repeated: bool) -> Span:
    """One roller's rolls are told apart by their dice. A band has no glyph, so it is named."""
    if repeated:
        name = thrown(result.roll, labels=False)
    else:
        name = Span(short_name(entry, result.who), "name")
    return span(name, f": {result.band}") if result.band else name


def _harm(entry: Entry, results: Sequence[Result], game: Game | None) -> AnyText:
    """What these attacks on one target come to."""
    rules = rules_named(entry.rules)
    hits = [each.strike for each in results if each.strike and each.succeeded]
    if not hits:
        return ""
    if all(each.awaited for each in hits):
        return Span("damage to come", "warning")
    damage = sum((each.remaining for each in hits), NO_DAMAGE)
    left = life_left(game, results[0].rival)
    return span(rules.describe(damage), fall(rules, hits[-1].status) or (left and f", {left}"))


def _attack(entry: Entry, result: Result, game: Game | None) -> Statement:
    rules, strike, standard = rules_named(entry.rules), result.strike, result.standard
    # A dodge is worth naming. A figure that every attack is rolled against is not.
    unusual = standard.name_is_reason or standard.name in rules.defences
    harm = _harm(entry, [result], game)
    if entry.amends and not harm and (left := life_left(game, result.rival)):
        harm = f"no damage, {left}"
    text = span(
        _outcome(entry, result),
        DOT,
        Span(short_name(entry, result.who), "name"),
        " on ",
        Span(short_name(entry, result.rival), "name"),
        f" ({standard.name})" if unusual else "",
        ", whose roll is a botch" if result.opposition and result.opposition.botch else "",
        span(": ", harm) if harm else "",
    )
    contest = contest_text(result, "")
    if strike and strike.roll and result.succeeded:
        return Statement(
            text, faces=(_dotted([contest, damage_text(rules, result, strike, strike.roll)]),)
        )
    return Statement(text, faces=(contest,))


def _hits(entry: Entry, results: Sequence[Result]) -> Span:
    hits = sum(each.succeeded for each in results)
    return Span(
        f"{hits} of {len(results)} hit",
        for_the_party(entry, results[0].who, "good" if hits else "bad"),
    )


def _naturals(entry: Entry, results: Sequence[Result]) -> AnyText:
    """Where a natural can make a great hit, the table will want to know of one."""
    great = sum(each.outcome == "great" for each in results if each.standard.naturals)
    return (
        Span(
            f" ({great} {rules_named(entry.rules).say('great')})",
            for_the_party(entry, results[0].who, "great"),
        )
        if great
        else ""
    )


def _totals(results: Sequence[Result]) -> Span:
    """`18, 9 vs 16`: a player will ask what they were hit with."""
    totals = [Span(str(each.roll.total), "face" if each.succeeded else "dim") for each in results]
    if len({each.target for each in results}) == 1:
        return span(joined(", ", totals), f" vs {results[0].target}")
    pairs = zip(totals, results, strict=True)
    return joined(", ", [span(total, f" vs {each.target}") for total, each in pairs])


def _attacks(entry: Entry, results: Sequence[Result], game: Game | None) -> Iterator[Statement]:
    for target in dict.fromkeys(each.rival for each in results):
        own = [each for each in results if each.rival == target]
        harm, whom = _harm(entry, own, game), span(name_of(entry, target), _naturals(entry, own))
        text = span(_hits(entry, own), " ", whom, span(": ", harm) if harm else "", ".")
        yield Statement(text, faces=(_totals(own),))
    if names := [short_name(entry, each.who) for each in results if each.outcome == "botch"]:
        word = outcome_words(rules_named(entry.rules), "botch", attack=True).capitalize()
        yield Statement(span(Span(f"{word}: ", "dire"), in_a_list(in_runs(names)), "."))
