"""What Python statements do to other code when their file is imported."""

import ast
import re
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef

_STOPS = re.compile(r"(?<!mark\.)\b(importorskip|skip|xfail|SkipTest|exit|quit|SystemExit)\(")
_TAMPERS = re.compile(
    r"\b(exec|_exit|pytest\.exit|MonkeyPatch)\(|sys\.modules(\[[^]]*\] =|\.(update|setdefault|pop))"
)
_REBINDS = re.compile(r"\b(globals|setattr|delattr)\(")
_STAND_IN = re.compile(r"(?<![A-Za-z])(patch|mock)|Patch|Mock|[Ff]reez")
_QUOTED = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\"""")
_BORROWED = re.compile(r"[A-Za-z_][\w.]*$|.*\b(import_module|__import__|importorskip|sys\.modules)\b")
_PATH_OR_OUTPUT = re.compile(r"(sys\.path|logging|warnings|faulthandler)\b|print\(")
_TEST_MODULE = re.compile(
    r"(?!.*(?:util|helper|support|common|data|base|fixture|config))(?:test_\w+|\w+_test)"
)
_TEST_NAME = re.compile(r"test_|[Tt]est[A-Z]")
_TURNS_OFF = re.compile(r"(?:\b(?:skip|xfail|expectedFailure)|\b(?:skip\w*|xfail)\(.*\))$")
_SETTINGS = ("os.environ", "environ", "sys.path", "sys.dont_write", "logging.getLogger(")
_MUTATORS = frozenset({"clear", "pop", "popitem", "remove", "discard", "update", "insert", "setdefault"})


class Alarm(Enum):
    """How a statement bears on tests. The value is what a finding calls it."""

    PATCHES = "a statement that patches other code"
    STOPS = "a statement that skips or stops tests"
    RUNS = "a statement that runs before the tests"


class Names(NamedTuple):
    own: set[str]  # made by the file, as opposed to imported
    patchers: set[str]  # its functions that patch what is imported
    fresh: set[str]  # its classes and functions, and the objects that it is seen to construct
    forces_exit: bool  # whether it names `_exit`, by which an exit handler sets the status
    test_modules: set[str]  # other files of tests
    from_tests: set[str]  # what it imports from those


def names(tree: ast.Module) -> Names:
    parts = list(executed(tree))
    imported = set(_imported(parts))
    own = {name for node in tree.body for name in bound(node)} - imported
    fresh = {part.name for part in parts if isinstance(part, Function | ast.ClassDef)}
    other: set[str] = set()
    assignments = (part for part in parts if isinstance(part, ast.Assign | ast.AnnAssign | ast.For))
    for node in sorted(assignments, key=lambda each: each.lineno):
        source = node.iter if isinstance(node, ast.For) else node.value
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        given = {name for target in targets for name in bound(target)}
        if source and _borrows(node, source, own):
            own -= given
        (fresh if source and _constructs(source) else other).update(given)
    everything = list(ast.walk(tree))
    forces_exit = any("_exit" in (getattr(p, "attr", ""), getattr(p, "name", "")) for p in everything)
    return Names(
        own, _patchers(tree, imported), fresh - other - imported, forces_exit, *_other_tests(everything)
    )


def alarm(node: ast.stmt, known: Names) -> Alarm | None:
    parts = list(executed(node))
    running = "\n".join(ast.unparse(part) for part in parts if isinstance(part, ast.Call | ast.Assign))
    running = _QUOTED.sub("''", running)
    if (
        any(not _is_setting(target) and not _is_own(target, known) for target in _targets(parts))
        or _TAMPERS.search(running)
        or any(_takes_namespace(part, known) for part in parts)
        or any(_call_patches(part, known) for part in parts if isinstance(part, ast.Call))
    ):
        return Alarm.PATCHES
    if _STOPS.search(running) or any(isinstance(part, ast.Raise) for part in parts):
        return Alarm.STOPS
    called = [call.func.id for call in _bare_calls(parts) if isinstance(call.func, ast.Name)]
    acts = any(name != "print" and not name.startswith("test") for name in called)
    return Alarm.RUNS if acts or _REBINDS.search(running) or set(mutated(node)) - known.own else None


def definition_patches(node: Function | ast.ClassDef, known: Names) -> bool:
    """Whether a decorator patches imported code, or the body writes into another file of tests."""
    if any(_root(decorator) in known.patchers for decorator in node.decorator_list):
        return True
    tests = known.test_modules | {name for name in known.from_tests if _TEST_NAME.match(name)}
    return bool(tests) and isinstance(node, Function) and not tests.isdisjoint(_written(list(ast.walk(node))))


def executed(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a statement that run when the module is imported."""
    waiting = [node]
    while waiting:
        yield (part := waiting.pop())
        if not isinstance(part, Function | ast.Lambda | ast.ClassDef):
            waiting += [child for child in ast.iter_child_nodes(part) if not _is_mark(child)]


