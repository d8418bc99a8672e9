"""All that the rest of gmdesk uses of this package."""

from gmdesk.adventure.adventure import Adventure, Finding, Scene
from gmdesk.adventure.checking import findings, offers, withheld
from gmdesk.adventure.content import (
    Aside,
    Block,
    Broken,
    Code,
    CodeBlock,
    Dice,
    Link,
    ListItem,
    Paragraph,
    ReadAloud,
    Rule,
    Span,
    StatBlock,
    Table,
    ToCast,
    ToScene,
)
from gmdesk.adventure.loading import finding_of, load
from gmdesk.adventure.random_tables import RandomTable, tables
from gmdesk.adventure.reading import blocks, read_alouds
from gmdesk.adventure.searching import Hit, search
from gmdesk.adventure.sources import Listing, bundled, fingerprint, locate
from gmdesk.adventure.starting import create

__all__ = [
    "Adventure",
    "Aside",
    "Block",
    "Broken",
    "Code",
    "CodeBlock",
    "Dice",
    "Finding",
    "Hit",
    "Link",
    "ListItem",
    "Listing",
    "Paragraph",
    "RandomTable",
    "ReadAloud",
    "Rule",
    "Scene",
    "Span",
    "StatBlock",
    "Table",
    "ToCast",
    "ToScene",
    "blocks",
    "bundled",
    "create",
    "finding_of",
    "findings",
    "fingerprint",
    "load",
    "locate",
    "offers",
    "read_alouds",
    "search",
    "tables",
    "withheld",
]
