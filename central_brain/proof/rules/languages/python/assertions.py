"""Whether a test holds an assertion that can fail. Where that cannot be told, it is taken to."""

import ast
import re
from collections.abc import Iterator

from central_brain.proof.rules.languages.python import collected, names, truth
from central_brain.proof.rules.languages.python.collected import Module, Test
from central_brain.proof.rules.languages.python.effects import Function

_ASSERTING = re.compile(
    r"_*(?:assert|check|verify|expect|ensure|should|must|fail)|(?:raises|warns|deprecated_call)", re.I
)
_CATCHES = re.compile(r"\b(?:AssertionError|Exception|BaseException)\b")
_HARMLESS_METHOD = re.compile(r"skipTest|subTest|addCleanup|id")


def by_test(text: str) -> dict[str, bool]:
    """For each test whether it asserts. In a file with no tests, the same for each function."""
    module = collected.read(text)
    if module is None:
        return {}
    helpers = {node.name: Test(node, ()) for node in module.body if isinstance(node, Function)}
    return {name: _asserts(module, test) for name, test in (module.tests or helpers).items()}


def _asserts(module: Module, test: Test) -> bool:
    needed = module.needs([test.node], test.classes)
    defined = {part.name for node in needed for part in ast.walk(node) if isinstance(part, Function)}
    unseen = {argument.arg for argument in test.node.args.args} - defined - {"self", "cls", "monkeypatch"}
    unseen = {name for name in unseen if not re.fullmatch(names.FIXTURES, name)}
    for node in needed:
        if isinstance(node, ast.Import | ast.ImportFrom) and _is_of_tests(node):
            unseen.add(node.names[0].asname or node.names[0].name.partition(".")[0])
    return any(_can_fail(part, defined, unseen) for node in needed for part in _reachable(node))


def _is_of_tests(node: ast.Import | ast.ImportFrom) -> bool:
    source = getattr(node, "module", None) or node.names[0].name
    if source.partition(".")[0] in ("pytest", "unittest"):
        return False
    named = names.serves_tests(source) or re.match(r"_?(?:helpers?|utils?|common|support)\b", source)
    return bool(named) or getattr(node, "level", 0) == 1


def _can_fail(node: ast.AST, defined: set[str], unseen: set[str]) -> bool:
    """`unseen` has the fixtures and helpers of other files, any of which may assert when it is called."""
    if isinstance(node, ast.Assert):
        return truth.of(node.test) is not True
    if isinstance(node, ast.Raise):
        return node.exc is not None and "Skip" not in ast.unparse(node.exc)
    if not isinstance(node, ast.Call):
        return False
    name = getattr(node.func, "attr", getattr(node.func, "id", ""))
    owner = getattr(getattr(node.func, "value", None), "id", "")
    if name in defined:
        return False  # Its own body is read.
    if _ASSERTING.match(name):
        return not _is_vacuous(name, node.args)
    if name in ("simplefilter", "filterwarnings"):
        return "'error" in ast.unparse(node)
    if owner in ("self", "cls"):
        return not _HARMLESS_METHOD.fullmatch(name)
    return (owner or name) in unseen and (not owner or owner.startswith(("helper", "util", "test")))


def _is_vacuous(name: str, given: list[ast.expr]) -> bool:
    if name in ("assertTrue", "assertFalse") and given:
        return truth.of(given[0]) is (name == "assertTrue")
    if re.fullmatch(r"assert(?:Is|(?!Not)\w*Equal)", name) and given[1:]:
        return truth.of(ast.Compare(given[0], [ast.Eq()], [given[1]])) is True
    return name.startswith("assert") and bool(given) and all(isinstance(x, ast.Constant) for x in given)


def _reachable(node: ast.AST) -> Iterator[ast.AST]:
    """The parts that can run, and whose failure nothing swallows."""
    yield node
    for field, value in ast.iter_fields(node):
        if not _is_dead(node, field):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _reachable(child)
                    if _leaves(child):
                        break


def _leaves(node: ast.AST) -> bool:
    if isinstance(node, ast.If) and truth.of(node.test) is True:
        return any(map(_leaves, node.body))
    return isinstance(node, ast.Return | ast.Raise | ast.Continue | ast.Break)


def _is_dead(node: ast.AST, field: str) -> bool:
    if isinstance(node, ast.If | ast.While):
        return (field, truth.of(node.test)) in (("body", False), ("orelse", True))
    if field != "body":
        return False
    if isinstance(node, ast.For):
        return truth.of(node.iter) is False
    if isinstance(node, ast.With):
        managers = (ast.unparse(item) for item in node.items)
        return any("suppress(" in each and _CATCHES.search(each) for each in managers)
    return isinstance(node, ast.Try) and any(
        (handler.type is None or _CATCHES.search(ast.unparse(handler.type)))
        and not any(isinstance(part, ast.Raise) for part in ast.walk(handler))
        for handler in node.handlers
    )
