"""The manual's examples are run, and its generated page is current."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from gmdesk.commands.table import CommandTable
from gmdesk.commands.talk import WHO, Talk
from gmdesk.commands.verbs import effects
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves
from gmdesk.engine.sheets.steps import Effect
from gmdesk.systems.cortex.system import Cortex
from gmdesk.ui.desk.remapping import key_ids
from gmdesk.ui.settings import Settings
from scripts import commands_page

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def fenced(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    blocks = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert blocks
    return blocks


@pytest.fixture
def first_session(tmp_path):
    """Plays the page, and gives what was said beside what it promises."""
    steps = re.split(r"^> (.*)\n", "".join(fenced("first-session.md", "session")), flags=re.M)
    with open_desk(Saves(tmp_path / "saves"), "blackoon", adventure="blackoon") as desk:
        return [desk.run(line).text for line in steps[1::2]], [s.strip() for s in steps[2::2]]


def test_the_first_session_plays_as_printed(first_session):
    said, promised = first_session
    assert said == promised


def test_the_spreadsheet_of_a_party_is_seated_as_printed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party.csv").write_text(fenced("importing.md", "csv")[0])
    line, promised = fenced("importing.md", "session")[0].removeprefix("> ").splitlines()
    with open_desk(Saves(tmp_path), "party", rules="5e") as desk:
        assert desk.run(line).text == promised


def test_both_columns_of_the_card_play_the_same_night(tmp_path):
    card = (ROOT / "docs" / "card.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| [^|]+ \| `(.+?)` \| `(.+?)`", card, re.MULTILINE)
    nights = []
    for name, lines in zip(("said", "typed"), zip(*rows, strict=True), strict=True):
        with open_desk(Saves(tmp_path), name, adventure="blackoon", seed=1) as desk:
            assert [line for line in lines if not desk.run(line).ok] == []
            nights.append(desk.game)
    assert len(rows) == 20 and nights[0] == nights[1]


def test_the_page_of_commands_is_current():
    assert commands_page.PAGE.read_text(encoding="utf-8") == commands_page.page()


@pytest.mark.parametrize("page", ["command-line.md", "review.md"])
def test_the_shell_examples_run(first_session, tmp_path, page):
    for line in "".join(fenced(page, "sh")).splitlines():
        words = shlex.split(line.partition(" > ")[0])
        saves = ["--saves", str(tmp_path / "saves")]
        done = subprocess.run(
            [sys.executable, "-m", words[0], *saves, *words[1:]], capture_output=True
        )
        assert done.returncode == 0 and done.stdout, line


def test_the_query_on_a_save_finds_the_note(first_session, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(fenced("saves.md", "python")[0], names)
    assert [each["line"] for each in names["notes"]] == ["note The Arbalist saw everything"]


def test_the_example_command_works(desk, monkeypatch):
    names = vars(effects) | {"Effect": Effect, "Talk": Talk, "WHO": WHO}
    exec(fenced("contributing.md", "python")[0], names)
    table = CommandTable(*Cortex.commands(), names["bless"])
    monkeypatch.setattr(Cortex, "commands", staticmethod(lambda: table))
    assert desk.run("anoint mira").text == "Mira Vale is blessed."


def test_the_code_in_the_guide_to_games_is_the_examples_own():
    example = ROOT / "examples" / "gmdesk-fate"
    source = "".join(path.read_text(encoding="utf-8") for path in example.rglob("*.py"))
    for block in fenced("games.md", "python"):
        assert [line for line in block.splitlines() if line.strip(" .") not in source] == []


def test_the_example_config_is_accepted_and_every_key_is_listed(tmp_path):
    (tmp_path / "config.toml").write_text(fenced("screen.md", "toml")[0])
    assert Settings(tmp_path).keys(key_ids()) == {"next": "f9", "undo": "ctrl+z,f10"}
    manual = (ROOT / "docs" / "screen.md").read_text(encoding="utf-8")
    assert [name for name in key_ids() if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\(([^)#:]+)[^)]*\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
