"""Python tests by syntax tree."""

import ast
import re
import warnings
from collections.abc import Iterator
from typing import Any

from central_brain.proof.rules.languages.outlines import Kind, Outline, Unit, outline
from central_brain.proof.rules.languages.python import annotations, effects
from central_brain.proof.rules.languages.python.effects import Function, Names

_ASKS_FOR_FIXTURE = ("usefixtures", "getfixturevalue")
_HOOK = re.compile(r"pytest_\w+|collect_ignore(_glob)?")
_SPECIAL = re.compile(
    r"pytestmark|__test__|load_tests|__getattr__|(set_?up|tear_?down)_?(module|function)?", re.I
)
SPECIAL_MEMBER = re.compile(
    r"pytestmark|pytest_\w+|__\w+__|(async)?(set_?up|tear_?down)_?(class|method)?|run|debug|subTest"
    r"|_call\w+|fail|failureException|skipTest",
    re.I,
)


def parse(text: str) -> ast.Module | None:
    tree = syntax(text)
    return tree and without_prose(tree)


def syntax(text: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def same_code(old: str, new: str) -> bool:
    waiting: list[tuple[Any, Any]] = [(syntax(old), syntax(new))]
    if None in waiting[0]:
        return False
    while waiting:
        one, other = waiting.pop()
        if type(one) is not type(other):
            return False
        if isinstance(one, ast.AST):
            waiting += [(getattr(one, name, None), getattr(other, name, None)) for name in one._fields]
        elif isinstance(one, list) and len(one) == len(other):
            waiting += zip(one, other, strict=True)
        elif one != other:
            return False
    return True


def without_prose(tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            node.kind = None
        elif isinstance(body := getattr(node, "body", None), list):
            body[:] = [line for line in body if not _is_prose(line)] or [ast.Pass()]
    return tree


def read(text: str, keep_types: bool = True) -> Outline | None:
    tree = parse(text)
    if tree is None:
        return None
    try:
        if not keep_types:
            annotations.strip(tree)
        tables = _tables(tree) if "param" in text else {}
        found = outline(_block(tree.body, "", effects.names(tree)))
    except RecursionError:
        return None
    for name, (code, cases) in tables.items():
        if name in found and found[name].code == code:
            found[name] = found[name]._replace(code=f"{name} = []", cases=cases)
    return found


def patches_for_good(text: str) -> bool:
    """Whether a function other than a test assigns into something imported, which nothing then undoes."""
    tree = parse(text)
    return tree is None or bool(effects.names(tree).patchers)


def _is_prose(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _block(body: list[ast.stmt], scope: str, known: Names) -> Iterator[Unit]:
    for node in body:
        if isinstance(node, Function | ast.ClassDef) and effects.definition_patches(node, known):
            text = ast.unparse(node)
            alarm = effects.Alarm.PATCHES.value
            yield Unit(f"patch by {node.name}", "effect", text, text, scope, alarm=alarm, far=True)
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from _imports(node, scope)
        elif isinstance(node, Function):
            yield _function(node, scope)
        elif isinstance(node, ast.ClassDef):
            yield from _class(node, scope, known)
        elif isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            yield from _main(node)
        elif isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
            yield from _block(node.orelse, scope, known)
        elif not isinstance(node, ast.Pass):
            yield from _statement(node, scope, known)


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
        overrides = SPECIAL_MEMBER.fullmatch(name)
        return f"`{name}`, which changes how its tests run" if overrides else ""
    if _HOOK.fullmatch(name) and not imported:
        return f"the pytest hook `{name}`"
    if imported and re.match(r"pytest_(collect|runtest|pyfunc|session|ignore|configure|generate)", name):
        return f"the pytest hook `{name}`"
    special = _SPECIAL.fullmatch(name) and name not in ("setup", "teardown")
    return f"`{name}`, which changes how tests run" if special else ""


def _function(node: Function, scope: str) -> Unit:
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
        uses |= requests(node)
    cases = _take_cases(node)
    return Unit(name, kind, ast.unparse(node) if cases else text, text, scope, uses, alarm, far, cases)


def requests(node: Function) -> set[str]:
    """The fixtures that a test or fixture asks for."""
    names = {argument.arg for argument in (*node.args.args, *node.args.kwonlyargs)}
    for call in node.decorator_list:
        if isinstance(call, ast.Call) and call.args and _parametrizes(call) and not call.keywords:
            names -= set(re.findall(r"\w+", ast.unparse(call.args[0])))
    return {f"@{name}" for name in names}


def _parametrizes(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and call.func.attr == "parametrize"


def _case_lists(node: ast.AST) -> Iterator[ast.expr]:
    """The arguments in which a definition's decorators list its cases."""
    for call in getattr(node, "decorator_list", ()):
        if isinstance(call, ast.Call) and (_parametrizes(call) or ast.unparse(call.func).endswith("fixture")):
            yield from call.args[1:2]
            yield from (word.value for word in call.keywords if word.arg in ("argvalues", "params", "ids"))


def _take_cases(node: Function | ast.ClassDef) -> frozenset[str]:
    """Moves literal parameter sets out of the tree: one more of them is a new test."""
    cases: set[str] = set()
    for position, values in enumerate(_case_lists(node)):
        if isinstance(values, ast.List | ast.Tuple):
            cases.update(f"{position} {ast.unparse(case)}" for case in values.elts)
            values.elts = []
    return frozenset(cases)


def _tables(tree: ast.Module) -> dict[str, tuple[str, frozenset[str]]]:
    """The constants that serve only as lists of cases, each with its statement and its rows."""
    nodes = list(ast.walk(tree))
    lists = {id(values) for node in nodes for values in _case_lists(node)}
    read = [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    names = {node.id for node in read if id(node) in lists} - {n.id for n in read if id(n) not in lists}
    return {
        name: (ast.unparse(node), frozenset(map(ast.unparse, node.value.elts)))
        for node in tree.body
        if isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, ast.List | ast.Tuple)
        for name in names.intersection(effects.bound(node))
    }


def _class(node: ast.ClassDef, scope: str, known: Names) -> Iterator[Unit]:
    body, node.body = node.body, [ast.Pass()]
    text, uses, cases = _heading(node), _uses(node), _take_cases(node)
    group = Unit(node.name, "group", _heading(node), text, scope, uses, cases=cases)
    members = list(_block(body, group.label, known))
    bases = " ".join(map(ast.unparse, node.bases))
    if "Test" in bases or node.name.startswith("Test") or any(unit.kind == "test" for unit in members):
        yield group._replace(kind="test" if bases else "group")
        yield from members
    else:
        # Code under test may call any member of a stand-in, so all of them count once it is used.
        yield group._replace(uses=group.uses | {f".{unit.name}" for unit in members})
        for unit in members:
            yield unit if unit.far else unit._replace(alarm="")


def _heading(emptied: ast.ClassDef) -> str:
    return ast.unparse(emptied).removesuffix("pass").rstrip()


def _statement(node: ast.stmt, scope: str, known: Names) -> Iterator[Unit]:
    text, uses, parts = ast.unparse(node), _uses(node), list(effects.executed(node))
    effect = effects.alarm(node, known)
    if effect in (None, effects.Alarm.RUNS) and any(isinstance(part, ast.Assert) for part in parts):
        yield Unit(text, "test", text, text, scope, uses)
        return
    if effect:
        yield Unit(text, "effect", text, text, scope, uses, effect.value, effect is effects.Alarm.PATCHES)
    imports = any(isinstance(part, ast.Import | ast.ImportFrom) for part in parts)
    defines = any(isinstance(part, Function) for part in parts)
    for name in sorted({*effects.bound(node), *known.own.intersection(effects.mutated(node))}):
        kind: Kind = "test" if defines and name.startswith("test") else "helper"
        alarm = _special(name, scope, imported=imports)
        yield Unit(name, kind, text, text, scope, uses, alarm, name == "pytest_plugins")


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
    if not isinstance(node, Function):
        return frozenset(loaded)
    outside = (*node.decorator_list, *node.args.defaults)
    return frozenset(loaded - local).union(*map(_uses, outside))
