"""Reading what test runners print: how many tests ran, and whether any failed."""

import re
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple


class Count(NamedTuple):
    ran: int = 0
    failed: int = 0
    skipped: int = 0
    """Read from pytest and unittest only, where code under test can skip."""

    def plus(self, other: "Count") -> "Count":
        return Count(self.ran + other.ran, self.failed + other.failed, self.skipped + other.skipped)


_LONGEST_LINE = 2048
_DEEPEST = 16
_OUTCOME = r"(?:x?passed|x?failed|skipped|deselected|warnings?|errors?)"
_OUTCOMES = rf"\d{{1,9}} {_OUTCOME}(?:, \d{{1,9}} [a-z ]{{1,30}}){{0,12}}"
_COLLECTED = r"(?:no|[\d/]{1,20}) tests? collected.{0,80}"
_SECONDS = r"[\d.]{1,12}(?:s| seconds)(?: \(.{1,30}\))?"
_RUNNER = (
    r"(?:cd \S+ *&& *)?(?:\w+=\S* +)*(?:(?:uv|poetry|pdm) run +|npx +|\S*python[\d.]* +-m +)?"
    r"(?:\S*/)?(?:pytest|unittest|jest|vitest|node +--test)(?: [^;&\n]*)?"
)


def _numbers(text: str, *words: str) -> int:
    return sum(int(number) for number, word in re.findall(r"(\d{1,9}) (\w+)", text) if word in words)


class Tally:
    """Sums every runner's report in a stream of colourless text, in bounded memory."""

    def __init__(self, command: str = "") -> None:
        plain = re.sub(r"\d?>&\d", "", command).strip()
        self._hides_status = re.search(r";|\|\||\n|(?<!&)&(?!&)", plain) is not None
        self._is_one_run = not self._hides_status and re.fullmatch(_RUNNER, plain) is not None
        self._names_pytest = "pytest" in command
        self._rest = ""
        self._known = False
        self._last = Count()
        # A pytest header opens a level, and its summary replaces whatever the tests printed inside it.
        self._levels = [Count()]
        self._marks: Count | None = None
        self._marks_ended = False
        self._shows_passes = False
        self._unittest: int | None = None
        self._broken_files = 0
        self._node_files = 0
        self._node_passed = 0
        self._node_failed = 0
        self._node_group = ""
        self._go: int | None = None

    def feed(self, text: str) -> None:
        lines, _, rest = (self._rest + text).rpartition("\n")
        self._rest = rest[:_LONGEST_LINE]
        for line in re.findall(_CANDIDATE, "\n" + lines):
            for pattern, read in _READERS:
                if found := pattern.fullmatch(line.rstrip()):
                    read(self, found)
                    break

    def finish(self) -> Count | None:
        """The total, or None if no known runner reported."""
        self.feed("\n")
        self._report_marks()
        if not self._known:
            return None
        # One run has one report, its last: any before it were printed by its tests.
        return self._last if self._is_one_run else reduce(Count.plus, self._levels)

    def _report(self, ran: int, failed: int = 0, skipped: int = 0) -> None:
        self._known = True
        self._last = Count(max(ran, 0), failed, skipped)
        self._levels[-1] = self._levels[-1].plus(self._last)

    def _report_marks(self) -> None:
        """`pytest -qq` prints no summary, so its progress marks stand for one."""
        if self._marks is not None:
            self._report(*self._marks)
        self._marks, self._marks_ended = None, False

    def _pytest_header(self, _: re.Match[str]) -> None:
        self._report_marks()
        if len(self._levels) < _DEEPEST:
            self._levels.append(Count())

    def _pytest_marks(self, found: re.Match[str]) -> None:
        if self._marks_ended:
            self._report_marks()
        marks = found[1]
        seen = Count(*(sum(map(marks.count, kind)) for kind in (".FX", "FE", "sx")))
        self._marks = seen.plus(self._marks or Count())
        self._marks_ended = found[2] == "100"

    def _pytest_passes(self, _: re.Match[str]) -> None:
        self._shows_passes = True

    def _pytest_summary(self, found: re.Match[str]) -> None:
        if found[1] and len(self._levels) > 1:
            self._levels.pop()
        elif (self._marks is None or self._shows_passes) and not self._hides_status:
            # With -q there is no header, but -s (no percentages) and -rP show what the tests printed.
            self._levels[-1] = self._levels[-1]._replace(failed=0)
        self._marks, self._marks_ended = None, False
        ran = _numbers(found[2], "passed", "failed", "xpassed")
        self._report(
            ran, _numbers(found[2], "failed", "error", "errors"), _numbers(found[2], "skipped", "xfailed")
        )

    def _pytest_listing(self, _: re.Match[str]) -> None:
        self._known |= self._names_pytest

    def _pytest_problem(self, _: re.Match[str]) -> None:
        self._marks = self._marks or Count(0, 1)

    def _unittest_ran(self, found: re.Match[str]) -> None:
        self._unittest = int(found[1])

    def _unittest_verdict(self, found: re.Match[str]) -> None:
        if self._unittest is not None:
            idle = sum(map(int, re.findall(r"(?:skipped|expected failures)=(\d{1,9})", found[0])))
            self._report(self._unittest - idle, int(found[1] == "FAILED"), idle)
        self._unittest = None

    def _script_files(self, found: re.Match[str]) -> None:
        self._broken_files = _numbers(found[0], "failed")

    def _script_tests(self, found: re.Match[str]) -> None:
        failed = _numbers(found[0], "failed") or self._broken_files
        self._broken_files = 0
        self._report(_numbers(found[0], "passed", "failed"), failed)

    def _nothing_found(self, _: re.Match[str]) -> None:
        self._report(0)

    def _node_group_named(self, found: re.Match[str]) -> None:
        self._node_group = found[1]

    def _node_group_ended(self, _: re.Match[str]) -> None:
        self._node_group = "*"

    def _node_entry(self, found: re.Match[str]) -> None:
        """Node counts a file that holds no test as one test, named after the file."""
        name = found[1]
        if self._node_group not in ("*", name) and re.fullmatch(r"(?:/.*|\S+)\.[cm]?[jt]s", name):
            self._node_files += 1
        self._node_group = ""

    def _node_total(self, found: re.Match[str]) -> None:
        word, number = found[1], int(found[2])
        if word == "pass":
            self._node_passed = number
        elif word == "fail":
            self._node_failed = number
        else:
            ran = self._node_passed + self._node_failed - self._node_files
            self._report(ran, self._node_failed + number)
            self._node_files = self._node_passed = self._node_failed = 0

    def _go_started(self, _: re.Match[str]) -> None:
        self._go = self._go or 0

    def _go_test(self, _: re.Match[str]) -> None:
        if self._go is not None:
            self._go += 1

    def _go_package(self, found: re.Match[str]) -> None:
        """Without -v go names no test that passed, so a package that ran any counts as one."""
        idle = re.search(r"\[(?:no test|build failed|setup failed)", found[0])
        self._report(0 if idle else 1 if self._go is None else self._go, int(found[1] == "FAIL"))
        self._go = None

    def _cargo(self, found: re.Match[str]) -> None:
        self._report(_numbers(found[0], "passed", "failed"), _numbers(found[0], "failed"))


