"""What the fields of the fillable character sheets are called."""

import re
from collections.abc import Iterator, Mapping

from gmdesk.systems.fifth.words import ABILITIES, SKILLS

_SKILLS_2024 = (88, 76, 70, 92, 82, 71, 77, 83, 72, 78, 73, 79, 84, 85, 74, 89, 90, 80)
_NUMBERED = {
    **{1: "charactername", 6: "background", 7: "classlevel", 8: "race", 11: "level", 13: "ac"},
    **{16: "maxhp", 17: "hd", 26: "init", 27: "speed", 28: "size", 29: "passive"},
    **{54: "features1", 55: "features2", 57: "features3", 58: "features4", 100: "alignment"},
    **{94: "spellsavedc", 95: "spellatkbonus", 98: "languages", 99: "equipment"},
    **{226: "cp", 267: "sp", 268: "ep", 269: "gp", 270: "pp"},
    **dict(zip((64, 66, 67, 63, 65, 68), (it[:3].lower() for it in ABILITIES), strict=True)),
    **dict(zip((21, 22, 24, 20, 23, 25), (f"{it[:3]}mod" for it in ABILITIES), strict=True)),
    **dict(zip((91, 87, 86, 69, 75, 81), (f"st{it}" for it in ABILITIES), strict=True)),
    **dict(zip(_SKILLS_2024, SKILLS, strict=True)),
    **{
        number: f"slotstotal{19 + at}"
        for at, number in enumerate((112, 113, 114, 117, 116, 115, 118, 119, 120))
    },
    **{
        30 + 4 * row + column: f"wpn{part}{row + 1}"
        for row in range(6)
        for column, part in enumerate(("name", "atkbonus", "damage", "notes"))
    },
}
"""The sheet of 2024 calls its fields `Text1` and so on. These are the older sheet's names."""


class Form:
    """The fields that are filled in, by their names in small letters, with no spaces or marks."""

    def __init__(self, fields: Mapping[str, object]) -> None:
        self.is_of_2024 = "Text1" in fields and "CharacterName" not in fields
        self._fields: dict[str, str] = {}
        for name, value in fields.items():
            if self.is_of_2024 and (found := re.fullmatch(r"Text([0-9]{1,3})(\.[0-9]+)?", name)):
                spell = f"spellname{found[2]}" if found[1] == "106" else name
                name = spell if found[2] else _NUMBERED.get(int(found[1]), name)
            key = re.sub(r"^(?:front|back)_|[\W_]", "", name.lower())
            if (text := str(value).replace("\xa0", " ").strip()).strip("-–— "):
                self._fields.setdefault(key, text)

    def __getitem__(self, names: str) -> str:
        """The first that has one of some names, given as a pattern."""
        return next((value for _, value in self.each(names)), "")

    def each(self, names: str) -> Iterator[tuple[re.Match[str], str]]:
        pattern = re.compile(names.replace(" ", ""), re.IGNORECASE)
        for key, value in self._fields.items():
            if found := pattern.fullmatch(key):
                yield found, value

    def all_of(self, names: str) -> str:
        return "\n".join(value for _, value in self.each(names))
