"""Users' words in a filter, and in the Markdown export."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gmdesk.views.exports.markdown import escaped
from gmdesk.views.word_endings import any_ending


@pytest.mark.parametrize(
    "forms",
    [
        "botch botches botched botching",
        "lock locks locked",
        "hide hides hiding",
        "stab stabs stabbed stabbing",
        "spy spies spied spying",
        "miss misses missed",
        "dodge dodged dodging",
        "wolf wolves",
        "mira mira's",
    ],
)
def test_each_form_of_a_word_finds_the_others(forms):
    for typed in forms.split():
        assert [form for form in forms.split() if not any_ending(typed).search(form)] == []


@pytest.mark.parametrize(
    ("typed", "text", "found"),
    [
        ("picked locks", "she picks locked doors", True),
        ("failed", "failure by 1", True),
        ("d10[5", "d10[5]", True),
        ("noted", "not now", False),
        ("string", "strength", False),
        ("locks", "the clock", False),
        ("red", "a real one", False),
    ],
)
def test_endings_do_not_make_other_words_alike(typed, text, found):
    assert bool(any_ending(typed).search(text)) == found


def test_the_log_is_searched_in_the_gms_words(table):
    table.play("roll mira agi+covert vs hard rolled 1 1 # the lock", "note Mira keeps the lock")
    found = table.gmdesk("log", "mira", "botched", "locks")
    assert "Covert" in found and "keeps" not in found


@pytest.mark.parametrize(
    "address",
    [
        "https://example.org/old_mill",
        "https://example.org/?a=1&b_c=2#top",
        "https://example.org/~gm/_maps_/Mill_(old)",
        "http://www.example.org/a*b*c?k==",
    ],
)
def test_a_web_address_survives_the_export(address):
    page = MarkdownIt("gfm-like").render(escaped(f"See {address}, *now*."))
    (link,) = re.findall(r'<a href="(.*?)">', page)
    assert html.unescape(link) == address
    assert html.unescape(re.sub("<.*?>", "", page)).strip() == f"See {address}, *now*."


@settings(derandomize=True, max_examples=300, database=None)
@given(st.lists(st.sampled_from([*"a1 _*`[]()<>#&;~\\!/", "amp", "http://a.example/"])))
def test_any_line_reads_back_as_it_was_typed(parts):
    line = f"a {''.join(parts)}".strip()
    page = MarkdownIt().enable("strikethrough").render(escaped(line))
    assert set(re.findall(r"<(\w+)", page)) <= {"p", "a"}
    assert html.unescape(re.sub("<.*?>", "", page)).strip() == line
