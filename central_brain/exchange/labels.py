"""Ids that are written inside records, as in `[[K12]]`. They mean something only in their own ledger."""

import re
from collections.abc import Callable
from typing import Any

from central_brain.ledger.portable import PREFIXES
from central_brain.ledger.rows import Row
from central_brain.memory.rules import links

Rename = Callable[[str], str]

_ELSEWHERE = " elsewhere"
_LABEL = rf"([{''.join(PREFIXES.values())}])(\d{{1,18}})({_ELSEWHERE})?"
_WHOLE = re.compile(_LABEL)
_LINKED = re.compile(rf"(?i)(?<=\[\[){_LABEL}(?=\s*[\]|]|#[\w^])")
# Commands, paths and output are kept to the letter.
_PROSE = {"text", "title", "objective", "details", "result", "reason", "message", "answer", "recommended"}
_NESTED = {"change", "entry", "failure", "data"}
_NAMING = {"source", "subject", "by"}
_KEYS = _PROSE | _NESTED | _NAMING


def elsewhere(label: str) -> str:
    """The name of a record that this ledger lacks. No link follows it."""
    return label.removesuffix(_ELSEWHERE) + _ELSEWHERE


def relinked(text: str, rename: Rename) -> str:
    """The text with the id in each link renamed. Brackets in code are not links."""
    if "[[" not in text or not _LINKED.search(text):
        return text
    # Each candidate is named after its position, so that the rule for links says which are real.
    real = {target for target, _ in links.targets(_LINKED.sub(lambda found: f"k{found.start()}", text))}
    return _LINKED.sub(
        lambda found: _renamed(found, rename) if f"k{found.start()}" in real else found[0], text
    )


def relabelled(row: Row, rename: Rename) -> Row:
    return row | {key: _value(key, row[key], rename) for key in row.keys() & _KEYS}


def in_row(row: Row) -> list[str]:
    found: list[str] = []

    def note(label: str) -> str:
        found.append(label)
        return label

    relabelled(row, note)
    return found


def differ_only_in_ids(key: str, ours: Any, theirs: Any) -> bool:
    return bool(_value(key, ours, lambda _: "") == _value(key, theirs, lambda _: ""))


def _value(key: str, value: Any, rename: Rename) -> Any:
    if isinstance(value, dict) and key in _NESTED:
        return relabelled(value, rename)
    if isinstance(value, str) and key in _PROSE:
        return relinked(value, rename)
    if isinstance(value, str) and key in _NAMING and (found := _WHOLE.fullmatch(value)):
        return _renamed(found, rename)
    return value


def _renamed(found: re.Match[str], rename: Rename) -> str:
    label = f"{found[1].upper()}{int(found[2])}{_ELSEWHERE if found[3] else ''}"
    renamed = rename(label)
    return found[0] if renamed == label else renamed