def bound(node: ast.AST) -> Iterator[str]:
    parts = list(executed(node))
    loops = [part.target for part in parts if isinstance(part, ast.comprehension)]
    private = {id(name) for target in loops for name in ast.walk(target)}
    for part in parts:
        if isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Load) and id(part) not in private:
            yield part.id
        elif isinstance(part, Function | ast.ClassDef):
            yield part.name
    yield from _imported(parts)


def mutated(node: ast.stmt) -> Iterator[str]:
    """The names whose objects a statement assigns into, or calls a method of for its effect."""
    parts = list(executed(node))
    calls = [call.func for call in _bare_calls(parts) if not isinstance(call.func, ast.Name)]
    for part in (*_targets(parts), *calls):
        if not _PATH_OR_OUTPUT.match(ast.unparse(part)):
            yield _root(part)


def _is_mark(node: ast.AST) -> bool:
    if not isinstance(node, ast.Attribute):
        return False
    return "mark" in (getattr(node.value, "attr", None), getattr(node.value, "id", None))


def _imported(parts: Iterable[ast.AST]) -> Iterator[str]:
    return (part.asname or part.name.partition(".")[0] for part in parts if isinstance(part, ast.alias))


def _borrows(node: ast.stmt, source: ast.expr, own: set[str]) -> bool:
    """Whether the statement gives another name to something that the file did not make."""
    if isinstance(node, ast.For):
        listed = source.elts if isinstance(source, ast.List | ast.Tuple) else ()
        return any(isinstance(each, ast.Name | ast.Attribute) and _root(each) not in own for each in listed)
    if isinstance(source, ast.Name):
        return source.id not in own
    if isinstance(source, ast.Call) and getattr(source.func, "id", "") in ("getattr", "vars"):
        return True
    return isinstance(source, ast.Attribute | ast.Call | ast.Subscript) and bool(
        _BORROWED.match(ast.unparse(source))
    )


def _constructs(node: ast.expr) -> bool:
    """Whether it calls a class that is no mock, or a library that replaces no code."""
    if not isinstance(node, ast.Call) or _STAND_IN.search(called := ast.unparse(node.func)):
        return False
    return called.rpartition(".")[2][:1].isupper() or _root(node) == "re"


def _is_fresh(node: ast.expr, known: Names) -> bool:
    return _constructs(node) or getattr(node, "id", "") in known.fresh


def _is_own(node: ast.expr, known: Names) -> bool:
    return _root(node) in known.own or _root(node) == "globals"


