"""The one error that is meant for the user."""


class Refusal(Exception):
    """Something was not done and nothing changed. The message says why, and what would work."""

    def __init__(self, message: str, at: int | None = None) -> None:
        super().__init__(message)
        self.at = at
        """Index of the offending character in the typed text, where one can be named."""
