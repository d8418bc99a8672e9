import pytest

from gmdesk.adventure.load import load


@pytest.fixture
def folder(tmp_path):
    """Writes files, given as text or bytes by their paths, into one adventure's folder."""

    def write(files):
        root = tmp_path.resolve() / "Old Keep"
        root.mkdir(exist_ok=True)
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return root

    return write


@pytest.fixture
def opened(folder):
    """Loads such a folder. Text alone is its only page."""
    return lambda files: load(str(folder({"keep.md": files} if isinstance(files, str) else files)))


@pytest.fixture
def sheet():
    ratings = "Agility d6, Strength d6, Vitality d6, Alertness d6, Intelligence d6, Willpower d6"
    return lambda name: f"## {name}\n{ratings}\n"
