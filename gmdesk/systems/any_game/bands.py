"""The house rule that names bands of totals: `miss 7 weak hit 10 strong hit`."""

from gmdesk.base.errors import Refusal
from gmdesk.base.text import Phrase, fold, shortened
from gmdesk.engine.rolls.check import Band
from gmdesk.engine.rolls.parse import number_in
from gmdesk.statblock.spelling import tidy_text
from gmdesk.views.filters import STATES

BANDS = "bands"
OFF = "off"
EXAMPLE = "miss 7 mixed 10 hit"
_MAX_BANDS = 12
_LONGEST_NAME = 24
_TAKEN = {
    OFF: "it turns the bands off",
    **dict.fromkeys(("min", "max", "mean", "who", "rolls"), "the odds have a key of that name"),
    **dict.fromkeys(STATES, "the log has a mark of that name"),
}


def setting_of(words: list[Phrase]) -> str:
    """Typed bands in the one spelling that `bands_of` reads."""
    if [fold(word.text) for word in words] == [OFF]:
        return OFF
    bands = _read(words)
    return " ".join(f"{'' if b.least is None else b.least} {b.name}" for b in bands).strip()


def bands_of(setting: str) -> tuple[Band, ...]:
    return () if setting == OFF else _read([Phrase(word) for word in setting.split()])


def _read(words: list[Phrase]) -> tuple[Band, ...]:
    bands: list[Band] = []
    least: int | None = None
    name: list[Phrase] = []
    for word in words:
        if (number := number_in(word.text.rstrip(","))) is None:
            name.append(word)
            continue
        bands.append(Band(_name(name, word, bands), least))
        if least is not None and number <= least:
            raise Refusal(f"The numbers must rise, and {number} follows {least}.", word.at)
        least, name = number, []
    bands.append(Band(_name(name, words[-1], bands), least))
    if len(bands) == 1:
        raise _misshapen(words[0])
    if len(bands) > _MAX_BANDS:
        raise Refusal(f"There are at most {_MAX_BANDS} bands.")
    return tuple(bands)


def _name(words: list[Phrase], beside: Phrase, earlier: list[Band]) -> str:
    # A comma would part the name in a filter, and `7-9` or `10+` is a number that was meant.
    name = tidy_text(" ".join(word.text for word in words).replace(",", " "))
    if not name or any(map(str.isdigit, name)) or not any(map(str.isalpha, name)):
        raise _misshapen(words[0] if words else beside)
    at = words[0].at
    if len(name) > _LONGEST_NAME:
        raise Refusal(f"A band’s name stops at {_LONGEST_NAME} letters.", at)
    if why := _TAKEN.get(fold(name)):
        raise Refusal(f"A band cannot be called “{shortened(name)}”: {why}.", at)
    if any(fold(each.name) == fold(name) for each in earlier):
        raise Refusal(f"Two bands are called “{name}”. Give each its own name.", at)
    return name


def _misshapen(word: Phrase) -> Refusal:
    return Refusal(
        f"Name the bands from the lowest, each after its least total: rule bands {EXAMPLE}."
        f" Or: rule bands {OFF}",
        word.at,
    )
