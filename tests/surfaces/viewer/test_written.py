"""Marking up stored text loses none of it."""

from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from central_brain.surfaces.viewer.written import written

PIECES = [
    "```",
    "~~~",
    "`",
    "\n",
    "# ",
    "|",
    "[[K1]]",
    "[[",
    "]]",
    "http://a.b/",
    "(",
    ")",
    "*",
    "**",
    "_",
    "<a>",
    "&amp;",
    '"',
    " ",
    "x",
]


class Text(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", set()
        self.feed(str(html))

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attributes):
        self.tags.add((tag, *(name for name, _ in attributes)))


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_every_character_is_kept_and_none_becomes_markup(text):
    shown = Text(written(text, [{"target": "k1", "id": "K1"}]))
    assert shown.text == text
    assert shown.tags <= {("div", "class"), ("span", "class"), ("strong",), ("code",), ("a", "href")}


@pytest.mark.parametrize(
    "text",
    ["[a](javascript:x)", "[a](JaVa&#115;cript:x)", "[a](data:text/html,x)", "<vbscript:x>", "`[[Pool]]`"],
)
def test_text_links_only_to_the_web_and_to_entries(text):
    resolved = [{"target": "pool", "id": "K3"}]
    assert "<a" not in written(text, resolved)
    assert '<a href="K3">[[Pool#size|it]]</a> [[Gone]]' in written("[[Pool#size|it]] [[Gone]]", resolved)
