"""Arguments that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from gmdesk.sheets import RulesName


class Rules(StrEnum):
    CORTEX = "cortex"
    TARGET_NUMBER = "target-number"


def rules_name(rules: Rules | None) -> "RulesName | None":
    if rules is None:
        return None
    return "cortex" if rules is Rules.CORTEX else "target-number"


SaveArgument = Annotated[str, typer.Argument(metavar="SAVE", help="The save’s name.")]
SavesOption = Annotated[
    Path | None, typer.Option("--saves", metavar="DIR", help="The folder of saves.")
]
AdventureOption = Annotated[
    str | None, typer.Option(metavar="NAME|PATH", help="The adventure, for a new save.")
]
RulesOption = Annotated[
    Rules | None, typer.Option(case_sensitive=False, help="The rules; Cortex unless given.")
]
SeedOption = Annotated[int | None, typer.Option(metavar="N", help="Makes the dice repeatable.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]
