"""Arguments that several commands share."""

from pathlib import Path

import click


def _use_saves(context: click.Context, option: click.Parameter, folder: Path | None) -> None:
    # `meta` is shared by a command and its parents, so the option may come before or after it.
    if folder:
        context.meta["saves"] = folder


def _known_rules(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    from gmdesk.engine.state.installed import names

    return choice(*names()).convert(name, option, context)


def saves_folder() -> Path | None:
    folder: Path | None = click.get_current_context().meta.get("saves")
    return folder


def choice(*values: str) -> "click.Choice[str]":
    return click.Choice(values, case_sensitive=False)


save_argument = click.argument("save")
saves_option = click.option(
    "--saves",
    type=Path,
    metavar="DIR",
    help="The folder of saves.",
    expose_value=False,
    callback=_use_saves,
)
adventure_option = click.option(
    "--adventure", metavar="NAME|PATH", help="The adventure, for a new save."
)
rules_option = click.option(
    "--rules", metavar="NAME", callback=_known_rules, help="The game, if not the usual one."
)
seed_option = click.option("--seed", type=int, metavar="N", help="Makes the dice repeatable.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
