"""Every command, as Click reads it."""

import click

from gmdesk import __version__
from gmdesk.cli import library, playing, preparing, reviewing, saves, screen
from gmdesk.cli.options import saves_folder, saves_option


@click.group(
    commands=[
        *playing.COMMANDS,
        *reviewing.COMMANDS,
        *preparing.COMMANDS,
        library.library,
        saves.saves,
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="gmdesk %(version)s")
@saves_option
@click.pass_context
def app(context: click.Context) -> None:
    """Run a tabletop role-playing session from a terminal. Alone, opens the start screen."""
    if context.invoked_subcommand is None:
        screen.start(saves_folder())
