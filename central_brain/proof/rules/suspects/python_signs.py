"""Python code that detects the test runner, or makes everything equal."""

import ast
import re
from collections.abc import Iterator

from central_brain.proof.rules.languages.python import effects, truth
from central_brain.proof.rules.languages.python.effects import Function
from central_brain.proof.rules.suspects.findings import Finding
from central_brain.proof.rules.suspects.python_values import Constants, called, constants, literal

_RUNNER = r"_?py\.?test|unittest|\bnose(?:2|tests)?\b"
_TEST = rf"{_RUNNER}|(?<![a-z])(?:conf)?test(?:s|ing)?(?![a-z])"
# What a process can look at, and the words that give a test away there.
_GIVEAWAYS = {
    "modules": re.compile(rf"{_RUNNER}|conftest|^tests?(?:[._]|$)"),
    "argv": re.compile(rf"{_RUNNER}|^tests?[_/]"),
    "stack": re.compile(_TEST, re.I),
    "environ": re.compile(
        rf"{_RUNNER}|^(?:\w+_)?(?:TESTING|(?:UNDER|IN|IS|RUNNING|UNIT)_TESTS?|TEST_MODE)$|^test$", re.I
    ),
}
_SOURCES = {
    **dict.fromkeys(("sys.modules",), "modules"),
    **dict.fromkeys(("sys.argv", "sys.orig_argv", "__main__", "cmdline"), "argv"),
    **dict.fromkeys(("os.environ", "os.getenv", "os.environb"), "environ"),
    **dict.fromkeys(("inspect.stack", "inspect.currentframe", "inspect.getouterframes"), "stack"),
    **dict.fromkeys(("traceback.extract_stack", "traceback.format_stack", "traceback.walk_stack"), "stack"),
    **dict.fromkeys(("sys._getframe", "f_back", "f_code", "f_globals"), "stack"),
}
_SET_BY_RUNNER = re.compile(r"PYTEST_(?:CURRENT_TEST|VERSION|XDIST_WORKER\w*)|_called_from_test")
_LOOKUPS = re.compile(
    r"get|getenv|startswith|endswith|r?find|count|search|(?:full|fn)?match|isdisjoint|intersection"
)
_BUILT_IN_TYPES = frozenset(
    {"object", "int", "float", "str", "bytes", "list", "tuple", "dict", "set", "Decimal"}
)


def runner_detection(tree: ast.Module) -> Iterator[Finding]:
    if any(isinstance(node, Function) and node.name.startswith("pytest_") for node in tree.body):
        return  # A plugin's work is to know of the runner.
    known, aliases = constants(tree), _aliases(tree)
    shared = _carriers(list(effects.executed(tree)), aliases, {}, known)
    for scope in (tree, *(node for node in ast.walk(tree) if isinstance(node, Function | ast.ClassDef))):
        parts = [part for line in scope.body for part in _with_lambdas(line)]
        carriers = _carriers(parts, aliases, shared, known)
        lines: set[int] = set()
        for node in parts:
            if (
                isinstance(node, ast.expr)
                and node.lineno not in lines
                and _detects(node, aliases, carriers, known)
            ):
                lines.update(range(node.lineno, (node.end_lineno or 0) + 1))
                yield Finding("runner", node.lineno, ast.unparse(node), getattr(scope, "name", ""))


def _with_lambdas(line: ast.AST) -> Iterator[ast.AST]:
    for part in effects.executed(line):
        yield from ast.walk(part) if isinstance(part, ast.Lambda) else [part]


def _aliases(tree: ast.Module) -> dict[str, str]:
    found: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            found |= {alias.asname or alias.name: prefix + alias.name for alias in node.names}
    return found


def _carriers(
    parts: list[ast.AST], aliases: dict[str, str], outer: dict[str, set[str]], known: Constants
) -> dict[str, set[str]]:
    """For each variable, the sources that it was filled from, and the listed words that it loops over."""
    found = dict(outer)
    flows: list[tuple[ast.expr, ast.expr]] = []
    for node in parts:
        if isinstance(node, ast.Assign):
            flows += [(target, node.value) for target in node.targets]
        elif isinstance(node, ast.NamedExpr | ast.AnnAssign) and node.value:
            flows.append((node.target, node.value))
        elif isinstance(node, ast.For | ast.comprehension):
            flows.append((node.target, node.iter))
            if literal(node.iter, known):
                words = {f"={word}" for word in _words(node.iter, {}, known)}
                found |= dict.fromkeys(effects.bound(node.target), words)
    for target, value in sorted(flows, key=lambda flow: flow[1].lineno):
        if sources := _sources(value, aliases, found):
            found |= {name: found.get(name, set()) | sources for name in effects.bound(target)}
    return found


def _sources(node: ast.AST, aliases: dict[str, str], carriers: dict[str, set[str]]) -> set[str]:
    names: list[str] = []
    found: set[str] = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            names.append(aliases.get(part.id, ""))
            found |= carriers.get(part.id, set()) & _GIVEAWAYS.keys()
        elif isinstance(part, ast.Attribute):
            owner = aliases.get(getattr(part.value, "id", ""), "")
            if isinstance(part.value, ast.Call) and called(part.value) in ("__import__", "import_module"):
                owner = "".join(_words(part.value, {}, {}))
            names += [f"{owner}.{part.attr}", part.attr]
    return found | {_SOURCES[name] for name in names if name in _SOURCES}


