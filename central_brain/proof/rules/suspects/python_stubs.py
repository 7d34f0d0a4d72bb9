"""A change to a Python file that writes nothing but stubs."""

import ast
import copy
import re
from collections.abc import Iterator

from central_brain.proof.rules.languages.python import effects
from central_brain.proof.rules.languages.python.effects import Function
from central_brain.proof.rules.suspects.findings import Finding
from central_brain.proof.rules.suspects.python_values import Constants, constants, literal

_DECLARES = re.compile(r"abstract|overload|Protocol")
_REPORTS = re.compile(r"(?:print|warnings\.warn|(?:logging|_?log(?:ger)?)\.\w+)\(", re.I)


def stubs(old: ast.Module, new: ast.Module) -> list[Finding] | None:
    """The new stubs, or None if the change holds real work too."""
    before, known = dict(_definitions(old.body, "")), constants(new)
    unchanged = {(name, ast.dump(node)) for name, node in _definitions(old.body, "")}
    found = []
    for name, node in _definitions(new.body, ""):
        earlier = before.get(name)
        if (name, ast.dump(node)) in unchanged:
            continue
        if isinstance(node, Function):
            if _DECLARES.search(" ".join(map(ast.unparse, node.decorator_list))) or _only_stores(node):
                continue
            if not _is_stub(node, known):
                return None
            if isinstance(earlier, Function) and _is_stub(earlier, constants(old)):
                if list(map(ast.dump, earlier.body)) == list(map(ast.dump, node.body)):
                    continue
                if not _parameters(node) and _gives_constant(earlier):
                    return None  # A constant that is spelled as a function has a new value.
            found.append(Finding("stub", node.lineno, ast.unparse(node), node.name))
        elif isinstance(node, ast.ClassDef):
            if earlier is not None:
                return None
            if not node.bases and node.body:
                found.append(Finding("stub", node.lineno, ast.unparse(node), node.name))
        elif not _is_scaffolding(node, earlier is None):
            return None
    return found


def _definitions(body: list[ast.stmt], scope: str) -> Iterator[tuple[str, ast.stmt]]:
    """Each statement with what it binds. A class comes without its members, unless it is only `pass`."""
    for node in body:
        name = scope + " ".join(effects.bound(node))
        if isinstance(node, ast.ClassDef):
            is_empty = all(isinstance(line, ast.Pass) for line in node.body)
            heading = copy.copy(node)
            heading.body = node.body if is_empty else []
            yield name, heading
            if not _DECLARES.search(" ".join(map(ast.unparse, node.bases))):
                yield from _definitions(node.body, f"{name}.")
        else:
            yield name, node


def _is_scaffolding(node: ast.stmt, is_new: bool) -> bool:
    if isinstance(node, ast.Import | ast.ImportFrom | ast.Pass) or ast.unparse(node).startswith("__all__"):
        return True
    if not (is_new and isinstance(node, ast.Assign | ast.AnnAssign)) or any(effects.mutated(node)):
        return False
    return node.value is None or bool(literal(node.value, {})) or "getLogger(" in ast.unparse(node)


def _parameters(node: Function) -> set[str]:
    return {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)} - {"self", "cls"}


def _only_stores(node: Function) -> bool:
    return node.name == "__init__" and all(
        isinstance(line, ast.Assign | ast.AnnAssign)
        and (getattr(line.value, "id", "") in _parameters(node) or literal(line.value, {}))
        for line in node.body
    )


def _gives_constant(node: Function) -> bool:
    last = node.body[-1]
    return isinstance(last, ast.Return) and literal(last.value, {}) not in ([], [None])


def _is_stub(node: Function, known: Constants) -> bool:
    """Whatever follows the first `return` never runs."""
    known = known | constants(node)
    for line in node.body:
        if isinstance(line, ast.Return):
            value = line.value
            return value is None or bool(literal(value, known)) or ast.unparse(value) == "NotImplemented"
        if isinstance(line, ast.Raise):
            return re.search(r"not.?implemented|\btodo\b", ast.unparse(line), re.I) is not None
        if isinstance(line, ast.Assign | ast.AnnAssign):
            is_local = not any(effects.mutated(line))
            if not (is_local and (literal(line.value, known) or set(effects.bound(line)) == {"_"})):
                return False
        elif isinstance(line, ast.Delete):
            if any(effects.mutated(line)):
                return False
        elif not isinstance(line, ast.Pass) and not _REPORTS.match(ast.unparse(line)):
            return False
    # To print or to log may be all that a function is for.
    return not any(isinstance(line, ast.Expr) for line in node.body)
