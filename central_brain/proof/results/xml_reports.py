"""The XML that Maven, Gradle and `dotnet test` write in the project, or that a runner was asked to write."""

import glob
import os
import re
import time
from collections.abc import Collection
from functools import cached_property
from xml.etree.ElementTree import ParseError

from central_brain.proof.results import junit, sources, trx
from central_brain.proof.results.reports import Reported
from central_brain.proof.rules.results import Cases

_SKIPPED_FOLDERS = frozenset({"node_modules", "classes", "test-classes", "obj", "site-packages"})
_MAVEN = re.compile(r".*/(?:surefire|failsafe)-reports/TEST-[^/]*\.xml")
_GRADLE = re.compile(r"(?P<project>.*)/[^/]+/test-results/(?P<task>[^/]+)/TEST-[^/]*\.xml")
_GRADLE_SETTINGS = ("settings.gradle", "settings.gradle.kts")
# What Gradle calls a failure of the class's own set-up.
_WHOLE_CLASS = ("initializationError", "classMethod", "executionError")


class Watch:
    """Made before the run, so that what was there already is not taken for a result."""

    def __init__(self, root: str, folder: str, may_build: bool) -> None:
        self._root, self._folder, self._may_build = root, os.path.realpath(folder), may_build
        self._earlier = junit.versions_of(filter(_is_report, self._walk()))
        self._began_ns = time.time_ns()

    def _walk(self) -> list[str]:
        found = []
        for folder, below, names in os.walk(self._root) if self._may_build else ():
            below[:] = [name for name in below if name[0] != "." and name not in _SKIPPED_FOLDERS]
            found += [
                f"{folder}/{name}" for name in names if name.endswith((".xml", ".trx", *sources.ENDINGS))
            ]
        return found

    @cached_property
    def _files(self) -> list[str]:
        return self._walk()

    @cached_property
    def _sources(self) -> sources.Sources:
        paths = (path for path in self._files if path.endswith(sources.ENDINGS))
        return sources.Sources(self._root, (os.path.relpath(path, self._root) for path in paths))

    def add_to(self, reported: Reported, scratch: str | None, reused_tasks: Collection[str]) -> Reported:
        now = junit.versions_of(filter(_is_report, self._files))
        paths = set(junit.fresh(now, self._earlier, self._began_ns))
        for ending in ("xml", "trx") if scratch else ():
            paths.update(glob.glob(f"{scratch}/xml/*.{ending}"))
        paths.update(path for path in now if self._gradle_task(path, reused_tasks))
        if not paths:
            return reported
        cases, runners, is_whole = reported.cases.copy(), set(reported.runners), reported.is_whole
        for path in sorted(paths):
            try:
                runners.add(self._read(path, cases, is_asked=path not in now))
            except (*junit.UNREADABLE, ParseError):
                is_whole = False
        is_whole &= not cases.overflowed
        return reported._replace(cases=cases, runners=runners, is_whole=is_whole, selected=False)

    def _gradle_task(self, path: str, tasks: Collection[str]) -> bool:
        """Whether it is the report of one of these tasks. Gradle has checked it against today's files."""
        if not (tasks and (found := _GRADLE.fullmatch(path))):
            return False
        project, task = found["project"], found["task"]
        is_top = project == self._folder or any(os.path.exists(f"{project}/{n}") for n in _GRADLE_SETTINGS)
        ending = f":{os.path.basename(project)}:{task}"
        return (is_top and f":{task}" in tasks) or any(each.endswith(ending) for each in tasks)

    def _read(self, path: str, cases: Cases, is_asked: bool) -> str:
        """Gives the runner's name."""
        if os.path.getsize(path) > junit.LARGEST:
            raise ValueError("too large")
        if path.endswith(".trx"):
            for each in trx.tests(path):
                near = os.path.relpath(each.assembly or path, self._root)
                cases.add(*self._sources.locate(each.owner, each.name, near), each.status, each.message)
            return "dotnet"
        add = self._add_php if is_asked else self._add_java
        junit.parse(path, lambda test: add(cases, test, os.path.relpath(os.path.dirname(path), self._root)))
        return "phpunit" if is_asked else "junit"

    def _add_java(self, cases: Cases, test: junit.Test, near: str) -> None:
        name = test.attributes.get("name", "").removesuffix("()")
        owner = test.attributes.get("classname", "")
        name = "" if name in (owner, *_WHOLE_CLASS) else name
        cases.add(*self._sources.locate(owner, name, near), test.status, test.message)

    def _add_php(self, cases: Cases, test: junit.Test, _: str) -> None:
        owner, given = test.attributes.get("class", ""), test.attributes.get("file", "")
        file = os.path.relpath(os.path.realpath(given), self._root) if os.path.isabs(given) else None
        # Its own warnings pose as tests.
        if owner.startswith("PHPUnit\\") or not (owner or file):
            if test.status == "failed":
                cases.add(None, test.suites[-1].get("name", "PHPUnit"), "failed", test.message)
            return
        name = "::".join(filter(None, (owner.rpartition("\\")[2], test.attributes.get("name"))))
        cases.add(file, name, test.status, test.message.partition("\n")[2] or test.message)


def _is_report(path: str) -> bool:
    return path.endswith(".trx") or bool(_MAVEN.fullmatch(path) or _GRADLE.fullmatch(path))
