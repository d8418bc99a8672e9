import subprocess
import sys

import pytest

from gmdesk.adventure.check import findings
from gmdesk.adventure.load import load
from gmdesk.adventure.sources import bundled


def front(text):
    return f"---\n{text}\n---\n# Gate\n"


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("title: 'Zoë''s Mill'", "Zoë's Mill"),
        ('title: "The \\"Mill\\": Part 2" # draft', 'The "Mill": Part 2'),
        ("title: >-\n  The Old\n  Mill", "The Old Mill"),
        ("# By hand\ntitle: No\ndate: 2027-13-45", "No"),
        ("title: “The Mill”\ntags:\n\t- a", "The Mill"),
        ("title:\xa0Mill\nrules: Cortex.", "Mill"),
        ("npc:\n  title: Duke\nname: &n 1984\ntitle: *n", "1984"),
        ("title: !!python/name:os.getcwd Mill", "Mill"),
    ],
)
def test_a_title_is_read_as_yaml(opened, written, title):
    adventure = opened({"README.md": front(written)})
    assert (adventure.title, adventure.problems) == (title, ())


def test_only_the_first_files_properties_are_ours(opened, sheet):
    adventure = opened(
        {
            "cast.md": "---\nrules: chess\n---\n" + sheet("Rat"),
            "gate.md": front("rules: cortex\ntitle: The Keep") + "[[Smith, John]] [[Pier]]",
            "smith.md": front('rules: chess\npublic-titles: true\naliases: ["Smith, John"]'),
            "template.md": front("title: {{date}}: <% x %>"),
            "wharf.md": front("alias: Quay, Pier"),
        }
    )
    assert (adventure.title, adventure.rules) == ("The Keep", "cortex")
    assert not adventure.public_titles
    assert findings(adventure) == []


def test_a_first_note_with_rules_of_its_own_does_not_shut_the_vault(opened):
    (finding,) = opened(front('rules: "[[House Rules]]"')).problems
    assert (finding.line, finding.level) == (2, "warning")


@pytest.mark.parametrize(
    ("written", "line", "cause"),
    [
        ("rules: cortex\ntitle: The Mill: Part 2", 3, "in quotes"),
        ("title:Mill", 2, "a space after"),
        ('title: "\\U99999999"', 2, "a character"),
        ("public-titles: some", 2, "true or false"),
        ("a: " + "[" * 500, 2, "deeper than the limit of 20"),
        ("a: &a x\nb: [" + "*a," * 101 + "]", 2, "limit of 100 YAML aliases"),
        ("a: " + "x" * 20_000, 2, "limit of 20,000 characters"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_bad_front_matter_is_named_and_the_pages_still_open(opened, written, line, cause):
    adventure = opened(front(written))
    (finding,) = adventure.problems
    assert (finding.line, finding.level) == (line, "error") and cause in finding.message
    assert [scene.title for scene in adventure.scenes] == ["Gate"]
    assert not adventure.public_titles


@pytest.mark.parametrize(
    ("files", "public"),
    [
        ({"README.md": "# The Traitor"}, (False, False)),
        ({"README.md": front("title: The Keep")}, (True, False)),
        ({"README.md": front("public-titles: false")}, (False, False)),
        ({"README.md": front("public-titles: true")}, (True, True)),
        ({"note.md": front("title: The Traitor")}, (False, False)),
    ],
)
def test_titles_are_public_only_when_the_author_chose_so(opened, files, public):
    adventure = opened(files)
    assert (adventure.title_is_public, adventure.public_titles) == public


def test_the_bundled_adventures_have_public_titles():
    assert all(load(listing.name).public_titles for listing in bundled())


def test_listing_the_adventures_leaves_the_yaml_parser_unimported():
    script = (
        "import sys; from gmdesk.adventure.sources import bundled;"
        "assert bundled()[0].title; assert 'yaml' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
