"""What `go test` prints."""

import re

from central_brain.proof.rules.printed.reader import MOST_HELD, STATUSES, Found, Reader, Stream, line
from central_brain.proof.rules.results import Status


class Go(Reader):
    starts = r"=== RUN| *+--- |ok  |FAIL|\?   |[^\s:]++(?<=\.go):"

    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self._ran: int | None = None
        self._tests: list[tuple[str, Status]] = []
        self._error = ""

    @line(r"=== RUN .*")
    def _started(self, _: Found) -> None:
        self._ran = self._ran or 0

    @line(r"( *)--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)")
    def _test(self, found: Found) -> None:
        if self._ran is not None and not found[1] and found[2] != "SKIP":
            self._ran += 1
        if len(self._tests) < MOST_HELD:
            self._tests.append((found[3], STATUSES[found[2]]))

    @line(r"(ok  |FAIL|\?   )\t(\S+)(?:\t[\d(]|[\t ]\[).*")
    def _package(self, found: Found) -> None:
        """Without -v go names no test that passed, so a package that ran any counts as one."""
        is_unbuilt = re.search(r"\[(?:build|setup) failed", found[0])
        ran = 0 if is_unbuilt or "[no test" in found[0] else 1 if self._ran is None else self._ran
        self.stream.count(ran, int(found[1] == "FAIL"))
        if is_unbuilt:
            self.stream.name("go build", None, found[2], "unbuilt", self._error)
        for name, status in self._tests:
            self.stream.name("go", None, f"{found[2]}::{name}", status)
        self._ran, self._tests, self._error = None, [], ""

    @line(r"\S+\.go:\d+:\d+: .*")
    def _compiler_error(self, found: Found) -> None:
        self._error = self._error or found[0]
