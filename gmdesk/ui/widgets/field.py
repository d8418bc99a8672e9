"""One line to type in."""

from textual.widgets import Input


class Field(Input):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Input inherits the paging keys, has no use for them, and would swallow them."""
        return action not in ("page_up", "page_down")
