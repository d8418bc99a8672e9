"""What gmdesk remembers of the GM: the theme, and any keys that they have remapped."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path
from textual.keys import Keys, key_to_character

from gmdesk.base.errors import Refusal
from gmdesk.base.files import read_text, write_text
from gmdesk.base.names import suggestion

_HELD = re.compile(r"(?:(?:ctrl|shift|alt)\+)*")


def _is_key(name: str) -> bool:
    last = _HELD.sub("", name, count=1)
    return last != "," and (last in list(Keys) or key_to_character(last) is not None)


class Settings:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_config_path("gmdesk", appauthor=False)
        self.file = self.folder / "config.toml"

    # The theme has a file of its own, so that gmdesk never rewrites the one that the GM edits.
    @property
    def theme(self) -> str:
        with suppress(Refusal):
            return "light" if read_text(self.folder / "theme").strip() == "light" else "dark"
        return "dark"

    def remember_theme(self, theme: str) -> None:
        with suppress(OSError):  # Writing the file then says why.
            self.folder.mkdir(parents=True, exist_ok=True)
        write_text(self.folder / "theme", [theme], overwrite=True)

    def keys(self, known: Collection[str]) -> dict[str, str]:
        """Each action's id with its keys. Refuses the whole file if any of it is wrong."""
        import tomllib  # Most GMs have no such file, and need not wait for its parser.

        try:
            config = tomllib.loads(read_text(self.file))
        except tomllib.TOMLDecodeError as error:
            raise Refusal(f"{self.file} is not valid TOML: {error}.") from error
        sections = {name.lower(): value for name, value in config.items()}
        keys = sections.pop("keys", {})
        if sections or not isinstance(keys, dict):
            raise Refusal(f"{self.file} may hold only a [keys] section.")
        mapped = {}
        for action, given in keys.items():
            if action.lower() not in known:
                raise Refusal(
                    f"{self.file}: no action is called “{action}”.{suggestion(action, known)}"
                )
            names = given if isinstance(given, list) else str(given).split(",")
            names = [str(name).lower().replace(" ", "") for name in names]
            if not names or not all(map(_is_key, names)):
                raise Refusal(
                    f'{self.file}: {action} needs a key such as "f9", "ctrl+b" or "pagedown".'
                )
            mapped[action.lower()] = ",".join(names)
        return mapped
