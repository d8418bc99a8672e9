"""What a tab or a dialog may ask of the desk."""

from textual.message import Message


class FillBar(Message):
    """Put this command in the bar, for the GM to confirm or finish."""

    def __init__(self, line: str) -> None:
        super().__init__()
        self.line = line


class Submit(Message):
    """Run this command, and show its reply."""

    def __init__(self, line: str) -> None:
        super().__init__()
        self.line = line


class Say(Message):
    """Show a line among the results."""

    def __init__(self, text: str, *, ok: bool = True) -> None:
        super().__init__()
        self.text, self.ok = text, ok


class Knock(Message):
    """A phone has a request, or has come or gone. It may be posted from any thread."""


class Alarm(Message):
    """Keep a warning in sight until it is called off, by one with no text."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class Progressed(Message):
    """How far a job in another thread has come. It is empty once the job is over."""

    bubble = False

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text
