import io
import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from central_brain.core import decoding, documents
from central_brain.core.errors import BrainError


def load(content, name="c.yaml"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return documents.load(os.environ, name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", ["title: |\n  Đường\n  完了\n", '{\n\t"title": "Đường\\n完了\\n"\n}'])
def test_encoding_and_line_ends_do_not_change_the_result(text, end, encoding):
    assert load(text.replace("\n", end).encode(encoding)) == {"title": "Đường\n完了\n"}


@pytest.mark.parametrize("typed", ["no", "On", "2026-01-02", "1.10", "007", "1e3", "12:30", "0x1F", ".inf"])
def test_a_yaml_scalar_stays_as_typed(typed):
    assert load(f"title: {typed}") == {"title": typed}


@pytest.mark.parametrize("text", ["```yaml\ntitle: A\n```\n", '\n```json\n{"title": "A"}\n```'])
def test_a_markdown_fence_round_the_document_is_dropped(text):
    assert load(text) == {"title": "A"}


def test_a_json_number_stays_as_typed():
    assert load('{"title": 1.10}') == {"title": "1.10"}


def test_only_an_unquoted_null_or_nothing_is_null():
    assert load("a:\nb: null\nc: 'null'\nd: ''") == {"a": None, "b": None, "c": "null", "d": ""}


def test_aliases_merges_and_flow_mappings_are_read():
    assert load("{a: &x {p: 1, q: 2}, b: {q: 3, <<: *x}}")["b"] == {"p": "1", "q": "3"}


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20))
REFUSED = {
    "yaml duplicate": ("a: 1\nb:\n  c: 1\n  c: 2\n", "invalid_input", "line 4: duplicate key `c`"),
    "json duplicate": ('{"a": {"a": "}"},\n"\\u0061": 2}', "invalid_input", "line 2: duplicate key `a`"),
    "alias bomb": (BOMB, "too_large", "line 7: its aliases"),
    "alias cycle": ("a: &a [*a]", "invalid_input", "line 1: an alias"),
    "yaml depth": ("a: 1\nb: " + "[" * 100_000, "too_large", "line 2: nested"),
    "json depth": ('{"a":\n' + "[" * 100_000, "too_large", "line 2: nested"),
    "just too deep": ('{"a":' + "[" * 32 + "]" * 32 + "}", "too_large", "32"),
    "oversize": ("a: " + "x" * 2**22, "too_large", "4 MiB"),
    "latin-1": (b"a: 1\nb: caf\xe9\n", "invalid_input", "line 2: this is not UTF-8"),
    "control": ("title: 1\nb: \x00", "invalid_input", "line 2"),
    "syntax": ("a: 1\ntitle: Fix: cache\n", "invalid_input", "line 2: not valid YAML"),
    "tab": ("a:\n\t- b\n", "invalid_input", "not tabs"),
    "no-break space": ("a:\xa0b\nc: d\n", "invalid_input", "no-break"),
    "fenced": ("```yaml\na: 1\na: 2\n```\n", "invalid_input", "line 3: duplicate"),
    "tag": ("a: !important thing", "invalid_input", "quotes"),
    "two documents": ("a: 1\n---\nb: 2", "invalid_input", "second document"),
    "empty": ("# nothing\n", "invalid_input", "empty"),
    "list": ("- a", "invalid_input", "not a list"),
}


@pytest.mark.parametrize(("content", "code", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_bad_document_is_refused_with_its_cause(content, code, cause):
    with pytest.raises(BrainError) as refusal:
        load(content)
    assert refusal.value.code == code
    assert cause in refusal.value.message


def test_a_missing_file_is_named():
    with pytest.raises(BrainError, match=r"gone\.yaml cannot be read"):
        documents.load(os.environ, "gone.yaml")


def test_endless_input_is_cut_off(monkeypatch):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:] = b"y" * len(buffer)
            return len(buffer)

    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BufferedReader(Endless())))
    with pytest.raises(BrainError, match="4 MiB"):
        documents.load(os.environ, "-")


KEYS = st.text(max_size=5).filter(lambda key: key != "<<")
VALUES = st.recursive(st.text(), lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=8)


@seed(1)
@settings(max_examples=150, deadline=None, database=None)
@given(st.dictionaries(KEYS, VALUES, max_size=4), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_what_was_saved_is_what_is_read(document, encoding):
    for text in (yaml.safe_dump(document), json.dumps(document, ensure_ascii=False, indent=1)):
        saved = text.replace("\n", "\r\n").encode(encoding)
        assert documents.parse(decoding.saved_text(saved), "c") == document


PIECES = [*"{}[]:,-?&*!|>'\"#%\\\n\t a1", ": ", "- ", "<<: ", "---\n", "&a ", "*a ", "\\ud800", "\\UFFFFFFFF"]


@seed(2)
@settings(max_examples=500, deadline=None, database=None)
@given(st.binary() | st.lists(st.sampled_from(PIECES)).map(lambda pieces: "".join(pieces).encode()))
def test_any_bytes_give_plain_data_or_a_refusal(data):
    try:
        value = documents.parse(decoding.saved_text(data), "c")
    except BrainError as error:
        value = error.as_result()
    assert json.loads(json.dumps(value)) == value
