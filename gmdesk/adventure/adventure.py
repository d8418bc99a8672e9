"""An adventure as it was read: its scenes, its sheets and what was wrong with them."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

from gmdesk.base.names import NameIndex, ambiguous, matching, pick
from gmdesk.base.text import fold
from gmdesk.base.values import Value
from gmdesk.engine.sheets.money import Coin
from gmdesk.engine.sheets.sheet import Sheet
from gmdesk.engine.state.calendar import Calendar
from gmdesk.engine.state.game import OWN_PAGE
from gmdesk.engine.state.records import Kind

NOTEBOOK = "notebook"
"""The key of the notebook's page. A scene's key always holds a file's name."""


class Finding(Value, frozen=True):
    file: Path
    line: int
    message: str
    level: Literal["error", "warning", "note"] = "error"
    """A note reports no mistake. It tells the author how a page was understood."""

    def __str__(self) -> str:
        return f"{self.file.name}, line {self.line}: {self.message}"


class StandingBlock(Value, frozen=True):
    """A stat block that stands in a page with no fence, or is its front matter."""

    line: int
    text: str

    @property
    def lines(self) -> range:
        return range(self.line, self.line + self.text.count("\n") + 1)


class Scene(Value, frozen=True):
    key: str
    """Made of the file's place in the adventure and the heading, so moving the folder keeps it."""
    title: str
    name: str
    """The title, told apart from its namesakes: `Treasure (The Crypt)`."""
    level: int
    """Depth in the tree of scenes. The first scene of every file is at 0."""
    file: Path
    place: str
    """The path of its file within the adventure."""
    line: int
    text: str
    """What stands between its heading and the next, with comments blanked."""
    text_line: int
    """The line of the file on which `text` starts."""
    pasted: bool = False
    """From a file with no Markdown headings, whose paragraphs may lack blank lines."""
    stat_blocks: tuple[StandingBlock, ...] = ()
    subject: str = ""
    """The name of the subject whose page it is a part of. It is then no step of the story."""

    @property
    def own(self) -> bool:
        """It is from the GM's own pages, which outlast any adventure."""
        return self.key.startswith(OWN_PAGE)


class SubjectPage(Value, frozen=True):
    """A person, a place, a faction, a thing or a clue, as a page has it."""

    kind: Kind
    name: str
    file: Path
    place: str = ""
    aliases: tuple[str, ...] = ()
    ticked: bool = False
    """A clue's box is."""
    before_link: str = ""
    """A clue's words without the link that ends them, which may be the GM's cross-reference."""


# Compared by identity, so that what is worked out from an adventure can be cached against it.
class Adventure(Value, frozen=True, eq=False):
    source: str
    title: str
    rules: str | None
    """As stated, or else those that all its sheets are for."""
    sheet_rules: str
    """The game that is asked first what its stat blocks mean."""
    editable: bool
    folder: Path
    scenes: tuple[Scene, ...]
    """Empty only for a game that has neither an adventure nor pages of its own."""
    party: tuple[Sheet, ...]
    cast: tuple[Sheet, ...]
    problems: tuple[Finding, ...]
    aliases: dict[str, Path] = {}
    """The other names by which a link may reach a file."""
    public_titles: bool = False
    """Whether the players may see the titles of its scenes."""
    title_is_public: bool = False
    """Whether its own title was chosen to be seen, and is not just a heading or a file's name."""
    calendar: Calendar | None = None
    notebook: Scene | None = None
    """It is live like a scene, and cannot be played as one."""
    subjects: tuple[SubjectPage, ...] = ()
    coins: tuple[Coin, ...] = ()

    @property
    def pages(self) -> tuple[Scene, ...]:
        return (*self.scenes, self.notebook) if self.notebook else self.scenes

    @property
    def story(self) -> tuple[Scene, ...]:
        """Its scenes, less the pages of its subjects."""
        return scene_index(self).story

    @property
    def speakers(self) -> frozenset[str]:
        """How a passage may name one of its characters: whole, or by one word. They are folded."""
        return _speakers(self)

    def scene(self, name: str) -> Scene:
        """The scene with this key, or the one that a typed name means."""
        index = scene_index(self)
        if scene := index.by_key.get(name) or index.by_name.get(fold(name)):
            return scene
        near = [index.by_name[fold(each)] for each in index.names.near(name)]
        near = [each for each in near if not each.subject and matching(name, [each.title])] or near
        # Titles come first, or “crypt” would also mean “Treasure (The Crypt)”.
        titles = set(matching(name, {scene.title for scene in near}))
        found = [scene for scene in near if scene.title in titles]
        if len(found) > 1:
            raise ambiguous(name, [scene.name for scene in found])
        return found[0] if found else pick(name, {s.name: s for s in near}, "scene")


@lru_cache(maxsize=4)
def _speakers(adventure: Adventure) -> frozenset[str]:
    names = [fold(sheet.name) for sheet in (*adventure.party, *adventure.cast)]
    return frozenset(part for name in names for part in (name, *name.split()))


class SceneIndex:
    """A vault has thousands of scenes, and `check` looks one up for each command on them."""

    def __init__(self, scenes: tuple[Scene, ...]) -> None:
        self.by_key = {scene.key: scene for scene in scenes}
        self.by_name = {fold(scene.name): scene for scene in reversed(scenes)}
        self.story = story = tuple(each for each in scenes if not each.subject)
        self.places = {scene.key: place for place, scene in enumerate(story)}
        self.first_own = next((n for n, scene in enumerate(story) if scene.own), len(story))
        """The GM's own come last."""

    @cached_property
    def names(self) -> NameIndex:
        return NameIndex(scene.name for scene in self.by_key.values())


@lru_cache(maxsize=4)
def scene_index(adventure: Adventure) -> SceneIndex:
    return SceneIndex(adventure.scenes)


def no_adventure(rules: str, problems: tuple[Finding, ...] = ()) -> Adventure:
    """What the GM's own pages join when there is nothing else."""
    return Adventure("", "", None, rules, True, Path(), (), (), (), problems)
