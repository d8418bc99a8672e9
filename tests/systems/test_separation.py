"""The core knows no game, and a save loads only its own."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import gmdesk
from tests.engine.table import CASES

SOURCE = Path(gmdesk.__file__).parent
GAME_WORDS = re.compile(
    r"""(?ix) cortex | target[ _-]number | plot[ _]?(point|die) | life[ _]points | \b(
        pp | lp | stun | wounds? | soak\w* | boost\w* | dodged? | second.wind | extraordinary
        | agi(lity)? | strength | vit(ality)? | alertness | intelligence | willpower | endurance
        | athletics | melee | assets? | complications? | specialt(y|ies) | difficulty | ladder
        | evade | to.hit | roll.again | blackoon | harrow | fate
    )\b"""
)


def test_few_lines_outside_the_games_name_one():
    naming = [
        f"{path.relative_to(SOURCE)}: {line.strip()}"
        for path in sorted(SOURCE.rglob("*"))
        if path.suffix in (".py", ".html", ".md")
        and not {"systems", "format1.py"} & set(path.parts)
        for line in path.read_text(encoding="utf-8").splitlines()
        if GAME_WORDS.search(line)
    ]
    assert len(naming) <= 25, "\n".join(naming)


@pytest.mark.parametrize(
    ("adventure", "other"), [("blackoon", "target_number"), ("the-bees-of-harrow-tor", "cortex")]
)
def test_a_save_loads_only_its_own_game(tmp_path, adventure, other):
    program = f"""
import sys
from pathlib import Path
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves

for lines in (["new npc Thug x2", "fight", "scene next", "aloud"], ["next", "undo", "log", "help"]):
    with open_desk(Saves(Path(sys.argv[1])), "game", adventure={adventure!r}) as desk:
        assert all(desk.run(line).ok for line in lines) and not desk.run("bogus").ok
print([name for name in sys.modules if name.startswith("gmdesk.systems.{other}.")])
"""
    done = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, text=True)
    assert done.stdout.strip() == "[]", done.stderr


def test_a_cortex_save_reads_nothing_of_another_games_library(tmp_path):
    program = f"""
import sys
from pathlib import Path
from gmdesk.desk.opening import open_desk
from gmdesk.desk.saves import Saves

opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
with open_desk(Saves(Path(sys.argv[1])), "game") as desk:
    print([each for each in opened if "creatures.jsonl" in each])
    lines = ["library add {(CASES / "cast.md").as_posix()}", "library", "fight guard x2"]
    assert all(desk.run(line).ok for line in lines) and not desk.run("add goblin").ok
    assert desk.complete("join war").choices
print([each for each in (*opened, *sys.modules) if "fifth" in each])
"""
    done = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, text=True)
    assert done.stdout.split() == ["[]", "[]"], done.stderr


def test_only_a_game_knows_its_recharge_death_saves_and_concentration():
    rules = re.compile(r"(?i)recharg|death.?sav|concentrat")
    naming = [
        f"{path.relative_to(SOURCE)}: {line.strip()}"
        for path in sorted(SOURCE.rglob("*.py"))
        if "systems" not in path.parts
        for line in path.read_text(encoding="utf-8").splitlines()
        if rules.search(line)
    ]
    assert [line for line in naming if 'name="recharge"' not in line] == []
