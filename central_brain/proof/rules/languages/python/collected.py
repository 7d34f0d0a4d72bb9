"""The tests that a runner collects from a Python file, and the statements that each relies on."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from central_brain.proof.rules.languages.python import effects, outline
from central_brain.proof.rules.languages.python.effects import Function

Scope = dict[str, list[ast.stmt]]
"""For each name, the statements that bind it or change its object."""

_PLAIN_BASE = re.compile(r"(?:\w+\.)?(?:object|ABC|TestCase|IsolatedAsyncioTestCase|Generic\[.*)")
_COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_FOR_EVERY_TEST = re.compile(
    r"pytestmark|pytest_\w+|__test__|load_tests|(set_?up|tear_?down)_?(module|function)?", re.I
)


class Test(NamedTuple):
    node: Function
    classes: tuple[ast.ClassDef, ...]
    """Its class, those that it inherits from in this file, and those around it."""


class Module:
    def __init__(self, tree: ast.Module) -> None:
        self.body = [line for statement in tree.body for line in _single_imports(statement)]
        self.names = _scope(self.body)
        self.members = cache(lambda node: _scope(node.body))
        self._mentions, self._dump = cache(_mentions), cache(ast.dump)
        self._around = cache(lambda node: list(_implicit(self.members(node), outline.SPECIAL_MEMBER)))
        self._around_all = list(_implicit(self.names, _FOR_EVERY_TEST))
        self.tests = dict(self._tests(self.names, "", ()))
        """By the name that follows the file's, such as `TestTax::test_rounding`."""

    @cached_property
    def known(self) -> effects.Names:
        return effects.names(ast.Module(self.body, []))

    def spelled(self, nodes: Iterable[ast.AST]) -> list[str]:
        """Equal for the same code in two versions of the file."""
        return list(map(self._dump, nodes))

    def lineage(self, node: ast.ClassDef) -> list[ast.ClassDef]:
        """The class and its ancestors in this file, each before its bases."""
        found, waiting = [], [node]
        while waiting:
            found.append(current := waiting.pop(0))
            bases = (base for name in current.bases for base in self._classes(name))
            waiting += [base for base in bases if base.lineno < current.lineno and base not in waiting]
        return list(reversed(dict.fromkeys(reversed(found))))

    def inherits_unseen(self, node: ast.ClassDef) -> bool:
        """Whether a base from another file may give the class tests, or call its members."""
        return any(
            not self._classes(base) and not _PLAIN_BASE.fullmatch(ast.unparse(base))
            for each in self.lineage(node)
            for base in each.bases
        )

    def is_collected(self, node: ast.ClassDef) -> bool:
        lineage = self.lineage(node)
        members = self._inherited(lineage)
        if any(ast.unparse(line).endswith("False") for line in members.get("__test__", ())):
            return False
        if any(ast.unparse(base).endswith("TestCase") for each in lineage for base in each.bases):
            return True
        return node.name.startswith("Test") and "__init__" not in members

    def needs(self, starts: Iterable[ast.AST], classes: tuple[ast.ClassDef, ...] = ()) -> list[ast.AST]:
        """These nodes, with all that they name and all that runs around any test of their classes."""
        members: Scope = {}
        waiting = [*starts, *self._around_all]
        for node in classes:
            waiting += [*node.bases, *node.keywords, *node.decorator_list]
            waiting += self._around(node)
            for name, lines in self.members(node).items():
                members.setdefault(name, []).extend(lines)
        if any(map(self.inherits_unseen, classes)):
            waiting += _helpers(members)
        # A base is taken member by member, so that a change to one of its tests is not a change to all.
        found: dict[ast.AST, None] = dict.fromkeys(classes)
        while waiting:
            if (part := waiting.pop()) in found:
                continue
            found[part] = None
            for mention in self._mentions(part):
                name = mention.lstrip("@.")
                for scope in (members,) if mention[0] == "." else (members, self.names):
                    lines = scope.get(name, [])
                    waiting += [line for line in lines if mention[0] != "@" or _may_be_fixture(line)]
                if mention in ("globals", "eval", "exec", "__name__", "@*"):
                    waiting += _helpers(self.names)
                if mention in ("@*", ".*"):
                    waiting += _helpers(members)
        return list(found)[len(set(classes)) :]

    def _classes(self, base: ast.expr) -> list[ast.ClassDef]:
        name = getattr(base.value if isinstance(base, ast.Subscript) else base, "id", "")
        return [line for line in self.names.get(name, ()) if isinstance(line, ast.ClassDef)]

    def _inherited(self, lineage: list[ast.ClassDef]) -> Scope:
        return {name: lines for node in reversed(lineage) for name, lines in self.members(node).items()}

    def _tests(
        self, scope: Scope, prefix: str, classes: tuple[ast.ClassDef, ...]
    ) -> Iterator[tuple[str, Test]]:
        for name, lines in scope.items():
            node = lines[-1]
            if is_test(node):
                assert isinstance(node, Function)
                yield prefix + name, Test(node, classes)
            elif isinstance(node, ast.ClassDef) and node not in classes and self.is_collected(node):
                lineage = self.lineage(node)
                yield from self._tests(self._inherited(lineage), f"{prefix}{name}::", (*lineage, *classes))


