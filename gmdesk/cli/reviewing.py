"""The commands that look back over a save."""

import typer

app = typer.Typer()
