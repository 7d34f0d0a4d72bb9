"""The rows of tables that generate tests. One more row is a new test, not a changed one."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from central_brain.proof.rules.languages.syntax import CLOSING, OPENING, Syntax, spelled, text, within

if TYPE_CHECKING:
    from tree_sitter import Node

_AFFECTS_OTHERS = re.compile(r"\. (?:[Ee]xit|Skip\w*) \(|\b(?:[Oo]nly|[Ff]ocus\w*) : true")
_KEY = re.compile(r'("[^"]*"|:? ?\w+) (?::(?! :)|=>) ')


class Table(NamedTuple):
    span: range
    rows: list[str]
    kept: list[str]
    """The tokens that stand in for it."""
    is_numbered: bool = True
    """False for a row that stands alone, as an attribute does."""


def listed(syntax: Syntax, node: "Node") -> Iterator[Table]:
    """The rows between a node's last pair of brackets. A key that comes twice would replace a row."""
    span = syntax.span(node)
    rows: list[list[str]] = [[]]
    depth, start = 0, span.stop
    for start in reversed(span):
        value = syntax.tokens[start].value
        depth += (value in CLOSING) - (value in OPENING)
        if depth == 0:
            break
        if depth == 1 and value == ",":
            rows.append([])
        elif start != span[-1]:
            rows[-1].append(value)
    codes = [spelled(reversed(row)) for row in reversed(rows) if row]
    keys = [key[1] for code in codes if (key := _KEY.match(code))]
    if start < span.stop - 1 and len(set(keys)) == len(keys):
        kept = [code for code in codes if _AFFECTS_OTHERS.search(code)]
        yield Table(range(start + 1, span.stop - 1), [code for code in codes if code not in kept], kept)


def row(syntax: Syntax, node: "Node") -> Table:
    return Table(syntax.span(node), [syntax.code(node)], [], is_numbered=False)


def lines(syntax: Syntax, node: "Node", heading: int = 0) -> Table:
    """A literal with a row on each line, below those of its heading."""
    found = [line for line in map(" ".join, map(str.split, text(node).strip('`"').splitlines())) if line]
    return Table(syntax.span(node), found[heading:], found[:heading])


def only_looped_over(
    syntax: Syntax, name: "Node", scope: "Node", is_looped: Callable[["Node"], bool]
) -> bool:
    """Whether a variable serves only to feed loops."""
    uses = [node for node in syntax.mentions(name) if within(node, scope) and node != name]
    uses = [node for node in uses if not syntax.declares(node)]
    return bool(uses) and all(map(is_looped, uses))


class Tables:
    def __init__(self, syntax: Syntax, tables: Iterable[Table]) -> None:
        self._syntax = syntax
        self._tables = sorted(tables, key=lambda table: (table.span.start, -table.span.stop))

    def split(self, spans: Iterable[range]) -> tuple[str, frozenset[str]]:
        """The code without its rows, and the rows. A table inside a row is part of that row."""
        kept: list[str] = []
        cases: set[str] = set()
        number = 0
        for span in spans:
            at = span.start
            first = bisect_left(self._tables, at, key=lambda table: table.span.start)
            last = bisect_left(self._tables, span.stop, key=lambda table: table.span.start)
            for table in self._tables[first:last]:
                if at <= table.span.start and table.span.stop <= span.stop:
                    kept += [*self._syntax.values(range(at, table.span.start)), *table.kept]
                    number += table.is_numbered
                    cases.update(f"{number * table.is_numbered} {row}" for row in table.rows)
                    at = table.span.stop
            kept += self._syntax.values(range(at, span.stop))
        return spelled(kept), frozenset(cases)
