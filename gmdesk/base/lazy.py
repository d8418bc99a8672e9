"""Packages whose heavier parts load on first use, to keep the start quick."""

from collections.abc import Callable
from importlib import import_module


def from_exports(package: str) -> Callable[[str], object]:
    """A package's `__getattr__`, which finds the rest of its names in its `exports` module."""
    return lambda name: getattr(import_module(f"{package}.exports"), name)
