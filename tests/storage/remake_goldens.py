"""Makes the golden saves of format 3 again. Delete this when that format is released."""

import shutil
from pathlib import Path

from gmdesk.desk import Desk
from gmdesk.engine.state.game import Game
from gmdesk.storage import SaveWriter

GOLDEN = Path(__file__).parent / "golden"


def remake(name, rules):
    folder = GOLDEN / name
    lines = (GOLDEN / f"commands-{name}.txt").read_text(encoding="utf-8").splitlines()
    shutil.rmtree(folder, ignore_errors=True)
    with Desk(SaveWriter.create(folder, Game(rules), chapter_size=10), seed=1) as desk:
        for line in lines:
            if not line.startswith("#"):
                reply = desk.run(line)
                assert reply.ok, f"{line}: {reply.text}"
    (folder / ".lock").unlink(missing_ok=True)


if __name__ == "__main__":
    remake("format-3", "cortex")
    remake("format-3-5e", "5e")
    remake("format-3-target-number", "target-number")
