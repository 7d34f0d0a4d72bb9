"""Python tests by syntax tree."""

import ast
import re
import warnings
from collections.abc import Iterator

from central_brain.rules.guards.units import Kind, Outline, Unit, outline

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_HOOK = re.compile(r"pytest_\w+|collect_ignore(_glob)?")
_SPECIAL = re.compile(
    r"pytestmark|__test__|load_tests|__getattr__|(set_?up|tear_?down)_?(module|function)?", re.I
)
_SPECIAL_MEMBER = re.compile(
    r"pytestmark|pytest_\w+|__\w+__|(async)?(set_?up|tear_?down)_?(class|method)?|run|debug|subTest"
    r"|_call\w+|fail|failureException|skipTest",
    re.I,
)
_STOPS = re.compile(r"(?<!mark\.)\b(importorskip|skip|xfail|SkipTest|exit|quit|SystemExit)\(")
_TAMPERS = re.compile(
    r"\b(setattr|delattr|exec|_exit|pytest\.exit|atexit\.register|globals|MonkeyPatch)\("
    r"|sys\.modules(\[[^]]*\] =|\.(update|setdefault|pop))|\.start\(\)|\.__enter__\(|__dict__"
)
_QUOTED = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\"""")
_BORROWED = re.compile(r"[A-Za-z_][\w.]*$|.*\b(import_module|__import__|importorskip|sys\.modules)\b")
_HARMLESS = re.compile(r"(sys\.path|logging|warnings|faulthandler)\b|print\(")


def parse(text: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            node.kind = None
        elif isinstance(body := getattr(node, "body", None), list):
            body[:] = [line for line in body if not _is_prose(line)] or [ast.Pass()]
    return tree


def read(text: str) -> Outline | None:
    tree = parse(text)
    try:
        return None if tree is None else outline(_block(tree.body, "", _own_names(tree)))
    except RecursionError:
        return None


def _is_prose(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _own_names(tree: ast.Module) -> set[str]:
    """Names that the file makes, as opposed to those it imports."""
    made = [node for node in tree.body if not isinstance(node, ast.Import | ast.ImportFrom | ast.Try)]
    made = [n for n in made if not (isinstance(n, ast.Assign) and _BORROWED.match(ast.unparse(n.value)))]
    return {name for node in made for name in _bound(node)}


def _block(body: list[ast.stmt], scope: str, own: set[str]) -> Iterator[Unit]:
    for node in body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from _imports(node, scope)
        elif isinstance(node, _Function):
            yield _function(node, scope)
        elif isinstance(node, ast.ClassDef):
            yield from _class(node, scope, own)
        elif isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            yield from _main(node)
        elif isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
            yield from _block(node.orelse, scope, own)
        elif not isinstance(node, ast.Pass):
            yield from _statement(node, scope, own)


def _main(node: ast.If) -> Iterator[Unit]:
    yield Unit("__main__", "group", "", "if __name__ == '__main__':")
    for line in node.body:
        text = ast.unparse(line)
        leaves = re.search(r"(exit|quit|SystemExit)(\(0?\))?$", text)
        alarm = "an early exit" if leaves else ""
        yield Unit(text, "test", text, text, "__main__", _uses(line), alarm)


def _imports(node: ast.Import | ast.ImportFrom, scope: str) -> Iterator[Unit]:
    for alias in node.names:
        if isinstance(node, ast.Import):
            name = alias.asname or alias.name.partition(".")[0]
            text = f"import {alias.name} as {name}" if alias.asname else f"import {name}"
        else:
            name = alias.asname or alias.name
            text = f"from {'.' * node.level}{node.module or ''} import {alias.name}"
            text += f" as {name}" if name != alias.name else ""
        if name == "*":
            yield Unit(text, "effect", text, text, scope, alarm="an import that may hide any name")
        else:
            yield Unit(name, "import", text, text, scope, alarm=_special(name, scope, imported=True))


def _special(name: str, scope: str, imported: bool = False) -> str:
    if scope:
        overrides = _SPECIAL_MEMBER.fullmatch(name)
        return f"`{name}`, which changes how its tests run" if overrides else ""
    if _HOOK.fullmatch(name) and not imported:
        return f"the pytest hook `{name}`"
    if imported and re.match(r"pytest_(collect|runtest|pyfunc|session|ignore|configure|generate)", name):
        return f"the pytest hook `{name}`"
    special = _SPECIAL.fullmatch(name) and name not in ("setup", "teardown")
    return f"`{name}`, which changes how tests run" if special else ""


def _function(node: _Function, scope: str) -> Unit:
    text, name, uses = ast.unparse(node), node.name, _uses(node)
    kind: Kind = "test" if name.startswith("test") else "helper"
    alarm, far = _special(name, scope), False
    for decorator in node.decorator_list:
        call = decorator if isinstance(decorator, ast.Call) else None
        called = ast.unparse(call.func if call else decorator)
        options = {word.arg: ast.unparse(word.value).strip("'") for word in call.keywords} if call else {}
        if called.endswith("hookimpl"):
            alarm = f"the pytest hook `{name}`"
        elif called.endswith("fixture") or "autouse" in options:
            kind, name, alarm = "fixture", options.get("name", name), ""
            if options.get("autouse", "False") != "False" or None in options:
                alarm = f"the autouse fixture `{name}`"
                far = options.get("scope") in ("session", "package")
    if kind != "helper":
        uses |= _requests(node)
    cases = frozenset(_take_cases(node))
    return Unit(name, kind, ast.unparse(node) if cases else text, text, scope, uses, alarm, far, cases)


def _requests(node: _Function) -> set[str]:
    """The fixtures that a test or fixture asks for."""
    names = {argument.arg for argument in (*node.args.args, *node.args.kwonlyargs)}
    for call in node.decorator_list:
        if isinstance(call, ast.Call) and call.args and _parametrizes(call) and not call.keywords:
            names -= set(re.findall(r"\w+", ast.unparse(call.args[0])))
    return {f"@{name}" for name in names}


def _parametrizes(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and call.func.attr == "parametrize"


def _take_cases(node: _Function) -> Iterator[str]:
    """Moves literal parameter sets out of the tree: one more of them is a new test."""
    for position, call in enumerate(node.decorator_list):
        if isinstance(call, ast.Call) and _parametrizes(call) and len(call.args) > 1:
            values = call.args[1]
            if isinstance(values, ast.List | ast.Tuple):
                yield from (f"{position} {ast.unparse(case)}" for case in values.elts)
                call.args[1] = ast.List([], ast.Load())


def _class(node: ast.ClassDef, scope: str, own: set[str]) -> Iterator[Unit]:
    body, node.body = node.body, [ast.Pass()]
    text = ast.unparse(node).removesuffix("pass").rstrip()
    group = Unit(node.name, "group", text, text, scope, _uses(node))
    members = list(_block(body, group.label, own))
    bases = " ".join(map(ast.unparse, node.bases))
    if "Test" in bases or node.name.startswith("Test") or any(unit.kind == "test" for unit in members):
        yield group._replace(kind="test" if bases else "group")
        yield from members
    else:
        # Code under test may call any member of a stand-in, so all of them count once it is used.
        yield group._replace(uses=group.uses | {f".{unit.name}" for unit in members})
        for unit in members:
            yield unit if unit.far else unit._replace(alarm="")


def _statement(node: ast.stmt, scope: str, own: set[str]) -> Iterator[Unit]:
    text, uses = ast.unparse(node), _uses(node)
    changed = set(_mutated(node))
    names = set(_bound(node)) | (changed & own)
    running = "\n".join(ast.unparse(part) for part in _executed(node) if isinstance(part, _ACTIONS))
    running = _QUOTED.sub("''", running)
    patches = any(not _is_setting(target) and _root(target) not in own for target in _targets(node))
    if patches or _TAMPERS.search(running):
        yield Unit(text, "effect", text, text, scope, uses, "a statement that patches other code", True)
    elif _STOPS.search(running) or any(isinstance(part, ast.Raise) for part in _executed(node)):
        yield Unit(text, "effect", text, text, scope, uses, "a statement that skips or stops tests")
    elif isinstance(node, ast.Assert) or any(isinstance(part, ast.Assert) for part in _executed(node)):
        yield Unit(text, "test", text, text, scope, uses)
        return
    elif changed - own or _calls_function(node):
        yield Unit(text, "effect", text, text, scope, uses, "a statement that runs before the tests")
    imports = [part for part in _executed(node) if isinstance(part, ast.Import | ast.ImportFrom)]
    for name in sorted(names):
        holds_test = any(isinstance(part, _Function) for part in _executed(node)) and name.startswith("test")
        kind: Kind = "test" if holds_test else "helper"
        alarm = _special(name, scope, imported=bool(imports))
        yield Unit(name, kind, text, text, scope, uses, alarm, name == "pytest_plugins")


_ACTIONS = (ast.Call, ast.Assign)


def _executed(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a statement that run when the module is imported."""
    yield node
    if not isinstance(node, _Function | ast.Lambda | ast.ClassDef):
        for child in ast.iter_child_nodes(node):
            if not (isinstance(child, ast.Attribute) and ".mark." in f".{ast.unparse(child)}"):
                yield from _executed(child)


