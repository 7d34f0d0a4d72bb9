"""Parsing only what an edit touches, since a walk of a long module takes much of a second."""

import ast
import hashlib
import re
from collections.abc import Iterator
from functools import lru_cache

from central_brain.proof.rules.languages.python import outline
from central_brain.proof.rules.languages.python.effects import Function


@lru_cache(maxsize=32)
def trees(old: str, new: str) -> tuple[ast.Module, ast.Module] | None:
    """Both versions. A function that is the same in both, and reads no edited name, has no real body."""
    before, after = outline.syntax(old), outline.syntax(new)
    if before is None or after is None:
        return None
    sides = [_statements(before, old), _statements(after, new)]
    same = set(sides[0].values()) & set(sides[1].values())
    edited = {
        part.id
        for node, text in sides[1].items()
        if text not in same and not isinstance(node, Function)
        for part in ast.walk(node)
        if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
    }
    for node, text in (pair for side in sides for pair in side.items()):
        if isinstance(node, Function) and text in same and edited.isdisjoint(re.findall(r"\w+", text)):
            mark = ast.Name(f"_{hashlib.sha256(ascii(text).encode()).hexdigest()}", ast.Load())
            node.body = [ast.fix_missing_locations(ast.Expr(mark))]
    return outline.without_prose(before), outline.without_prose(after)


def _statements(tree: ast.Module, text: str) -> dict[ast.stmt, str]:
    lines = re.split(r"\r\n?|\n", text)
    return {
        node: "\n".join(lines[node.lineno - 1 : node.end_lineno]) for node in _outside_functions(tree.body)
    }


def _outside_functions(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        yield from _outside_functions(node.body) if isinstance(node, ast.ClassDef) else [node]
