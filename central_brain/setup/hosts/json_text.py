"""Rewriting JSON so that whatever kept its value also keeps its text."""

import json
import re
from typing import Any, NamedTuple

_DECODER = json.JSONDecoder()
_SEPARATOR = re.compile(r"[\s,:]*")


class _Member(NamedTuple):
    key: Any
    value: Any
    gap: str
    """The white space before it."""
    label: str
    """Its key and colon, in an object."""
    text: str


def rewrite(text: str, value: Any) -> str:
    body = text.strip()
    if not body:
        return json.dumps(value, indent=2, ensure_ascii=False) + "\n"
    indented = re.search(r"\n([ \t]+)\S", body)
    step = indented[1] if indented else "  "
    newline = "\r\n" if "\r\n" in text else "\n"
    start = text.index(body)
    return text[:start] + _render(body, value, newline, step) + text[start + len(body) :]


def _render(text: str, new: Any, margin: str, step: str) -> str:
    """`margin` is the line break and indentation of this value's line, or empty within one line."""
    old = json.loads(text)
    if json.dumps(old) == json.dumps(new):
        return text
    if not (old and new and type(old) is type(new) and isinstance(new, dict | list)):
        return _fresh(new, margin, step)
    members = _members(text)
    usual = members[-1].gap
    pieces = []
    for key, value, kept in _pair(members, new):
        gap = kept.gap if kept else usual
        inner = gap[gap.rfind("\n") - gap.count("\r\n", gap.rfind("\n") - 1) :] if "\n" in gap else ""
        if kept:
            pieces.append(gap + kept.label + _render(kept.text, value, inner, step))
        else:
            label = "" if key is None else f"{_fresh(key, '', step)}: "
            pieces.append(gap + label + _fresh(value, inner, step))
    return text[0] + ",".join(pieces) + text[len(text[:-1].rstrip()) :]


def _pair(members: list[_Member], new: Any) -> list[tuple[str | None, Any, _Member | None]]:
    """Each new member with the old one whose text it can reuse."""
    if isinstance(new, dict):
        by_key = {member.key: member for member in members}
        return [(key, value, by_key.get(key)) for key, value in new.items()]
    return [(None, value, next((old for old in members if old.value == value), None)) for value in new]


def _members(text: str) -> list[_Member]:
    members, end = [], 1
    while (start := _skip(text, end)) < len(text) - 1:
        gap, key, at = text[end:start].rpartition(",")[2], None, start
        if text[0] == "{":
            key, at = _DECODER.raw_decode(text, start)
            at = _skip(text, at)
        value, end = _DECODER.raw_decode(text, at)
        members.append(_Member(key, value, gap, text[start:at], text[at:end]))
    return members


def _skip(text: str, position: int) -> int:
    found = _SEPARATOR.match(text, position)
    return found.end() if found else position


def _fresh(value: Any, margin: str, step: str) -> str:
    return json.dumps(value, indent=step if margin else None, ensure_ascii=False).replace("\n", margin)
