import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from gmdesk.base.errors import Refusal
from gmdesk.cli.group import app
from gmdesk.desk import Desk
from gmdesk.engine.state.game import Game
from gmdesk.storage import SaveWriter

CASES = Path(__file__).parents[1] / "cases"


class Table:
    """A real save, three entries to a file, with Mira, Bram, Guard and Warden seated."""

    def __init__(self, folder, rules="cortex"):
        self.folder = folder / "night"
        self.desk = Desk(SaveWriter.create(self.folder, Game(rules), chapter_size=3), seed=1)
        prefix = "target-number-" * (rules != "cortex")
        self.play(f"import pc {CASES}/{prefix}party.md", f"import npc {CASES}/{prefix}cast.md")

    def play(self, *lines):
        for line in lines:
            reply = self.desk.run(line)
            assert reply.ok, f"{line}: {reply.text}"
        return reply

    def gmdesk(self, verb, *arguments):
        arguments = [verb, "night", *arguments, "--saves", str(self.folder.parent)]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def refusal(self, verb, *arguments):
        with pytest.raises(Refusal) as raised:
            self.gmdesk(verb, *arguments)
        return str(raised.value)

    def log(self, *arguments):
        lines = self.gmdesk("log", "--format", "jsonl", *arguments).splitlines()
        return [json.loads(line) for line in lines]

    def stats(self, *arguments):
        return json.loads(self.gmdesk("stats", "--json", *arguments))

    def tally(self, name, *arguments):
        return next(row for row in self.stats(*arguments)["characters"] if row["name"] == name)


@pytest.fixture
def table(tmp_path):
    made = Table(tmp_path)
    with made.desk:
        yield made


@pytest.fixture
def target_number(tmp_path):
    made = Table(tmp_path, "target-number")
    with made.desk:
        yield made
