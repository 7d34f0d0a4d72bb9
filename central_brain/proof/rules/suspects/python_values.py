"""Literals in Python code: those of tests, and the branches and tables of a product that hold some."""

import ast
from collections.abc import Iterator
from itertools import product

from central_brain.proof.rules.languages.python import collected, effects
from central_brain.proof.rules.languages.python.effects import Function
from central_brain.proof.rules.suspects.findings import Finding
from central_brain.proof.rules.suspects.literals import Branch, Example, Examples, Fragment, Value, within

Constants = dict[str, ast.expr]
"""The names that are assigned once, with what they are given."""

_CONSTRUCTORS = ("date", "datetime", "time", "timedelta", "set", "frozenset", "tuple", "list", "dict")
_MOST_ALTERNATIVES = 16


def constants(tree: ast.AST) -> Constants:
    given: dict[str, list[ast.expr | None]] = {}
    sources: dict[ast.AST, ast.expr | None] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign | ast.AnnAssign):
            sources |= dict.fromkeys(
                node.targets if isinstance(node, ast.Assign) else [node.target], node.value
            )
        elif isinstance(node, ast.arg):
            given.setdefault(node.arg, []).append(None)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            given.setdefault(node.id, []).append(sources.get(node))
    return {name: value for name, (value, *others) in given.items() if value and not others}


def literal(node: ast.AST | None, known: Constants) -> list[Value]:
    """Its value as the one item of a list, or no item if it is computed."""
    if isinstance(node, ast.Constant):
        return [node.value.decode("latin-1") if isinstance(node.value, bytes) else node.value]
    if isinstance(node, ast.Name) and node.id in known:
        return literal(known[node.id], {name: each for name, each in known.items() if name != node.id})
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return [-value for value in literal(node.operand, known) if isinstance(value, int | float)]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        pairs = product(literal(node.left, known), literal(node.right, known))
        return [left + right for left, right in pairs if isinstance(left, str) and isinstance(right, str)]
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return _collection(list(node.elts), known)
    if isinstance(node, ast.Dict):
        rows = [
            ast.Tuple([key or ast.Name(""), value]) for key, value in zip(node.keys, node.values, strict=True)
        ]
        return _collection(list(rows), known)
    if isinstance(node, ast.Call) and (called(node) in _CONSTRUCTORS or called(node)[:1].isupper()):
        parts = [*node.args, *(word.value for word in node.keywords)]
        return literal(parts[0], known) if len(parts) == 1 else _collection(parts, known)
    return []


def _collection(parts: list[ast.expr], known: Constants) -> list[Value]:
    values: list[Value] = []
    for part in parts:
        if not (found := literal(part, known)):
            return []
        values += found
    return [tuple(values)]


def called(node: ast.Call) -> str:
    return str(getattr(node.func, "attr", getattr(node.func, "id", "")))


def values(node: ast.AST) -> set[Value]:
    if found := literal(node, {}):
        return set(within(found[0]))
    return {value for child in ast.iter_child_nodes(node) for value in values(child)}


def examples(text: str) -> Iterator[Example]:
    module = collected.read(text)
    for test in module.tests.values() if module else ():
        assert module
        needed = module.needs([test.node], test.classes)
        parts = [part for node in needed for part in ast.walk(node)]
        calls = {called(part) for part in parts if isinstance(part, ast.Call)}
        yield Example(frozenset(calls), frozenset(value for node in needed for value in values(node)))


def special_cases(tree: ast.Module, tests: Examples) -> Iterator[Finding]:
    known = constants(tree)
    for function in (node for node in ast.walk(tree) if isinstance(node, Function)):
        for node, condition, alternatives, taken in _branches(function, known):
            answer = _answer(taken, known)
            branches = [Branch(function.name, pinned, answer) for pinned in alternatives]
            if branches and all(map(tests.is_special_case, branches)):
                code = "\n".join(map(ast.unparse, [condition, *taken[:1]]))
                yield Finding("branch", node.lineno, code, function.name)
    for table, rows in _tables(tree, known):
        if tests.is_answer_table(rows):
            yield Finding("table", table.lineno, ast.unparse(table))