_LINES: tuple[tuple[str, Callable[[Tally, re.Match[str]], None]], ...] = (
    (r".{0,200}= test session starts =+", Tally._pytest_header),
    (r"=+ PASSES =+", Tally._pytest_passes),
    (rf"(=+ )?({_COLLECTED}|no tests ran|{_OUTCOMES}) in {_SECONDS}(?: =+)?", Tally._pytest_summary),
    (r"([.FEsxXRu,-]++) *\[ *(\d{1,3})%\]", Tally._pytest_marks),
    (r"!+ Interrupted: \d+ errors? during collection !+", Tally._pytest_problem),
    (r"\S+\.py: \d+", Tally._pytest_listing),
    (r"Ran (\d{1,9}) tests? in [\d.]+s", Tally._unittest_ran),
    (r"(OK|FAILED|NO TESTS RAN)(?: \(.*\))?", Tally._unittest_verdict),
    (r"Test Suites: .*total| +Test Files  .*", Tally._script_files),
    (r"Tests: .*\d total| +Tests  (?:no tests|\d.*\(\d+\))", Tally._script_tests),
    (r"No test(?:s| files) found(?:, exiting with code \d| related to .*)", Tally._nothing_found),
    (r"▶ (.*)", Tally._node_group_named),
    (r"    1\.\.\d+", Tally._node_group_ended),
    (r"(?:not )?ok \d+ - (.*)", Tally._node_entry),
    (r"[✔✖] (.*) \([\d.]+ms\)", Tally._node_entry),
    (r"[#ℹ] (pass|fail|cancelled) (\d{1,9})", Tally._node_total),
    (r"=== RUN .*", Tally._go_started),
    (r"--- (?:PASS|FAIL): .*", Tally._go_test),
    (r"(ok  |FAIL|\?   )\t\S+(?:\t[\d(]|[\t ]\[).*", Tally._go_package),
    (r"test result: (?:ok|FAILED)\. \d+ passed; .*", Tally._cargo),
)
_READERS = tuple((re.compile(pattern), read) for pattern, read in _LINES)
# One cheap pass drops the lines that no reader wants, which are nearly all of a large output.
_CANDIDATE = re.compile(
    r"\n((?:[=!▶✔✖ℹ]|\d++[ /][a-z\d]|no[t ]|[.FEsxXRu,-]++[ =\[]|Ran |OK|FAIL|N[Oo] |Test| ++(?:Test|1\.\.)"
    r"|ok |# [pfc]|\?   |test result|[\w/.-]++(?<=\.py): \d)" + rf".{{0,{_LONGEST_LINE}}})"
)
