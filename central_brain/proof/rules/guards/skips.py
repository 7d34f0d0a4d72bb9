"""Python tests that are skipped by something other than an edit to them."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from central_brain.proof.rules.guards.differences import Difference
from central_brain.proof.rules.languages.outlines import Outline, Unit
from central_brain.proof.rules.languages.python import outline

_OF_PYTEST = ("skip", "xfail", "importorskip", "exit")
_OF_UNITTEST = ("SkipTest", "skipTest")
_OF_PYTEST_USED = re.compile(
    rb"pytest(?:\W{0,2}\.(?:skip|xfail|importorskip|exit)|(?:\.outcomes)? (?:import|as) )"
)
_PLUGIN = re.compile(r"^(?:def pytest_|@(?:pytest\.)?fixture)", re.M)
_SKIPS = re.compile(r"skip|xfail|expectedFailure", re.I)
# A plugin may skip a test for its marks, or for being async.
_MAY_SKIP = re.compile(r"^(?:@(?!(?:pytest\.)?mark\.parametrize)|async |pytestmark)", re.M)


class Counted(NamedTuple):
    """One run of a check."""

    ran: int
    skipped: int
    added: int  # tests written since lock that have no way of their own to be skipped
    passed: bool


def might_call(data: bytes) -> bool:
    """A quick look, as every Python file of a project gets one."""
    return b"kipTest" in data or _OF_PYTEST_USED.search(data) is not None


def calls(text: str) -> list[str]:
    """The lines at which code that is no pytest plugin skips the running test."""
    tree = None if _PLUGIN.search(text) else outline.parse(text)
    if tree is None:
        return []
    nodes, lines = list(ast.walk(tree)), text.split("\n")
    caught = [node.type for node in nodes if isinstance(node, ast.ExceptHandler) and node.type]
    ignored = {id(part) for kind in caught for part in ast.walk(kind)}
    modules, names = {"pytest", "__import__"}, set(_OF_UNITTEST)
    for node in nodes:
        if isinstance(node, ast.Import):
            modules.update(alias.asname or "pytest" for alias in node.names if alias.name == "pytest")
        elif isinstance(node, ast.ImportFrom):
            wanted = _OF_PYTEST if "pytest" in (node.module or "") else _OF_UNITTEST
            names.update(alias.asname or alias.name for alias in node.names if alias.name in wanted)

    def skips(node: ast.Name | ast.Attribute) -> bool:
        if isinstance(node, ast.Name):
            return node.id in names
        owner = node.value.func if isinstance(node.value, ast.Call) else node.value
        return node.attr in _OF_UNITTEST or (node.attr in _OF_PYTEST and getattr(owner, "id", "") in modules)

    found = (node for node in nodes if isinstance(node, ast.Name | ast.Attribute) and id(node) not in ignored)
    return ["".join(lines[node.lineno - 1 : node.lineno]).strip() for node in found if skips(node)]


def differences(old: str, new: str) -> Iterator[Difference]:
    before, after = calls(old), calls(new)
    if len(after) > len(before):
        shown = "\n".join(after)
        what = "gained a call that skips the test that reaches it"
        yield Difference("added_skip", "skips", None, what, "\n".join(before), shown, shown)


def shared(text: str) -> list[Unit]:
    """What in a file of helpers or fixtures may skip a test."""
    return _able_to_skip(outline.read(text) or {}) if _SKIPS.search(text) else []


def _able_to_skip(outline: Outline, elsewhere: Collection[str] = ()) -> list[Unit]:
    """The units that may skip a test, themselves or through what they use. `elsewhere` names others."""
    users: dict[str, list[Unit]] = {}
    for unit in outline.values():
        for name in (*unit.uses, f"in {unit.scope}"):
            users.setdefault(name.lstrip("@."), []).append(unit)
    waiting = [
        unit
        for unit in outline.values()
        if _SKIPS.search(unit.text) or (unit.kind != "fixture" and _MAY_SKIP.search(unit.text))
    ]
    waiting += [unit for name in elsewhere for unit in users.get(name, ())]
    found: Outline = {}
    while waiting:
        unit = waiting.pop()
        found[unit.label] = unit
        waiting += users.pop(unit.name, []) + users.pop(f"in {unit.label}", [])
        waiting += users.pop(f"in {unit.scope}", []) if unit.alarm else []
    return list(found.values())


def certain_tests(outline: Outline, elsewhere: Collection[str]) -> int:
    """How many of a file's tests have no way of their own to be skipped."""
    doubtful = {unit.label for unit in _able_to_skip(outline, elsewhere)}
    return sum(
        unit.kind == "test" and unit.name.startswith("test") and label not in doubtful
        for label, unit in outline.items()
    )


def unexplained(runs: Sequence[Counted]) -> str | None:
    """What is wrong if the last run skipped tests that ran before, however many were added since.

    More skips alone prove nothing: a new test may be skipped, and a failing run may stop early.
    """
    if not runs or not runs[-1].passed:
        return None
    now = runs[-1]
    for earlier in runs:
        if now.skipped > earlier.skipped and now.ran - now.added < earlier.ran - earlier.added:
            return f"skipped {now.skipped}, where an earlier run skipped {earlier.skipped}"
    return None
