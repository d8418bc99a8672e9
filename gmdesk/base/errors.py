"""What the user is told when something goes wrong."""


class Refusal(Exception):
    """Something was not done and nothing changed. The message says why, and what would work."""

    def __init__(self, message: str, at: int | None = None) -> None:
        super().__init__(message)
        self.at = at
        """Index of the offending character in the typed text, where one can be named."""


def stopped_on(error: Exception) -> str:
    """For a crash. Only its kind is named: its text could show the players the GM's secrets."""
    return f"gmdesk stopped on a fault ({type(error).__name__}). Your save is safe."
