"""The base of gmdesk's small immutable values."""

import msgspec
from msgspec import field
from msgspec.structs import replace

__all__ = ["Value", "field", "replace"]


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Defaults are left out of saves, so changing a saved field's default changes the format."""
