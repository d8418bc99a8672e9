"""The game clock, in seconds since the midnight that began day 1, and its dates."""

from gmdesk.base.values import Value

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Calendar(Value, frozen=True):
    """With no months, days are only counted."""

    months: tuple[tuple[str, int], ...] = ()
    """Each with its length in days."""
    weekdays: tuple[str, ...] = ()
    first_day: int = 0
    """How many days into the year play begins."""
    first_weekday: int = 0
    first_year: int | None = None

    def date(self, clock: int) -> str:
        days = clock // DAY
        weekdays = self.weekdays
        weekday = f"{weekdays[(self.first_weekday + days) % len(weekdays)]} " if weekdays else ""
        if not self.months:
            return f"{weekday}Day {days + 1}"
        years, day = divmod(self.first_day + days, sum(length for _, length in self.months))
        months = iter(self.months)
        month, length = next(months)
        while day >= length:
            day -= length
            month, length = next(months)
        year = "" if self.first_year is None else f" {self.first_year + years}"
        return f"{weekday}{day + 1} {month}{year}"

    def next_date(self, clock: int, month: str, day: int) -> int:
        """The midnight with which it next begins."""
        names, lengths = zip(*self.months, strict=True)
        wanted = sum(lengths[: names.index(month)]) + day - 1
        today = clock // DAY
        return (today + (wanted - self.first_day - today - 1) % sum(lengths) + 1) * DAY

    def time(self, clock: int) -> str:
        return f"{self.date(clock)} {clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"