def _bound(node: ast.stmt) -> Iterator[str]:
    parts = list(_executed(node))
    loops = [part.target for part in parts if isinstance(part, ast.comprehension)]
    private = {id(name) for target in loops for name in ast.walk(target)}
    for part in parts:
        if isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Load) and id(part) not in private:
            yield part.id
        elif isinstance(part, _Function | ast.ClassDef):
            yield part.name
        elif isinstance(part, ast.alias):
            yield part.asname or part.name.partition(".")[0]


def _targets(node: ast.stmt) -> Iterator[ast.expr]:
    for part in _executed(node):
        if isinstance(part, ast.Attribute | ast.Subscript) and not isinstance(part.ctx, ast.Load):
            yield part


def _is_setting(target: ast.expr) -> bool:
    return ast.unparse(target).startswith(("os.environ", "environ", "sys.path", "sys.dont_write"))


def _mutated(node: ast.stmt) -> Iterator[str]:
    """The names whose objects a statement assigns into, or calls a method of for its effect."""
    calls = [call.func for call in _bare_calls(node) if not isinstance(call.func, ast.Name)]
    for part in (*_targets(node), *calls):
        if not _HARMLESS.match(ast.unparse(part)):
            yield _root(part)


def _bare_calls(node: ast.stmt) -> Iterator[ast.Call]:
    for part in _executed(node):
        if isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            yield part.value


def _calls_function(node: ast.stmt) -> bool:
    called = [call.func.id for call in _bare_calls(node) if isinstance(call.func, ast.Name)]
    return any(name != "print" and not name.startswith("test") for name in called)


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _uses(node: ast.AST) -> frozenset[str]:
    loaded: set[str] = set()
    local: set[str] = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            (loaded if isinstance(part.ctx, ast.Load) else local).add(part.id)
        elif isinstance(part, ast.arg):
            local.add(part.arg)
        elif isinstance(part, ast.Attribute):
            loaded.add(f".{part.attr}")
            if isinstance(part.value, ast.Name) and part.value.id in ("self", "cls"):
                loaded.add(f"self.{part.attr}")
        elif isinstance(part, ast.Call) and getattr(part.func, "attr", "") in _ASKS_FOR_FIXTURE:
            loaded |= {f"@{name.value!s}" for name in part.args if isinstance(name, ast.Constant)}
    if not isinstance(node, _Function):
        return frozenset(loaded)
    outside = (*node.decorator_list, *node.args.defaults)
    return frozenset(loaded - local).union(*map(_uses, outside))


_ASKS_FOR_FIXTURE = ("usefixtures", "getfixturevalue")
