"""A Markdown file's YAML header. Numbers, dates and words are read as the text that was typed."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any

from central_brain.core import decoding, documents, limits

_OPENING = re.compile(r"\s*+(?<![^\n])---[ \t]*\n")
_CLOSING = re.compile(r"(?m)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_FIELD = re.compile(r"(?m)^\w[\w .-]*:(?:\s|$)")
_UNQUOTED_COLON = re.compile(r"""(?m)^(\w[\w .-]*:[ \t]++)(?=.*:(?:[ \t]|$))([^\s"'\[{|>#].*)$""")
_SYMBOL_FIRST = re.compile(
    r"""(?m)^([ \t]*+(?:\w[\w .-]*:|-)[ \t]++)([@*`%].*|\[.*\]|"[^"\n]*+",.*")[ \t]*$"""
)
_LIST_ITEM = re.compile(r"""\s*+("[^"]*+"|'[^']*+'|(?:[^,{]|\{[^{}]*+\})++)""")
_PLAIN = re.compile(r"[^\W\d][\w ./-]*(?<! )|\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")
_KEYWORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
_UNPRINTABLE = re.compile(r"[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


Header = dict[str, Any]
"""As a person wrote it, so any key may hold anything."""


class Malformed(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(line, message)
        self.line = line
        self.message = message


def decode(data: bytes) -> str:
    try:
        text = decoding.saved_text(data, "")
    except decoding.Unreadable as error:
        raise Malformed(error.line, error.problem) from None
    if "\0" in text:
        raise Malformed(text.count("\n", 0, text.index("\0")) + 1, "this is not text. Save it as UTF-8.")
    return text


def parse(data: bytes, *, foreign: bool = False) -> tuple[Header, str]:
    """The header's fields, if there is a header, and everything after it.

    Other tools write values that start with a symbol bare, which `foreign` allows.
    """
    text = decode(data)
    opening = _OPENING.match(text)
    if not opening:
        return {}, text
    closing = _CLOSING.search(text, opening.end())
    if not closing:
        if _FIELD.match(text, opening.end()):
            raise Malformed(opening[0].count("\n"), "the frontmatter has no closing `---` line.")
        return {}, text
    # Blank lines stand in for the opening, so that errors name lines of the file.
    header = "\n" * opening[0].count("\n") + text[opening.end() : closing.start()]
    try:
        fields = _load(header, foreign)
    except decoding.Unreadable as error:
        if _FIELD.search(header):
            raise Malformed(error.line, error.problem) from None
        return {}, text
    if fields is None and not header.strip():
        return {}, text[closing.end() :]
    # Anything but a mapping is prose between two horizontal rules.
    return (fields, text[closing.end() :]) if isinstance(fields, dict) else ({}, text)


def read(path: str | os.PathLike[str]) -> bytes:
    """A Markdown file's bytes. One past the limit is not held whole."""
    with open(path, "rb") as file:
        data = file.read(limits.INPUT_BYTES + 1)
    if len(data) > limits.INPUT_BYTES:
        raise Malformed(1, f"this is larger than the limit of {limits.INPUT_BYTES // 2**20} MiB.")
    return data


def fault(text: str, key: str, message: str) -> Malformed:
    """What is wrong with a field, at its line."""
    found = re.search(rf"(?im)^{re.escape(key)}[ \t]*:", text)
    return Malformed(text.count("\n", 0, found.start()) + 1 if found else 1, f"`{key}` {message}.")


def render(fields: Mapping[str, object], body: str) -> str:
    """A file that `parse` reads back. A time in the ledger's form is bare, so that Dataview sees a date."""
    lines = []
    for key, value in fields.items():
        if isinstance(value, list | tuple) and value:
            lines += [f"{_scalar(key)}:", *(f"  - {_scalar(item)}" for item in value)]
        else:
            lines.append(f"{_scalar(key)}: {_scalar(value)}")
    return "\n".join(["---", *lines, "---", body])


def _scalar(value: object) -> str:
    if isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in _KEYWORDS:
        return value
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def _load(header: str, foreign: bool) -> object:
    try:
        return documents.parse(header, "")
    except decoding.Unreadable:
        quoted = _UNQUOTED_COLON.sub(lambda line: line[1] + _scalar(line[2].rstrip()), header)
        if foreign:
            quoted = _SYMBOL_FIRST.sub(lambda line: line[1] + _quoted(line[2]), quoted)
        return documents.parse(quoted, "")


def _quoted(value: str) -> str:
    """Backlog.md writes `@sam` bare, and Cursor `*.ts` or `"a", "b"`, none of which YAML allows."""
    if value[0] not in '["':
        return _scalar(value.rstrip())
    inside = value[1:-1] if value[0] == "[" else value
    items = [item.strip() for item in _LIST_ITEM.findall(inside) if item.strip()]
    if value[0] == "[" and not any(item.startswith(("@", "*")) for item in items):
        return value
    return "[" + ", ".join(item if item[0] in "\"'" else _scalar(item) for item in items) + "]"
