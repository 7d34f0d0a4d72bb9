import pytest
import yaml

from central_brain.exchange import frontmatter

NOTE = "---\ntitle: Fix: the café's cache\nother: no\n---\nBody\n\n---\nmore: text\n---\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_note_reads_the_same_however_it_was_saved(encoding, newline):
    assert frontmatter.parse(NOTE.replace("\n", newline).encode(encoding)) == (
        {"title": "Fix: the café's cache", "other": "no"},
        "Body\n\n---\nmore: text\n---\n",
    )


@pytest.mark.parametrize(
    "title",
    [
        "Fix: cache",
        "no",
        "2026-01-02",
        "1e3",
        "null",
        "",
        "a #b",
        "缓存 🎉",
        "a\n---\nb",
        "[[A]]",
        "\x85\u2028",
        "a ",
    ],
)
def test_rendered_text_stays_text(title):
    fields, body = {"title": title, "aliases": [title], "tags": [], "gone": None}, "---\n## Evidence\n"
    text = frontmatter.render(fields, body)
    assert frontmatter.parse(text.encode()) == (fields, body)
    assert yaml.safe_load(text.split("\n---\n")[0]) == fields


@pytest.mark.parametrize("text", ["Plain\n", "---\nProse between rules.\n---\nMore\n", "---\n\nA rule.\n"])
def test_a_horizontal_rule_is_not_a_header(text):
    assert frontmatter.parse(text.encode()) == ({}, text)


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (b"---\ntitle: A: b\nowner: [@sam]\n---\n", 3),
        (b"---\na: 1\nb: 2\na: 3\n---\n", 4),
        (b"---\ntitle: A\nBody\n", 1),
        (b"Fine\ncaf\xe9\n", 2),
    ],
)
def test_a_fault_names_its_line(data, line):
    with pytest.raises(frontmatter.Malformed) as raised:
        frontmatter.parse(data)
    assert raised.value.line == line
