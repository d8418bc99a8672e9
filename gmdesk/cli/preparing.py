"""The commands for writing adventures."""

import json
import sys
from collections import Counter
from pathlib import Path

import click

from gmdesk.base.files import user_path
from gmdesk.base.text import clean_line, counted
from gmdesk.cli.options import json_option, rules_option, saves_folder, saves_option


@click.command
@click.argument("path")
@json_option
@saves_option
def check(path: str, as_json: bool) -> None:
    """Check an adventure or a file of sheets. Exits 1 on errors."""
    from gmdesk.desk import check_files
    from gmdesk.desk.saves import Saves

    findings = [
        {
            "file": str(_nearby(each.file)),
            "line": each.line,
            "level": each.level,
            "message": each.message,
        }
        for each in check_files.check(path, Saves(saves_folder()).folder)
    ]
    levels = Counter(each["level"] for each in findings)
    if as_json:
        problems = [each for each in findings if each["level"] != "note"]
        notes = [each for each in findings if each["level"] == "note"]
        print(json.dumps({"ok": not levels["error"], "problems": problems, "notes": notes}))
    else:
        for each in findings:
            print(clean_line("{file}:{line}: {level}: {message}".format_map(each)))
        shown = ("error", "warning", "note") if levels["note"] else ("error", "warning")
        print(", ".join(counted(levels[level], level) for level in shown) + ".")
    sys.exit(1 if levels["error"] else 0)


def _nearby(file: Path) -> Path:
    return file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file


@click.command
@click.argument("name")
@rules_option
def new(name: str, rules: str | None) -> None:
    """Start an adventure from a small template."""
    import shlex

    from gmdesk.adventure.create import create
    from gmdesk.engine.state.installed import DEFAULT, rules_named

    path = user_path(name)
    create(path, rules_named(rules or DEFAULT).name)
    folder = clean_line(shlex.quote(str(path)))
    print(f"Made {folder}. Edit its pages, then: gmdesk play mygame --adventure {folder}")


COMMANDS = (check, new)
