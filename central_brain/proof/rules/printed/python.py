"""What pytest and unittest print."""

import re

from central_brain.proof.rules.printed.reader import STATUSES, Found, Reader, before, labelled, line
from central_brain.proof.rules.results import Count

_DEEPEST = 16
_OUTCOME = r"(?:x?passed|x?failed|skipped|deselected|warnings?|errors?)"
_OUTCOMES = rf"\d{{1,9}} {_OUTCOME}(?:, \d{{1,9}} [a-z ]{{1,30}}){{0,12}}"
_COLLECTED = r"(?:no|[\d/]{1,20}) tests? collected.{0,80}"
_SECONDS = r"[\d.]{1,12}(?:s| seconds)(?: \(.{1,30}\))?"
_STATUS = "(?P<status>PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)"
_PYTEST_TEST = r"(?P<file>\S+\.py)::(?P<name>[^\s\[]+(?:\[.*?\])?)"
_UNITTEST_TEST = r"(?P<name>\w+) \((?P<owner>[\w.]+)\)"


class Pytest(Reader):
    starts = r"[=!]|\d++[ /][a-z\d]|no |[.FEsxXRu,-]++[ =\[]|[A-Z]{4}|\[gw|[^\s:]++(?<=\.py):"
    _marks: Count | None = None
    _marks_ended = False
    _shows_passes = False

    def finish(self) -> None:
        """`pytest -qq` prints no summary, so its progress marks stand for one."""
        if self._marks is not None:
            self.stream.count(*self._marks)
        self._marks, self._marks_ended = None, False

    @line(r".{0,200}= test session starts =+")
    def _header(self, _: Found) -> None:
        self.finish()
        if len(self.stream.levels) < _DEEPEST:
            self.stream.levels.append(Count())

    @line(r"=+ PASSES =+")
    def _passes(self, _: Found) -> None:
        self._shows_passes = True

    @line(rf"(=+ )?({_COLLECTED}|no tests ran|{_OUTCOMES}) in {_SECONDS}(?: =+)?")
    def _summary(self, found: Found) -> None:
        levels, text = self.stream.levels, found[2]
        if found[1] and len(levels) > 1:
            levels.pop()
        elif (self._marks is None or self._shows_passes) and not self.stream.heard.hides_status:
            # With -q there is no header, but -s (no percentages) and -rP show what the tests printed.
            levels[-1] = levels[-1]._replace(failed=0)
        self._marks, self._marks_ended = None, False
        ran = before(text, "passed", "failed", "xpassed")
        self.stream.count(ran, before(text, "failed", "error", "errors"), before(text, "skipped", "xfailed"))

    @line(r"([.FEsxXRu,-]++) *\[ *(\d{1,3})%\]")
    def _progress(self, found: Found) -> None:
        if self._marks_ended:
            self.finish()
        seen = Count(*(sum(map(found[1].count, kind)) for kind in (".FX", "FE", "sx")))
        self._marks = seen.plus(self._marks or Count())
        self._marks_ended = found[2] == "100"

    @line(r"!+ Interrupted: \d+ errors? during collection !+")
    def _problem(self, _: Found) -> None:
        self._marks = self._marks or Count(0, 1)

    @line(r"\S+\.py: \d+")
    def _listing(self, _: Found) -> None:
        self.stream.is_counted |= "pytest" in self.stream.heard.command

    @line(
        rf"{_PYTEST_TEST} {_STATUS}(?: .*)?",
        rf"(?:\[gw\d+\] \[.*?\] )?{_STATUS} {_PYTEST_TEST}(?: - (?P<message>.*))?",
        r"(?P<status>ERROR) (?P<file>\S+\.py)(?: - (?P<message>.*))?",
    )
    def _test(self, found: Found) -> None:
        parts = found.groupdict()
        status = STATUSES[found["status"]] if parts.get("name") else "unbuilt"
        self.stream.name("pytest", found["file"], parts.get("name") or "", status, parts.get("message") or "")


class Unittest(Reader):
    starts = r"Ran |OK|NO |FAIL|ERROR|\w++ \(|[.sx]++\n"
    _ran: int | None = None
    _passes = 0

    @line(r"[.sx]+")
    def _progress(self, found: Found) -> None:
        if re.match(r"\n-{70}\nRan ", self.stream.after):
            self._passes += found[0].count(".")

    @line(r"Ran (\d{1,9}) tests? in [\d.]+s")
    def _total(self, found: Found) -> None:
        self._ran = int(found[1])

    @line(r"(OK|FAILED|NO TESTS RAN)(?: \(.*\))?")
    def _verdict(self, found: Found) -> None:
        if self._ran is not None:
            idle = labelled(found[0].replace("expected failures", "skipped"), "skipped")
            # Each skipped subtest is among the skips, though only its test is in the total.
            self.stream.count(max(self._ran - idle, self._passes), int(found[1] == "FAILED"), idle)
        self._ran, self._passes = None, 0

    @line(
        rf"{_UNITTEST_TEST} \.\.\. (?P<status>ok|FAIL|ERROR|skipped|expected failure)(?: .*)?",
        rf"(?P<status>FAIL|ERROR): {_UNITTEST_TEST}(?: .*)?",
    )
    def _test(self, found: Found) -> None:
        owner = found["owner"].removesuffix(f".{found['name']}")
        self._passes += found["status"] == "ok"
        if owner.startswith("unittest.loader._FailedTest"):
            self.stream.name("unittest", None, found["name"], "unbuilt")
        else:
            self.stream.name("unittest", None, f"{owner}.{found['name']}", STATUSES[found["status"]])
