"""What a file of JSON or XML must keep within, so that reading it takes little memory."""

from gmdesk.base.errors import Refusal

MAX_DEPTH = 40
MAX_VALUES = 3_000_000
MAX_RECORDS = 50_000
CUT_OFF = "The file is cut off here, and the rest is missing. Download or export it again."


def check_count(count: int, most: int = MAX_VALUES, what: str = "values") -> None:
    if count > most:
        raise Refusal(
            f"The file has more than the limit of {most:,} {what}. Split it into several."
        )
