"""Running a check, and the one way from that run to its verdict."""

import os
import re
import time
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, NotRequired, TypedDict

from central_brain.core.call import Progress, silent
from central_brain.core.home import Env
from central_brain.core.masking import mask
from central_brain.proof.results import asking, junit, reports, xml_reports
from central_brain.proof.results.tools import Tools
from central_brain.proof.rules import causes
from central_brain.proof.rules.printed.output import Printed
from central_brain.proof.rules.printed.reader import Heard
from central_brain.proof.rules.results import CaseResult, Cases, Count
from central_brain.workspace.command import runner

_MOST_NAMED = 20
_LONGEST_SCRAP = 200
# A bare call of one of these, with its output neither redirected nor silenced, always ends with a count.
_ALWAYS_COUNTS = re.compile(
    r"(?!.*(?:[|>]|-qq|-q (?:.* )?-q\b|--quiet|no:terminal))"
    r"(?:\w+=\S* )*(?:\w+ run |\S*python[\d.]* (?:-\w )*-m )?"
    r"(?:\S*/)?(?:pytest|unittest)(?: .*)?"
)
_QUIET_GRADLE = re.compile(r"gradlew? (?:.* )?(?:-q|--quiet|-w|--warn)\b")
_BUILD_TOOLS = ("mvn[wd]?|gradlew?|dotnet", r"pom\.xml|.*\.(?:gradle(?:\.kts)?|slnx?|[cf]sproj)")


class Outcome(TypedDict):
    """Only a failure carries output."""

    verdict: Literal["verified", "failed"]
    exit_code: int | None
    tests: int | None
    skipped: int
    duration: float
    failed_tests: NotRequired[list[str]]
    skipped_tests: NotRequired[list[str]]
    problem: NotRequired[str]
    tail: NotRequired[str]


@dataclass(frozen=True)
class CheckRun(runner.Run):
    """A run, with what its test runner reported."""

    tests: int | None
    reported_failure: bool
    skipped: int
    cases: tuple[CaseResult, ...] | None = None
    """None where the tests could not all be named."""
    selected: bool = False
    """Only the tests that were asked for ran."""
    loaded: tuple[str, ...] = ()
    """Source files from outside the root, other than the standard library and installed packages."""
    named: tuple[CaseResult, ...] = ()
    """`cases`, or else those few that the output names, such as its failures."""
    results_problem: str | None = None
    """Why the `results` glob gave nothing."""

    def outcome(self, is_test: bool) -> Outcome:
        problem = self.problem(is_test)
        facts = Outcome(
            verdict="failed" if problem else "verified",
            exit_code=self.exit_code,
            tests=self.tests,
            skipped=self.skipped,
            duration=round(self.duration, 2),
        )
        if failed := [case.name for case in self.named if case.status in ("failed", "unbuilt")]:
            facts["failed_tests"] = failed[:_MOST_NAMED]
        if skipped := [case.name for case in self.named if case.status == "skipped"]:
            facts["skipped_tests"] = skipped[:_MOST_NAMED]
        return {**facts, "problem": problem, "tail": self.tail} if problem else facts

    def excusing(self, names: Collection[str]) -> "CheckRun":
        """The run as if these tests, which may fail, were not in it."""
        if not names or self.cases is None:
            return self
        kept = tuple(case for case in self.cases if case.status != "failed" or case.name not in names)
        run = replace(self, cases=kept, named=kept)
        is_explained = kept != self.cases and all(case.status in ("passed", "skipped") for case in kept)
        return replace(run, exit_code=0, reported_failure=False) if is_explained else run

    def passed(self, is_test: bool) -> bool:
        return self.problem(is_test) is None

    def problem(self, is_test: bool) -> str | None:
        """A sentence or two on why the check did not pass."""
        if self.timed_out and self.exit_code is not None:
            return "The search for the `expect` pattern timed out."
        if self.timed_out:
            return f"The check timed out after {self.duration:.0f} s."
        if self.exit_code and not self.tests and (program := causes.missing_program(self.output)):
            return (
                f"The check exited with {self.exit_code}: `{program}` was not found. "
                "Install it, or the project's dependencies, in this folder."
            )
        if self.exit_code == 127:
            return "The check exited with 127: a program was not found."
        if self.exit_code != 0:
            return f"The check exited with {self.exit_code}."
        if is_test and self.reported_failure:
            return "The check exited with 0, but its test runner reported failures."
        if is_test and self.results_problem:
            return f"The check exited with 0, but {self.results_problem}."
        if is_test and self.tests == 0 and _QUIET_GRADLE.search(self.command):
            return (
                "The check exited with 0, but no tests ran, or a quiet Gradle hid that they were up to date."
            )
        if is_test and self.tests == 0:
            return "The check exited with 0, but no tests ran."
        if is_test and self.tests is None and _ALWAYS_COUNTS.fullmatch(self.command.strip()):
            return "The check exited with 0, but its test runner ended before it reported any test."
        if self.expect_matched is False:
            return "The output did not match the `expect` pattern."
        return None


