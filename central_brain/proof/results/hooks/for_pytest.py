"""A pytest plugin. It is registered directly, since a name in PYTEST_PLUGINS fails where it is not found."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import Any, Generator  # noqa: UP035

import pluggy

from . import report
from .report import Report

_hook = pluggy.HookimplMarker("pytest")
_NO_TESTS = 5


def attach(config_module: Any) -> None:
    manager = config_module.PytestPluginManager
    original = manager.__init__

    def __init__(self: Any, *arguments: Any, **options: Any) -> None:
        original(self, *arguments, **options)
        if Report.current is None:
            with suppress(Exception):
                self.register(_Plugin(), "central-brain")

    manager.__init__ = __init__


def _path(node: Any) -> str:
    return str(getattr(node, "path", None) or node.fspath)


def _message(result: Any) -> str:
    if isinstance(result.longrepr, (tuple, list)):
        return str(result.longrepr[-1])
    crash = getattr(result.longrepr, "reprcrash", None)
    if hasattr(result, "wasxfail"):
        return f"Expected to fail. {result.wasxfail}"
    if crash is not None:
        return str(crash.message)
    lines = str(result.longrepr or "").splitlines()
    return "\n".join([line[1:].strip() for line in lines if line.startswith("E ")] or lines)


class _Plugin:
    def __init__(self) -> None:
        self._report = Report("pytest")
        self._rootdir = ""
        self._is_worker = False
        self._selects = False
        self._has_failure = False
        self._files: dict[str, str] = {}

    @_hook(hookwrapper=True)
    def pytest_load_initial_conftests(self, early_config: Any) -> Generator[None, Any, None]:
        early_config.add_cleanup(self._report.close)
        outcome = yield
        with suppress(Exception):
            error = outcome.excinfo[1]
            if report.is_inside(error.path):
                self._report.start()
                self._report.add(report.relative(error.path), "", "unbuilt", str(error).split(" (from /")[0])
                self._report.finish()

    @_hook(tryfirst=True)
    def pytest_sessionstart(self, session: Any) -> None:
        with suppress(Exception):
            config = session.config
            self._rootdir = str(getattr(config, "rootpath", None) or config.rootdir)
            self._is_worker = hasattr(config, "workerinput")
            if not (report.is_inside(self._rootdir) or report.is_inside(".")):
                return
            self._report.start()
            self._selects = bool(report.ONLY)
            if self._selects:
                config.option.continue_on_collection_errors = True
                # A few tests cannot reach the coverage that is asked of them all.
                config.pluginmanager.getplugin("_cov").options.cov_fail_under = 0

    @_hook(optionalhook=True)
    def pytest_xdist_setupnodes(self) -> None:
        self._report.pass_on()

    @_hook(tryfirst=True)
    def pytest_make_collect_report(self, collector: Any) -> Any:
        with suppress(Exception):
            if self._selects and self._can_skip(collector):
                runner = collector.config.pluginmanager.getplugin("runner")
                return runner.CollectReport(collector.nodeid, "passed", None, [])
        return None

    def _can_skip(self, collector: Any) -> bool:
        path = _path(collector)
        if not os.path.isfile(path) or type(collector).__name__ == "Package":
            return False
        # pytest stops if it does not find a test that its command line names.
        named = [word.partition("::")[0] for word in map(str, collector.config.args) if "::" in word]
        is_named = any(
            os.path.basename(path) in (os.path.basename(n), n.split(".")[-1] + ".py") for n in named
        )
        return not is_named and not report.wants_file(report.relative(path))

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        with suppress(Exception):
            if self._selects:
                items[:] = [
                    item
                    for item in items
                    if report.wants_test(report.relative(_path(item)), item.nodeid.partition("::")[2])
                ]

    def pytest_collectreport(self, report: Any) -> None:
        if not report.passed:
            self._add(report, "unbuilt" if report.failed else "skipped")

    def pytest_runtest_logreport(self, report: Any) -> None:
        is_subtest = hasattr(report, "context")
        if report.failed or (
            not is_subtest and (report.skipped or (report.passed and report.when == "call"))
        ):
            self._add(report, report.outcome)

    def _add(self, result: Any, status: str) -> None:
        with suppress(Exception):
            part, _, name = result.nodeid.partition("::")
            path = os.path.join(self._rootdir, part)
            if part not in self._files or not part:
                # The id of a file outside pytest's rootdir is not a path from there.
                if name and not os.path.isfile(path):
                    path = os.path.join(self._rootdir, result.location[0])
                self._files[part] = report.relative(path)
            self._has_failure |= result.failed
            if not self._is_worker:
                self._report.add(self._files[part], name, status, "" if result.passed else _message(result))

    @_hook(trylast=True)
    def pytest_sessionfinish(self, session: Any, exitstatus: int) -> None:
        if self._selects and exitstatus == _NO_TESTS:
            session.exitstatus = 0
        if exitstatus in (0, 1, _NO_TESTS) or self._has_failure or self._is_worker:
            self._report.finish()