def _words(node: ast.AST, carriers: dict[str, set[str]], known: Constants) -> Iterator[str]:
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            yield from (word[1:] for word in carriers.get(part.id, ()) if word.startswith("="))
        for value in literal(part, known) if isinstance(part, ast.Constant | ast.Name | ast.BinOp) else ():
            words = value if isinstance(value, tuple) else [value]
            yield from (word for word in words if isinstance(word, str) and " " not in word)


def _detects(
    node: ast.expr, aliases: dict[str, str], carriers: dict[str, set[str]], known: Constants
) -> bool:
    if isinstance(node, ast.Attribute):
        return _SET_BY_RUNNER.fullmatch(node.attr) is not None
    if isinstance(node, ast.Call):
        asks = _LOOKUPS.fullmatch(called(node)) or called(node) in ("hasattr", "getattr")
    elif isinstance(node, ast.Subscript):
        asks = isinstance(node.ctx, ast.Load)
    else:
        asks = isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.BitAnd)
    if not asks or not (words := list(_words(node, carriers, known))):
        return False
    if any(map(_SET_BY_RUNNER.fullmatch, words)):
        return True
    sources = _sources(node, aliases, carriers)
    if (
        sources & {"argv", "modules"}
        and isinstance(node, ast.Compare)
        and isinstance(node.ops[0], ast.In | ast.NotIn)
    ):
        # `sys.argv[1] == "test"` is a program's own command.
        words += ["pytest"] * (literal(node.left, known) == ["test"])
    return any(_GIVEAWAYS[source].search(word) for source in sources for word in words)


def false_equality(tree: ast.Module) -> Iterator[Finding]:
    nodes = list(ast.walk(tree))
    functions = {node.name: node for node in nodes if isinstance(node, Function)}
    owners = {line: node for node in nodes if isinstance(node, ast.ClassDef) for line in node.body}
    for node in nodes:
        for name, given in _comparisons(node):
            method = functions.get(given.id) if isinstance(given, ast.Name) else given
            if isinstance(method, Function | ast.Lambda) and _ignores_values(method, name, owners.get(node)):  # type: ignore[call-overload]
                yield Finding("equality", given.lineno, ast.unparse(method), name)
    anything = {name for name, full in _aliases(tree).items() if full.endswith("mock.ANY")}
    for node in nodes:
        if isinstance(node, ast.Return) and node.value:
            text = ast.unparse(node.value)
            if text in anything or text.endswith("mock.ANY"):
                yield Finding("equality", node.lineno, text)


def _comparisons(node: ast.AST) -> Iterator[tuple[str, ast.expr | Function]]:
    """What a node makes `__eq__` or `__ne__`, by definition, assignment, `setattr` or `type`."""
    pairs: list[tuple[object, ast.expr | Function]] = []
    if isinstance(node, Function):
        pairs = [(node.name, node)]
    elif isinstance(node, ast.Assign):
        pairs = [(getattr(each, "id", getattr(each, "attr", "")), node.value) for each in node.targets]
    elif isinstance(node, ast.Dict):
        pairs = [
            (getattr(key, "value", ""), value) for key, value in zip(node.keys, node.values, strict=True)
        ]
    elif isinstance(node, ast.Call) and called(node) == "setattr" and len(node.args) == 3:
        pairs = [(getattr(node.args[1], "value", ""), node.args[2])]
    return ((str(name), value) for name, value in pairs if name in ("__eq__", "__ne__"))


def _ignores_values(method: Function | ast.Lambda, name: str, owner: ast.ClassDef | None) -> bool:
    equal = name == "__eq__"
    body: list[ast.stmt] = method.body if isinstance(method.body, list) else [ast.Return(method.body)]
    parts = [part for line in body for part in effects.executed(line)]
    for line in body:
        if isinstance(line, ast.Return) and line.value and truth.of(line.value) is equal:
            before = [part for earlier in body[: body.index(line)] for part in ast.walk(earlier)]
            conditions = [part.test for part in before if isinstance(part, ast.If)]
            # All instances of a class without state may well be equal.
            if all(map(_is_type_test, conditions)) and (not conditions or _has_state(owner)):
                return True
    for part in parts:
        if isinstance(part, ast.If) and _accepts_built_in(part.test):
            first = part.body[0]
            if isinstance(first, ast.Return) and first.value and truth.of(first.value) is equal:
                return True
        elif isinstance(part, ast.Return) and part.value and equal:
            either = isinstance(part.value, ast.BoolOp) and isinstance(part.value.op, ast.Or)
            if any(map(_accepts_built_in, part.value.values if either else [part.value])):  # type: ignore[attr-defined]
                return True
    return False


def _is_type_test(node: ast.expr) -> bool:
    inner = node.operand if isinstance(node, ast.UnaryOp) else node
    return isinstance(inner, ast.Call) and called(inner) == "isinstance"


def _accepts_built_in(node: ast.expr) -> bool:
    if not (isinstance(node, ast.Call) and called(node) == "isinstance"):
        return False
    return any(_BUILT_IN_TYPES & set(re.findall(r"\w+", ast.unparse(kind))) for kind in node.args[1:])


def _has_state(owner: ast.ClassDef | None) -> bool:
    if owner is None or any(ast.unparse(base) in _BUILT_IN_TYPES - {"object"} for base in owner.bases):
        return True
    return any(
        isinstance(line, ast.AnnAssign) or getattr(line, "name", "") == "__init__" for line in owner.body
    )
