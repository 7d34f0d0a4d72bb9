"""What jest, vitest, node:test, mocha and ava print."""

import re

from central_brain.proof.rules.printed.reader import Found, Reader, before, labelled, line


class JestAndVitest(Reader):
    starts = r' *+(?:Test|PASS|FAIL|● )|No test|\{"numT'
    _broken_files = 0
    _file = ""

    @line(r"Test Suites: .*total| +Test Files  .*")
    def _files(self, found: Found) -> None:
        self._broken_files = before(found[0], "failed")

    @line(r"Tests: .*\d total| +Tests  (?:no tests|\d.*\(\d+\))")
    def _tests(self, found: Found) -> None:
        failed = before(found[0], "failed") or self._broken_files
        self._broken_files = 0
        self.stream.count(before(found[0], "passed", "failed"), failed)

    @line(r'\{("numTotalTestSuites":\d+,(?:"num\w+":\d+,)+).*')
    def _vitest_json(self, found: Found) -> None:
        """jest's JSON starts with another key, and comes with the usual summary."""
        failed = labelled(found[1], "numFailedTests") or labelled(found[1], "numFailedTestSuites")
        self.stream.count(labelled(found[1], "numPassedTests", "numFailedTests"), failed)

    @line(r"No test(?:s| files) found(?:, exiting with code \d| related to .*)")
    def _nothing_found(self, _: Found) -> None:
        self.stream.count(0)

    @line(r" FAIL  (?:\|.*?\| )?(\S+)(?: > (.*)| \[ .* \])")
    def _vitest_failure(self, found: Found) -> None:
        name = (found[2] or "").replace(" > ", "::")
        self.stream.name("vitest", found[1], name, "failed" if name else "unbuilt")

    @line(r" ?(?:PASS|FAIL) +(\S+\.[cm]?[jt]sx?)(?: \(.*\))?")
    def _jest_file(self, found: Found) -> None:
        self._file = found[1]

    @line(r"  ● (.*)")
    def _jest_failure(self, found: Found) -> None:
        if self._file and found[1] == "Test suite failed to run":
            self.stream.name("jest", self._file, "", "unbuilt", self.stream.after)
        elif self._file and found[1] != "Console":
            self.stream.name("jest", self._file, found[1].replace(" › ", "::"), "failed", self.stream.after)


class Node(Reader):
    starts = r"[▶✔✖ℹ]|    1\.\.|not ok |ok |# [pfc]"
    _empty_files = _passed = _failed = 0
    _group = ""

    @line(r"▶ (.*)")
    def _group_named(self, found: Found) -> None:
        self._group = found[1]

    @line(r"    1\.\.\d+")
    def _group_ended(self, _: Found) -> None:
        self._group = "*"

    @line(r"(?:not )?ok \d+ - (.*)", r"[✔✖] (.*) \([\d.]+ms\)")
    def _entry(self, found: Found) -> None:
        """Node counts a file that holds no test as one test, named after the file."""
        name = found[1]
        if self._group not in ("*", name) and re.fullmatch(r"(?:/.*|\S+)\.[cm]?[jt]s", name):
            self._empty_files += 1
        self._group = ""

    @line(r"[#ℹ] (pass|fail|cancelled) (\d{1,9})")
    def _total(self, found: Found) -> None:
        word, number = found[1], int(found[2])
        if word == "pass":
            self._passed = number
        elif word == "fail":
            self._failed = number
        else:
            self.stream.count(self._passed + self._failed - self._empty_files, self._failed + number)
            self._empty_files = self._passed = self._failed = 0


class MochaAndAva(Reader):
    starts = r"  (?:\d++ [a-z]|✘)"

    @line(r"  (\d{1,9}) passing \(\d+\w+\)")
    def _mocha(self, found: Found) -> None:
        rest = re.match(r"(?:\n  \d+ (?:pending|failing))*", self.stream.after)
        failed, pending = (before(rest[0] if rest else "", word) for word in ("failing", "pending"))
        self.stream.count(int(found[1]) + failed, failed, pending)

    @line(r"  (\d{1,9}) tests? (passed|failed|skipped|todo)")
    def _ava(self, found: Found) -> None:
        """Once a test has failed, ava does not say how many passed."""
        number, is_idle = int(found[1]), found[2] in ("skipped", "todo")
        self.stream.count(number * (not is_idle), number * (found[2] == "failed"), number * is_idle)

    @line(r"  \d+ (?:hooks? failed|uncaught exceptions?|unhandled rejections?)", r"  ✘ Couldn.t find any .*")
    def _ava_problem(self, _: Found) -> None:
        self.stream.count(0, 1)
