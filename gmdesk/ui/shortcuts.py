"""The keys of the app and of the desk, and the `view` commands that do the same."""

from msgspec.structs import asdict
from textual.binding import Binding

from gmdesk.engine.state.rules import Rules

TABS = ("party", "initiative", "log", "notes")
"""In the order of their keys, from F2."""


class Shortcut(Binding):
    """A key that the GM may remap by its `name`, or do without by typing the command `typed`.

    The help says what it `does`. It is shown in the row of keys only if it has a `label`.
    A `spare` one gives up even its first key, if the GM has chosen that key for something else.
    """

    def __init__(
        self,
        name: str,
        keys: str,
        action: str,
        typed: str,
        does: str,
        label: str = "",
        *,
        spare: bool = False,
    ) -> None:
        # Quitting alone takes priority, so that it works in a dialog too.
        super().__init__(keys, action, label, priority=name == "quit", id=name)
        self.name, self.typed, self.does, self.spare = name, typed, does, spare


def worded(rules: Rules, text: str, **others: str) -> str:
    """Fills in the words for the game's first counter. It is empty if it needs one in vain."""
    words = asdict(rules.counters[0]) if rules.counters and "{" in text else {}
    try:
        return text.format_map(words | others).strip()
    except KeyError:
        return ""


APP_KEYS = (
    Shortcut("palette", "ctrl+p,:", "app.palette", "view palette", "Palette", "Palette"),
    Shortcut("quit", "ctrl+q", "app.quit", "quit", "Quit. So does ^D in an empty bar", "Quit"),
    Shortcut("theme", "ctrl+t", "app.swap_theme", "view theme", "Dark or light"),
)
DESK_KEYS = (
    Shortcut("help", "f1,?", "help", "help", "Search the help", "Help"),
    *(
        Shortcut(name, f"f{number}", f"tab('{name}')", f"view {name}", f"{name.capitalize()} tab")
        for number, name in enumerate(TABS, 2)
    ),
    Shortcut("next-tab", "right", "next_tab(1)", "view TAB", "The next tab"),
    Shortcut("previous-tab", "left", "next_tab(-1)", "view TAB", "The tab before"),
    Shortcut("act", "f6,ctrl+a", "actions", "view actions", "Choose an action", "Act"),
    Shortcut("roll", "f7,ctrl+r", "roll", "view roll", "Build a roll and see its odds", "Roll"),
    Shortcut(
        "award",
        "f8",
        "award",
        "{command} WHO +1",
        "Award a {name} to whoever just rolled",
        "+1 {short} {who}",
    ),
    Shortcut("next", "ctrl+n", "run('next')", "next", "Pass the turn", "Next"),
    Shortcut("cue", "f12,;", "cue", "view cue", "The scene’s next command", "Cue", spare=True),
    Shortcut("undo", "ctrl+z", "run('undo')", "undo", "Undo", "Undo"),
    Shortcut(
        "zoom",
        "f9,=",
        "zoom",
        "view zoom",
        "Zoom the pane, or go back to all",
        "{zoom}",
        spare=True,
    ),
    Shortcut("library", "f10,ctrl+b", "library", "view library", "Search the library", spare=True),
    Shortcut("allow", "ctrl+o", "run('allow')", "allow", "Allow a player’s action", spare=True),
    Shortcut("redo", "ctrl+y", "run('redo')", "redo", "Redo"),
    Shortcut("result", "ctrl+l", "whole_reply", "view result", "All of the latest result"),
    Shortcut("down", "shift+down,ctrl+down,]", "step(1)", "view next", "Choose the next"),
    Shortcut("up", "shift+up,ctrl+up,[", "step(-1)", "view previous", "Choose the one before"),
    Shortcut("page-down", "pagedown,>", "turn_page(1)", "view down", "Scroll the page down"),
    Shortcut("page-up", "pageup,<", "turn_page(-1)", "view up", "Scroll the page up"),
    Shortcut("escape", "escape", "escape", "view tab", "Clear the bar, or leave it"),
)

DESK_VIEWS = {each.typed: each.action for each in (*APP_KEYS, *DESK_KEYS)} | {
    "view tab": "enter_tab",
    "view scene": "enter_scene",
    "view mob": "open_mob",
    "view paste": "sheet_editor",
    "view character": "character_form",
    "view start": "app.start_screen",
}
"""The action that each `view` command runs. Most do just what their key does."""
TAB_VIEWS = {
    "entry": ("log", "open"),
    "filter": ("log", "filter"),
    "figures": ("log", "figures"),
    "exports": ("log", "export"),
    "notebook": ("notes", "notebook"),
    "search": ("notes", "search"),
    "scenes": ("notes", "scenes"),
    "back": ("notes", "back"),
    "edit": ("notes", "edit"),
    "source": ("notes", "source"),
    "list": ("notes", "list"),
    "subject": ("notes", "subject"),
    "library": ("notes", "library"),
    "page": ("notes", "write"),
}
"""The `view` commands that belong to a tab, each with that tab and its action there."""