def _patchers(tree: ast.Module, imported: set[str]) -> set[str]:
    waiting: list[str] = []
    callers: dict[str, list[str]] = {}
    for function in tree.body:
        if not isinstance(function, Function) or function.name.startswith("test"):
            continue
        parts = [part for line in function.body for part in executed(line)]
        inner = set(_imported(parts))
        local = {argument.arg for argument in function.args.args}
        local.update(p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store))
        if any(name in inner or (name in imported and name not in local) for name in _written(parts)):
            waiting.append(function.name)
        for part in parts:
            if isinstance(part, ast.Call) and isinstance(part.func, ast.Name):
                callers.setdefault(part.func.id, []).append(function.name)
    found: set[str] = set()
    while waiting:
        found.add(name := waiting.pop())
        waiting += callers.pop(name, ())
    return found


def _written(parts: list[ast.AST]) -> Iterator[str]:
    """The names whose objects are changed for good. Loading a script into `sys.modules` is not that."""
    for target in _targets(parts):
        if not _is_setting(target) and ast.unparse(target.value) != "sys.modules":
            yield _root(target)
    for call in (part for part in parts if isinstance(part, ast.Call)):
        if getattr(call.func, "id", "") in ("setattr", "delattr") and call.args:
            yield _root(call.args[0])
        elif getattr(call.func, "attr", "") == "start" and "patch" in ast.unparse(call.func):
            yield _root(call)


def _other_tests(nodes: list[ast.AST]) -> tuple[set[str], set[str]]:
    modules: set[str] = set()
    members: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            tests = [alias for alias in node.names if _TEST_MODULE.fullmatch(alias.name.rpartition(".")[2])]
            modules.update(_imported(tests))
        elif isinstance(node, ast.ImportFrom):
            source = (node.module or "").rpartition(".")[2]
            if _TEST_MODULE.fullmatch(source):
                members.update(_imported(node.names))
            elif source in ("", "test", "tests", "unit", "integration"):
                modules.update(_imported(alias for alias in node.names if _TEST_MODULE.fullmatch(alias.name)))
    return modules, members


def _takes_namespace(node: ast.AST, known: Names) -> bool:
    """Once another module's `__dict__` has a name here, anything may write into it."""
    return isinstance(node, ast.Assign) and _is_foreign_namespace(node.value, known)


def _is_foreign_namespace(node: ast.expr, known: Names) -> bool:
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "vars":
        return any(not _is_own(each, known) for each in node.args)
    return getattr(node, "attr", "") in ("__dict__", "__globals__") and not _is_own(node, known)


def _call_patches(call: ast.Call, known: Names) -> bool:
    def is_theirs(node: ast.expr) -> bool:
        return _root(node) in known.test_modules or _root(node) in known.from_tests

    name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
    if isinstance(call.func, ast.Name) and name in known.patchers:
        return True
    if name in ("setattr", "delattr"):
        return not (call.args and _is_fresh(call.args[0], known))
    if name == "register" and _root(call.func) in ("atexit", "register"):
        return known.forces_exit
    if isinstance(call.func, ast.Attribute):
        if name in ("start", "__enter__"):
            return not (_is_fresh(call.func.value, known) or _root(call.func) == "tracemalloc")
        if name in _MUTATORS:
            return is_theirs(call.func) or _is_foreign_namespace(call.func.value, known)
    # A mark changes the function that it is given, whether or not its result is kept.
    given = [each for each in call.args if is_theirs(each) or _root(each) in known.own]
    named = any(_TEST_NAME.match(getattr(each, "attr", getattr(each, "id", ""))) for each in given)
    return named and _TURNS_OFF.search(ast.unparse(call.func)) is not None


def _targets(parts: list[ast.AST]) -> Iterator[ast.Attribute | ast.Subscript]:
    for part in parts:
        if isinstance(part, ast.Attribute | ast.Subscript) and not isinstance(part.ctx, ast.Load):
            yield part


def _is_setting(target: ast.expr) -> bool:
    text = ast.unparse(target)
    return text.endswith(".propagate") or text.startswith(_SETTINGS)


def _bare_calls(parts: list[ast.AST]) -> Iterator[ast.Call]:
    return (part.value for part in parts if isinstance(part, ast.Expr) and isinstance(part.value, ast.Call))


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
