"""What an edit to one file does to the tests in it. None stands for a file that is not there."""

from central_brain.proof.guards.trees import as_source
from central_brain.proof.rules.guards import affected, assertions, files


def changed_tests(path: str, old: bytes | None, new: bytes | None) -> list[str] | None:
    """`file::Class::test` of each test that is new or differs, or uses something here that does.

    None if that cannot be told, as for a file of helpers, whose tests are elsewhere.
    """
    if new is None or old == new:
        return []
    try:
        names = affected.tests(path, as_source(old), as_source(new))
    except RecursionError:
        return None
    return None if names is None else [f"{path}::{name}" for name in names]


def new_or_changed(path: str, old: bytes | None, new: bytes | None) -> list[str]:
    """The labels of the tests whose own code is new or differs."""
    before, after = (files.read(path, "test", as_source(data)) or {} for data in (old, new))
    known = {(unit.code, unit.cases) for unit in before.values()}
    return [
        label for label, unit in after.items() if unit.kind == "test" and (unit.code, unit.cases) not in known
    ]


def emptied(path: str, old: bytes | None, new: bytes | None) -> list[str]:
    """The tests that asserted something and are left asserting nothing. In a file of helpers, those."""
    try:
        before, after = (assertions.by_test(path, as_source(data)) for data in (old, new))
    except RecursionError:
        return []
    return [f"{path}::{name}" for name, asserts in after.items() if before.get(name) and not asserts]


def asserts_nothing(path: str, data: bytes, test_name: str) -> bool:
    """`test_name` is as a runner reports it, with or without its file. False if the test is not found."""
    try:
        return assertions.lacking(path, as_source(data), test_name)
    except RecursionError:
        return False
