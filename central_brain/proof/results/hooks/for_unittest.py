"""Follows unittest's text runner, which `python -m unittest`, `unittest.main()` and Django all use."""

from __future__ import annotations

import functools
import os
import sys
import unittest
from contextlib import suppress
from typing import Any

from . import report
from .report import Report

_NO_TESTS = 5
_STATUSES = {
    "addSuccess": "passed",
    "addFailure": "failed",
    "addError": "failed",
    "addUnexpectedSuccess": "failed",
    "addSkip": "skipped",
    "addExpectedFailure": "skipped",
    "addSubTest": "failed",
}


class _Run(Report):
    is_running = False


def attach(module: Any) -> None:
    for owner, name, wrapper in (
        (module.TestProgram, "__init__", _program),
        (module.TextTestRunner, "run", _run),
        (module.TestLoader, "_match_path", _match_path),
    ):
        _wrap(owner, name, wrapper)


def _wrap(owner: Any, name: str, wrapper: Any) -> None:
    original = getattr(owner, name)
    setattr(owner, name, functools.wraps(original)(lambda *each, **named: wrapper(original, *each, **named)))


def _waiting() -> _Run | None:
    """The report of the outermost run, while it is still loading its tests."""
    return Report.current if isinstance(Report.current, _Run) and not Report.current.is_running else None


def _program(original: Any, *arguments: Any, **options: Any) -> Any:
    if Report.current is not None or not report.is_inside("."):
        return original(*arguments, **options)
    run = _Run("unittest")
    try:
        return original(*arguments, **options)
    except SystemExit as ending:
        if report.ONLY and ending.code == _NO_TESTS:
            ending.code = 0
        raise
    finally:
        run.close()


def _match_path(original: Any, loader: Any, path: str, full_path: str, pattern: str) -> bool:
    is_wanted = not report.ONLY or not _waiting() or report.wants_file(report.relative(full_path))
    return is_wanted and original(loader, path, full_path, pattern)


def _run(original: Any, runner: Any, test: Any) -> Any:
    is_own = Report.current is None and report.is_inside(".")
    run = _Run("unittest") if is_own else _waiting()
    if run is None:
        return original(runner, test)
    run.is_running, selected = True, False
    with suppress(Exception):
        _wrap(runner, "_makeResult", lambda make: _follow(make(), run))
        run.start()
        selected = bool(report.ONLY) and _select(test)
    try:
        result = original(runner, test)
        run.finish(selected)
        return result
    finally:
        run.is_running = False
        vars(runner).pop("_makeResult", None)
        if is_own:
            run.close()


def _select(suite: Any) -> bool:
    """Drop the tests that are not wanted. False for a suite that keeps its tests in a way of its own."""
    if hasattr(suite, "subsuites") or not hasattr(suite, "_tests"):
        return False
    kept = []
    for test in suite._tests:
        if isinstance(test, unittest.BaseTestSuite):
            _select(test)
        else:
            file, name = _identify(test)
            if file and not (report.wants_test(file, name) if name else report.wants_file(file)):
                continue
        kept.append(test)
    suite._tests = kept
    return True


def _follow(result: Any, run: _Run) -> Any:
    def note(method: str, original: Any, test: Any, *details: Any, **named: Any) -> Any:
        with suppress(Exception):
            _add(run, method, test, details[-1] if details else None)
        return original(test, *details, **named)

    for method in _STATUSES:
        with suppress(AttributeError):
            _wrap(result, method, functools.partial(note, method))
    return result


def _add(run: _Run, method: str, test: Any, detail: Any) -> None:
    status = _STATUSES[method]
    if method == "addSubTest" and detail is None:
        status = "passed"
    if hasattr(test, "test_case") and type(test).__name__ == "_SubTest":
        test = test.test_case
        if run.has(*_identify(test)):
            return
    message = f"{detail[0].__name__}: {detail[1]}" if isinstance(detail, tuple) else str(detail or "")
    if type(test).__name__ == "_FailedTest":
        status, message = "unbuilt", message.strip().splitlines()[-1]
    run.add(*_identify(test), status, message)


def _identify(test: Any) -> tuple[str | None, str]:
    """The test's file and its name there, as pytest would give them."""
    kind = type(test)
    if kind.__module__ == "unittest.loader":
        file = _file_of(test._testMethodName)
        return file, "" if file else test._testMethodName
    if kind.__name__ == "_ErrorHolder":
        fixture, _, owner = test.id().rstrip(")").partition(" (")
        if owner in sys.modules:
            return _file_of(owner), fixture
        module, _, name = owner.rpartition(".")
        return _file_of(module), f"{name}::{fixture}"
    if kind.__module__ == "doctest":
        return report.relative(test._dt_test.filename), test.id()
    if kind.__module__ == "unittest.case":
        return None, test.id()
    return _file_of(kind.__module__), f"{kind.__name__}::{test._testMethodName}"


@functools.lru_cache(maxsize=None)  # noqa: UP033
def _file_of(module: str) -> str | None:
    """Found without importing, since a module that failed to import must not run a second time."""
    path = getattr(sys.modules.get(module), "__file__", None)
    if path:
        return report.relative(path)
    # For a module that was named on the command line, unittest keeps only the last part of the name.
    words = [word[:-3] if word.endswith(".py") else word for word in sys.argv[1:]]
    parts = [word.replace("/", ".").split(".") for word in words]
    stems = [module.split("."), *(each[: each.index(module) + 1] for each in parts if module in each)]
    for stem in stems:
        for folder in sys.path:
            for path in (os.path.join(folder, *stem) + ".py", os.path.join(folder, *stem, "__init__.py")):
                if os.path.isfile(path):
                    return report.relative(path)
    return None
