"""Temporary points and rolls against death, as both the GM and the players read them."""

from collections.abc import Iterator

from gmdesk.base.spans import Span
from gmdesk.engine.sheets.damage import Damage, Health, Status, Survival, in_words
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.installed import rules_named
from gmdesk.engine.state.rules import Rules


def life_and_damage(character: Character) -> tuple[int, Damage]:
    """Their maximum as it now stands, and the damage that counts against that."""
    rules = rules_named(character.sheet.rules)
    if not (lost := rules.lost_maximum(character)):
        return character.life.points, character.damage
    return character.life.points - lost, character.damage.less(
        lost, [track.key for track in rules.tracks]
    )


def tally(survival: Survival) -> str:
    """`✓1 ✗2`, and nothing before the first roll."""
    if not (survival.successes or survival.failures):
        return ""
    return f"✓{survival.successes} ✗{survival.failures}"


def state_of(rules: type[Rules], status: Status, survival: Survival) -> str:
    """`dying ✓1 ✗2`."""
    word = rules.say(in_words(status))
    return f"{word} {tally(survival)}".strip() if status == "dying" else word


def news(rules: type[Rules], was: Survival, now: Survival, *, status_told: bool) -> Iterator[Span]:
    """Each is the rest of a sentence that opens with a name."""
    if now.temporary != was.temporary and now.fall != "dead":
        left = " left" if now.temporary < was.temporary else ""
        points = rules.life_word.removesuffix("s") if now.temporary == 1 else rules.life_word
        yield Span(f" has {now.temporary or 'no'} temporary {points}{left}.")
    if now.fall == "dying" and tally(now) not in ("", tally(was)):
        yield Span(f" is {state_of(rules, now.fall, now)}.", "dire")
    elif was.fall == "dead" and now.fall == "ok" and not status_told:
        yield Span(" is back up.", "good")
    elif now.fall != was.fall and now.fall != "ok" and not status_told:
        yield Span(f" is {rules.say(now.fall)}.", "dire" if now.fall == "dead" else "")


def new_fall(was: Health, now: Health) -> Status | None:
    """For the figures and the recap: that they have died, were spared, or are back up."""
    falls = was.survival.fall, now.survival.fall
    return falls[1] if falls[0] != falls[1] and ("dead" in falls or falls[1] == "ok") else None
