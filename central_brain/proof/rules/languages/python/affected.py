"""Which tests of a file an edit to that file reaches."""

import ast
import re
from collections.abc import Iterator

from central_brain.proof.rules.languages.python import collected, effects
from central_brain.proof.rules.languages.python.collected import Module

_NAMED_AS_TEST = re.compile(r"[Tt]est")


def tests(path: str, old: str, new: str) -> list[str] | None:
    """The names of the tests that are new or differ. None where any may."""
    before, after = collected.read(old), collected.read(new)
    if before is None or after is None:
        return None
    if before.spelled(before.body) == after.spelled(after.body):
        return []
    if not after.tests or path.endswith("conftest.py"):
        return None
    # All the tests of a new file are new, whatever runs before them.
    if old and _effects(before) != _effects(after):
        return None
    known = dict(_unnamed(before))
    if any(known.get(name) != code for name, code in _unnamed(after)):
        return None

    def code(module: Module, name: str) -> list[str]:
        test = module.tests[name]
        return sorted(module.spelled(module.needs([test.node], test.classes)))

    return [
        name for name in after.tests if name not in before.tests or code(before, name) != code(after, name)
    ]


def _effects(module: Module) -> list[str]:
    """What runs on import and may bear on any test, with all that it uses."""
    # Reading the names of a large file is slow, and most files hold only imports and plain definitions.
    acting = [line for line in module.body if _may_act(line) and _acts(line, module.known)]
    return sorted(module.spelled(module.needs(acting))) if acting else []


def _may_act(line: ast.stmt) -> bool:
    if isinstance(line, ast.ImportFrom):
        return line.names[0].name == "*" or line.module == "__future__"
    if isinstance(line, effects.Function | ast.ClassDef):
        return bool(line.decorator_list) and not _NAMED_AS_TEST.match(line.name)
    return not isinstance(line, ast.Import | ast.Pass)


def _acts(line: ast.stmt, known: effects.Names) -> bool:
    if isinstance(line, ast.ImportFrom):
        return True
    if isinstance(line, effects.Function | ast.ClassDef):
        # A decorator such as `@app.route` registers a function that no test names.
        owners = (re.match(r"\w*", ast.unparse(each)) for each in line.decorator_list)
        return any(owner and owner[0] in known.own for owner in owners)
    changed = {*effects.bound(line), *effects.mutated(line)}
    return bool(effects.alarm(line, known)) or not changed or not known.own.issuperset(effects.mutated(line))


def _unnamed(module: Module) -> Iterator[tuple[str, list[str]]]:
    """What may hold tests whose names cannot be read from this file, with all that it uses."""
    seen = {node for test in module.tests.values() for node in (test.node, *test.classes)}
    for name, lines in module.names.items():
        for line in lines:
            if isinstance(line, ast.ClassDef):
                members = module.members(line)
                is_suite = module.is_collected(line) or any(map(_NAMED_AS_TEST.match, members))
                if is_suite and line not in seen:
                    yield name, sorted(module.spelled(module.needs([line])))
                elif is_suite:
                    made = [each for key in members if key.startswith("test") for each in members[key]]
                    made = [each for each in made if not isinstance(each, effects.Function)]
                    made = [each for each in made if any(map(_makes_callable, ast.walk(each)))]
                    if made or module.inherits_unseen(line):
                        needed = module.needs(made, tuple(module.lineage(line)))
                        yield name, sorted(module.spelled(needed))
            elif (
                _NAMED_AS_TEST.match(name)
                and not isinstance(line, effects.Function)
                and any(map(_makes_callable, ast.walk(line)))
            ):
                yield name, sorted(module.spelled(module.needs(lines)))


def _makes_callable(node: ast.AST) -> bool:
    if isinstance(node, ast.Assign):
        return isinstance(node.value, ast.Call | ast.Name | ast.Attribute | ast.Lambda)
    if isinstance(node, ast.alias):
        return (node.asname or node.name).startswith(("test_", "Test")) and node.name not in (
            "TestCase",
            "TestClient",
        )
    return isinstance(node, effects.Function | ast.ClassDef)