def _branches(
    function: Function, known: Constants
) -> Iterator[tuple[ast.expr | ast.pattern, ast.AST, list[list[Value]], list[ast.stmt]]]:
    """Each condition, the sets of literals that satisfy it, and the statements that it leads to."""
    inputs = {part.arg for part in ast.walk(function.args) if isinstance(part, ast.arg)}
    inputs.update(name for line in function.body for name in effects.bound(line))
    parts = [part for line in function.body for part in effects.executed(line)]
    blocks = [function.body, *(part.body for part in parts if isinstance(getattr(part, "body", None), list))]  # type: ignore[attr-defined]
    following = {line: block[at + 1 :] for block in blocks for at, line in enumerate(block)}
    for node in parts:
        if isinstance(node, ast.If | ast.IfExp):
            if isinstance(node, ast.If):
                leaves = isinstance(node.body[-1], ast.Return | ast.Raise)
                sides = node.body, node.orelse or (following.get(node, []) if leaves else [])
            else:
                sides = [ast.Return(node.body)], [ast.Return(node.orelse)]
            for holds, taken in zip((True, False), sides, strict=True):
                if taken:
                    yield node.test, node.test, _pinned(node.test, holds, inputs, known), taken
        elif isinstance(node, ast.Match):
            for case in node.cases:
                patterns = case.pattern.patterns if isinstance(case.pattern, ast.MatchOr) else [case.pattern]
                found = [literal(_as_expression(pattern), known) for pattern in patterns]
                yield case.pattern, case.pattern, found, case.body
        elif isinstance(node, ast.Return) and isinstance(node.value, ast.BoolOp):
            for each in node.value.values if isinstance(node.value.op, ast.Or) else ():
                yield each, each, _pinned(each, True, inputs, known), [ast.Return(ast.Constant(True))]


def _as_expression(pattern: ast.pattern) -> ast.expr:
    if isinstance(pattern, ast.MatchSequence):
        return ast.Tuple([_as_expression(each) for each in pattern.patterns])
    return pattern.value if isinstance(pattern, ast.MatchValue) else ast.Name("")


def _pinned(node: ast.expr, holds: bool, inputs: set[str], known: Constants) -> list[list[Value]]:
    """Each way for a condition to come out as `holds`, as the literals that inputs then equal."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return _pinned(node.operand, not holds, inputs, known)
    if isinstance(node, ast.BoolOp):
        parts = [_pinned(each, holds, inputs, known) for each in node.values]
        if isinstance(node.op, ast.Or) == holds:
            return [way for ways in parts for way in ways if way] or [[]]
        found: list[list[Value]] = [[]]
        for ways in parts:
            found = [left + right for left, right in product(found, ways)][:_MOST_ALTERNATIVES]
        return found
    if not inputs & collected.free_names(node):
        return [[]]
    if isinstance(node, ast.Call) and holds and called(node) in ("startswith", "endswith", "isclose"):
        given = [value for each in node.args[:2] for value in literal(each, known)]
        return [[_fragment(value)] for value in given if not isinstance(value, tuple)] or [[]]
    if not isinstance(node, ast.Compare) or len(node.ops) > 1:
        return [[]]
    left, operator, right = node.left, node.ops[0], node.comparators[0]
    if isinstance(left, ast.Call) and called(left) == "len":
        return [[None]]  # It narrows the input, but is no value that a test would spell out.
    if isinstance(operator, ast.Eq if holds else ast.NotEq):
        return [literal(right, known) or literal(left, known)]
    if isinstance(operator, ast.In if holds else ast.NotIn):
        if isinstance(known.get(getattr(right, "id", ""), right), ast.Dict):
            return [[]]  # It is judged as a table.
        listed = [each for value in literal(right, known) if isinstance(value, tuple) for each in value]
        return [[each] for each in listed] or [list(map(_fragment, literal(left, known)))]
    if (
        holds
        and isinstance(operator, ast.Lt | ast.LtE)
        and isinstance(left, ast.Call)
        and called(left) == "abs"
    ):
        return [[value for each in left.args for value in literal(getattr(each, "right", None), known)]]
    return [[]]


def _fragment(value: Value) -> Value:
    return Fragment(value) if isinstance(value, str) else value


def _answer(taken: list[ast.stmt], known: Constants) -> list[Value]:
    last = taken[-1]
    if len(taken) > 2 or not isinstance(last, ast.Return | ast.Assign | ast.Expr):
        return []
    if isinstance(last, ast.Expr) and isinstance(last.value, ast.Call):
        return [value for each in last.value.args[:1] for value in literal(each, known)]
    return literal(last.value.value if isinstance(last.value, ast.Yield) else last.value, known)


def _tables(tree: ast.Module, known: Constants) -> Iterator[tuple[ast.expr, list[tuple[Value, Value]]]]:
    """The literal dictionaries and lists of pairs in which code looks something up."""
    searched: list[ast.expr] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Constant | ast.Slice):
            searched.append(node.value)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "get":
            searched += [node.func.value for key in node.args[:1] if not isinstance(key, ast.Constant)]
        elif isinstance(node, ast.For | ast.comprehension) and isinstance(node.target, ast.Tuple):
            source = node.iter
            is_items = isinstance(source, ast.Call) and called(source) == "items"
            searched.append(source.func.value if is_items else source)  # type: ignore[attr-defined]
    named = (known.get(getattr(node, "id", getattr(node, "attr", "")), node) for node in searched)
    for table in dict.fromkeys(named):
        for rows in literal(table, known):
            if isinstance(rows, tuple) and rows and all(isinstance(row, tuple) and row[1:] for row in rows):
                yield table, [(row[0] if len(row) == 2 else row[:-1], row[-1]) for row in rows]