def run(
    env: Env,
    command: str,
    folder: str,
    *,
    timeout: float | None = None,
    expect: str | None = None,
    progress: Progress = silent,
    root: str | None = None,
    results: str | None = None,
    only: Collection[str] = (),
) -> CheckRun:
    """Test names, the JUnit glob `results` and the files or `file::test` names in `only` start at `root`."""
    root = os.path.realpath(root or folder)
    tools = Tools(command, folder, root)
    output = Printed(command, root, os.path.relpath(os.path.realpath(folder), root), tools.scripts)
    xml = xml_reports.Watch(root, folder, tools.may_use(*_BUILD_TOOLS))
    earlier, began_ns = junit.versions(root, results) if results else {}, time.time_ns()
    with asking.request(env, tools, only) as request:
        ran = runner.run(
            env,
            command,
            folder,
            timeout=timeout,
            expect=expect,
            progress=progress,
            on_output=output.feed,
            variables=request.variables,
            scratch=request.folder,
            hidden=request.own_lines,
        )
        printed, heard = output.finish(), output.heard
        reported = xml.add_to(reports.read(request.folder, root), request.folder, heard.reused_tasks)
    count = _count(printed, reported, heard, has_failed=ran.exit_code != 0)
    named, is_whole = _name_all(reported, heard.names, printed or Count())
    if ran.exit_code and (uncompiled := heard.uncompiled.all()):
        named, is_whole = (*named, *uncompiled), is_whole or not (named or printed)
    is_whole &= not output.is_replayed
    checked = CheckRun(
        **vars(replace(ran, tail=_from_whole_lines(ran))),
        tests=count.ran if count else None,
        reported_failure=bool(count and count.failed),
        skipped=max(count.skipped if count else 0, sum(case.status == "skipped" for case in named)),
        cases=named if is_whole and not ran.timed_out else None,
        selected=bool(only) and reported.selected and named == reported.cases.all(),
        loaded=reported.loaded,
        named=named,
    )
    if not results:
        return checked
    try:
        return _with_results(checked, junit.read(root, folder, results, earlier, began_ns), reported)
    except junit.NoResults as problem:
        return replace(checked, tests=0, results_problem=mask(str(problem))[0])


def _from_whole_lines(ran: runner.Run) -> str:
    """The tail, without the scrap of a line that its cut leaves."""
    parts = ran.tail.split("\n[...]\n")
    scrap, _, rest = parts[-1].partition("\n")
    before = ran.output.rpartition(parts[-1])[0] if rest else ""
    if len(scrap) < _LONGEST_SCRAP and before.rpartition("\n")[2].strip():
        parts[-1] = rest
    return "\n[...]\n".join(parts)


def _with_results(checked: CheckRun, found: Cases, reported: reports.Reported) -> CheckRun:
    """The files give the count. A runner that named as many tests keeps its names, which `only` takes."""
    checked = replace(
        checked,
        tests=found.count.ran,
        skipped=found.count.skipped,
        reported_failure=checked.reported_failure or found.count.failed > 0,
    )
    own = reported.cases.count
    if checked.cases and own.ran >= found.count.ran and bool(own.failed) == bool(found.count.failed):
        return checked
    is_whole = not (found.overflowed or checked.timed_out)
    return replace(checked, named=found.all(), cases=found.all() if is_whole else None, selected=False)


def _name_all(
    reported: reports.Reported, by_runner: dict[str, Cases], printed: Count
) -> tuple[tuple[CaseResult, ...], bool]:
    """The reports' results with those of runners that only printed theirs, and whether that is every test."""
    cases = reported.cases.copy()
    # Where the reports account for every test, any other name was printed by one of those tests.
    is_accounted = bool(reported.runners) and reported.cases.count.ran >= printed.ran
    for name, found in by_runner.items():
        if name not in reported.runners and (not is_accounted or (name == "go build" and printed.failed)):
            cases.extend(found)
    named = cases.all()
    ran = sum(case.status != "skipped" for case in named)
    has_failure = any(case.status in ("failed", "unbuilt") for case in named)
    is_listed = bool(named) and max(ran, cases.count.ran * ("cargo" in by_runner)) >= printed.ran
    # Go prints a count only with -v, and otherwise names nothing but failures.
    is_listed &= "go" not in by_runner or any(case.status == "passed" for case in named)
    is_whole = bool(reported.runners) or (is_listed and has_failure >= bool(printed.failed))
    return named, is_whole and reported.is_whole and not cases.overflowed


def _count(printed: Count | None, reported: reports.Reported, heard: Heard, has_failed: bool) -> Count | None:
    """Reports add the tests that the output hides. A script that passes may mean a silent run to fail."""
    named, is_told = reported.cases.count, bool(reported.runners) and reported.is_whole
    if printed is None:
        if named.failed:
            return named if has_failed or heard.hides_status or heard.ends_with_build else None
        if named.ran or is_told:
            return named
        # Gradle's earlier results stand, but they were not found where they usually are.
        is_reused = any(task.endswith(":test") for task in heard.reused_tasks)
        return Count() if heard.ends_with_build and reported.is_whole and not is_reused else None
    if named.ran > printed.ran and (printed.failed or not named.failed):
        return Count(named.ran, printed.failed, named.skipped)
    if is_told and not named.ran and named.skipped == printed.ran + printed.skipped:
        return Count(0, printed.failed, named.skipped)  # A dry run prints its tests as passed.
    return printed._replace(skipped=max(printed.skipped, named.skipped))
