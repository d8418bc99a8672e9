"""The desk's door to the log."""

from gmdesk.desk.book import Book


class Reviewing:
    def __init__(self, book: Book) -> None:
        self._book = book
