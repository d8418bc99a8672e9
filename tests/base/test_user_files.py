import sys
from pathlib import Path

import pytest

from gmdesk.adventure.sources import locate
from gmdesk.base.errors import Refusal
from gmdesk.base.files import read_text, user_path


@pytest.mark.parametrize(
    ("platform", "typed", "path"),
    [
        ("darwin", r"/Games/The\ Old\ Mill ", "/Games/The Old Mill"),
        ("darwin", r"/com\~apple/Zoë\'s\ \(1\)\ \&\ 2.md", "/com~apple/Zoë's (1) & 2.md"),
        ("linux", r"'/Games/Zoë'\''s Mill' ", "/Games/Zoë's Mill"),
        ("linux", r'"odd\ name"', r"odd\ name"),
        ("win32", r"C:\Games\(old)\.mill", r"C:\Games\(old)\.mill"),
        ("win32", r'"\\shelf\The Old Mill"', r"\\shelf\The Old Mill"),
    ],
)
def test_a_path_as_a_terminal_writes_it(monkeypatch, platform, typed, path):
    monkeypatch.setattr(sys, "platform", platform)
    assert user_path(typed) == Path(path)


@pytest.mark.skipif(sys.platform == "win32", reason="A backslash parts folders there")
def test_a_dragged_adventure_is_found(tmp_path):
    folder = tmp_path.resolve() / "The Old Mill"
    folder.mkdir()
    assert locate(str(folder).replace(" ", "\\ ")) == str(folder)


def test_rich_text_is_refused_by_name(tmp_path):
    (tmp_path / "party.md").write_bytes(rb"{\rtf1\ansi Oda\par Agility d8, Strength d6}")
    with pytest.raises(Refusal, match=r"party\.md is rich text \(RTF\)"):
        read_text(tmp_path / "party.md")
