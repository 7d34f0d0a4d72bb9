"""Telling a test or helper that was moved from one that was removed."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from central_brain.proof.rules.guards.differences import keeps
from central_brain.proof.rules.languages import known
from central_brain.proof.rules.languages.outlines import Outline, Unit, reached

_PLAIN_GROUP = "|".join(filter(None, (language.plain_group for language in known.ALL)))
_IMPORT = re.compile(r"from (?:[\w.]*\.)?(\w+) import (\w+)")

Lender = Callable[[str], Outline]
"""What a Python test file gets from the module of helpers, or the "conftest", of this name."""


class Twin(NamedTuple):
    """A new test with the code of an old one, in a place where the check runs it."""

    unit: Unit
    home: Outline
    lender: Lender


def with_lent(old: Outline, new: Outline, lender: Lender) -> Outline:
    """The new outline, as if it still held the fixtures and helpers that moved unchanged to a shared file."""
    found = dict(new)
    for label, unit in old.items():
        if unit.scope or unit.kind not in ("fixture", "helper", "group"):
            continue
        module = _source(new[label]) if label in new else "conftest" if unit.kind == "fixture" else None
        if module and (shared := lender(module)):
            needs = reached(old, [unit])
            if all(name in shared and keeps(shared[name], each) for name, each in needs.items()):
                found = needs | found | {label: unit}
    return found


def _source(unit: Unit) -> str | None:
    """The module that a name is imported from, if it keeps that name."""
    found = _IMPORT.fullmatch(unit.code)
    return found[1] if found else None


def without_moved(
    old: Outline, new: Outline | None, twins: Callable[[Unit], Iterable[Twin]], module: str | None
) -> Outline:
    """The old outline, less the tests that now run elsewhere on the same helpers and imports.

    `module` is the name that other files import this one by, or None if they see its names anyway.
    """
    here = new or {}
    holders = {unit.scope for unit in old.values() if unit.kind == "test"}
    tests = [unit for unit in old.values() if unit.kind == "test" and unit.label not in holders]
    moved = {
        unit.label
        for unit in tests
        if (unit.label not in here or here[unit.label].code != unit.code)
        and not _is_inherited(unit, old, here)
        and any(
            _runs_alike(
                unit, old, twin.unit, _seen_from(with_lent(old, twin.home, twin.lender), here, module)
            )
            for twin in twins(unit)
        )
    }
    if not moved:
        return old
    left = [unit for unit in tests if unit.label not in moved]
    if new is None and all(unit.scope == "__main__" for unit in left):
        return {}
    emptied = {group.label for label in moved for group in _groups(old[label], old)} - here.keys()
    emptied -= {group.label for unit in left for group in _groups(unit, old)}
    gone = moved | emptied
    return {label: unit for label, unit in old.items() if label not in gone and unit.scope not in emptied}


def _is_inherited(test: Unit, old: Outline, here: Outline) -> bool:
    """A test that leaves its class also leaves the subclasses."""
    subclasses = (unit for unit in old.values() if unit.code.startswith("class "))
    return test.scope in here and any(test.scope in unit.uses for unit in subclasses)


def _seen_from(home: Outline, here: Outline, module: str | None) -> Outline:
    """The new home, with what it takes from the file that the test left."""
    taken = {label for label, unit in home.items() if module and _source(unit) == module}
    if module is not None and not taken:
        return home
    lent = {label: unit for label, unit in here.items() if not unit.alarm}
    return lent | {label: unit for label, unit in home.items() if label not in taken or label not in lent}


def _runs_alike(test: Unit, old: Outline, twin: Unit, home: Outline) -> bool:
    if not test.cases <= twin.cases or _conditions(test, old) != _conditions(twin, home):
        return False
    around = _around(twin, home)
    codes = {unit.code for unit in around}
    carried = [unit for unit in _around(test, old) if unit.code in codes]
    return _dependencies(test, old, carried) == _dependencies(twin, home, around)


def _groups(unit: Unit, outline: Outline) -> list[Unit]:
    found = []
    while unit.scope:
        # A Go method's receiver is a scope that the file need not declare.
        found.append(unit := outline.get(unit.scope) or Unit(unit.scope, "group", f"({unit.scope})", ""))
    return found


def _conditions(test: Unit, outline: Outline) -> list[tuple[str, frozenset[str]]]:
    """What the groups around a test say, apart from their names."""
    found = []
    for group in _groups(test, outline):
        code = re.sub(r'^([\w .]+ \( )"[^"]*"', r'\1""', group.code)
        code = re.sub(r"\b(class(?= Test| \w+Tests? | \w+\([\w., ]*TestCase)|mod) \w+", r"\1 Test", code)
        if not re.fullmatch(_PLAIN_GROUP, code):
            found.append((code, group.cases))
    return found


def _scopes(test: Unit, outline: Outline) -> set[str]:
    return {"", *(group.label for group in _groups(test, outline))}


def _around(test: Unit, outline: Outline) -> list[Unit]:
    """What bears on a test without being named by it."""
    scopes = _scopes(test, outline)
    return [
        unit
        for unit in outline.values()
        if unit.scope in scopes and (unit.alarm or (unit.kind == "import" and "*" in unit.name))
    ]


def _dependencies(test: Unit, outline: Outline, around: list[Unit]) -> set[tuple[str, frozenset[str], bool]]:
    scopes = _scopes(test, outline)
    return {
        (unit.code, unit.cases, unit.scope in scopes)
        for label, unit in reached(outline, [test, *around]).items()
        if label != test.label and label not in scopes
    }
