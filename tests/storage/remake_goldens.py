"""Makes the golden saves of format 3 again. Delete this when that format is released."""

import shutil
from pathlib import Path

from gmdesk.desk import Desk
from gmdesk.engine.state.game import Game
from gmdesk.storage import SaveWriter
from tests.commands.phones import Phone
from tests.engine.table import play

GOLDEN = Path(__file__).parent / "golden"


def roll_damage_late(desk):
    """Only a phone can: the line that it follows would be refused if the damage came before it."""
    play(desk, "fight end", "new pc Sera hp 60 attack Maul +7 2d6+9 bludgeoning")
    play(desk, "fight sera=20 bandit=10")
    phone = Phone(desk, "Sera")
    phone.take("Attack", "Bandit", faces=(15,))
    play(desk, "next", "attack bandit sera rolled 15 / 3")
    phone.take("Roll the damage", faces=(6, 6))


def remake(name, rules):
    folder = GOLDEN / name
    lines = (GOLDEN / f"commands-{name}.txt").read_text(encoding="utf-8").splitlines()
    shutil.rmtree(folder, ignore_errors=True)
    with Desk(SaveWriter.create(folder, Game(rules), chapter_size=10), seed=1) as desk:
        for line in lines:
            if not line.startswith("#"):
                reply = desk.run(line)
                assert reply.ok, f"{line}: {reply.text}"
        if rules == "5e":
            roll_damage_late(desk)
    (folder / ".lock").unlink(missing_ok=True)


if __name__ == "__main__":
    remake("format-3", "cortex")
    remake("format-3-5e", "5e")
    remake("format-3-target-number", "target-number")
