"""The rows of table-driven tests in Go and JavaScript. One more row is a new test, not a changed one."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise

from central_brain.proof.rules.guards.tokens import Token, closers, spelled

Split = tuple[list[Token], frozenset[str]]
"""A statement without its rows, and the rows."""

_TABLE = re.compile(r"struct|test|case|table|scenario|spec|\bt[tc]s?\b", re.I)
_NO_TABLE = re.compile(r"want|expect|golden|allow|skip|known|ignore", re.I)
_AFFECTS_OTHERS = re.compile(r"\. (?:[Ee]xit|Skip\w*) \(|\b(?:[Oo]nly|[Ff]ocus\w*) : true")


def ranged(tokens: list[Token]) -> set[str]:
    """The names that Go code loops over."""
    return {token.value for before, token in pairwise(tokens) if before.value == "range"}


def go(tokens: list[Token], looped: Collection[str]) -> Split:
    values, ends = [token.value for token in tokens], closers(tokens)
    opens = []
    for at, value in enumerate(values[1:-1], 1):
        name = values[at - 2 if values[at - 1] == ":" else at - 1] if value == "=" else ""
        if value == "range" or (name in looped and not _NO_TABLE.search(name)):
            kind, brace = _literal(values, ends, at + 1)
            if brace and _TABLE.search(f"{name} {kind}"):
                opens.append(brace)
    return _split(tokens, ends, opens)


def javascript(tokens: list[Token]) -> Split:
    values = [token.value for token in tokens[:12]]
    opens = [at + 2 for at in range(len(values)) if values[at : at + 3] == ["each", "(", "["]]
    return _split(tokens, closers(tokens), opens) if opens else (tokens, frozenset())


def _literal(values: list[str], ends: dict[int, int], at: int) -> tuple[str, int | None]:
    """The element type of the slice, array or map literal that starts here, and where its rows open."""
    at += values[at] == "map"
    if values[at : at + 1] != ["["]:
        return "", None
    start = ends[at] + 1
    head = values[start : start + 5]
    if "{" not in head:
        return "", None
    brace = start + head.index("{")
    kind = values[brace - 1]
    brace = ends[brace] + 1 if kind == "struct" else brace
    return kind, brace if values[brace : brace + 1] == ["{"] else None


def _split(tokens: list[Token], ends: dict[int, int], opens: Iterable[int]) -> Split:
    kept: list[Token] = []
    cases: set[str] = set()
    done = table = 0
    for start in opens:
        if start < done:
            continue  # A table inside a row is part of that row.
        kept += tokens[done : start + 1]
        table, row, at, done = table + 1, start + 1, start + 1, ends[start]
        while row < done:
            if at == done or tokens[at].value == ",":
                if _AFFECTS_OTHERS.search(case := spelled(tokens[row:at])):
                    kept += tokens[row:at]
                else:
                    cases.add(f"{table} {case}")
                row = at + 1
            at = ends.get(at, at) + 1
    return kept + tokens[done:], frozenset(cases)
