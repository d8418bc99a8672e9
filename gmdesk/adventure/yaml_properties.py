"""The properties in a piece of YAML. Import it on first use: PyYAML is slow to load."""

import yaml

from gmdesk.base.errors import Refusal
from gmdesk.base.values import Value

MAX_CHARACTERS = 20_000
MAX_DEPTH = 20
MAX_ALIASES = 100
"""These are YAML's own aliases, `*name`, and not a page's."""
MAX_EXPANDED = 100_000
_NULL = "tag:yaml.org,2002:null"


class Property(Value, frozen=True):
    name: str
    line: int
    values: tuple[str, ...]
    """As they were written: the one value, or the plain items of a list."""
    unquoted: bool
    """It is one value with no quotation marks."""
    nested: bool
    """It holds a mapping or a further list, which `values` leaves out."""


class _LimitedLoader(yaml.SafeLoader):
    depth = 0
    aliases = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        self.depth += 1
        if self.check_event(yaml.AliasEvent):
            self.aliases += 1
        if self.depth > MAX_DEPTH:
            raise Refusal(f"it nests deeper than the limit of {MAX_DEPTH}")
        if self.aliases > MAX_ALIASES:
            raise Refusal(f"it has more than the limit of {MAX_ALIASES} YAML aliases")
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node


def parse_properties(text: str) -> list[Property]:
    """Lines count from 0. A refusal gives a clause that says why, and its `at` is such a line."""
    return [_property(key, node) for key, node in _pairs(text)]


def parse_values(text: str) -> list[tuple[str, int, object]]:
    """The same, as each name with its line and its value, in lists, dicts and strings."""
    left = MAX_EXPANDED

    def value_of(node: yaml.Node, depth: int) -> object:
        nonlocal left
        left -= 1 + len(node.value)
        if left < 0 or depth > MAX_DEPTH:
            raise Refusal(f"its aliases make it longer than {MAX_EXPANDED:,} characters, or loop")
        if isinstance(node, yaml.SequenceNode):
            return [value_of(item, depth + 1) for item in node.value]
        if isinstance(node, yaml.MappingNode):
            return {str(value_of(key, depth + 1)): value_of(v, depth + 1) for key, v in node.value}
        return None if node.tag == _NULL else node.value

    return [(key.value, key.start_mark.line, value_of(node, 1)) for key, node in _pairs(text)]


def _pairs(text: str) -> list[tuple[yaml.ScalarNode, yaml.Node]]:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"it is longer than the limit of {MAX_CHARACTERS:,} characters")
    try:
        # Composing makes no Python values, so a title of `No` or `1984` stays as it was written.
        root = yaml.compose(text, _LimitedLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        why = f"{error.problem}. Put a value in quotes if it has a colon or starts with a mark"
        raise Refusal(why, mark.line if mark else 0) from error
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise Refusal("it has a character that YAML does not allow") from error
    if not isinstance(root, yaml.MappingNode):
        raise Refusal("it needs a space after each name’s colon")
    return [(key, node) for key, node in root.value if isinstance(key, yaml.ScalarNode)]


def _property(key: yaml.ScalarNode, node: yaml.Node) -> Property:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    values = tuple(
        item.value for item in items if isinstance(item, yaml.ScalarNode) and item.tag != _NULL
    )
    unquoted = isinstance(node, yaml.ScalarNode) and not node.style
    nested = not all(isinstance(item, yaml.ScalarNode) for item in items)
    return Property(key.value, key.start_mark.line, values, unquoted, nested)