@lru_cache(maxsize=16)
def read(text: str) -> Module | None:
    tree = outline.parse(text)
    return Module(tree) if tree else None


def is_test(node: ast.AST) -> bool:
    return isinstance(node, Function) and node.name.startswith("test") and _fixture(node) is None


def _fixture(node: ast.AST) -> dict[str | None, str] | None:
    """The options of its fixture decorator."""
    for decorator in getattr(node, "decorator_list", ()):
        if ast.unparse(getattr(decorator, "func", decorator)).endswith("fixture"):
            words = getattr(decorator, "keywords", ())
            return {word.arg: ast.unparse(word.value).strip("'") for word in words}
    return None


def _may_be_fixture(node: ast.stmt) -> bool:
    if isinstance(node, Function):
        return bool(node.decorator_list) and not is_test(node)
    return isinstance(node, ast.ImportFrom) or "fixture" in ast.unparse(node)


def _single_imports(node: ast.stmt) -> list[ast.stmt]:
    if isinstance(node, ast.Import):
        return [ast.Import([alias]) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [ast.ImportFrom(node.module, [alias], node.level) for alias in node.names]
    if isinstance(node, ast.If) and ast.unparse(node.test).endswith(("TYPE_CHECKING", "== '__main__'")):
        return node.orelse
    return [node]


def _scope(body: list[ast.stmt]) -> Scope:
    found: Scope = {}
    for line in body:
        alias = (_fixture(line) or {}).get("name")
        for name in [alias] if alias else dict.fromkeys([*effects.bound(line), *effects.mutated(line)]):
            found.setdefault(name, []).append(line)
    return found


def _implicit(scope: Scope, special: re.Pattern[str]) -> Iterator[ast.stmt]:
    for name, lines in scope.items():
        for line in lines:
            if special.fullmatch(name) or (_fixture(line) or {}).get("autouse", "False") != "False":
                yield line


def _helpers(scope: Scope) -> list[ast.stmt]:
    return [line for name, lines in scope.items() if not name.lower().startswith("test") for line in lines]


def _mentions(node: ast.AST) -> set[str]:
    """`name` is a variable, `.name` an attribute and `@name` a fixture. `*` is a name that is computed."""
    found = free_names(node)
    if isinstance(node, Function) and (is_test(node) or _fixture(node) is not None):
        found |= outline.requests(node)
    asked = list(getattr(node, "decorator_list", ()))
    for part in ast.walk(node):
        if isinstance(part, ast.Attribute):
            found.add(f".{part.attr}")
        elif isinstance(part, ast.Call):
            called = getattr(part.func, "attr", getattr(part.func, "id", ""))
            if called in ("usefixtures", "getfixturevalue"):
                asked.append(part)
                found.update("@*" for each in part.args if not isinstance(each, ast.Constant))
            elif called == "getattr" and part.args and ast.unparse(part.args[0]) in ("self", "cls"):
                found.add(".*")
    for call in asked:
        if re.search(r"fixture|\blf\(", ast.unparse(call)):
            found.update(f"@{each.value!s}" for each in ast.walk(call) if isinstance(each, ast.Constant))
    return found


def free_names(node: ast.AST) -> set[str]:
    """The names that a node takes from the scope around it."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        return {node.target.id} | free_names(node.value)
    if isinstance(node, Function | ast.Lambda):
        body: list[ast.AST] = [*node.body] if isinstance(node.body, list) else [node.body]
        local = {part.arg for part in ast.iter_child_nodes(node.args) if isinstance(part, ast.arg)}
        local.update(name for line in body for name in effects.bound(line))
        local -= {name for part in ast.walk(node) if isinstance(part, ast.Global) for name in part.names}
        outside = [part for part in ast.iter_child_nodes(node) if part not in body]
        return (_all_free(body) - local) | _all_free(outside)
    found = _all_free(ast.iter_child_nodes(node))
    if isinstance(node, _COMPREHENSIONS):
        found -= {name for loop in node.generators for name in effects.bound(loop.target)}
        found |= free_names(node.generators[0].iter)
    return found


def _all_free(nodes: Iterable[ast.AST]) -> set[str]:
    return {name for node in nodes for name in free_names(node)}
