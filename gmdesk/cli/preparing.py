"""The commands for writing adventures."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gmdesk.base.text import clean_line, counted
from gmdesk.cli.options import json_option, rules_option

if TYPE_CHECKING:
    from gmdesk.sheets import RulesName


@click.command
@click.argument("path")
@json_option
def check(path: str, as_json: bool) -> None:
    """Check an adventure or a file of sheets. Exits 1 on errors."""
    from gmdesk.desk import checking

    findings = checking.check(path)
    errors = sum(finding.error for finding in findings)
    problems = [
        {
            "file": str(_nearby(each.file)),
            "line": each.line,
            "level": "error" if each.error else "warning",
            "message": each.message,
        }
        for each in findings
    ]
    if as_json:
        print(json.dumps({"ok": not errors, "problems": problems}))
    else:
        for each in problems:
            print(clean_line("{file}:{line}: {level}: {message}".format_map(each)))
        print(f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}.")
    sys.exit(int(errors > 0))


def _nearby(file: Path) -> Path:
    return file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file


@click.command
@click.argument("name", type=Path)
@rules_option
def new(name: Path, rules: "RulesName | None") -> None:
    """Start an adventure from a small template."""
    import shlex

    from gmdesk import adventure

    adventure.create(name, rules or "cortex")
    folder = clean_line(shlex.quote(str(name)))
    print(f"Made {folder}. Edit its pages, then: gmdesk play mygame --adventure {folder}")


COMMANDS = (check, new)
