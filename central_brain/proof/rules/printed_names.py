"""Test names in what a runner prints: all that cargo gives, and the fallback for the others."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable

from central_brain.proof.rules.results import LONGEST_RAW_MESSAGE, Cases, Status

_LONGEST_LINE = 2048
_MOST_HELD = 20_000
_STATUSES: dict[str, Status] = {
    **dict.fromkeys(("ok", "PASS", "PASSED", "XPASS"), "passed"),
    **dict.fromkeys(("FAIL", "FAILED", "ERROR"), "failed"),
    **dict.fromkeys(("ignored", "SKIP", "SKIPPED", "XFAIL", "skipped", "expected failure"), "skipped"),
}
_PYTEST = "PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS"
_PYTEST_TEST = r"(?P<file>\S+\.py)::(?P<name>[^\s\[]+(?:\[.*?\])?)"


class Names:
    """Reads a stream of colourless text, in bounded memory."""

    def __init__(self, root: str, folder: str) -> None:
        """`folder` is where the check runs, from the root."""
        self.by_runner: defaultdict[str, Cases] = defaultdict(lambda: Cases(root))
        self._folder = folder
        self._rest = "\n"
        self._go: list[tuple[str, Status]] = []
        self._binary = ""
        self._jest = ""
        self._failures: set[str] = set()
        self._after = ""
        """What follows the line being read."""
        self._error = ""

    def feed(self, text: str) -> None:
        # The end is held back, so that a line is read together with the message below it.
        self._rest += text
        if len(self._rest) > 4 * LONGEST_RAW_MESSAGE:
            self._read(len(self._rest) - _LONGEST_LINE - LONGEST_RAW_MESSAGE)

    def _read(self, end: int) -> None:
        text, self._rest = self._rest, self._rest[end:]
        for found in _CANDIDATE.finditer(text):
            if found.start() >= end:
                break
            for pattern, read in _READERS:
                if matched := pattern.fullmatch(found[1].rstrip()):
                    self._after = text[found.end() : found.end() + LONGEST_RAW_MESSAGE]
                    read(self, matched)
                    break

    def finish(self) -> dict[str, Cases]:
        self._read(len(self._rest))
        self._cargo_ended(None)
        return dict(self.by_runner)

    def _path(self, file: str) -> str:
        return posixpath.normpath(posixpath.join(self._folder, file))

    def _pytest(self, found: re.Match[str]) -> None:
        parts = found.groupdict()
        status = _STATUSES[found["status"]] if parts.get("name") else "unbuilt"
        message = parts.get("message") or ""
        self.by_runner["pytest"].add(self._path(found["file"]), parts.get("name") or "", status, message)

    def _unittest(self, found: re.Match[str]) -> None:
        owner = found["owner"].removesuffix(f".{found['name']}")
        if owner.startswith("unittest.loader._FailedTest"):
            self.by_runner["unittest"].add(None, found["name"], "unbuilt")
        else:
            self.by_runner["unittest"].add(None, f"{owner}.{found['name']}", _STATUSES[found["status"]])

    def _vitest(self, found: re.Match[str]) -> None:
        name = (found[2] or "").replace(" > ", "::")
        self.by_runner["vitest"].add(self._path(found[1]), name, "failed" if name else "unbuilt")

    def _jest_file(self, found: re.Match[str]) -> None:
        self._jest = self._path(found[1])

    def _jest_failure(self, found: re.Match[str]) -> None:
        if self._jest and found[1] == "Test suite failed to run":
            self.by_runner["jest"].add(self._jest, "", "unbuilt", self._after)
        elif self._jest and found[1] != "Console":
            self.by_runner["jest"].add(self._jest, found[1].replace(" › ", "::"), "failed", self._after)

    def _go_test(self, found: re.Match[str]) -> None:
        if len(self._go) < _MOST_HELD:
            self._go.append((found[2], _STATUSES[found[1]]))

    def _go_package(self, found: re.Match[str]) -> None:
        if found[2]:
            self.by_runner["go build"].add(None, found[1], "unbuilt", self._error)
        for name, status in self._go:
            self.by_runner["go"].add(None, f"{found[1]}::{name}", status)
        self._go, self._error = [], ""

    def _compiler_error(self, found: re.Match[str]) -> None:
        self._error = self._error or found[0]

    def _cargo_binary(self, found: re.Match[str]) -> None:
        self._cargo_ended(None)
        self._binary = found[1]

    def _cargo_test(self, found: re.Match[str]) -> None:
        # A doctest is named by its line, which any edit above it moves.
        name = re.sub(r" \(line \d+\)| - (?:should panic|compile(?: fail)?)$", "", found[1])
        if found[2] == "FAILED" and len(self._failures) < _MOST_HELD:
            self._failures.add(name)
        else:
            self.by_runner["cargo"].add(None, self._in_binary(name), _STATUSES[found[2]], found[3] or "")

    def _cargo_failure(self, found: re.Match[str]) -> None:
        name = re.sub(r" \(line \d+\)", "", found[1])
        said = re.split(r"\n(?:---- |note: |stack backtrace|failures:)", self._after)[0]
        # With --show-output, tests that passed have such a section too.
        if name in self._failures or "panicked at " in said:
            self._failures.discard(name)
            panic = said[max(said.find("panicked at "), 0) :]
            self.by_runner["cargo"].add(None, self._in_binary(name), "failed", panic)

    def _cargo_ended(self, _: re.Match[str] | None) -> None:
        for name in sorted(self._failures):
            self.by_runner["cargo"].add(None, self._in_binary(name), "failed")
        self._failures.clear()

    def _cargo_unbuilt(self, found: re.Match[str]) -> None:
        self.by_runner["cargo"].add(None, found[2] or found[1], "unbuilt", self._error)
        self._error = ""

    def _in_binary(self, name: str) -> str:
        return f"{self._binary}::{name}" if self._binary else name


_UNITTEST_TEST = r"(?P<name>\w+) \((?P<owner>[\w.]+)\)"
_LINES: tuple[tuple[str, Callable[[Names, re.Match[str]], None]], ...] = (
    (rf"{_PYTEST_TEST} (?P<status>{_PYTEST})(?: .*)?", Names._pytest),
    (rf"(?:\[gw\d+\] \[.*?\] )?(?P<status>{_PYTEST}) {_PYTEST_TEST}(?: - (?P<message>.*))?", Names._pytest),
    (r"(?P<status>ERROR) (?P<file>\S+\.py)(?: - (?P<message>.*))?", Names._pytest),
    (rf"{_UNITTEST_TEST} \.\.\. (?P<status>ok|FAIL|ERROR|skipped|expected failure)(?: .*)?", Names._unittest),
    (rf"(?P<status>FAIL|ERROR): {_UNITTEST_TEST}(?: .*)?", Names._unittest),
    (r" FAIL  (?:\|.*?\| )?(\S+)(?: > (.*)| \[ .* \])", Names._vitest),
    (r" ?(?:PASS|FAIL) +(\S+\.[cm]?[jt]sx?)(?: \(.*\))?", Names._jest_file),
    (r"  ● (.*)", Names._jest_failure),
    (r" *--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)", Names._go_test),
    (r"(?:ok  |FAIL)\t(\S+)(?:\t.*| (\[(?:build|setup) failed\]))", Names._go_package),
    (r" +Running .*?([\w-]+)-[0-9a-f]{16}\)?", Names._cargo_binary),
    (r" +Doc-tests (\S+)", Names._cargo_binary),
    (r"test result: .*", Names._cargo_ended),
    (r"test (.*?) \.\.\. (ok|FAILED|ignored)(?:, (.*))?", Names._cargo_test),
    (r"---- (.*) stdout ----", Names._cargo_failure),
    (r'error: could not compile `(.*?)`(?: \(test "(.*?)"\))?.*', Names._cargo_unbuilt),
    (r"error(?:\[E\d+\])?: .*|\S+\.go:\d+:\d+: .*", Names._compiler_error),
)
_READERS = tuple((re.compile(pattern), read) for pattern, read in _LINES)
# One cheap pass drops the lines that no reader wants.
_CANDIDATE = re.compile(
    r"\n(?= *+(?:[A-Z]{4}|Running |Doc-|--- |● )|\[gw|ok  |test |---- |error|\w++ \(|[^\s:]++(?<=\.py|\.go):)"
    rf"(.{{0,{_LONGEST_LINE}}})"
)
